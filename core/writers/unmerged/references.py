"""Which cells a formula reads. Slow to import, so only a workbook that has formulas does."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils.cell import range_boundaries

from ...model.places import Box
from .formulas import WHOLE_SHEET, Reference, SheetFormula

_ANYWHERE = Reference("", WHOLE_SHEET, is_sure=False)
_PLACES_ONLY = {"ROW", "ROWS", "COLUMN", "COLUMNS"}
_RESIZING = {"SUMIF", "AVERAGEIF"}  # their last range takes the size of their first
_RELATIVE = re.compile(r"(?<![$\d])\d|(?<![$A-Z])[A-Z]")
_UNREADABLE = (TokenizerError, TranslatorError, IndexError)  # the last for a bracket too many


class _Operand(NamedTuple):
    text: str
    function: str  # of which it is a whole argument; "" inside a sum such as A1:A3*2
    argument: int
    is_offset: bool  # the cells that are read lie an unknown way from it


def references(formula: SheetFormula, sheet: str, names: Mapping[str, str]) -> list[Reference]:
    """`names` has what each name stands for, under "name" or "sheet!name" in lower case."""
    try:
        return list(_read(formula.written, sheet.casefold(), names, formula.shift, ()))
    except _UNREADABLE:
        return [_ANYWHERE]


def shown(formula: SheetFormula) -> str:
    """As Excel shows it in its own cell."""
    down, across = formula.shift
    with suppress(*_UNREADABLE):
        translator = Translator(_on_one_line(formula.written), "A1")
        return str(translator.translate_formula(row_delta=down, col_delta=across))
    return _on_one_line(formula.written)


def _on_one_line(text: str) -> str:
    """The tokenizer knows no tab or carriage return."""
    return "=" + re.sub(r"\s*[\t\r\n]\s*", " ", text.replace("_x000D_", "\r"))


def _read(
    text: str, sheet: str, names: Mapping[str, str], shift: tuple[int, int], within: tuple[str, ...]
) -> Iterator[Reference]:
    """`within` are the names that are being followed."""
    operands, functions, targets = _parsed(text)
    for target in targets:  # each is a formula in itself, and doesn't move with a shared one
        yield from _read(target, sheet, names, (0, 0), within) if target else [_ANYWHERE]
    for name in (name for name in map(str.casefold, functions) if name in names):  # a LAMBDA
        if name not in within:
            yield from _read(names[name], sheet, names, (0, 0), (*within, name))
    first = None
    for operand in operands:
        on, _, cells = operand.text.rpartition("!")
        on = (on[1:-1].replace("''", "'") if on.startswith("'") else on).casefold() or sheet
        name = cells.partition("[")[0].casefold()  # Sales[Amount] is taken for all of Sales
        if meaning := names.get(f"{on}!{name}") or names.get(name):
            found = [] if name in within else _read(meaning, sheet, names, (0, 0), (*within, name))
        elif "!" not in on and (box := _box(cells, shift)):
            if operand.function in _RESIZING and operand.argument != 1:
                first = first if operand.argument else box
                box = box.union(_resized(box, first or box))
            is_relative_name = within and _RELATIVE.search(cells)
            found = [
                Reference(on, WHOLE_SHEET, "", False) if is_relative_name else Reference(on, box)
            ]
        else:  # a range between names or results, as in Start:B9, unless it is another file's name
            found = [_ANYWHERE] if ":" in operand.text and "[" not in operand.text else []
        for one in found:
            if operand.is_offset:
                yield one._replace(box=WHOLE_SHEET, is_sure=False)
            else:
                yield one._replace(function=one.function or operand.function)


@lru_cache(maxsize=1024)
def _parsed(text: str) -> tuple[list[_Operand], set[str], list[str]]:
    """The ranges and names that it reads, the functions it calls, and what each INDIRECT is given.

    The last is "" where it is worked out.
    """
    tokens = [one for one in Tokenizer(_on_one_line(text)).items if one.type != Token.WSPACE]
    operands, functions, targets, calls = [], set(), [], [("", 0)]
    for at, token in enumerate(tokens):
        function, argument = calls[-1]
        if token.subtype == Token.OPEN:
            start, colon, name = token.value[:-1].rpartition(":")  # as in A1:INDEX(
            operands += [_Operand(start or colon, "", 0, True)] if colon else []
            calls.append((name.upper().removeprefix("_XLFN."), 0))
            functions.add(calls[-1][0])
            if calls[-1][0] == "INDIRECT":
                is_given = [one.subtype for one in tokens[at + 1 : at + 3]] == [
                    Token.TEXT,
                    Token.CLOSE,
                ]
                targets.append(tokens[at + 1].value[1:-1] if is_given else "")
        elif token.subtype == Token.CLOSE:
            calls.pop()
        elif token.type == Token.SEP:
            calls[-1] = function, argument + 1
        elif token.subtype == Token.RANGE:
            beside = tokens[max(at - 1, 0) : at + 2]
            function = "" if any(one.type.startswith("OPERATOR") for one in beside) else function
            if function not in _PLACES_ONLY:
                operands.append(_Operand(token.value, function, argument, ("OFFSET", 0) in calls))
    return operands, functions, targets


def _box(cells: str, shift: tuple[int, int]) -> Box | None:
    cells = Translator.translate_range(cells, *shift) if any(shift) else cells
    with suppress(ValueError):
        left, top, right, bottom = range_boundaries(cells)
        rows = sorted((top - 1, bottom - 1)) if top and bottom else [0, WHOLE_SHEET.bottom]
        columns = sorted((left - 1, right - 1)) if left and right else [0, WHOLE_SHEET.right]
        if (top and left) or ":" in cells:
            return Box(rows[0], columns[0], rows[1], columns[1])
    return None


def _resized(box: Box, like: Box) -> Box:
    bottom, right = box.top + like.bottom - like.top, box.left + like.right - like.left
    return box._replace(bottom=bottom, right=right)
