"""Columns: those a person left out go, those they renamed take the name, links come beside."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..model.corrections import Corrections, Decision
from ..model.draft import Draft, Outcome, added_column
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Kind, Sheet, per_sheet
from ..outline.detect import with_outline
from ..settings import Settings


def arrange_columns(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    draft = with_outline(draft, settings, corrections)  # while every column is still there
    did, why = [], []
    if settings.keep_links:
        width = len(draft.columns)
        draft = _with_link_columns(draft, corrections)
        if added := len(draft.columns) - width:
            did.append(f"added {counted(added, 'column')} of links")
            why.append("Each column with links has their addresses beside it.")

    gone = [bool(c.correction(Decision.LEAVE_OUT_COLUMN, corrections)) for c in draft.columns]
    if any(gone) and not all(gone):
        names = [quoted(name) for name, out in zip(draft.names, gone, strict=True) if out]
        draft = draft.without_columns(np.array(gone), Fate.LEFT_OUT)
        did.append(f"left out {counted(len(names), 'column')}")
        why.append(f"You left out {listed(names)}.")
    elif any(gone):
        why.append("You left out every column, but a table needs one, so they all stay.")

    renames = [column.correction(Decision.RENAME, corrections) for column in draft.columns]
    if new_names := [quoted(rename.text) for rename in renames if rename]:
        columns = (
            replace(column, name=rename.text) if rename else column
            for column, rename in zip(draft.columns, renames, strict=True)
        )
        draft = replace(draft, columns=tuple(columns))
        did.append(f"renamed {counted(len(new_names), 'column')}")
        why.append(f"You gave the {'names' if len(new_names) > 1 else 'name'} {listed(new_names)}.")
    return Outcome(draft, ", ".join(did), tuple(why) or ("No column is left out or renamed.",))


def _with_link_columns(draft: Draft, corrections: Corrections) -> Draft:
    if not draft.sheet.links:
        return draft
    address_of = np.full(len(draft.sheet.kind) + 1, -1, np.int32)
    address_of[list(draft.sheet.links)] = len(draft.sheet.kind) + np.arange(len(draft.sheet.links))
    columns, ids = [], []
    for column, name, cells in zip(draft.columns, draft.names, draft.ids.T, strict=True):
        columns.append(column)
        ids.append(cells)
        if (address_of[cells] >= 0).any():
            columns.append(added_column(f"{name} link", corrections))
            ids.append(address_of[cells])
    sheet = _with_address_cells(draft.sheet)
    return replace(draft, sheet=sheet, columns=tuple(columns), ids=np.column_stack(ids))


@per_sheet
def _with_address_cells(sheet: Sheet) -> Sheet:
    """One more cell for each link, after the source's cells and in the slot of the linked one."""
    linked = np.array(list(sheet.links), np.int32)
    every = np.append(np.arange(len(sheet.kind)), linked).astype(np.intp)
    longer = replace(
        sheet,
        row=sheet.row[every],
        column=sheet.column[every],
        kind=np.append(sheet.kind, np.full(len(linked), Kind.TEXT, np.uint8)),
        number=sheet.number[every],
        text_id=sheet.text_id[every],
        style_id=sheet.style_id[every],
    )
    added = np.arange(len(sheet.kind), len(every), dtype=np.int32)
    return longer.with_texts(added, pa.array(sheet.links.values(), pa.large_string()))
