"""Reads the .xls workbooks of Excel 2003 and earlier, with xlrd."""

import io
import math
from itertools import pairwise
from typing import Any

import xlrd
import xlrd.compdoc

from ..errors import UnreadableInput
from ..model.places import Box
from ..model.sheet import Kind, Sheet, Style
from .builder import SheetBuilder
from .damage import Damaged
from .dates import with_dates
from .number_formats import format_code
from .progress import Progress
from .refusals import COMPOUND_FILE, PASSWORD, has_stream
from .worksheet import Shift, WorksheetFacts, finish, joined_runs

# Excel 2 to 5 could write the workbook bare, starting with the record that opens it.
_BARE_STARTS = (b"\x09\x00\x04\x00", b"\x09\x02\x06\x00", b"\x09\x04\x06\x00", b"\x09\x08")
_CENTRED, _CENTRED_ACROSS = 2, 6
_SOLID = 1
_WHITE = (255, 255, 255)
_BOLD_WEIGHT = 600
_TWIPS_PER_POINT = 20
_SHIFTS: dict[int, Shift] = {1: "raised", 2: "lowered"}


def is_xls(data: bytes) -> bool:
    if data.startswith(COMPOUND_FILE):
        return any(has_stream(data, name) for name in ("Workbook", "WORKBOOK", "Book", "BOOK"))
    return data.startswith(_BARE_STARTS)


def read_xls(data: bytes, progress: Progress) -> list[Sheet]:
    try:
        if data.startswith(COMPOUND_FILE):
            _check_short_streams(data)
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # a slip of some exporters that Excel overlooks too
            logfile=io.StringIO(),
        )
    except Exception as error:  # xlrd meets a damaged file with errors of every kind
        if "encrypted" in str(error):
            raise UnreadableInput(PASSWORD) from error
        raise Damaged(repr(error)) from error
    formats = {key: entry.format_str for key, entry in book.format_map.items() if _is_own(key)}
    styles = [_style(book, listed, formats) for listed in book.xf_list]
    sheets = []
    for source in book.sheets():
        sheet = finish(_cells(source, styles), _layout(source))
        sheets.append(with_dates(sheet, from_1904=bool(book.datemode)))
        progress(len(sheets) / book.nsheets)
    return sheets


def _check_short_streams(data: bytes) -> None:
    """Where a small workbook's sectors lead in a circle, xlrd follows them until memory is full."""
    container = xlrd.compdoc.CompDoc(data, io.StringIO(), ignore_workbook_corruption=True)
    for entry in container.dirlist:
        is_workbook = entry.name.lower() in ("workbook", "book")
        if is_workbook and entry.tot_size < container.min_size_std_stream:
            sector, seen = entry.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise Damaged("the workbook's sectors lead in a circle")
                seen.add(sector)
                sector = container.SSAT[sector]


def _is_own(format_id: int) -> bool:
    """For Excel's currency formats xlrd fills in dollars, which the file may never have shown."""
    return format_id not in (5, 6, 7, 8, 42, 44)


def _style(book: Any, listed: Any, formats: dict[int, str]) -> Style:
    fonts = book.font_list
    font = fonts[listed.font_index] if listed.font_index < len(fonts) else xlrd.formatting.Font()
    border, across = listed.border, listed.alignment.hor_align
    return Style(
        bold=bool(font.bold) or font.weight >= _BOLD_WEIGHT,
        italic=bool(font.italic),
        size=font.height / _TWIPS_PER_POINT,
        fill=_fill(book, listed.background),
        top=bool(border.top_line_style),
        bottom=bool(border.bottom_line_style),
        left=bool(border.left_line_style),
        right=bool(border.right_line_style),
        indent=listed.alignment.indent_level,
        centred=across in (_CENTRED, _CENTRED_ACROSS),
        centred_across=across == _CENTRED_ACROSS,
        number_format=format_code(listed.format_key, formats),
    )


def _fill(book: Any, background: Any) -> str:
    if background.fill_pattern != _SOLID:
        return f"pattern {background.fill_pattern}" if background.fill_pattern else ""
    colour = book.colour_map.get(background.pattern_colour_index)
    return "" if colour in (None, _WHITE) else bytes(colour).hex()


def _cells(source: Any, styles: list[Style]) -> Sheet:
    builder = SheetBuilder()
    style_ids = dict(enumerate(map(builder.style_id, styles)))
    for row in range(source.nrows):
        cells = zip(source.row_types(row), source.row_values(row), strict=True)
        for column, (cell_type, value) in enumerate(cells):
            if cell_type == xlrd.XL_CELL_EMPTY:
                continue
            if runs := source.rich_text_runlist_map.get((row, column)):
                value = _rich_text(value, runs, source.book.font_list)
            style = style_ids.get(source.cell_xf_index(row, column), 0)
            builder.add(row, column, *_value(cell_type, value), style)
    return builder.build()


def _value(cell_type: int, value: Any) -> tuple[Kind, float, str]:
    if cell_type == xlrd.XL_CELL_BOOLEAN:
        return Kind.BOOLEAN, float(bool(value)), ""
    if cell_type == xlrd.XL_CELL_ERROR:
        return Kind.ERROR, 0.0, xlrd.error_text_from_code.get(value, "#N/A")
    if isinstance(value, str):
        return Kind.TEXT, 0.0, value
    return (Kind.NUMBER, value, "") if math.isfinite(value) else (Kind.ERROR, 0.0, "#NUM!")


def _rich_text(text: str, runs: list[tuple[int, int]], fonts: list[Any]) -> str:
    """A run is where a font starts, counted in UTF-16 units, and which font it is."""
    units = text.encode("utf-16-le")
    starts = [0, *sorted(2 * start for start, _ in runs), len(units)]
    shifts = [0, *(fonts[font].escapement if font < len(fonts) else 0 for _, font in sorted(runs))]
    return joined_runs(
        (units[start:end].decode("utf-16-le", errors="replace"), _SHIFTS.get(shift, ""))
        for (start, end), shift in zip(pairwise(starts), shifts, strict=True)
    )


def _layout(source: Any) -> WorksheetFacts:
    rows, columns = source.rowinfo_map.items(), source.colinfo_map.items()
    return WorksheetFacts(
        source.name,
        hidden=bool(source.visibility),
        merges=[
            Box(top, left, below - 1, beyond - 1)
            for top, below, left, beyond in source.merged_cells
        ],
        hidden_rows=[range(at, at + 1) for at, row in rows if row.hidden],
        hidden_columns=[range(at, at + 1) for at, column in columns if column.hidden],
        outline=[(range(at, at + 1), row.outline_level) for at, row in rows if row.outline_level],
        links=[
            (
                Box(link.frowx, link.fcolx, link.lrowx, link.lcolx),
                "#".join(filter(None, (link.url_or_path, link.textmark))),
            )
            for link in source.hyperlink_list
            if link.type == "url"
        ],
    )
