"""What a workbook keeps out of view: which of it is hidden, and which only filtered or folded."""

import functools
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..model.hidden import holding_back
from ..model.phrases import counted
from ..model.sheet import Flags, Kind, Sheet
from ..values.formats.codes import Section, sections_of, written_sections

WHITE, BLACK = "ffffff", "000000"

_COLOURED = re.compile(r"\[(?:black|blue|cyan|green|magenta|red|white|yellow|color)", re.IGNORECASE)
_FOR_TEXT = 3  # the place of that section in a number format


def folded(out_of_view: set[int], depths: Mapping[int, int]) -> frozenset[int]:
    """The rows or columns of closed groups. One that is out of view in an open group is hidden."""
    found: set[int] = set()
    for depth in {depths[line] for line in out_of_view if line in depths}:
        lines = np.array(sorted(line for line, its in depths.items() if its >= depth))
        for group in np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1):
            if out_of_view.issuperset(members := group.tolist()):
                found.update(members)
    return frozenset(found)


def holding_back_invisible(sheet: Sheet) -> Sheet:
    """Blanks the cells that a number format such as ;;; or the colour of their fill hides."""
    looks = [one.inkless and not _COLOURED.search(one.number_format) for one in sheet.styles]
    formats = [at for at, one in enumerate(sheet.styles) if _may_hide(one.number_format)]
    if not formats and not any(looks):
        return sheet
    invisible = np.array(looks).take(sheet.style_id) & ~_in_a_styled_table(sheet)
    for style in formats:
        at = np.flatnonzero(sheet.style_id == style)
        invisible[at] |= _undrawn(
            sheet.styles[style].number_format, sheet.kind[at], sheet.number[at]
        )
    cells = np.flatnonzero(invisible & (sheet.kind > 0)).astype(np.int32)
    if not len(cells):
        return sheet
    shown = sheet.with_texts(cells, sheet.texts[:1], np.zeros(len(cells), np.int32))
    gone = set(cells.tolist())
    uncited, unstruck, ticks, links = (
        {cell: text for cell, text in texts.items() if cell not in gone}
        for texts in (sheet.uncited, sheet.unstruck, sheet.ticks, sheet.links)
    )
    shown = replace(shown, uncited=uncited, unstruck=unstruck, ticks=ticks, links=links)
    return holding_back(shown, sheet, counted(len(cells), "invisible cell"))


@functools.lru_cache(maxsize=1024)
def _may_hide(code: str) -> bool:
    return bool(code) and any(map(_is_blank, written_sections(code)))


def _is_blank(section: Section) -> bool:
    return not any(token.code or token.text.strip(" *") for token in section.tokens)


def _undrawn(code: str, kinds: NDArray[np.uint8], numbers: NDArray[np.float64]) -> Flags:
    written, sections = written_sections(code), sections_of(code)
    if len(written) == 1 and not re.search('[" *]', code):  # a colour or a language, and no more
        return np.zeros(len(kinds), np.bool_)
    blank = np.zeros(len(kinds), np.bool_)
    for section in reversed(sections):  # the first that holds has the last word
        blank = np.where(section.holds(numbers), _is_blank(section), blank)
    if not all(map(_is_blank, sections)):
        blank &= numbers != 0  # those are left undrawn for tidiness, and not to hide them
    is_text = (kinds == Kind.TEXT) | (kinds == Kind.BOOLEAN)
    blank[is_text] = len(written) > _FOR_TEXT and _is_blank(written[_FOR_TEXT])
    blank[kinds == Kind.ERROR] = False
    return blank


def _in_a_styled_table(sheet: Sheet) -> Flags:
    """An Excel table's own style draws a fill behind the white letters of its header."""
    inside = np.zeros(len(sheet.row), np.bool_)
    for box in sheet.declared_tables:
        edge = (sheet.row == box.top) | (sheet.row == box.bottom)
        inside |= edge & (sheet.column >= box.left) & (sheet.column <= box.right)
    return inside
