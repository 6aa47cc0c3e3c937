"""Split a column into several, at each occurrence of a text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..model.doubt import Doubt
from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import listed, quoted
from .action import Action, Effect, MenuLine, Plan, argument, check_size, unchanged
from .cells import CellWriter, distinct_texts
from .finding import DoesNotFit, column_at

_MOST_PARTS = 20


@dataclass(frozen=True)
class SplitColumn(Action):
    name, title, about = "split column", "Split a column", "Gives each part of a text a column."
    effect = Effect.EDITS

    column: str = argument("Column")
    at: str = argument("At", " ")
    # A click sets it, so that the next file gets the same columns.
    parts: int = argument("Columns (0 for as many as it takes)", 0)

    def plan(self, draft: Draft) -> Plan:
        at = column_at(draft, self.column)
        texts, which = distinct_texts(draft.sheet, draft.ids[:, at])
        name, pieces = quoted(draft.names[at]), self._pieces(texts, self.parts or _MOST_PARTS)
        count = self.parts or max(map(len, pieces), default=0)
        if count < 2:
            return unchanged(
                draft,
                f"Nothing in {name} has {quoted(self.at) if self.at.strip() else 'a space'} in it.",
            )
        check_size(len(draft.rows), len(draft.columns) + count - 1)
        writer, rows = (
            CellWriter(draft),
            np.flatnonzero(np.array([len(own) > 1 for own in pieces], bool)[which]),
        )
        ids = np.full((len(which), count), -1, np.int32)
        ids[:, 0] = draft.ids[:, at]
        for part in range(count):
            own = ["".join(some[part : part + 1]) for some in pieces]
            ids[rows, part] = writer.write(at, rows, own, which[rows])
        column = draft.columns[at]
        added = [Column(path=(f"{column.identity} {part + 1}",)) for part in range(1, count)]
        if column.name:
            added = [replace(one, name=f"{column.name} {n}") for n, one in enumerate(added, 2)]
        return Plan(
            np.hstack([draft.ids[:, :at], ids, draft.ids[:, at + 1 :]]),
            (*draft.columns[: at + 1], *added, *draft.columns[at + 1 :]),
            f"split {name} into {count} columns",
            sheet=writer.sheet(),
            fate=Fate.CHANGED,
            doubts=tuple(self._with_more_parts(texts, name)),
        )

    def _pieces(self, texts: list[str], most: int) -> list[list[str]]:
        return [[part.strip() for part in text.split(self.at or " ", most - 1)] for text in texts]

    def _with_more_parts(self, texts: list[str], name: str) -> Iterator[Doubt]:
        pieces = zip(texts, self._pieces(texts, _MOST_PARTS), strict=True)
        if longer := [text for text, own in pieces if 0 < self.parts < len(own)]:
            named = listed([quoted(text) for text in longer], most=2)
            yield Doubt(
                f"{name} is split into {self.parts} columns, but there are more parts in {named}. "
                "The last column holds the rest."
            )

    def pinned(self, draft: Draft) -> Self:
        pinned = super().pinned(draft)
        try:
            texts = distinct_texts(draft.sheet, draft.ids[:, column_at(draft, pinned.column)])[0]
        except DoesNotFit:
            return pinned
        most = max(map(len, self._pieces(texts, _MOST_PARTS)), default=0)
        return replace(pinned, parts=self.parts or (most if most > 1 else 0))

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None:
            yield MenuLine("Split this column", cls(draft.names[column], ""), "at")
