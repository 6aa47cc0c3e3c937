"""The cells, styles and layout of a workbook that xlrd has opened."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...model.places import Box
from ...model.sheet import Kind, Sheet, Style
from ..builder import SheetBuilder
from ..dates import with_dates
from ..fonts import Run, in_runs, symbol_font
from ..number_formats import format_code
from ..progress import Progress
from ..unseen import BLACK, WHITE
from ..worksheet import ERRORS, WorksheetFacts, finish

_CENTRED, _CENTRED_ACROSS = 2, 6
_EMPTY, _BOOLEAN, _ERROR = 0, 4, 5  # xlrd's types of cell
_SOLID = 1
_WHITE = (255, 255, 255)
_BOLD_WEIGHT = 600
_TWIPS_PER_POINT = 20


def sheets_of(book: Any, facts: list[WorksheetFacts], progress: Progress) -> Iterator[Sheet]:
    formats = {key: entry.format_str for key, entry in book.format_map.items() if _is_own(key)}
    styles = [_style(book, listed, formats) for listed in book.xf_list]
    fonts = [Run.of_font(font.escapement, bool(font.struck_out)) for font in book.font_list]
    for done, source in enumerate(book.sheets(), 1):
        own = facts[done - 1] if done <= len(facts) else WorksheetFacts("")
        sheet = finish(_cells(source, styles, fonts), _layout(source, own))
        yield with_dates(sheet, from_1904=bool(book.datemode))
        progress(done / book.nsheets)


def _is_own(format_id: int) -> bool:
    """For Excel's currency formats xlrd fills in dollars, which the file may never have shown."""
    return format_id not in (5, 6, 7, 8, 42, 44)


def _style(book: Any, listed: Any, formats: dict[int, str]) -> Style:
    fonts = book.font_list
    font = fonts[listed.font_index] if listed.font_index < len(fonts) else _plain_font()
    border, across = listed.border, listed.alignment.hor_align
    fill, ink = _fill(book, listed.background), book.colour_map.get(font.colour_index)
    return Style(
        bold=bool(font.bold) or font.weight >= _BOLD_WEIGHT,
        italic=bool(font.italic),
        struck=bool(font.struck_out),
        symbol_font=symbol_font(font.name),
        size=font.height / _TWIPS_PER_POINT,
        fill=fill,
        inkless=(bytes(ink).hex() if ink else BLACK) == (fill or WHITE),
        top=bool(border.top_line_style),
        bottom=bool(border.bottom_line_style),
        left=bool(border.left_line_style),
        right=bool(border.right_line_style),
        indent=listed.alignment.indent_level,
        centred=across in (_CENTRED, _CENTRED_ACROSS),
        centred_across=across == _CENTRED_ACROSS,
        number_format=format_code(listed.format_key, formats),
    )


def _plain_font() -> Any:
    from xlrd.formatting import Font

    return Font()


def _fill(book: Any, background: Any) -> str:
    if background.fill_pattern != _SOLID:
        return f"pattern {background.fill_pattern}" if background.fill_pattern else ""
    colour = book.colour_map.get(background.pattern_colour_index)
    return "" if colour in (None, _WHITE) else bytes(colour).hex()


def _cells(source: Any, styles: list[Style], fonts: list[Run]) -> Sheet:
    builder = SheetBuilder()
    style_ids = dict(enumerate(map(builder.style_id, styles)))
    for row in range(source.nrows):
        cells = zip(source.row_types(row), source.row_values(row), strict=True)
        for column, (cell_type, value) in enumerate(cells):
            if cell_type == _EMPTY:
                continue
            if runs := source.rich_text_runlist_map.get((row, column)):
                value = in_runs(value, runs, fonts)
            style = style_ids.get(source.cell_xf_index(row, column), 0)
            builder.add(row, column, *_value(cell_type, value), style)
    return builder.build()


def _value(cell_type: int, value: Any) -> tuple[Kind, float, str]:
    if cell_type == _BOOLEAN:
        return Kind.BOOLEAN, float(bool(value)), ""
    if cell_type == _ERROR:
        return Kind.ERROR, 0.0, ERRORS.get(value, "#N/A")
    if isinstance(value, str):
        return Kind.TEXT, 0.0, value
    return (Kind.NUMBER, value, "") if math.isfinite(value) else (Kind.ERROR, 0.0, "#NUM!")


def _layout(source: Any, facts: WorksheetFacts) -> WorksheetFacts:
    return replace(
        facts,
        name=source.name,
        hidden=bool(source.visibility),
        merges=[
            Box(top, left, below - 1, beyond - 1)
            for top, below, left, beyond in source.merged_cells
        ],
        links=[
            (
                Box(link.frowx, link.fcolx, link.lrowx, link.lcolx),
                "#".join(filter(None, (link.url_or_path, link.textmark))),
            )
            for link in source.hyperlink_list
            if link.type == "url"
        ],
    )
