"""Headings that have their number in a cell of its own, as in a bill of quantities."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ...layout.evidence.block import Positions
from ...layout.evidence.cells import cells_of
from ...layout.evidence.shapes import Shape
from ...model.draft import Draft
from ...model.fate import Fate
from ...model.sheet import Flags, Ints

_NUMBERING = re.compile(
    r"[(（]?((\d{1,3}|[A-Z]|[IVX]{1,5})([.-]\d{1,3})*|[a-zА-ЯⅠ-Ⅻ一二三四五六七八九十])[.)）、]?"
)
_LONGEST = 12  # characters


def numbered_labels(draft: Draft, first: Ints, others: Flags) -> Ints:
    """For each row of just a number and a text, the text's id; -1 for all other rows.

    `others` are the slots that show something besides the row's `first` cell.
    """
    labels = np.full(len(first), -1, np.int32)
    if len(draft.columns) < 3:
        return labels
    cells, rows = cells_of(draft.sheet), np.arange(len(first))
    second = draft.ids[rows, others.argmax(axis=1)]
    last = draft.ids[rows, -1 - others[:, ::-1].argmax(axis=1)]
    wordy = (cells.shape[second] == Shape.WORDS) | (cells.shape[second] == Shape.MIXED)
    fits = (second == last) & (second != first) & wordy & (cells.length(first) <= _LONGEST)
    at = np.flatnonzero(fits & draft.filled[:, 0])
    at = at[[bool(_NUMBERING.fullmatch(text)) for text in cells.texts(first[at])]]
    labels[at] = second[at]
    return labels


def number_order(draft: Draft, first: Ints, at: Positions) -> tuple[Flags, Flags]:
    """For these rows, whether the next row is numbered under them, and whether level with them."""
    three = first[np.minimum(at[:, None] + [0, 1, 2], len(first) - 1)]
    order = np.array([_order(*texts) for texts in cells_of(draft.sheet).texts(three).tolist()])
    return order > 0, order < 0


def _order(number: str, following: str, after: str) -> int:
    if not _NUMBERING.fullmatch(following):
        return 0
    ours, theirs, third = (
        re.sub(r"(\.0+)+$", "", text.strip("(（.)）、")) for text in (number, following, after)
    )
    starts_over = ours[0].isdigit() != theirs[0].isdigit() or (theirs, third) == ("1", "2")
    return 1 if theirs.startswith((f"{ours}.", f"{ours}-")) or starts_over else -1


def with_numbers_joined(draft: Draft, is_section: Flags) -> Draft:
    """A section row of a number and a text gets one label, "2 Roof", in the number's place."""
    at = np.flatnonzero(is_section)
    rows, filled = draft.ids[at], draft.filled[at]
    first = rows[np.arange(len(at)), filled.argmax(axis=1)]
    others = filled & (rows != first[:, None])
    labels = numbered_labels(draft.without_rows(~is_section), first, others)
    found = labels >= 0
    at, first, labels = at[found], first[found], labels[found]
    if not len(at):
        return draft
    pairs = zip(draft.sheet.shown(first), draft.sheet.shown(labels), strict=True)
    sheet = draft.sheet.with_texts(labels, pa.array(map(" ".join, pairs), pa.large_string()))
    ids = draft.ids.copy()
    ids[at] = np.where(ids[at] == first[:, None], labels[:, None], ids[at])
    return replace(draft, sheet=sheet, ids=ids).setting_aside(Fate.SECTION, first)
