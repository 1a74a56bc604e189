"""A base class for an environment that `motive run --environment-command` starts."""

from __future__ import annotations

import contextlib
import json
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TextIO

PROTOCOL_VERSION = 1


@dataclass(frozen=True)
class Action:
    """An agent's action. `move(a, 2)` has the name `"move"` and the arguments `["a", 2]`."""

    name: str
    arguments: list[Any]
    text: str


class Refused(Exception):
    """Raised by `World.act` to fail the action. The message is the reason that the agent gets."""


class World(ABC):
    """Subclass it, define `percepts` and `act`, and call `serve`."""

    agents: list[str]
    """The names of the living agents, oldest first."""
    beliefs: dict[str, list[Any]]
    """The arguments of each belief that a row of `motive lab` gives, as in `{"logs": [5]}`."""
    random: random.Random
    """Seeded for each run. Use it for every draw, so that a seed gives the same run."""
    time: int
    """The run's virtual clock, in milliseconds."""

    def start(self) -> None:  # noqa: B027
        """Sets up a run. One process may serve many."""

    @abstractmethod
    def percepts(self, agent: str) -> Iterable[str]:
        """All that the agent perceives now, as literals such as `"at(1, 2)"`."""

    @abstractmethod
    def act(self, agent: str, action: Action) -> None:
        """Carries the action out, or raises `Refused`."""

    def wake(self) -> None:  # noqa: B027
        """Changes the world by itself, at the time that `wake_in` asked for."""

    def wake_in(self, milliseconds: float) -> None:
        """Asks for a call of `wake` after so much virtual time, in place of any that is due."""
        self.__reply["wake_in"] = milliseconds

    def stop(self) -> None:
        """Ends the run."""
        self.__reply["stop"] = True

    def serve(self, requests: Iterable[str] | None = None, replies: TextIO | None = None) -> None:
        """Answers Motive until its input ends. Whatever the world prints goes to stderr."""
        if requests is None:
            requests = (line.decode() for line in sys.stdin.buffer)
        replies = replies or sys.stdout
        with contextlib.redirect_stdout(sys.stderr):
            for line in requests:
                print(json.dumps(self.__answer(json.loads(line))), file=replies, flush=True)

    def __answer(self, request: dict[str, Any]) -> dict[str, Any]:
        self.__reply: dict[str, Any] = {}
        self.time = request["time"]
        match request["type"]:
            case "start":
                if request["version"] != PROTOCOL_VERSION:
                    raise RuntimeError(f"cannot speak version {request['version']} of the protocol")
                self.agents = request["agents"]
                self.beliefs = {it["name"]: it["arguments"] for it in request.get("beliefs", ())}
                self.random = random.Random(request["seed"])
                self.__shown: dict[str, list[str]] = {}
                self.start()
            case "agents":
                # A name may now belong to a new agent, which has perceived nothing.
                self.agents, self.__shown = request["agents"], {}
            case "act":
                action = Action(request["name"], request["arguments"], request["action"])
                try:
                    self.act(request["agent"], action)
                except Refused as refusal:
                    self.__reply["refused"] = str(refusal) or "the environment refused it"
            case "wake":
                self.wake()
        now = {agent: list(self.percepts(agent)) for agent in self.agents}
        changed = {agent: seen for agent, seen in now.items() if seen != self.__shown.get(agent)}
        self.__shown = now
        return {"percepts": changed, **self.__reply}
