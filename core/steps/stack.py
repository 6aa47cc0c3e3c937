"""Stack: blocks that repeat the whole header side by side go one under another."""

from dataclasses import replace

import numpy as np

from ..model.corrections import Corrections
from ..model.draft import Column, Draft, Outcome
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from ..settings import Settings


def stack_blocks(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not settings.stack:
        return Outcome(draft)
    added = sum(not column.sources for column in draft.columns)
    columns = draft.columns[added:]
    width, levels = _block_width(columns)
    if not width or (levels and not _counts_on(draft, added, width)):
        return Outcome(draft, why=("The header does not repeat from left to right.",))
    count = len(columns) // width
    blocks = draft.ids[:, added:].reshape(len(draft.rows), count, width)
    lead = np.broadcast_to(draft.ids[:, None, :added], (len(draft.rows), count, added))
    ids, rows = (
        np.concatenate([lead, blocks], axis=2),
        np.repeat(draft.rows[:, None], count, axis=1),
    )
    used = draft.filled[:, added:].reshape(blocks.shape).any(axis=2)
    if settings.stack_order == "block after block":
        ids, rows, used = ids.swapaxes(0, 1), rows.T, used.T
    stacked = tuple(
        replace(
            column,
            sources=tuple(source for twin in columns[at::width] for source in twin.sources),
            header=column.header[levels:],
            path=column.path[levels:],
        )
        for at, column in enumerate(columns[:width])
    )
    twins = [cell for column in columns[width:] for cell in column.header]
    if levels:
        below = (draft.header_rows or ())[levels:]
        draft = draft.setting_aside(Fate.TITLE, [column.header[0] for column in columns])
        draft = replace(draft, header_rows=below, box=draft.box._replace(top=below[0]))
    result = replace(
        draft.setting_aside(Fate.REPEATED_HEADER, twins),
        ids=ids[used],
        rows=rows[used],
        columns=draft.columns[:added] + stacked,
    )
    names = listed([quoted(column.path[-1]) for column in stacked if column.path])
    why = f"The header {names} stands {count} times side by side, {counted(width, 'column')} each."
    return Outcome(result, f"put {count} blocks one under another", (why,))


def _block_width(columns: tuple[Column, ...]) -> tuple[int, int]:
    """The fewest columns after which the header repeats, or 0; and the levels that differ."""
    for levels in (0, 1):
        paths = [tuple(label.casefold() for label in column.path[levels:]) for column in columns]
        for width in range(2, len(paths) // 2 + 1):
            repeats = len(paths) % width == 0 and paths[width:] == paths[:-width]
            if repeats and len(set(paths[:width])) > 1:
                return width, levels
    return 0, 0


def _counts_on(draft: Draft, added: int, width: int) -> bool:
    """The first column counts on from block to block, so the labels above are only captions."""
    keys = draft.ids[:, added::width].T
    texts = draft.sheet.shown(keys[draft.filled[:, added::width].T])
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
    rises = len(numbers) > 2 * len(keys) and numbers == sorted(numbers) and numbers[0] < numbers[-1]
    return rises and len(numbers) >= 0.9 * len(texts)
