"""A seat that takes any action on offer, each as likely as the next: a baseline to beat."""

import argparse
import random

from motive.seat import play


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m motive.random_seat", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    rng = random.Random(parser.parse_args().seed)
    play(lambda seat: rng.choice(seat.legal))


if __name__ == "__main__":
    main()
