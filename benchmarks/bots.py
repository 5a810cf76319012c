"""How strong `skilled` is, and how far bots of its own kind can exploit it. Run by `make bench-bots`."""

import sys

from bentosim.bots.catalogue import STYLES, find_bot, second_opinion
from bentosim.bots.player import Player
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.run import Run
from bentosim.training import best_reply
from simcore.run.budget import Budget

RULEBOOK = Variant.rulebook()
SKILLED, GREEDY = find_bot("skilled"), find_bot("greedy")
TRIAL, GLIMPSE = Budget(100_000, seed=102), Budget(20_000, seed=102)
# Replies settle in different places, so several are trained.
STARTS = [(SKILLED, 101), *((Player("nothing"), seed) for seed in (101, 103, 104))]

# By player count, in fair shares: skilled among greedy at least, then greedy and any reply among skilled at most.
TARGETS = {3: (2.3, 0.8, 1.5), 5: (2.3, 0.5, 1.25), 8: (2.3, 0.5, 1.15)}


def fair_shares(label, bot, among, players, budget=TRIAL):
    ((sample,),) = Run(Seating((bot, *[among] * (players - 1)))).sample([RULEBOOK], budget).samples
    shares = sample["win_rate.seat0"].scaled(players)
    print(f"  {label:<36}{shares:.2}", flush=True)
    return shares.value


def replies(players):
    for style in (*map(find_bot, STYLES), second_opinion()):
        yield fair_shares(f"{style.name} among skilled", style, SKILLED, players, GLIMPSE)
    for start in STARTS:
        yield trained_reply(*start, players)


def trained_reply(pupil, seed, players):
    reply = best_reply(pupil, SKILLED, RULEBOOK, Budget(1_000_000, seed=seed), [players])
    return fair_shares(f"a reply from {pupil.name}, seed {seed}", reply, SKILLED, players)


def main():
    missed = []
    for players, (least, most_for_greedy, most_for_any) in TARGETS.items():
        print(f"{players} players, in fair shares")
        if fair_shares("skilled among greedy", SKILLED, GREEDY, players) < least:
            missed.append(f"skilled among greedy is under {least} with {players} players")
        if fair_shares("greedy among skilled", GREEDY, SKILLED, players, GLIMPSE) > most_for_greedy:
            missed.append(f"greedy among skilled is over {most_for_greedy} with {players} players")
        if max(replies(players)) > most_for_any:
            missed.append(f"the best reply is over {most_for_any} with {players} players")
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
