"""Finding a time zone by what someone types. The first call reads files, so make it in a thread."""

from functools import cache
from zoneinfo import available_timezones

from babel import Locale

from bot.engine.refusals import Refused
from bot.i18n import _, language
from cogs.ui import fmt
from cogs.ui.names import as_meant


def search(typed: str) -> dict[str, str]:
    """Each zone that matches, with its label."""
    return {zone: label for zone, label in _labels(language()).items() if _key(typed) in _key(label)}


def named(typed: str) -> str:
    """The zone with this name, label or city."""
    found = search(typed)
    exact = [zone for zone, label in found.items() if _key(typed) in (_key(zone), _key(label))]
    cities = [
        zone for zone, label in found.items() if _key(typed) in _key(label).replace(" · ", "/").split("/")[1:]
    ]
    if len(zones := exact or cities) != 1:
        raise Refused(
            _(
                "That time zone isn’t clear. Type a large city near you and pick from the list,"
                " or give a name such as `Europe/Berlin`."
            )
        )
    return zones[0]


def _key(text: str) -> str:
    return as_meant(text).replace("_", " ")


@cache
def _labels(code: str) -> dict[str, str]:
    """A label adds the city's name in this language."""
    local = Locale.parse(code, sep="-").time_zones
    # EST and its like ignore daylight saving, and Etc/GMT+1 is an hour behind, not ahead.
    zones = sorted(zone for zone in available_timezones() if "/" in zone and "GMT" not in zone)
    return {zone: fmt.dotted(zone, local.get(zone, {}).get("city")) for zone in ("UTC", *zones)}
