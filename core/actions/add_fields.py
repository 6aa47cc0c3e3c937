"""Fields as columns: a labelled value from around the table, or a title, stands in every row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from ..model.doubt import Answer, Doubt
from ..model.draft import Column, Draft, unique_names
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Ints, Sheet, as_text
from ..values.likeness import Likeness, header_words, likeness
from .action import Action, Effect, Plan, argument, unchanged

TITLE = "Title"  # names the first title; "Title 2" is the second

_MOST_ANSWERS = 3


class Around(NamedTuple):
    """A value that can become a column."""

    name: str
    text: str
    cells: tuple[int, ...]  # a click on one of these means it; the last holds the value
    fate: Fate
    label: str = ""  # where the sheet spells it otherwise


@dataclass(frozen=True)
class AddFields(Action):
    """
    Invoice: 17      AddFields("Invoice")   Invoice  Item  Qty
    Item  Qty                               17       Tea   2
    Tea   2
    """

    name, title = "add fields", "Fields as columns"
    about = "Puts values from around the table in every row."
    effect = Effect.KEEPS

    labels: tuple[str, ...] = argument("Fields")
    same: tuple[str, ...] = argument("Other labels for them", ())  # "Customer = Bill to"

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        wanted = list(dict.fromkeys(name.strip().rstrip(":：").strip() for name in self.labels))
        found: dict[str, Around] = {}
        slots, texts, missing = [], [], set()
        for part, rows, _ in draft.by_part():
            around = values_around(part)
            for name in wanted:
                if one := _labelled(name, around) or self._relabelled(name, around):
                    found.setdefault(one.name.casefold(), one)
                    slots.append((rows, list(found).index(one.name.casefold())))
                    texts.append((part.sheet, one))
                else:
                    missing.add(name)
        lacking = listed([quoted(name) for name in wanted if name in missing])
        table = "some of the tables" if draft.parts and found else "this table"
        answers = tuple(self._matches(draft)[:_MOST_ANSWERS]) if missing else ()
        message = f"Nothing around {table} is labelled {lacking}."
        doubts = (Doubt(message, answers=answers),) if missing else ()
        if not found:
            return unchanged(
                draft, "Choose a title, or a value such as an invoice's number."
            )._replace(doubts=doubts)

        sheet, cells = _as_cells(draft.sheet, texts)
        ids = np.full((len(draft.rows), len(found)), -1, np.int32)
        for (rows, at), cell in zip(slots, cells, strict=True):
            ids[rows, at] = cell
        # A column of the table's own keeps its name, should the label be the same.
        names = unique_names([*draft.names, *(one.name for one in found.values())])[
            len(draft.names) :
        ]
        added = [
            Column(path=(name,), fate=one.fate)
            for name, one in zip(names, found.values(), strict=True)
        ]
        did = f"added {counted(len(added), 'column')} from around the table"
        taken = {f"{quoted(one.label)} as {quoted(one.name)}" for _, one in texts if one.label}
        if taken and self.same:
            did += f", taking {listed(sorted(taken), most=2)}"
        why = () if draft.parts else tuple(map(_reason, names, found.values()))
        return Plan(
            np.hstack([ids, draft.ids]), (*added, *draft.columns), did, why, sheet, doubts=doubts
        )

    def _relabelled(self, name: str, around: Sequence[Around]) -> Around | None:
        pairs = {pair.casefold() for pair in self.same}
        found = (one for one in around if f"{name} = {one.name}".casefold() in pairs)
        return next((one._replace(name=name, label=one.name) for one in found), None)

    def _unmatched(self, draft: Draft) -> list[tuple[str, str]]:
        """Each label that a table lacks, with each field there that no label has taken."""
        pairs = []
        for part, _, _ in draft.by_part():
            around = [one for one in values_around(part) if one.fate == Fate.FIELD]
            found = {n: _labelled(n, around) or self._relabelled(n, around) for n in self.labels}
            taken = {one.cells for one in found.values() if one}
            spare = [one.name for one in around if one.cells not in taken]
            pairs += [(name, other) for name in found if not found[name] for other in spare]
        return list(dict.fromkeys(pairs))

    def _matches(self, draft: Draft) -> list[Answer]:
        """The likeliest first."""
        pairs = self._unmatched(draft)
        alike = [pair for pair in pairs if likeness(*map(header_words, pair)) is Likeness.LONGER]
        used = {label for pair in alike for label in pair}
        pairs = alike + [pair for pair in pairs if used.isdisjoint(pair)]
        return [
            Answer(
                f"{quoted(name)} is {quoted(other)} here",
                actions=(replace(self, same=(*self.same, f"{name} = {other}")),),
                instead_of=self,
            )
            for name, other in pairs
        ]

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        names = cls(()).options(draft, "labels")
        return cls(tuple(names[:1])) if names else None

    def options(self, draft: Draft, name: str) -> Sequence[str]:
        if name == "same":
            return [" = ".join(pair) for pair in self._unmatched(draft)]
        return list(
            dict.fromkeys(one.name for part, _, _ in draft.by_part() for one in values_around(part))
        )


def _as_cells(sheet: Sheet, values: Sequence[tuple[Sheet, Around]]) -> tuple[Sheet, Ints]:
    """A value gets a new cell where it shares one, fills several, or lies on another sheet."""
    cells = np.array([(one.cells or (0,))[-1] for _, one in values], np.int32)
    new = []
    for at, (home, one) in enumerate(values):
        if home is not sheet:
            cells[at] = 0
        if home is not sheet or not one.cells or sheet.shown(cells[at : at + 1]) != [one.text]:
            new.append(at)
    if new:
        texts = pa.array([values[at][1].text for at in new], sheet.texts.type)
        sheet, cells[new] = sheet.with_cells(texts, cells[new])
    return sheet, cells


def _reason(name: str, one: Around) -> str:
    there = f", which stands after {quoted(one.label)}," if one.label else ""
    return f"{quoted(name)} is {quoted(one.text)}{there} in every row."


def values_around(draft: Draft) -> list[Around]:
    """The fields, and then the titles, of a table that has been through Set aside."""
    sheet = draft.sheet
    fields = [
        Around(one.label, as_text(one.value), (one.label_cell, one.value_cell), Fate.FIELD)
        for one in draft.layout.fields
    ]
    aside = [ids for fate, ids in draft.aside if fate == Fate.TITLE]
    cells = np.unique(np.concatenate([np.zeros(0, np.int32), *aside]))
    cells = np.setdiff1d(cells[sheet.kinds(cells) > 0], draft.layout.field_cells).astype(np.int32)
    lines = np.split(cells, np.flatnonzero(np.diff(sheet.row[cells])) + 1)
    titles = [(" ".join(sheet.shown(line)), tuple(line.tolist())) for line in lines if len(line)]
    if sheet.caption:
        titles.insert(0, (sheet.caption, ()))
    return fields + [
        Around(f"{TITLE} {number}" if number > 1 else TITLE, text, own, Fate.TITLE)
        for number, (text, own) in enumerate(titles, 1)
    ]


def _labelled(name: str, around: Sequence[Around]) -> Around | None:
    """ "Invoice no" is also "Invoice #", and the column is then named as it was asked for."""
    if exact := [one for one in around if one.name.casefold() == name.casefold()]:
        return exact[0]
    for alike in (Likeness.SAME, Likeness.VARIANT):
        found = [one for one in around if likeness(*map(header_words, (name, one.name))) is alike]
        if len(found) == 1:
            return found[0]._replace(name=name, label=found[0].name)
    return None
