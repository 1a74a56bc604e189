import json
import os
import shlex
import subprocess
import sys
from typing import Any

# Small games, since the tests run a debug build.
_SMALL = ["--crew-size=4", "--impostor-count=1", "--set=button_cooldown=2"]
GAMES = {
    "classic": [],
    "voyage": [*_SMALL, "--set=tick_limit=20"],
    "inquest": [*_SMALL, "--set=tick_limit=8", "--set=first_kill=2", "--set=max_lines=10"],
}


def motive(*arguments: str) -> "subprocess.CompletedProcess[str]":
    command = [os.environ["MOTIVE_BINARY"], *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def python_seat(*arguments: str) -> str:
    """The flag that makes `mine` this Python command."""
    return "--seat=mine=" + shlex.join([sys.executable, *arguments])


def totals(*arguments: str) -> Any:
    run = motive("sim", "--json", *arguments)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)
