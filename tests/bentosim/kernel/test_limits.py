"""Each stated limit works at its edge, and is refused beyond it."""

import pytest

from bento_table import BentoTable, all_tokens, variant_with
from simcore.inputs.errors import InputError


def test_a_pile_of_250_tokens_at_99_points():
    game = BentoTable(food_tokens=250, meat_tokens=125, juicy_tokens=125, food_points=98, meat_points=99)
    assert all_tokens(game.game) == [250] * 9 + [125, 125]
    game.serve(nami={"meat": 125, "juicy": 125, "brook": 250, "robin": 3}, zoro={"zoro": 250})
    game.play(zoro="steal_left eat", nami="eat")
    assert (game.score("zoro"), game.score("nami")) == (250 * 99 + 250 * 98, 250 * 98)


def test_luffy_returns_a_plate_of_250_of_everything():
    game = BentoTable(food_tokens=250, meat_tokens=249, juicy_tokens=1, tracker__3=1)
    game.serve(zoro=dict.fromkeys(game.kinds[:9], 250) | {"meat": 247})
    game.table.bag_size = 3
    game.game.bag.tokens[:3] = [game.kinds.index(kind) for kind in ("juicy", "meat", "meat")]
    game.play(zoro="grab", draws="juicy meat")
    assert (game.plate("zoro"), all_tokens(game.game)) == ({}, [250] * 9 + [249, 1])


@pytest.mark.parametrize(("frankys", "robbed"), [(7, set()), (6, {"franky"})])
def test_seven_hands_at_a_side(frankys, robbed):
    game = BentoTable("zoro franky chopper", zoro__steal_hands=7, franky__steal_hands=frankys)
    game.make_ready("zoro", "franky").serve(zoro={"brook": 1}, franky={"robin": 1})
    assert game.play(zoro="special", franky="special", looks="right").ready == robbed


@pytest.mark.parametrize(("lent", "robbed"), [(7, set()), (6, {"zoro"})])
def test_seven_own_seven_looked_and_seven_lent_hands_add_up(lent, robbed):
    sevens = {f"{name}__{power}": 7 for name in ("zoro", "franky") for power in ("steal_hands", "look_hands")}
    game = BentoTable("nami usopp sanji chopper jinbe robin zoro franky brook", **sevens, robin__lent_hands=lent,
                      brook__lent_hands=7)  # fmt: skip
    game.make_ready("robin", "zoro", "franky", "brook").serve(zoro={"nami": 1}, franky={"nami": 1})
    game.play(robin="special", zoro="special", franky="special", brook="special", looks="left right")
    assert game.ready == robbed


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"food_tokens": 251}, "2 to 250"),
        ({"meat_tokens": 231}, "add up to 251"),
        ({"food_points": 100}, "0 to 99"),
        ({"meat_points": 100}, "0 to 99"),
        ({"franky__steal_hands": 8}, "0 to 7"),
        ({"zoro__look_hands": 8}, "0 to 7"),
        ({"robin__lent_hands": 8}, "0 to 7"),
        ({"starting_tokens": 3}, "gives 4 away"),
        ({"food_tokens": 3}, "4 or more"),
        ({"food_tokens": 4, "meat_tokens": 0, "juicy_tokens": 0}, "5 or more"),
    ],
)
def test_beyond_a_limit_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        variant_with(settings)
