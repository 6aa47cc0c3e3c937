"""What names each row and how deep it stands: by indents, dashes, numbering, groups or columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ..model.outline import AllRows, Labels
from ..model.sheet import Flags, Ints, Kind
from ..values.number_forms import may_be_number
from .figures import Lines

DASHES = re.compile(r"(?:[-–—·•>_]\s*|\.{2,}\s*|…\s*)+(?=[^\W\d]|\d+\s+[^\W\d])")

BY_TOTALS = "the totals"

_LABEL_COLUMNS = 4  # the labels that nest stand in one of the first few
_LOOKED_AT = 200  # rows, before all are read for dashes or numbering
_FIRST_FEW = 20
_MOST = 0.8
_STRAY = 25  # fewer than one label in so many
_WIDER_THAN_ANY_INDENT = 1000
_NUMBERED = re.compile(r"((?:[A-Z]{1,3}\.?)?\d+(?:[.-]\d+)*)[.,]?(?:\s|$)")
_MAY_BE_NUMBERED = re.compile(r"[A-Z]{0,3}\.?\(?\d|[A-Z]{1,4}[.)]")
_COUNTERS = tuple(
    re.compile(rf"{pattern}(?:\s|$)")
    for pattern in (r"[IVX]+[.)]", r"[A-Z][.)]", r"\d+\.", r"\d+\)", r"\(\d+\)", r"\(?[a-z][.)]")
)


def labels_of(body: AllRows, holds_values: Flags, sample: Ints) -> Labels:
    """`sample` is the ids of some rows."""
    sheet = body.sheet
    leading = int(holds_values.argmax()) if holds_values.any() else len(holds_values)
    # A ledger's dates take turns with the names of its accounts, but are no level of them.
    dated = (sheet.kinds(sample[:, :leading]) == Kind.DATE).any(axis=0)
    leading = int(np.append(dated, True).argmax())
    if staggered := _staggered(sheet.kinds(sample[:, :leading]) > 0, sample):
        return _across(body, staggered)
    kinds = sheet.kinds(sample[:, :_LABEL_COLUMNS])
    columns = np.flatnonzero(kinds.any(axis=0) & ~holds_values[:_LABEL_COLUMNS]).tolist()
    if not columns:
        return Labels((), np.full(len(body.ids), -1, np.int32), np.full(len(body.ids), -1))
    found = list(_ways(body, columns))
    # Where several show levels, the one that shows the most is meant; the others line things up.
    return max(found, key=lambda labels: _steps_down(labels.depths[labels.depths >= 0]))


def nested_by_totals(
    body: AllRows, labels: Labels, holds_values: Flags, closes: dict[int, int]
) -> Labels:
    """Where nothing is indented, a row lies as deep as there are "X" ... "Total X" around it."""
    if (
        labels.shown_by
        or not closes
        or len(labels.columns) != 1
        or labels.columns[0] >= holds_values.argmax()
    ):
        return labels
    names, inside = body.sheet.shown(labels.cells), np.zeros(len(body.ids), np.intp)
    others = np.delete(body.ids[:, : holds_values.argmax()], labels.columns, axis=1)
    has_more = (body.sheet.kinds(others) == Kind.TEXT).any(axis=1)
    for total, head in closes.items():
        own = names[head + 1 : total]
        # With a second label beside it, as North has Apples, it has a column to itself already.
        if all(own) and names[head] and (body.is_section[head] or not has_more[head]):
            inside[head + 1 : total] += 1
    if inside.max() < 2 and body.is_section[list(closes.values())].all():
        return labels  # the sections say as much
    depths = np.where(labels.cells >= 0, inside, -1)
    return replace(labels, depths=depths, shown_by=BY_TOTALS) if inside.any() else labels


def parents_by_depth(depths: Lines, may_lead: Flags) -> Lines:
    """For each row the last one before it that stands less deep; or -1 if that one leads none."""
    last, every = np.full(len(depths), -1), np.arange(len(depths))
    for depth in np.unique(depths[depths >= 0])[:-1].tolist():
        latest = np.maximum.accumulate(np.where(depths == depth, every, -1))
        last = np.where(depths > depth, np.maximum(last, latest), last)
    # Past a closing total, a row lies under what that total lies under.
    while (closed := (last >= 0) & ~may_lead[last]).any():
        last[closed] = last[last[closed]]
    return last


def _steps_down(depths: Lines) -> int:
    return int(np.count_nonzero(np.diff(depths) > 0))


def _ways(body: AllRows, columns: list[int]) -> Iterator[Labels]:
    """The first shows no levels."""
    sheet = body.sheet
    cells = {at: _cells(body, at) for at in columns}

    def labels(at: int, depths: Sequence[int] | Lines, by: str, codes: int | None = None) -> Labels:
        return Labels((at,), cells[at], np.where(cells[at] >= 0, depths, -1), by, codes)

    heads = {at: sheet.shown(cells[at][:_LOOKED_AT]) for at in columns}
    own = ~body.is_section[:_LOOKED_AT]  # a section's label stands in every column
    wordy = [at for at in columns if _are_words(list(compress(heads[at], own)))] or columns[:1]
    yield labels(wordy[0], np.zeros(len(body.ids), np.intp), "")
    for at in columns:
        if (indents := _indents(body, cells[at])).any() and _stand_in_levels(
            body, at, indents, at in wordy and not _are_numbers(heads[at])
        ):
            yield labels(at, indents, "indents")
        if any(map(DASHES.match, heads[at])):
            dashes = [
                len(found[0]) if (found := DASHES.match(text)) else 0
                for text in sheet.shown(cells[at])
            ]
            yield labels(at, indents * _WIDER_THAN_ANY_INDENT + dashes, "dashes")
        is_numbered = any(map(_MAY_BE_NUMBERED.match, heads[at][:_FIRST_FEW]))
        is_numbered &= len(set(map(len, heads[at]))) > 1  # dates and plain codes don't nest
        for numbering in (_by_prefix, _by_counter) if is_numbered else ():
            if numbering(heads[at]) and (depths := numbering(sheet.shown(cells[at]))):
                named = next((other for other in wordy if other >= at), at)
                yield labels(named, depths, "numbering", at if named != at else None)
    if sheet.outline_levels:
        groups = [sheet.outline_levels.get(row, 0) for row in body.rows.tolist()]
        yield labels(wordy[0], groups, "Excel's groups of rows")


def _stand_in_levels(body: AllRows, column: int, indents: Lines, wordy: bool) -> bool:
    """A stray space in a long list makes no level, nor do those that line numbers up."""
    labelled = indents[body.sheet.kinds(body.ids[:, column]) > 0]
    return wordy and int(np.count_nonzero(labelled > labelled.min())) * _STRAY > len(labelled)


def _are_words(texts: list[str]) -> bool:
    lettered = [
        bool(re.search(r"[^\W\d]{2}|[^\x00-\u2e7f]", text)) for text in texts[:_FIRST_FEW] if text
    ]
    return 2 * sum(lettered) > len(lettered)


def _are_numbers(texts: list[str]) -> bool:
    """With signs or decimals: years and codes may well stand in levels."""
    return all(may_be_number(text) for text in texts if text) and any("." in one for one in texts)


def _cells(body: AllRows, column: int) -> Ints:
    return np.where(body.sheet.kinds(body.ids[:, column]), body.ids[:, column], np.int32(-1))


def _indents(body: AllRows, cells: Ints) -> Lines:
    of_style = np.array([style.indent for style in body.sheet.styles], np.intp)
    if not of_style.any():
        return np.zeros(len(cells), np.intp)
    # Numbers are indented to line them up.
    return np.asarray(of_style[body.sheet.style_id[cells]] * (body.sheet.kinds(cells) == Kind.TEXT))


def _by_prefix(texts: list[str]) -> list[int]:
    """1, 1.1, 1.1.1 or 01, 011, 0111: a number lies under the last one that it starts with."""
    codes = [
        found[1].replace("-", ".") if (found := _NUMBERED.match(text)) else "" for text in texts
    ]
    dotted = any(re.search(r"\d\.", code) for code in codes)
    keys = [tuple(re.sub(r"(?:\.0)+$", "", code).split(".") if dotted else code) for code in codes]
    shortest = min((len(key) for key, code in zip(keys, codes, strict=True) if code), default=0)
    are_items = 2 * sum(map(bool, codes)) <= len(codes)  # or else those without one are totals
    around: list[tuple[str, ...]] = []
    depths, longer, nested, firsts = [], 0, 0, []
    for key, code in zip(keys, codes, strict=True):
        deepest = len(around)
        while code and around and key[:-1][: len(around[-1])] != around[-1]:
            around.pop()
        depths.append(len(around) if code or are_items else -1)
        if code:
            longer, nested = longer + (len(key) > shortest), nested + bool(around)
            firsts += [key[-1]] * (0 < len(around) == deepest)
            around.append(key)
    # After 2, a list goes on with 2.1; a measurement would go on with 2.5.
    counts = not dotted or 2 * sum(first.strip("0") == "1" for first in firsts) >= len(firsts)
    return depths if counts and nested > 1 and nested >= _MOST * longer else []


def _by_counter(texts: list[str]) -> list[int]:
    """A., I., 1., a): each new way of counting is one level down."""
    ways = [next((one for one in _COUNTERS if one.match(text)), None) for text in texts]
    order = list(dict.fromkeys(filter(None, ways)))
    if len(order) < 2 or 2 * sum(map(bool, ways)) < sum(map(bool, texts)):
        return []
    depths, last = [], -1
    for way in ways:
        last = order.index(way) if way else last
        depths.append(last if way else -1)
    return depths


def _staggered(filled: Flags, ids: Ints) -> tuple[int, ...]:
    """Neighbouring columns of which each row uses just one."""
    starts = filled.copy()
    starts[:, 1:] &= np.diff(ids[:, : filled.shape[1]], axis=1) != 0
    for first in range(min(2, filled.shape[1] - 1)):
        counts = np.cumsum(starts[:, first:], axis=1)
        alone = (counts > 1).sum(axis=0) <= (counts > 0).sum(axis=0) // 20
        width = int(np.logical_and.accumulate(alone).sum())
        used = starts[:, first : first + width]
        if used.any(axis=0).sum() > 1 and used.any(axis=1).mean() > 0.5:
            return tuple(range(first, first + width))
    return ()


def _across(body: AllRows, columns: tuple[int, ...]) -> Labels:
    ids = body.ids[:, columns]
    filled = body.sheet.kinds(ids) > 0
    at = filled.argmax(axis=1)
    cells = np.where(filled.any(axis=1), ids[np.arange(len(ids)), at], np.int32(-1))
    depths = np.where(cells >= 0, at * _WIDER_THAN_ANY_INDENT + _indents(body, cells), -1)
    return Labels(columns, cells, depths, "the columns that they stand in")
