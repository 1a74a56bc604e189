"""Trains one seat with MaskablePPO, and then plays it in any Motive command.

    pip install './python[ppo]'
    python python/examples/ppo.py train ppo.zip
    motive watch classic --seat ppo='python python/examples/ppo.py play ppo.zip' --impostors ppo

A model fits only the game, the ship and the number of players that it was trained with.
"""

import argparse
import shlex
import sys

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from motive.encoding import Encoding
from motive.gym_env import MotiveEnv
from motive.seat import Reply, Seat, play


def train(options: argparse.Namespace) -> None:
    def make_env() -> MotiveEnv:
        arguments = shlex.split(options.arguments)
        return MotiveEnv(options.scenario, role=options.role, arguments=arguments)

    envs = make_vec_env(make_env, n_envs=8, seed=options.seed)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=512,
        batch_size=512,
        n_epochs=4,
        learning_rate=lambda share_left: 1e-3 * share_left,
        gae_lambda=0.8,
        ent_coef=0.003,
        seed=options.seed,
        device="cpu",
        verbose=1,
    )
    try:
        model.learn(options.steps, log_interval=10)
    finally:
        model.save(options.model)
        envs.close()


def take_seat(options: argparse.Namespace) -> None:
    model = MaskablePPO.load(options.model, device="cpu")

    def choose(seat: Seat) -> Reply:
        encoding = Encoding(seat.start)
        numbers, mask = encoding.observe(seat), encoding.mask(seat)
        if numbers.shape != model.observation_space.shape:
            sys.exit(f"{options.model} was trained for another game, ship or number of players")
        with torch.no_grad():
            policy = model.policy.get_distribution(torch.as_tensor(numbers)[None], mask)
        chances = policy.distribution.probs[0]
        best = int(chances.argmax())
        return Reply(encoding.action(seat, best), f"its policy gave this {chances[best]:.0%}")

    play(choose)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    training = commands.add_parser("train", help="train a model and save it")
    training.set_defaults(run=train)
    training.add_argument("model", help="the file to save")
    training.add_argument("--scenario", default="classic")
    training.add_argument("--role", choices=["crewmate", "impostor"], default="impostor")
    training.add_argument("--arguments", default="", help="as in --arguments='--skill 0.4'")
    training.add_argument("--steps", type=int, default=500_000)
    training.add_argument("--seed", type=int, default=0)
    playing = commands.add_parser("play", help="play a saved model, as the command of --seat")
    playing.set_defaults(run=take_seat)
    playing.add_argument("model", help="a file of your own: loading one can run its code")
    options = parser.parse_args()
    # The network is so small that more threads only slow it down.
    torch.set_num_threads(1)
    options.run(options)


if __name__ == "__main__":
    main()
