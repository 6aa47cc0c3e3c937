"""One file of a job, with the decisions about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..actions.action import Action
from ..document import Document, Source, open_document
from ..model.corrections import Correction, Corrections, Scope
from ..model.lazy import lazy
from ..readers import Progress
from ..recipe import Fit, Recipe, fit_recipe
from ..recipe.format import SavedTable
from ..recipe.tables import Slot, by_table, nearest, slot_of
from ..settings import SPECS, Settings
from ..table import Table

READ_STEP = "read"


@dataclass(frozen=True, eq=False)
class JobFile:
    source: Source  # kept, to read it again when the way to read it changes
    document: Document
    settings: Settings
    corrections: Corrections = ()
    copies: Mapping[Correction, SavedTable] = field(default_factory=dict)  # of shared changes
    actions: Mapping[Slot, tuple[Action, ...]] = field(default_factory=dict)  # of each table
    included: tuple[tuple[Slot, bool], ...] = ()  # what a person said; the later holds
    fit: Fit | None = None  # for the doubts of a recipe, or of a shared change

    @classmethod
    def open(
        cls, source: Source, settings: Settings, name: str = "", progress: Progress | None = None
    ) -> "JobFile":
        """Raises UnreadableInput."""
        return cls(source, open_document(source, settings, name, progress), settings)

    @property
    def name(self) -> str:
        return self.document.name

    @lazy
    def tables(self) -> list[Table]:
        tables = self.document.tables(self.settings, self.corrections)
        if self.actions:
            lists = by_table(self.actions, tables)
            tables = [table.with_actions(lists.get(table, ())) for table in tables]
        return self.fit.attach(tables) if self.fit else tables

    def table_at(self, slot: Slot) -> Table:
        return self._by_slot.get(slot) or nearest(self.tables, *slot)

    @lazy
    def _by_slot(self) -> dict[Slot, Table]:
        return {slot_of(table): table for table in reversed(self.tables)}

    def with_actions(self, lists: Mapping[Table, Sequence[Action]]) -> "JobFile":
        """With these lists in place of those that its tables have."""
        every = {table: lists.get(table, table.own_actions) for table in self.tables}
        return replace(self, actions={slot_of(t): tuple(own) for t, own in every.items() if own})

    def with_settings(self, settings: Settings, progress: Progress | None = None) -> "JobFile":
        ways_to_read = (name for name, spec in SPECS.items() if spec.step == READ_STEP)
        if all(getattr(settings, name) == getattr(self.settings, name) for name in ways_to_read):
            return self if settings == self.settings else replace(self, settings=settings)
        document = open_document(self.source, settings, self.name, progress)
        return replace(self, settings=settings, document=document)

    def correcting(self, *added: Correction) -> "JobFile":
        if self.corrections[len(self.corrections) - len(added) :] == added:
            return self
        kept = tuple(one for one in self.corrections if one not in added)
        return self._with_corrections((*kept, *added))

    def without(self, *gone: Correction) -> "JobFile":
        file = self._with_corrections(tuple(one for one in self.corrections if one not in gone))
        return replace(
            file, copies={one: rule for one, rule in self.copies.items() if one not in gone}
        )

    def _with_corrections(self, corrections: Corrections) -> "JobFile":
        """Where that cuts a table up, each piece keeps the actions that apply to it."""
        file, changed = replace(self, corrections=corrections), {*corrections} ^ {*self.corrections}
        if not (self.actions and any(one.decision.scope is Scope.TABLES for one in changed)):
            return file
        lists: dict[Table, Sequence[Action]] = {}
        for whole in (one for one in self.tables if one.own_actions):
            pieces = [one for one in file.tables if one.is_data and _overlap(one, whole)]
            if len(pieces) > 1 and sum(bool(one.own_actions) for one in pieces) == 1:
                lists |= _dealt_out(pieces)
        return file.with_actions(lists) if lists else file

    def without_shared(self, rule: SavedTable) -> "JobFile":
        copies = [one for one, own in self.copies.items() if own == rule]
        doubts = tuple(one for one in self.fit.doubts if one.shared != rule) if self.fit else ()
        return replace(self.without(*copies), fit=Fit((), doubts) if doubts else None)

    def fitting(self, recipe: Recipe, nth: int = 0) -> "JobFile":
        """The recipe's decisions come on top of those made so far."""
        if recipe.is_older and any(
            one.markup and one.markup.in_word for one in self.document.sheets
        ):
            # Text that Word hides was never read then, whatever the setting said.
            recipe = replace(recipe, settings=replace(recipe.settings, keep_hidden=False))
            self = self.with_settings(recipe.settings)
        if not (recipe.tables or recipe.files or recipe.shared or recipe.without_hidden_sheets):
            return self
        fit = fit_recipe(recipe, self.document, self.corrections, self.actions, nth)
        doubts = (*self.fit.doubts, *fit.doubts) if self.fit else fit.doubts
        return replace(
            self,
            corrections=fit.corrections,
            actions=fit.actions,
            copies={**self.copies, **fit.copies},
            included=(*self.included, *fit.included),
            fit=replace(fit, doubts=doubts),
        )

    def afresh(self) -> "JobFile":
        if not (self.corrections or self.actions or self.included or self.fit):
            return self
        return JobFile(self.source, self.document, self.settings)

    def includes(self, table: Table) -> bool | None:
        """None where a person has not said whether the table belongs in the combined one."""
        found = table.found
        for (sheet, row, column), included in reversed(self.included):
            if sheet == found.sheet_index and found.region.holds(row, column):
                return included
        return None


def _overlap(one: Table, other: Table) -> bool:
    first, second = one.found, other.found
    return first.sheet_index == second.sheet_index and first.box.overlaps(second.box)


def _dealt_out(pieces: Sequence[Table]) -> dict[Table, tuple[Action, ...]]:
    """One of them has the list. An action that fits none stays there, and raises its doubt."""
    home = next(one for one in pieces if one.own_actions)
    lists: dict[Table, tuple[Action, ...]] = dict.fromkeys(pieces, ())
    for action in home.own_actions:
        fitting = [
            piece
            for piece, had in lists.items()
            if not piece.with_actions((*had, action)).why_idle(len(had))
        ]
        lists |= {piece: (*lists[piece], action) for piece in fitting or [home]}
    return lists
