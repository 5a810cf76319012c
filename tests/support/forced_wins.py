"""Small generated fights, and a brute-force search for "A's win is forced here". It shares no code with the kernels.

A's win is forced if some way to play wins for every fall of the dice and every choice of B's. A cannot see B's cards,
so B, while it has any, may play whatever it can use in the decks.
"""

import functools
import itertools
import random
import sys
from typing import NamedTuple

from island_table import A, B, card, fighter, variant_of

sys.setrecursionlimit(20_000)  # a round is some sixty calls deep

RULINGS = {
    "knockout": ("at_zero", "below_zero"),
    "damage_card": ("instead_of_dice", "with_dice"),
    "weakness_window": ("any_round", "first_round"),
    "card_limit": ("each", "shared"),
    "counter_stops": ("cards", "cards_and_dice"),
}
ABILITIES = {
    "": {},
    "3 damage on 4+": {"damage": {4: 3, 5: 3, 6: 3}},
    "2 damage on 1/2/3": {"damage": {1: 2, 2: 2, 3: 2}},
    "3 damage on 1/3/5": {"damage": {1: 3, 3: 3, 5: 3}},
    "add 2 to dice": {"pips": 2},
    "enemy loses 2 defence": {"pierce": 2},
    "enemy loses 1 die": {"fewer": 1},
    "dodge 1 die": {"dodge": 1},
    "take 2 less damage": {"less": 2},
    "reroll all": {},  # a reroll can end in the best dice, and in the worst
    "enemy rerolls any": {},
}
EFFECTS = {  # the wording, the usual deck and the amounts
    "damage": ("{} damage", "attack", (2, 3, 4, 6, 7)),
    "armament": ("{} armament damage", "attack", (3, 5, 6)),
    "dice": ("roll {} more dice", "attack", (1, 3)),
    "pips": ("add {} to dice", "attack", (1, 2, 4)),
    "counter": ("cancel an attack card", "defence", (0,)),
    "observation": ("cancel anything", "defence", (0,)),
    "heal": ("heal {}", "defence", (2, 5)),
    "flee": ("flee", "defence", (0,)),
    "weakness": ("exploit fear for {} rounds", "weakness", (1, 2, 3)),
}


class Card(NamedTuple):
    kind: str
    amount: int
    deck: str
    needs: str

    @property
    def name(self):
        return " ".join(map(str, self)).strip()


class Fighter(NamedTuple):
    attack: int
    defence: int
    energies: int
    haki: str
    weaknesses: str
    abilities: tuple


class State(NamedTuple):
    hand: tuple  # A's, sorted
    enemy_has_cards: bool
    wounds: tuple = (0, 0)
    weakened: tuple = (0, 0)
    played: tuple = (0, 0)
    is_first_round: bool = True

    def with_figure(self, field, side, value):
        return self._replace(**{field: tuple(value if s == side else v for s, v in enumerate(getattr(self, field)))})


class Fight:
    def __init__(self, seed, most_cards=5):
        luck = random.Random(seed)
        self.fighters = [self._fighter(luck) for _ in "AB"]
        self.first = luck.choice([A, A, B])
        self.rules = {name: luck.choice([usual, usual, other]) for name, (usual, other) in RULINGS.items()}
        self.rules["cards_per_fight"] = luck.choice([1, 2, 3, 5, 5])
        kinds = luck.choices([*EFFECTS, "damage", "damage", "observation"], k=luck.randint(2, most_cards + 2))
        self.cards = sorted({self._card(luck, kind) for kind in kinds})
        sizes = luck.randint(1, most_cards), luck.choice([0, 0, 1, 2])
        self.hands = [tuple(sorted(luck.choices(self.cards, k=size))) for size in sizes]
        self.wounds = luck.randrange(self.fighters[A].energies // 2), 0
        self._rounds = {}
        self._damages = functools.cache(self._damages)

    @staticmethod
    def _fighter(luck):
        return Fighter(
            attack=luck.randint(1, 3),
            defence=luck.choice([1, 2, 3, 4, 5, 7, 7]),
            energies=luck.randint(4, 12),
            haki=luck.choice(["", "observation"]),
            weaknesses=luck.choice(["", "fear", "fear"]),
            abilities=(luck.choice(list(ABILITIES)), luck.choice(["", luck.choice(list(ABILITIES))])),
        )

    @staticmethod
    def _card(luck, kind):
        _, deck, amounts = EFFECTS[kind]
        deck = deck if luck.random() < 0.85 else luck.choice(["attack", "defence"])
        needs = "observation" if luck.random() < (0.6 if kind == "observation" else 0.1) else ""
        return Card(kind, luck.choice(amounts), deck, needs)

    def variant(self):
        rows = []
        for side, each in enumerate(self.fighters):
            figures = {name: value for name, value in each._asdict().items() if name != "abilities"}
            rows.append(fighter("AB"[side], *each.abilities, initiative=1 + (side == self.first), **figures))
        cards = [card(c.name, c.deck, EFFECTS[c.kind][0].format(c.amount), 1, needs=c.needs) for c in self.cards]
        return variant_of(*rows, cards=cards, **self.rules)

    def start(self):
        return State(self.hands[A], bool(self.hands[B]), self.wounds)

    def is_forced(self, state):
        """As a round opens. A round that leads back to itself wins nothing."""
        if state not in self._rounds:
            self._rounds[state] = False
            self._rounds[state] = self._weaken(state, self.first)
        return self._rounds[state]

    def _choose(self, state, side, fits, play, keep):
        """Some choice of A's must win, or every choice of B's."""
        me, enemy = self.fighters[side], self.fighters[1 - side]
        played = sum(state.played) if self.rules["card_limit"] == "shared" else state.played[side]
        held = state.hand if side == A else self.cards * state.enemy_has_cards
        held = sorted(set(held)) if played < self.rules["cards_per_fight"] else []
        usable = [c for c in held if c.needs in ("", me.haki) and (c.kind != "weakness" or enemy.weaknesses)]
        outcomes = (play(self.spend(state, side, c), c) if c else keep() for c in [*filter(fits, usable), None])
        return any(outcomes) if side == A else all(outcomes)

    @staticmethod
    def spend(state, side, spent):
        hand = list(state.hand)
        if side == A:
            hand.remove(spent)
        return state._replace(hand=tuple(hand)).with_figure("played", side, state.played[side] + 1)

    def _answered(self, state, side, last, stands, falls):
        """`last` is this side's card, or None for its roll."""

        def fits(answer):
            if last is None:
                counters = self.rules["counter_stops"] == "cards_and_dice"
                return answer.kind == "observation" or (answer.kind == "counter" and counters)
            return last.kind != "observation" and (
                answer.kind == "observation"
                or (answer.kind == "counter" and last.deck == "attack")
                or (answer.kind == last.kind == "armament" and answer.amount > last.amount)
            )

        def play(after, answer):
            return self._answered(after, 1 - side, answer, falls, stands)

        return self._choose(state, 1 - side, fits, play, lambda: stands(state))

    def _offer(self, state, side, kinds, stands, falls, keep):
        def play(after, played):
            return self._answered(after, side, played, lambda end: stands(end, played), falls)

        return self._choose(state, side, lambda c: c.kind in kinds, play, lambda: keep(state))

    def _weaken(self, state, side):
        def then(after):
            return self._weaken(after, 1 - side) if side == self.first else self._heal(after, self.first)

        def stands(after, played):
            return then(after.with_figure("weakened", 1 - side, max(after.weakened[1 - side], played.amount)))

        is_open = state.is_first_round or self.rules["weakness_window"] == "any_round"
        return self._offer(state, side, ["weakness"] * is_open, stands, then, then)

    def _heal(self, state, side):
        def again(after):
            return self._heal(after, side)

        def stands(after, played):
            wounds = max(0, after.wounds[side] - played.amount)
            return played.kind == "heal" and again(after.with_figure("wounds", side, wounds))

        return self._offer(state, side, ["heal", "flee"], stands, again, lambda after: self._strike(after, side))

    def _strike(self, state, side):
        def then(after):
            return self._roll(after, side) if self.rules["damage_card"] == "with_dice" else self._turn(after, side)

        def stands(after, played):
            return self._hit(after, side, played.amount, then)

        return self._offer(state, side, ["damage", "armament"], stands, then, lambda after: self._roll(after, side))

    def _roll(self, state, side, dice=0, pips=0):
        def boosted(after, played):
            more = (played.amount, 0) if played.kind == "dice" else (0, played.amount)
            return self._roll(after, side, dice + more[0], pips + more[1])

        def then(after):
            return self._turn(after, side)

        def rolled(after):
            return all(
                self._answered(after, side, None, functools.partial(self._hit, side=side, damage=each, then=then), then)
                for each in self._damages(side, tuple(map(bool, after.weakened)), dice, pips)
            )

        return self._offer(state, side, ["dice", "pips"], boosted, lambda s: self._roll(s, side, dice, pips), rolled)

    def _damages(self, side, weakened, more_dice, pips):
        """Every damage that the roll can deal, the worst for A first."""
        mine, theirs = ([ABILITIES[a] for a in self.fighters[s].abilities if not weakened[s]] for s in (side, 1 - side))

        def total(abilities, effect):
            return sum(each.get(effect, 0) for each in abilities)

        dice = max(1, self.fighters[side].attack + more_dice - total(theirs, "fewer"))
        defence = self.fighters[1 - side].defence - total(mine, "pierce")
        faces = [min(6, face + pips + total(mine, "pips")) for face in range(1, 7)]
        worths = {max([0, *(a.get("damage", {}).get(f, 0) for a in mine)]) or int(f >= defence) for f in faces}
        falls = itertools.combinations_with_replacement(sorted(worths), dice)
        kept = max(0, dice - total(theirs, "dodge"))
        return sorted({max(0, sum(fall[:kept]) - total(theirs, "less")) for fall in falls}, reverse=side == B)

    def _hit(self, state, side, damage, then):
        wounds = state.wounds[1 - side] + damage
        if wounds >= self.fighters[1 - side].energies + (self.rules["knockout"] == "below_zero"):
            return side == A
        return then(state.with_figure("wounds", 1 - side, wounds))

    def _turn(self, state, side):
        """Once this side's attack is over."""
        if side == self.first:
            return self._heal(state, 1 - side)
        weakened = tuple(max(0, rounds - 1) for rounds in state.weakened)
        return self.is_forced(state._replace(weakened=weakened, is_first_round=False))
