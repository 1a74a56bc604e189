#!/usr/bin/env python3
"""Measures each character's tell, by what someone at the meeting could hear.

    motive sim inquest --crew benches/bots/scribe.asl:1,cast --games 2000 --print --transcript |
        benches/bots/habits.py

The scribe gives the lines, and the transcript says who was there and in which role.
Only meetings about a body are counted.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

PRINTED = re.compile(r"(\d+) \[\w+\] (?:called\((\w+)\)|said\((\w+),(.*)\))")
SEAT = re.compile(r"  (\w+)(?: \(.*\))?: (crewmate|impostor).*, played by (\w+)")
GONE = re.compile(r" +(?:Tick \d+: )?(\w+) was (?:missing|ejected)")


@dataclass
class Meeting:
    caller: str
    lines: list[tuple[str, str]] = field(default_factory=list)

    def unprompted(self, me: str) -> list[str]:
        """What a player said before anyone asked or accused it."""
        own = []
        for speaker, statement in self.lines:
            if re.search(rf"(accuse|ask|ask_route|saw_kill|saw_vent)\({me}\b", statement):
                break
            own += [statement] * (speaker == me)
        return own


def opens_with(pattern: str) -> Callable[[Meeting, str], bool]:
    """Whether one of its first two unprompted lines matches."""

    def shows(meeting: Meeting, me: str) -> bool:
        wanted = pattern.format(me=me, caller=meeting.caller)
        return any(re.match(wanted, statement) for statement in meeting.unprompted(me)[:2])

    return shows


def asks_first(meeting: Meeting, me: str) -> bool:
    askers = [speaker for speaker, statement in meeting.lines if statement.startswith("ask_route")]
    return askers[:1] == [me]


TELLS = {
    "mara": opens_with(r"route"),
    "pip": opens_with(r"vouch\({caller}\)"),
    "vesper": opens_with(r"accuse\({caller}\)"),
    "bruno": opens_with(r"vouch"),
    "sable": opens_with(r"vouch\({me}\)"),
    "odile": opens_with(r"ask\("),
    "rook": asks_first,
    "lark": opens_with(r"tell\(\[saw_go"),
    "moss": opens_with(r"tell\(\[stay"),
    "seven": opens_with(r"tell\(\[company\([^\[]*\[\]"),
    "juno": opens_with(r"saw\("),
    "fig": opens_with(r"was_in"),
}


def attendances(text: Iterable[str]) -> Iterator[tuple[str, str, Meeting, str]]:
    """The agent, its role, the meeting and its colour, for each player at each meeting."""
    heard: dict[str, list[Meeting]] = defaultdict(list)
    present: dict[str, list[dict[str, tuple[str, str]]]] = defaultdict(list)
    seed, living = "", {}
    for line in text:
        if printed := PRINTED.match(line):
            if printed[2]:
                heard[printed[1]].append(Meeting(printed[2]))
            else:
                heard[printed[1]][-1].lines.append((printed[3], printed[4]))
        elif line.startswith("Seed "):
            seed, living = line.split()[1], {}
        elif seat := SEAT.match(line):
            living[seat[1].lower()] = (seat[3], seat[2])
        elif gone := GONE.match(line):
            living.pop(gone[1].lower(), None)
        elif line.startswith("    Votes:"):
            present[seed].append(dict(living))
    for seed, meetings in heard.items():
        for meeting, players in zip(meetings, present[seed], strict=False):
            if meeting.caller != "nobody":
                yield from ((agent, role, meeting, me) for me, (agent, role) in players.items())


if __name__ == "__main__":
    meetings: Counter[tuple[str, str]] = Counter()
    shown: Counter[tuple[str, str]] = Counter()
    for agent, role, meeting, me in attendances(sys.stdin):
        if agent in TELLS:
            meetings[agent, role] += 1
            shown[agent, role] += TELLS[agent](meeting, me)
    print(f"{'':8}{'as a crewmate':>16}{'as an impostor':>16}")
    for agent in TELLS:
        sides = [(agent, role) for role in ("crewmate", "impostor")]
        print(
            f"{agent:8}"
            + "".join(
                f"{shown[it] / max(meetings[it], 1):8.0%} of {meetings[it]:4}" for it in sides
            )
        )
