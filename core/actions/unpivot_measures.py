"""Unpivot columns that come in sets, so that each measure keeps a column of its own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.lineage import hashes_of
from ..model.phrases import counted, listed, quoted
from ..words.measures import names_measure
from .action import Action, Plan, argument, check_size, unchanged
from .cells import spare_name
from .evidence.headers import header_of
from .evidence.profile import LIKELY
from .evidence.sets import bare_part, measure_grids
from .finding import DoesNotFit, columns_at, first_own_column
from .header_cells import name_for
from .read_as import common_type
from .sample import sample_of
from .unpivot import without_blanks

Sets = dict[str, dict[str, int]]  # for each label, the column of each measure


@dataclass(frozen=True)
class UnpivotMeasures(Action):
    """
    Shop  Jan Sales  Jan Profit  Feb Sales  Feb Profit      Shop  Month  Sales  Profit
    Quay  41         3           36         5          ->   Quay  Jan    41     3
                                                            Quay  Feb    36     5
    """

    name, title = "unpivot measures", "Unpivot sets of columns"
    about = "Gives each month or number a row, with its measures side by side."

    measures: tuple[str, ...] = argument("What repeats in the names")
    except_columns: tuple[str, ...] = argument("Keep these as they are", ())
    skip_blanks: bool = argument("Leave out sets that are blank", False)

    def plan(self, draft: Draft) -> Plan:
        if not self.measures:
            return unchanged(draft, "Choose the words that repeat, such as Sales and Profit.")
        sets, height = self._sets(draft), len(draft.rows)
        measures = [one for one in self.measures if any(one in own for own in sets.values())]
        places = np.array([[own.get(one, -1) for one in measures] for own in sets.values()])
        kept = sorted(set(range(len(draft.columns))) - set(places.ravel().tolist()))
        check_size(height * len(sets), len(kept) + 1 + len(measures))

        heads = [_cell_saying(draft, label, max(own.values())) for label, own in sets.items()]
        texts = pa.array(list(sets), draft.sheet.texts.type)
        sheet, labels = draft.sheet.with_cells(texts, np.array(heads, np.int32))
        values = np.where(places >= 0, draft.ids[:, places], np.int32(-1))
        level = Column(path=(_level_name(draft, list(sets), measures[0]),), fate=Fate.HEADER)
        added = [
            Column(path=(one,), read_as=common_type([draft.columns[at] for at in own if at >= 0]))
            for one, own in zip(measures, places.T.tolist(), strict=True)
        ]
        ids = [np.repeat(draft.ids[:, kept], len(sets), axis=0), np.tile(labels, height)]
        plan = Plan(
            np.column_stack([*ids, values.reshape(-1, len(measures))]),
            (*(draft.columns[at] for at in kept), level, *added),
            f"unpivoted {counted(len(sets), 'set')} of columns",
            (f"{listed([quoted(label) for label in sets])} went to {quoted(level.key)}.",),
            sheet,
            parents=np.repeat(np.arange(height, dtype=np.int32), len(sets)),
            tags=np.tile(hashes_of(sets), height),
            fate=Fate.DATA,
        )
        filled = np.asarray((sheet.kinds(values) > 0).any(axis=2))
        return without_blanks(plan, draft, filled) if self.skip_blanks else plan

    def _sets(self, draft: Draft) -> Sets:
        """A name that is only the measure is labelled by how often that has come."""
        spared, seen = columns_at(draft, self.except_columns), Counter[str]()
        found = []
        for at in range(first_own_column(draft), len(draft.columns)):
            if at not in spared and (pair := _measure_in(header_of(draft, at), self.measures)):
                seen[pair[0]] += 1
                found.append((*pair, str(seen[pair[0]]), at))
        by_order = any(not label for _, label, _, _ in found)
        sets: Sets = {}
        for measure, label, nth, at in found:
            label = nth if by_order and (not label or label.isdecimal()) else label
            if sets.setdefault(label, {}).setdefault(measure, at) != at:
                raise DoesNotFit(f"two columns are both {quoted(measure)} of {quoted(label)}")
        if len(sets) < 2:
            raise DoesNotFit(
                f"{listed(list(map(quoted, self.measures)))} don't repeat in the names"
            )
        return sets

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        for grid in measure_grids(draft)[:2]:
            if grid.strength >= LIKELY:
                others = (at for at in range(len(draft.columns)) if at not in grid.columns)
                alike = (at for at in others if _measure_in(header_of(draft, at), grid.measures))
                yield cls(grid.measures, tuple(draft.names[at] for at in alike), skip_blanks=True)

    def offer(self, draft: Draft) -> str:
        first, *others = self.measures
        if _are_counted(labels := list(self._sets(draft)), first):
            return f"One row for each {first}, with its {listed(others, most=2)}"
        level = name_for(labels).lower() or "set"
        return f"One row for each {level}, with {listed(self.measures, most=2)} side by side"

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        grids = measure_grids(sample_of(draft))
        return cls(grids[0].measures if grids else ()) if len(draft.columns) > 3 else None

    def options(self, draft: Draft, name: str) -> Sequence[str]:
        """Those that were seen, and any other word that starts or ends two names."""
        seen = (one for grid in measure_grids(sample_of(draft)) for one in grid.measures)
        words = (re.findall(r"[^\W\d_]+", name) for name in draft.names)
        ends = Counter(word for own in words for word in dict.fromkeys(own[:1] + own[-1:]))
        return list(dict.fromkeys([*seen, *(word for word, count in ends.items() if count > 1)]))


def _measure_in(header: str, measures: Sequence[str]) -> tuple[str, str] | None:
    """The longest measure that it starts or ends with, and the rest."""
    for measure in sorted(measures, key=len, reverse=True):
        word, no_letter = re.escape(measure), r"[^\W\d_]"
        if found := re.search(rf"^{word}(?!{no_letter})|(?<!{no_letter}){word}[)\]]?$", header):
            return measure, bare_part(header[: found.start()] + header[found.end() :])
    return None


def _cell_saying(draft: Draft, label: str, at: int) -> int:
    """In that column's header; the label's new cell is traced back to it."""
    cells = np.array(draft.columns[at].header, np.int32)
    saying = [
        cell
        for cell, text in zip(cells.tolist(), draft.sheet.shown(cells), strict=True)
        if label in text
    ]
    return int(max(saying or [0, *cells.tolist()]))


def _are_counted(labels: list[str], first: str) -> bool:
    """Item 1 and Item 2 are items, where Weight 1 and Weight 2 are of something else."""
    return all(map(str.isdecimal, labels)) and not (name_for(labels) or names_measure(first))


def _level_name(draft: Draft, labels: list[str], first: str) -> str:
    closer = f"{first} number" if _are_counted(labels, first) else name_for(labels)
    usual = "Set" if all(map(str.isdecimal, labels)) else "Group"
    return spare_name(draft, *filter(None, [closer]), usual, "Set")
