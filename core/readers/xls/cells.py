"""The cells, styles and layout of a workbook that xlrd has opened."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd

from ...model.places import Box
from ...model.sheet import Kind, Sheet, Style
from ..builder import SheetBuilder
from ..dates import with_dates
from ..fonts import Run, Shift, symbol_font, tagged
from ..number_formats import format_code
from ..progress import Progress
from ..worksheet import WorksheetFacts, finish

_CENTRED, _CENTRED_ACROSS = 2, 6
_SOLID = 1
_WHITE = (255, 255, 255)
_BOLD_WEIGHT = 600
_TWIPS_PER_POINT = 20
_SHIFTS: dict[int, Shift] = {1: "raised", 2: "lowered"}


def sheets_of(book: Any, progress: Progress) -> Iterator[Sheet]:
    formats = {key: entry.format_str for key, entry in book.format_map.items() if _is_own(key)}
    styles = [_style(book, listed, formats) for listed in book.xf_list]
    for done, source in enumerate(book.sheets(), 1):
        sheet = finish(_cells(source, styles), _layout(source))
        yield with_dates(sheet, from_1904=bool(book.datemode))
        progress(done / book.nsheets)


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
        struck=bool(font.struck_out),
        symbol_font=symbol_font(font.name),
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
    own = [fonts[font] if font < len(fonts) else None for _, font in sorted(runs)]
    parts = (units[start:end].decode("utf-16-le", "replace") for start, end in pairwise(starts))
    return tagged(
        Run(part, _SHIFTS.get(font.escapement, ""), bool(font.struck_out)) if font else Run(part)
        for part, font in zip(parts, [None, *own], strict=True)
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
