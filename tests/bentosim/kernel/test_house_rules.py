"""Luffy under the house rules, and the two powers that wait for him."""

import pytest

from bento_table import BentoTable

HOARD = {"meat": 2, "juicy": 1, "robin": 4, "sanji": 1}


def attacked(game, **hands):
    """A round that ends with an attack."""
    game.table.tracker = 0
    return game.play(**hands)


def in_bag(game):
    return sorted(game.kinds[kind] for kind in game.game.bag.tokens[: game.table.bag_size])


@pytest.mark.parametrize(
    ("takes", "left", "returned"),
    [
        ("plate", {}, "meat meat juicy robin robin robin robin sanji"),
        ("meat", {"robin": 4, "sanji": 1}, "meat meat juicy"),
        ("largest_pile", {"meat": 2, "juicy": 1, "sanji": 1}, "robin robin robin robin"),
    ],
)
def test_what_luffy_takes_goes_to_the_bag_and_his_victim_does_not_eat(takes, left, returned):
    game = BentoTable(luffy_takes=takes).serve(nami=HOARD, zoro={"brook": 2})
    before = in_bag(game)
    attacked(game)
    assert (game.plate("nami"), game.box("nami"), game.box("zoro")) == (left, {}, {"brook": 2})
    assert in_bag(game) == sorted(before + returned.split())


def test_juicy_meat_counts_in_the_largest_pile_and_each_victim_loses_their_own():
    game = BentoTable(luffy_takes="largest_pile")
    attacked(game.serve(nami={"meat": 1, "juicy": 2, "robin": 2}, zoro={"meat": 3, "brook": 4}))
    assert (game.plate("nami"), game.plate("zoro")) == ({"robin": 2}, {"meat": 3})


def test_chance_decides_between_two_largest_piles():
    games = [BentoTable(luffy_takes="largest_pile", number=number) for number in range(16)]
    left = [attacked(game.serve(nami={"meat": 3, "robin": 3, "sanji": 2})).plate("nami") for game in games]
    assert {tuple(sorted(plate)) for plate in left} == {("meat", "sanji"), ("robin", "sanji")}


@pytest.mark.parametrize("takes", ["plate", "meat", "largest_pile"])
def test_an_empty_plate_gives_luffy_nothing(takes):
    game = BentoTable(luffy_takes=takes, luffy_attacks="leader", nami__bonus_points=1).serve()
    before = in_bag(game)
    assert (in_bag(attacked(game)), game.outcome.attacks) == (before, 1)


@pytest.mark.parametrize(("whom", "victim"), [("most_meat", "zoro"), ("most_tokens", "nami"), ("leader", "usopp")])
def test_whom_luffy_attacks(whom, victim):
    game = BentoTable(luffy_attacks=whom).serve(usopp={"brook": 1}).play(usopp="eat")
    attacked(game.serve(zoro={"juicy": 3, "robin": 1}, nami={"robin": 2, "sanji": 2, "meat": 1}, usopp={"robin": 1}))
    assert [name for name in game.names if "robin" not in game.plate(name) | game.box(name)] == [victim]


def test_all_who_tie_for_the_most_tokens_are_attacked_and_juicy_meat_counts_once():
    game = BentoTable(luffy_attacks="most_tokens")
    attacked(game.serve(zoro={"robin": 3}, nami={"sanji": 1, "meat": 2}, usopp={"juicy": 2}))
    assert [game.plate(name) | game.box(name) for name in game.names] == [{}, {}, {"juicy": 2}]


@pytest.mark.parametrize(
    ("bonuses", "scores"), [((0, 0, 0), [0, 0, 0]), ((1, 1, 0), [1, 1, 4]), ((-99, -98, -99), [-95, -98, -95])]
)
def test_all_leaders_are_attacked_and_a_bonus_counts(bonuses, scores):
    names = ("zoro", "nami", "usopp")
    game = BentoTable(
        luffy_attacks="leader", **{f"{name}__bonus_points": each for name, each in zip(names, bonuses, strict=True)}
    )
    attacked(game.serve(**{name: {"robin": 2} for name in names}))
    assert [game.score(name) for name in names] == scores


def test_the_leader_is_found_after_the_rounds_meals_and_points_and_before_luffys_meal():
    game = BentoTable(luffy_attacks="leader", usopp__points=4, usopp__piles_per_eater=0).make_ready("usopp")
    game.serve(zoro={"robin": 9}, nami={"sanji": 2, "brook": 1}, usopp={"franky": 1})
    attacked(game, nami="eat", usopp="special")
    assert [(game.score(name), game.plate(name)) for name in game.names] == [(18, {}), (4, {}), (4, {})]


# Keeping the plate.


def keeper(**settings):
    return BentoTable(nami__keeps_plate=True, **settings).serve(nami=HOARD, zoro={"meat": 1, "brook": 2})


@pytest.mark.parametrize("takes", ["plate", "meat", "largest_pile"])
def test_a_ready_keeper_goes_inactive_and_keeps_the_plate_without_eating(takes):
    game = attacked(keeper(luffy_takes=takes).make_ready("nami", "zoro"))
    assert (game.plate("nami"), game.box("nami"), game.ready) == (HOARD, {}, {"zoro"})
    assert (game.plate("zoro"), game.box("zoro")) == ({"meat": 1}, {"brook": 2})  # Luffy turns on nobody else
    assert (game.outcome.attacks, game.table.tracker) == (1, 5)
    assert attacked(game).plate("nami") != HOARD


def test_a_keeper_who_is_robbed_is_ready_too_late():
    game = attacked(keeper(), usopp="steal_right", picks="sanji")
    assert (game.plate("nami"), game.ready) == ({}, {"nami"})


def test_a_keeper_whom_luffy_passes_over_eats_and_stays_ready():
    game = attacked(keeper().make_ready("nami").serve(nami={"robin": 2}, zoro={"meat": 1}))
    assert (game.box("nami"), game.ready) == ({"robin": 2}, {"nami"})


def test_a_rival_tied_with_the_keeper_still_loses_the_plate():
    game = attacked(keeper().make_ready("nami", "zoro").serve(nami=HOARD, zoro={"meat": 3}))
    assert (game.plate("nami"), game.plate("zoro"), game.ready) == (HOARD, {}, {"zoro"})


def test_a_keeper_who_used_special_is_still_ready_when_luffy_comes():
    game = attacked(keeper().make_ready("nami"), nami="special")
    assert (game.plate("nami"), game.ready) == (HOARD, set())


def test_a_kept_plate_scores_nothing_at_the_end_of_the_game():
    game = attacked(keeper(attacks=1).make_ready("nami"))
    assert (game.ending, game.score("nami"), game.score("zoro")) == ("luffy", 0, 4)


# READY after Luffy.


@pytest.mark.parametrize("meatiest", ["nami", "zoro"])
def test_luffy_makes_ready_whoever_he_attacks(meatiest):
    game = BentoTable(nami__ready_after_luffy=True)
    assert game.play().ready == set()
    assert attacked(game.serve(**{meatiest: {"meat": 1}})).ready == {"nami"}
    assert game.play(nami="special").ready == set()


def test_luffy_gives_back_the_ready_that_a_special_or_a_kept_plate_spent():
    assert attacked(BentoTable(nami__ready_after_luffy=True).make_ready("nami"), nami="special").ready == {"nami"}
    game = attacked(keeper(nami__ready_after_luffy=True).make_ready("nami"))
    assert (game.plate("nami"), game.ready) == (HOARD, {"nami"})


def test_the_ready_that_luffy_gives_does_not_save_a_plate_from_the_same_attack():
    game = attacked(keeper(nami__ready_after_luffy=True))
    assert (game.plate("nami"), game.ready) == ({}, {"nami"})


@pytest.mark.parametrize("settings", [{"specials": False}, {"nami__special": False}])
def test_without_a_special_there_is_no_ready_for_either_power(settings):
    game = attacked(keeper(nami__ready_after_luffy=True, nami__starts_ready=True, **settings))
    assert (game.plate("nami"), game.ready) == ({}, set())
