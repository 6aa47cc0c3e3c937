"""Where parents are columns, the rows with a parent's name must be those of its subtotal."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..model.outline import Lines, Outline
from ..model.sheet import Ints, Sheet
from ..words.totals import Says, says_of, subject_of, total_labels
from .leaves import down_to_details
from .paths import ditto_marks, paths_of


class Labelled(NamedTuple):
    """The result's rows that hold a value: where that is from, and the labels beside it."""

    lines: Lines
    places: Lines
    sheet: Sheet
    labels: Ints  # a column for each of the result's other columns,
    own_ids: Ints  # and the same as ids in the source; -1 for a cell that an action wrote


class Mismatch(NamedTuple):
    column: int  # among the labels
    name: str
    rows: Lines  # those that have this name now
    total: int = -1  # the line of the subtotal; -1 where the name is a column's


def mismatch(outline: Outline, result: Labelled) -> Mismatch | None:
    if not result.labels.size:
        return None
    cells, at = np.unique(result.labels, return_inverse=True)
    texts = result.sheet.shown(cells)
    code_of: dict[str, int] = {"": 0}
    codes = np.array([code_of.setdefault(_key(text), len(code_of)) for text in texts])
    codes, at = codes[at].reshape(result.labels.shape), at.reshape(result.labels.shape)
    typed_in = np.where(result.labels >= 0, result.sheet.row[result.labels], -1)
    found = _against_subtotals(outline, result, codes, code_of, typed_in)
    for column, row, total in (*found, *_against_headers(outline, result, codes, typed_in)):
        rows = np.flatnonzero(codes[:, column] == codes[row, column])
        return Mismatch(column, texts[at[row, column]], rows, total)
    return None


def _key(text: str) -> str:
    return text.casefold().strip(" :-–—·•>_.")


def _against_subtotals(
    outline: Outline, result: Labelled, codes: Lines, code_of: dict[str, int], typed_in: Ints
) -> Iterator[tuple[int, int, int]]:
    """A column of labels, a row that has the subtotal's name there, and the subtotal's line."""
    body = outline.body
    is_own = (result.own_ids >= 0) & (typed_in == body.rows[result.lines][:, None]) & (codes > 0)
    by_line = np.argsort(result.lines, kind="stable")
    line_starts = np.searchsorted(result.lines[by_line], np.arange(len(body.ids) + 1))
    by_code = np.argsort(codes, axis=None, kind="stable")
    code_starts = np.searchsorted(codes.ravel()[by_code], np.arange(len(code_of) + 1))
    for total, details, names in _named_subtotals(outline):
        for name, line in names.items():
            if not (code := code_of.get(name)):
                continue
            rows, columns = np.divmod(
                by_code[code_starts[code] : code_starts[code + 1]], codes.shape[1]
            )
            low, high = body.rows[[min(line, total, details[0]), max(total, details[-1])]]
            near = (typed_in[rows, columns] >= low) & (typed_in[rows, columns] <= high)
            rows, columns = rows[near], columns[near]
            if not len(rows):
                continue
            inside = np.concatenate([by_line[line_starts[n] : line_starts[n + 1]] for n in details])
            is_stranger = ~np.isin(result.lines[rows], details) & ~is_own[rows, columns]
            # A parent with amounts of its own may stand among its parts' names, and head no column.
            is_column = not is_own[inside, columns[0]].all()
            if is_stranger.any() or (is_column and not (codes[inside] == code).any(axis=1).all()):
                yield int(columns[0]), int(rows[0]), total
                return


def _named_subtotals(outline: Outline) -> Iterator[tuple[int, list[int], dict[str, int]]]:
    """Each with its details, and with the names that the source has for just these, by line."""
    body, tree = outline.body, outline.rows
    sums = sorted(one for one in tree.equations if not one.minus and tree.repeats[one.total])
    if not sums:
        return
    counted = np.zeros(len(body.ids), bool)
    counted[[part for one in tree.equations for part in one.parts]] = True
    counted &= ~tree.repeats
    details = np.flatnonzero(counted)
    groups = _groups(outline, details)
    own = body.ids[[one.total for one in sums], : max(1, int(outline.holds_values.argmax()))]
    said = total_labels(body.sheet, own).argmax(axis=1)
    labels = body.sheet.shown(own[np.arange(len(own)), said])
    for one, label in zip(sums, labels, strict=True):
        whole = down_to_details(tree, one)
        if whole.minus or not (lines := sorted(line for line in whole.plus if counted[line])):
            continue
        names = dict(groups.get((lines[0], lines[-1], len(lines)), {}))
        if says_of(label) == Says.MAYBE:
            before = int(details[max(int(details.searchsorted(lines[0])) - 1, 0)])
            names.setdefault(_key(subject_of(label)), before + 1 if before < lines[0] else 0)
        yield one.total, lines, names


def _groups(outline: Outline, details: Lines) -> dict[tuple[int, int, int], dict[str, int]]:
    """The names over each run of details, by its first, its last and its length."""
    body, found = outline.body, dict[tuple[int, int, int], dict[str, int]]()
    paths = paths_of(outline)[details]
    paths[~np.isin(paths, outline.parents)] = -1
    heads = [(column, outline.labels.cells) for column in paths.T]
    every, starts = np.arange(len(body.ids)), np.zeros(len(body.ids), bool)
    for cells in body.ids[:, : outline.holds_values.argmax()].T:
        # A label holds until the next in its column, or in one further left.
        texts = np.array(body.sheet.shown(cells), object)
        is_typed = (texts != "") & ~ditto_marks(body.sheet)[cells]
        above = texts[np.maximum.accumulate(every * is_typed)]
        starts |= is_typed & np.append(True, texts[1:] != above[:-1])
        first = np.maximum.accumulate(every * starts)
        heads.append((np.where(is_typed[first], first, -1)[details], cells))
    for over, cells in heads:
        lines, first, counts = np.unique(over, return_index=True, return_counts=True)
        last = len(over) - 1 - np.unique(over[::-1], return_index=True)[1]
        spans = zip(details[first].tolist(), details[last].tolist(), counts.tolist(), strict=True)
        for line, text, span in zip(lines.tolist(), body.sheet.shown(cells[lines]), spans):  # noqa: B905
            if line >= 0:
                found.setdefault(span, {})[_key(text)] = line
    return found


def _against_headers(
    outline: Outline, result: Labelled, codes: Lines, typed_in: Ints
) -> Iterator[tuple[int, int, int]]:
    """All values of one source column have the same label in a column that came of the header."""
    from_header = (typed_in < outline.body.rows.min()).all(axis=0)
    _, first, at = np.unique(result.places, return_index=True, return_inverse=True)
    for column in np.flatnonzero(from_header).tolist():
        odd = np.flatnonzero(codes[:, column] != codes[first[at], column])
        if len(odd):
            yield column, int(odd[0]), -1
