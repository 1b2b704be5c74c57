"""The list of commands. Each imports its heavy dependencies only when run, so that all start quickly."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

import typer

from bot.cli import arena, backup, demo, hint, odds, puzzle, replay, run
from bot.cli.invocation import command
from bot.cli.terminal import complain

app = typer.Typer(
    help="Camel Up for Discord. With no command, runs the bot.",
    add_completion=False,
    rich_markup_mode=None,  # Typer's boxed help shows flags as if they took a value.
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(run.run)
app.command()(demo.demo)
app.command()(replay.replay)
app.command(context_settings={"allow_extra_args": True})(odds.odds)
app.command()(hint.hint)
app.command()(puzzle.puzzle)
app.command(context_settings={"allow_extra_args": True})(arena.arena)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(run.health)


def main(args: Sequence[str] | None = None) -> int:
    """Run one call, by default the process's own, and return its exit status."""
    if args is None:
        # A short command makes little garbage, so looking for it, then or at exit, only costs time.
        gc.disable()
        atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only spin on sums this small.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows a pipe's own encoding lacks most of Unicode.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return typer.main.get_group(app).main(args, prog_name=command(), standalone_mode=False) or 0
    except typer.TyperException as refusal:  # A `Refusal`, or Typer's own for a mistyped call.
        call = getattr(refusal, "ctx", None)
        complain(refusal.format_message() + (f" (See {call.command_path} --help.)" if call else ""))
        return refusal.exit_code
    except typer.Abort:
        return 1
