"""Totals: rows that add up other rows are pointed out and, on request, left out."""

import numpy as np
from numpy.typing import NDArray

from ...model.corrections import Action, Corrections
from ...model.draft import Draft, Outcome
from ...model.fate import Fate
from ...model.sheet import Flags, Ints, Kind
from ...model.words import counted, listed, quoted
from ...outline.total_words import Says, total_labels
from ...settings import Settings
from ...values.cells import Floats
from ...values.columns import CHOICES, candidates_for
from .labels import first_own_column, holds_numbers

_LABEL_COLUMNS = 7  # a total's label stands in one of the first few
_SUMMED_COLUMNS = 8  # enough to rule out chance
_REACH = 60  # groups of rows that one total may span, unless it spans all above or below it
_ROUNDING = 0.002  # published parts are rounded, so their sum may miss the total by this share


def leave_out_totals(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    totals, unproven = _find_totals(draft, settings)
    kept = [one.row for one in corrections if one.action == Action.KEEP_ROW]
    asked = np.isin(draft.rows, kept)
    why = []
    if (found := totals & ~asked).any():
        verb = "Left out as totals" if settings.leave_out_totals else "These look like totals"
        why.append(f"{verb}: {_named(draft, found)}.")
    if (totals & asked).any():
        why.append(f"Kept as data, as you asked: {_named(draft, totals & asked)}.")
    if unproven.any():
        why.append(f"Not the sum of the rows nearby, so kept as data: {_named(draft, unproven)}.")
    if not found.any():
        return Outcome(draft, why=tuple(why) or ("No row looks like a total.",))
    rows = counted(int(found.sum()), "total row")
    if not settings.leave_out_totals:
        return Outcome(draft, why=tuple(why), offer=f"found {rows}")
    return Outcome(draft.without_rows(found, Fate.TOTAL), f"left out {rows}", tuple(why))


def _find_totals(draft: Draft, settings: Settings) -> tuple[Flags, Flags]:
    """The totals, and the rows that are named like one but don't add up."""
    says = _said(draft)
    heads = _heads_of_groups(draft)
    if not (says.any() or heads.any()):
        return heads, heads
    numbers = _numbers(draft, settings)
    has_numbers = ~np.isnan(numbers).all(axis=1)
    # Where the word fills a column, as under "Sex: Total", it is what the table is about.
    says[:, (says == Says.TOTAL).all(axis=0)] = Says.NOTHING
    plain = (says == Says.TOTAL).any(axis=1) & has_numbers
    named = says.any(axis=1) & has_numbers
    suspects = named | (heads & has_numbers)
    starts = np.array(~has_numbers)
    # Section labels and levels show where a group starts: their cell stands in several rows.
    changes = np.diff(draft.ids[:, :_LABEL_COLUMNS], axis=0) != 0
    grouping = (~changes & draft.filled[1:, :_LABEL_COLUMNS]).any(axis=0)
    starts[1:] |= changes[:, np.logical_and.accumulate(grouping)].any(axis=1)
    totals = plain | _add_up(numbers, suspects, suspects, starts)
    # A suspect that proved to be plain data belongs in the sums of the others.
    totals |= _add_up(numbers, suspects & ~totals, totals, starts)
    return totals, named & ~totals


def _label_cells(draft: Draft) -> Ints:
    """The first few columns past the section labels, each as a row."""
    first = first_own_column(draft)
    return draft.ids[:, first : first + _LABEL_COLUMNS].T.copy()


def _said(draft: Draft) -> NDArray[np.int8]:
    """What the first cells of each row say. Past a row's own label, only the bare word counts."""
    ids = _label_cells(draft)
    says = total_labels(draft.sheet, ids)
    labelled = np.zeros(len(draft.ids), bool)
    for at, texts in enumerate(draft.sheet.text_id[ids] * (ids >= 0)):
        if at > 1:  # the label may follow a code
            says[at, labelled & (says[at] == int(Says.MAYBE))] = Says.NOTHING
        labelled |= (texts > 0) & (np.diff(texts, prepend=0) != 0)
    return says.T


def _heads_of_groups(draft: Draft) -> Flags:
    """Rows with a label of their own that the next row shares and refines: Europe, then France."""
    ids = _label_cells(draft)
    kinds = draft.sheet.kinds(ids)
    shared = (ids[:-1, :-1] == ids[:-1, 1:]) & (kinds[:-1, :-1] > 0)
    refined = (kinds[1:, :-1] == 0) & (kinds[1:, 1:] == int(Kind.TEXT))
    heads = np.zeros(len(draft.ids), bool)
    heads[:-1] = (shared & refined).any(axis=0)
    return heads


def _numbers(draft: Draft, settings: Settings) -> Floats:
    """Some columns of values, with NaN where a cell is no number."""
    columns: list[Floats] = []
    for at in range(first_own_column(draft) + 1, len(draft.columns)):
        if len(columns) < _SUMMED_COLUMNS and holds_numbers(draft, at):
            one = candidates_for(draft.sheet, draft.ids[:, at], "", settings, CHOICES["number"])
            numbers = np.where(one.cells.kind == Kind.NUMBER, one.cells.number, np.nan)
            if one.readings:
                numbers[one.rows] = one.readings[0].numbers
            columns.append(numbers)
    return np.column_stack(columns) if columns else np.zeros((len(draft.ids), 0))


def _add_up(numbers: Floats, suspects: Flags, skipped: Flags, starts: Flags) -> Flags:
    """Which suspects are, in half of their columns, the sum of a run of rows beside them.

    A run leaves out the skipped rows, and ends at one of them, at the start of a group or at an end
    of the table.
    """
    lines = np.flatnonzero(suspects)
    sums = np.zeros((len(numbers) + 1, numbers.shape[1]))
    np.cumsum(np.where(skipped[:, None], 0, np.nan_to_num(numbers)), axis=0, out=sums[1:])
    ends = np.flatnonzero(np.append(skipped | starts, True))
    own = numbers[lines]
    telling = np.nan_to_num(own) != 0
    near = np.searchsorted(ends, lines)
    reach = min(_REACH, len(ends))
    others = [ends.take(near + step, mode="clip") for step in range(-reach, reach + 1)]
    proven = np.zeros(len(numbers), bool)
    for other in (*others, np.zeros_like(lines), np.full_like(lines, len(numbers))):
        run = np.where(
            (other > lines)[:, None], sums[other] - sums[lines + 1], sums[lines] - sums[other]
        )
        agree = (telling & (np.abs(run - own) <= np.abs(own) * _ROUNDING)).sum(axis=1)
        proven[lines] |= (agree > 0) & (agree * 2 >= telling.sum(axis=1))
    return proven


def _named(draft: Draft, rows: Flags) -> str:
    lines = np.flatnonzero(rows)
    ids = _label_cells(draft)[:, lines]
    telling = total_labels(draft.sheet, ids) + (draft.sheet.kinds(ids) > 0)
    cells = ids[telling.argmax(axis=0), np.arange(len(lines))]
    labelled = zip(draft.rows[lines].tolist(), draft.sheet.shown(cells), strict=True)
    return listed([f"row {row + 1} {quoted(label)}" for row, label in labelled])
