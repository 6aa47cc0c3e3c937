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
from ..values.number_forms import COMMA
from .amounts import Amounts
from .body import body_of
from .columns import column_tree
from .depths import labels_of
from .durations import timed_columns
from .figures import Lines
from .parents import parents_of
from .row_facts import RowFacts
from .rows import row_tree
from .value_columns import value_columns

_SAMPLE_ROWS, _SAMPLE_CELLS = 40, 3000  # they tell what a column holds
_PROBE_COLUMNS, _PROBE_ROWS = 12, 24  # enough to prove a sum; the rest are checked afterwards
_ROW_SAYS = {Decision.TOTAL_ROW: True, Decision.NOT_TOTAL_ROW: False, Decision.KEEP_ROW: False}
_COLUMN_SAYS = {Decision.TOTAL_COLUMN: True, Decision.NOT_TOTAL_COLUMN: False}


def with_outline(draft: Draft, settings: Settings, corrections: Corrections) -> Draft:
    if not draft.ids.size:
        return draft
    body, lines = body_of(draft)
    outliner = cache(partial(_outline, body, draft.columns, settings, corrections))
    result = replace(draft, outliner=outliner, lines=lines)
    return draft.lending_filled(result, slice(None))


def _outline(
    body: AllRows, columns: Sequence[Column], settings: Settings, corrections: Corrections
) -> Outline:
    data = np.flatnonzero(~body.is_section)
    sampled = _spread(data, max(_SAMPLE_ROWS, _SAMPLE_CELLS // body.ids.shape[1]))
    timed = timed_columns(body, sampled)
    amounts = Amounts(body.sheet, body.ids, _decimal_mark(settings, corrections), timed)
    holds_values = value_columns(body, amounts, sampled)
    labels = labels_of(body, holds_values, body.ids[sampled])

    values = np.flatnonzero(holds_values)
    filled = body.sheet.kinds(body.ids[sampled][:, values]) > 0
    probed = values[_fullest(filled.T, _PROBE_COLUMNS)]
    facts = RowFacts(body, labels, holds_values, probed, amounts, _rows_decided(body, corrections))
    rows = row_tree(facts)
    filled &= (rows.roles[sampled] != Role.DERIVED)[:, None]
    across = amounts.figures(sampled[_fullest(filled, _PROBE_ROWS)], values).turned()
    decided = _columns_decided(columns, corrections)
    parents = parents_of(body, labels, rows, facts.closes)
    return Outline(
        body, amounts.decimal_mark, timed, holds_values, labels, parents, rows,
        column_tree(across, body.paths, holds_values, decided),
    )  # fmt: skip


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


def _decimal_mark(settings: Settings, corrections: Corrections) -> str:
    answered = any(one.action == Decision.SET_TYPE and COMMA in one.text for one in corrections)
    return COMMA if answered and settings.decimal_mark == "auto" else settings.decimal_mark


def _rows_decided(body: AllRows, corrections: Corrections) -> dict[int, bool]:
    said = {one.row: _ROW_SAYS[one.action] for one in corrections if one.action in _ROW_SAYS}
    lines = np.flatnonzero(np.isin(body.rows, list(said)) & ~body.is_section)
    return {line: said[body.rows[line]] for line in lines.tolist()}


def _columns_decided(columns: Sequence[Column], corrections: Corrections) -> dict[int, bool]:
    own = [column for column in columns if column.fate != Fate.SECTION]
    return {
        at: _COLUMN_SAYS[one.action]
        for one in corrections
        if one.action in _COLUMN_SAYS
        for at, column in enumerate(own)
        if column.correction(one.action, (one,))
    }
