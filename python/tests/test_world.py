"""The base class for an environment, over its protocol and under the binary."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

from motive.world import Action, Refused, World

ROOT = Path(__file__).resolve().parents[2]
START = {"type": "start", "version": 1, "seed": 4, "agents": ["ann", "bob"], "time": 0}


class Dice(World):
    def start(self) -> None:
        print("noise")
        self.thrown: dict[str, int] = {}

    def percepts(self, agent: str) -> list[str]:
        return [f"die({self.thrown[agent]})"] if agent in self.thrown else []

    def act(self, agent: str, action: Action) -> None:
        if action.name != "roll":
            raise Refused(f"no {action.text}")
        self.thrown[agent] = self.random.randrange(*action.arguments)
        self.wake_in(50)

    def wake(self) -> None:
        self.stop()


def act(name: str) -> dict[str, Any]:
    call = {"name": name, "arguments": [10**9], "action": f"{name}(1000000000)"}
    return {"type": "act", "agent": "bob", "time": 0, **call}


def replies(*requests: dict[str, Any]) -> list[dict[str, Any]]:
    written = io.StringIO()
    Dice().serve(map(json.dumps, requests), written)
    return [json.loads(line) for line in written.getvalue().splitlines()]


def test_a_reply_has_only_what_changed() -> None:
    start, rolled, refused, woken = replies(
        START, act("roll"), act("eat"), {"type": "wake", "time": 50}
    )
    assert start == {"percepts": {"ann": [], "bob": []}}
    assert (list(rolled["percepts"]), rolled["wake_in"]) == (["bob"], 50)
    assert refused == {"percepts": {}, "refused": "no eat(1000000000)"}
    assert woken == {"percepts": {}, "stop": True}


def test_each_start_begins_a_run_that_its_seed_decides() -> None:
    all_runs = replies(START, act("roll"), START, act("roll"), {**START, "seed": 5}, act("roll"))
    assert all_runs[:2] == all_runs[2:4] != all_runs[4:]


def test_a_start_gives_the_beliefs_of_its_row_alone() -> None:
    world, belief = Dice(), {"belief": "logs(5)", "name": "logs", "arguments": [5]}
    world.serve([json.dumps({**START, "beliefs": [belief]})], io.StringIO())
    assert world.beliefs == {"logs": [5]}
    world.serve([json.dumps(START)], io.StringIO())
    assert world.beliefs == {}


def test_another_version_of_the_protocol_is_refused() -> None:
    with pytest.raises(RuntimeError, match="version 2"):
        replies({**START, "version": 2})


def test_the_manuals_example_runs(tmp_path: Path) -> None:
    blocks = (ROOT / "docs/worlds.md").read_text(encoding="utf-8").split("```")
    (tmp_path / "room.py").write_text(next(b for b in blocks if b.startswith("python"))[6:])
    (tmp_path / "keeper.asl").write_text(next(b for b in blocks if "// keeper.asl" in b))
    binary = os.environ.get("MOTIVE_BINARY", ROOT / "target/debug/motive")
    command = f"'{sys.executable}' room.py"
    arguments = [binary, "run", "keeper.asl", "--environment-command", command]
    run = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[-2:] == ["[keeper] it is 19", "[keeper] warm enough"]
