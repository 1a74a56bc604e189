"""Playing seats for `motive --seat NAME=COMMAND`. This needs only the standard library."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

PROTOCOL_VERSION = 1

Message = dict[str, Any]
"""One line of the protocol, as docs/seats.md describes it."""


class MotiveError(RuntimeError):
    """Motive could not be started, refused what it was given, or ended."""


@dataclass(frozen=True)
class Reply:
    """An action, written as a term, and the reason that `why` shows for it."""

    action: str
    reason: str | None = None


class Seat:
    """All that one seat has been told in one game."""

    def __init__(self, start: Message) -> None:
        if start["version"] != PROTOCOL_VERSION:
            raise MotiveError(
                f"Motive speaks version {start['version']} of the seat protocol, "
                f"and this package speaks version {PROTOCOL_VERSION}"
            )
        self.start = start
        """The message that opened the game, with its rules, map and players."""
        self.latest = start
        """The latest message."""
        self.events: list[Message] = list(start["events"])
        """Every event that the seat has noticed, oldest first."""
        self.sightings: list[Message] = list(start["sightings"])

    @property
    def name(self) -> str:
        """Its colour, such as "red"."""
        return str(self.start["seat"])

    @property
    def role(self) -> str:
        """Either "Crewmate" or "Impostor"."""
        return str(self.start["role"])

    @property
    def legal(self) -> list[str]:
        """The actions on offer. Empty unless the latest message was a question."""
        legal: list[str] = self.latest.get("legal", [])
        return legal

    def story(self, events: int | None = None) -> str:
        """What it has noticed, in English: every event, or only so many of the latest."""
        latest = self.events if events is None else self.events[-events:]
        return "\n".join(f"{_when(event)}: {event['text']}" for event in latest)

    def update(self, message: Message) -> None:
        """Takes in a `choose` or an `end` message."""
        self.latest = message
        self.events += message["events"]
        if sightings := message["sightings"]:
            while self.sightings and self.sightings[-1]["tick"] >= sightings[0]["tick"]:
                self.sightings.pop()
            self.sightings += sightings


def play(
    choose: Callable[[Seat], str | Reply], on_end: Callable[[Seat], None] | None = None
) -> None:
    """Answers Motive's questions, in game after game, until it closes standard input.

    Meanwhile `print` writes to standard error, where it cannot be taken for a reply.
    """
    stdout, sys.stdout = sys.stdout, sys.stderr
    seats: dict[str, Seat] = {}
    try:
        for line in sys.stdin.buffer:
            message = json.loads(line)
            kind = message["type"]
            if kind == "start":
                seats[message["seat"]] = Seat(message)
            elif kind in ("choose", "end"):
                seat = seats[message["seat"]]
                seat.update(message)
                if kind == "choose":
                    stdout.buffer.write(_reply_line(message["id"], choose(seat)))
                    stdout.buffer.flush()
                elif on_end:
                    on_end(seat)
    finally:
        sys.stdout = stdout


def _when(event: Message) -> str:
    """Arguments cite a meeting's lines by number."""
    return f"Tick {event['tick']}" + (f", line {event['line']}" if event.get("line") else "")


def _reply_line(question: int, reply: str | Reply) -> bytes:
    fields = vars(reply) if isinstance(reply, Reply) else {"action": reply}
    return json.dumps({"id": question, **fields}).encode() + b"\n"
