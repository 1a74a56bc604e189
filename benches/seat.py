#!/usr/bin/env python3
"""Measures the choices that a Python seat makes in a second of classic, all on one core.

    cargo build --release && pip install './python[rl]'
    benches/seat.py

Beside each figure is its ratio to bare round trips through a pipe to `cat`, measured in the same
run. Needs Linux.
"""

import argparse
import json
import os
import resource
import shlex
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from motive.gym_env import MotiveEnv


def cpu_seconds() -> float:
    """What this process and its ended children have used, so that other load does not count."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def rate(work: Callable[[], int]) -> float:
    before = cpu_seconds()
    return work() / (cpu_seconds() - before)


def bare_pipe(trips: int) -> int:
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as cat:
        for _ in range(trips):
            cat.stdin.write(b"{}\n")
            cat.stdout.read(3)
    return trips


def seat(motive: str, line_up: str, games: int) -> int:
    command = shlex.join([sys.executable, "-m", "motive.random_seat"])
    flags = [f"--seat=python={command}", f"--impostors={line_up}", f"--games={games}", "--json"]
    output = subprocess.run([motive, "sim", "classic", *flags], check=True, stdout=subprocess.PIPE)
    return json.loads(output.stdout)["outside"]["python"]["choices"]


def environment(motive: str, games: int) -> int:
    steps = 0
    with MotiveEnv("classic", binary=motive) as env:
        for seed in range(games):
            (_, info), is_over = env.reset(seed=seed), False
            while not is_over:
                offered = info["action_mask"].nonzero()[0]
                _, _, is_over, _, info = env.step(offered[steps % len(offered)])
                steps += 1
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--motive", default=str(Path(__file__).parents[1] / "target/release/motive")
    )
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    motive, games = options.motive, options.games
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    cases = {
        "bare pipe": lambda: bare_pipe(20 * games),
        "--seat, one impostor": lambda: seat(motive, "python:1,methodical", games),
        "--seat, four impostors": lambda: seat(motive, "python", games // 2),
        "Gymnasium, one impostor": lambda: environment(motive, games // 2),
    }
    runs = [{name: rate(work) for name, work in cases.items()} for _ in range(options.runs)]
    medians = {name: statistics.median(run[name] for run in runs) for name in cases}
    for name, median in medians.items():
        print(f"{name:24} {median:8,.0f} a second  {median / medians['bare pipe']:.3f} of the pipe")


if __name__ == "__main__":
    main()
