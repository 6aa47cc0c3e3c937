"""Header: the header's rows leave the data, and give each column its path of labels."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from ...model.corrections import Corrections
from ...model.draft import Draft, Outcome
from ...model.grid import among
from ...model.phrases import rows_named
from ...settings import Settings
from .groups import with_groups_spread


def find_header(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    layout = draft.layout
    headless = replace(draft, header_rows=(), separator=settings.header_separator)
    if not settings.find_header:
        return Outcome(headless)
    is_header = among(draft.rows, layout.header_rows)
    if not is_header.any():
        return Outcome(headless, "found no header", layout.header_why, layout.header_doubts)
    ids = np.where(draft.sheet.kinds(draft.ids[is_header]), draft.ids[is_header], np.int32(-1))
    spread = with_groups_spread(ids, draft, is_header) if settings.unmerge else ids
    texts = np.array(draft.sheet.shown(spread.ravel()), object).reshape(spread.shape)
    columns = tuple(
        replace(column, header=tuple(cells), path=_path(labels))
        for column, cells, labels in zip(
            draft.columns, spread.T.tolist(), texts.T.tolist(), strict=True
        )
    )
    result = replace(
        headless.without_rows(is_header), columns=columns, header_rows=layout.header_rows
    )
    why = layout.header_why
    if (spread != ids).any():
        why += (
            "A group's label also covers the empty cells to its right that have a label below.",
        )
    rows = rows_named(draft.rows[is_header].tolist())
    did = f"joined {rows} into the header" if len(ids) > 1 else f"took {rows} as the header"
    return Outcome(result, did, why, layout.header_doubts)


def _path(labels: list[str]) -> tuple[str, ...]:
    return tuple(label for label, _ in groupby(filter(str.strip, labels)))
