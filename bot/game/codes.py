"""An action as a code, such as `ticket-red`. Buttons and stored answers hold these, so never change one."""

from bot.game.legal import choices
from bot.game.moves import Choice
from bot.game.record import move_to_json
from bot.game.state import Game


def encode(choice: Choice) -> str:
    return "-".join(str(value) for field, value in move_to_json(choice).items() if field != "seat")


def decode(code: str, game: Game, seat: int) -> Choice:
    """The action with this code. Raises `KeyError` unless the seat may take it now."""
    return {encode(choice): choice for choice in choices(game, seat)}[code]
