import numpy as np

from core.outline.arithmetic import Hints, find_equations
from core.outline.figures import Figures


def find_sums(numbers):
    nothing = np.zeros(len(numbers))
    return find_equations(Figures.of(numbers), Hints(nothing, nothing))


A, B, C, D = [412, 77, 1309], [58, 903, 246], [731, 164, 88], [95, 520, 617]


def add(*rows):
    return np.sum(rows, axis=0).tolist()


def sums(*rows):
    return {(one.total, one.plus, one.minus) for one in find_sums(np.array(rows, float))}


def test_totals_nest_below_their_parts():
    found = sums(A, B, add(A, B), C, D, add(C, D), add(A, B, C, D))
    assert found == {(2, (0, 1), ()), (5, (3, 4), ()), (6, (2, 5), ())}


def test_totals_nest_above_their_parts():
    found = sums(add(A, B, C, D), add(A, B), A, B, add(C, D), C, D)
    assert found == {(1, (2, 3), ()), (4, (5, 6), ()), (0, (1, 4), ())}


def test_a_rounded_total_may_miss_by_a_little():
    assert sums(A, B, C, add(A, B, C, [1, 0, -1])) == {(3, (0, 1, 2), ())}
    assert not sums(A, B, C, add(A, B, C, [9, 7, -8]))


def test_an_equality_in_one_column_is_chance():
    assert not sums(A, B, [470, 12, 5000], C)
    assert not sums([10], [20], [30])


def test_columns_in_proportion_prove_no_more_than_one():
    assert not sums(*([n, 7 * n, 13 * n, 101 * n] for n in range(1, 30)))


def test_noise_has_no_sums():
    rng = np.random.default_rng(1)
    for top in (5, 30, 1000):
        assert not find_sums(rng.integers(0, top, (60, 4)).astype(float))
