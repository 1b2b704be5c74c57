"""Each `camelup` call as a whole process, next to an interpreter that does nothing."""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from bot.storage.migrate import migrate
from tests.benchmarks.figures import SEED, spread
from tests.cli.process import Camelup, environment
from tests.rendering.positions import played

RUNS = 15
CAMELUP = Path(sys.executable).with_name("camelup")
POSITIONS = {
    "early": "1:red,blue 2:green 3:yellow,purple 15:white 16:black",
    "late": "9:white 11:red 12:blue,black 13:green 14:yellow,purple",
}


def seconds(home, *call, database="empty.db", status=0):
    env = environment(home) | {"CAMELUP_DB": str(home / database)}
    start = time.perf_counter()
    assert subprocess.run(call, cwd=home, env=env, capture_output=True).returncode == status, call
    return time.perf_counter() - start


def until_the_demo_is_up(home):
    start = time.perf_counter()
    with Camelup(home, "demo", "--no-browser") as demo:
        demo.says("http://")
        return time.perf_counter() - start


def test_every_call(tmp_path, stored):
    def report(name, times):
        print(f"{name:45} {spread(times, digits=0):>16} ms {median(times) / median(bare):5.0f}x")

    def measure(name, *args, runs=RUNS, **options):
        report(name, [seconds(tmp_path, CAMELUP, *args, **options) for _ in range(runs)])

    print()
    bare = [seconds(tmp_path, sys.executable, "-c", "") for _ in range(RUNS)]
    report("python -c ''", bare)
    measure("--help", "--help")
    measure("health", "health", status=1)
    for age, camels in POSITIONS.items():
        measure(f"odds, {age}", "odds", "--camels", camels, "--tiles", "5:boo")
        measure(f"odds --json, {age}", "odds", "--camels", camels, "--json")
    for players in (3, 8):
        record = played(SEED, players)
        for name, moves in (("early", 5), ("late", -6), ("finished", None)):
            (tmp_path / name).write_text(replace(record, moves=record.moves[:moves]).to_json())
            if moves:
                measure(f"hint, {players} seats, {name}", "hint", name)
            measure(f"replay, {players} seats, {name}", "replay", name)
        seats = ",".join(["hard"] + ["medium"] * (players - 1))
        measure(f"arena, {players} seats, 10 games", "arena", "--seats", seats, "--games", "10", runs=3)
    migrate(tmp_path / "empty.db")
    for name, database, runs in (("empty", "empty.db", RUNS), ("100,000 games", stored(100_000), 3)):
        measure(f"backup, {name}", "backup", "copy.db", "--force", database=database, runs=runs)
        measure(f"restore, {name}", "restore", "copy.db", database="restored.db", runs=runs)
    report("demo, until it has its address", [until_the_demo_is_up(tmp_path) for _ in range(5)])
