"""Each error is named for the rule broken, and its text states that rule in one line."""


class IllegalMove(ValueError):
    pass


class RaceOver(IllegalMove):
    pass


class OutOfTurn(IllegalMove):
    pass


class NotARacer(IllegalMove):
    pass


class NoTicketLeft(IllegalMove):
    pass


class TileNotAllowed(IllegalMove):
    pass


class ImpossibleRoll(IllegalMove):
    pass


class CardAlreadyPlayed(IllegalMove):
    pass


class PartnerNotAllowed(IllegalMove):
    pass


class NothingToCopy(IllegalMove):
    pass


class ImpossiblePosition(ValueError):
    pass
