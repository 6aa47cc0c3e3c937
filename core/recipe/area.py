"""A part of a sheet as fingerprints, to look rows up by what they say."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..actions.finding import is_label
from ..model.grid import among, lines, slots, unmerged, used_box
from ..model.lazy import lazy
from ..model.lineage import Hashes, hashes_of, row_keys
from ..model.places import Box
from ..model.sheet import Flags, Sheet
from ..model.strings import decoded
from ..settings import DEFAULT_SETTINGS
from ..steps.clean import cleaned
from ..values.cells import ColumnCells
from ..values.texts import shown

MOST_LABELS = 12  # of a row; more would lengthen a recipe and tell nothing new


class Area:
    """Merged values stand in every slot. A `line` is a position among `rows`."""

    def __init__(self, sheet: Sheet, box: Box | None, keep_hidden: bool) -> None:
        self.sheet, self.keep_hidden = sheet, keep_hidden
        self.rows, self.columns = lines(sheet, box or used_box(sheet) or Box(0, 0, 0, 0))
        ids = unmerged(sheet, self.rows, self.columns, slots(sheet, self.rows, self.columns))
        if not keep_hidden:
            # Hidden rows go altogether, as they are no gap.
            if (on_show := ~among(self.rows, sheet.hidden_rows)).any():
                self.rows, ids = self.rows[on_show], ids[on_show]
            ids = np.where(among(self.columns, sheet.hidden_columns) | ~on_show.any(), -1, ids)
        # Cleaned in the default way, so that a row reads the same whatever the settings.
        tidy = cleaned(sheet, DEFAULT_SETTINGS)[0]
        texts = decoded(shown(ColumnCells.of(tidy, ids.ravel()).typed())).fill_null("")
        encoded = texts.dictionary_encode()
        self._texts: list[str] = encoded.dictionary.to_pylist()
        self._codes = encoded.indices.to_numpy().reshape(ids.shape)
        self.filled: Flags = np.array(list(map(bool, self._texts)))[self._codes]
        self._filled_lines = np.flatnonzero(self.filled.any(axis=1))
        self._filled_rows = self.rows[self._filled_lines].astype(np.intp)

    def part(self, box: Box) -> "Area":
        return Area(self.sheet, box, self.keep_hidden)

    @lazy
    def _hashes(self) -> Hashes:
        hashes: Hashes = hashes_of(self._texts)[self._codes] * self.filled
        return hashes

    @lazy
    def _is_label(self) -> Flags:
        found: Flags = np.array(list(map(is_label, self._texts)))[self._codes]
        return found

    @lazy
    def keys(self) -> Hashes:
        first = self.columns[self.filled.any(axis=0).argmax()]
        return np.asfortranarray(row_keys(self._hashes, self._is_label, self.columns - first))

    def slots_with(self, fingerprint: str, line: int | slice = slice(None)) -> Flags:
        found: Flags = self._hashes[line] == np.uint64(int(fingerprint, 16))
        return found

    def count_held(self, fingerprints: Sequence[str]) -> NDArray[np.intp]:
        """For each line, how many of these it holds."""
        held = np.zeros(len(self.rows), np.intp)
        for one in fingerprints:
            held += self.slots_with(one).any(axis=1)
        return held

    def holding(self, fingerprints: Sequence[str]) -> list[int]:
        found: list[int] = np.flatnonzero(self.slots_with(fingerprints[0]).any(axis=1)).tolist()
        wanted = {int(one, 16) for one in fingerprints}
        return [line for line in found if wanted.issubset(self._hashes[line].tolist())]

    def texts(self, line: int) -> list[str]:
        return [self._texts[code] for code in self._codes[line].tolist()]

    def cells(self, line: int) -> tuple[str, ...]:
        """The fingerprints of its first values, each once."""
        return _distinct(self._hashes[line, self.filled[line]])

    def labels(self, line: int) -> tuple[str, ...]:
        """Those of its words, which stay from month to month; if it has none, of its values."""
        are_labels = list(map(is_label, self.texts(line)))
        return _distinct(self._hashes[line, are_labels]) or self.cells(line)

    def is_full(self, line: int) -> bool:
        return bool(self.filled[line].sum() >= self._usual_count)

    @lazy
    def _usual_count(self) -> float:
        return float(np.median(self.filled[self._filled_lines].sum(axis=1)))

    def filled_line(self, row: int, upwards: bool = False) -> int:
        """The row's line or, for a blank row, the nearest with a value in that direction."""
        at = int(self._filled_rows.searchsorted(row + upwards)) - upwards
        return int(self._filled_lines[min(max(at, 0), len(self._filled_lines) - 1)])

    def is_blank(self, row: int) -> bool:
        return not len(self._filled_lines) or bool(self.rows[self.filled_line(row)] != row)


def _distinct(hashes: Hashes) -> tuple[str, ...]:
    return tuple(f"{one:016x}" for one in dict.fromkeys(hashes.tolist()))[:MOST_LABELS]
