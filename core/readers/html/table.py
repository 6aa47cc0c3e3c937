"""Turns the placed cells of one <table> into a Sheet."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa

from ...model.doubt import Doubt
from ...model.places import Box, cell_name
from ...model.sheet import Ints, Kind, Markup, Sheet, Style
from ..placement import Placement
from . import css
from .cells import HtmlCells, children, hidden_columns
from .font import Font
from .grids import ROWS_IN_ALL
from .links import full_address
from .looks import Look, with_font
from .page import Found, Page, visible_text
from .ticks import settle_ticks

STARTED_MID_ROW = "data-started-mid-row"  # set on a pasted table whose first row was made whole
TOO_NARROW = re.compile("#{3,}")


def build_sheet(page: Page, found: Found, cells: HtmlCells, placement: Placement) -> Sheet:
    ticks = settle_ticks(cells, placement.columns)
    lengths = [len(layout.looks) for layout in cells.layouts]
    rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    encoded = pa.array(["", *cells.texts], pa.large_string()).dictionary_encode()
    text_ids = encoded.indices.to_numpy()[1:]
    style_ids, styles = _styles(cells)
    merges = [
        (rows[cell], placement.columns[cell], *span)
        for cell, span in placement.spans.items()
        if not cells.looks[cell].spilled
    ]
    kind, number = (
        np.where(text_ids > 0, Kind.TEXT, Kind.BLANK).astype(np.uint8),
        np.zeros(len(rows)),
    )
    if ticks:
        kind[list(ticks)], number[list(ticks)] = Kind.BOOLEAN, list(ticks.values())
    contents = cells.contents.items()
    sheet = Sheet(
        row=rows,
        column=np.fromiter(placement.columns, np.int32, len(rows)),
        kind=kind,
        number=number,
        text_id=text_ids,
        texts=encoded.dictionary,
        style_id=style_ids,
        styles=styles,
        spans=np.array(merges, np.int32).reshape(-1, 4),
        markup=_markup(found, cells),
        hidden=found.setting.hidden,
        hidden_columns=hidden_columns(found.table, placement.columns),
        uncited={cell: text for cell, c in contents if (text := c.uncited()) is not None},
        unstruck={cell: text for cell, c in contents if (text := c.unstruck())},
        links={
            cell: address
            for cell, content in contents
            if content.link and (address := full_address(page.address, content.link))
        },
        image_texts={
            cell: content.image_text
            for cell, content in contents
            if content.image_text and not cells.texts[cell]
        },
    )
    remarks = tuple(_remarks(page, found, cells, sheet))
    return replace(sheet, doubts=remarks) if remarks else sheet


def _styles(cells: HtmlCells) -> tuple[Ints, tuple[Style, ...]]:
    known = {Style(): 0}

    distinct = {id(layout): layout for layout in cells.layouts}
    looks = dict.fromkeys(chain.from_iterable(one.looks for one in distinct.values()))
    of_look = {look: known.setdefault(look.style, len(known)) for look in looks}
    of_layout = {
        key: array("i", map(of_look.__getitem__, one.looks)) for key, one in distinct.items()
    }
    ids = np.frombuffer(bytearray().join(of_layout[id(one)] for one in cells.layouts), np.int32)
    restyled: dict[tuple[Look, Font], int] = {}
    for cell, content in cells.contents.items():
        if font := content.shared_font():
            if (key := (cells.looks[cell], font)) not in restyled:
                restyled[key] = known.setdefault(with_font(key[0].style, font), len(known))
            ids[cell] = restyled[key]
    return ids, tuple(known)


def _markup(found: Found, cells: HtmlCells) -> Markup:
    attributes, setting = found.table.attributes, found.setting
    role = (attributes.get("role") or "").strip().lower()
    names = [attributes.get("id") or "", *css.classes(attributes)]
    contents = cells.contents.values()
    captions = (
        one for one in children(found.table, "caption") if not css.is_unseen(one.attributes)
    )
    linked = sum(content.linked_length() for content in contents)
    return Markup(
        caption=" ".join(map(visible_text, captions)),
        heading=found.heading,
        role="navigation" if setting.in_navigation else role,
        names=tuple(name.lower() for name in names if name),
        parent=setting.parent,
        cells_holding_tables=sum(bool(content.tables) for content in contents),
        form_controls=sum(content.controls for content in contents),
        link_share=linked / sum(map(len, cells.texts)) if linked else 0.0,
        in_comment=setting.in_comment,
        has_navbar=any(content.has_navbar for content in contents),
    )


def _remarks(page: Page, found: Found, cells: HtmlCells, sheet: Sheet) -> Iterator[Doubt]:
    if page.is_cut_off and found is page.tables[-1]:
        yield Doubt(
            "The page stops in the middle of this table, so its end may be missing; "
            "save or download the page again."
        )
    if cells.hidden_rows:
        count = "1 row" if cells.hidden_rows == 1 else f"{cells.hidden_rows:,} rows"
        yield Doubt(f"The page hides {count} of this table; only the rows on show were read.")
    in_all = found.table.attributes.get(ROWS_IN_ALL) or ""
    if (
        in_all.isdecimal()
        and len(in_all) < 10
        and int(in_all) > len(cells.layouts) + cells.hidden_rows
    ):
        yield Doubt(
            f"The page says that this table has {int(in_all):,} rows, but holds only the "
            f"{len(cells.layouts):,} that were on screen; look there for a way to export it."
        )
    if STARTED_MID_ROW in found.table.attributes:
        yield Doubt(
            "The copy seems to start part-way along the first row, so it was moved right; "
            "if a value is missing or out of line, copy the table again from its first cell.",
            Box(0, 0, 0, 0),
        )
    if "###" not in "".join(cells.texts):
        return
    narrow = (cell for cell, text in enumerate(cells.texts) if TOO_NARROW.fullmatch(text))
    if (cell := next(narrow, None)) is not None:
        row, column = int(sheet.row[cell]), int(sheet.column[cell])
        yield Doubt(
            f"{cell_name(row, column)} holds ####, as Excel shows a number too wide for its "
            "column; widen the column, then copy or save the table again.",
            Box(row, column, row, column),
        )
