"""What a grid's cells say: as the sheet showed them before, and as Excel will show them after."""

import numpy as np

from ..model.draft import Typed
from ..model.hidden import hidden_cells
from ..model.sheet import Ints, Kind, Sheet, Value, as_text
from ..steps.hidden import MASK, is_hidden
from ..table import Table
from ..values.formats import as_displayed, formatted
from ..values.number_forms import PERCENT
from ..values.parts import NUMBER, Varied, python_values
from ..values.texts import shown

LONGEST_TEXT = 300

Texts = list[tuple[str, bool]]  # each with whether it stands for a number, date or time


def sheet_texts(sheet: Sheet, ids: Ints) -> Texts:
    numeric = (sheet.kinds(ids) >= Kind.NUMBER).tolist()
    texts = (cut_short(text or "") for text in as_displayed(sheet, ids).to_pylist())
    return list(zip(texts, numeric, strict=True))


def masking(table: Table, ids: Ints, texts: list[str]) -> list[str]:
    """Hidden numbers stay on the sheet for its totals, and are no more shown than hidden words."""
    sheet = table.original
    has_hidden = bool(sheet.hidden_rows or sheet.hidden_columns)
    if not has_hidden or table.settings.keep_hidden or is_hidden(table.found):
        return texts
    hidden = np.isin(ids, np.flatnonzero(hidden_cells(sheet))).tolist()
    return [MASK if text and unseen else text for text, unseen in zip(texts, hidden, strict=True)]


def typed_texts(typed: Typed, rows: slice) -> Texts:
    """Dates are written year first, which shows how they were read."""
    if typed.unit == PERCENT and typed.type == NUMBER:
        percentages = shown(Typed(typed.type, typed.values[rows], unit=PERCENT)).to_pylist()
        return [(text or "", True) for text in percentages]
    values = python_values(typed, rows.start, rows.stop)
    codes = np.full(len(values), typed.number_format, object)
    for part in typed.parts if isinstance(typed, Varied) else ():
        first, last = np.searchsorted(part.rows, [rows.start, rows.stop])
        codes[part.rows[first:last] - rows.start] = part.number_format
    return [
        (_text(value, code), not isinstance(value, str | None))
        for value, code in zip(values, codes, strict=True)
    ]


def type_words(typed: Typed) -> str:
    return f"{typed.type} ({typed.unit})" if typed.unit else typed.type


def cut_short(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


def _text(value: Value, code: str) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return cut_short(as_text(value))
    # Excel shows 15 digits, and so hides the noise in 0.1 + 0.2.
    return formatted(value, code) or (f"{value:.15g}" if isinstance(value, float) else str(value))
