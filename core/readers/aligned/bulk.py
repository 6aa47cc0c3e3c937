"""The rest of a long fixed-width text, cut at known columns with no work for each cell."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...limits import MAX_TEXT_VALUES
from ...model.doubt import Doubt
from ...model.places import Box
from ...model.sheet import Flags, Kind, Sheet
from ..room import check_cell_count

_RULE = r"^[-=_─━═+ ]*[-=_─━═]{3}[-=_─━═+ ]*$"


def with_more_rows(
    sheet: Sheet, text: list[str], columns: Sequence[tuple[int, int]], recurring: Sequence[str]
) -> Sheet:
    """`columns` are where the values so far begin and end, in characters.

    `recurring` are the lines that each page repeats, but for their numbers. They stay whole.
    """
    check_cell_count(len(text) * len(columns), MAX_TEXT_VALUES)
    lines = pa.array(text, pa.large_string())
    lines = lines.filter(pc.invert(pc.match_substring_regex(lines, _RULE)))
    written = _written_places(lines, columns[-1][0] + 2)
    use = written.sum(axis=0)
    # Each cut goes where longer values reach least often, and as far right as it can.
    gutters = [(end, max(start, end + 1)) for (_, end), (start, _) in pairwise(columns)]
    cuts = np.array([start - 1 - use[end:start][::-1].argmin() for end, start in gutters])
    in_gutter = cuts + 1 < [start for _, start in gutters]
    runs_on = written[:, cuts] | (written[:, cuts + 1] & in_gutter)  # at once, or after a space
    misfits = (written[:, cuts - 1] & runs_on).any(axis=1)
    repeats = _recur(lines, recurring)
    pieces = [
        pc.utf8_slice_codeunits(lines, *ends) for ends in pairwise([0, *cuts.tolist(), 2**31 - 1])
    ]
    pieces = [
        pc.if_else(misfits | repeats, "" if at else lines, piece) for at, piece in enumerate(pieces)
    ]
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
    arrays: dict[str, Any] = {
        name: np.append(old := getattr(sheet, name), new.astype(old.dtype))
        for name, new in more.items()
    }
    remarks = (*sheet.doubts, *_on_misfits((np.flatnonzero(misfits & ~repeats) + first).tolist()))
    texts = pa.concat_arrays([sheet.texts, values.dictionary])
    return replace(
        sheet,
        **arrays,
        texts=texts,
        doubts=remarks,
        note_rows=frozenset((np.flatnonzero(repeats) + first).tolist()),
    )


def _recur(lines: pa.Array, recurring: Sequence[str]) -> Flags:
    words = (re.findall(r"[^\W\d_]+", line) for line in recurring)
    patterns = [r"\PL*".join(own) for own in words if own]
    if not patterns:
        return np.zeros(len(lines), bool)
    return np.asarray(pc.match_substring_regex(lines, rf"^\PL*({'|'.join(patterns)})\PL*$"))


def _written_places(lines: pa.Array, width: int) -> Flags:
    letters = np.array(lines.to_pylist(), f"U{width}").view(np.uint32).reshape(-1, width)
    return letters > ord(" ")


def _on_misfits(rows: list[int]) -> list[Doubt]:
    if not rows:
        return []
    others = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
    message = (
        f"Row {rows[0] + 1}{others} didn't keep to the columns, so all its text is in column A."
    )
    return [Doubt(message, Box(rows[0], 0, rows[0], 0))]
