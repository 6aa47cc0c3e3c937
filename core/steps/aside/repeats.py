"""Header rows that come again among the data, as at page breaks."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...model.draft import Draft
from ...model.grid import among
from ...model.sheet import Flags, Ints, Kind, Sheet

_PROBES = 3


def repeated_header_rows(draft: Draft) -> Flags:
    header = np.flatnonzero(among(draft.rows, draft.layout.header_rows) & draft.filled.any(axis=1))
    repeated = np.zeros(len(draft.rows), bool)
    if not len(header):
        return repeated
    below = np.arange(header[-1] + 1, len(draft.rows))
    copies = [_copies(draft, at, below) for at in header.tolist()]
    sizes = [len(np.unique(draft.ids[at, draft.filled[at]])) for at in header]
    # A row with few words, such as a unit, is a repeat only beside the header's fullest row.
    main = int(np.argmax(sizes))
    if sizes[main] < 2:
        return repeated
    anchors = copies[main]
    for level, rows in enumerate(copies):
        offset = header[level] - header[main]
        beside = among(rows, np.concatenate([anchors + offset + slip for slip in (-1, 0, 1)]))
        repeated[rows[beside]] = True
    return repeated


def _copies(draft: Draft, at: int, among: Ints) -> Ints:
    """The rows that say what this one says, leaving a few of its cells blank at most."""
    columns = np.flatnonzero(draft.filled[at])
    sheet, wanted = draft.sheet, draft.ids[at]
    probes = [_equal(sheet, draft.ids[among, c], wanted[c]) for c in columns[:_PROBES]]
    among = among[np.any(probes, axis=0)]
    if not len(among):
        return among
    same = np.array([_equal(sheet, draft.ids[among, c], wanted[c]) for c in columns]).sum(axis=0)
    others = draft.filled[among].sum(axis=1) - same
    copies: Ints = among[(same >= 0.75 * len(columns)) & (others <= len(columns) // 8)]
    return copies


def _equal(sheet: Sheet, ids: Ints, wanted: int) -> Flags:
    same: Flags = (ids >= 0) & (sheet.kind[ids] == sheet.kind[wanted]) & (ids != wanted)
    if sheet.kind[wanted] != Kind.TEXT:
        same &= sheet.number[ids] == sheet.number[wanted]
        return same
    text = sheet.texts[int(sheet.text_id[wanted])]
    used = pa.array(sheet.text_id[ids[same]]).dictionary_encode()  # a merged text only once
    same[same] = np.asarray(pc.equal(sheet.texts.take(used.dictionary), text).take(used.indices))
    return same
