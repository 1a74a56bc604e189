import json
import random
from pathlib import Path
from typing import Any

import pytest
from jsonschema import Draft202012Validator
from support import GAMES, motive, python_seat, totals

from motive.server import Server

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs" / "seats.schema.json").read_text())


def closed(schema: Any) -> Any:
    """The schema, refusing any key that it does not describe."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    rest = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(part) for key, part in schema.items()} | rest


def validate(message: Any, kind: str) -> None:
    Draft202012Validator({"$ref": f"#/$defs/{kind}", "$defs": DEFINITIONS}).validate(message)


DEFINITIONS = closed(SCHEMA["$defs"])


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_describes_every_key(game: str) -> None:
    Draft202012Validator.check_schema(SCHEMA)
    server, rng = Server(game, crewmates=2, impostors=1, arguments=GAMES[game]), random.Random(0)
    for seed in range(3):
        server.start(seed)
        while seat := server.asked:
            validate(seat.latest, "choose")
            server.act(rng.choice([*seat.legal, "vote(red)", "nonsense"]))
        for seat in server.seats.values():
            validate(seat.start, "start")
            validate(seat.latest, "end")


def test_the_frozen_sample_fits_the_schema() -> None:
    lines = (ROOT / "tests" / "formats" / "seat-protocol-1.jsonl").read_text().splitlines()
    for message in map(json.loads, lines[1:]):
        if "version" in message:
            Draft202012Validator(SCHEMA).validate(message)
        else:
            validate(message, "reply")
    assert len(lines) > 5


def test_a_seat_gathers_one_sighting_for_each_room_and_tick() -> None:
    server = Server("voyage", crewmates=1, impostors=0, arguments=GAMES["voyage"])
    rng = random.Random(0)
    server.start(1)
    (seat,) = server.seats.values()
    while server.asked and seat.latest["now"]["fate"] == "Alive":
        server.act(rng.choice(seat.legal))
    places = [(sighting["tick"], sighting["room"]) for sighting in seat.sightings]
    ticks = {tick for tick, _ in places}
    assert len(places) == len(set(places))
    assert len(ticks) > 5
    assert ticks == set(range(min(ticks), max(ticks) + 1))


def test_a_statement_that_is_not_listed_is_accepted() -> None:
    server = Server("voyage", crewmates=1, impostors=0, arguments=["--set=button_cooldown=0"])
    server.start(1)
    server.act("button")
    seat, statement = server.asked, "say(was_in(helm, 1))"
    assert seat
    assert statement.replace(" ", "") not in seat.legal
    server.act(statement)
    assert "You said: I was in Helm at tick 1" in seat.story()


def test_the_random_seat_plays_legally_and_repeats_itself() -> None:
    arguments = (python_seat("-m", "motive.random_seat"), "--games=5", "--crew=mine")
    first = totals(*arguments)
    assert first == totals(*arguments)
    counts = first["outside"]["mine"]
    assert counts["choices"] > 0 == counts["late"] + counts["malformed"] + counts["illegal"]


def test_a_print_in_a_seat_is_no_reply() -> None:
    code = "from motive.seat import play; play(lambda seat: print('hello') or seat.legal[0])"
    run = motive("sim", python_seat("-c", code), "--games=1", "--crew=mine")
    assert (run.returncode, set(run.stderr.split())) == (0, {"hello"})
