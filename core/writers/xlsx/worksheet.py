"""A worksheet's XML, a stretch of rows at a time."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pyarrow as pa

from ...model.arrays import cast_to, taken
from ...model.places import Box, column_letter
from ..dataset import Dataset
from ..format import Tick, chunks
from .cells import SheetCells, StoredAs
from .strings import DECLARATION, MAIN, STRING, end_to_end, side_by_side

_UPRIGHT_PAGE, _MOST_ON_A_PAGE = 85, 200  # characters across; the second, shrunk and on its side
_TYPES = {StoredAs.TEXT: ' t="s"', StoredAs.BOOLEAN: ' t="b"'}
_NO_TAG = pa.array([""], STRING)
_ENDS = pa.array(["</v></c>", "</v></c></row>"], STRING)
_FROZEN_HEADER = (
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    '<selection pane="bottomLeft"/>'
)
_MARGINS = '<pageMargins left="0.5" right="0.5" top="0.7" bottom="0.7" header="0.3" footer="0.3"/>'


def worksheet_markup(
    dataset: Dataset, cells: SheetCells, is_first: bool, tick: Tick
) -> Iterator[bytes]:
    height, width = dataset.shape
    box, across = Box(0, 0, height, width - 1), sum(cells.widths)
    columns = "".join(
        f'<col min="{at}" max="{at}" width="{size}" customWidth="1"/>'
        for at, size in enumerate(cells.widths, 1)
    )
    yield (
        f'{DECLARATION}<worksheet xmlns="{MAIN}">'
        f'<sheetPr><pageSetUpPr fitToPage="{across <= _MOST_ON_A_PAGE:d}"/></sheetPr>'
        f'<dimension ref="{box}"/><sheetViews>'
        f'<sheetView tabSelected="{is_first:d}" workbookViewId="0">{_FROZEN_HEADER}</sheetView>'
        f'</sheetViews><sheetFormatPr defaultRowHeight="15"/><cols>{columns}</cols><sheetData>'
    ).encode()
    for start, stop in chunks(dataset, tick) if height else [(0, 0)]:
        yield _rows(cells, start and start + 1, stop + 1)  # the header goes with the first
    orientation = "landscape" if across > _UPRIGHT_PAGE else "portrait"
    # Without the last, Excel flags each code and offers to turn it into a number.
    yield (
        f'</sheetData><autoFilter ref="{box}"/>{_MARGINS}'
        f'<pageSetup orientation="{orientation}" fitToHeight="0"/>'
        f'<ignoredErrors><ignoredError sqref="{box}" numberStoredAsText="1"/></ignoredErrors>'
        "</worksheet>"
    ).encode()


def _rows(cells: SheetCells, start: int, stop: int) -> bytes:
    """Each cell is a few pieces of text. All are in one list, and are picked from it at once."""
    stored_as = cells.stored_as[:, start:stop]
    row, column = stored_as.T.nonzero()
    if not len(row):
        return b""
    place = column, row + start
    looks = cells.style[place].astype(np.intp) * len(StoredAs) + cells.stored_as[place]
    occurs = np.bincount(looks) > 0
    # A row's first cell opens the row, and its last one closes it.
    edges = np.concatenate([[True], row[1:] != row[:-1], [True]])
    numbers = cast_to(pa.array(np.arange(start + 1, stop + 1)), STRING)
    row_tags = pa.concat_arrays([_NO_TAG, side_by_side('<row r="', numbers, '">')])
    middles = pa.array(map(_middle, occurs.nonzero()[0].tolist()), STRING)
    pieces = (
        (row_tags, (row + 1) * edges[:-1]),
        (_cell_tags(len(stored_as)), column),
        (numbers, row),
        (middles, occurs.cumsum()[looks] - 1),
        (cast_to(pa.array(cells.number[place]), STRING), np.arange(len(row))),
        (_ENDS, edges[1:]),
    )
    order, first = np.empty((len(row), len(pieces)), np.int32), 0
    for at, (texts, which) in enumerate(pieces):
        order[:, at] = which + first
        first += len(texts)
    return end_to_end(taken(pa.concat_arrays([texts for texts, _ in pieces]), order.ravel()))


@lru_cache(maxsize=8)
def _cell_tags(width: int) -> pa.Array:
    return pa.array((f'<c r="{column_letter(at)}' for at in range(width)), STRING)


def _middle(look: int) -> str:
    style, stored_as = divmod(look, len(StoredAs))
    return f'" s="{style}"{_TYPES.get(StoredAs(stored_as), "")}><v>'
