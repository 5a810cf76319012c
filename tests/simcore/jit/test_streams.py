"""Random streams and the word arithmetic beneath them."""

import itertools

import numpy as np
import pytest
from scipy.special import chdtrc

from simcore.jit import bits
from simcore.jit.decorators import kernel
from simcore.jit.streams import MAX_SOURCES, Stream, below, luck_key, random_word, split_off, start

KEY = luck_key(1, ["test"])
MASK = 2**64 - 1
UNLIKELY = 1e-4


@kernel
def fill_with_words(stream, key, first, source, words):
    for game in range(words.shape[0]):
        start(stream, key, first + game, source)
        for draw in range(words.shape[1]):
            words[game, draw] = random_word(stream)


@kernel
def fill_with_dice(stream, key, source, sides, from_one_word, dice):
    for game in range(dice.shape[0]):
        start(stream, key, game, source)
        fraction = random_word(stream) if from_one_word else 0
        for draw in range(dice.shape[1]):
            if from_one_word:
                dice[game, draw], fraction = split_off(fraction, sides)
            else:
                dice[game, draw] = below(stream, sides)


@kernel
def apply_primitives(a, b):
    return (
        bits.wrapping_sum(a, b),
        bits.wrapping_product(a, b),
        bits.high_product(a, b),
        bits.count_bits(a),
        bits.lowest_bit(a) if a else 0,
        bits.either(a, b, 7),
    )


def words(games, draws, key=KEY, first=0, source=0):
    found = np.zeros((games, draws), np.int64)
    fill_with_words(Stream.new(), key, first, source, found)
    return found.view(np.uint64)


def dice(games, draws, key=KEY, source=0, sides=6, from_one_word=False):
    found = np.zeros((games, draws), np.int64)
    fill_with_dice(Stream.new(), key, source, sides, from_one_word, found)
    return found


def wyrand(state):
    """The published generator, in unsigned arithmetic that shares nothing with ours."""
    while True:
        state = (state + 0x2D358DCCAA6C78A5) & MASK
        product = state * (state ^ 0x8BB84B93962EACC9)
        yield (product >> 64) ^ (product & MASK)


def chance_of_so_uneven(values, kinds):
    counts = np.bincount(values.ravel(), minlength=kinds)
    assert len(counts) == kinds
    return chdtrc(kinds - 1, ((counts - counts.mean()) ** 2 / counts.mean()).sum())


@pytest.mark.parametrize(("game", "source"), [(0, 1), (1, 0), (7, MAX_SOURCES - 1), (10**13, 5)])
@pytest.mark.parametrize("key", [KEY, 0, -1, -(2**63)])
def test_a_stream_is_wyrand_seeded_by_one_output_of_the_keys_own_wyrand(key, game, source):
    seed = next(wyrand(key + (game * MAX_SOURCES + source - 1) * 0x2D358DCCAA6C78A5))
    assert words(1, 50, key, game, source)[0].tolist() == list(itertools.islice(wyrand(seed), 50))


def test_neighbouring_seeds_cells_games_and_sources_share_no_luck():
    keys = [luck_key(seed, [cell]) for seed in (0, 1, 2) for cell in (3, 4)]
    drawn = np.concatenate([words(5000, 8, key, source=source) for key in keys for source in (0, 1, MAX_SOURCES - 1)])
    assert len(np.unique(drawn)) == drawn.size


def test_a_key_tells_apart_names_that_join_alike():
    assert len({luck_key(1, names) for names in (["ab", "c"], ["a", "bc"], ["abc"], [1], ["1"], ["ルフィ"])}) == 6


@pytest.mark.parametrize("sides", [2, 6, 7, 250])
def test_dice_are_fair(sides):
    assert chance_of_so_uneven(dice(50_000, 10, sides=sides), sides) > UNLIKELY


def test_every_bit_is_fair():
    drawn = words(50_000, 2).ravel()
    ones = np.array([np.mean(drawn >> np.uint64(bit) & np.uint64(1)) for bit in range(64)])
    assert np.abs(ones - 0.5).max() < 4.5 * 0.5 / np.sqrt(drawn.size)


def test_draws_games_sources_and_seeds_are_independent():
    ours = dice(200_000, 3)
    first = ours[:, 0]
    trios = {
        "draws": ours.T,
        "games": first[:180_000].reshape(-1, 3).T,
        "sources": (first, dice(200_000, 1, source=1)[:, 0], dice(200_000, 1, source=2)[:, 0]),
        "seeds": (first, *(dice(200_000, 1, luck_key(seed, ["test"]))[:, 0] for seed in (2, 3))),
    }
    for name, (a, b, c) in trios.items():
        assert chance_of_so_uneven(36 * a + 6 * b + c, 216) > UNLIKELY, name


def test_twelve_dice_split_from_one_word_are_fair_and_independent():
    rolled = dice(200_000, 12, from_one_word=True)
    for a, b in itertools.combinations(range(12), 2):
        assert chance_of_so_uneven(6 * rolled[:, a] + rolled[:, b], 36) > UNLIKELY, (a, b)


def test_each_primitive_compiles_to_what_its_python_body_says():
    values = [0, 1, -1, 2, 6, 2**32, 2**63 - 1, -(2**63), *words(12, 1).view(np.int64).ravel().tolist()]
    in_python = getattr(apply_primitives, "py_func", apply_primitives)
    for a, b in itertools.product(values, repeat=2):
        assert apply_primitives(a, b) == in_python(a, b)


def test_primitives_by_hand():
    assert apply_primitives(12, 5) == (17, 60, 0, 2, 2, 5)
    assert apply_primitives(-(2**63), 6) == (6 - 2**63, 0, 3, 1, 63, 6)
    assert apply_primitives(0, 5)[-1] == 7
    assert bits.without_lowest_bit(0b10100) == 0b10000
