"""What a sensible player knows before the game: the odds of each fight, and roughly what each card is worth."""

import functools
import math
from typing import Any

import numpy as np

from islandsim.exact.dice_fight import chance_of_form
from islandsim.exact.rolls import roll_out
from islandsim.fights import records
from islandsim.fights.cards import is_usable
from islandsim.fights.pairing import duel_of, prepare
from islandsim.fights.records import DECK_COUNT, FACES, MAX_ENERGIES, Duel
from islandsim.modes.players.chances import CERTAIN, level_of, place_of
from islandsim.modes.rules import NEW_WORLD, SQUARES
from islandsim.modes.state import FIRST_CREW, NONE, STATES, Effect, Game, Knowledge, Pile
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, stored

_WORTH = {records.WEAKNESS: 1.0, records.FLEE: 0.0}
_DODGED_ROLL = 10.0  # energies that Observation Haki saves, if no card deals more
_ALL_WEAKNESSES = 2 ** len(records.WEAKNESSES) - 1
_SMALL_HARM = 0.05  # a cannonball or a card, against a character
_SELDOM = 0.3  # the Story crew comes to the New World late or never, and must win at a base to see its token

_MOST_LEVELS = 32
_MOST_ROUNDS = 60  # a fight that lasts longer counts as won by neither
_SETTLED = 0.1 / CERTAIN


def learn(game: Game, cast: int) -> None:
    """Fills in the game's `knowledge` from its pieces, of which `cast` are fighters."""
    knowledge, pieces = game.knowledge, game.pieces
    fighters, characters = (np.asarray(each)[:cast] for each in (pieces.fighters, pieces.characters))
    knowledge.cast, (knowledge.levels, knowledge.odds[:]) = (
        cast,
        _odds(*map(_bytes, (game.rules, fighters, characters))),
    )
    odds = knowledge.odds[: cast * knowledge.levels * cast].reshape(-1, cast).astype(np.int64)  # against the unhurt
    for number, pile in enumerate(pieces.piles):
        foes = pile.fighters[: int(pile.whole).bit_count()]
        knowledge.whole_piles[: len(odds), number] = (
            odds[:, foes] @ np.c_[np.ones_like(foes), characters["points"][foes]]
        )
    unhurt = odds[:: knowledge.levels] / CERTAIN
    knowledge.strength[:cast] = unhurt.mean(axis=1)

    cards = np.asarray(game.cards)[: pieces.first_card[DECK_COUNT]]
    in_deck = (cards["deck"] == np.arange(DECK_COUNT)[:, None]) * cards["copies"]
    shares = in_deck / np.maximum(1, in_deck.sum(axis=1, keepdims=True))
    worth = _card_worths(cards, fighters["forms"][:, 0])
    knowledge.best_decks[:cast] = np.argsort(-worth @ shares.T, kind="stable")[:, :2]
    for kind, crew in enumerate(pieces.crews[: pieces.crew_count]):
        members = worth[crew.fighters[: crew.fighter_count]]
        knowledge.card_worth[kind, : len(cards)] = mean = (
            members[0] + members.mean(axis=0)
        ) / 2  # the captain fights most
        knowledge.deck_worth[kind] = shares @ mean

    copies = pieces.token_copies
    knowledge.token_points = float(np.asarray(pieces.tokens)["points"] @ copies / max(1, copies.sum()))
    harms = [_harm(game, unhurt, token.effect) for token in pieces.tokens[: pieces.token_kinds]]
    knowledge.tokens_by_harm[: len(harms)] = np.argsort(-np.array(harms), kind="stable")
    knowledge.visit_weight[:] = [_visit_weight(game, unhurt, square) for square in range(SQUARES)]


def _bytes(packed: Any) -> bytes:
    return np.frombuffer(packed, np.uint8).tobytes()


@functools.lru_cache(maxsize=16)
def _odds(rules: bytes, fighters: bytes, characters: bytes) -> tuple[int, Array]:
    """Remembered, since most variants of a game leave the fighters as they are."""
    games = Game.array(1)
    game, pieces = games[0], games["pieces"]
    for field, packed in (games["rules"], rules), (pieces["fighters"], fighters), (pieces["characters"], characters):
        field.ravel().view(np.uint8)[: len(packed)] = np.frombuffer(packed, np.uint8)
    forms = np.asarray(game.pieces.fighters)["forms"]
    most_dice = (forms["attack"] + forms["abilities"]["more_dice"].sum(axis=-1)).max()
    work_out_odds(game, len(fighters) // records.Fighter.dtype.itemsize, int(most_dice))
    return game.knowledge.levels, game.knowledge.odds.copy()


def _card_worths(cards: Array, base_forms: Array) -> Array:
    """In energies dealt or saved, by fighter and card; nothing for a card that the fighter cannot play.

    An answer is worth the blow that it stops, and most other cards their amount.
    """
    copies = cards["copies"] * np.isin(cards["kind"], (records.DAMAGE, records.ARMAMENT))
    blow = float(cards["amount"] @ copies / max(1, copies.sum()))
    of_kind = {records.COUNTER: blow, records.OBSERVATION: max(blow, _DODGED_ROLL), **_WORTH}
    worths = np.array([of_kind.get(int(card["kind"]), float(card["amount"])) for card in cards])
    kinds = list(zip(base_forms["haki"].tolist(), base_forms["crew"].tolist(), strict=True))
    usable = {kind: [is_usable(card, *kind, _ALL_WEAKNESSES) for card in cards] for kind in set(kinds)}
    return np.array([worths * usable[kind] for kind in kinds])


def _mean_chance(game: Game, unhurt: Array, pile: Pile) -> float:
    """The first crew's mean chance against a card of this pile."""
    crew, foes = game.pieces.crews[FIRST_CREW], pile.fighters[: int(pile.whole).bit_count()]
    chances = unhurt[crew.fighters[: crew.fighter_count]][:, foes]
    return float(chances.mean()) if chances.size else 1.0


def _harm(game: Game, unhurt: Array, effect: Effect) -> float:
    """Roughly, in characters lost. One who goes to prison counts twice."""
    harm = _SMALL_HARM * (effect.cannonballs - effect.draws)
    if effect.fight != NONE:
        pile = game.pieces.piles[effect.fight]
        harm += (1 - _mean_chance(game, unhurt, pile)) * (
            1 + int(pile.marines).bit_count() / int(pile.whole).bit_count()
        )
    return float(harm)


def _visit_weight(game: Game, unhurt: Array, square: int) -> float:
    """The crew goes where its missions are, and otherwise to the easier island."""
    pieces = game.pieces
    visit_weight = pieces.log_pose[square] * (
        _mean_chance(game, unhurt, pieces.piles[square]) + bool(pieces.missions_at[square])
    )
    return float(visit_weight * (_SELDOM if square >= NEW_WORLD or pieces.bases >> square & 1 else 1))


class _Target(Record):
    """One fighter under the other's rolls."""

    damage: Array = stored(np.float64, MAX_ENERGIES + 2)  # the chance of each, in one roll
    plain_damage: Array = stored(np.float64, MAX_ENERGIES + 2)
    stands: Array = stored(np.float64, MAX_ENERGIES + 1)  # after the rolls so far, by the wounds at the start
    starts: Array = stored(np.int64, _MOST_LEVELS)  # the wounds that stand for each level
    levels: int
    before: Array = stored(np.float64, _MOST_LEVELS)  # `stands`, by level, before the latest roll
    after: Array = stored(np.float64, _MOST_LEVELS)
    wins: Array = stored(np.float64, _MOST_LEVELS, _MOST_LEVELS)  # by own level and the enemy's


def work_out_odds(game: Game, cast: int, most_dice: int) -> None:
    """The chance of each of the first `cast` fighters against each other, at any wounds, without cards.

    It is exact for plain abilities, and a guess for the others.
    Each fighter's wounds grow independently of the other's, so each is followed alone, from every start at once.
    """
    game.knowledge.cast = cast
    game.knowledge.levels = min(_MOST_LEVELS, STATES // cast)
    _all_pairs(game, np.empty(math.comb(most_dice + FACES, FACES)), _Target.array(2))


@kernel
def _all_pairs(game: Game, pools: Array, targets: Array) -> None:
    knowledge, pairing = game.knowledge, game.pairing
    for fighter in range(knowledge.cast):
        for enemy in range(fighter + 1):
            pair = fighter, enemy
            for side in range(2):
                pairing.fighters[side] = game.pieces.fighters[pair[side]]
                _choose_starts(targets[side], game.pieces.characters[pair[side]].most_wounds, knowledge.levels)
            prepare(pairing, game.rules)
            for form in range(pairing.fighters[0].form_count):
                for other in range(pairing.fighters[1].form_count):
                    share = chance_of_form(pairing.form_on_die[0], form) * chance_of_form(pairing.form_on_die[1], other)
                    _add_duel(pairing.duels[duel_of(form, other)], share, pools, targets)
            for side in range(2):
                _store(knowledge, pair[side], pair[1 - side], targets[side], targets[1 - side].levels)


@inlined
def _choose_starts(target: _Target, most_wounds: int, levels: int) -> None:
    """Each level stands for the fewest wounds that it holds."""
    target.levels = min(levels, most_wounds + 1)
    for wounds in range(most_wounds, -1, -1):
        target.starts[level_of(wounds, most_wounds, levels)] = wounds
    for level in range(target.levels):
        for other in range(levels):
            target.wins[level, other] = 0.0


@inlined
def _add_duel(duel: Duel, share: float, pools: Array, targets: Array) -> None:
    for side in range(2):
        target = targets[side]
        roll_out(duel.attacks[1 - side], pools, target.damage, duel.out_at[side])
        if duel.scripted_damage[1 - side]:
            _allow_for_scripts(target, duel, side)
        for wounds in range(duel.out_at[side]):
            target.stands[wounds] = 1.0
    for _ in range(_MOST_ROUNDS):
        for side in range(2):
            _take_roll(targets[side], duel.out_at[side])
        for side in range(2):
            me, enemy = targets[side], targets[1 - side]
            strikes_first = (int(duel.first[0] == side) + int(duel.first[1] == side)) / 2
            for level in range(me.levels):
                stands = share * (strikes_first * me.before[level] + (1 - strikes_first) * me.after[level])
                for other in range(enemy.levels):
                    me.wins[level, other] += stands * (enemy.before[other] - enemy.after[other])
        if targets[0].stands[0] * targets[1].stands[0] < _SETTLED:
            break


@inlined
def _allow_for_scripts(target: _Target, duel: Duel, side: int) -> None:
    """Moves each damage by what scripts are guessed to add, or scales it by what they take away."""
    out_at, added = duel.out_at[side], duel.scripted_damage[1 - side]
    scale = min(1.0, duel.mean_damage[1 - side, 0, 0] / max(duel.mean_damage[1 - side, 0, 0] - added, _SETTLED))
    for damage in range(out_at + 1):
        target.plain_damage[damage], target.damage[damage] = target.damage[damage], 0.0
    for damage in range(out_at + 1):
        moved = damage + added if added > 0 else damage * scale
        target.damage[min(int(moved), out_at)] += target.plain_damage[damage] * (1 - moved % 1)
        target.damage[min(int(moved) + 1, out_at)] += target.plain_damage[damage] * (moved % 1)


@inlined
def _take_roll(target: _Target, out_at: int) -> None:
    for level in range(target.levels):
        target.before[level] = target.stands[target.starts[level]]
    for wounds in range(out_at):
        stands = 0.0
        for damage in range(out_at - wounds):
            stands += target.damage[damage] * target.stands[wounds + damage]
        target.stands[wounds] = stands
    for level in range(target.levels):
        target.after[level] = target.stands[target.starts[level]]


@inlined
def _store(knowledge: Knowledge, fighter: int, enemy: int, me: _Target, enemy_levels: int) -> None:
    for level in range(me.levels):
        for other in range(enemy_levels):
            knowledge.odds[place_of(knowledge, fighter, level, enemy, other)] = int(
                CERTAIN * me.wins[level, other] + 0.5
            )
