"""Numbers out of text: 828 m, 10–20 or 5,861* become numbers, and the rest gets its own place."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Ints, Kind, Sheet
from ..values.choices import CHOICES
from ..values.measures import Measures, is_ambiguous, measures_in
from ..values.number_forms import names_unit
from ..values.parts import MIXED, TEXT
from ..values.pieces import ASIDE, MARK, Pieces, pieces_of
from .action import Action, MenuLine, Plan, argument, unchanged
from .finding import columns_at


@dataclass(frozen=True)
class SplitValues(Action):
    name, title = "split values", "Numbers out of text"
    about = "Puts units and marks beside their numbers."

    columns: tuple[str, ...] = argument("Columns", (), empty="Automatic")

    def plan(self, draft: Draft) -> Plan:
        wanted = columns_at(draft, self.columns) if self.columns else range(len(draft.columns))
        result, why = _split(draft, wanted, asked=bool(self.columns))
        if not why:
            return unchanged(draft, "No column holds numbers with units, marks or ranges.")
        # What stood in brackets is often the same in another unit.
        asides = [at for at, one in enumerate(result.columns) if one.key.endswith(ASIDE)]
        result, more = _split(result, asides, asked=False)
        did = f"took the numbers out of {counted(len(why), 'column')}"
        return Plan(result.ids, result.columns, did, (*why, *more), result.sheet, fate=Fate.DATA)

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None and column in columns_to_split(draft, [column]):
            yield MenuLine(cls.title, cls((draft.names[column],)))


def _split(draft: Draft, wanted: Container[int], asked: bool) -> tuple[Draft, list[str]]:
    """The draft with those of these columns split that can be, and a sentence for each."""
    new = _NewCells(draft)
    columns: list[tuple[Column, Ints]] = []
    why = []
    for at, (column, name) in enumerate(zip(draft.columns, draft.names, strict=True)):
        if at not in wanted or not (measures := _measures(draft, at, asked)):
            columns.append((column, draft.ids[:, at]))
            continue
        given = bool(column.name) and not column.key.endswith(ASIDE)
        pieces = pieces_of(measures, name_takes_unit=not given or _names_units(name, measures))
        own = _columns(new, draft.ids[:, at], measures, pieces)
        unread = draft.sheet.shown(draft.ids[measures.unread[:1], at])
        if unread and not (column.read_as or is_ambiguous(measures)):
            column = replace(column, read_as="number")  # or one such text would keep all as text
        columns.append((_with_unit(column, name, pieces.unit), own.pop("")))
        added = [(_beside(column, name, end, pieces.unit), ids) for end, ids in own.items()]
        columns += added
        why.append(_reason(name, pieces.unit, [quoted(one.name) for one, _ in added], unread))
    if not why:
        return draft, []
    every = np.column_stack([ids for _, ids in columns])
    return replace(
        draft, sheet=new.sheet(), columns=tuple(column for column, _ in columns), ids=every
    ), why


def columns_to_split(result: Draft, among: Container[int] | None = None) -> list[int]:
    """Those of a typed table's columns that are no numbers now, and would be with this action."""
    return [
        at
        for at, typed in enumerate(result.typed or ())
        if (among is None or at in among)
        and typed.type in (TEXT, MIXED)
        and (measures := _measures(result, at, False))
        and not (result.columns[at].read_as and _has_nothing_to_move(measures))
    ]


def _has_nothing_to_move(measures: Measures) -> bool:
    return not len(measures.wordy) and all(one.is_plain and not one.unit for one in measures.forms)


def _measures(draft: Draft, at: int, asked: bool) -> Measures | None:
    choice = CHOICES["number"] if asked else CHOICES.get(draft.columns[at].read_as)
    if draft.columns[at].fate != Fate.DATA or (choice and choice.kind != Kind.NUMBER):
        return None
    name = "" if choice else draft.names[at]  # a person's word beats the name
    labels = at == 0 and len(draft.columns) > 1 and not choice
    return measures_in(draft.sheet, draft.ids[:, at], name, labels)


class _NewCells:
    """The texts to write, gathered so that the sheet is copied once and not for each column."""

    def __init__(self, draft: Draft) -> None:
        self._sheet, self._next_id = draft.sheet, len(draft.sheet.kind)
        self._slots = np.bincount(draft.ids[draft.ids >= 0], minlength=self._next_id)
        self._added: list[tuple[Ints, pa.Array]] = []
        self._rewritten: list[tuple[Ints, pa.Array]] = []

    def add(self, beside: Ints, texts: pa.Array) -> Ints:
        self._added.append((beside, texts))
        self._next_id += len(beside)
        return np.arange(self._next_id - len(beside), self._next_id, dtype=np.int32)

    def rewrite(self, cells: Ints, texts: pa.Array) -> Ints:
        """A merged cell that also stands in another column keeps its text there."""
        _, which, counts = np.unique(cells, return_inverse=True, return_counts=True)
        shared, ids = counts[which] < self._slots[cells], cells.copy()
        self._rewritten.append((cells[~shared], texts.filter(~shared)))
        ids[shared] = self.add(cells[shared], texts.filter(shared))
        return ids

    def sheet(self) -> Sheet:
        cells, texts = _together(self._added)
        return self._sheet.with_cells(texts, cells)[0].with_texts(*_together(self._rewritten))


def _together(batches: list[tuple[Ints, pa.Array]]) -> tuple[Ints, pa.Array]:
    cells, texts = zip(*batches, strict=True)
    return np.concatenate(cells), pa.concat_arrays(texts)


def _columns(new: _NewCells, ids: Ints, measures: Measures, pieces: Pieces) -> dict[str, Ints]:
    """The ids of each column that is not empty, by what its name ends in."""
    columns = {"": ids.copy()}
    columns[""][measures.rows] = new.rewrite(ids[measures.rows], pieces.numbers)
    for end, (rows, texts) in pieces.others.items():
        columns[end] = np.full(len(ids), -1, np.int32)
        columns[end][rows] = new.add(ids[rows], texts)
    # A text with no number moves as it is. Dashes alone are no reason for a column.
    if len(measures.wordy) or len(pieces.others[MARK].rows):
        rows = np.append(measures.wordy, measures.dashes)
        columns[MARK][rows], columns[""][rows] = ids[rows], -1
    return {end: own for end, own in columns.items() if (own >= 0).any()}


def _beside(column: Column, name: str, end: str, unit: str) -> Column:
    """It is known by the header in the source, which a renaming leaves as it is."""
    added = Column(path=(f"{' '.join(column.path) or column.key} {end}",))
    name = f"{name} {end}"
    return _with_unit(replace(added, name=name), name, "" if end in (ASIDE, MARK) else unit)


def _names_units(name: str, measures: Measures) -> bool:
    return all(names_unit(name, form.unit) for form in measures.forms)


def _with_unit(column: Column, name: str, unit: str) -> Column:
    return replace(column, name=f"{name} ({unit})") if not names_unit(name, unit) else column


def _reason(name: str, unit: str, added: list[str], unread: list[str]) -> str:
    said = [f"{quoted(name)} now holds numbers"]
    if unit:
        said.append(f"the unit {unit} is in its name")
    if added:
        said.append(f"the rest of its text is in {listed(added)}")
    if unread:
        said.append(f"what is not quite a number, such as {quoted(unread[0])}, stays as typed")
    return "; ".join(said) + "."
