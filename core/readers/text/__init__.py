"""Reads CSV, TSV and plain text. A row is a line, so blank lines keep their numbers."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...model.places import Box, cell_name
from ...model.sheet import Ints, Kind, Remark, Sheet, Style
from ..worksheet import check_cell_count
from .quotes import STAND_IN, lift_quoted
from .separator import choose_separator

_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n|$)', re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w* *(?:\r\n?|\n)(.*[\r\n])```\s*", re.DOTALL)  # as copied from a chat
_GUARDED_TEXT = r'^="([^"]*)"$'  # how exports keep Excel from dropping the zeros of 0042
_END_OF_FILE = "\x1a\0"  # marks that old programs leave after the last line
_ONE_COLUMN = Remark(
    "The commas in this file look like part of its values, so it was read as one column: "
    "if they separate values, set Separator to comma."
)


def read_text(text: str, separator: str = "") -> list[Sheet]:
    """`separator` is one character, or "" to detect it."""
    remarks = []
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    if not separator:
        separator, unsure = choose_separator(text)
        remarks += [_ONE_COLUMN] if unsure else []
    separator = separator or "\n"  # which no line holds
    text, quoted = lift_quoted(text.rstrip(_END_OF_FILE), separator)
    rows, columns, values = _split(text, separator)
    if '"' in text:
        remarks += _remarks_on_quotes(rows, columns, values)
        values = _with_quoted(values, quoted)
        if pc.starts_with(values, '="').true_count:
            values = pc.replace_substring_regex(values, _GUARDED_TEXT, r"\1")
    distinct = pc.dictionary_encode(pa.concat_arrays([_array([""]), values]))
    text_id = np.asarray(distinct.indices)[1:]
    filled = text_id != 0
    count = np.count_nonzero(filled)
    return [
        Sheet(
            row=rows[filled],
            column=columns[filled],
            kind=np.full(count, Kind.TEXT, np.uint8),
            number=np.zeros(count),
            text_id=text_id[filled],
            texts=distinct.dictionary,
            style_id=np.zeros(count, np.int32),
            styles=(Style(),),
            spans=np.empty((0, 4), np.int32),
            separator=separator.strip("\n"),
            remarks=tuple(remarks),
        )
    ]


def _array(texts: list[str]) -> pa.Array:
    return pa.array(texts, pa.large_string())


def _split(text: str, separator: str) -> tuple[Ints, Ints, pa.Array]:
    """The row, column and text of every value, empty ones too."""
    # Two CRs before an LF are one line end, from a program that converted it twice.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_cell_count(sum(map(text.count, {separator, "\n"})))
    lines = pc.split_pattern(pc.split_pattern(_array([text]), "\n").flatten(), separator)
    starts = np.asarray(lines.offsets)
    rows = np.repeat(np.arange(len(lines), dtype=np.int32), np.diff(starts))
    return rows, np.arange(len(rows), dtype=np.int32) - starts[rows], lines.flatten()


def _with_quoted(values: pa.Array, quoted: list[str]) -> pa.Array:
    stands_in = pc.equal(values, STAND_IN)
    return pc.replace_with_mask(values, stands_in, pc.replace_substring(_array(quoted), '""', '"'))


def _remarks_on_quotes(rows: Ints, columns: Ints, values: pa.Array) -> list[Remark]:
    opening = np.flatnonzero(pc.starts_with(values, '"'))
    unclosed = opening[np.asarray(pc.count_substring(values.take(opening), '"')) % 2 == 1]
    unclosed = unclosed[np.asarray(pc.binary_length(values.take(unclosed))) > 1]  # not a ditto mark
    if not len(unclosed):
        return []
    row, column = int(rows[unclosed[0]]), int(columns[unclosed[0]])
    message = (
        f"A quotation mark opens in {cell_name(row, column)} and never closes, so it was kept "
        "as text: check that the values after it are in the right columns."
    )
    return [Remark(message, Box(row, column, row, column))]
