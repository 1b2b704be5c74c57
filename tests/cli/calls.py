"""Calling `camelup` through its entry point."""

import contextlib
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from bot.cli import main

MANUAL = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")


def call(*args):
    """The exit status, stdout and stderr."""
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as err:
        return main(list(map(str, args))), out.getvalue(), err.getvalue()


def output(*args):
    status, out, err = call(*args)
    assert (status, err) == (0, "")
    return out


def result(*args):
    return json.loads(output(*args, "--json"))


def refusal(*args):
    status, out, err = call(*args)
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    return err


def in_a_new_process(*args, env=None):
    """Its stdout, and the modules that it imported."""
    script = (
        "import sys, bot.cli; status = bot.cli.main(); print(*sys.modules, file=sys.stderr); sys.exit(status)"
    )
    done = subprocess.run([sys.executable, "-c", script, *args], capture_output=True, check=True, env=env)
    return done.stdout, set(done.stderr.decode().split())


def check_examples(command):
    """Every call of this command in the manual prints what the manual says."""
    examples = re.findall(rf"^\$ camelup ({command} .*)\n((?:(?!\$ |```).*\n)*)", MANUAL, re.MULTILINE)
    assert examples
    for args, shown in examples:
        _, out, err = call(*shlex.split(args))
        printed = [line.rstrip() for line in (out + err).strip().splitlines()]
        assert printed == shown.splitlines(), out + err
