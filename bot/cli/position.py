"""Reading a position as people type it: "1:red,blue 2:green", "5:cheer 9:boo" and "red,grey"."""

import re
from collections.abc import Mapping
from typing import TypeVar

from bot.cli.terminal import Refusal
from bot.game.errors import ImpossiblePosition
from bot.game.pieces import CAMELS, ROLLS_PER_LEG, Camel, Die, Side, Stacks, Tiles
from bot.game.track import check_position, tile_rule

T = TypeVar("T")

_SPACE = re.compile(r"(?<!\d)(-?\d{1,9})\s*:")
_WORD = re.compile(r"""[^\s,;'"`‘’“”„]+""")
_CAMELS = {camel.value: camel for camel in CAMELS}
_SIDES = {side + ending: side for side in Side for ending in ("", "ing")}
_DICE = {camel.value: camel.die for camel in CAMELS} | {"grey": Die.GREY, "gray": Die.GREY}


def read_stacks(text: str) -> Stacks:
    stacks: dict[int, tuple[Camel, ...]] = {}
    for space, words in _by_space(text, "--camels", '"1:red,blue 2:green"').items():
        stacks[space] = tuple(_look_up(word, _CAMELS, "camel", ", ".join(CAMELS)) for word in words)
    try:
        check_position(stacks)
    except ImpossiblePosition as error:
        raise Refusal(str(error)) from error
    return stacks


def read_tiles(text: str, stacks: Stacks) -> Tiles:
    tiles: dict[int, Side] = {}
    for space, words in _by_space(text, "--tiles", '"5:cheer 9:boo"').items():
        for word in words:
            side = _look_up(word, _SIDES, "side of a tile", "cheer or boo")
            if rule := tile_rule(stacks, tiles, space):
                from bot.wording.rules import broken_rule  # It brings in Babel, which is slow.

                raise Refusal(broken_rule(rule))
            tiles[space] = side
    return tiles


def read_pyramid(rolled: str) -> list[Die]:
    """The dice that are still in, given those that are out."""
    pyramid = list(Die)
    for word in _words(rolled):
        die = _look_up(word, _DICE, "die", ", ".join(Die))
        if die not in pyramid:
            raise Refusal(f"Each die is rolled once in a leg, and --rolled has the {die} one twice.")
        pyramid.remove(die)
    if not pyramid:
        raise Refusal(
            f"A leg ends after {ROLLS_PER_LEG} dice, so one stays in. For a new leg, leave out --rolled."
        )
    return pyramid


def _by_space(text: str, option: str, example: str) -> dict[int, list[str]]:
    before, *parts = _SPACE.split(text)
    if bare := [word for word in _words(" ".join([before, *parts[1::2]])) if word.isdecimal()]:
        raise Refusal(
            f"{option} has the number {bare[0]:.40} with no colon after it. Write it as in {example}."
        )
    if stray := _words(before):
        raise Refusal(f"{option} needs a space and a colon before {stray[0]!r:.40}, as in {example}.")
    spaces: dict[int, list[str]] = {}
    for space, words in zip(map(int, parts[::2]), map(_words, parts[1::2]), strict=True):
        if space in spaces:
            raise Refusal(f"{option} has space {space} twice. Give each space once, as in {example}.")
        if not words:
            raise Refusal(f"{option} has nothing after '{space}:'. Fill it in or leave the space out.")
        spaces[space] = words
    return spaces


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _look_up(word: str, known: Mapping[str, T], kind: str, choices: str) -> T:
    if word not in known:
        raise Refusal(f"{word!r:.40} is not a {kind}. Use {choices}.")
    return known[word]
