"""A worksheet's XML, a stretch of rows at a time."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pyarrow as pa

from ...model.places import Box, column_letter
from ..dataset import Dataset
from ..format import Tick, chunks
from .cells import SheetCells, StoredAs
from .strings import DECLARATION, MAIN, STRING, joined, side_by_side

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
    """Each cell is a few pieces of text, looked up or converted for all cells at once."""
    stored_as = cells.stored_as[:, start:stop]
    row, column = np.nonzero(stored_as.T)
    if not len(row):
        return b""
    numbers = pa.array(np.arange(start + 1, stop + 1)).cast(STRING)
    row_tags = pa.concat_arrays([side_by_side('<row r="', numbers, '">'), _NO_TAG])
    looks = cells.style[column, row + start].astype(np.int32) * len(StoredAs)
    ways = pa.array(looks + stored_as[column, row]).dictionary_encode()
    middles = pa.array(map(_middle, ways.dictionary.to_pylist()), STRING)
    # A row's first cell opens the row, and its last one closes it.
    first = np.diff(row, prepend=-1) > 0
    opening = pa.array(np.where(first, row, len(numbers)))
    return joined(
        row_tags.take(opening),
        _cell_tags(len(stored_as)).take(column),
        numbers.take(row),
        middles.take(ways.indices),
        pa.array(cells.number[column, row + start]).cast(STRING),
        _ENDS.take(np.roll(first, -1).view(np.int8)),
    )


@lru_cache(maxsize=8)
def _cell_tags(width: int) -> pa.Array:
    return pa.array((f'<c r="{column_letter(at)}' for at in range(width)), STRING)


def _middle(look: int) -> str:
    style, stored_as = divmod(look, len(StoredAs))
    return f'" s="{style}"{_TYPES.get(StoredAs(stored_as), "")}><v>'
