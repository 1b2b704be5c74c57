"""A game at one moment, and what each seat may see of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NewType

from bot.game import track
from bot.game.errors import ImpossiblePosition
from bot.game.pieces import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    PARTNERSHIP_PLAYERS,
    RACERS,
    ROLLS_PER_LEG,
    STARTING_COINS,
    TICKET_VALUES,
    Camel,
    Card,
    Die,
    Pile,
    Stacks,
    Ticket,
    Tile,
    Tiles,
)
from bot.game.track import Run


@dataclass(frozen=True, slots=True)
class Player:
    """What a seat holds. Everything but the coins goes back at the end of a leg."""

    coins: int = STARTING_COINS
    tickets: tuple[Ticket, ...] = ()
    pyramid_tickets: int = 0
    tile: Tile | None = None
    tile_coins: int = 0
    """What the tile has earned in this leg. It is already in `coins`."""
    partner: int | None = None
    copied: int | None = None


@dataclass(frozen=True, slots=True)
class Game:
    """A whole game at one moment, secrets included."""

    stacks: Stacks
    players: tuple[Player, ...]
    turn: int = 0
    leg: int = 1
    runs: tuple[Run, ...] = ()
    """The dice out in this leg, in order."""
    cards: tuple[Card, ...] = field(default=(), repr=False)
    """Both finish piles, earliest first."""
    copying: tuple[int, ...] = ()
    """The partners whose choice of reward holds up the end of the leg."""
    moves_played: int = 0
    over: bool = False

    @classmethod
    def begin(cls, stacks: Stacks, players: int) -> "Game":
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ImpossiblePosition(f"A game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
        track.check_position(stacks)
        return cls({space: stack for space, stack in sorted(stacks.items()) if stack}, (Player(),) * players)

    @property
    def ranking(self) -> tuple[Camel, ...]:
        return track.ranking(self.stacks)

    @property
    def coins(self) -> tuple[int, ...]:
        return tuple(player.coins for player in self.players)

    @property
    def standings(self) -> list[int]:
        """The seats, richest first."""
        return sorted(range(len(self.players)), key=lambda seat: -self.players[seat].coins)

    @property
    def winners(self) -> tuple[int, ...]:
        most = max(self.coins)
        return tuple(seat for seat, coins in enumerate(self.coins) if self.over and coins == most)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that may move now."""
        return () if self.over else self.copying or (self.turn,)

    @property
    def pyramid(self) -> tuple[Die, ...]:
        """The dice still in it."""
        out = {run.face.die for run in self.runs}
        return tuple(die for die in Die if die not in out)

    @property
    def leg_is_over(self) -> bool:
        return len(self.runs) == ROLLS_PER_LEG or track.line_crossed(self.stacks)

    @property
    def tiles(self) -> Tiles:
        return {player.tile.space: player.tile.side for player in self.players if player.tile}

    @property
    def tile_owners(self) -> Mapping[int, int]:
        return {player.tile.space: seat for seat, player in enumerate(self.players) if player.tile}

    @property
    def has_partnerships(self) -> bool:
        return len(self.players) >= PARTNERSHIP_PLAYERS

    def top_ticket(self, camel: Camel) -> Ticket | None:
        taken = sum(ticket.camel is camel for player in self.players for ticket in player.tickets)
        return Ticket(camel, TICKET_VALUES[taken]) if taken < len(TICKET_VALUES) else None

    def pile(self, pile: Pile) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.pile is pile)

    def hand(self, seat: int) -> tuple[Camel, ...]:
        """The finish cards that a seat has yet to play. In a view, ask only for the viewer's."""
        played = {card.camel for card in self.cards if card.seat == seat}
        return tuple(camel for camel in RACERS if camel not in played)

    def with_player(self, seat: int, player: Player) -> "Game":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))


View = NewType("View", Game)
"""A game with the secrets taken out. Pictures, messages, hints and computer players accept nothing else."""


def seen_by(game: Game, seat: int | None = None) -> View:
    """The game as a seat, or the public, may know it. No secret leaves by any other way, events included."""
    if game.over or all(card.seat == seat or not card.camel for card in game.cards):
        return View(game)
    cards = tuple(card if card.seat == seat else replace(card, camel=None) for card in game.cards)
    return View(replace(game, cards=cards))
