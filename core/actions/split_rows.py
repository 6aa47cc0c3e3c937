"""A list in a cell becomes a row for each item."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.doubt import Doubt
from ..model.draft import Draft
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Kind
from .action import Action, MenuLine, Plan, argument, check_size, unchanged
from .cells import CellWriter, texts_with_breaks
from .evidence.profile import LIKELY
from .evidence.within import lists_in_cells
from .finding import columns_at, first_own_column
from .parts import items_of
from .sample import sample_of


@dataclass(frozen=True)
class SplitRows(Action):
    """
    Name  Sports         SplitRows("Sports")   Name  Sports
    Ana   Tennis, Golf                         Ana   Tennis
                                               Ana   Golf

    The lists of several columns go side by side, as items and their quantities do.
    """

    name, title = "split rows", "Split into rows"
    about = "Gives each item of a list a row, with a copy of the other cells."

    columns: tuple[str, ...] = argument("Columns")
    at: str = argument("Split at", ",", empty="A line break")

    def plan(self, draft: Draft) -> Plan:
        chosen, mark, lists = columns_at(draft, self.columns), self.at or "\n", []
        for at in chosen:
            texts, which = texts_with_breaks(draft, draft.ids[:, at])
            items = [items_of(text, mark) for text in texts]
            lists.append((items, which, np.array([len(own) for own in items], np.intp)[which]))
        names = listed([quoted(draft.names[at]) for at in chosen])
        if not chosen or (counts := np.max([one[2] for one in lists], axis=0)).sum() == len(counts):
            mark = quoted(self.at) if self.at else "a line break"
            return unchanged(draft, f"No cell of {names or 'the columns'} is a list with {mark}.")
        check_size(int(counts.sum()), len(draft.columns))
        parents = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        nth = np.arange(len(parents)) - (np.cumsum(counts) - counts)[parents]
        writer, ids = CellWriter(draft), draft.ids[parents]
        for at, (items, which, own) in zip(chosen, lists, strict=True):
            ids[nth >= own[parents], at] = -1
            texts = [item for some in items for item in some]
            starts = np.cumsum([0, *map(len, items)])[which]
            is_list = draft.sheet.kinds(draft.ids[:, at]) == Kind.TEXT
            rows = np.flatnonzero(is_list[parents] & (nth < own[parents]))
            sources = parents[rows].astype(np.intp)
            ids[rows, at] = writer.write(at, sources, texts, starts[sources] + nth[rows])
        uneven = np.count_nonzero(np.min([one[2] for one in lists], axis=0) != counts)
        doubt = Doubt(f"In {counted(uneven, 'row')}, the lists of {names} differ in length.")
        return Plan(
            ids,
            draft.columns,
            f"split {names} into {counted(len(ids), 'row')}",
            ("The other cells of a row stand once for each item: mind that in a sum.",),
            writer.sheet(),
            parents,
            fate=Fate.CHANGED,
            doubts=(doubt,) if uneven else (),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        for cut in lists_in_cells(draft)[:2]:
            if cut.strength >= LIKELY:
                yield cls(_in_step(draft, cut.column, cut.at), cut.at.replace("\n", ""))

    def offer(self, draft: Draft) -> str:
        return f"One row for each item in {listed(self.columns, most=2)}"

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None:
            for cut in lists_in_cells(sample_of(draft)):
                if cut.column == column:
                    yield MenuLine(cls.title, cls((draft.names[column],), cut.at.replace("\n", "")))

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return next(cls.propose(sample_of(draft)), cls(()))


def _in_step(draft: Draft, column: int, mark: str) -> tuple[str, ...]:
    """It, and the columns whose lists are as long as its own in every row."""

    def lengths(at: int) -> list[int]:
        texts, which = texts_with_breaks(draft, draft.ids[:50, at])
        return [len(items_of(texts[code], mark)) for code in which.tolist()]

    own, near = lengths(column), range(first_own_column(draft), len(draft.columns))
    alike = (at for at in near if abs(at - column) < 6 and len(set(own)) > 1 and lengths(at) == own)
    return tuple(draft.names[at] for at in sorted({column, *alike}))
