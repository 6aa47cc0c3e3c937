"""A part of a sheet as text, to look rows up by what they say."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..model.grid import lines, slots, unmerged, used_box
from ..model.lazy import lazy
from ..model.places import Box
from ..model.sheet import Flags, Sheet
from ..model.strings import decoded
from ..settings import Settings
from ..steps.clean import cleaned
from ..values.cells import ColumnCells
from ..values.date_forms import form_of
from ..values.number_forms import may_be_number
from ..values.texts import shown

MOST_LABELS = 12  # of a row; more would lengthen a recipe and tell nothing new
_PLACE = re.compile(r"[0-9]{1,3}\.?")  # in a numbered list


class Area:
    """Merged values stand in every slot. A `line` is a position among `rows`."""

    def __init__(self, sheet: Sheet, box: Box | None = None, keys: Sequence[int] = ()) -> None:
        """`keys` are the sheet's columns that hold a record's number or date."""
        self.rows, self.columns = lines(sheet, box or used_box(sheet) or Box(0, 0, 0, 0))
        ids = unmerged(sheet, self.rows, self.columns, slots(sheet, self.rows, self.columns))
        # Cleaned in the default way, so that a row reads the same whatever the settings.
        tidy = cleaned(sheet, Settings())[0]
        self._texts = decoded(shown(ColumnCells.of(tidy, ids.ravel()).typed())).fill_null("")
        folded = pc.utf8_lower(pc.utf8_normalize(self._texts, "NFKC")).dictionary_encode()
        self._words = folded.dictionary
        self._codes = folded.indices.to_numpy().reshape(ids.shape)
        self.filled: Flags = self._codes != pc.index(self._words, "").as_py()
        self._filled_lines = np.flatnonzero(self.filled.any(axis=1))
        self._filled_rows = self.rows[self._filled_lines].astype(np.intp)
        self._keys = np.flatnonzero(np.isin(self.columns, keys)).tolist()
        self._labels: dict[int, tuple[str, ...]] = {}
        self._starting: dict[tuple[str, ...], list[int]] = {}
        self._is_label = cache(_is_label)

    @lazy
    def _index(self) -> tuple[dict[str, int], NDArray[np.intp], NDArray[np.intp]]:
        """Each word's code, and the lines in order of their codes with where each code starts."""
        order = np.argsort(self._codes, axis=None, kind="stable")
        starts = np.searchsorted(self._codes.ravel()[order], np.arange(len(self._words) + 1))
        codes = {word: code for code, word in enumerate(self._words.to_pylist())}
        return codes, order // len(self.columns), starts

    def slots_with(self, text: str) -> Flags:
        found: Flags = self._codes == pc.index(self._words, plain(text)).as_py()
        return found

    def count_held(self, texts: Sequence[str]) -> NDArray[np.intp]:
        """For each line, how many of these texts it holds."""
        held = np.zeros(len(self.rows), np.intp)
        for text in texts:
            held += self.slots_with(text).any(axis=1)
        return held

    def holding(self, texts: Sequence[str]) -> list[int]:
        """The lines with all these texts. The rarest is looked up, so that none is gone through."""
        known, lines, starts = self._index
        codes = [known.get(plain(text), -1) for text in texts]
        if min(codes, default=-1) < 0:
            return []
        rarest = min(codes, key=lambda code: starts[code + 1] - starts[code])
        found = np.unique(lines[starts[rarest] : starts[rarest + 1]])
        for code in set(codes) - {rarest}:
            found = found[(self._codes[found] == code).any(axis=1)]
        holding: list[int] = found.tolist()
        return holding

    def starting_with(self, labels: tuple[str, ...]) -> list[int]:
        """The labels must come first: "Kim" as someone's manager is not Kim's row."""
        if labels not in self._starting:
            self._starting[labels] = [
                line
                for line in self.holding(labels)
                if same((self.labels(line) or self.cells(line))[: len(labels)], labels)
            ]
        return self._starting[labels]

    def texts(self, line: int) -> list[str]:
        width = len(self.columns)
        texts: list[str] = self._texts[line * width : (line + 1) * width].to_pylist()
        return texts

    def cells(self, line: int) -> tuple[str, ...]:
        """Its first values, each once."""
        return tuple(dict.fromkeys(filter(None, self.texts(line))))[:MOST_LABELS]

    def labels(self, line: int) -> tuple[str, ...]:
        """Its words, which stay from month to month while numbers and dates change."""
        if line not in self._labels:
            labels = dict.fromkeys(filter(self._is_label, self.texts(line)))
            self._labels[line] = tuple(labels)[:MOST_LABELS]
        return self._labels[line]

    def lead(self, line: int) -> tuple[str, ...]:
        """What stands ahead of its first label, or in a key: the number or date of an order.

        A place in a numbered list is none, nor is the date of a row with fewer values than most,
        such as a balance.
        """
        labels = self.labels(line)
        if not labels or self.filled[line].sum() < self._usual_count:
            return ()
        keys = (text for at in self._keys if (text := self.texts(line)[at]) and text not in labels)
        ahead = dict.fromkeys(
            [*takewhile(lambda text: text not in labels, self.cells(line)), *keys]
        )
        places = range(len(self.rows) + 1)
        return tuple(t for t in ahead if not (_PLACE.fullmatch(t) and int(t.strip(".")) in places))

    @lazy
    def _usual_count(self) -> float:
        return float(np.median(self.filled[self._filled_lines].sum(axis=1)))

    def filled_line(self, row: int, upwards: bool = False) -> int:
        """The row's line or, for a blank row, the nearest with a value in that direction."""
        at = int(self._filled_rows.searchsorted(row + upwards)) - upwards
        return int(self._filled_lines[min(max(at, 0), len(self._filled_lines) - 1)])

    def is_blank(self, row: int) -> bool:
        return not len(self._filled_lines) or bool(self.rows[self.filled_line(row)] != row)


def same(some: Sequence[str], others: Sequence[str]) -> bool:
    return list(map(plain, some)) == list(map(plain, others))


def _is_label(text: str) -> bool:
    return any(map(str.isalpha, text)) and not (may_be_number(text) or form_of(text))


def plain(text: str) -> str:
    """Small letters, none of them raised. By Arrow, which differs from Python for a few."""
    return text.lower() if text.isascii() else str(pc.utf8_lower(pc.utf8_normalize(text, "NFKC")))
