"""Which columns of several tables are one: those of one name, and those that were renamed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from ..model.sheet import Kind
from ..table import Table
from ..values.likeness import ALIKE, Likeness, likeness
from .choices import Combining, folded
from .named import NamedColumn, by_name

_MOST_LOOSE = 200  # with more columns that some table lacks, they are dates or codes, not renamed

# What speaks for a match. It is made from _TAKE on, and offered from _OFFER on.
_BY_NAME = {
    Likeness.SAME: (9, "their names differ only in spacing, accents or punctuation"),
    Likeness.VARIANT: (4, "their names mean the same"),
    Likeness.LONGER: (3, "one name is part of the other"),
    Likeness.UNRELATED: (0, ""),
    Likeness.CONTRAST: (-1, ""),
    Likeness.PERIOD: (-9, ""),
}
_NO_HEADER = (2, "one has no header")
_BY_PLACE = (2, "they stand in the same place")
_BY_VALUES = (3, "they hold the same values")
_BY_DATES = (2, "both hold dates")
_OTHER_CONTENTS = _OTHER_UNITS = (-3, "")
_TAKE, _OFFER = 4, 2


class ColumnMatch(NamedTuple):
    first: NamedColumn
    second: NamedColumn
    why: tuple[str, ...]
    taken: bool  # else it is only offered
    asked: bool = False  # by a person


Joint = list[NamedColumn]  # what becomes one column


def match_columns(
    tables: Sequence[Table], combining: Combining
) -> tuple[list[Joint], list[ColumnMatch]]:
    """The combined table's columns in order, and the matches between different names."""
    headers = list(dict.fromkeys(map(tuple, by_name(tables).values())))
    named = {column.name.casefold(): column for header in headers for column in header}
    joints = {column: [column] for column in named.values()}
    apart = set(map(folded, combining.apart))

    def can_join(first: NamedColumn, second: NamedColumn) -> bool:
        return all(
            one.at.keys().isdisjoint(other.at) and folded((one.name, other.name)) not in apart
            for one, other in product(joints[first], joints[second])
        )

    def join(match: ColumnMatch) -> None:
        joint = joints[match.first] + joints[match.second]
        joints.update(dict.fromkeys(joint, joint))
        matches.append(match)

    matches: list[ColumnMatch] = []
    for pair in combining.together:
        found = [named[name] for name in map(str.casefold, pair) if name in named]
        if len(found) == 2 and can_join(*found):
            join(ColumnMatch(found[0], found[1], ("you said so",), taken=True, asked=True))

    loose = [column for column in named.values() if len(column.at) < len(tables)]
    scored: list[tuple[int, ColumnMatch]] = []
    for _ in range(2):  # columns that were matched show where their neighbours stand
        known = len(matches)
        same = {one.name.casefold(): joint[0].name.casefold() for one, joint in joints.items()}
        scored = sorted(_scored(loose, same), key=lambda entry: -entry[0])
        for score, match in scored:
            first, second = match[:2]
            if score >= _TAKE and can_join(first, second):
                rivals = (
                    o for s, o in scored if s >= score and o is not match and can_join(*o[:2])
                )
                if not any(_compete(match, rival) for rival in rivals) and not _clash(
                    joints[first], joints[second]
                ):
                    join(match._replace(taken=True))
        if len(matches) == known:
            break
    offered: set[NamedColumn] = set()
    for _, match in scored:
        both = {*joints[match.first], *joints[match.second]}
        if can_join(match.first, match.second) and offered.isdisjoint(both):
            offered |= both
            matches.append(match)
    return _in_order(headers, joints), matches


def _scored(
    loose: Sequence[NamedColumn], same: Mapping[str, str]
) -> Iterator[tuple[int, ColumnMatch]]:
    for first, second in combinations(loose if len(loose) <= _MOST_LOOSE else (), 2):
        if first.at.keys().isdisjoint(second.at):
            evidence = list(_evidence(first, second, same))
            if (score := sum(weight for weight, _ in evidence)) >= _OFFER:
                why = tuple(words for _, words in evidence if words)
                yield score, ColumnMatch(first, second, why, taken=False)


def _evidence(
    first: NamedColumn, second: NamedColumn, same: Mapping[str, str]
) -> Iterator[tuple[int, str]]:
    alike = likeness(first.words, second.words)
    yield _BY_NAME[alike] if first.words and second.words else _NO_HEADER
    if alike is Likeness.PERIOD:
        return
    if _has_unit_column(first) != _has_unit_column(second):
        yield _OTHER_UNITS
    # Where much else differs too, some two columns are bound to stand in the same place.
    if _in_same_place(first, second) and (
        alike in ALIKE or _little_else_differs(first, second, same)
    ):
        yield _BY_PLACE
    if first.contents.shares_values_with(second.contents):
        yield _BY_VALUES
    elif not first.contents.agrees_with(second.contents):
        yield _OTHER_CONTENTS
    elif alike is Likeness.LONGER and first.contents.kind == Kind.DATE:
        yield _BY_DATES


def _has_unit_column(column: NamedColumn) -> bool:
    """ "Height (m)" is in metres, and "Height" beside "Height unit" is not."""
    return any(f"{names[at]} unit" in names for names, at in column.places)


def _in_same_place(first: NamedColumn, second: NamedColumn) -> bool:
    """As far from the same neighbour or the same end, in tables that are otherwise alike."""
    for (one, here), (other, there) in product(first.places, second.places):
        if len(one) == len(other) and here == there:
            return True
        shared = set(one) & set(other)
        if shared and _between(one, here, shared) == _between(other, there, shared):
            return True
    return False


def _little_else_differs(first: NamedColumn, second: NamedColumn, same: Mapping[str, str]) -> bool:
    return not (first.words and second.words) or any(
        len({same.get(n, n) for n in one} & {same.get(n, n) for n in other}) * 2
        >= max(len(one), len(other))
        for (one, _), (other, _) in product(first.places, second.places)
    )


def _between(names: Sequence[str], at: int, shared: set[str]) -> tuple[str, int, str]:
    before = next((n for n in range(at, -1, -1) if names[n] in shared), -1)
    after = next((name for name in names[at:] if name in shared), "")
    return names[before] if before >= 0 else "", at - before, after


def _compete(match: ColumnMatch, rival: ColumnMatch) -> bool:
    """Weight may be Weight (kg) or Weight (g), and Qty may be Units or Pcs of one table."""
    others = list({*match[:2]} ^ {*rival[:2]})
    if len(others) != 2:
        return False
    one, other = others
    contrast = likeness(one.words, other.words) is Likeness.CONTRAST
    return contrast or not one.at.keys().isdisjoint(other.at)


def _clash(first: Joint, second: Joint) -> bool:
    """Weight is like Weight (kg) and like Weight (lb), which doesn't make those two the same."""
    return len(first) + len(second) > 2 and any(
        likeness(one.words, other.words) in (Likeness.CONTRAST, Likeness.PERIOD)
        for one, other in product(first, second)
    )


def _in_order(
    headers: Sequence[Sequence[NamedColumn]], joints: dict[NamedColumn, Joint]
) -> list[Joint]:
    """The first table's order. A new column goes ahead of the one that follows it at home."""
    order: list[NamedColumn] = []
    for header in headers:
        known, new = set(order), []
        for head in (joints[column][0] for column in header):
            if head not in known:
                new.append(head)
            elif new:
                at = order.index(head)
                order[at:at], new = new, []
        order += new
    return [sorted(joints[head], key=lambda one: (not one.words, -len(one.at))) for head in order]
