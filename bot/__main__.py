"""`python -m bot` is the `camelup` command, for hosting panels that can only start Python."""

import sys

from bot.cli import main

sys.exit(main())
