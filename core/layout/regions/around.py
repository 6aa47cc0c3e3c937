"""The text around a table in Word or a PDF: how much of it goes with the table, and as what."""

from collections.abc import Iterable

import numpy as np

from ...model.fate import Fate
from ...model.places import Box
from ...model.sheet import Sheet
from ...words.pages import CONTINUED, PAGE

_MOST_ROWS = 50  # on either side
_HEAD_ROWS = 12
_PARAGRAPH = 200  # characters
_MOST_PROSE = 1000  # characters of paragraphs, past which a text is about other things


def near_the_table(sheet: Sheet, whole: Box) -> Box:
    """Its titles, fields and notes lie within this. The rest is outside any table."""
    if not sheet.around_rows:
        return whole
    texts, (first, last) = _texts(sheet, sheet.around_rows), _ends(sheet)
    above = _until_prose((row for row in reversed(texts) if row < first), texts)
    below = _until_prose((row for row in texts if row > last), texts)
    return whole._replace(top=min(above, default=first), bottom=max(below, default=last))


def rows_around(sheet: Sheet) -> dict[int, Fate]:
    """What a later page says again over the table is a repeated heading, and the rest are notes."""
    if not sheet.around_rows:
        return {}
    texts, (first, last) = _texts(sheet, sheet.around_rows), _ends(sheet)
    titles = {_bare(text) for row, text in texts.items() if row < first} - {""}
    again = [row for row, text in texts.items() if first < row < last and _bare(text) in titles]
    return dict.fromkeys(sheet.around_rows, Fate.NOTE) | dict.fromkeys(again, Fate.REPEATED_HEADER)


def marked_rows(sheet: Sheet) -> dict[int, Fate]:
    """Those that a reader marked as no data are notes, unless they repeat the first page's head."""
    if not sheet.note_rows:
        return {}
    first = _texts(sheet, set(range(_HEAD_ROWS)) - sheet.note_rows).values()
    head = {"", *map(_less_page, first)}
    return {
        row: Fate.REPEATED_HEADER if _less_page(text) in head else Fate.NOTE
        for row, text in _texts(sheet, sheet.note_rows).items()
    }


def _texts(sheet: Sheet, rows: Iterable[int]) -> dict[int, str]:
    ids = np.flatnonzero(np.isin(sheet.row, list(rows))).astype(np.int32)
    texts: dict[int, str] = {}
    for row, text in zip(sheet.row[ids].tolist(), sheet.shown(ids), strict=True):
        texts[row] = f"{texts.get(row, '')} {text}"
    return texts


def _ends(sheet: Sheet) -> tuple[int, int]:
    """The table's own first and last row."""
    own = sheet.row[~np.isin(sheet.row, list(sheet.around_rows))]
    return int(own[0]), int(own[-1])


def _less_page(text: str) -> str:
    return "".join(filter(str.isalnum, PAGE.sub("", text)))


def _until_prose(rows: Iterable[int], texts: dict[int, str]) -> list[int]:
    near: list[int] = []
    prose = 0
    for row in rows:
        prose += len(texts[row]) * (len(texts[row]) > _PARAGRAPH)
        if prose > _MOST_PROSE or len(near) == _MOST_ROWS:
            break
        near.append(row)
    return near


def _bare(text: str) -> str:
    """Less what changes from page to page."""
    return "".join(filter(str.isalpha, CONTINUED.sub("", PAGE.sub("", text))))
