"""A part of a sheet as text, to look rows up by what they say."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..model.grid import lines, slots, unmerged, used_box
from ..model.places import Box
from ..model.sheet import Flags, Sheet
from ..settings import Settings
from ..steps.clean import cleaned
from ..values.cells import ColumnCells
from ..values.date_forms import form_of
from ..values.number_forms import may_be_number
from ..values.texts import shown

MOST_LABELS = 12  # of a row; more would lengthen a recipe and tell nothing new


class Area:
    """Merged values stand in every slot. A `line` is a position among `rows`."""

    def __init__(self, sheet: Sheet, box: Box | None = None) -> None:
        self.rows, self.columns = lines(sheet, box or used_box(sheet) or Box(0, 0, 0, 0))
        ids = unmerged(sheet, self.rows, self.columns, slots(sheet, self.rows, self.columns))
        # Cleaned in the default way, so that a row reads the same whatever the settings.
        tidy = cleaned(sheet, Settings())[0]
        self._texts = shown(ColumnCells.of(tidy, ids.ravel()).typed()).fill_null("")
        folded = pc.utf8_lower(self._texts).dictionary_encode()
        self._words = folded.dictionary
        self._codes = folded.indices.to_numpy().reshape(ids.shape)
        self.filled: Flags = ~self.slots_with("")

    def slots_with(self, text: str) -> Flags:
        wanted = pc.utf8_lower(pa.scalar(text, self._words.type))
        found: Flags = self._codes == pc.index(self._words, wanted).as_py()
        return found

    def count_held(self, texts: Sequence[str]) -> NDArray[np.intp]:
        """For each line, how many of these texts it holds."""
        held = np.zeros(len(self.rows), np.intp)
        for text in texts:
            held += self.slots_with(text).any(axis=1)
        return held

    def texts(self, line: int) -> list[str]:
        width = len(self.columns)
        texts: list[str] = self._texts[line * width : (line + 1) * width].to_pylist()
        return texts

    def cells(self, line: int) -> tuple[str, ...]:
        """Its first values, each once."""
        return tuple(dict.fromkeys(filter(None, self.texts(line))))[:MOST_LABELS]

    def labels(self, line: int) -> tuple[str, ...]:
        """Its words, which stay from month to month while numbers and dates change."""
        return tuple(dict.fromkeys(filter(_is_label, self.texts(line))))[:MOST_LABELS]

    def filled_line(self, row: int, upwards: bool = False) -> int:
        """The row's line or, for a blank row, the nearest with a value in that direction."""
        filled = np.flatnonzero(self.filled.any(axis=1))
        at = np.searchsorted(self.rows[filled], row + upwards) - upwards
        return int(filled[np.clip(at, 0, len(filled) - 1)])

    def is_blank(self, row: int) -> bool:
        return not self.filled[self.rows == row].any()


def same(some: Sequence[str], others: Sequence[str]) -> bool:
    return [text.casefold() for text in some] == [text.casefold() for text in others]


def _is_label(text: str) -> bool:
    return any(map(str.isalpha, text)) and not (may_be_number(text) or form_of(text))
