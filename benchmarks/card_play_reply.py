"""The best reply to eager card play, by brute force in plain Python. It takes only single rolls from the simulator.

It knows the default rules and the kinds of card in the bundled decks, one card from each deck. The replier does not see
the enemy's hand: it knows the hands that are possible and how likely each is, and strikes out those with which eager
would have played otherwise. To let it see the hand, tell it that only one is possible.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

ME, ENEMY = range(2)
COUNTER, OBSERVATION = "counter", "observation"
DAMAGE, ANSWER, WEAKNESS = range(3)

Hand = tuple[int, str, int]  # the damage, the answer, and 1 for a weakness card; 0 or "" for no usable card
Hands = tuple[tuple[Hand, float], ...]  # with the chance of each
Rolls = Mapping[tuple[int, bool, bool], Sequence[tuple[int, float]]]  # by attacker, and whether each side is weakened


class State(NamedTuple):
    left: tuple[int, int]  # energies
    hand: Hand
    possible: Hands
    weakened: tuple[bool, bool] = (False, False)

    def spending(self, slot: int) -> "State":
        return State(self.left, _without(self.hand, slot), self.possible, self.weakened)

    def weakening(self, side: int) -> "State":
        return self._replace(weakened=(self.weakened[ME] or side == ME, self.weakened[ENEMY] or side == ENEMY))

    def reveals(self, slot: int, only: str = "") -> Iterator[tuple[float, int | str, "State"]]:
        """The enemy plays the card in this slot if it can: the chance of each card or none, and the state after."""
        for chance, card, possible in _split(self.possible, slot, only):
            yield chance, card, State(self.left, self.hand, possible, self.weakened)


def _without(hand: Hand, slot: int) -> Hand:
    return (0 if slot == DAMAGE else hand[0], "" if slot == ANSWER else hand[1], 0 if slot == WEAKNESS else hand[2])


@functools.cache
def _split(possible: Hands, slot: int, only: str) -> list[tuple[float, int | str, Hands]]:
    groups: dict[int | str, Counter[Hand]] = {}
    for hand, chance in possible:
        card = hand[slot] if hand[slot] and only in ("", hand[slot]) else 0
        groups.setdefault(card, Counter())[_without(hand, slot) if card else hand] += chance
    return [
        (hands.total(), card, tuple(sorted((hand, round(each / hands.total(), 12)) for hand, each in hands.items())))
        for card, hands in groups.items()
    ]


class Duel:
    """The chance that I win against eager, if I reply as well as can be or else play eagerly too."""

    def __init__(self, rolls: Rolls, first: int, replying: bool) -> None:
        self._rolls, self._first, self._replying = rolls, first, replying
        self._rounds: dict[State, float] = {}
        self._second_attacks: dict[State, float] = {}
        self._guessed: set[State] = set()

    def round(self, state: State) -> float:
        """A round in which both miss leads back to itself, so its value is guessed and bettered until it holds."""
        if state not in self._rounds:
            self._guessed.add(state)
            guess, value = -1.0, 0.5
            while abs(value - guess) > 1e-7:
                guess = self._rounds[state] = value
                value = self._open(state, self._first)
            self._guessed.remove(state)
        return self._rounds[state]

    def _choose(self, play: Callable[[], float], keep: Callable[[], float]) -> float:
        return max(play(), keep()) if self._replying else play()

    def _open(self, state: State, side: int) -> float:
        def then(after: State) -> float:
            return self._open(after, 1 - side) if side == self._first else self._attack(after, self._first)

        def their_card(after: State) -> float:
            if after.hand[ANSWER] != OBSERVATION:
                return then(after.weakening(ME))
            return self._choose(lambda: then(after.spending(ANSWER)), lambda: then(after.weakening(ME)))

        def my_card() -> float:
            answers = state.spending(WEAKNESS).reveals(ANSWER, OBSERVATION)
            return sum(chance * then(after if card else after.weakening(ENEMY)) for chance, card, after in answers)

        if side == ENEMY:
            return sum(
                chance * (their_card if card else then)(after) for chance, card, after in state.reveals(WEAKNESS)
            )
        return self._choose(my_card, lambda: then(state)) if state.hand[WEAKNESS] else then(state)

    def _attack(self, state: State, side: int) -> float:
        if side == ENEMY:
            return sum(
                chance * (self._their_card(after, int(card)) if card else self._their_roll(after))
                for chance, card, after in state.reveals(DAMAGE)
            )
        if state.hand[DAMAGE]:
            return self._choose(lambda: self._my_card(state), lambda: self._my_roll(state))
        return self._my_roll(state)

    def _my_card(self, state: State) -> float:
        damage, value = state.hand[DAMAGE], 0.0
        for chance, answer, after in state.spending(DAMAGE).reveals(ANSWER):
            if answer == COUNTER and after.hand[ANSWER] == OBSERVATION:
                insist = functools.partial(self._hit, after.spending(ANSWER), ME, damage)
                value += chance * self._choose(insist, functools.partial(self._hit, after, ME, 0))
            else:
                value += chance * self._hit(after, ME, 0 if answer else damage)
        return value

    def _my_roll(self, state: State) -> float:
        answers, value = list(state.reveals(ANSWER, OBSERVATION)), 0.0
        for damage, rolled in self._rolls[ME, *state.weakened]:
            for chance, answer, after in answers if damage else [(1.0, 0, state)]:
                value += rolled * chance * self._hit(after, ME, 0 if answer else damage)
        return value

    def _their_card(self, state: State, damage: int) -> float:
        def counter() -> float:
            answers = state.spending(ANSWER).reveals(ANSWER, OBSERVATION)
            return sum(chance * self._hit(after, ENEMY, damage if card else 0) for chance, card, after in answers)

        if state.hand[ANSWER] == COUNTER:
            return self._choose(counter, lambda: self._hit(state, ENEMY, damage))
        return self._their_blow(state, damage)

    def _their_roll(self, state: State) -> float:
        return sum(chance * self._their_blow(state, damage) for damage, chance in self._rolls[ENEMY, *state.weakened])

    def _their_blow(self, state: State, damage: int) -> float:
        if damage and state.hand[ANSWER] == OBSERVATION:
            spent = state.spending(ANSWER)
            return self._choose(lambda: self._hit(spent, ENEMY, 0), lambda: self._hit(state, ENEMY, damage))
        return self._hit(state, ENEMY, damage)

    def _hit(self, state: State, attacker: int, damage: int) -> float:
        mine, theirs = state.left
        left = (mine, theirs - damage) if attacker == ME else (mine - damage, theirs)
        if min(left) <= 0:
            return float(attacker == ME)
        if attacker != self._first:
            return self.round(State(left, state.hand, state.possible))
        state = State(left, state.hand, state.possible, state.weakened)
        if state in self._guessed:
            return self._attack(state, 1 - attacker)
        if state not in self._second_attacks:
            self._second_attacks[state] = self._attack(state, 1 - attacker)
        return self._second_attacks[state]
