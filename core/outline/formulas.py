"""What a workbook's formulas say: =SUM(E7:E13), =SUBTOTAL(9,E2:E40), =B4-B9 and =AVERAGE(B2:B9)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..model.grid import any_in_rows
from ..model.outline import Equation, Lines
from ..model.places import Box
from ..model.sheet import Ints, Kind, Sheet
from .figures import Figures
from .proof import check

_ADDING = {"SUM", "SUBTOTAL"}
_SUMMARIES = {"AVERAGE", "MEDIAN", "MIN", "MAX", "COUNT", "COUNTA", "STDEV", "STDEV.S", "STDEV.P"}
_SUMMING_MODES = {"9", "109"}  # SUBTOTAL's first argument
_OTHER_WORK = re.compile(r'[*/^&!"\[%<>]')  # spares most formulas the tokenizer
_READ = 4  # formulas of one line


class Terms(NamedTuple):
    """A formula that only adds and subtracts ranges, or sums one up in another way."""

    ranges: tuple[tuple[int, Box], ...]  # each with its sign
    function: str  # the last one called, if any


@dataclass
class Formulas:
    """Those of a table's rows, or of its columns."""

    equations: list[Equation] = field(default_factory=list)  # inner totals first
    copies: list[Equation] = field(default_factory=list)  # as =B4, which may be no total
    ranged: set[int] = field(default_factory=set)  # totals of one unbroken range
    summaries: list[int] = field(default_factory=list)  # averages, counts and the like
    typed: list[int] = field(default_factory=list)  # lines with no formula that draws on others


def terms_of(formula: str) -> Terms | None:
    if _OTHER_WORK.search(formula):
        return None
    from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError  # slow to load

    ranges: list[tuple[int, Box]] = []
    calls = [("", 1)]  # the open brackets, each with its function and sign
    function, sign, after_comma = "", 1, False
    try:
        for token in Tokenizer(formula).items:
            name, outer = calls[-1]
            if token.subtype == Token.OPEN:
                name = token.value[:-1].upper().removeprefix("_XLFN.")
                if name not in ("", "ROUND"):
                    function = name
                    if name not in _ADDING | _SUMMARIES:
                        return None
                calls.append((name, outer * sign))
                sign = 1
            elif token.subtype == Token.CLOSE:
                calls.pop()
            elif token.subtype == Token.RANGE:
                ranges.append((outer * sign, Box.parse(token.value)))
                sign = 1
            elif token.value == "-":
                sign = -sign
            elif token.type == Token.OPERAND:
                if name == "SUBTOTAL":
                    function = name if token.value in _SUMMING_MODES else "AVERAGE"
                elif not (name == "ROUND" and after_comma):
                    return None
            after_comma = token.type == Token.SEP or (after_comma and token.type == Token.WSPACE)
    except (TokenizerError, ValueError, IndexError):  # a name, a whole column, or a broken formula
        return None
    return Terms(tuple(ranges), function) if ranges else None


def formula_in(sheet: Sheet, cell: int) -> str:
    return sheet.formulas.get((int(sheet.row[cell]), int(sheet.column[cell])), "")


def read_formulas(
    sheet: Sheet, ids: Ints, places: Ints, lines: Iterable[int], across: bool = False
) -> Formulas:
    """`ids` has a line in each row, and `places` its row on the sheet or, `across`, its column."""
    found = Formulas()
    if not sheet.formulas or (np.diff(places) <= 0).any():
        return found
    filled = np.isin(sheet.kinds(ids), (Kind.NUMBER, Kind.TIME, Kind.DURATION))
    has_numbers, subtotals = any_in_rows(filled), set()
    for line in lines:
        cells = ids[line, filled[line]].tolist()
        written = [one for one in cells if (sheet.row[one], sheet.column[one]) in sheet.formulas]
        written = written[: _READ // 2] + written[_READ // 2 :][-_READ // 2 :]
        read = [(terms_of(formula_in(sheet, cell)), cell) for cell in written]
        own = [one for terms, cell in read if terms and (one := _along(sheet, terms, cell, across))]
        if not own or 2 * len(own) < min(len(cells), _READ) - len(written) + len(own):
            if len(written) < len(cells) or all(terms for terms, _ in read):
                found.typed.append(line)
        elif own[0].function in _SUMMARIES:
            found.summaries += [line] * (len(_lines_in(own[0].ranges[0][1], places)) > 1)
        else:
            # Where one formula was not drawn out as far as the others, the longest is meant.
            signs, terms = max(
                ((_signs(one, places), one) for one in own), key=lambda pair: len(pair[0])
            )
            parts = sorted(part for part, sign in signs.items() if sign and has_numbers[part])
            if parts and line not in parts and all(abs(signs[part]) == 1 for part in parts):
                plus, minus = (tuple(at for at in parts if signs[at] == way) for way in (1, -1))
                sums = found.equations if len(parts) > 1 or terms.function else found.copies
                sums.append(Equation(line, plus, minus, expected=True))
                found.ranged.update([line] * (len(terms.ranges) == 1))
                subtotals.update([line] * (terms.function == "SUBTOTAL"))
    found.equations = list(_nested(found.equations, subtotals))
    return found


def borne_out(figures: Figures, formulas: Formulas) -> list[Equation]:
    """The sums that the table's own lines make up: some formulas reach beyond it."""
    if not formulas.equations:
        return []
    checks = check(figures, formulas.equations)
    hold = any_in_rows(checks.agrees & (checks.terms > 0)) | ~any_in_rows(checks.misses)
    return list(compress(formulas.equations, hold))


def _along(sheet: Sheet, terms: Terms, cell: int, across: bool) -> Terms | None:
    """Turned as if it ran down a column, if it keeps to its own column or, `across`, its row."""
    own, ranges = sheet.column[cell], terms.ranges
    if across:
        own = sheet.row[cell]
        ranges = tuple((sign, Box(b.left, b.top, b.right, b.bottom)) for sign, b in ranges)
    keeps_to_it = all(box.left == own == box.right for _, box in ranges)
    return Terms(ranges, terms.function) if keeps_to_it else None


def _lines_in(box: Box, places: Ints) -> Lines:
    return np.arange(places.searchsorted(box.top), places.searchsorted(box.bottom, "right"))


def _signs(terms: Terms, places: Ints) -> Counter[int]:
    """How often the formula counts each line."""
    signs: Counter[int] = Counter()
    for sign, box in terms.ranges:
        signs.update(dict.fromkeys(_lines_in(box, places).tolist(), sign))
    return signs


def _nested(equations: list[Equation], subtotals: set[int]) -> Iterator[Equation]:
    """A grand total that adds the details anew, as SUBTOTAL does, is the sum of their totals."""
    holder: dict[int, Equation] = {}  # the first sum that takes in each line
    for one in sorted(equations, key=lambda one: (len(one.parts), one.total)):
        parts = set(one.plus) - (subtotals if one.total in subtotals else set())
        while not one.minus and (
            inner := {
                own.total: own.plus
                for own in {holder[at].total: holder[at] for at in parts & holder.keys()}.values()
                if own.total not in parts and parts.issuperset(own.plus)
                if min(parts) - 1 <= own.total < one.total or one.total < own.total <= max(parts)
            }
        ):
            parts = parts.difference(*inner.values()) | inner.keys()
        if parts or one.minus:
            yield (one := one._replace(plus=tuple(sorted(parts))))
            for part in () if one.minus else parts:
                holder.setdefault(part, one)
