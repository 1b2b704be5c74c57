"""How this installation is called, so that advice works as it is typed."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path


def command(*args: object) -> str:
    """The line that runs `camelup` with these arguments, in the shell and folder that it was started from."""
    words = list(map(str, args))
    # The Compose file and the systemd unit set this, as their owner types in another shell than the bot's.
    if wrapper := os.environ.get("CAMELUP_INVOCATION"):
        return f"{wrapper} {_joined(words)}".strip()
    return _joined([*_program(), *words])


def demo_advice() -> str:
    """A sentence to end a message with, or nothing if the demo is not installed."""
    return f" To play without Discord, run: {command('demo')}" if find_spec("simcord") else ""


def _program() -> list[str]:
    script = Path(sys.argv[0])
    if script.parts[-2:] == ("bot", "__main__.py"):
        return [_shortest(Path(sys.executable)), "-m", "bot"]
    return [_shortest(script) if script.stem == "camelup" else "camelup"]


def _shortest(program: Path) -> str:
    """A program's bare name if the shell finds it by that, and otherwise its path."""
    program = program.absolute()
    name = program.name.removesuffix(".exe")
    found = shutil.which(name)
    # uv puts the environment on the PATH of what it runs, but not on the shell's.
    if found and Path(found).parent == program.parent and "UV" not in os.environ:
        return name
    if program.parent.is_relative_to(Path.cwd()) and program.parent != Path.cwd():
        return str(program.relative_to(Path.cwd()))
    return str(program)


def _joined(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
