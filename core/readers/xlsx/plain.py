"""Reads a worksheet a cell at a time with lxml: the reference, and the fast reader's fallback."""

from array import array
from collections.abc import Sequence
from html import escape

import numpy as np
import pyarrow as pa

from ...model.places import column_index
from ...model.sheet import Kind
from ..damage import Damaged, whole
from ..dates import stored_moment
from ..progress import Source
from ..room import check_cell_count
from ..safe_xml import Element, attributes, name, stream
from ..worksheet import WorksheetFacts, stored_number
from .cells import FORMULA_TEXT, ISO_DATE, NOT_SHARED, Formula, XlsxCells, row_looks
from .extras import EXTRAS, note_extra
from .package import Relation
from .strings import rich_text, unescaped

MOST_LETTERS = 3  # as in XFD
_DIGITS = "0123456789"
_WHOLE_NUMBERS_A_CELL = 6


def read_cells(
    source: Source, layout: WorksheetFacts, related: dict[str, Relation], formats: Sequence[str]
) -> XlsxCells:
    """Fills in `layout` too. `formats` has the number format of each style in the file."""
    whole_numbers, numbers = array("i"), array("d")
    texts, written = [], []
    row = -1
    for element in stream(source, "row", *EXTRAS):
        if name(element) != "row":
            note_extra(layout, element, related)
            continue
        row = whole(element.get("r"), row + 2) - 1
        layout.note_rows(range(row, row + 1), *row_looks(attributes(element)))
        column = -1
        for cell in element.iterchildren("{*}c"):
            at, column = _place(cell.get("r"), row, column + 1)
            style = whole(cell.get("s"))
            cell_type, stored, formula = _contents(cell)
            number_format = formats[style] if 0 <= style < len(formats) else ""
            kind, number, text = _value(cell_type, stored, number_format)
            shared = whole(text) if cell_type == "s" and text else NOT_SHARED
            if text and shared == NOT_SHARED:
                texts.append(text)
            if formula:
                written.append(_written(cell))
            whole_numbers.extend((at, column, style, kind, shared, formula))
            numbers.append(number)
        check_cell_count(len(numbers))
    by_cell = np.array(whole_numbers, np.int32).reshape(len(numbers), _WHOLE_NUMBERS_A_CELL)
    rows, columns, styles, kinds, shared_ids, formulas = by_cell.T
    return XlsxCells(
        rows,
        columns,
        styles,
        kinds.astype(np.uint8),
        np.array(numbers),
        shared_ids,
        formulas.astype(np.uint8),
        pa.array(texts, pa.large_string()),
        pa.array(written, pa.large_binary()),
    )


def _written(cell: Element) -> bytes:
    """Its formula, as the fast reader keeps one."""
    formula = next(cell.iterchildren("{*}f"))
    return f'<f si="{formula.get("si", "")}">{escape(formula.text or "")}'.encode()


def _place(reference: str | None, row: int, next_column: int) -> tuple[int, int]:
    """A cell with no reference follows the one before it."""
    if not reference:
        return row, next_column
    letters = reference.rstrip(_DIGITS)
    if len(letters) > MOST_LETTERS:
        raise Damaged(f"no cell is called {reference!r}")
    return whole(reference[len(letters) :], row + 1) - 1, column_index(letters.upper())


def _contents(cell: Element) -> tuple[str, str, Formula]:
    """The cell's type, its value as it is stored, and whether a formula gave that."""
    cell_type, stored, has_formula = cell.get("t", "n"), None, False
    for child in cell:
        if (tag := name(child)) == "v":
            stored = stored or unescaped(child.text or "")
        elif tag == "is":
            stored = rich_text(child)
            cell_type = FORMULA_TEXT  # it is text, whatever the cell says of itself
        elif tag == "f":
            has_formula = True
    if not has_formula:
        return cell_type, stored or "", Formula.NONE
    settled = stored or (stored is not None and cell_type == FORMULA_TEXT)  # "" is a result too
    return cell_type, stored or "", Formula.WITH_RESULT if settled else Formula.NO_RESULT


def _value(cell_type: str, stored: str, number_format: str) -> tuple[Kind, float, str]:
    if not stored:
        return Kind.BLANK, 0.0, ""
    if cell_type == "n":
        return stored_number(stored)
    if cell_type == "b":
        return Kind.BOOLEAN, float(stored.strip().lower() not in ("0", "false")), ""
    if cell_type == ISO_DATE:
        return stored_moment(stored, number_format)
    return Kind.ERROR if cell_type == "e" else Kind.TEXT, 0.0, stored
