"""What the kernels, which check no bounds, take for granted. The sizes are read off their records."""

import numpy as np

from bentosim.kernel.state import Game
from bentosim.setup.seating import Seating
from islandsim.content.packing import Combatant
from islandsim.fights.dice import MOST_DICE
from islandsim.fights.match import Match
from islandsim.fights.records import MAX_HAND, Fighter
from islandsim.modes.state import PILES, CrewCards, Pieces, Pile

_MOST_WORTH = 16_000  # of one die in a pool
_WORD = 63  # members of a set


def _length(record, field):
    return record.dtype[field].shape[0]


def check_fights(variant):
    assert len(variant.cards) <= _length(Match, "cards")
    cards = variant.packer.match([Combatant(next(iter(variant.fighters)))] * 2, Match)["cards"][: len(variant.cards)]
    assert all(card["copies"] >= 0 and 1 <= card["amount"] <= _MOST_WORTH for card in cards)
    boost = max((card.effect.amount for card in variant.cards if "more di" in card.text), default=0)
    for name in variant.fighters:
        [fighter] = np.frombuffer(variant.packer.fighter(Combatant(name)), Fighter.dtype)
        forms = fighter["forms"][: fighter["form_count"]]
        rolls = list(forms["transformation"])
        assert rolls[0] == 0
        assert rolls[1:] == sorted(set(rolls) & {2, 3, 4, 5, 6})
        assert min(forms[figure].min() for figure in ("attack", "defence", "energies")) >= 1
        assert (forms["attack"] + forms["abilities"]["more_dice"].sum(axis=1)).max() + MAX_HAND * boost <= MOST_DICE
        assert forms["abilities"]["damage"].max() <= _MOST_WORTH


def check_box(box):
    piles = [*(square.foes for square in box.board), *box.enemy_decks.values()]
    assert len(box.board) == _length(Pieces, "log_pose")
    assert [square.kind for square in box.board].count("prison") == 1
    assert len(piles) <= PILES
    assert all(deck.fighters for deck in box.enemy_decks.values())
    for pile in piles:
        assert len(pile.fighters) <= min(_WORD, _length(Pile, "fighters"))
        assert {*pile.marines, pile.boss} - {None} <= set(pile.fighters) <= set(box.fighters)
    for field in ("fighters", "tokens", "events", "marine_ships"):
        assert len(getattr(box, field)) <= _length(Pieces, field)
    assert len(box.missions) <= min(_WORD, _length(Pieces, "mission_points"))
    assert all(0 <= mission.square < len(box.board) for mission in box.missions)
    assert {card.effect.fight for card in (*box.tokens, *box.events)} <= {None, *box.enemy_decks}
    assert len(box.crews) <= _length(Pieces, "crews")
    for crew in (*box.crews, *box.story_crews):
        assert 1 <= crew.size <= len(crew.members) <= _length(CrewCards, "fighters")
        assert set(crew.members) <= set(box.fighters)
        assert crew.ship.spaces


def check_table(variant, bot="random"):
    game = Game.new()
    Seating.of(variant, 9, bot=bot).pack(game, variant)
    rules, characters = game.table.rules, np.asarray(game.characters)
    assert 9 <= game.cast_size <= len(characters)
    assert max(rules.food_tokens, rules.meat_tokens + rules.juicy_tokens) <= 255  # a pile is a byte
    assert 2 <= rules.starting_tokens <= rules.food_tokens
    assert game.table.tracker_start >= 1
    assert all(0 <= characters["powers"][hands].min() <= characters["powers"][hands].max() <= 7 for hands in _HANDS)


_HANDS = ("steal_hands", "look_hands", "lent_hands")
