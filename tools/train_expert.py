"""Trains `expert` from nothing, and replaces its bundled weights. Run by `make expert`; run it again to resume."""

import argparse
from pathlib import Path

import numpy as np

from bentosim.bots.catalogue import NETWORK
from bentosim.training.league import train_expert
from simcore.jit.cache_folder import cache_folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--out", type=Path, default=NETWORK)
    asked = parser.parse_args()
    checkpoint = cache_folder() / f"expert-{asked.seed}.npz"
    print(f"The training is kept in {checkpoint} after each season.", flush=True)

    def told(season: int, seasons: int) -> None:
        print(f"Season {season} of {seasons} is over.", flush=True)

    np.save(asked.out, train_expert(checkpoint, asked.seed, threads=asked.threads, told=told))
    checkpoint.unlink()  # or the next training, of a changed game, would find itself finished


if __name__ == "__main__":
    main()
