"""Reads Excel 2003's XML spreadsheets, which many programs still export under the name .xls."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace

from ..model.places import Box
from ..model.sheet import Kind, Sheet, Style
from .builder import SheetBuilder
from .damage import decimal, whole
from .dates import stored_moment, with_dates
from .fonts import Run, Shift, symbol_font, tagged
from .formulas import Place, Respelled, from_r1c1
from .progress import Meter, Progress
from .safe_xml import Element, attributes, is_true, is_zero, name, stream
from .unseen import BLACK, WHITE
from .worksheet import WorksheetFacts, finish, stored_number

_NAMESPACE = b"urn:schemas-microsoft-com:office:spreadsheet"
_OPENING = 4096  # bytes, within which the root's tag lies
_FILTERED_ROWS = re.compile(r"R(\d{1,7})C\d+:R(\d{1,7})")
_SHIFTS: dict[str, Shift] = {"Sup": "raised", "Sub": "lowered"}
_NAMED_FORMATS = {
    "General": "",
    "General Number": "",
    "General Date": "yyyy-mm-dd h:mm",
    **dict.fromkeys(("Long Date", "Medium Date", "Short Date"), "yyyy-mm-dd"),
    **dict.fromkeys(("Long Time", "Medium Time", "Short Time"), "h:mm:ss"),
    **dict.fromkeys(("Currency", "Standard"), "#,##0.00"),
    "Euro Currency": "[$€]#,##0.00",
    "Fixed": "0.00",
    "Percent": "0.00%",
    "Scientific": "0.00E+00",
    **dict.fromkeys(("Yes/No", "True/False", "On/Off"), ""),
}


def is_xml2003(data: bytes) -> bool:
    """Excel's HTML names the same namespace, but has no Workbook."""
    opening = data[:_OPENING].replace(b"\0", b"")  # so that UTF-16 is recognised too
    has_root = b"<Workbook" in opening or b":Workbook" in opening
    return has_root and _NAMESPACE in opening and not re.search(rb"<html[\s>]", opening)


def read_xml2003(data: bytes, progress: Progress) -> list[Sheet]:
    # Scripts that write these files often let a blank line slip in before the XML starts.
    source = Meter(len(data), progress).watch(io.BytesIO(data.lstrip()))
    styles: dict[str, Style] = {}
    inks: dict[str, str] = {}
    from_1904 = False
    sheets = []
    worksheet = _Worksheet(styles)
    for element in stream(source, "Date1904", "Style", "Column", "Row", "Worksheet"):
        tag, settings = name(element), attributes(element)
        if tag == "Date1904":
            from_1904 = True
        elif tag == "Style":
            own, parent = settings.get("ID", ""), settings.get("Parent", "Default")
            style, font = _style(element, styles.get(parent, Style())), element.find("{*}Font")
            ink = inks.get(parent) if font is None else attributes(font).get("Color")
            inks[own] = (ink or f"#{BLACK}").lower()
            styles[own] = replace(style, inkless=inks[own] == (style.fill or f"#{WHITE}"))
        elif tag == "Worksheet":
            sheets.append(with_dates(worksheet.build(element), from_1904))
            worksheet = _Worksheet(styles)
        elif next(element.iterancestors("{*}Table"), None) is None:
            continue  # page breaks are listed under the same names
        elif tag == "Column":
            worksheet.add_column(settings)
        else:
            worksheet.add_row(element, settings)
    return sheets


class _Worksheet:
    def __init__(self, styles: dict[str, Style]) -> None:
        self._styles = styles
        self._formulas: dict[Place, str] = {}
        self._layout = WorksheetFacts("", formulas=Respelled(self._formulas, from_r1c1))
        self._cells = SheetBuilder()
        self._column_styles: list[tuple[range, str]] = []
        self._next_row = self._next_column = 0

    def add_column(self, settings: dict[str, str]) -> None:
        columns = _stretch(settings, self._next_column, "Span")
        self._next_column = columns.stop
        if is_true(settings.get("Hidden")) or is_zero(settings.get("Width")):
            self._layout.hidden_columns.append(columns)
        if "StyleID" in settings:
            self._column_styles.append((columns, settings["StyleID"]))

    def add_row(self, element: Element, settings: dict[str, str]) -> None:
        rows = _stretch(settings, self._next_row, "Span")
        self._next_row = rows.stop
        if is_true(settings.get("Hidden")) or is_zero(settings.get("Height")):
            self._layout.hidden_rows.append(rows)
        column = 0
        for cell in element.iterchildren("{*}Cell"):
            column = self._add_cell(cell, rows.start, column, settings.get("StyleID"))

    def build(self, element: Element) -> Sheet:
        self._layout.name = attributes(element).get("Name", "")
        self._layout.hidden = "Hidden" in element.findtext("{*}WorksheetOptions/{*}Visible", "")
        self._layout.recoloured = element.find("{*}ConditionalFormatting") is not None
        for criteria in element.iterfind("{*}AutoFilter[{*}AutoFilterColumn]"):
            if rows := _FILTERED_ROWS.match(attributes(criteria).get("Range", "")):
                self._layout.filters.append(range(int(rows[1]), int(rows[2])))
        return finish(self._cells.build(), self._layout)

    def _add_cell(self, cell: Element, row: int, next_column: int, row_style: str | None) -> int:
        """Returns the column of the next cell."""
        settings = attributes(cell)
        columns = _stretch(settings, next_column, "MergeAcross")
        box = Box(row, columns.start, row + whole(settings.get("MergeDown")), columns.stop - 1)
        inherited = (style for among, style in self._column_styles if box.left in among)
        style_name = settings.get("StyleID") or row_style or next(inherited, "Default")
        style = self._styles.get(style_name, Style())
        data = cell.find("{*}Data")
        self._cells.add(row, box.left, *_value(data, style), self._cells.style_id(style))
        if box.bottom > box.top or box.right > box.left:
            self._layout.merges.append(box)
        if "Formula" in settings:
            self._formulas[row, box.left] = settings["Formula"]
        if data is None and "Formula" in settings:
            self._layout.uncomputed.append((row, box.left))
        if not settings.get("HRef", "#").startswith("#"):
            self._layout.links.append((box, settings["HRef"]))
        return columns.stop


def _stretch(settings: dict[str, str], following: int, extra: str) -> range:
    """Where a row, column or cell lies. With no index it follows the one before it."""
    first = whole(settings.get("Index"), following + 1) - 1
    return range(first, first + 1 + whole(settings.get(extra)))


def _value(data: Element | None, style: Style) -> tuple[Kind, float, str]:
    text = "" if data is None else "".join(map(str, data.itertext()))
    data_type = attributes(data).get("Type")
    if data_type == "Number":
        return stored_number(text)
    if data_type == "Boolean" and text:
        return Kind.BOOLEAN, float(is_true(text.strip().lower())), ""
    if data_type == "DateTime":
        return stored_moment(text, style.number_format)
    if data_type == "Error" and text:
        return Kind.ERROR, 0.0, text
    return Kind.TEXT, 0.0, "" if data is None else tagged(_runs(data, Run("")))


def _runs(element: Element, font: Run) -> Iterator[Run]:
    yield font._replace(text=element.text or "")
    for child in element:
        shift = _SHIFTS.get(name(child), font.shift)
        yield from _runs(child, Run("", shift, name(child) == "S" or bool(font.struck)))
        yield font._replace(text=child.tail or "")


def _style(element: Element, style: Style) -> Style:
    """Each part that a style gives replaces that part of its parent, `style`."""
    for part in element:
        tag, settings = name(part), attributes(part)
        if tag == "Font":
            bold, italic = is_true(settings.get("Bold")), is_true(settings.get("Italic"))
            style = replace(
                style,
                bold=bold,
                italic=italic,
                struck=is_true(settings.get("StrikeThrough")),
                size=decimal(settings.get("Size")),
                symbol_font=symbol_font(settings.get("FontName")),
            )
        elif tag == "Interior":
            colour = settings.get("Color", "").lower()
            style = replace(style, fill="" if colour == "#ffffff" else colour)
        elif tag == "Borders":
            lines = (line for line in map(attributes, part) if line.get("LineStyle") != "None")
            drawn = {line.get("Position") for line in lines}
            top, bottom, left, right = (at in drawn for at in ("Top", "Bottom", "Left", "Right"))
            style = replace(style, top=top, bottom=bottom, left=left, right=right)
        elif tag == "Alignment":
            across = settings.get("Horizontal", "")
            style = replace(
                style,
                indent=whole(settings.get("Indent")),
                centred=across.startswith("Center"),
                centred_across=across == "CenterAcrossSelection",
            )
        elif tag == "NumberFormat":
            code = settings.get("Format", "")
            style = replace(style, number_format=_NAMED_FORMATS.get(code, code))
    return style
