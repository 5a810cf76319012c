"""Every counter of the ledger, against scripted games. These run the kernel's source as plain Python."""

import numpy as np
import pytest

from bento_table import ACTIONS, BentoTable, variant_with
from bentosim.kernel.game import lay_table, play_on, start_game
from bentosim.kernel.ledger import Ledger, WatchedOutcome, close_ledger, open_ledger
from bentosim.kernel.state import Outcome, TapedGame
from bentosim.setup.seating import Seating
from bentosim.studies.measures import watched_setup
from simcore.run.tally import WHOLE_WIN, copy_of


class ScriptedGame(TapedGame):
    ledger: Ledger


class WatchedTable(BentoTable):
    def __init__(self, characters="zoro nami usopp", bot="greedy", number=0, **settings):
        self.names = characters.split()
        self.kinds = [*self.names, *(f"food{food}" for food in range(len(self.names), 9)), "meat", "juicy"]
        self.game, variant = ScriptedGame.new(), variant_with(settings)
        Seating.of(variant, characters=self.names, bot=bot).pack(self.game, variant)
        lay_table(self.game)
        start_game(self.game, 0, number)
        open_ledger(self.game, WatchedOutcome.new())
        self.table = self.game.table

    def let_bots_play(self, rounds=1):
        play_on(self.game, self.table.round_number + rounds, self.game.ledger.row)
        return self

    def closed(self):
        close_ledger(self.game)
        return self.game.ledger.row

    def specials(self, name):
        row, seat = self.closed(), self.names.index(name)
        return row.specials_used[seat], row.specials_successful[seat]


def rows_of(setup, games, first=0):
    rows = setup.row.array(games)
    setup.kernel(copy_of(setup.packed), 0, first, rows)
    return rows


def test_food_drawn_is_the_set_up_and_the_grabs_but_not_what_changes_plates():
    table = WatchedTable().make_ready("nami")
    table.play(zoro="grab grab", nami="special", usopp="steal_left idle", draws="meat meat meat meat")
    assert table.closed().food_drawn == 3 * 4 + 4


def test_food_lost_is_the_plates_that_luffy_takes():
    table = WatchedTable(tracker__3=1).serve(zoro={"meat": 1, "nami": 3}, nami={"meat": 3}, usopp={"zoro": 7})
    assert table.play(zoro="grab idle", draws="juicy meat").closed().food_lost == 6 + 3


def test_hands_are_counted_by_seat_and_action():
    table = WatchedTable().serve().make_ready("usopp")
    table.play(zoro="eat eat", nami="steal_left block_right", usopp="special")
    table.play(zoro="grab eat", nami="steal_right block_left", usopp="eat steal_left", draws="meat meat")
    hands = table.closed().hands
    assert [{ACTIONS[action]: count for action, count in enumerate(own) if count} for own in hands[:4]] == [
        {"eat": 3, "grab": 1},
        {"steal_left": 1, "steal_right": 1, "block_left": 1, "block_right": 1},
        {"idle": 2, "eat": 1, "steal_left": 1},
        {},
    ]


@pytest.mark.parametrize(
    ("meals", "changes"),
    [
        ("zoro:1", 0),
        ("zoro:1 nami:2", 1),
        ("zoro:1 nami:1", 0),
        ("zoro:1 nami:1 zoro:1", 0),
        ("zoro:1 nami:1 nami:1", 1),
        ("zoro:1 nami:2 zoro:2 zoro:1", 2),
    ],
)
def test_the_lead_changes_only_from_one_sole_leader_to_another(meals, changes):
    table = WatchedTable()
    for name, tokens in (meal.split(":") for meal in meals.split()):
        table.serve(**{name: {"food5": int(tokens)}}).play(**{name: "eat idle"})
    assert table.closed().lead_changes == changes


@pytest.mark.parametrize(
    ("before", "after", "calls", "wins"),
    [
        ({}, {"zoro": 1}, 0, 0),
        ({"zoro": 2}, {"nami": 1}, 1, 1),
        ({"zoro": 2}, {"nami": 2}, 1, 1 / 2),
        ({"zoro": 2}, {"nami": 3}, 1, 0),
        ({"zoro": 2, "nami": 2}, {"nami": 1}, 1, 1 / 2),
    ],
)
def test_the_leader_at_last_call(before, after, calls, wins):
    table = WatchedTable(tracker__3=1, attacks=2)
    table.serve(**{name: {"food5": tokens} for name, tokens in before.items()})
    table.play(usopp="grab idle", draws="juicy meat")  # the others eat as Luffy attacks
    table.serve(**{name: {"food5": tokens} for name, tokens in after.items()})
    row = table.play(usopp="grab idle", draws="juicy meat").closed()
    assert (row.last_calls, row.last_call_leader_wins) == (calls, wins * WHOLE_WIN)


def test_ready_rounds_are_those_begun_ready():
    table = WatchedTable().play(zoro="steal_left idle").play().play(nami="special").play()
    row = table.closed()
    assert (row.ready_rounds[:3].tolist(), row.specials_used[:3].tolist()) == ([0, 2, 0], [0, 1, 0])


@pytest.mark.parametrize(
    ("name", "others", "successful"),
    [
        ("zoro", {"looks": "left"}, 1),
        ("zoro", {"looks": "left", "a": "block_right", "b": "block_left"}, 0),
        ("zoro", {"looks": "bag", "a": "block_right", "b": "block_left"}, 1),
        ("franky", {"a": "block_right"}, 1),
        ("franky", {"a": "block_right", "b": "block_left"}, 0),
        ("nami", {"a": "grab"}, 1),
        ("nami", {"a": "eat"}, 0),
        ("usopp", {"a": "eat", "b": "eat"}, 1),
        ("usopp", {"a": "grab"}, 0),
        ("sanji", {}, 1),
        ("sanji", {"a": "steal_right", "own": {"food5": 3}}, 0),
        ("chopper", {"a": "steal_right"}, 1),
        ("chopper", {"b": "steal_left", "own": {}}, 1),
        ("chopper", {"a": "steal_left", "b": "block_right"}, 0),
        ("jinbe", {"b": "steal_left"}, 1),
        ("jinbe", {}, 0),
        ("robin", {"a": "steal_left"}, 1),
        ("robin", {"a": "steal_left", "b": "block_right"}, 0),
    ],
)
def test_a_special_succeeds_if_it_brings_food_or_stops_a_thief(name, others, successful):
    a, b = [other for other in ("brook", "robin", "jinbe") if other != name][:2]
    food = {"food5": 2, "food6": 1}
    table = WatchedTable(f"{name} {a} {b}").serve(**{name: others.get("own", food), a: food, b: food}).make_ready(name)
    table.play(looks=others.get("looks", ""), **{name: "special", a: others.get("a", ""), b: others.get("b", "")})
    assert table.specials(name) == (1, successful)


def test_the_meal_of_luffys_attack_is_no_success():
    table = WatchedTable("usopp zoro nami", tracker__3=1).make_ready("usopp")
    table.play(usopp="special", zoro="grab idle", draws="juicy meat")
    assert table.box("usopp")
    assert table.specials("usopp") == (1, 0)


@pytest.mark.parametrize("side", ["zoro", "nami"])
@pytest.mark.parametrize(
    ("frozen", "plate", "brook", "ready", "successful"),
    [
        ("grab", {}, "", False, 0),
        ("grab", {}, "", True, 1),
        ("eat", {"food5": 1}, "", False, 0),
        ("eat", {}, "", False, 1),
        ("steal_near", {}, "", False, 0),
        ("steal_near", {}, "block_left block_right", False, 1),
        ("block_near", {}, "steal_left steal_right", False, 0),
        ("block_near", {}, "", False, 1),
        ("idle", {}, "", False, 1),
    ],
)
def test_a_freeze_succeeds_if_it_wastes_a_hand_or_bars_a_special(side, frozen, plate, brook, ready, successful):
    near = frozen.replace("near", "right" if side == "zoro" else "left")
    hands = {"zoro": "idle grab", "nami": "grab idle"} | {side: f"idle {near}" if side == "zoro" else f"{near} idle"}
    table = WatchedTable("brook zoro nami").make_ready("brook").play(brook="special", **hands)
    table.serve(brook={"food6": 1}, **{side: plate}).make_ready(*[side] * ready).play(brook=brook)
    assert table.specials("brook") == (1, successful)


def own_special(**powers):
    """Brook has these powers in place of his freeze, and Jinbe, on his left, is the leading rival."""
    settings = {f"brook__{power}": value for power, value in ({"freeze": False} | powers).items()}
    return WatchedTable("brook jinbe chopper", **settings).make_ready("brook", "jinbe", "chopper")


@pytest.mark.parametrize(
    ("powers", "plate", "successful"),
    [
        ({"points": 1}, {}, 1),
        ({"tracker_steps": -1}, {}, 1),
        ({"tracker_steps": 1}, {}, 0),  # it stands at its start
        ({"piles_from_leader": 2}, {"food5": 1}, 1),
        ({"piles_from_leader": 2}, {}, 0),
        ({"swap_piles": True}, {"food5": 1}, 1),
        ({"swap_piles": True}, {}, 0),  # he only gives
        ({"keeps_plate": True, "ready_after_luffy": True}, {}, 0),
    ],
)
def test_a_designers_special_succeeds_if_it_brings_food_or_points_or_moves_the_tracker(powers, plate, successful):
    table = own_special(**powers).serve(brook={"food6": 1}, jinbe=plate).play(brook="special")
    assert table.specials("brook") == (1, successful)


@pytest.mark.parametrize(("power", "successes"), [("piles_from_leader", [0, 1, 0]), ("swap_piles", [0, 1, 1])])
def test_a_shield_succeeds_if_it_stops_a_swap_or_the_taking_of_the_leaders_pile(power, successes):
    table = own_special(**{power: 1}).play(brook="special", jinbe="special", chopper="special")
    assert table.closed().specials_successful[:3].tolist() == successes


@pytest.mark.parametrize("powers", [{"sleep": 1}, {"sleep": 2, "freeze": True}])
@pytest.mark.parametrize("rounds_more", [0, 1, 2])
def test_sleep_succeeds_once_if_there_is_a_round_to_sleep_through(powers, rounds_more):
    table = own_special(**powers).play(brook="special")
    for _ in range(rounds_more):
        table.play()
    assert table.specials("brook") == (1, min(rounds_more, 1))


def test_a_freeze_gains_nothing_by_hands_that_another_put_to_sleep():
    table = WatchedTable("brook zoro nami usopp", nami__sleep=2).make_ready("brook", "nami")
    table.play(brook="special", nami="special").play()
    assert table.closed().specials_successful[:4].tolist() == [0, 0, 1, 0]


@pytest.mark.parametrize(("takes", "lost"), [("plate", 9), ("meat", 2), ("largest_pile", 4)])
def test_food_lost_is_only_what_luffy_takes(takes, lost):
    table = WatchedTable(luffy_takes=takes, nami__keeps_plate=True).make_ready("nami")
    table.serve(zoro={"meat": 2, "nami": 3, "usopp": 4}, nami={"meat": 2}).table.tracker = 0
    assert table.play().closed().food_lost == lost


@pytest.mark.parametrize(("lever", "calls"), [("points", 1), ("bonus_points", 0)])
def test_a_specials_points_make_a_leader_at_last_call_but_a_bonus_does_not(lever, calls):
    table = WatchedTable(attacks=2, nami__tracker_steps=-5, **{f"nami__{lever}": 3}).serve().make_ready("nami")
    assert table.play(nami="special").closed().last_calls == calls


def test_a_special_with_two_powers_succeeds_once():
    table = WatchedTable("brook zoro nami", brook__grabs=1).make_ready("brook")
    assert table.play(brook="special", draws="meat meat").play().specials("brook") == (1, 1)


@pytest.mark.parametrize(("bot", "players"), [("greedy", 9), ("random", 4)])
def test_watching_changes_no_game(bot, players):
    variant = variant_with({})
    seating = Seating.of(variant, players, bot=bot)
    plain, watched = rows_of(seating.setup(variant), 500), rows_of(watched_setup(seating, variant), 500)
    for field in Outcome.dtype.names:
        assert np.array_equal(plain[field], watched[field])
    assert (watched["hands"].sum(axis=2)[:, :players] == 2 * watched["rounds"][:, None]).all()
    assert (watched["specials_successful"] <= watched["specials_used"]).all()
    assert (watched["specials_used"] <= watched["ready_rounds"]).all()
    assert np.array_equal(watched[300:], rows_of(watched_setup(seating, variant), 200, first=300))


OWN_RULES = {
    "zoro__sleep": 2,
    "nami__points": 3,
    "nami__keeps_plate": True,
    "robin__tracker_steps": -2,
    "robin__ready_after_luffy": True,
    "usopp__swap_piles": True,
    "usopp__piles_from_leader": 1,
    "luffy_takes": "largest_pile",
    "luffy_attacks": "leader",
}


@pytest.mark.parametrize("settings", [{}, OWN_RULES])
def test_the_compiled_ledger_is_the_one_tested_here(settings):
    names, variant = "brook zoro jinbe nami robin usopp", variant_with(settings)
    compiled = rows_of(watched_setup(Seating.of(variant, characters=names.split(), bot="random"), variant), 3)
    for number, row in enumerate(compiled):
        assert WatchedTable(names, "random", number, **settings).let_bots_play(200).closed() == row
