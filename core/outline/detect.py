"""The outline of a table, worked out once, before any step reshapes it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ..model.corrections import Corrections, Decision
from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.outline import AllRows, Outline, Role
from ..model.sheet import Flags
from ..settings import Settings
from ..values.choices import CHOICES
from ..values.decimal_marks import column_marks
from .amounts import Amounts
from .body import body_of
from .columns import column_tree
from .depths import labels_of, nested_by_totals
from .durations import timed_columns
from .figures import Lines
from .parents import parents_of
from .row_facts import RowFacts
from .rows import row_tree
from .running import balances, sums_to_date
from .value_columns import numbered_labels, value_columns

_SAMPLE_ROWS, _SAMPLE_CELLS = 40, 3000  # they tell what a column holds
_PROBE_COLUMNS, _PROBE_ROWS = 12, 24  # enough to prove a sum; the rest are checked afterwards
_ROW_SAYS = {Decision.TOTAL_ROW: True, Decision.NOT_TOTAL_ROW: False, Decision.KEEP_ROW: False}
_COLUMN_SAYS = {Decision.TOTAL_COLUMN: True, Decision.NOT_TOTAL_COLUMN: False}


def with_outline(draft: Draft, settings: Settings, corrections: Corrections) -> Draft:
    if not draft.ids.size:
        return draft
    body, lines = body_of(draft)
    outliner = cache(partial(_outline, body, draft.columns, settings, corrections))
    return replace(draft, outliner=outliner, lines=lines)


def _outline(
    body: AllRows, columns: Sequence[Column], settings: Settings, corrections: Corrections
) -> Outline:
    data = np.flatnonzero(~body.is_section)
    sampled = _spread(data, max(_SAMPLE_ROWS, _SAMPLE_CELLS // body.ids.shape[1]))
    timed = timed_columns(body, sampled)
    amounts = Amounts(body.sheet, body.ids, _decimal_marks(body, columns, settings), timed)
    holds_values = value_columns(body, amounts, sampled)
    labels = labels_of(body, holds_values, body.ids[sampled])

    values = np.flatnonzero(holds_values)
    running, to_date = np.zeros((2, len(holds_values)), bool)
    top = amounts.cells(data[:_SAMPLE_ROWS], values).numbers.T
    running[values] = balances(top)
    if running.any():
        to_date[values] = sums_to_date(top)
    filled = body.sheet.kinds(body.ids[sampled][:, values]) > 0
    adding = running[values] == running[values].all()
    probed = values[adding][_fullest(filled.T[adding], _PROBE_COLUMNS)]
    if running.any():  # paid in is seldom filled, but is no less an amount than paid out
        probed = values[adding][:_PROBE_COLUMNS]
    decided = _rows_decided(body, corrections)
    facts = RowFacts(body, labels, holds_values, probed, running, amounts, decided)
    rows = row_tree(facts)

    filled &= (rows.roles[sampled] != Role.DERIVED)[:, None]
    tried = _fullest(filled, _PROBE_ROWS)
    unseen = filled[:, filled.any(axis=0) & ~filled[tried].any(axis=0)]
    tried = sampled[
        np.union1d(tried, unseen.argmax(axis=0)[:_PROBE_ROWS]) if unseen.size else tried
    ]
    across = column_tree(
        body, amounts, tried, holds_values, to_date, _columns_decided(columns, corrections)
    )
    holds_values = holds_values & ~numbered_labels(body, holds_values, rows, across, sampled)
    closes = facts.closes
    labels = nested_by_totals(body, labels, holds_values, closes)
    parents = parents_of(body, labels, rows, closes)
    return Outline(
        body, amounts.decimal_mark, timed, holds_values, labels, parents, rows, across, running
    )


def _spread(lines: Lines, most: int) -> Lines:
    """At uneven steps, so as not to meet only the subtotals."""
    if len(lines) <= most:
        return lines
    at = np.linspace(0, len(lines) - 1, most) + np.arange(most) % 3 * (len(lines) > 3 * most)
    return lines[np.minimum(at.astype(np.intp), len(lines) - 1)]


def _fullest(filled: Flags, most: int) -> Lines:
    counts = filled.sum(axis=1)
    least = np.sort(counts)[-most:].min(initial=counts.max(initial=0))
    return _spread(np.flatnonzero(counts >= max(1, 0.8 * least)), most)


def _decimal_marks(body: AllRows, columns: Sequence[Column], settings: Settings) -> tuple[str, ...]:
    own = [column for column in columns if column.fate != Fate.SECTION]
    names = [column.name or " ".join(column.path) for column in own]
    choices = [CHOICES.get(column.read_as) for column in own]
    return column_marks(body.sheet, body.ids[~body.is_section], names, choices, settings)


def _rows_decided(body: AllRows, corrections: Corrections) -> dict[int, bool]:
    said = {one.row: _ROW_SAYS[one.decision] for one in corrections if one.decision in _ROW_SAYS}
    lines = np.flatnonzero(np.isin(body.rows, list(said)) & ~body.is_section)
    return {line: said[body.rows[line]] for line in lines.tolist()}


def _columns_decided(columns: Sequence[Column], corrections: Corrections) -> dict[int, bool]:
    own = [column for column in columns if column.fate != Fate.SECTION]
    return {
        at: _COLUMN_SAYS[one.decision]
        for one in corrections
        if one.decision in _COLUMN_SAYS
        for at, column in enumerate(own)
        if column.correction(one.decision, (one,))
    }
