"""The pictures in words, for screen readers."""

from collections.abc import Iterable, Mapping, Sequence

from bot.game.pieces import RACERS, SPACES, Camel, Pile, Side
from bot.game.state import View
from bot.game.track import Run
from bot.i18n import _, listed, ngettext, paragraph, percent, pgettext
from bot.wording.names import seat_label, shorten
from bot.wording.pieces import camel_name, die_name, ordinal
from rendering.podium import Places, named

LIMIT = 1024
"""Discord's limit, which counts an emoji as two characters."""
_NAME_WIDTHS = (32, 20, 12, 6)


def describe(view: View, names: Sequence[str]) -> str:
    """What the board shows, or the finish picture once the race is over."""
    write = _finish if view.over else _board
    return _fitted(
        write(view, [_plain(name, width) or seat_label(seat) for seat, name in enumerate(names)])
        for width in _NAME_WIDTHS
    )


def describe_finale() -> str:
    return _("The last roll ends the race, and the finish cards are turned over one by one.")


def describe_replay(winner: Camel) -> str:
    return _("The whole race, roll by roll, until {camel} wins.", camel=camel_name(winner))


def describe_chart(winner: Camel, chances: Sequence[Mapping[Camel, float]]) -> str:
    return _(
        "Each camel’s chance of winning after every roll. {camel} began at {chance}, and won.",
        camel=camel_name(winner),
        chance=percent(chances[0][winner]),
    )


def describe_podium(title: str, places: Places) -> str:
    return _fitted(_podium(title, places, width) for width in _NAME_WIDTHS)


def _fitted(attempts: Iterable[list[str]]) -> str:
    """The first attempt that is within the limit, or else as many sentences of the last as are."""
    for sentences in attempts:
        if _fits(text := paragraph(sentences)):
            return text
    while not _fits(paragraph(sentences)):
        sentences.pop()
    return paragraph(sentences)


def _fits(text: str) -> bool:
    return len(text.encode("utf-16-le")) // 2 <= LIMIT


def _board(view: View, names: Sequence[str]) -> list[str]:
    tickets = (
        # Translators: an item in a list: a camel, and the value of its next leg ticket.
        pgettext("ticket", "{camel} {value}", camel=camel_name(camel), value=top.value)
        if (top := view.top_ticket(camel))
        # Translators: an item in a list: a camel that has no leg tickets left.
        else pgettext("ticket", "{camel} none", camel=camel_name(camel))
        for camel in RACERS
    )
    return [
        _("Camel Up board, leg {leg}.", leg=view.leg),
        _("Race order: {camels}.", camels=_camels(view.ranking)),
        *(_stack(space, view.stacks[space]) for space in sorted(view.stacks, reverse=True)),
        *(_tile(view.tiles[space], space, names[seat]) for space, seat in sorted(view.tile_owners.items())),
        _("Dice out: {dice}.", dice=listed([*map(_die, view.runs)])) if view.runs else _("No dice are out."),
        _("In the pyramid: {dice}.", dice=listed([*map(die_name, view.pyramid)])),
        _("Leg tickets: {tickets}.", tickets=listed([*tickets])),
        _("Winner bets: {count}.", count=len(view.pile(Pile.WINNER))),
        _("Loser bets: {count}.", count=len(view.pile(Pile.LOSER))),
    ]


def _finish(view: View, names: Sequence[str]) -> list[str]:
    winners = [names[seat] for seat in view.winners]
    # Translators: an item in a list: a player, and how many coins they have.
    coins = [pgettext("coins", "{name} {coins}", name=names[s], coins=view.coins[s]) for s in view.standings]
    return [
        _("The race is over."),
        _("{name} wins!", name=winners[0])
        if len(winners) == 1
        else _("{names} share the win!", names=listed(winners)),
        _("Coins: {players}.", players=listed(coins)),
        _("The camels finished in this order: {camels}.", camels=_camels(view.ranking)),
    ]


def _podium(title: str, places: Places, width: int) -> list[str]:
    sentences = [_("The podium of {cup}.", cup=_plain(title, 100) or "Camel Up")]
    for place, points in sorted({place: points for place, name, points in places}.items()):
        sharing = [name for each, name, points in places if each == place]
        names = [
            _plain(name, width) or _("Player {number}", number=n) for n, name in enumerate(named(sharing), 1)
        ]
        if others := len(sharing) - len(names):
            names.append(ngettext("{count} other", "{count} others", others))
        # Translators: as in "1st: Ada and Bo, with 12 points."
        line = _("{place}: {names}, with {points}.", place=ordinal(place), names=listed(names), points=points)
        sentences.append(line)
    return sentences


def _camels(camels: Iterable[Camel]) -> str:
    return listed([*map(camel_name, camels)])


def _stack(space: int, stack: Sequence[Camel]) -> str:
    camels = _camels(reversed(stack))
    if space < SPACES.start:
        return _("Backwards over the line, from the top: {camels}.", camels=camels)
    if space not in SPACES:
        return _("Over the line, from the top: {camels}.", camels=camels)
    if len(stack) == 1:
        return _("Space {space}: {camel}.", space=space, camel=camels)
    return _("Space {space}, from the top: {camels}.", space=space, camels=camels)


def _tile(side: Side, space: int, name: str) -> str:
    if side is Side.CHEER:
        return _("{name} cheers on {space}.", name=name, space=space)
    return _("{name} boos on {space}.", name=name, space=space)


def _die(run: Run) -> str:
    if run.camel.crazy:
        # Translators: an item in a list: the grey die, its number, and the crazy camel that it moved.
        return pgettext("die", "Grey {pips} (moved {camel})", pips=run.pips, camel=camel_name(run.camel))
    # Translators: an item in a list: a die's colour and its number.
    return pgettext("die", "{colour} {pips}", colour=die_name(run.camel), pips=run.pips)


def _plain(name: str, width: int) -> str:
    return shorten(" ".join("".join(c for c in name if c.isprintable() or c.isspace()).split()), width)
