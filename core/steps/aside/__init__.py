"""Set aside: titles, notes, repeated headers and empty lines leave the table, and are kept."""

import numpy as np

from ...layout.explain.answers import split_at_rows
from ...model.corrections import Corrections, Decision, row_decisions
from ...model.doubt import Doubt
from ...model.draft import Draft, Outcome
from ...model.fate import Fate
from ...model.grid import among, any_in_rows
from ...model.phrases import counted, listed, quoted, rows_named
from ...model.places import column_letter
from ...model.sheet import Flags
from ...settings import Settings
from ..hidden import folded_lines, without_folded_lines, without_hidden_lines
from .repeats import repeated_header_rows
from .spare_columns import without_spare_columns
from .unused_lines import unused_lines

_NOUNS = {
    Fate.TITLE: "title row",
    Fate.NAVIGATION: "navigation row",
    Fate.NOTE: "note row",
    Fate.REPEATED_HEADER: "repeated title row",
    Fate.LEFT_OUT: "row",
}


def set_aside(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    decided = row_decisions(corrections)
    left_out = [row for row, action in decided.items() if action == Decision.LEAVE_OUT_ROW]
    outcomes = [_leave_out(draft, left_out)]
    outcomes.append(without_hidden_lines(outcomes[0].draft, settings.keep_hidden))
    if not settings.keep_filtered:
        outcomes.append(without_folded_lines(outcomes[-1].draft))
    if settings.set_aside:
        for part in (_margins, _repeated_headers, _unused_lines, _empty_rows, _spare_columns):
            outcomes.append(part(outcomes[-1].draft, settings, list(decided)))
    things = [thing for outcome in outcomes[1:] for thing in outcome.did.split("; ") if thing]
    did = [outcomes[0].did, f"set aside {listed(things, most=len(things))}" if things else ""]
    if folded := folded_lines(outcomes[-1].draft):
        did.append(f"kept {folded}")
    return Outcome(
        outcomes[-1].draft,
        ", ".join(filter(None, did)),
        tuple(why for outcome in outcomes for why in outcome.why)
        or ("There are no titles, notes or empty rows here.",) * settings.set_aside,
        tuple(doubt for outcome in outcomes for doubt in outcome.doubts),
    )


def _leave_out(draft: Draft, rows: list[int]) -> Outcome:
    gone = among(draft.rows, rows)
    if not gone.any():
        return Outcome(draft)
    why = f"You left out {rows_named(draft.rows[gone].tolist())}."
    did = f"left out {counted(gone.sum(), 'row')}"
    return Outcome(draft.without_rows(gone, Fate.LEFT_OUT), did, (why,))


def _margins(draft: Draft, settings: Settings, decided: list[int]) -> Outcome:
    layout, things, why = draft.layout, [], list(draft.layout.margins_why)
    if layout.ruler is not None:
        draft = draft.without_columns(draft.source_columns == layout.ruler, Fate.NAVIGATION)
        why.append("The A, B, C row and the 1, 2, 3 column belong to the spreadsheet program.")
    if layout.fields:
        draft = draft.setting_aside(Fate.FIELD, layout.field_cells)
        things.append(counted(len(layout.fields), "field"))
        labels = listed([quoted(field.label) for field in layout.fields])
        why.append(
            f"A label with one value beside it, under it or after a colon is a field: {labels}."
        )
    for fate, noun in _NOUNS.items():
        if rows := [row for row, its in layout.margins.items() if its == fate]:
            gone = among(draft.rows, rows)
            cells = {*draft.ids[gone][draft.filled[gone]].tolist()}.difference(layout.field_cells)
            if count := len({*draft.sheet.row[list(cells)].tolist()}):
                things.append(counted(count, noun))
            draft = draft.without_rows(gone, fate)
    columns = draft.source_columns
    beside = (columns < draft.box.left) | (columns > draft.box.right)
    written = beside & _starts_here(draft).any(axis=0) if beside.any() else beside
    if written.any():
        letters = listed([column_letter(column) for column in columns[written].tolist()])
        things.append(counted(written.sum(), "side column"))
        why.append(f"What stands beside the table, in {letters}, is set aside.")
    draft = draft.without_columns(beside, layout.beside)
    return Outcome(draft, "; ".join(things), tuple(why), layout.margins_doubts)


def _repeated_headers(draft: Draft, settings: Settings, decided: list[int]) -> Outcome:
    if not settings.find_header or draft.layout.is_plain:
        return Outcome(draft)
    gone = repeated_header_rows(draft) & ~among(draft.rows, decided)
    others = np.setdiff1d(np.intersect1d(draft.layout.like_headers, draft.rows[~gone]), decided)
    doubts = tuple(_second_header(draft, int(row)) for row in others[:1])
    if not gone.any():
        return Outcome(draft, doubts=doubts)
    why = f"The header comes again in {rows_named(draft.rows[gone].tolist())}."
    did = counted(gone.sum(), "repeated header row")
    return Outcome(draft.without_rows(gone, Fate.REPEATED_HEADER), did, (why,), doubts)


def _second_header(draft: Draft, row: int) -> Doubt:
    message = f"Row {row + 1} was kept as data, but may be the header of another table."
    return Doubt(
        message, draft.row_place(row), (split_at_rows([row], draft.box, draft.sheet_index),)
    )


def _unused_lines(draft: Draft, settings: Settings, decided: list[int]) -> Outcome:
    if not (rows := sorted({*unused_lines(draft)}.difference(decided))):
        return Outcome(draft)
    why = f"There is nothing but a 0 in {rows_named(rows)}, between the items and their total."
    result = draft.without_rows(among(draft.rows, rows), Fate.LEFT_OUT)
    return Outcome(result, counted(len(rows), "unused line"), (why,))


def _empty_rows(draft: Draft, settings: Settings, decided: list[int]) -> Outcome:
    """Also rows that are only the continuation, or only the start, of cells merged downward."""
    starts = _starts_here(draft)
    gone = ~any_in_rows(starts)
    if len(draft.sheet.spans) and len(draft.columns) > 1:
        goes_on = (draft.ids[:-1] == draft.ids[1:]) | ~draft.filled[:-1]
        at = np.flatnonzero(goes_on.all(axis=1) & ~gone[1:])
        few = starts[at].sum(axis=1) <= starts[at + 1].sum(axis=1)  # or it is a record with blanks
        gone[at[few | draft.sheet.is_one_table]] = True
    gone &= ~among(draft.rows, decided) | ~draft.filled.any(axis=1)
    inside = gone & (draft.rows > draft.box.top) & (draft.rows < draft.box.bottom)
    inside &= ~among(draft.rows, draft.layout.header_rows)
    if not inside.any():
        return Outcome(draft.without_rows(gone))
    why = f"There is no value of its own in {rows_named(draft.rows[inside].tolist())}."
    return Outcome(draft.without_rows(gone), counted(inside.sum(), "empty row"), (why,))


def _spare_columns(draft: Draft, settings: Settings, decided: list[int]) -> Outcome:
    return without_spare_columns(draft)


def _starts_here(draft: Draft) -> Flags:
    """Slots whose value is not the lower part of a merged cell."""
    if not len(draft.sheet.spans):
        return draft.filled
    # Ids rise row by row, so a value from further up has a lower id than the row's first.
    first_ids = np.searchsorted(draft.sheet.row, draft.rows).astype(np.int32)
    starts: Flags = draft.filled & (draft.ids >= first_ids[:, None])
    return starts
