"""What the club posts: invitations, which ping, and a home channel's posts, which are silent."""

from collections.abc import Sequence
from datetime import date

from discord import ButtonStyle

from bot.budget import Priority
from bot.cups.state import Stage
from bot.engine.stats import Period
from bot.engine.table.lobby import COMPUTER_NAMES
from bot.engine.table.state import Phase, Place
from bot.i18n import ENGLISH, _, long_date, month_name, nearest, ngettext, speaking
from bot.storage.invitations import Invitation
from bot.storage.months import Month
from bot.storage.ratings import Standing
from cogs.club import finding
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, todays_puzzle
from cogs.ui.names import escaped, names_in
from cogs.ui.picture import board_picture
from cogs.ui.services import Services

CHAMPIONS_NAMED = 8


class ClubPresenter:
    """Each post has a first line of its own, by which one from before a kill is recognised."""

    def __init__(self, services: Services) -> None:
        self._services, self._messenger = services, services.messenger

    async def invitation(self, invitation: Invitation, people: Sequence[int]) -> bool:
        with speaking(invitation.language):
            if invitation.game:
                table = await self._services.engine.table(invitation.game)
                is_open, about = table.phase is Phase.LOBBY, finding.about_lobby(table)
                heading = _("📣 **A game here is looking for players.**")
                join = button(_("Join"), Verb.ACCEPT, table.id, style=ButtonStyle.primary)
            else:
                assert invitation.cup
                cup = await self._services.cups.cup(invitation.cup)
                is_open, about = cup.stage is Stage.SIGN_UP, finding.about_cup(cup)
                heading = _("📣 **The sign-up for a cup is open.**")
                join = button(_("Join"), Verb.CUP_JOIN, NO_GAME, cup.id, style=ButtonStyle.primary)
            why = _("You are pinged because you pressed **Notify me**.")
            text = fmt.lines(heading, about, fmt.mentions([*people]), f"-# {why}")
            message = Message(text, [[join, finding.stop_button()]], pings=people)
            if is_open:
                place, name = Place(invitation.server, invitation.channel), f"invitation {invitation.id}"
                await self._send(place, message, name, invitation.tried_at)
        return is_open

    async def puzzle(
        self, place: Place, day: date, yesterday: tuple[int, int], tried_at: float | None
    ) -> None:
        puzzle, (right, answers) = await self._services.puzzles.puzzle(day), yesterday
        with speaking(await self._language(place.server)):
            names = [*COMPUTER_NAMES[: len(puzzle.view.players)]]
            # Translators: the name, in a puzzle's picture, of the player who is to move.
            names[puzzle.best.seat] = _("You")
            results = ngettext(
                "👥 Yesterday on this server: {right} right of {count} answer.",
                "👥 Yesterday on this server: {right} right of {count} answers.",
                answers,
                right=right,
            )
            text = fmt.lines(
                "### " + _("🧩 The daily puzzle: {date}", date=long_date(day)),
                _(
                    "What is the best move?"
                    " The button shows the whole position, and only you see your answer."
                ),
                results if answers else None,
            )
            picture = board_picture(puzzle.view, names, None)
            message = Message(text, [[todays_puzzle()]], picture, silent=True)
            await self._send(place, message, f"daily puzzle {day}", tried_at)

    async def champions(
        self, place: Place, month: Month, champions: Sequence[Standing], tried_at: float | None
    ) -> None:
        with speaking(await self._language(place.server)):
            named = [f"**{name}**" for name in escaped(names_in(champions[:CHAMPIONS_NAMED]))]
            text = fmt.lines(
                f"### 🏁 {month_name(*month)}",
                fmt.champions(named, len(champions), champions[0].points),
            )
            board = button(_("This month"), Verb.LEADERBOARD, NO_GAME, 1, Period.MONTH)
            await self._send(place, Message(text, [[board]], silent=True), f"champion {month.key}", tried_at)

    async def _send(self, place: Place, message: Message, name: str, tried_at: float | None) -> None:
        if not (tried_at and await self._messenger.find_posted(place, message, since=tried_at)):
            await self._messenger.send(place, message, name, Priority.OTHER)

    async def _language(self, server: int) -> str:
        chosen = await self._services.engine.servers.defaults(server)
        guild = self._services.bot.get_guild(server)
        return nearest(chosen.language or (guild.preferred_locale.value if guild else ENGLISH))
