"""How good careful card play is: its gain against eager, beside that of the best reply, and what it costs in speed.

python benchmarks/card_play.py [--cases N] [--seed S]
"""

import argparse
import itertools
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

import card_play_reply as reply
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.exact.rolls import damage_chances
from islandsim.fights import records
from islandsim.fights.cards import is_usable
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.fights.pairing import duel_of, prepare, prepare_attack
from simcore.jit.records import Array

FIGHTS_OF_A_CASE = 50_000
FIGHTS_OF_A_PAIR = 2_000
Z = 1.96


class Case(NamedTuple):
    """A fighter with a dealt hand meets an eager enemy, whose hand is dealt anew for each fight."""

    name: str
    enemy: str
    hand: tuple[str, ...] | None

    def match(self, variant: Variant, card_play: str) -> Match:
        return variant.packer.match(
            [Combatant(self.name, self.hand, card_play), Combatant(self.enemy, None, "eager")], Match
        )


def draw_cases(variant: Variant, count: int, seed: int) -> list[Case]:
    luck = random.Random(seed)
    decks = [[card.name for card in variant.cards if card.deck == d for _ in range(card.count)] for d in records.DECKS]
    pairs = [luck.sample(list(variant.fighters), 2) for _ in range(count)]
    return [Case(name, enemy, tuple(luck.choice(deck) for deck in decks)) for name, enemy in pairs]


def wins(match: Match, fights: int, key: int) -> Array:
    rows = FightRow.array(fights)
    play_fights(match, key, 0, rows)
    return rows["ends"][:, 0]


def solved(variant: Variant, case: Case) -> Array:
    """The exact chance to win with eager play, with the fair best reply, and with the all-seeing one."""
    match, chances = case.match(variant, "eager"), np.zeros(3)
    prepare(match.pairing, match.rules)
    held = [match.cards[number] for number in match.hands[0].cards[: len(records.DECKS)]]
    for (forms, first), chance in _openings(match.pairing).items():
        mine, theirs = (match.pairing.fighters[side].forms[forms[side]] for side in range(2))
        rolls, left = _rolls(mine, theirs), (int(mine.energies), int(theirs.energies))
        eager, best = reply.Duel(rolls, first, replying=False), reply.Duel(rolls, first, replying=True)
        hands = Counter(_hand(held, mine, weaknesses) for weaknesses in _weaknesses(theirs))
        beliefs = Counter(_possible_hands(match, theirs, weaknesses) for weaknesses in _weaknesses(mine))
        for hand, possible in itertools.product(hands, beliefs):
            state = reply.State(left, hand, possible)
            seeing = sum(each * best.round(reply.State(left, hand, ((seen, 1.0),))) for seen, each in possible)
            weight = chance * hands[hand] / hands.total() * beliefs[possible] / beliefs.total()
            chances += weight * np.array([eager.round(state), best.round(state), seeing])
    return chances


def _openings(pairing: records.Pairing) -> dict[tuple[tuple[int, int], int], float]:
    """The chance of each pair of forms and first attacker."""
    ways = Counter(
        ((mine, theirs), int(first))
        for mine, theirs in itertools.product(*pairing.form_on_die.tolist())
        for first in pairing.duels[duel_of(mine, theirs)].first
    )
    return {opening: count / ways.total() for opening, count in ways.items()}


def _rolls(mine: records.Form, theirs: records.Form) -> reply.Rolls:
    rolls, forms, attack = {}, (mine, theirs), records.Attack.new()
    for side, *weakened in itertools.product(range(2), (False, True), (False, True)):
        prepare_attack(attack, forms[side], forms[1 - side], (weakened[side], weakened[1 - side]), (0, 0))
        chances = damage_chances(attack).tolist()
        rolls[side, *weakened] = [(damage, chance) for damage, chance in enumerate(chances) if chance]
    return rolls


def _weaknesses(form: records.Form) -> list[int]:
    drawn = [1 << place for place in range(len(records.WEAKNESSES))]
    return drawn if form.weaknesses == records.ANY_WEAKNESS else [form.weaknesses]


def _hand(cards: Sequence[Any], form: records.Form, enemy_weaknesses: int) -> reply.Hand:
    attack, defence, weakness = (bool(is_usable(card, form.haki, form.crew, enemy_weaknesses)) for card in cards)
    answer = reply.COUNTER if cards[1].kind == records.COUNTER else reply.OBSERVATION
    return int(cards[0].amount) * attack, answer * defence, int(weakness)


def _possible_hands(match: Match, form: records.Form, enemy_weaknesses: int) -> reply.Hands:
    decks = [[card for card in match.cards if card.copies and card.deck == deck] for deck in range(len(records.DECKS))]
    ways: Counter[reply.Hand] = Counter()
    for cards in itertools.product(*decks):
        ways[_hand(cards, form, enemy_weaknesses)] += int(np.prod([card.copies for card in cards]))
    return tuple(sorted((hand, count / ways.total()) for hand, count in ways.items()))


def roster_lines(variant: Variant, seed: int) -> Iterator[str]:
    gains: dict[str, list[Array]] = {name: [] for name in variant.fighters}
    for key, (name, enemy) in enumerate(itertools.permutations(variant.fighters, 2), seed << 20):
        careful, eager = (Case(name, enemy, None).match(variant, play) for play in ("careful", "eager"))
        gains[name].append(wins(careful, FIGHTS_OF_A_PAIR, key) - wins(eager, FIGHTS_OF_A_PAIR, key))
    every = np.concatenate([np.concatenate(each) for each in gains.values()])
    means = {name: np.mean(each) for name, each in gains.items()}
    yield f"Points of win chance gained against eager, in all {len(every) // FIGHTS_OF_A_PAIR:,} ordered pairs"
    yield f"  careful                {_mean(100 * every)}"
    for word, name in (("least", min(means, key=means.__getitem__)), ("most", max(means, key=means.__getitem__))):
        yield f"  {word + ': ' + name:<22} {_mean(100 * np.concatenate(gains[name]))}"


def reply_lines(variant: Variant, count: int, seed: int) -> Iterator[str]:
    cases = draw_cases(variant, count, seed)
    eager, fair, seeing = np.array([solved(variant, case) for case in cases]).T
    careful, sampled_eager = (
        np.array([wins(case.match(variant, play), FIGHTS_OF_A_CASE, key).mean() for key, case in enumerate(cases)])
        for play in ("careful", "eager")
    )
    gain = careful - sampled_eager
    yield f"Points gained against eager, in {count} pairs and hands drawn with seed {seed}"
    yield f"  careful                {_mean(100 * gain)}"
    for name, best in (("fair best reply", fair - eager), ("all-seeing best reply", seeing - eager)):
        share = gain.sum() / best.sum()
        margin = Z * np.std(gain - share * best, ddof=1) / np.sqrt(count) / best.mean()
        yield f"  {name:<22} {_mean(100 * best)}, of which careful wins {share:.1%} ± {margin:.1%}"
    yield f"  check: eager in the simulator less eager by brute force is {_mean(100 * (sampled_eager - eager))}"


def speed_lines(variant: Variant, seed: int) -> Iterator[str]:
    cases, rows = draw_cases(variant, 40, seed), FightRow.array(10_000)
    ways = {"no cards": ((), "eager"), "dealt, eager": (None, "eager"), "dealt, careful": (None, "careful")}
    seconds: Counter[str] = Counter()
    for case, (way, (hand, play)) in itertools.product(cases, ways.items()):
        match = variant.packer.match([Combatant(name, hand, play) for name in (case.name, case.enemy)], Match)
        seconds[way] += min(_seconds(match, rows) for _ in range(5))
    yield "Millions of fights a second, on one core"
    for way, spent in seconds.items():
        yield f"  {way:<22} {len(cases) * len(rows) / spent / 1e6:.1f}, or {seconds['no cards'] / spent:.0%}"


def _seconds(match: Match, rows: Array) -> float:
    started = time.thread_time()
    play_fights(match, 1, 0, rows)
    return time.thread_time() - started


def _mean(values: Array) -> str:
    return f"{values.mean():.2f} ± {Z * values.std(ddof=1) / np.sqrt(len(values)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=150, help="pairs and hands to solve by brute force")
    parser.add_argument("--seed", type=int, default=2, help="careful was tuned on seed 1")
    options, variant = parser.parse_args(), Variant.read()
    for line in itertools.chain(
        roster_lines(variant, options.seed),
        reply_lines(variant, options.cases, options.seed),
        speed_lines(variant, options.seed),
    ):
        print(line, flush=True)


if __name__ == "__main__":
    main()
