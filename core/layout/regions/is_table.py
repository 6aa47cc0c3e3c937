"""Whether something is a table of data, or only laid out like one."""

import re
from collections.abc import Sequence

import numpy as np

from ...model.grid import any_in_rows
from ...model.sheet import Markup, Sheet
from ..evidence.shapes import Shape
from ..evidence.wording import ABOUT, FIELD, NOTE, starting
from ..rows.reading import Reading

# Class names and ids: those that say it outright, and those that do if it is mostly links.
_NAVIGATION = re.compile(r"nav(box|bar|igation|$)|^toc$")
_FURNITURE = re.compile(r"nav(?!y)|menu|footer|sidebar|layout|toolbar|pager|banner")
_MOST_ROWS = 60
_SMALL = 8  # rows of data
_TOO_FEW = "It has too few rows with more than one value."


def why_no_table(reading: Reading) -> str:
    """Why a block of a worksheet is loose text and not a table; "" when it is one."""
    block = reading.block
    rows = np.arange(reading.data, reading.end)
    if block.lone.all():
        is_column = reading.is_clear and len(rows) >= 3 and block.figures[rows].mean() > 0.8
        return "" if is_column else "It is lines of text, one to a row."
    several = rows[~block.lone[rows]]
    if len(several) < (1 if reading.is_clear else 3):
        return _TOO_FEW
    first = block.cells.texts(block.first_ids[several[:_MOST_ROWS]])
    if not reading.is_clear and (starting(FIELD, first) | starting(NOTE, first)).mean() >= 0.5:
        return "It is a list of names and values, or of notes."
    return ""


def is_barely_a_table(reading: Reading) -> bool:
    """A table only for want of a better one: a preamble, a legend or a sum on the side."""
    block, body = reading.block, reading.body
    rows = slice(reading.data, reading.end)
    count, with_numbers = reading.end - reading.data, np.count_nonzero(block.numbers[rows])
    small = count <= _SMALL and block.count[rows].sum() <= 5 * _SMALL
    if not reading.is_clear:
        narrow = body.width <= 3 and count <= _MOST_ROWS // 2 and 2 * with_numbers < count
        unlabelled = body.width <= 2 and body.holds[body.left] == Shape.NUMBER
        return bool(narrow or unlabelled or (small and not _is_grid(reading)))
    if not small:
        return False
    header = slice(reading.top, reading.data)
    used = any_in_rows(block.own[rows].T)[body.labels :]
    named = any_in_rows(block.ids[header].T >= 0)[body.labels :]
    complete = named[used].sum() > 0.6 * used.sum() and block.count[header].sum() > used.sum() / 2
    stressed = block.cells.stressed(block.ids[header][block.own[header]]).mean() > 0.7
    full = block.count[header].max() >= 0.75 * body.width
    return not (complete and (block.numbers[rows].sum() >= 2 or (stressed and full and count > 1)))


def _is_grid(reading: Reading) -> bool:
    """Full rows with several numbers each, under no clear header."""
    block, rows = reading.block, slice(reading.data, reading.end)
    return bool(reading.end - reading.data >= 3 and np.median(block.figures[rows]) >= 2)


def why_about_the_file(sheet: Sheet, reading: Reading, sheets: Sequence[Sheet]) -> str:
    """Why a worksheet is a contents or notes page; "" when it isn't."""
    block, body = reading.block, reading.body
    if len(sheets) < 2 or (body.holds[body.left + 1 :] == Shape.NUMBER).sum() >= 2:
        return ""
    if ABOUT.match(sheet.name or ""):
        return "The sheet's name says that it is about the other sheets."
    names = {_bare(other.name or "") for other in sheets if other is not sheet} - {""}
    texts = block.cells.texts(block.ids[:_MOST_ROWS, :3])
    naming = sum(any(_bare(text) in names for text in row) for row in texts)
    if naming >= 2 and naming >= (reading.end - reading.data) / 2 and body.width <= 4:
        return "It lists the other sheets."
    return ""


def _bare(name: str) -> str:
    bare = re.sub(r"[\W_]", "", name).casefold()
    return "" if bare.isdigit() else bare


def why_page_furniture(sheet: Sheet, reading: Reading, sheets: Sequence[Sheet]) -> str:
    """Why a <table> is there for the page's looks or links; "" when it holds data."""
    markup, block, clear = sheet.markup or Markup(), reading.block, reading.is_clear
    several = int((~block.lone).sum())
    if _lies_in_navigation(markup, sheets):
        return "The page marks it as navigation."
    if markup.role in ("presentation", "none"):
        return "The page marks it as layout."
    if markup.cells_holding_tables and not clear and several <= 2 * markup.cells_holding_tables + 1:
        return "It only holds other tables in place."
    if several < 2 and not (clear and len(block) > 2):
        return _TOO_FEW
    if markup.form_controls >= several / 2 and not clear:
        return "It is a form."
    is_menu = several < 3 or (markup.parent is not None and not block.numbers.any())
    if markup.link_share > 0.8 and not clear and is_menu:
        return "It is nearly all links."
    return ""


def _lies_in_navigation(markup: Markup, sheets: Sequence[Sheet]) -> bool:
    names = _FURNITURE if markup.link_share > 0.5 else _NAVIGATION
    if markup.role == "navigation" or any(map(names.search, markup.names)):
        return True
    outer = None if markup.parent is None else sheets[markup.parent].markup
    return outer is not None and _lies_in_navigation(outer, sheets)
