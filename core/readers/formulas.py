"""A worksheet's formulas, kept as the file has them and spelled as in Excel when asked for."""

import html
import re
from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.lazy import lazy
from ..model.places import cell_name, column_letter
from ..model.sheet import Ints

Place = tuple[int, int]

_COLUMN_BITS = 32
_SHARED = r"""^<f[^>]*\ssi=["'](?P<index>\d+)[^>]*>\s*\S"""  # the cell that spells it out
_SHARED_INDEX = re.compile(r"""\ssi=["'](\d+)""")
_TEXT = r'"[^"]*"'
_IN_OPEN_DOCUMENT = re.compile(rf"{_TEXT}|\[\$?([^\]]*?)\.([$\w]+)(?::[^\]]*\.([$\w]+))?\]|;")
_LINE = r"(\[-?\d{1,7}\]|\d{0,7})"
_IN_R1C1 = re.compile(rf"{_TEXT}|'[^']*'|\bR{_LINE}C{_LINE}(?![\w(])")


class XlsxFormulas(Mapping[Place, str]):
    """`written` has each <f> tag with its text. There is no Python object for a formula."""

    def __init__(self, rows: Ints, columns: Ints, written: pa.Array) -> None:
        slots = (rows.astype(np.int64) << _COLUMN_BITS) + columns
        if (slots[1:] < slots[:-1]).any():
            order = np.argsort(slots)
            slots, written = slots[order], written.take(order)
        self._slots, self._written = slots, written

    def __len__(self) -> int:
        return len(self._slots)

    def __iter__(self) -> Iterator[Place]:
        return map(self._place, range(len(self)))

    def __contains__(self, place: object) -> bool:
        return isinstance(place, tuple) and self._position(*place) is not None

    def __getitem__(self, place: Place) -> str:
        if (at := self._position(*place)) is None:
            raise KeyError(place)
        tag, text = self._parts(at)
        shared = None if text else _SHARED_INDEX.search(tag)
        if shared and (first := self._first_of_shared.get(shared[1].encode())) is not None:
            return _shifted(f"={self._parts(first)[1]}", self._place(first), place)
        return f"={text}"

    def _position(self, row: int, column: int) -> int | None:
        slot = (int(row) << _COLUMN_BITS) + int(column)
        at = int(self._slots.searchsorted(slot))
        return at if at < len(self) and self._slots[at] == slot else None

    def _place(self, at: int) -> Place:
        return divmod(int(self._slots[at]), 1 << _COLUMN_BITS)

    def _parts(self, at: int) -> tuple[str, str]:
        tag, _, text = self._written[at].as_py().decode(errors="replace").partition(">")
        return tag, html.unescape(text).strip()

    @lazy
    def _first_of_shared(self) -> dict[bytes, int]:
        indexes = pc.struct_field(pc.extract_regex(self._written, _SHARED), [0])
        places = np.flatnonzero(indexes.is_valid()).tolist()
        return dict(zip(indexes.drop_null().to_pylist(), places, strict=True))


def _shifted(formula: str, origin: Place, place: Place) -> str:
    from openpyxl.formula.tokenizer import TokenizerError  # slow to load, and seldom needed
    from openpyxl.formula.translate import Translator, TranslatorError

    try:
        return str(Translator(formula, cell_name(*origin)).translate_formula(cell_name(*place)))
    except (TokenizerError, TranslatorError, ValueError, IndexError):
        return "="


class Respelled(Mapping[Place, str]):
    """Formulas in another notation than Excel's A1."""

    def __init__(self, written: dict[Place, str], spell: Callable[[str, Place], str]) -> None:
        self._written, self._spell = written, spell

    def __len__(self) -> int:
        return len(self._written)

    def __iter__(self) -> Iterator[Place]:
        return iter(self._written)

    def __getitem__(self, place: Place) -> str:
        return self._spell(self._written[place], place)


def from_open_document(formula: str, place: Place) -> str:
    """ "of:=SUM([.B2:.B4];[$Costs.A1])" is "=SUM(B2:B4,Costs!A1)"."""

    def spelled(part: re.Match[str]) -> str:
        sheet, first, last = part.groups()
        if not first:
            return "," if part[0] == ";" else part[0]
        return (f"{sheet}!" if sheet else "") + first + (f":{last}" if last else "")

    return "=" + _IN_OPEN_DOCUMENT.sub(spelled, formula.partition("=")[2])


def from_r1c1(formula: str, place: Place) -> str:
    """In B5, "=SUM(R[-3]C:R4C2)" is "=SUM(B2:$B$4)"."""

    def line(written: str, own: int) -> tuple[str, int]:
        if written.isdigit():
            return "$", int(written) - 1
        return "", own + int(written.strip("[]") or 0)

    def spelled(part: re.Match[str]) -> str:
        if part[1] is None:
            return part[0]
        (fixed_row, row), (fixed_column, column) = map(line, part.groups(), place)
        return f"{fixed_column}{column_letter(column)}{fixed_row}{row + 1}"

    return _IN_R1C1.sub(spelled, formula)
