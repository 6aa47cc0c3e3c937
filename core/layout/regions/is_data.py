"""Whether a table holds data, or is there for a file's contents or a page's looks."""

import re
from collections.abc import Sequence

import numpy as np

from ...model.sheet import Markup, Sheet
from ...words.currencies import HAS_DECIMALS
from ...words.headings import ABOUT
from ...words.labels import asks_for_a_value, is_usual_label, label_and_value
from ..evidence.block import Block
from ..evidence.forms import field_rows
from ..evidence.shapes import Shape
from ..rows.reading import Reading
from .is_table import TOO_FEW

# Class names and ids: those that say it outright, and those that do if it is mostly links.
_NAVIGATION = re.compile(r"nav(box|bar|igation|$)|^toc$")
_FURNITURE = re.compile(r"nav(?!y)|menu|footer|sidebar|layout|toolbar|pager|banner")
_MOST_ROWS = 60
_COVER_ROWS = 15
_SHORT = 25  # characters; a list of contents has longer texts


def why_about_the_file(sheet: Sheet, reading: Reading, sheets: Sequence[Sheet]) -> str:
    """Why a worksheet is a contents or notes page; "" when it isn't."""
    block, body = reading.block, reading.body
    if len(sheets) < 2 or (not reading.head and block.numbers[-1] > 2):
        return ""
    if sheet is sheets[0] and _is_cover(reading):
        return "It is a cover sheet: a few labels, each with a value."
    if (body.holds[body.left + 1 :] == Shape.NUMBER).sum() >= 2:
        return ""
    has_amounts = reading.is_clear and (body.holds[body.left + 1 :] == Shape.NUMBER).any()
    has_amounts = (
        has_amounts
        and body.width > 2
        and np.median(block.cells.length(body.ids), axis=0).max() <= _SHORT
    )
    if ABOUT.match(sheet.name or "") and not has_amounts:
        return "The sheet's name says that it is about the other sheets."
    if body.width > 4:
        return ""
    names = {_bare(other.name or "") for other in sheets if other is not sheet} - {""}
    texts = block.cells.texts(block.ids[:_MOST_ROWS, :3])
    naming = len(names.intersection(map(_bare, texts.ravel())))
    if naming >= 2 and naming >= (reading.end - reading.data) / 2:
        return "It lists the other sheets."
    return ""


def _is_cover(reading: Reading) -> bool:
    """Whether it is only a few labels with a value each, as on a workbook's first sheet."""
    block, body, rows = reading.block, reading.body, np.arange(reading.top, reading.end)
    if body.width > 2 or len(rows) > _COVER_ROWS or reading.is_declared:
        return False
    header = block.ids[reading.top : reading.data]
    if (
        header.size
        and block.cells.stressed(header[header >= 0]).all()
        and len(reading.header_words) > 1
    ):
        return False
    is_form = field_rows(block, rows, np.ones(len(rows), bool)).mean() >= 0.4
    all_figures = block.figures[reading.data : reading.end].all()
    return bool((is_form or body.is_pairs) and not (reading.is_clear and all_figures))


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
        return TOO_FEW
    if markup.is_also_text and _holds_fields(block):
        return "It holds the fields of the table next to it."
    if markup.form_controls >= several / 2 and not clear:
        return "It is a form."
    is_menu = several < 3 or (markup.parent is not None and not block.numbers.any())
    if markup.link_share > 0.8 and not clear and is_menu:
        return "It is nearly all links."
    return ""


def _holds_fields(block: Block) -> bool:
    """Labels as forms have them, beside their values or over one row with no amount in it."""
    rows = [
        block.cells.texts(ids[own]).tolist() for ids, own in zip(block.ids, block.own, strict=True)
    ]
    if len(rows) <= 2 and any(HAS_DECIMALS.search(text) for text in rows[-1][2:]):
        return False
    signs = [
        [
            bool(is_usual_label(text) or asks_for_a_value(text) or label_and_value(text))
            for text in labels
        ]
        for labels in ([row[0] for row in rows], rows[0] * (len(rows) <= 2))
    ]
    return any(2 * sum(each) >= len(each) > 0 for each in signs)


def _lies_in_navigation(markup: Markup, sheets: Sequence[Sheet]) -> bool:
    names = _FURNITURE if markup.link_share > 0.5 else _NAVIGATION
    if markup.role == "navigation" or any(map(names.search, markup.names)):
        return True
    outer = None if markup.parent is None else sheets[markup.parent].markup
    return outer is not None and _lies_in_navigation(outer, sheets)
