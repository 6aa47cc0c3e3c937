"""Many drafts as one, on one sheet of their cells; and that draft cut up again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import UnreadableInput
from ..limits import MAX_SLOTS
from ..model.arrays import taken
from ..model.draft import Column, Draft, SourceTable, unique_names
from ..model.fate import Fate
from ..model.layout import Layout
from ..model.lineage import Hashes
from ..model.sheet import Ints, Sheet, Style
from ..table import Table
from .choices import Combining, folded
from .labels import labels_from
from .matching import Joint

SOURCE = "Source"
_FEW, _LARGE = 20, 50_000  # cells
_TOO_LARGE = (
    f"As one table these would have more than {MAX_SLOTS:,} cells. "
    "If each has its own months or dates across the top, unpivot them first."
)


def stacked(
    tables: Sequence[Table],
    sources: Sequence[str],
    joints: Sequence[Joint],
    combining: Combining,
    most_rows: int | None = None,
) -> Draft:
    """Source and the labels come first, then a column for each joint.

    With `most_rows` of each table, it is only good for a picture.
    """
    labels = [(labels_from(one.origin, tables, one.name), one.name) for one in combining.labels]
    added = [(SOURCE, "text", sources)]
    added += [(name or one.name, one.read_as, one.values) for one, name in labels]
    drafts = [table.untyped for table in tables]
    heights = [len(draft.rows[:most_rows]) for draft in drafts]
    if sum(heights) * (len(added) + len(joints)) > MAX_SLOTS:
        raise UnreadableInput(_TOO_LARGE)

    places: dict[Table, dict[int, int]] = {table: {} for table in tables}
    for at, joint in enumerate(joints, len(added)):
        for table, own in (place for named in joint for place in named.at.items()):
            places[table][own] = at
    ids = np.full((sum(heights), len(added) + len(joints)), -1, np.int32)
    parts, top, first = [], 0, 0
    for table, source, draft in zip(tables, sources, drafts, strict=True):
        cells, own_ids = _numbered(draft.ids[:most_rows], first, with_gaps=True)
        own_places = np.array([at for _, at in sorted(places[table].items())], np.int32)
        ids[top : top + len(own_ids), _as_slice(own_places)] = own_ids
        parts.append(SourceTable(source, draft, first, cells))
        top, first = top + len(own_ids), first + len(cells)
    texts = [text for _, _, values in added for text in values]
    sheet = _one_sheet([(part.draft.sheet, part.cells) for part in parts], texts)
    of_row = np.repeat(np.arange(len(tables), dtype=np.int32), heights)
    ids[:, : len(added)] = first + of_row[:, None] + len(tables) * np.arange(len(added))

    own_columns = [_column(joint, combining) for joint in joints]
    # A column of the tables' own keeps its name, should ours be the same.
    names = unique_names([*(one.identity for one in own_columns), *(one[0] for one in added)])
    front = (
        Column(path=(name,), fate=Fate.TITLE, identity=name, read_as=read_as)
        for name, (_, read_as, _) in zip(names[len(joints) :], added, strict=True)
    )
    within = np.concatenate([np.arange(height, dtype=np.int32) for height in heights])
    lines = [draft.lines for draft in drafts if draft.lines is not None]
    return Draft(
        sheet,
        drafts[0].sheet_index,
        drafts[0].region,
        drafts[0].box,
        ids,
        np.concatenate([draft.rows[:most_rows] for draft in drafts]),
        (*front, *own_columns),
        Layout(),
        merged=False,
        header_rows=(),
        separator=drafts[0].separator,
        settings=drafts[0].settings,
        lines=np.concatenate(lines) if lines and sum(map(len, lines)) == len(ids) else None,
        row_keys=cache(partial(_keys, drafts)),
        parts=tuple(parts),
        origins=np.column_stack([of_row, within]),
        first_written=len(sheet.kind),
        is_as_combined=True,
    )


def piece_of(draft: Draft, rows: slice) -> Draft:
    """These rows of one part, on a sheet of their own that is written as that part's is."""
    assert draft.origins is not None
    home = draft.parts[max(draft.origins[rows][:, 0].max(initial=0), 0)].draft
    cells, ids = _numbered(draft.ids[rows], 0)
    sheet = replace(
        _one_sheet([(draft.sheet, cells)], []),
        separator=home.sheet.separator,
        stores_types=home.sheet.stores_types,
    )
    piece = replace(home, sheet=sheet, ids=ids, rows=draft.rows[rows], columns=draft.columns)
    return replace(piece, made_out=home.made_out or home)


def _keys(drafts: Sequence[Draft]) -> Hashes:
    return np.concatenate([draft.row_keys() for draft in drafts])


def _column(joint: Joint, combining: Combining) -> Column:
    own = [table.untyped.columns[at] for named in joint for table, at in named.at.items()]
    name, names = joint[0].name, (*(named.name for named in joint), *(one.identity for one in own))
    # A recipe may know the column by a name that only last month's files gave it.
    aliases = folded(names).union(*(combining.other_names(named.name) for named in joint))
    return Column(
        path=own[0].path or (name,),
        name=name
        if own[0].name or name != next(iter(joint[0].at)).untyped.separator.join(own[0].path)
        else "",
        fate=own[0].fate,
        identity=name,
        aliases=tuple(sorted(aliases)),
        read_as=next((one.read_as for one in own if one.read_as), ""),
        said_total=any(one.said_total for one in own),
    )


def _numbered(ids: Ints, first: int, with_gaps: bool = False) -> tuple[Ints, Ints]:
    """The cells that are used, ascending; and the ids with these numbered from `first` on.

    `with_gaps` lets a large table take along the few cells between its own, to be copied as one.
    """
    high = int(ids.max(initial=-1))
    low = int(ids.view(np.uint32).min(initial=high + 1))  # so that -1 is the largest
    if with_gaps and ids.size > _LARGE and high - low < 1.1 * ids.size:
        moved = np.add(ids, first - low, out=ids.copy(), where=ids >= 0)
        return np.arange(low, high + 1, dtype=np.int32), moved
    at = np.maximum(ids - np.int32(low), np.int32(-1))
    used = np.zeros(high - low + 2, bool)
    used[at] = True
    numbers = used.cumsum(dtype=np.int32) + np.int32(first - 1)
    numbers[-1] = -1
    return (np.flatnonzero(used[:-1]) + low).astype(np.int32), numbers.take(at)


def _as_slice(at: Ints) -> Ints | slice:
    """Where the positions count up, which numpy copies many times as fast."""
    counts_up = len(at) > _FEW and at[-1] - at[0] == len(at) - 1 and (at[1:] > at[:-1]).all()
    return slice(at[0], at[-1] + 1) if counts_up else at


def _one_sheet(picked: Sequence[tuple[Sheet, Ints]], texts: Sequence[str]) -> Sheet:
    """These cells of each sheet, and then one for each text. They keep their rows and columns."""
    styles = {Style(): 0}
    style_ids: dict[int, Ints] = {}  # a workbook's sheets share their styles
    pool, pooled, count = [pa.array([""], pa.large_string())], 1, 0
    text_id, style_id, broken = [], [], []
    indexed = [(sheet, _as_slice(cells)) for sheet, cells in picked]
    for (sheet, cells), (_, at) in zip(picked, indexed, strict=True):
        if id(sheet.styles) not in style_ids:
            own = [styles.setdefault(style, len(styles)) for style in sheet.styles]
            style_ids[id(sheet.styles)] = np.array(own, np.int32)
        style_id.append(style_ids[id(sheet.styles)].take(sheet.style_id[at]))
        used, numbers = _numbered(sheet.text_id[at] - 1, pooled)
        pool.append(taken(sheet.texts, used + 1))
        text_id.append(np.maximum(numbers, 0, out=numbers))
        if sheet.broken_digits:
            broken += (np.flatnonzero(np.isin(cells, sheet.broken_digits)) + count).tolist()
        pooled, count = pooled + len(used), count + len(cells)

    def gathered(name: str, added: Any) -> NDArray[Any]:
        own = [getattr(sheet, name)[at] for sheet, at in indexed]
        return np.concatenate([*own, np.broadcast_to(added, len(texts)).astype(own[0].dtype)])

    filled = np.array([bool(text) for text in texts], np.int32)
    return Sheet(
        gathered("row", 0),
        gathered("column", 0),
        gathered("kind", filled),
        gathered("number", 0),
        np.concatenate([*text_id, (pooled + np.arange(len(texts), dtype=np.int32)) * filled]),
        pa.concat_arrays([*pool, pa.array(texts, pa.large_string())]),
        np.concatenate([*style_id, np.zeros(len(texts), np.int32)]),
        tuple(styles),
        np.zeros((0, 4), np.int32),
        stores_types=all(sheet.stores_types for sheet, _ in picked),
        broken_digits=tuple(broken),
    )
