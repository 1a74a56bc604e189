"""One seat among bots, as a Gymnasium environment."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from motive.encoding import Encoding
from motive.seat import MotiveError, Seat
from motive.server import SEEDS, Rewards, Server

Observation = NDArray[np.float32]

_MOST_DEALS = 100


class MotiveEnv(gymnasium.Env[Observation, np.int64]):
    """Python plays one crewmate or one impostor. docs/python.md describes the arguments."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        scenario: str = "classic",
        *,
        role: Literal["crewmate", "impostor"] = "impostor",
        arguments: Sequence[str] = (),
        rewards: Rewards = "result",
        binary: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if role not in ("crewmate", "impostor"):
            raise ValueError(f"role must be 'crewmate' or 'impostor', not {role!r}")
        self.render_mode = render_mode
        self._server = Server(
            scenario,
            crewmates=int(role == "crewmate"),
            impostors=int(role == "impostor"),
            arguments=arguments,
            rewards=rewards,
            binary=binary,
        )
        self._server.start(0)
        self.encoding = Encoding(self.seat.start)
        shape = self.encoding.observe(self.seat).shape
        self.observation_space = spaces.Box(0.0, 1.0, shape, np.float32)
        self.action_space = spaces.Discrete(len(self.encoding.actions))

    @property
    def seat(self) -> Seat:
        """All that the seat has been told, as the protocol gives it."""
        return next(iter(self._server.seats.values()))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        # An episode needs a choice, and the rules may let a seat die before its first.
        for _ in range(_MOST_DEALS):
            seed = int(self.np_random.integers(SEEDS)) if seed is None else seed
            self._server.start(seed)
            if self._server.asked:
                info = {"action_mask": self.action_masks(), "seed": seed}
                return self.encoding.observe(self.seat), info
            seed = None
        raise MotiveError(f"the seat had no choice to make in {_MOST_DEALS} games")

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._server.act(self.encoding.action(self.seat, int(action)))
        reward, is_over = self._server.collect_reward(self.seat), self._server.asked is None
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        if is_over:
            info["is_success"] = self.seat.latest["winner"] == self.seat.role
        return self.encoding.observe(self.seat), reward, is_over, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action on offer. MaskablePPO calls this."""
        return self.encoding.mask(self.seat)

    def render(self) -> Any:
        """In the mode "ansi", what the seat has noticed so far, in English."""
        return self.seat.story() if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._server.close()


gymnasium.register("Motive-v0", entry_point=f"{__name__}:MotiveEnv")
