"""Why the engine says no."""


class Refused(Exception):
    """Nothing changed. The text is one line for the person who asked, and holds no name."""


class Stale(Refused):
    """The button belongs to a turn or a game that is over."""


class NoGame(Refused):
    pass


class Restarting(Refused):
    pass
