"""Which rows of the data are labels for the rows below them, and how deep each stands."""

import numpy as np

from ..draft import Draft
from ..sheet import Flags, Ints
from .block import Positions
from .cells import cells_of
from .clues import Clue
from .shapes import Shape
from .wording import TOTAL, starting

_LABEL_COLUMNS = 3


def first_cells(draft: Draft) -> Ints:
    return draft.ids[np.arange(len(draft.rows)), draft.filled.argmax(axis=1)]


def lone_rows(draft: Draft) -> Flags:
    """Rows that show one text and nothing else."""
    first = first_cells(draft)
    lone: Flags = ((draft.ids == first[:, None]) | ~draft.filled).all(axis=1)
    return lone & draft.filled.any(axis=1)


def section_clues(draft: Draft, at: Positions, lone: Flags) -> list[Clue]:
    """For these lone rows, what makes each a section row and what makes it plain data."""
    cells, first = cells_of(draft.sheet), first_cells(draft)
    data = np.flatnonzero(~lone & draft.filled.any(axis=1))
    below = data[np.minimum(np.searchsorted(data, at), len(data) - 1)]
    ids, column = first[at], draft.filled[at].argmax(axis=1)
    looks, theirs = cells.looks(ids), cells.looks(first[below])
    covers = draft.filled[at].sum(axis=1)
    usual_cover = (draft.ids[below] == first[below, None]).sum(axis=1)
    sample = data[:: len(data) // 200 + 1]
    counts = draft.filled[sample].sum(axis=1)
    sparse = float((counts <= max(2, np.max(counts) / 3)).mean()) * (np.max(counts) > 2)
    shape = cells.shape[draft.ids[sample]]
    numeric = (shape >= Shape.DATE).sum(axis=0) > (shape >= Shape.WORDS).sum(axis=0) / 2
    usual = cells.looks(first[sample])
    stands_out = np.any(
        [
            (looks[look] > 0) & ((looks[look][:, None] == usual[look]).mean(axis=1) < 0.6)
            for look in ("bold", "italic", "th", "fill")
        ],
        axis=0,
    )
    deeper = (theirs["indent"] > looks["indent"]) | (draft.filled[below].argmax(axis=1) > column)
    deeper |= _outline(draft, below) > _outline(draft, at)
    texts = cells.texts(ids)
    in_run = np.append(False, lone[:-1])[at] | np.append(lone[1:], False)[at]
    after_gap = np.diff(draft.rows, prepend=draft.rows[0])[at] > 1
    tight = (np.diff(draft.rows) == 1).mean() > 0.6
    wordy = cells.shape[ids] < Shape.DATE
    return [
        Clue("", -1.0, np.ones(len(at))),
        Clue(
            "is merged across the table",
            3.0,
            (covers > usual_cover) & (2 * covers > len(draft.columns)),
        ),
        Clue("is bold, filled or italic where the data is not", 2.0, stands_out),
        Clue("has indented rows under it", 2.0, deeper),
        Clue("ends in a colon", 1.0, np.array([text.endswith((":", "：")) for text in texts])),
        Clue("has an empty row above it", 1.0, after_gap & tight),
        Clue("is the first row under the header", 0.75, at == 0),
        Clue("has none of the table's numbers", 0.75, np.full(len(at), numeric[1:].any()) & wordy),
        Clue(
            "has words in a column of numbers",
            1.5,
            numeric[column] & wordy & (cells.shape[ids] > Shape.SIGN),
        ),
        Clue(
            "is a value like the others in its column",
            -3.0,
            numeric[column] & ~wordy & (covers == 1) & (column > 0),
        ),
        Clue("is only a mark", -4.0, cells.shape[ids] <= Shape.SIGN),
        Clue("is like other rows with few values", -1.5, np.full(len(at), min(3 * sparse, 1))),
        Clue("has no data right under it", -0.5, in_run),
        Clue("has no data under it", -9.0, at > data[-1]),
        Clue("is a total", -2.0, starting(TOTAL, texts) & ~deeper & (covers == 1)),
    ]


def _outline(draft: Draft, at: Positions) -> Ints:
    levels = draft.sheet.outline_levels
    return np.array([levels.get(row, 0) for row in draft.rows[at].tolist()], np.int32)


def section_labels(draft: Draft, is_section: Flags) -> Ints:
    """For each row and each level, the id of the section label that it stands under, or -1."""
    cells, first = cells_of(draft.sheet), first_cells(draft)
    looks = cells.looks(first)
    depth = draft.filled.argmax(axis=1) * 1000 + looks["indent"]
    starts = np.flatnonzero(is_section).tolist()
    open_ones: list[tuple[object, int]] = []  # the look and the row of each, outermost first
    stretches = []
    for at, stop in zip(starts, [*starts[1:], len(first)], strict=True):
        level = draft.sheet.outline_levels.get(int(draft.rows[at]), 0)
        look = (level, int(depth[at]), *looks[at][["bold", "italic", "fill", "size"]].item())
        # Labels that look alike are on one level, unless one stands right under the other.
        alike = [
            n
            for n, (its, row) in enumerate(open_ones)
            if its == look and not is_section[row:at].all()
        ]
        run = next(
            n
            for n in range(stop + 1 - at + len(starts))
            if not is_section[at + n : at + n + 1].any()
        )
        outer = [n for n, (_, row) in enumerate(open_ones) if depth[row] > depth[at]]
        keep = min([alike[max(len(alike) - run, 0)]] if alike else [len(open_ones)])
        open_ones = [*open_ones[: min([keep, *outer])], (look, at)]
        stretches.append((at, stop, [row for _, row in open_ones]))
    labels = np.full((len(first), max(len(rows) for *_, rows in stretches)), -1, np.int32)
    for at, stop, rows in stretches:
        for level, row in enumerate(rows):
            end = stop
            if row + 1 < len(first) and depth[row + 1] > depth[row]:
                # Where a section's rows are indented, it ends with the indent.
                back = np.flatnonzero(depth[row + 1 : stop] <= depth[row])
                end = row + 1 + int(back[0]) if len(back) else stop
            labels[at:end, level] = first[row]
    return labels
