"""Totals taken apart, down to the details that they count."""

from collections import Counter

import numpy as np

from ..model.outline import Equation, Role, Tree
from ..model.sheet import Flags
from .figures import Lines


def broken_down_twice(tree: Tree) -> Lines:
    """As by sex, and then again by age."""
    ways = Counter(one.total for one in tree.equations)
    seen: dict[int, set[int]] = {}
    found = []
    for one in tree.equations:
        if ways[one.total] > 1:
            leaves = set(down_to_details(tree, one).parts)
            if seen.setdefault(one.total, leaves).isdisjoint(leaves):
                found.append(one.total)
    return np.array(found, np.intp)


def down_to_details(tree: Tree, top: Equation) -> Equation:
    signed: Counter[int] = Counter()
    waiting, seen = [(top, 1)], {top.total}
    while waiting:
        one, sign = waiting.pop()
        for parts, way in ((one.plus, sign), (one.minus, -sign)):
            for part in parts:
                if part in tree.equation_of and part not in seen:
                    seen.add(part)
                    waiting.append((tree.equation_of[part], way))
                else:
                    signed[part] += way
    plus, minus = ([line for line, way in signed.items() if way * side > 0] for side in (1, -1))
    return Equation(top.total, tuple(plus), tuple(minus))


def outermost(tree: Tree) -> list[Equation]:
    """The totals that no other takes in, with no line in two of them.

    One that only adds tax and the like to a subtotal gives way to that.
    """
    inner = {part for one in tree.equations for part in one.parts}
    wholes = []
    for total, one in tree.equation_of.items():
        if tree.roles[total] != Role.TOTAL or total in inner:
            continue
        for _ in tree.equations:
            rest = [part for part in one.parts if tree.roles[part] != Role.DERIVED]
            if len(rest) != 1 or len(one.parts) == 1 or rest[0] not in tree.equation_of:
                break
            one = tree.equation_of[rest[0]]
        wholes.append(down_to_details(tree, one))
    tops, taken = [], set[int]()
    for one in sorted(wholes, key=lambda one: -len(one.parts)):
        roles = tree.roles[list(one.parts)]
        if one.parts and taken.isdisjoint(one.parts) and Role.TOTAL not in roles:
            tops.append(one)
            taken.update(one.parts)
    return sorted(tops)


def with_zeros(equations: list[Equation], is_zero: Flags, parents: Lines) -> list[Equation]:
    """Lines of nothing but zeros prove nothing, but are parts of the sum that they stand in."""
    free, whole = is_zero.copy(), []
    for one in equations if is_zero.any() else ():
        low, high = min(one.total, one.parts[0]), max(one.total, one.parts[-1])
        while low < one.total and low and free[low - 1]:
            low -= 1
        while high > one.total and high + 1 < len(free) and free[high + 1]:
            high += 1
        inside = free[low : high + 1] & (parents[low : high + 1] == parents[one.parts[0]])
        zeros = low + np.flatnonzero(inside & (not one.minus))
        free[zeros] = False
        whole.append(one._replace(plus=tuple(sorted({*one.plus, *zeros.tolist()} - {one.total}))))
    return whole or equations
