"""Reads CSV, TSV and plain text. A row is a line, so blank lines keep their numbers."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...limits import MAX_TEXT_VALUES
from ...model.doubt import Answer, Doubt
from ...model.phrases import rows_named
from ...model.places import Box, cell_name
from ...model.sheet import Flags, Ints, Kind, Sheet, Style
from ..room import check_cell_count
from .agreement import in_agreement, on_a_cut_end
from .comments import comment_lines, rule_lines
from .lines import Lines
from .quotes import STAND_IN, choose_quoting, lifted
from .separator import choose_separator
from .strays import STRAY, without_strays

_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n|$)', re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w* *(?:\r\n?|\n)(.*[\r\n])```\s*", re.DOTALL)  # as copied from a chat
_GUARDED_TEXT = r'^="([^"]*)"$'  # how exports keep Excel from dropping the zeros of 0042
_END_OF_FILE = "\x1a\0"  # marks that old programs leave after the last line
_ONE_COLUMN = Doubt(
    (
        "The commas in this file look like part of its values, so it was read as one column: "
        "if they separate values, set Separator to comma."
    ),
    answers=(Answer("They separate values", settings={"csv_separator": "comma"}),),
)
_UNCLOSED = (
    "A quotation mark opens in {} and never closes, so it was kept as text: "
    "check that the values after it are in the right columns."
)
_MAY_BE_ROWS = (
    "The quotation marks in {} hold lines that look like rows, and were read as one value: "
    "check that no row is missing."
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
    # No line holds a line end, so with that for a separator each is one value.
    lines, on_quotes = _lines(text.rstrip(_END_OF_FILE), separator or "\n")
    comments = comment_lines(lines)
    notes = comments | rule_lines(lines)
    remarks += on_quotes + _on_comments_like_rows(lines, comments)
    whole = {row: [separator.join(lines.line(row)).rstrip(separator)] for row in _rows(notes)}
    lines, on_rows = in_agreement(lines.with_lines(whole), notes)
    if not text.endswith(("\n", "\r")):
        on_rows += on_a_cut_end(lines, notes)
    return [_sheet(lines, frozenset(whole), (*remarks, *on_rows))]


def _rows(which: Flags) -> list[int]:
    rows: list[int] = np.flatnonzero(which).tolist()
    return rows


def _array(texts: list[str]) -> pa.Array:
    return pa.array(texts, pa.large_string())


def _lines(text: str, separator: str) -> tuple[Lines, list[Doubt]]:
    if STAND_IN in text or STRAY in text:
        text = text.replace(STAND_IN, "\ufffd").replace(STRAY, "\ufffd")
    # Each quoted value is about to become an object, so those are counted first.
    check_cell_count(max(text.count(f'"{end}') for end in separator + "\n"), MAX_TEXT_VALUES)
    quoting = choose_quoting(text, separator)
    pieces, unsure = without_strays(quoting.cut(text, separator), quoting, separator)
    values, widths = _split(pieces, separator)
    quoted, odd_quote = np.zeros(len(values), np.bool_), None
    if quoting.quote in text and pc.match_substring(values, STRAY).true_count:
        odd_quote = _first_unclosed(values, STRAY)
        values = pc.replace_substring(values, STRAY, quoting.quote)
    elif '"' in text:
        odd_quote = _first_unclosed(values, '"')
    if len(pieces) > 1:
        quoted = np.asarray(pc.equal(values, STAND_IN))
        values = pc.replace_with_mask(values, quoted, quoting.values(pieces[1::2], separator))
    if pc.starts_with(values, '="').true_count:
        values = pc.replace_substring_regex(values, _GUARDED_TEXT, r"\1")
    lines = Lines(values, widths, quoted, separator)
    remarks = [] if odd_quote is None else [_remark_at(lines, odd_quote, _UNCLOSED)]
    return lines, remarks + [_remark_at(lines, _rows(quoted)[n], _MAY_BE_ROWS) for n in unsure[:1]]


def _split(pieces: list[str], separator: str) -> tuple[pa.Array, Ints]:
    """Every value, with a stand-in for each quoted one, and how many each line has."""
    # As bytes, because one emoji makes every letter of a text take four.
    rest = lifted(pieces).encode(errors="replace")
    # Two CRs before an LF are one line end, from a program that converted it twice.
    rest = rest.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    check_cell_count(sum(map(rest.count, {separator.encode(), b"\n"})), MAX_TEXT_VALUES)
    lines = pc.split_pattern(pa.array([rest], pa.large_binary()).view(pa.large_string()), "\n")
    split = pc.split_pattern(lines.flatten(), separator)
    return split.flatten(), np.diff(np.asarray(split.offsets))


def _first_unclosed(values: pa.Array, quote: str) -> int | None:
    opening = np.flatnonzero(pc.starts_with(values, quote))
    unclosed = opening[np.asarray(pc.count_substring(values.take(opening), quote)) % 2 == 1]
    unclosed = unclosed[np.asarray(pc.utf8_length(values.take(unclosed))) > 1]  # not a ditto mark
    return int(unclosed[0]) if len(unclosed) else None


def _remark_at(lines: Lines, value: int, message: str) -> Doubt:
    row = int(np.searchsorted(lines.starts, value, side="right")) - 1
    column = value - int(lines.starts[row])
    return Doubt(message.format(cell_name(row, column)), Box(row, column, row, column))


def _on_comments_like_rows(lines: Lines, comments: Flags) -> list[Doubt]:
    if not comments.any():
        return []
    width = lines.usual_width(~comments)
    below_the_header = np.cumsum(~comments & (lines.widths == width)) > 0
    rows = _rows(comments & below_the_header & (lines.widths == width) & (lines.filled > 1))
    if not rows:
        return []
    message = f"A # marks comments in this file, so {rows_named(rows)} went to the notes as well."
    return [Doubt(message, Box(rows[0], 0, rows[0], width - 1))]


def _sheet(lines: Lines, note_rows: frozenset[int], remarks: tuple[Doubt, ...]) -> Sheet:
    rows = np.repeat(np.arange(len(lines.widths), dtype=np.int32), lines.widths)
    columns = np.arange(len(rows), dtype=np.int32) - lines.starts[rows]
    distinct = pc.dictionary_encode(pa.concat_arrays([_array([""]), lines.values]))
    text_id = np.asarray(distinct.indices)[1:]
    filled = text_id != 0
    count = np.count_nonzero(filled)
    return Sheet(
        row=rows[filled],
        column=columns[filled],
        kind=np.full(count, Kind.TEXT, np.uint8),
        number=np.zeros(count),
        text_id=text_id[filled],
        texts=distinct.dictionary,
        style_id=np.zeros(count, np.int32),
        styles=(Style(),),
        spans=np.empty((0, 4), np.int32),
        separator=lines.separator.strip("\n"),
        note_rows=note_rows,
        doubts=remarks,
    )
