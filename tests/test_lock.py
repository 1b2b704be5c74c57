"""The locked libraries install with no compiler, on every Python that the project promises."""

import tomllib
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PACKAGES = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
MINORS = [minor for minor in range(30) if f"3.{minor}.0" in SpecifierSet(PROJECT["requires-python"])]
SYSTEMS = {
    ("linux", "x86_64"): [f"manylinux_2_{glibc}_x86_64" for glibc in range(5, 37)],
    ("linux", "aarch64"): [f"manylinux_2_{glibc}_aarch64" for glibc in range(17, 37)],
    ("darwin", "arm64"): list(mac_platforms((14, 0), "arm64")),
    ("win32", "AMD64"): ["win_amd64"],
}


def needed(package, environment, extras=()):
    optional = package.get("optional-dependencies", {})
    for wanted in (*package.get("dependencies", ()), *(each for extra in extras for each in optional[extra])):
        if "marker" not in wanted or Marker(wanted["marker"]).evaluate(environment):
            found = locked(wanted["name"], wanted.get("version"))
            yield found
            yield from needed(found, environment, wanted.get("extra", ()))


def locked(name, version=None):
    [found] = (each for each in PACKAGES if each["name"] == name and version in (None, each["version"]))
    return found


def tags_of(package):
    names = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
    return {tag for name in names for tag in parse_wheel_filename(name)[3]}


@pytest.mark.parametrize(("system", "machine"), SYSTEMS)
@pytest.mark.parametrize("minor", MINORS)
def test_every_library_has_a_wheel(minor, system, machine):
    python, name, platforms = (3, minor), f"cp3{minor}", SYSTEMS[system, machine]
    usable = {*cpython_tags(python, [name], platforms), *compatible_tags(python, name, platforms)}
    environment = {
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
        "sys_platform": system,
        "platform_machine": machine,
    }
    libraries = list(needed(locked("camelup"), environment, ["demo"]))
    assert "numpy" in {each["name"] for each in libraries}
    assert {each["name"] for each in libraries if not usable & tags_of(each)} == set()


def test_pip_is_held_to_the_series_of_discord_py_that_is_tested():
    [wanted] = (each for each in PROJECT["dependencies"] if each.startswith("discord.py"))
    allowed, tested = SpecifierSet(wanted.removeprefix("discord.py")), locked("discord-py")["version"]
    major, minor, _ = map(int, tested.split("."))
    assert tested in allowed and f"{major}.{minor + 1}.0" not in allowed
