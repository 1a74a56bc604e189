import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from support import GAMES, python_seat, totals

from motive.aec_env import MotiveAECEnv
from motive.gym_env import MotiveEnv
from motive.seat import MotiveError


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoo_accepts_each_game(game: str) -> None:
    def make() -> MotiveAECEnv:
        return MotiveAECEnv(game, crewmates=2, impostors=1, arguments=GAMES[game], rewards="paper")

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=100)


@pytest.mark.parametrize("role", ["crewmate", "impostor"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasium_accepts_each_game(game: str, role: str) -> None:
    with gymnasium.make("Motive-v0", scenario=game, role=role, arguments=GAMES[game]) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("game", GAMES)
def test_the_mask_is_exactly_what_the_game_accepts(game: str) -> None:
    env = MotiveAECEnv(game, crewmates=4, impostors=1, arguments=GAMES[game])
    rng, chosen = np.random.default_rng(0), set()
    for seed in range(4):
        env.reset(seed=seed)
        returns = {}
        for agent in env.agent_iter():
            observation, returns[agent], is_over, _, _ = env.last()
            seat, offered = env.seats[agent], np.flatnonzero(observation["action_mask"])
            assert env.observation_space(agent).contains(observation)
            terms = {env.encoding.action(seat, index) for index in offered}
            assert terms <= set(seat.legal)
            assert all(term.startswith("say(") for term in set(seat.legal) - terms)
            chosen |= {term.split("(")[0] for term in terms}
            env.step(None if is_over else rng.choice(offered))
        for agent, seat in env.seats.items():
            assert not any({"Refused", "Stalled"} & set(event["event"]) for event in seat.events)
            expected = {None: 0, seat.role: 1}.get(seat.latest["winner"], -1)
            assert returns[agent] == expected
    assert chosen >= ({"repair", "kill", "agree"} if game == "classic" else {"say", "vote", "work"})


def test_a_seed_gives_the_same_game_as_on_the_command_line() -> None:
    env = MotiveEnv("classic", role="impostor")
    first_action = "from motive.seat import play; play(lambda seat: seat.legal[0])"
    for seed in (3, 4, 5):
        env.reset(seed=seed)
        is_over = False
        while not is_over:
            _, reward, is_over, _, _ = env.step(env.encoding.actions.index(env.seat.legal[0]))
        flags = ["--games=1", f"--seed={seed}", "--impostors=mine:1,methodical"]
        sim = totals(python_seat("-c", first_action), *flags)
        assert sim["mean_ticks"] == env.seat.latest["now"]["tick"]
        assert reward == sim["impostor_wins"] - sim["crew_wins"]


def test_the_observation_holds_the_notebook() -> None:
    env = MotiveEnv("classic", role="crewmate")
    before, _ = env.reset(seed=1)
    env.seat.latest["notebook"]["players"][0]["evidence"] = "seen_killing"
    assert (env.encoding.observe(env.seat) - before).sum() == 1


def test_an_action_outside_the_mask_loses_the_choice() -> None:
    env = MotiveEnv("classic", role="impostor", rewards="paper", render_mode="ansi")
    env.reset(seed=1)
    _, reward, *_ = env.step(env.encoding.actions.index("repair"))
    assert reward == -1
    assert "only a crewmate can do that" in env.render()


def test_mistakes_are_reported_in_motives_words() -> None:
    with pytest.raises(MotiveError, match="did you mean `classic`"):
        MotiveEnv("clasic")
    with pytest.raises(MotiveError, match="4 impostors, so a program cannot play 5"):
        MotiveAECEnv(impostors=5)
    with pytest.raises(MotiveError, match="MOTIVE_BINARY"):
        MotiveEnv(binary="./no-such-program")
