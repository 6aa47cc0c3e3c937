"""A text file's values, line by line."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...model.lazy import lazy
from ...model.sheet import Flags, Ints


@dataclass(frozen=True)
class Lines:
    """Every value, empty ones too. A line break within quotes starts no line."""

    values: pa.Array
    widths: Ints  # how many values each line has; a blank line has one
    quoted: Flags  # for each value
    separator: str

    @lazy
    def starts(self) -> Ints:
        return (np.cumsum(self.widths) - self.widths).astype(np.int32)

    @lazy
    def filled(self) -> Ints:
        """How many values of each line are not empty."""
        has_text = np.asarray(pc.binary_length(self.values)) > 0
        counts: Ints = np.add.reduceat(has_text, self.starts, dtype=np.int32)
        return counts

    @lazy
    def firsts(self) -> pa.Array:
        return self.values.take(self.starts)

    def usual_width(self, among: Flags) -> int:
        """That of most of these lines; of two as common, the one that comes first."""
        widths = self.widths[among & (self.widths > 1)]
        return int(widths[np.bincount(widths)[widths].argmax()]) if len(widths) else 1

    def line(self, row: int) -> list[str]:
        found: list[str] = self.values.slice(self.starts[row], self.widths[row]).to_pylist()
        return found

    def with_lines(self, changed: dict[int, list[str]]) -> "Lines":
        if not changed:
            return self
        rows = sorted(changed)
        widths, starts = self.widths.copy(), self.starts.copy()
        widths[rows] = [len(changed[row]) for row in rows]
        starts[rows] = len(self.values) + np.cumsum(widths[rows]) - widths[rows]
        added = pa.array([value for row in rows for value in changed[row]], pa.large_string())
        order = np.repeat(starts - (np.cumsum(widths) - widths), widths) + np.arange(widths.sum())
        quoted = np.append(self.quoted, np.zeros(len(added), np.bool_))[order]
        return Lines(
            pa.concat_arrays([self.values, added]).take(order), widths, quoted, self.separator
        )
