"""Which rows of the data are labels for the rows below them."""

from collections.abc import Iterable

import numpy as np

from ...layout.evidence.block import Positions
from ...layout.evidence.cells import cells_of
from ...layout.evidence.clues import Clue
from ...layout.evidence.shapes import Shape
from ...layout.evidence.wording import SENTENCE
from ...model.draft import Draft
from ...model.grid import any_in_rows
from ...model.sheet import Flags, Ints
from ...outline.total_words import name_totals

_SAMPLE_ROWS = 200
_LINE = 20  # characters; a shorter label had no need to wrap


def first_cells(draft: Draft) -> Ints:
    first: Ints = draft.ids[np.arange(len(draft.rows)), draft.filled.argmax(axis=1)]
    return first


def lone_rows(draft: Draft) -> Flags:
    """Rows that show one value and nothing else."""
    others = (draft.ids != first_cells(draft)[:, None]) & draft.filled
    return any_in_rows(draft.filled) & ~any_in_rows(others)


def section_clues(draft: Draft, at: Positions, lone: Flags) -> list[Clue]:
    """For these lone rows, what makes each a section row and what makes it plain data."""
    cells, first = cells_of(draft.sheet), first_cells(draft)
    data = np.flatnonzero(~lone & draft.filled.any(axis=1))
    sample = data[:: len(data) // _SAMPLE_ROWS + 1]
    below = data[np.minimum(np.searchsorted(data, at), len(data) - 1)]
    ids, column = first[at], draft.filled[at].argmax(axis=1)
    texts, shape, length = cells.texts(ids), cells.shape[ids], cells.length(ids)
    covers = draft.filled[at].sum(axis=1)
    usual_cover = (draft.ids[below] == first[below, None]).sum(axis=1)
    across = (covers > usual_cover) & (2 * covers > len(draft.columns))

    shapes = cells.shape[draft.ids[sample]]
    numeric = 2 * (shapes >= Shape.DATE).sum(axis=0) > (shapes >= Shape.WORDS).sum(axis=0)
    wordy = shape < Shape.DATE
    among_numbers = numeric[column] & wordy & (shape > Shape.SIGN)
    like_a_value = numeric[column] & ~wordy & (covers == 1) & (column > 0)
    like_a_code = (shape >= Shape.MIXED) & (shape == cells.shape[first[below]]) & (covers == 1)
    like_a_code &= length == cells.length(first[below])
    counts = draft.filled[sample].sum(axis=1)
    sparse = (counts <= max(2, counts.max() / 3)).mean() * (counts.max() > 2)

    deeper = _stand_deeper(draft, below, at)
    steps = np.diff(draft.rows, prepend=draft.rows[0])
    after_gap = (steps[at] > 1) & ((steps <= 1).mean() > 0.6)
    in_run = np.append(False, lone[:-1])[at] | np.append(lone[1:], False)[at]
    in_groups = lone[0] and len(at) > 1 and not np.isin(np.diff(at, append=len(lone)), 2).any()
    all_rows = np.ones(len(at))
    return [
        Clue("", -1.0, all_rows),  # taking a row out needs a reason
        Clue("is merged across the table", 3.0, across),
        Clue("is styled unlike the data", 2.0, _stand_out(draft, ids, first[sample])),
        Clue("has indented rows under it", 2.0, deeper),
        Clue("ends in a colon", 1.0, np.array([text.endswith((":", "：")) for text in texts])),
        Clue("has an empty row above it", 1.0, after_gap),
        Clue("is one of several that each head some rows", 0.75, all_rows * in_groups),
        Clue("has none of the table's numbers", 0.75, wordy & numeric[1:].any()),
        Clue("has words in a column of numbers", 1.5, among_numbers),
        Clue(
            "is a value like the others in its column", -3.0, like_a_value | (shape <= Shape.SIGN)
        ),
        Clue("is a code like the one below", -1.5, like_a_code),
        Clue("tells more about the row above", -5.0, (length > SENTENCE) & (at > 0) & ~lone[0]),
        Clue("is a label that runs on in the next row", -3.0, _run_on(draft, at, texts) & ~across),
        Clue("is like other rows with few values", -1.5, all_rows * min(3 * sparse, 1)),
        Clue("has no data right under it", -0.5, in_run),
        Clue("has no data under it", -9.0, at > data[-1]),
        Clue("is a total", -2.0, name_totals(texts) & ~deeper & (covers == 1)),
    ]


def _run_on(draft: Draft, at: Positions, texts: Iterable[str]) -> Flags:
    """A long text after which just one label starts in lower case."""
    following = first_cells(draft)[np.minimum(at[:, None] + [1, 2], len(draft.rows) - 1)]
    pairs = cells_of(draft.sheet).texts(following)
    return np.array(
        [
            len(text) > _LINE and text[-1] != ":" and one[:1].islower() and not two[:1].islower()
            for text, (one, two) in zip(texts, pairs, strict=True)
        ]
    )


def _stand_out(draft: Draft, labels: Ints, usual_labels: Ints) -> Flags:
    looks, usual = map(cells_of(draft.sheet).looks, (labels, usual_labels))
    found = np.zeros(len(labels), bool)
    for look in ("bold", "italic", "th", "fill", "centred"):
        found |= (looks[look] > 0) & ((looks[look][:, None] == usual[look]).mean(axis=1) < 0.6)
    return found


def _stand_deeper(draft: Draft, lower: Positions, upper: Positions) -> Flags:
    depth = depths(draft)
    return (depth[lower] > depth[upper]) | (outline(draft, lower) > outline(draft, upper))


def depths(draft: Draft) -> Positions:
    """Ranks the rows by where their first value starts: its column, and then its indent."""
    indents = cells_of(draft.sheet).looks(first_cells(draft))["indent"]
    return np.asarray(draft.filled.argmax(axis=1) * (indents.max() + 1) + indents)


def outline(draft: Draft, at: Positions) -> Ints:
    """How deep these rows lie in the workbook's own grouping."""
    levels = draft.sheet.outline_levels
    return np.array([levels.get(row, 0) for row in draft.rows[at].tolist()], np.int32)
