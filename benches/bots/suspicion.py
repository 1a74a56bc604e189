#!/usr/bin/env python3
"""Checks a detective's chances against the truth, and with --fit finds the points that fit best.

    motive sim inquest --crew benches/bots/probe.asl --games 2000 --print |
        benches/bots/suspicion.py

Every crewmate must be a probe, since whoever does not say that it is a crewmate is an impostor.
--fit needs numpy.
"""

import itertools
import json
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

POINTS_TO_DOUBLE = 15
LINE = re.compile(r"(\d+) \[(\w+)\] (crewmate|\[.*)")
TERM = re.compile(r"[a-z]\w*(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))?")


@dataclass
class Ballot:
    impostors: set[str]
    size: int
    chances: dict[str, int]
    clues: list[tuple[str, str, float]]
    groups: list[tuple[list[str], str, float]]
    words: list[tuple[str, str, str, float]]


def read(lines: Iterable[str]) -> list[Ballot]:
    crews: dict[str, set[str]] = defaultdict(set)
    ballots = []
    for match in filter(None, map(LINE.match, lines)):
        seed, name, text = match.groups()
        if text == "crewmate":
            crews[seed].add(name)
            continue
        size, chances, clues, groups, words = json.loads(
            TERM.sub(lambda term: f'"{term[0]}"', text)
        )
        chances = dict(chances)
        ballots.append(Ballot(set(chances) - crews[seed], size, chances, clues, groups, words))
    return ballots


def show_calibration(ballots: list[Ballot]) -> None:
    print(f"{len(ballots)} ballots\nrated      players  impostors")
    ratings = [
        (percent, who in it.impostors) for it in ballots for who, percent in it.chances.items()
    ]
    for middle in range(0, 101, 10):
        truths = [truth for percent, truth in ratings if middle - 5 <= percent < middle + 5]
        if truths:
            print(f"{middle:3}% ±5  {len(truths):9}  {100 * sum(truths) / len(truths):8.1f}%")


def show_fit(ballots: list[Ballot]) -> None:
    """Maximises the likelihood of the true teams, with a weak prior around the present points."""
    import numpy as np

    names = {who for it in ballots for who in it.chances}

    def kind(why: str) -> str:
        return re.sub(
            r"\w+", lambda word: "_" if word[0] in names or word[0].isdigit() else word[0], why
        )

    points: dict[str, list[float]] = defaultdict(list)
    for it in ballots:
        for *_, why, worth in it.clues + it.groups + it.words:
            points[kind(why)].append(worth)
    kinds = sorted(points)
    column = {name: index for index, name in enumerate(kinds)}
    present = np.array([np.mean(points[name]) for name in kinds])

    def amount(why: str, worth: float) -> float:
        usual = present[column[kind(why)]]
        return worth / usual if usual else 1

    rows, starts, truths = [], [], []
    for it in filter(lambda it: len(it.impostors) == it.size, ballots):
        own = defaultdict(lambda: np.zeros(len(kinds)))
        for who, why, worth in it.clues:
            own[who][column[kind(why)]] += amount(why, worth)
        starts.append(len(rows))
        for team in itertools.combinations(it.chances, it.size):
            row = sum(own[who] for who in team)
            for group, why, _ in it.groups:
                row[column[kind(why)]] -= not set(group) & set(team)
            for who, witness, why, _ in it.words:
                row[column[kind(why)]] -= who in team and witness not in team
            if set(team) == it.impostors:
                truths.append(len(rows))
            rows.append(row)
    table = np.array(rows) * math.log(2) / POINTS_TO_DOUBLE
    owner = np.repeat(np.arange(len(starts)), np.diff([*starts, len(rows)]))
    # The ballots of one meeting share most of their evidence, so the prior is stronger than it
    # looks.
    prior = 1 / 12**2

    def odds(weights: "np.ndarray") -> tuple["np.ndarray", float]:
        scores = table @ weights
        scores -= np.maximum.reduceat(scores, starts)[owner]
        scores -= np.log(np.add.reduceat(np.exp(scores), starts))[owner]
        return np.exp(scores), prior * np.sum((weights - present) ** 2) / 2 - scores[truths].sum()

    fitted = present.copy()
    for _ in range(15):
        chances, loss = odds(fitted)
        means = np.add.reduceat(table * chances[:, None], starts)
        slope = table[truths].sum(0) - means.sum(0) - prior * (fitted - present)
        curve = (table * chances[:, None]).T @ table - means.T @ means + prior * np.eye(len(kinds))
        step = np.linalg.solve(curve, slope)
        while odds(fitted + step)[1] > loss + 1e-9:
            step /= 2
        fitted += step
    uses = Counter({name: len(all) for name, all in points.items()})
    before, after = (odds(weights)[1] / len(starts) for weights in (present, fitted))
    print(f"\nloss a ballot: {before:.3f} now, {after:.3f} fitted")
    for name, now, best in zip(kinds, present, fitted, strict=True):
        print(f"{name:45} {uses[name]:7} {now:7.0f} {best:7.0f}")


if __name__ == "__main__":
    all_ballots = read(sys.stdin)
    show_calibration(all_ballots)
    if "--fit" in sys.argv:
        show_fit(all_ballots)
