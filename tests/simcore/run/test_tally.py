"""The compiled sums, against NumPy's."""

import numpy as np

import toy
from simcore.jit.records import Row
from simcore.run.tally import MAX_CHUNK, Histogram, Metric, Plan, Setup, copy_of, play_chunk, term


def columns(setup, first, games):
    rows = toy.Outcome.array(games)
    toy.play(setup.packed.copy(), 9, first, rows)
    return rows.view(np.int32).reshape(games, -1).astype(np.int64)


def test_sums_products_and_histograms_equal_numpys():
    setups = [Setup(toy.play, toy.variant(sides=sides).packed(), toy.Outcome) for sides in (6, 8)]
    rolls = toy.Outcome.column("rolls")
    plan = Plan(toy.METRICS, [Histogram("rolls", rolls, 10)], variants=2)
    tally = play_chunk(setups, plan, 9, 123, 30_001)
    before, after = (columns(setup, 123, 30_001) for setup in setups)
    assert tally.games == 30_001
    for metric in toy.METRICS:
        old, new = term(0, metric.column), term(1, metric.column)
        assert tally.total(new) == after[:, metric.column].sum()
        assert tally.total(new, new) == (after[:, metric.column] ** 2).sum()
        assert tally.total(old, new) == before[:, metric.column] @ after[:, metric.column]
    for variant, played in enumerate([before, after]):
        assert tally.counts(variant, "rolls") == np.bincount(np.minimum(played[:, rolls], 10)).tolist()


def test_the_largest_values_in_the_largest_chunks_do_not_overflow():
    class Huge(Row):
        value: int

    def fill(packed, key, first, rows):
        rows["value"] = 2**20 - 1

    chunk = play_chunk([Setup(fill, Huge.new(), Huge)], Plan([Metric("value", 0)], [], 1), 0, 0, MAX_CHUNK)
    assert (chunk + chunk + chunk).total((0, 0), (0, 0)) == 3 * MAX_CHUNK * (2**20 - 1) ** 2


def test_a_copy_starts_on_a_line_of_the_cache_and_shares_nothing():
    record = np.array([(1, 2.5)], [("tokens", np.int64), ("worth", np.float64)])[0]
    copies = [copy_of(record) for _ in range(8)]
    copies[0]["tokens"] = 7
    assert [each.tolist() for each in (record, *copies[:2])] == [(1, 2.5), (7, 2.5), (1, 2.5)]
    assert {np.frombuffer(each, np.uint8).ctypes.data % 64 for each in copies} == {0}


def test_setups_that_patch_one_record_play_as_if_each_had_its_own():
    six, eight = (toy.variant(sides=sides).packed() for sides in (6, 8))
    place = next(at for at, (a, b) in enumerate(zip(six.tobytes(), eight.tobytes(), strict=True)) if a != b)
    patched = [Setup(toy.play, six, toy.Outcome, patches=((place, bytes([sides])),)) for sides in (6, 8, 6, 8)]
    whole = [Setup(toy.play, each, toy.Outcome) for each in (six, eight, six, eight)]
    plan = Plan(toy.METRICS, [], variants=4)
    assert play_chunk(patched, plan, 9, 0, 500) == play_chunk(whole, plan, 9, 0, 500)
    assert [each.same_as(patched[0]) for each in patched] == [True, False, True, False]
    assert six.rules.sides == 6
