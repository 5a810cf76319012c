"""No weakening of an enemy harms the sensible Story crew. Each pair of boxes is played on the same luck."""

import functools
from dataclasses import replace

import pytest

from islandsim.content.abilities import parse_ability
from islandsim.content.box.parts import square_of
from islandsim.content.game_packing import Packed, Players
from islandsim.content.variant import Variant
from islandsim.modes.games import StoryRow, play_stories
from islandsim.modes.rules import NEW_WORLD, SQUARES
from islandsim.modes.state import Game

BUNDLED = Variant.read()
GAMES = 4000  # with a small crew, and as many with a large one
NOISE = 3  # standard errors of the paired difference
PRISON = square_of("C-1")
ENEMIES = {
    "first islands": set(range(NEW_WORLD)) - {PRISON},
    "New World": set(range(NEW_WORLD, SQUARES)),
    "keepers": {PRISON},
    "Marines": {"Marines"},
    "tokens": {"Admirals", "Supernovae", "Warlords"},
}
WEAKENINGS = {
    "a die less": lambda form: replace(form, attack=form.attack - 1),
    "one die": lambda form: replace(form, attack=1),
    "3 energies less": lambda form: replace(form, energies=form.energies - 3),
    "one energy": lambda form: replace(form, energies=1),
    "low defence, and slow": lambda form: replace(form, defence=1, initiative=1),
    "no abilities": lambda form: replace(form, abilities=(parse_ability("none"),) * 2),
}


def weakened(piles, weaken):
    """These islands and decks get weaker twins of their cards, so that the same fighters elsewhere are unchanged."""
    box = BUNDLED.box
    fighters = dict(box.fighters)

    def twins(foes):
        twin = {name: f"{name}, weaker" for name in foes.fighters}
        fighters.update({twin[name]: list(map(weaken, box.fighters[name])) for name in twin})
        cards, marines = tuple(map(twin.get, foes.fighters)), frozenset(map(twin.get, foes.marines))
        return replace(foes, fighters=cards, boss=twin.get(foes.boss), marines=marines)

    board = [replace(each, foes=twins(each.foes)) if at in piles else each for at, each in enumerate(box.board)]
    decks = {name: twins(deck) if name in piles else deck for name, deck in box.enemy_decks.items()}
    return BUNDLED.with_box(replace(box, board=board, enemy_decks=decks, fighters=fighters))


def wins(variant):
    packed, rows = Packed.story(variant), StoryRow.array(2 * GAMES)
    for players, first in (2, 0), (4, GAMES):
        play_stories(packed.game(players, 8, Players(), Game), 1, first, rows[first : first + GAMES])
    return rows["crew_wins"]


@functools.cache
def usual_wins():
    return wins(BUNDLED)


def gain_in_errors(variant):
    gains = wins(variant) - usual_wins()
    return gains.mean() / (gains.std() / len(gains) ** 0.5) if gains.any() else 0.0


@pytest.mark.parametrize("weakening", WEAKENINGS)
@pytest.mark.parametrize("enemies", ENEMIES)
def test_weaker_fighters_never_harm_the_crew(enemies, weakening):
    is_plain_gain = weakening == "one energy" and enemies != "tokens"  # these strike first, and are few
    assert gain_in_errors(weakened(ENEMIES[enemies], WEAKENINGS[weakening])) > (NOISE if is_plain_gain else -NOISE)


@pytest.mark.parametrize(
    "settings",
    [
        {"token.Cannonball.effect": "none"},
        {"token.Marine.effect": "none"},
        {"token.Admiral.storycount": 0},
        {"token.Warlord.storycount": 1, "token.Supernova.storycount": 1},
        {f"ship.M{number}.cannonballs": 0 for number in (1, 2, 3)},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_milder_tokens_and_marine_ships_never_harm_the_crew(settings):
    assert gain_in_errors(BUNDLED.changed(settings.items())) > -NOISE
