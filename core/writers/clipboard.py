"""A table for the clipboard: HTML for programs that take it, tab-separated text for the rest."""

import io
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from html import escape

import numpy as np

from ..model.draft import Typed
from ..model.sheet import Value
from ..result import Result
from ..values.formats import formatted
from ..values.parts import parts_of, python_values
from ..values.texts import shown
from .csv import write_separated
from .dataset import Dataset
from .format import text_bytes
from .xlsx.styles import accepted

MAX_CELLS, MAX_BYTES = 100_000, 5_000_000  # past these, pasting stalls the other program

# Google Sheets heeds its own attributes only after its own tag, and Excel its own after `xmlns:x`.
_START = (
    '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><meta charset="utf-8">'
    "<style>{}</style><body>"
    '<google-sheets-html-origin><table border="1" cellpadding="4" style="border-collapse:collapse">'
)
_END = "</table></google-sheets-html-origin></body></html>"
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'  # or Excel would start another row


@dataclass(frozen=True)
class Copied:
    html: str = ""
    text: str = ""
    refusal: str = ""  # why there is neither


def copied(table: Result | Dataset) -> Copied:
    dataset = Dataset.of(table)
    height, width = dataset.shape
    if not width:
        return Copied(refusal="Every column is left out: keep at least one.")
    if height * width > MAX_CELLS or text_bytes(dataset) > MAX_BYTES:
        return Copied(refusal="This table is too large to copy: download it as an Excel file.")
    text = io.BytesIO()
    write_separated([dataset], text, separator="\t")
    head = _row(_text_cell(name, "th") for name in dataset.names)
    body = "".join(map(_row, zip(*map(_cells, dataset.columns), strict=True)))
    codes = {accepted(part.number_format) for one in dataset.columns for part in parts_of(one)}
    rules = "".join(
        f'.{_class_of(code)}{{mso-number-format:"{_in_css(code)}";}}'
        for code in sorted(codes)
        if code
    )
    html = f"{_START.format(rules)}<thead>{head}</thead><tbody>{body}</tbody>{_END}"
    return Copied(html, text.getvalue().decode())


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>"


def _cells(column: Typed) -> Iterable[str]:
    values = python_values(column, 0, len(column.values))
    formats = np.full(len(values), "", object)
    for part in parts_of(column):
        formats[part.rows] = accepted(part.number_format)
    return map(_cell, values, shown(column).to_pylist(), formats)


def _cell(value: Value, text: str | None, number_format: str) -> str:
    if isinstance(value, str):
        return _text_cell(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        # As its cell shows it, but never rounded: some programs take nothing but the text.
        drawn = formatted(value, number_format) if number_format else ""
        if drawn and _digits(drawn) == _digits(f"{value:.14e}".partition("e")[0]):
            text = escape(drawn)
        # The number itself, since a program set to decimal commas would misread the text.
        number = f"""x:num="{value}" sdval="{value}" data-sheets-value='{{"1":3,"3":{value}}}'"""
        return f'<td align="right" {number} {_format_marks(number_format, 2)}>{text}</td>'
    if value is None or isinstance(value, bool) or not number_format:
        return f"<td>{text or ''}</td>"
    # A date goes as ISO text alone: where its format is lost, its number would mean nothing.
    return f"<td {_format_marks(number_format, 7)}>{text}</td>"


@lru_cache(maxsize=256)
def _format_marks(code: str, sheets_type: int) -> str:
    """For LibreOffice, Excel and Google Sheets, whose type is 2 for a number and 7 for a date."""
    for_calc = f'sdnum="1033;0;{escape(code) or "General"}"'
    if not code:
        return for_calc
    for_excel = f'''class="{_class_of(code)}" style="mso-number-format:'{_in_css(code)}'"'''
    for_sheets = escape(json.dumps({"1": sheets_type, "2": code, "3": 1}, ensure_ascii=False))
    return f'{for_calc} {for_excel} data-sheets-numberformat="{for_sheets}"'


def _class_of(code: str) -> str:
    """LibreOffice takes a format from a stylesheet, which other programs may drop."""
    return f"f{zlib.crc32(code.encode()):x}"


def _in_css(code: str) -> str:
    """Escaped as Excel itself does it."""
    return re.sub(
        r"[!-/:-@\[-`{-~]",
        lambda sign: f"\\{ord(sign[0]):04X}" if sign[0] in "\"'&<>" else f"\\{sign[0]}",
        code,
    )


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text)).strip("0")


def _text_cell(text: str, tag: str = "td") -> str:
    """Marked as text for Excel, LibreOffice and Google Sheets: 0042 and =1+1 stay as they are."""
    for_sheets = escape(json.dumps({"1": 2, "2": text}, ensure_ascii=False, separators=(",", ":")))
    marks = rf'''style="mso-number-format:'\@'" sdnum="1033;0;@" data-sheets-value="{for_sheets}"'''
    return f"<{tag} {marks}>{_LINE_BREAK.join(escape(text).splitlines())}</{tag}>"
