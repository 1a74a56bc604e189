"""A seat's choice as a prompt for a language model, and the model's answer as an action."""

import json
import re

from motive.seat import Message, Reply, Seat

_RULES = {
    "classic": (
        "Crewmates win by repairing every machine or expelling every impostor. Impostors win by "
        "killing every crewmate. You must look before you can repair, deceive or kill. After a "
        "kill that was seen, one player may report another, who is expelled if any crewmate agrees."
    ),
    "voyage": (
        "Crewmates win by finishing their tasks or voting out every impostor. Impostors win by "
        "killing until they are as many as the crew, or by a reactor meltdown. Reporting a body "
        "calls a meeting, at which anyone may lie, and then everyone votes. A dead crewmate can "
        "still do its tasks."
    ),
}

_STATEMENTS = (
    "You may also make any other statement, true or false, such as say(was_in(ROOM,TICK)), "
    "say(saw(PLAYER,ROOM,TICK)), say(saw_kill(KILLER,VICTIM)) or say(ask(PLAYER,TICK))."
)


def instructions(seat: Seat) -> str:
    """The part that stays the same throughout a game, so that a server can cache it."""
    rooms = seat.start["map"]["rooms"]
    doors = "; ".join(
        f"{room['atom']} to {_listed([rooms[index]['atom'] for index in room['exits']])}"
        for room in rooms
    )
    players = _listed([player["seat"] for player in seat.start["players"]])
    return (
        f"You play a game of crewmates and impostors on a ship. {_RULES[seat.start['game']]}\n"
        f"The players are {players}. Doors lead from {doors}.\n"
        f"You are {seat.name}, and your role is {seat.role.lower()}.\n"
        'Answer with one JSON object: {"action": "one of the actions", "reason": "one sentence"}'
    )


def question(seat: Seat, events: int) -> str:
    """The latest `events`, the present and the actions on offer."""
    message = seat.latest
    parts = [seat.story(events), _situation(seat), message["prompt"], "Your actions:"]
    offers = zip(seat.legal, message["legal_text"], strict=True)
    parts += [f"- {term}: {text}" for term, text in offers]
    if _is_speaking(seat):
        parts.append(_STATEMENTS)
    return "\n".join(parts)


def answer_schema(seat: Seat) -> Message:
    return {
        "type": "object",
        "properties": {
            "action": {"type": "string", "enum": seat.legal},
            "reason": {"type": "string"},
        },
        "required": ["action", "reason"],
        "additionalProperties": False,
    }


def read_answer(seat: Seat, text: str) -> Reply | None:
    """The action in a model's answer, unless it has none that could be legal."""
    # Models wrap JSON in prose, and one that runs out of tokens leaves it unclosed.
    action, reason = _last_field(text, "action") or text, _last_field(text, "reason")
    action = "".join(action.split()).strip("`.").lower()
    for term in seat.legal:
        if term.replace(" ", "").lower() == action:
            return Reply(term, reason)
    return Reply(action, reason) if _is_speaking(seat) and action.startswith("say(") else None


def _last_field(text: str, name: str) -> str | None:
    values = re.findall(rf'"{name}"\s*:\s*("(?:[^"\\]|\\.)*)', text)
    try:
        return str(json.loads(values[-1] + '"', strict=False)) if values else None
    except json.JSONDecodeError:
        return None


def _is_speaking(seat: Seat) -> bool:
    asked = seat.latest["question"]
    return isinstance(asked, dict) and "Speak" in asked


def _situation(seat: Seat) -> str:
    now, notebook = seat.latest["now"], seat.latest["notebook"]
    rooms = [room["atom"] for room in seat.start["map"]["rooms"]]
    sentences = [
        f"It is tick {now['tick']}, and you are in {rooms[now['room']]}.",
        f"The crew has done {now['progress']['done']} of {now['progress']['total']} jobs.",
    ]
    if now["fate"] != "Alive":
        sentences.append("You are a ghost.")
    view = now["view"].get("Voyage", {})
    tasks = [rooms[task["task"]["room"]] for task in view.get("tasks", ()) if task["left"]]
    players = zip(seat.start["players"], notebook["players"], strict=True)
    evidence = [
        f"{player['seat']} ({known['evidence'].replace('_', ' ')})"
        for player, known in players
        if known["evidence"]
    ]
    for heading, names in (
        ("With you", view.get("company")),
        ("Bodies here", view.get("bodies")),
        ("Your tasks are in", tasks),
        ("What you know of others", evidence),
    ):
        if names:
            sentences.append(f"{heading}: {_listed(names)}.")
    if sabotage := view.get("sabotage"):
        sentences.append(f"Sabotage must be fixed in {rooms[sabotage['room']]}.")
    if seat.latest["meeting"]:
        sentences += [f"Your note: {note['text']}." for note in notebook["notes"]]
    return " ".join(sentences)


def _listed(names: list[str]) -> str:
    return ", ".join(names)
