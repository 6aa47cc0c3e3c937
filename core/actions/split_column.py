"""Split a column into several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..model.doubt import Doubt
from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import listed, quoted
from .action import Action, Effect, MenuLine, Plan, argument, check_size, unchanged
from .cells import CellWriter, Positions, distinct_texts, spare_name, texts_with_breaks
from .evidence.headers import header_of
from .evidence.profile import LIKELY, Sort, profile_of, sort_of
from .evidence.within import Separator, parts_in_cells, recurring_labels
from .finding import DoesNotFit, column_at, first_own_column
from .parts import (
    AT_LABELS,
    AT_LINES,
    AT_NUMBER,
    AT_TEXT,
    WAYS,
    after_labels,
    cut_at,
    header_parts,
    number_and_word,
)
from .sample import sample_of

_MOST_PARTS = 20
_TEXTS_ASKED = 200  # for names and labels


@dataclass(frozen=True)
class SplitColumn(Action):
    """
    Store - Bike    SplitColumn("Store - Bike", " - ")   Store  Bike
    York - Gravel                                        York   Gravel
    """

    name, title, about = "split column", "Split a column", "Gives each part of a text a column."
    effect = Effect.EDITS

    column: str = argument("Column")
    at: str = argument("At", " ")
    # A click sets it, so that the next file gets the same columns.
    parts: int = argument("Columns (0 for as many as it takes)", 0)
    how: str = argument("Split", AT_TEXT, WAYS)
    labels: tuple[str, ...] = argument("Labels (none detects them)", ())
    names: tuple[str, ...] = ()  # of the parts; with none, the column's own is numbered
    named_column: str = ""  # that they were made for: they don't go along when another is picked

    def plan(self, draft: Draft) -> Plan:
        at = column_at(draft, self.column)
        texts, which = self._texts(draft, at)
        labels = self._labels(texts)
        pieces = self._pieces(texts, self.parts or _MOST_PARTS, labels)
        name, longest = quoted(draft.names[at]), max(map(len, pieces), default=0)
        count = (self.how in (AT_TEXT, AT_LINES) and self.parts) or longest
        if count < 2:
            mark = f"at {quoted(self.at) if self.at.strip() else 'a space'}"
            return unchanged(
                draft, f"Nothing in {name} splits {mark if self.how == AT_TEXT else self.how}."
            )
        check_size(len(draft.rows), len(draft.columns) + count - 1)
        writer = CellWriter(draft)
        rows = np.flatnonzero(np.array([len(own) > 1 for own in pieces], bool)[which])
        ids = np.full((len(which), count), -1, np.int32)
        ids[:, 0] = draft.ids[:, at]
        for part in range(count):
            own = ["".join(some[part : part + 1]) for some in pieces]
            ids[rows, part] = writer.write(at, rows, own, which[rows])
        columns = self._columns(draft, at, count, labels)
        if labels and not any(own[0] for own in pieces):  # nothing stands before the first label
            ids, columns = ids[:, 1:], columns[1:]
        return Plan(
            np.hstack([draft.ids[:, :at], ids, draft.ids[:, at + 1 :]]),
            (*draft.columns[:at], *columns, *draft.columns[at + 1 :]),
            f"split {name} into {len(columns)} columns",
            sheet=writer.sheet(),
            fate=Fate.CHANGED,
            doubts=tuple(self._with_more_parts(texts, name)),
        )

    def _texts(self, draft: Draft, at: int) -> tuple[list[str], Positions]:
        if self.how == AT_LINES:
            return texts_with_breaks(draft, draft.ids[:, at])
        return distinct_texts(draft.sheet, draft.ids[:, at])

    def _labels(self, texts: list[str]) -> tuple[str, ...]:
        if self.how != AT_LABELS:
            return ()
        return self.labels or recurring_labels(list(filter(None, texts[:_TEXTS_ASKED])))

    def _pieces(self, texts: list[str], most: int, labels: Sequence[str] = ()) -> list[list[str]]:
        if self.how == AT_LABELS:
            return [after_labels(text, labels) for text in texts]
        if self.how == AT_NUMBER:
            return list(map(number_and_word, texts))
        mark = "\n" if self.how == AT_LINES else self.at or " "
        return [cut_at(text, mark, most) for text in texts]

    def _columns(self, draft: Draft, at: int, count: int, labels: Sequence[str]) -> list[Column]:
        column = draft.columns[at]
        if labels:
            return [column, *(Column(path=(label,)) for label in labels)]
        if len(self.names) == count and self.named_column in ("", self.column):
            first = (
                column if self.names[0] == draft.names[at] else replace(column, name=self.names[0])
            )
            return [first, *(Column(path=(name,)) for name in self.names[1:])]
        added = [Column(path=(f"{column.identity} {part + 1}",)) for part in range(1, count)]
        if column.name:
            added = [replace(one, name=f"{column.name} {n}") for n, one in enumerate(added, 2)]
        return [column, *added]

    def _with_more_parts(self, texts: list[str], name: str) -> Iterator[Doubt]:
        if not self.parts or self.how not in (AT_TEXT, AT_LINES):
            return
        pieces = zip(texts, self._pieces(texts, _MOST_PARTS), strict=True)
        if longer := [text for text, own in pieces if self.parts < len(own)]:
            named = listed([quoted(text) for text in longer], most=2)
            yield Doubt(
                f"{name} is split into {self.parts} columns, but there are more parts in {named}. "
                "The last column holds the rest."
            )

    def pinned(self, draft: Draft) -> Self:
        """With the number of parts and their names, as this table gives them."""
        pinned = super().pinned(draft)
        try:
            at = column_at(draft, pinned.column)
        except DoesNotFit:
            return pinned
        texts = self._texts(draft, at)[0]
        if self.how == AT_LABELS:
            return replace(pinned, labels=self._labels(texts))
        pieces = self._pieces(texts, self.parts or _MOST_PARTS)
        if (count := self.parts or max(map(len, pieces), default=0)) < 2:
            return pinned
        whole = [own for own in pieces if len(own) == count][:_TEXTS_ASKED]
        if self.names or not (names := self._names(draft, at, whole)):
            return replace(pinned, parts=count)
        return replace(pinned, parts=count, names=names, named_column=pinned.column)

    def _names(self, draft: Draft, at: int, pieces: list[list[str]]) -> tuple[str, ...]:
        """From the header, or else from what the parts are. None where numbers would do as well."""
        if not pieces:
            return ()
        name, parts = draft.names[at], list(zip(*pieces, strict=True))
        mark = self.at if self.how == AT_TEXT else ""
        if names := header_parts(header_of(draft, at), mark, len(parts)):
            return tuple(spare_name(draft, one) for one in names)
        sorts = [max(Sort, key=list(map(sort_of, own)).count) for own in parts]
        if self.how == AT_NUMBER and sorts[0] == Sort.NUMBER:
            is_code = len({len(one) for one in parts[0]}) == 1 and len(parts[0][0]) > 2
            names = [f"{name} name"] if is_code else ["Unit", f"{name} unit"]
            return name, spare_name(draft, *names)
        shared = set(parts[0]) & set(parts[-1])
        is_route = mark.strip() in ("to", "→", "->") or len(shared) * 2 > len(set(parts[-1]))
        if len(parts) == 2 and sorts[0] == sorts[1] and is_route and mark.strip() not in ("x", ","):
            return spare_name(draft, "From", f"{name} from"), spare_name(draft, "To", f"{name} to")
        numbered = [name, *(f"{name} {n}" for n in range(2, len(parts) + 1))]
        if name[-1].isdigit():  # a part that is split again
            return tuple(f"{name}{chr(ord('a') + n)}" for n in range(len(parts)))
        if set(numbered[1:]) & set(draft.names):
            return name, *(f"{name} part {n}" for n in range(2, len(parts) + 1))
        return ()

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        return (cls._of(draft, cut) for cut in parts_in_cells(draft)[:2] if cut.strength >= LIKELY)

    @classmethod
    def _of(cls, draft: Draft, cut: Separator) -> Self:
        return cls(draft.names[cut.column], cut.at or " ", how=cut.how, labels=cut.labels)

    def offer(self, draft: Draft) -> str:
        pinned = self.pinned(draft)
        into = listed(pinned.labels or pinned.names, most=3) or f"{pinned.parts} columns"
        return f"Split {self.column} into {into}" if len(self.column) < 30 else f"Split into {into}"

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None:
            if profile_of(sample_of(draft)).sort(column) <= Sort.NUMBER:
                return
            likely = [cut for cut in parts_in_cells(sample_of(draft)) if cut.column == column]
            action = cls._of(draft, likely[0]) if likely else cls(draft.names[column], "")
            yield MenuLine("Split this column", action, "at" if action.how == AT_TEXT else "")

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        if not draft.columns:
            return None
        idle = cls(draft.names[first_own_column(draft)], "|")
        return next(cls.propose(sample_of(draft)), idle)

    def options(self, draft: Draft, name: str) -> Sequence[str]:
        try:
            ids = draft.ids[:_TEXTS_ASKED, column_at(draft, self.column)]
        except DoesNotFit:
            return ()
        return recurring_labels(list(filter(None, draft.sheet.shown(ids))))
