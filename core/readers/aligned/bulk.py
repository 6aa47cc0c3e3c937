"""The rest of a long fixed-width text, cut at known columns with no work for each cell."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...model.places import Box
from ...model.sheet import Flags, Kind, Remark, Sheet
from ..worksheet import check_cell_count

_RULE = r"^[-=_─━═+ ]*[-=_─━═]{3}[-=_─━═+ ]*$"


def with_more_rows(sheet: Sheet, text: list[str], columns: Sequence[tuple[int, int]]) -> Sheet:
    """`columns` are where the values so far begin and end, in characters."""
    check_cell_count(len(text) * len(columns))
    lines = pa.array(text, pa.large_string())
    lines = lines.filter(pc.invert(pc.match_substring_regex(lines, _RULE)))
    cuts = [_best_cut(lines, end, start) for (_, end), (start, _) in pairwise(columns)]
    misfits = np.any([_is_in_a_word(lines, cut) for cut in cuts], axis=0)
    pieces = [pc.utf8_slice_codeunits(lines, *ends) for ends in pairwise([0, *cuts, 2**31 - 1])]
    pieces = [pc.if_else(misfits, "" if at else lines, piece) for at, piece in enumerate(pieces)]
    values = pc.utf8_trim_whitespace(pa.concat_arrays(pieces)).dictionary_encode()
    ids = np.asarray(values.indices).reshape(len(pieces), -1).T
    rows, places = np.nonzero(np.asarray(pc.binary_length(values.dictionary))[ids])
    first, count = int(sheet.row[-1]) + 1, len(rows)
    more = {
        "row": rows + first,
        "column": places,
        "kind": np.full(count, Kind.TEXT),
        "number": np.zeros(count),
        "text_id": ids[rows, places] + len(sheet.texts),
        "style_id": np.zeros(count),
    }
    arrays = {
        name: np.append(old := getattr(sheet, name), new.astype(old.dtype))
        for name, new in more.items()
    }
    remarks = (*sheet.remarks, *_on_misfits((np.flatnonzero(misfits) + first).tolist()))
    texts = pa.concat_arrays([sheet.texts, values.dictionary])
    return replace(sheet, **arrays, texts=texts, remarks=remarks)


def _best_cut(lines: pa.Array, end: int, start: int) -> int:
    """The place in a gutter that longer values reach least often."""
    places = range(end, max(start, end + 1))
    return min(places, key=lambda at: np.count_nonzero(_is_written(lines, at)))


def _is_written(lines: pa.Array, at: int) -> Flags:
    letters = pc.utf8_slice_codeunits(lines, at, at + 1)
    return np.asarray(pc.greater(pc.binary_length(pc.utf8_trim_whitespace(letters)), 0))


def _is_in_a_word(lines: pa.Array, cut: int) -> Flags:
    return _is_written(lines, cut - 1) & _is_written(lines, cut)


def _on_misfits(rows: list[int]) -> list[Remark]:
    if not rows:
        return []
    others = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
    message = f"The text of row {rows[0] + 1}{others} doesn't keep to the columns, so it stands whole in column A."
    return [Remark(message, Box(rows[0], 0, rows[0], 0))]
