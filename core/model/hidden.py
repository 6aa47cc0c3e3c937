"""What a file hides within a table: held back from its sheet, and named."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from .grid import among, merge_starts
from .phrases import counted
from .sheet import Flags, Sheet, per_sheet


def holding_back(shown: Sheet, whole: Sheet, *parts: str) -> Sheet:
    """`shown`, which gives way to `whole` under `keep_hidden`. The two may differ in any way.

    `parts` name what only `whole` has, such as "2 rows", and quote none of it.
    """
    return replace(shown, unhidden=whole, hidden_parts=parts)


def holding_back_texts(shown: Sheet, whole_texts: Mapping[int, str]) -> Sheet:
    """The same where only texts differ: by cell id, each with its hidden parts in place."""
    if not whole_texts:
        return shown
    cells = np.array(list(whole_texts), np.int32)
    whole = shown.with_texts(cells, pa.array(whole_texts.values(), pa.large_string()))
    uncited, unstruck = (
        {cell: text for cell, text in texts.items() if cell not in whole_texts}
        for texts in (shown.uncited, shown.unstruck)
    )
    whole = replace(whole, uncited=uncited, unstruck=unstruck)
    return holding_back(shown, whole, f"text in {counted(len(cells), 'cell')}")


def changed(sheet: Sheet, change: Callable[[Sheet], Sheet]) -> Sheet:
    """A change that must hold whether or not the hidden parts are asked for."""
    if sheet.unhidden is None:
        return change(sheet)
    return replace(change(sheet), unhidden=change(sheet.unhidden))


@per_sheet
def hidden_cells(sheet: Sheet) -> Flags:
    """Those in hidden rows and columns, but for merged ones that reach into view."""
    rows, columns = sheet.hidden_rows, sheet.hidden_columns
    hidden = among(sheet.row, rows) | among(sheet.column, columns)
    for cell, (top, left, height, width) in zip(merge_starts(sheet), sheet.merges, strict=True):
        if cell >= 0 and hidden[cell]:
            down, across = range(top, top + height), range(left, left + width)
            hidden[cell] = rows.issuperset(down) or columns.issuperset(across)
    return hidden


def as_asked(sheet: Sheet, keep_hidden: bool) -> Sheet:
    return sheet.unhidden if keep_hidden and sheet.unhidden else sheet
