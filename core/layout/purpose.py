"""Whether something is a table of data, or only laid out like one."""

import re
from collections.abc import Sequence

import numpy as np

from ..sheet import Sheet
from .reading import Reading
from .shapes import Shape
from .wording import ABOUT, FIELD, NOTE, starting

_FURNITURE = re.compile(r"nav(?!y)|menu|^toc$|footer|sidebar|layout|metadata|toolbar|pager|banner")
_MOST_ROWS = 60


def why_no_table(reading: Reading) -> str:
    """Why a block of a worksheet is loose text and not a table; "" when it is one."""
    block, body = reading.block, reading.body
    rows = np.arange(reading.data, reading.end)
    several = rows[~block.lone[rows]]
    clear = reading.is_clear
    if block.lone.all():
        listed = clear and len(rows) >= 3 and block.figures[rows].mean() > 0.8
        return "" if listed else "It is lines of text, one to a row."
    if len(several) < (1 if clear else 3):
        return "It has too few rows with more than one value."
    if len(several) == 1 and block.figures[several[0]] == 0 and body.width <= 2:
        return "It has too few rows with more than one value."
    first = block.cells.texts(block.first_ids[several[:_MOST_ROWS]])
    fields = (starting(FIELD, first) | starting(NOTE, first)).mean()
    if not clear and fields >= 0.5:
        return "It is a list of names and values, or of notes."
    return ""


def is_slight(reading: Reading) -> bool:
    """A table only for want of a better: a few names and values, with no clear header."""
    block, rows = reading.block, reading.end - reading.data
    if rows <= 2 and not block.numbers.any() and not reading.is_clear:
        return True
    if (
        not reading.is_clear
        and reading.body.width <= 2
        and reading.body.holds[reading.body.left] == Shape.NUMBER
    ):
        return True
    if rows > 30 or reading.body.width > 3:
        return False
    with_numbers = np.count_nonzero(block.numbers[reading.data : reading.end])
    if not reading.is_clear:
        return rows <= 6 or bool(2 * with_numbers < rows)
    last = block.ids[reading.data - 1, block.own[reading.data - 1]]
    return bool(with_numbers < 2 and not block.cells.stressed(last).all())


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
    markup, block = sheet.markup, reading.block
    if markup is None:
        return ""
    outer = markup
    while outer.parent is not None and not _navigates(outer):
        outer = sheets[outer.parent].markup or outer
    if _navigates(outer):
        return "The page marks it as navigation or layout."
    if markup.role in ("presentation", "none"):
        return "The page marks it as layout."
    clear = reading.is_clear
    several = int((~block.lone).sum())
    if markup.cells_holding_tables and not clear and several <= 2 * markup.cells_holding_tables + 1:
        return "It only holds other tables in place."
    if several < 2 and not (clear and len(block) > 2):
        return "It has too few rows with more than one value."
    if markup.form_controls >= several / 2 and not clear:
        return "It is a form."
    if (
        markup.link_share > 0.8
        and not clear
        and (several < 3 or markup.parent is not None and not block.numbers.any())
    ):
        return "It is nearly all links."
    return ""


def _navigates(markup) -> bool:
    return (
        markup.role == "navigation"
        or any(map(_FURNITURE.search, markup.names))
        and markup.link_share > 0.5
    )
