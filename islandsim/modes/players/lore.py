"""What a sensible player knows before the game: the odds of each fight, and roughly what each card is worth."""

import functools
from typing import Any

import numpy as np

from islandsim.kernel import records
from islandsim.kernel.needs import is_usable
from islandsim.kernel.records import DECK_COUNT
from islandsim.modes.limits import NEW_WORLD, SQUARES
from islandsim.modes.pieces import FIRST_CREW, NONE, Effect, Pile
from islandsim.modes.players.chances import CERTAIN
from islandsim.modes.players.odds import work_out_odds
from islandsim.modes.state import Game
from simcore.jit.records import Array

_WORTH = {records.WEAKNESS: 1.0, records.FLEE: 0.0}
_DODGED_ROLL = 10.0  # energies that Observation Haki saves, if no card deals more
_ALL_WEAKNESSES = 2 ** len(records.WEAKNESSES) - 1
_TRIFLE = 0.05  # a cannonball or a card, against a character
_SELDOM = 0.3  # the Story crew comes to the New World late or never, and must win at a base to see its token


def learn(game: Game, cast: int) -> None:
    """Fills in the game's `lore` from its pieces, of which `cast` are fighters."""
    lore, pieces = game.lore, game.pieces
    fighters, characters = (np.asarray(each)[:cast] for each in (pieces.fighters, pieces.characters))
    lore.cast, (lore.levels, lore.odds[:]) = cast, _odds(*map(_bytes, (game.rules, fighters, characters)))
    odds = lore.odds[: cast * lore.levels * cast].reshape(-1, cast).astype(np.int64)  # against the unhurt
    for number, pile in enumerate(pieces.piles):
        foes = pile.fighters[: int(pile.whole).bit_count()]
        lore.whole_piles[: len(odds), number] = odds[:, foes] @ np.c_[np.ones_like(foes), characters["points"][foes]]
    unhurt = odds[:: lore.levels] / CERTAIN
    lore.strength[:cast] = unhurt.mean(axis=1)

    cards = np.asarray(game.cards)[: pieces.first_card[DECK_COUNT]]
    in_deck = (cards["deck"] == np.arange(DECK_COUNT)[:, None]) * cards["copies"]
    shares = in_deck / np.maximum(1, in_deck.sum(axis=1, keepdims=True))
    worth = _card_worths(cards, fighters["forms"][:, 0])
    lore.best_decks[:cast] = np.argsort(-worth @ shares.T, kind="stable")[:, :2]
    for kind, crew in enumerate(pieces.crews[: pieces.crew_count]):
        members = worth[crew.fighters[: crew.fighter_count]]
        lore.card_worth[kind, : len(cards)] = mean = (members[0] + members.mean(axis=0)) / 2  # the captain fights most
        lore.deck_worth[kind] = shares @ mean

    copies = pieces.token_copies
    lore.token_points = float(np.asarray(pieces.tokens)["points"] @ copies / max(1, copies.sum()))
    harms = [_harm(game, unhurt, token.effect) for token in pieces.tokens[: pieces.token_kinds]]
    lore.tokens_by_harm[: len(harms)] = np.argsort(-np.array(harms), kind="stable")
    lore.lure[:] = [_lure(game, unhurt, square) for square in range(SQUARES)]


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
    return game.lore.levels, game.lore.odds.copy()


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


def _ease(game: Game, unhurt: Array, pile: Pile) -> float:
    """The first crew's mean chance against a card of this pile."""
    crew, foes = game.pieces.crews[FIRST_CREW], pile.fighters[: int(pile.whole).bit_count()]
    chances = unhurt[crew.fighters[: crew.fighter_count]][:, foes]
    return float(chances.mean()) if chances.size else 1.0


def _harm(game: Game, unhurt: Array, effect: Effect) -> float:
    """Roughly, in characters lost. One who goes to prison counts twice."""
    harm = _TRIFLE * (effect.cannonballs - effect.draws)
    if effect.fight != NONE:
        pile = game.pieces.piles[effect.fight]
        harm += (1 - _ease(game, unhurt, pile)) * (1 + int(pile.marines).bit_count() / int(pile.whole).bit_count())
    return float(harm)


def _lure(game: Game, unhurt: Array, square: int) -> float:
    """The crew goes where its missions are, and otherwise to the easier island."""
    pieces = game.pieces
    lure = pieces.log_pose[square] * (_ease(game, unhurt, pieces.piles[square]) + bool(pieces.missions_at[square]))
    return float(lure * (_SELDOM if square >= NEW_WORLD or pieces.bases >> square & 1 else 1))
