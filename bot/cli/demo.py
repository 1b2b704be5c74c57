"""`camelup demo`: the real bot on a simulated Discord, in the browser."""

from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.terminal import Refusal


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", show_default="any free one", help="On 127.0.0.1.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Roll the same dice each time.")] = None,
) -> None:
    """Play in the browser, with no Discord account. Nothing is kept."""
    if not find_spec("simcord"):
        raise Refusal(
            "The demo needs its extra. In a checkout, use uv run --no-dev --extra demo camelup demo,"
            ' or pip install ".[demo]". Otherwise install it again, with [demo] after the name of its wheel'
            " or package."
        )

    import logging
    import socket

    from bot.cli.process import run_until_stopped, start_logging
    from bot.cli.setup import settings
    from bot.demo import session, web

    try:
        listener = socket.create_server((web.HOST, port))
    except OSError:
        raise Refusal(f"Port {port} is in use or not allowed. Leave --port out to take any.") from None
    with listener:
        start_logging(logging.WARNING)
        run_until_stopped(session.run(settings(), listener, browser=not no_browser, seed=seed))
    print("The demo has stopped.")
