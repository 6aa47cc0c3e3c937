"""The top of a table, on which guesses cost as little for a large one as for a small one."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.arrays import taken
from ..model.draft import Draft
from ..model.sheet import Ints
from .cells import texts_with_breaks
from .evidence.profile import per_draft

_CELLS, _LEAST_ROWS, _MOST_ROWS = 4000, 8, 600
_BYTES = 100_000  # of text
_PARTS = 5  # of a combined table
_SMALL_SHEET = 20_000  # cells


def first_rows(draft: Draft) -> Draft:
    """They stay together, since neighbours say most. Each of the first tables gives some."""
    count = int(np.clip(_CELLS // max(len(draft.columns), 1), _LEAST_ROWS, _MOST_ROWS))
    top = draft.ids[:count]
    lengths = pc.binary_length(taken(draft.sheet.texts, draft.sheet.text_id[top[top >= 0]]))
    if (size := pc.sum(lengths).as_py() or 0) > _BYTES:
        count = max(_LEAST_ROWS, len(top) * _BYTES // size)
    if len(draft.rows) <= count:
        return draft
    own = [rows for _, rows, _ in draft.by_part()][:_PARTS]
    rows = np.concatenate([some[: count // len(own) + 1] for some in own]).astype(np.int32)
    return replace(draft.descending(rows), ids=draft.ids[rows], typed=None)


@per_draft
def sample_of(draft: Draft) -> Draft:
    """Out of a large sheet, they are copied to one of their own, which has no outline."""
    draft = first_rows(draft)
    if len(draft.sheet.kind) <= _SMALL_SHEET:
        return draft
    heads = np.array([cell for column in draft.columns for cell in column.header], np.int32)
    cells = np.setdiff1d(np.append(draft.ids, [0, *heads]), -1).astype(np.int32)
    sheet = draft.sheet.pick(cells.astype(np.intp))
    used = np.union1d(sheet.text_id, [0])
    text_id = np.searchsorted(used, sheet.text_id).astype(np.int32)
    sheet = replace(
        sheet, text_id=text_id, texts=taken(sheet.texts, used), links={}, broken_digits=()
    )
    texts, which = texts_with_breaks(draft, cells[sheet.text_id > 0])
    uncleaned = sheet.with_texts(
        np.flatnonzero(sheet.text_id).astype(np.int32),
        pa.array(texts, sheet.texts.type),
        which.astype(np.int32),
    )

    def renumbered(ids: Ints) -> Ints:
        return np.where(ids >= 0, np.searchsorted(cells, ids), -1).astype(np.int32)

    columns = tuple(
        replace(one, header=tuple(renumbered(np.array(one.header, np.int32)).tolist()))
        for one in draft.columns
    )
    return Draft(
        sheet,
        draft.sheet_index,
        draft.region,
        draft.box,
        renumbered(draft.ids),
        draft.rows,
        columns,
        separator=draft.separator,
        settings=draft.settings,
        uncleaned=uncleaned,
    )
