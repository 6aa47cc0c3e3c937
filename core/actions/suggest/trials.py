"""Each action's proposals, tried on a sample, alone and in the chains that belong together."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from ...model.draft import Draft
from ...model.outline import Role
from ...model.phrases import listed, quoted
from ..action import Action, apply
from ..copies import LeaveOutCopies
from ..evidence.headers import header_is_record, is_data
from ..evidence.rows import closing_column, typed_once
from ..evidence.within import parts_in_cells
from ..fill_down import FillDown
from ..fill_up import FillUp
from ..filter_rows import BLANK, FilterRows
from ..fold_rows import FoldRows
from ..footnotes import SplitFootnotes
from ..forms import ReadForms
from ..header_row import HeaderAsRow, RowAsHeader
from ..headings import HeadingsAsColumn
from ..join_wrapped import JoinWrapped
from ..leave_out import LeaveOutColumns
from ..pivot import Pivot
from ..pivot_ready import for_a_pivot_table
from ..sample import first_rows, sample_of
from ..split_column import SplitColumn
from ..split_rows import SplitRows
from ..totals import LeaveOutTotals, has_totals
from ..transpose import Transpose
from ..unpivot import Unpivot
from ..unpivot_measures import UnpivotMeasures
from . import tidiness
from .tidiness import Fault, gain

FOR_A_PIVOT_TABLE = "Make it ready for a pivot table"

# With the fault that each aims at. These come after the rows are made whole,
_RESHAPING: dict[type[Action], Fault] = {
    Unpivot: tidiness.values_across,
    UnpivotMeasures: tidiness.sets_across,
    Pivot: tidiness.names_down,
    SplitRows: tidiness.lists,
}
# these need the rows as they stand,
_FOLDING: dict[type[Action], Fault] = {
    ReadForms: tidiness.labels_in_cells,
    FoldRows: tidiness.tall_records,
}
# and these stand alone.
_TIDYING: dict[type[Action], Fault] = {
    JoinWrapped: tidiness.stray_rows,
    FilterRows: tidiness.stray_rows,
    LeaveOutCopies: tidiness.copies,
    SplitFootnotes: tidiness.footnotes,
}
_BY_OUTLINE = 0.6  # the gain of what the sums and levels prove, which no sample shows
_RUNNER_UP = 0.7  # of the gain of an action's second proposal
_SURE = 0.45  # finished lists often show this much of these faults:
_LONG_SHOTS = (tidiness.values_across, tidiness.lists)
_DOUBTED = 0.1
_MOST_SPLITS = 3


@dataclass(frozen=True)
class Trial:
    draft: Draft  # the sample, after the actions
    actions: tuple[Action, ...] = ()
    gain: float = 0
    label: str = ""
    is_long_shot: bool = False  # so offered only where the table needs reshaping anyway

    def then(self, action: Action, aim: Fault | None = None) -> "Trial":
        """As it was, if the action changes nothing."""
        outcome = apply(action.pinned(self.draft), self.draft)
        if not outcome.did or not len(outcome.draft.rows):
            return self
        gained = gain(sample_of(self.draft), outcome.draft, aim) if aim else 0
        gained -= _DOUBTED * bool(outcome.doubts)
        label = action.offer(self.draft)
        return Trial(outcome.draft, (*self.actions, action), self.gain + gained, label)

    def gaining(self, more: float, label: str = "") -> "Trial":
        return replace(self, gain=self.gain + more, label=label or self.label)


def trials_of(table: Draft) -> Iterator[Trial]:
    start = Trial(sample_of(table))
    chain = tuple(for_a_pivot_table(table))
    by_outline = [
        replace(one, also_across=False) if isinstance(one, LeaveOutTotals) else one
        for one in chain
        if not isinstance(one, Unpivot | Pivot)
        and (has_totals(table) or type(one) is not LeaveOutTotals)
    ]
    outlined = _by_outline(table, by_outline)
    if chain:
        yield _for_a_pivot_table(table, chain, outlined)
    whole = _with_whole_rows(outlined, start.draft)
    if whole.actions != outlined.actions:
        yield whole
    for base in (whole, *_each(start, [RowAsHeader])):
        for trial in (_less_total_columns(one, table) for one in _proposed(base, _RESHAPING)):
            drops = any(isinstance(one, LeaveOutTotals) for one in trial.actions)
            yield trial.gaining(0, trial.label + ", without total rows" * drops)
    headless = list(_each(start, [HeaderAsRow]))
    for base in headless:
        yield from _proposed(base.gaining(0.02), _FOLDING)
    if not header_is_record(start.draft):
        yield from _proposed(start, _FOLDING)
    # Side by side, totals count nothing twice; but accounts by period are better off without.
    has_periods = any(map(is_data, start.draft.names[1:3]))
    swapped = start.gaining(0 if has_periods else outlined.gain)
    yield from _proposed(swapped, {Transpose: tidiness.fields_down})
    yield from _proposed(start, _TIDYING)
    for base in (*headless, start):
        yield from _splits(base)


def _each(base: Trial, kinds: Collection[type[Action]]) -> Iterator[Trial]:
    tried = (base.then(action) for kind in kinds for action in kind.propose(base.draft))
    return (trial for trial in tried if trial is not base)


def _proposed(base: Trial, aims: dict[type[Action], Fault]) -> Iterator[Trial]:
    for kind, aim in aims.items():
        for nth, action in enumerate(kind.propose(base.draft)):
            if (gained := (trial := base.then(action, aim)).gain - base.gain) > 0.1:
                trial = trial.gaining(gained * (_RUNNER_UP**nth - 1))
                is_long_shot = aim in _LONG_SHOTS and aim(base.draft) < _SURE
                yield replace(trial, gain=gained, is_long_shot=True) if is_long_shot else trial


def _by_outline(table: Draft, actions: list[Action]) -> Trial:
    """They work on the table's own cells, which its outline knows. In rows that the sample lacks,
    or in each table of a combined one, they may do what they don't do here."""
    trial = Trial(first_rows(table))
    for action in actions:
        trial = trial.then(action)
    return Trial(
        sample_of(trial.draft if actions else table), tuple(actions), _BY_OUTLINE * bool(actions)
    )


def _less_total_columns(trial: Trial, table: Draft) -> Trial:
    """Unpivoted, a column of totals would stand among its parts and count them twice."""
    outline = table.outline
    if not (outline and outline.columns.repeats.any() and isinstance(trial.actions[-1], Unpivot)):
        return trial
    places = (outline.places.get(column.key) for column in table.columns)
    totals = {
        column.identity
        for column, place in zip(table.columns, places, strict=True)
        if place is not None and outline.columns.roles[place] == Role.TOTAL
    }
    if not (moved := totals - {column.identity for column in trial.draft.columns}):
        return trial
    *first, unpivot = trial.actions
    actions = (*first, LeaveOutColumns(tuple(sorted(moved))), unpivot)
    without = reduce(Trial.then, actions, Trial(first_rows(table)))
    return (
        replace(trial, draft=sample_of(without.draft), actions=actions, label=without.label)
        if without.actions[-1:] == (unpivot,)
        else trial
    )


def _for_a_pivot_table(table: Draft, chain: tuple[Action, ...], outlined: Trial) -> Trial:
    actions = [replace(one, skip_blanks=True) if isinstance(one, Unpivot) else one for one in chain]
    trial = _by_outline(table, actions)
    gained = 0.0
    if any(isinstance(one, Unpivot) for one in chain):
        is_summed = any(isinstance(one, LeaveOutTotals) and one.also_across for one in chain)
        times = len(trial.draft.rows) / max(len(outlined.draft.rows), 1)  # two parts prove less
        gained = gain(outlined.draft, trial.draft, tidiness.values_across)
        gained = max(gained, is_summed * min(_BY_OUTLINE, 0.2 * times))
    return replace(trial, gain=outlined.gain + gained + 0.02, label=FOR_A_PIVOT_TABLE)


def _with_whole_rows(trial: Trial, start: Draft) -> Trial:
    """Each with all its labels: those of a heading, or typed once above or below."""
    for action in HeadingsAsColumn.propose(trial.draft):
        trial = trial.then(action, tidiness.headings)
    for fill in FillUp.propose(trial.draft):
        trial = _less_label_rows(trial.then(fill, tidiness.blank_labels), start, fill.columns[0])
    if names := tuple(trial.draft.names[at] for at in typed_once(trial.draft)):
        filled = trial.then(FillDown(names), tidiness.blank_labels)
        if filled is not trial:
            trial = filled.gaining(0, f"Fill {listed(names, most=2)} down")
    for at in typed_once(start)[:1]:
        has_own_values = (start.filled[start.filled[:, at]].any(axis=0)).sum() > len(
            typed_once(start)
        )
        trial = trial if has_own_values else _less_label_rows(trial, start, start.names[at])
    return trial


def _less_label_rows(trial: Trial, start: Draft, labels: str) -> Trial:
    """Rows that only held the label have nothing left to say once it stands beside its records."""
    if labels not in start.names or not trial.actions:
        return trial
    if (closing := closing_column(start, start.names.index(labels))) is None:
        return trial
    without = trial.then(FilterRows(start.names[closing], test=BLANK))
    label = f"Put {labels} in every row, and leave out the rows that it had to itself"
    return trial if without is trial else without.gaining(0.05, label)


def _splits(base: Trial) -> Iterator[Trial]:
    """Each by itself, and with the splits of its own parts."""
    if base.actions and len(base.draft.columns) > 1:
        return
    cuts = parts_in_cells(base.draft)
    for split, cut in zip(SplitColumn.propose(base.draft), cuts, strict=False):
        # What a split brings to light was there before, so it doesn't count against it.
        gained = tidiness.PARTS * cut.strength
        if base.actions:  # the name is a first row only if it splits as the others do
            top = base.draft.sheet.shown(base.draft.ids[0])[0]
            if not all(mark in top for mark in (*cut.labels, cut.at)) or not (cut.labels or cut.at):
                continue
            gained += 0.02 if cut.labels or any(map(str.isdigit, top)) else -0.1
        yield (trial := (first := base.then(split)).gaining(gained))
        others = set(base.draft.names) - {split.column}
        for _ in range(_MOST_SPLITS):
            further = (one for one in SplitColumn.propose(trial.draft) if one.column not in others)
            trial = trial.then(one) if (one := next(further, None)) else trial
        if trial.actions != first.actions:
            count = len(trial.draft.columns) - len(others)
            yield trial.gaining(0.01, f"Split {quoted(split.column)} into {count} columns")
