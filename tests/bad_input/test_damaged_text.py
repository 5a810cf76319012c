"""Whatever is typed is refused, or else means something that can be played."""

import math
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import damage
import room
from bentosim.setup.variant import Variant as Bento
from islandsim.content.abilities import ACardEffect, AnAbility
from islandsim.content.box.parts import HAPPENINGS, AnEffect
from islandsim.content.conditions import Conditions
from islandsim.content.language.listing import card_wordings, effect_wordings
from islandsim.content.variant import Variant as Island
from islandsim.fights.match import Match
from simcore.inputs import kinds
from simcore.inputs.settings import shown, split_assignment
from simcore.judging.compare.sides import split_range
from simcore.judging.targets import Target
from simcore.judging.tune.levers import values_in
from simcore.run.budget import Budget
from simcore.study import Gauge

BENTO, ISLAND = Bento.rulebook(), Island.read()
CARDS = Path(__file__).parents[1] / "support" / "cards"
PRINTED = [*reversed((CARDS / "abilities.txt").read_text("utf-8").splitlines())]


def phrases(kinds):
    examples = [phrase.example for phrase in kinds]
    return damage.texts(*examples, " and ".join(examples[:3]), ", ".join(examples[-3:]))


def assignments(variant):
    """One setting of each kind, with its name or its value damaged."""
    kinds = {(str(each.allowed), each.name.rpartition(".")[2]): each for each in variant.settings.declared.values()}
    return st.sampled_from(list(kinds.values())).flatmap(
        lambda setting: (
            (damage.scraps | damage.texts(shown(setting.default))).map(f"{setting.name}=".__add__)
            | damage.texts(f"{setting.name}={shown(setting.default)}")
        )
    )


@pytest.mark.parametrize(
    ("reader", "texts"),
    [
        (AnAbility(), phrases(effect_wordings())),
        (ACardEffect(), phrases(card_wordings())),
        (AnAbility("Kaido"), damage.texts(*PRINTED)),
        (ACardEffect(), damage.texts(*PRINTED[-15:])),
        (AnEffect(), phrases(HAPPENINGS)),
    ],
    ids=["ability", "card", "printed ability", "printed card", "event"],
)
@given(st.data())
def test_a_phrase_that_is_taken_reads_back_the_same(reader, texts, data):
    """It is kept as it was understood, and read again when it is packed, exported or repeated."""
    understood = None
    with damage.or_refused():
        understood = reader.read(data.draw(texts))
    assert understood is None or reader.read(understood) == understood


@given(st.lists(assignments(BENTO), min_size=1, max_size=2))
@example(["meat_tokens=250"])
@example(["food_tokens=2"])
def test_settings_of_bento(typed):
    with damage.or_refused():
        room.check_table(BENTO.changed(map(split_assignment, typed)))


@given(assignments(ISLAND))
def test_settings_of_the_island(typed):
    with damage.or_refused():
        variant = ISLAND.changed([split_assignment(typed)])
        room.check_fights(variant)
        room.check_box(variant.box)


RANGES = {
    "Crocodile.attack": ["2..6", "2-6", "2,4,6"],
    "Luffy@3+.transformation": ["2+..5+"],
    "knockout": ["at_zero..below_zero", "at_zero,below_zero"],
    "Crocodile.ability2": [
        "2..4",
        "2 damage on 4+..3 damage on 6+",
        "none,dodge 1 die",
        "when hurt, heal 1..when hurt, heal 3",
    ],
}


@pytest.mark.parametrize("name", RANGES)
@given(st.data())
def test_a_range_holds_only_values_of_its_setting(name, data):
    text, setting, found = data.draw(damage.texts(*RANGES[name])), ISLAND.settings.find(name), []
    with damage.or_refused():
        found += values_in(text, setting, setting.default)
    with damage.or_refused():
        fixed, ranged = split_range([(name, text)], ISLAND.settings)
        found += ranged.values if ranged else [fixed[0][1]]
    assert [setting.read(value) for value in found] == found


@given(damage.texts("win_ratio.*=0.85..1.15", "win_ratio.zoro=..5%", "rounds[players=3-5,7,bot=greedy]=9-12"))
def test_a_target(text):
    cells = [{"players": players, "bot": "greedy"} for players in (3, 5, 7)]
    gauges = [Gauge(name, cell, "", ()) for name in (("rounds",), ("win_ratio", "zoro")) for cell in cells]
    with damage.or_refused():
        aims = Target.read(text).aims(gauges)
        assert aims
        assert all(aim.low <= aim.high and (math.isfinite(aim.low) or math.isfinite(aim.high)) for aim in aims)


@given(damage.texts("Luffy=Counter,Akainu", "Luffy=none", "Luffy=" + "Counter," * 12), damage.texts("Luffy=4"))
def test_hands_and_wounds(hand, wounds):
    for conditions in (Conditions(hands=[hand]), Conditions(wounds=[wounds])):
        with damage.or_refused():
            match = ISLAND.packer.match(conditions.combatants(ISLAND, ["Luffy", "Crocodile"]), Match)
            assert match.hand_sizes[0] <= len(match.hands[0].cards)
            assert 0 <= match.starting_wounds[0] < min(form.energies for form in ISLAND.fighters["Luffy"])


@pytest.mark.parametrize(
    ("kind", "samples", "holds"),
    [
        (kinds.COUNT, ["1,000,000", "2.5k", "1e6"], lambda games: 0 < Budget(games).games < 2**63),
        (kinds.FRACTION, ["0.005", "±0.5%", "5e-3"], lambda share: 0 < Budget(precision=share).precision < 1),
        (kinds.WHOLE_NUMBERS, ["3-9", "3..5,8"], lambda found: 0 < len(found) <= 1000 and found[-1] < 2**63),
        (kinds.BANDS, ["3-4,5,6..9"], all),
        (kinds.LENGTH, ["12.5", "10..14"], lambda ends: 0 <= ends[0] <= ends[1] < math.inf),
        (kinds.NAMES, ["zoro, nami"], all),
    ],
    ids=["count", "fraction", "numbers", "bands", "length", "names"],
)
@given(st.data())
def test_the_value_of_an_option(kind, samples, holds, data):
    with damage.or_refused():
        assert holds(kind.read(data.draw(damage.texts(*samples))))
