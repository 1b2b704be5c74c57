"""The look that the commands' tables share. Rich is slow to import, so import this only to print."""

from collections.abc import Iterable

from rich import box
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from bot.game.pieces import Camel

# The crazy camels keep the terminal's own colour: one of white and black would vanish on its background.
_COLOURS = {
    Camel.RED: "red",
    Camel.BLUE: "dodger_blue1",
    Camel.GREEN: "green",
    Camel.YELLOW: "yellow",
    Camel.PURPLE: "medium_purple",
}


def table(title: str, *columns: str | Column) -> Table:
    """A table in the shared style. A column given by its heading alone is aligned to the right."""
    return Table(
        *(Column(column, justify="right") if isinstance(column, str) else column for column in columns),
        title=Text(f"\n{title}", "bold"),
        title_justify="left",
        min_width=len(title),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )


def camel_names(camels: Iterable[Camel]) -> Text:
    return Text(", ").join(Text(camel, _COLOURS.get(camel, "")) for camel in camels)


def bar(share: float, camel: Camel | None = None) -> ProgressBar:
    colour = _COLOURS[camel] if camel else "cyan"
    return ProgressBar(1, share, width=20, complete_style=colour, finished_style=colour)


def percent(chance: float) -> str:
    """A chance as text. Rounding never turns a long shot into no chance, or a favourite into a certainty."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-9 else f"{chance:.1%}"
