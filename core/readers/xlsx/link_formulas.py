"""HYPERLINK formulas that were saved with 0 for a result. Excel shows their words."""

import html
import re

import numpy as np
import pyarrow as pa

from ...model.places import column_index
from ...model.sheet import Kind, Sheet
from ..archive import Archive
from ..worksheet import Place
from .cells import Formula, XlsxCells

_LARGEST_SHEET = 50_000_000  # bytes; it is searched a second time, and whole
_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*><f[^<>]*>=?HYPERLINK\(([^<]*)\)</f><v>0</v>'
)
_LAST_WORDS = re.compile(r'(?:^|,)\s*"((?:[^"]|"")*)"\s*$')


def links_saved_as_zero(archive: Archive, path: str, cells: XlsxCells) -> dict[Place, str]:
    """The words of each; "" where the formula works them out."""
    computed = np.flatnonzero(cells.formula == Formula.WITH_RESULT)
    is_zero = (cells.kind[computed] == Kind.NUMBER) & (cells.number[computed] == 0)
    columns_of_zeros = np.setdiff1d(*(cells.column[computed[way]] for way in (is_zero, ~is_zero)))
    if not len(columns_of_zeros) or archive.size(path) > _LARGEST_SHEET:
        return {}
    found = {}
    for letters, row, arguments in _FORMULA.findall(archive.read(path)):
        words = _LAST_WORDS.search(html.unescape(arguments.decode(errors="replace")))
        place = int(row) - 1, column_index(letters.decode())
        found[place] = words[1].replace('""', '"') if words else ""
    return found


def with_words(sheet: Sheet, links: dict[Place, str]) -> Sheet:
    if not any(links.values()):
        return sheet
    zeros = np.flatnonzero((sheet.kind == Kind.NUMBER) & (sheet.number == 0))
    places = zip(sheet.row[zeros].tolist(), sheet.column[zeros].tolist(), strict=True)
    words = {
        int(at): links[place] for at, place in zip(zeros, places, strict=True) if links.get(place)
    }
    texts = pa.array(words.values(), pa.large_string())
    return sheet.with_texts(np.array(list(words), np.int32), texts)
