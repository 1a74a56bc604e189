"""Games that Python starts and steps, through `motive serve`."""

import contextlib
import json
import os
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from typing import IO, Literal, get_args

from motive.seat import Message, MotiveError, Seat

Rewards = Literal["result", "paper"]

SEEDS = 2**63
"""Games after a seeded one draw their seeds below this."""


class Server:
    """A Motive process in which some seats are Python's and the rest are bots."""

    def __init__(
        self,
        scenario: str,
        *,
        crewmates: int,
        impostors: int,
        arguments: Sequence[str] = (),
        rewards: Rewards = "result",
        binary: str | None = None,
    ) -> None:
        if rewards not in get_args(Rewards):
            raise ValueError(f"rewards must be one of {get_args(Rewards)}, not {rewards!r}")
        binary = binary or os.environ.get("MOTIVE_BINARY", "motive")
        seats = [f"--take-crew={crewmates}", f"--take-impostors={impostors}"]
        # A file, because a pipe that nobody reads would fill up.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [binary, "serve", *seats, *arguments, "--", scenario],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                # Ctrl-C in a notebook or a shell must not end the environment.
                start_new_session=True,
            )
        except OSError as error:
            self._errors.close()
            raise MotiveError(
                f"cannot run {binary!r} ({error.strerror}): "
                "put `motive` on the PATH, or its path in MOTIVE_BINARY"
            ) from error
        self._stop = weakref.finalize(self, _stop, self._process, self._errors)
        self._seat_count = crewmates + impostors
        self._rewards = rewards
        self._paid: dict[str, float] = {}
        self.seats: dict[str, Seat] = {}
        """Python's seats in the game under way, by colour and in seat order."""
        self.asked: Seat | None = None
        """The seat that has to choose. `None` once the game is over."""

    def start(self, seed: int) -> None:
        """Begins the game with this seed, and runs it to Python's first choice."""
        if not 0 <= seed < 2**64:
            raise ValueError(f"a seed is from 0 to 2**64 - 1, not {seed}")
        self._send({"start": seed})
        seats = [Seat(self._receive()) for _ in range(self._seat_count)]
        self.seats = {seat.name: seat for seat in seats}
        self._paid = dict.fromkeys(self.seats, 0.0)
        self._catch_up()

    def act(self, action: str) -> None:
        """Answers for the seat that is asked. An illegal action loses the choice."""
        if self.asked is None:
            raise MotiveError("no game is under way: reset the environment first")
        self._send({"action": action})
        self._catch_up()

    def collect_reward(self, seat: Seat) -> float:
        """What a seat has earned since this was last called for it."""
        if self._rewards == "paper":
            total = float(seat.latest.get("reward", 0.0))
        else:
            winner = seat.latest.get("winner")
            total = 0.0 if winner is None else 1.0 if winner == seat.role else -1.0
        reward, self._paid[seat.name] = total - self._paid[seat.name], total
        return reward

    def close(self) -> None:
        self._stop()

    def _catch_up(self) -> None:
        self.asked = None
        for _ in range(self._seat_count):
            message = self._receive()
            seat = self.seats[message["seat"]]
            seat.update(message)
            if message["type"] == "choose":
                self.asked = seat
                return

    def _send(self, message: Message) -> None:
        if not self._stop.alive:
            raise MotiveError("the environment has been closed")
        assert self._process.stdin
        # If Motive has ended, the next read says why.
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def _receive(self) -> Message:
        assert self._process.stdout
        if line := self._process.stdout.readline():
            message: Message = json.loads(line)
            return message
        status = self._process.wait()
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace").strip()
        self.close()
        raise MotiveError(said or f"Motive ended with status {status}")


def _stop(process: "subprocess.Popen[bytes]", errors: IO[bytes]) -> None:
    process.kill()
    with contextlib.suppress(BrokenPipeError), errors, process:
        pass
