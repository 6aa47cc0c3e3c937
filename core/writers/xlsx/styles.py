"""The few looks that our cells have: the header's, and a number format with or without wrapping."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from ...model.draft import Typed
from ...values.parts import Varied
from ..dataset import Dataset
from .strings import DECLARATION, MAIN, escaped

HEADER, HEADER_OF_NUMBERS = 1, 2  # the styles after the plain one
MOST_FORMATS = 200  # Excel takes 206, and a few more are ours, for dates that have none

_BUILT_IN = {"": 0, "0": 1, "0.00": 2, "#,##0": 3, "#,##0.00": 4, "0%": 9, "0.00%": 10, "@": 49}
_FIRST_OWN_STYLE, _FIRST_OWN_FORMAT, _LONGEST_FORMAT, _MOST_SECTIONS = 3, 164, 255, 4
_CONTROL = re.compile(r"[\\_*]?[\x00-\x1f\ufffe\uffff]")
_ENCLOSED = re.compile(r'"[^"]*"|[\\_*].|\[[^\[\]]+\]')
_FONT = '<font>{}<sz val="11"/><name val="Calibri"/><family val="2"/></font>'
_LOOKS = (
    f'<fonts count="2">{_FONT.format("")}{_FONT.format("<b/>")}</fonts>'
    '<fills count="3"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill>'
    '<fill><patternFill patternType="solid"><fgColor rgb="FFE8EDF3"/></patternFill></fill></fills>'
    '<borders count="2"><border><left/><right/><top/><bottom/><diagonal/></border>'
    '<border><left/><right/><top/><bottom style="thin"/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
)
_HEADER = (
    '<xf numFmtId="49" fontId="1" fillId="2" borderId="1" xfId="0" applyNumberFormat="1" '
    'applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"><alignment {}/></xf>'
)
_FIXED_STYLES = (
    '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    + _HEADER.format('wrapText="1"')
    + _HEADER.format('horizontal="right" wrapText="1" indent="2"')  # clear of the filter's button
)
_NAMED = '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'


@lru_cache(maxsize=1024)
def accepted(number_format: str) -> str:
    """The format without control characters; "" where Excel would call the file damaged for it."""
    code = _CONTROL.sub("", number_format)
    bare = _ENCLOSED.sub("", code)
    too_much = len(code) > _LONGEST_FORMAT or bare.count(";") >= _MOST_SECTIONS
    return "" if too_much or re.search(r'["\[\]\\_*]', bare) else code


def formats_of(column: Typed) -> dict[str, int]:
    """With the number of cells in each."""
    if not isinstance(column, Varied):
        return {accepted(column.number_format): len(column.values)}
    counts = Counter[str]()
    for part in column.parts:
        counts[accepted(part.number_format)] += len(part.rows)
    return counts


def surplus_formats(datasets: Sequence[Dataset]) -> set[str]:
    """The rarest, where one workbook can't hold them all."""
    counts = Counter[str]()
    for column in (column for dataset in datasets for column in dataset.columns):
        for code, cells in formats_of(column).items():
            counts[code] += cells
    own = [code for code, _ in counts.most_common() if code not in _BUILT_IN]
    return set(own[MOST_FORMATS:])


class CellStyles:
    def __init__(self, surplus: Collection[str]) -> None:
        self.surplus = surplus
        self._numbers: dict[tuple[str, bool], int] = {}

    def number(self, number_format: str, wraps: bool = False) -> int:
        return self._numbers.setdefault(
            (number_format, wraps), _FIRST_OWN_STYLE + len(self._numbers)
        )

    def markup(self) -> bytes:
        own = dict.fromkeys(code for code, _ in self._numbers if code not in _BUILT_IN)
        ids = _BUILT_IN | {code: at for at, code in enumerate(own, _FIRST_OWN_FORMAT)}
        formats = "".join(f'<numFmt numFmtId="{ids[c]}" formatCode="{escaped(c)}"/>' for c in own)
        # At the top, so that a row reads as one line where a long text makes it tall.
        styles = "".join(
            f'<xf numFmtId="{ids[code]}" fontId="0" fillId="0" borderId="0" xfId="0" '
            'applyNumberFormat="1" applyAlignment="1">'
            f'<alignment vertical="top" wrapText="{wraps:d}"/></xf>'
            for code, wraps in self._numbers
        )
        return (
            f'{DECLARATION}<styleSheet xmlns="{MAIN}">'
            + (f'<numFmts count="{len(own)}">{formats}</numFmts>' if own else "")
            + f'{_LOOKS}<cellXfs count="{_FIRST_OWN_STYLE + len(self._numbers)}">'
            + f"{_FIXED_STYLES}{styles}</cellXfs>{_NAMED}</styleSheet>"
        ).encode()
