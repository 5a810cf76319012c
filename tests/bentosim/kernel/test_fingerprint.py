"""A regression fingerprint: hashes of fixed-seed games, taken from the kernels themselves.

It cannot show that a result is right, only that a change which should move no digit, such as a speed-up, moved none.
Saved runs and the bundled bots' training repeat only while it holds.
"""

import hashlib

import pytest

from bento_table import variant_with
from bentosim.bots.catalogue import BUNDLED, STYLES, find_bot
from bentosim.bots.files import read_bot
from bentosim.setup.seating import Seating
from bentosim.studies.measures import watched_setup
from bentosim.training import weights as training
from bentosim.training.weights import Schedule, TrainingTable

OTHER_RULINGS = {
    "setup_trade": "one_each",
    "block_order": "after_cancel",
    "jinbe_takes": "one",
    "ready_on": "any_loss",
    "sanji_lone_meat": "no",
    "nami_takes": "grabbed",
}
OTHER_NUMBERS = {"food_points": 5, "meat_points": 3, "meat_minimum": 2, "grab_tokens": 3, "food_tokens": 40}
OTHER_POWERS = {
    "zoro__grabs": 2,
    "nami__shield": True,
    "usopp__meals": 3,
    "sanji__freeze": True,
    "robin__steal_hands": 5,
    "brook__starts_ready": True,
    "franky__bonus_points": -7,
    "jinbe__special": False,
}
LARGEST = {"food_tokens": 250, "meat_tokens": 200, "juicy_tokens": 50, "grab_tokens": 50, "starting_tokens": 120}
LARGEST |= {"food_points": 97, "meat_points": 99, "meat_minimum": 130, "attacks": 9}
MIXED = "skilled greedy casual random thief guard"

TABLES = {
    "3 random": ("random " * 3, {}),
    "9 random": ("random " * 9, {}),
    "5 greedy": ("greedy " * 5, {}),
    "9 greedy": ("greedy " * 9, {}),
    "5 casual": ("casual " * 5, {}),
    "3 skilled": ("skilled " * 3, {}),
    "5 skilled": ("skilled " * 5, {}),
    "8 skilled": ("skilled " * 8, {}),
    "9 skilled": ("skilled " * 9, {}),
    "4 carnivores": ("carnivore " * 4, {}),
    "mixed": (MIXED, {}),
    "other rulings": (MIXED, OTHER_RULINGS),
    "other numbers": (MIXED, OTHER_NUMBERS),
    "other powers": (MIXED + " skilled", OTHER_POWERS),
    "largest numbers": (MIXED, LARGEST),
    "worthless food": (MIXED, {"food_points": 0}),
    "no specials": (MIXED, {"specials": False}),
    "3 experts": ("expert " * 3, {}),
    "experts and others": ("expert greedy expert skilled expert expert random expert", OTHER_POWERS | OTHER_NUMBERS),
}

# Of the plain games, then of their ledgers.
FINGERPRINTS = {
    "3 random": ("599fd54a1f56", "a386142e16cf"),
    "9 random": ("7df75e4ccddd", "c79ddf221096"),
    "5 greedy": ("93d5a21d24a9", "52fe89045db4"),
    "9 greedy": ("f82df5c63384", "4b36994ef44b"),
    "5 casual": ("6a3494e811b8", "7b8bf08a05be"),
    "3 skilled": ("7c8ab1f94078", "a17d2a0742f0"),
    "5 skilled": ("6beabd74c9c9", "b93023b1db83"),
    "8 skilled": ("5000db1aae83", "d4ebc968ee0c"),
    "9 skilled": ("4524bef2f42f", "87826329c3e3"),
    "4 carnivores": ("185677bdd4f8", "41c1c2d82068"),
    "mixed": ("e75a247d0442", "7f55dc5879a4"),
    "other rulings": ("337ab4350e7d", "5cd9c68c0bf0"),
    "other numbers": ("b9744684ecfe", "58e2fed93055"),
    "other powers": ("9e4965546450", "f9a72571a5c6"),
    "largest numbers": ("f113f67b78c2", "ca9ad5ae9a1d"),
    "worthless food": ("c4e3cf8fa962", "429ca6f5f0c8"),
    "no specials": ("02fd758cd034", "2fa0ea9d58b3"),
    "3 experts": ("5fa07e7f2de8", "83f3c5b35198"),
    "experts and others": ("098c607ecaa2", "45bfc224e825"),
}
OF_BARRED_BOTS = "af1ddd392b9d"
OF_GRADIENTS = {
    ("skilled", 3, None): "5ff9f8ef7860",
    ("casual", 5, None): "8bf184f077cb",
    ("skilled", 9, None): "6d6ba9f0de21",
    ("thief", 6, "greedy"): "f311a4f1b4bc",
}


def on_skilled(name):
    """The casual bot and the styles, built on skilled: these hashes must outlive a new training of expert."""
    if name in ("casual", *STYLES):
        return read_bot(BUNDLED / f"{name}.toml", lambda _: find_bot("skilled"))
    return find_bot(name)


def fingerprint(setup, games=1500):
    rows = setup.row.array(games)
    setup.kernel(setup.packed, 2024, 10**9, rows)
    return hashlib.blake2b(rows.view("i4").astype("<i4").tobytes(), digest_size=6).hexdigest()


def of_table(name):
    bots, settings = TABLES[name]
    variant = variant_with(settings)
    seating = Seating.of(variant, seat_bots=[on_skilled(name) for name in bots.split()])
    return fingerprint(seating.setup(variant)), fingerprint(watched_setup(seating, variant))


def of_barred_bots():
    variant = variant_with({})
    bots = [find_bot("skilled").barred(rule) for rule in ("block", "steal", "special", "meat")]
    return fingerprint(
        Seating.of(variant, characters=["brook", "zoro", "nami", "sanji"], seat_bots=bots).setup(variant)
    )


def of_gradients(learner, players, among):
    schedule = Schedule(1, rate=(1, 1), most_change=(1, 1), mixing=(1, 1), impatience=0.004)
    table = TrainingTable(players, among and find_bot(among))
    return fingerprint(training._setup(on_skilled(learner), table, variant_with({}), schedule), games=500)


@pytest.mark.parametrize("name", TABLES)
def test_games_and_their_ledgers_are_as_they_were(name):
    assert of_table(name) == FINGERPRINTS[name]


def test_games_of_barred_bots_are_as_they_were():
    assert of_barred_bots() == OF_BARRED_BOTS


@pytest.mark.parametrize("table", OF_GRADIENTS, ids=str)
def test_gradients_are_as_they_were(table):
    assert of_gradients(*table) == OF_GRADIENTS[table]
