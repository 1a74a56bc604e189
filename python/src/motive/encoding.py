"""A seat's view as numbers, and its actions as indices.

Both depend only on the game, the ship and the number of players. So an `Encoding` made from a
`--seat` program's `start` message fits a policy that was trained in an environment.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from motive.seat import Message, Seat

STATEMENT_SLOTS = 12
"""The last actions of a voyage stand for the first statements on offer, the most useful first."""

_QUESTIONS = ("Turn", "Advantage", "Dispute", "Speak", "Vote", "Invited")
_CLASSIC_STATES = (
    "Standing",
    "TaskDetected",
    "NothingToDo",
    "NotFound",
    "FoundOne",
    "FoundMany",
    "GoalAccomplished",
)
_EVIDENCE = (
    "seen_working",
    "caught_lying",
    "proved_innocent",
    "seen_venting",
    "seen_killing",
    "revealed",
    "partner",
)
_STATEMENTS = (
    "accuse",
    "defend",
    "tell",
    "route",
    "ask_route",
    "was_in",
    "saw",
    "saw_kill",
    "saw_vent",
)
_RECENT_SIGHTINGS = 10
# Not an action of any game, so that choosing an empty slot loses the choice.
_NO_ACTION = "no_statement"


class Encoding:
    def __init__(self, start: Message) -> None:
        self._players: list[str] = [player["seat"] for player in start["players"]]
        self._rooms: list[str] = [room["atom"] for room in start["map"]["rooms"]]
        self._is_classic = start["game"] == "classic"
        self._indices = {term: index for index, term in enumerate(self._fixed_actions())}
        slots = 0 if self._is_classic else STATEMENT_SLOTS
        self.actions = [*self._indices, *(f"statement {slot + 1}" for slot in range(slots))]
        """What each index stands for."""

    def mask(self, seat: Seat) -> NDArray[np.int8]:
        """1 for each action on offer."""
        mask = np.zeros(len(self.actions), dtype=np.int8)
        mask[[self._indices[term] for term in seat.legal if term in self._indices]] = 1
        mask[len(self._indices) :][: len(self._statements(seat))] = 1
        return mask

    def action(self, seat: Seat, index: int) -> str:
        """The term that an index stands for at the seat's present choice."""
        if not 0 <= index < len(self.actions):
            raise ValueError(f"an action is from 0 to {len(self.actions) - 1}, not {index}")
        slot, statements = index - len(self._indices), self._statements(seat)
        if slot < 0:
            return self.actions[index]
        return statements[slot] if slot < len(statements) else _NO_ACTION

    def observe(self, seat: Seat) -> NDArray[np.float32]:
        """The seat's latest message, as numbers from 0 to 1."""
        now, notebook = seat.latest["now"], seat.latest["notebook"]
        question, named = _variant(now["question"])
        _, view = _variant(now["view"])
        numbers = [
            now["role"] == "Impostor",
            now["fate"] == "Alive",
            _squash(now["tick"], 20),
            now["progress"]["done"] / max(now["progress"]["total"], 1),
            *_one_hot(question, _QUESTIONS),
            *_one_hot(now["room"], range(len(self._rooms))),
        ]
        if self._is_classic:
            numbers += _one_hot(view["state"], _CLASSIC_STATES)
        else:
            numbers += self._voyage_numbers(seat, view)
        for name, known in zip(self._players, notebook["players"], strict=True):
            numbers += (
                name == now["seat"],
                known["fate"] == "Alive",
                known["role"] == "Crewmate",
                known["role"] == "Impostor",
                name in view["seen" if self._is_classic else "company"],
                name in (named.get("accuser"), named.get("by")),
                name in (named.get("accused"), named.get("against")),
                _freshness(known["seen"], now["tick"]),
                *_one_hot(known["room"], range(len(self._rooms))),
                *_one_hot(known["evidence"], _EVIDENCE),
            )
        for room in notebook["rooms"]:
            numbers += (
                _freshness(room["seen"], now["tick"]),
                room["broken"] == 0,
                bool(room["broken"]),
                _squash(room["tasks"], 1),
                bool(room["bodies"]),
            )
        return np.array(numbers, dtype=np.float32)

    def _voyage_numbers(self, seat: Seat, view: Message) -> list[float]:
        sabotage, escort = view["sabotage"] or {}, view["escort"] or {}
        meeting = seat.latest["meeting"] or {}
        numbers = [
            *(_readiness(view[key]) for key in ("kill_in", "sabotage_in", "button_in")),
            view["buttons"] > 0,
            view["in_meeting"],
            view["reply_to"] is not None,
            view["can_track"],
            *_one_hot(view["special_role"], ("Medic", "Tracker")),
            *_one_hot(sabotage.get("kind"), ("Lights", "Reactor")),
            *_one_hot(sabotage.get("room"), range(len(self._rooms))),
            _freshness(seat.latest["now"]["tick"], sabotage.get("deadline")),
            *_one_hot(meeting.get("room"), range(len(self._rooms))),
        ]
        stances = [_stance(line["statement"]) for line in meeting.get("lines", ())]
        recent = seat.sightings[-_RECENT_SIGHTINGS:]
        for name in self._players:
            numbers += (
                name in view["bodies"],
                name in (escort.get("leader"), escort.get("follower")),
                name == meeting.get("caller"),
                _squash(stances.count(("Accuse", name)), 2),
                _squash(stances.count(("Vouch", name)), 2),
                sum(name in sighting["company"] for sighting in recent) / _RECENT_SIGHTINGS,
            )
        kinds = [term.split("(")[1] for term in self._statements(seat)]
        for slot in range(STATEMENT_SLOTS):
            numbers += _one_hot(kinds[slot] if slot < len(kinds) else None, _STATEMENTS)
        return numbers

    def _statements(self, seat: Seat) -> list[str]:
        return [term for term in seat.legal if term not in self._indices][:STATEMENT_SLOTS]

    def _fixed_actions(self) -> list[str]:
        def each(form: str, names: Sequence[str]) -> list[str]:
            return [form.format(name) for name in names]

        players, rooms = self._players, self._rooms
        if self._is_classic:
            turn = ["wait", "look", "move", "repair", "deceive", *each("kill({})", players)]
            return [*turn, "report", "agree", "object", "abstain"]
        actions = ["wait", "work", "fake", "fix", "report", "button", "examine", "watch"]
        actions += ["accept", "decline", "sabotage(lights)", "sabotage(reactor)", "vote(skip)"]
        for form in ("go({})", "vent({})", "read_log({})"):
            actions += each(form, rooms)
        for form in ("kill({})", "invite({})", "track({})", "vote({})"):
            actions += each(form, players)
        return actions + each("say(accuse({}))", players) + each("say(vouch({}))", players)


def _variant(value: Any) -> tuple[str | None, Any]:
    """The name and the contents of a value that is `"Name"`, `{"Name": contents}` or null."""
    return next(iter(value.items())) if isinstance(value, dict) else (value, {})


def _stance(statement: Message) -> tuple[str | None, Any]:
    """Whether a statement accuses someone or vouches for them, and whom."""
    kind, contents = _variant(statement)
    if kind == "Argue":
        is_defence = contents["ground"] in ("Together", "OutOfReach")
        return "Vouch" if is_defence else "Accuse", contents["who"]
    if kind == "Tell":
        charges = (claim for claim in contents if "SawKill" in claim or "SawVent" in claim)
        kind, contents = _variant(next(charges, None))
    if kind in ("SawKill", "SawVent"):
        return "Accuse", contents.get("killer", contents.get("who"))
    return kind, contents


def _one_hot(value: object, options: Iterable[object]) -> list[bool]:
    return [value == option for option in options]


def _squash(count: int, half: int) -> float:
    return count / (count + half)


def _readiness(ticks_left: int | None) -> float:
    return 0.0 if ticks_left is None else 1 / (1 + ticks_left)


def _freshness(earlier: int | None, later: int | None) -> float:
    return 0.0 if earlier is None or later is None else _readiness(max(later - earlier, 0))
