"""Any seats among bots, as a PettingZoo AEC environment."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from motive.encoding import Encoding
from motive.seat import Seat
from motive.server import SEEDS, Rewards, Server

Observation = dict[str, NDArray[Any]]


class MotiveAECEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """Python plays `crewmate_0`, `impostor_0` and so on. docs/python.md describes the arguments.

    Every agent stays until the game ends: a ghost still acts, and the dead share the result.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "motive_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: str = "classic",
        *,
        crewmates: int = 0,
        impostors: int = 0,
        arguments: Sequence[str] = (),
        rewards: Rewards = "result",
        binary: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if crewmates <= 0 and impostors <= 0:
            raise ValueError("Python has no seat: give a number of crewmates or impostors")
        self.render_mode = render_mode
        self._server = Server(
            scenario,
            crewmates=crewmates,
            impostors=impostors,
            arguments=arguments,
            rewards=rewards,
            binary=binary,
        )
        self._rng = np.random.default_rng()
        self.possible_agents = [f"crewmate_{number}" for number in range(crewmates)]
        self.possible_agents += [f"impostor_{number}" for number in range(impostors)]
        self.seats: dict[str, Seat] = {}
        """By agent, all that its seat has been told, as the protocol gives it."""
        self._start(0)
        seat = self.seats[self.agent_selection]
        self.encoding = Encoding(seat.start)
        self._shape, actions = self.encoding.observe(seat).shape, len(self.encoding.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0.0, 1.0, self._shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._start(int(self._rng.integers(SEEDS)) if seed is None else int(seed))

    def observe(self, agent: str) -> Observation:
        """What an agent knew when it was last asked, and all zeros before that."""
        seat = self.seats[agent]
        is_new = seat.latest is seat.start
        numbers = np.zeros(self._shape, np.float32) if is_new else self.encoding.observe(seat)
        mask = self.encoding.mask(seat)
        if seat is not self._server.asked:
            mask.fill(0)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} has a choice to make, so its action cannot be None")
        self._server.act(self.encoding.action(self.seats[agent], int(action)))
        self._cumulative_rewards[agent] = 0.0
        self._take_news()

    def render(self) -> str | None:
        """In the mode "ansi", what the selected agent has noticed so far, in English."""
        return self.seats[self.agent_selection].story() if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._server.close()

    def _start(self, seed: int) -> None:
        self._server.start(seed)
        crew_first = sorted(self._server.seats.values(), key=lambda seat: seat.role)
        self.seats = dict(zip(self.possible_agents, crew_first, strict=True))
        self.agents = list(self.possible_agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"seat": seat.name} for agent, seat in self.seats.items()}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._take_news()

    def _take_news(self) -> None:
        server = self._server
        asked = (agent for agent, seat in self.seats.items() if seat is server.asked)
        self.agent_selection: str = next(asked, self.agents[0])
        self.terminations = dict.fromkeys(self.agents, server.asked is None)
        self.rewards = {agent: server.collect_reward(seat) for agent, seat in self.seats.items()}
        self._accumulate_rewards()
