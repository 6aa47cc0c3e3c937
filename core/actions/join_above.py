"""Join a row to the one above it, as the second line of a wrapped text."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..values.number_forms import may_be_number
from .action import Action, Effect, MenuLine, Plan
from .cells import CellWriter
from .finding import DoesNotFit, RowKey, row_at


@dataclass(frozen=True)
class JoinAbove(Action):
    name, title = "join above", "Join to the row above"
    about = "Puts each cell of a row after the one above it."
    effect = Effect.EDITS

    row: RowKey | int

    def plan(self, draft: Draft) -> Plan:
        if not (row := row_at(draft, self.row)):
            raise DoesNotFit("there is no row above it")
        writer, ids = CellWriter(draft), draft.ids.copy()
        upper, lower = ids[row - 1], ids[row]
        pairs = zip(draft.sheet.shown(upper), draft.sheet.shown(lower), strict=True)
        written = []
        for at, (first, second) in enumerate(pairs):
            if second and not first:
                upper[at] = lower[at]
            elif second and upper[at] != lower[at]:
                # With a space between them, 12 and 150 would be read as 12,150.
                between = "; " if may_be_number(first) and may_be_number(second) else " "
                (upper[at],) = writer.write(at, np.array([row - 1]), [first + between + second])
                written.append(at)
        every = np.arange(len(ids), dtype=np.int32)
        return Plan(
            ids[every != row],
            draft.columns,
            "joined 1 row to the row above",
            sheet=writer.sheet(),
            parents=every[every != row],
            joined_to=every - (every >= row),
            fate=Fate.CHANGED,
            joined=(upper[written], lower[written]),
        )

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row and draft.lines is not None and draft.lines[row] != draft.lines[row - 1]:
            yield MenuLine(cls.title, cls(row), is_likely=_may_be_wrapped(draft, row))


def _may_be_wrapped(draft: Draft, row: int) -> bool:
    """One of the two rows has gaps, and no column has a number in both."""
    pairs = list(zip(*map(draft.sheet.shown, draft.ids[row - 1 : row + 1]), strict=True))
    has_gaps = len(pairs) == 1 or any(bool(upper) != bool(lower) for upper, lower in pairs)
    return has_gaps and not any(all(pair) and all(map(may_be_number, pair)) for pair in pairs)
