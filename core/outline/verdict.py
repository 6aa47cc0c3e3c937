"""Whether the result adds up to its source's totals, going by the result's own cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from ..model.draft import Draft
from ..model.lazy import lazy
from ..model.outline import Lines, Outline, Role
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Flags, Ints
from .arithmetic import has_runs
from .figures import Numbers
from .groups import Labelled, mismatch
from .leaves import broken_down_twice
from .naming import columns_labelled, disagreement, figure, rows_labelled
from .sentences import adding_up, not_adding_up
from .sums import audits_of, disagreements
from .tally import Tally, Totals, numbers_of, tally, with_corner
from .unmarked import long_runs

_FEW_TOTALS = 400


class Balance(StrEnum):
    ADDS_UP = "adds up"
    DISAGREES = "a total disagrees"
    DIFFERS = "a sum differs from its total"
    TOTALS_INSIDE = "totals are still in it"
    MAYBE_TOTALS = "totals may still be in it"
    CANT_TELL = "can't tell"
    NO_TOTALS = "nothing to check"


@dataclass(frozen=True)
class SumCheck:
    state: Balance
    sentence: str  # may quote the person's cells
    tallies: dict[int, Tally] = field(default_factory=dict)  # of the columns that add up

    @property
    def adds_up(self) -> bool | None:
        is_wrong = self.state in (Balance.DISAGREES, Balance.DIFFERS, Balance.TOTALS_INSIDE)
        return True if self.state == Balance.ADDS_UP else False if is_wrong else None


NO_TOTALS = SumCheck(Balance.NO_TOTALS, "The source has no totals to check the values against.")


def verdict_of(result: Draft) -> SumCheck:
    """`result` has been through the Types step, so that what is summed is what is written."""
    numbers = [numbers_of(column) for column in result.typed or ()]
    checks = [
        _FromOneTable(outline, result, rows, own_ids(result.ids[rows]), numbers).verdict()
        if (outline := part.outline) and _has_totals(outline)
        else NO_TOTALS
        for part, rows, own_ids in result.by_part()
    ]
    return _of_many(result, checks, numbers) if result.parts else checks[0]


def is_checkable(draft: Draft) -> bool:
    """Whether its source has anything like one."""
    return any(_has_totals(part.outline) for part, _, _ in draft.by_part())


def _has_totals(outline: Outline | None) -> bool:
    trees = (outline.rows, outline.columns) if outline else ()
    return any(tree.roles.any() or tree.equations for tree in trees)


def _of_many(
    result: Draft, checks: Sequence[SumCheck], numbers: Sequence[Numbers | None]
) -> SumCheck:
    others = [
        (part.name, check)
        for part, check in zip(result.parts, checks, strict=True)
        if not check.adds_up
    ]
    if all(check.state == Balance.NO_TOTALS for check in checks):
        return NO_TOTALS
    if others:
        (source, first), *rest = sorted(others, key=lambda one: list(Balance).index(one[1].state))
        said = [f"{source}: {first.sentence}"]
        if rest:
            names = listed([name for name, _ in rest], most=2)
            said.append(f"Nor could the sums be confirmed in {names}.")
        if len(others) < len(checks):
            said.append("The others add up.")
        state = Balance.CANT_TELL if first.state == Balance.NO_TOTALS else first.state
        return SumCheck(state, " ".join(said))
    whole: dict[int, Tally] = {}
    for at in sorted({at for check in checks for at in check.tallies}):
        own = [check.tallies[at] for check in checks if at in check.tallies]
        column = numbers[at]
        if column is not None and np.isclose(column.sum(), sum(one.total for one in own), 1e-12):
            whole[at] = Tally.together(own)
    if not whole:
        return SumCheck(Balance.CANT_TELL, "No column has a total in each of the tables.")
    source = (
        f"the totals of the {counted(len(checks), 'table')}"
        if checks[1:]
        else "the table's own totals"
    )
    return SumCheck(Balance.ADDS_UP, adding_up(result.names, whole, source), whole)


@dataclass(frozen=True, eq=False)
class _FromOneTable:
    """The rows of the result that come from one source table."""

    outline: Outline
    result: Draft
    rows: Lines
    ids: Ints  # in that table's sheet
    numbers: Sequence[Numbers | None]  # of each whole column

    @lazy
    def origins(self) -> tuple[Lines, Lines]:
        """For each cell its row and column in the outline; -1 unless it is one of the values."""
        body = self.outline.body
        is_value = self.outline.holds_values & ~body.is_section[:, None]
        is_value &= body.sheet.kinds(body.ids) > 0
        slots = np.full(max(len(body.sheet.kind), self.ids.max(initial=0) + 1) + 1, -1)
        is_part = np.zeros((len(body.ids), 1), bool)
        is_part[[part for one in self.outline.rows.equations for part in one.parts]] = True
        # A merged cell is known by its first slot, or the first that a total takes in.
        for these in (is_value & ~is_part, is_value & is_part):
            slots[body.ids[these][::-1]] = np.flatnonzero(these)[::-1]
        own = slots[self.ids]
        lines, places = np.divmod(own, body.ids.shape[1])
        return lines, np.where(own >= 0, places, -1)

    @lazy
    def present(self) -> Flags:
        lines, places = self.origins
        found = np.zeros(self.outline.body.ids.shape, bool)
        found[lines[lines >= 0], places[lines >= 0]] = True
        return found

    @lazy
    def totals(self) -> tuple[Totals | None, Totals | None]:
        """Of the source's rows, and of its columns."""
        audits = iter(audits_of(self.outline))
        down, across = (
            Totals(tree, next(audits)) if tree.equations or tree.coincidences else None
            for tree in (self.outline.rows, self.outline.columns)
        )
        return down, across

    @lazy
    def value_columns(self) -> list[int]:
        """Those of the result that have some of the source's values in them."""
        return np.flatnonzero((self.origins[0] >= 0).any(axis=0)).tolist()

    def verdict(self) -> SumCheck:
        first, count = disagreements(self.outline, 1)
        if first:
            more = f" {counted(count - 1, 'more total disagrees', 'more totals disagree')}."
            return SumCheck(Balance.DISAGREES, disagreement(first[0]) + more * (count > 1))
        if inside := self._totals_inside():
            return inside
        tallies = {at: one for at in self.value_columns if (one := self._tally(at))}
        # Unpivoting repeats a number that it keeps as a label, such as a wage beside the hours.
        tallies = {at: one for at, one in tallies.items() if not one.is_label} or tallies
        failed = [one for at in tallies for one in self._faults(at, tallies[at])]
        if tallies and not failed:
            failed = list(self._wrong_groups(tallies))
        if failed:
            return min(failed, key=lambda check: list(Balance).index(check.state))
        if tallies:
            sentence = adding_up(self.result.names, tallies, outline=self.outline)
            return SumCheck(Balance.ADDS_UP, sentence, tallies)
        return self._unchecked()

    def _summed_lines(self) -> tuple[Flags, Flags]:
        """The source's rows and columns that a sum down the result adds to others."""
        rows, columns = (np.zeros(size + 1, bool) for size in self.outline.body.ids.shape)
        for found, origins in zip((rows, columns), self.origins, strict=True):
            own = origins[:, self.value_columns]
            lowest = own.min(axis=0, where=own >= 0, initial=len(found))
            found[own[:, lowest < own.max(axis=0, initial=-1)]] = True
        return rows[:-1], columns[:-1]

    def _totals_inside(self) -> SumCheck | None:
        outline, (rows, columns) = self.outline, self._summed_lines()

        def named(of_rows: Flags, of_columns: Flags) -> str:
            lines, places = np.flatnonzero(of_rows & rows), np.flatnonzero(of_columns & columns)
            return listed(rows_labelled(outline, lines) + columns_labelled(outline, places), 2)

        if found := named(outline.rows.repeats, outline.columns.repeats):
            sentence = f"Totals are still in it, so a sum would count values twice: {found}."
            return SumCheck(Balance.TOTALS_INSIDE, sentence)
        if found := named(*(one.roles == Role.UNPROVEN for one in (outline.rows, outline.columns))):
            return SumCheck(Balance.MAYBE_TOTALS, f"Totals may still be in it: {found}.")
        twice = rows_labelled(outline, broken_down_twice(outline.rows)) if rows.any() else []
        if columns.any():
            twice += columns_labelled(outline, broken_down_twice(outline.columns))
        if twice:
            sentence = "down in more than one way, so a sum would count values twice."
            return SumCheck(Balance.TOTALS_INSIDE, f"It breaks {twice[0]} {sentence}")
        return None

    def _values(self, at: int) -> Numbers:
        column = self.numbers[at]
        return np.zeros(len(self.rows)) if column is None else column[self.rows]

    def _tally(self, at: int) -> Tally | None:
        (down, across), numbers = self.totals, self._values(at)
        lines, places = (one[:, at] for one in self.origins)
        many_lines, many_places = (np.ptp(one[one >= 0]) > 0 for one in (lines, places))
        if down and down.tops and (many_lines or not (many_places and across)):
            found = tally(down, lines, places, numbers, self.present)
            return with_corner(found, down, across, places) if found and across else found
        if across and many_places:
            found = tally(across, places, lines, numbers, self.present.T)
            if found and down and down.tops and len(self.value_columns) == 1:
                return with_corner(found, across, down, lines)
            return found
        return None

    def _faults(self, at: int, found: Tally) -> Iterator[SumCheck]:
        name = self.result.names[at]
        if self.numbers[at] is None:
            yield SumCheck(Balance.CANT_TELL, f"{quoted(name)} is text, so it can't be summed.")
        elif sentence := not_adding_up(name, found, self.outline):
            is_wrong = found.twice or found.missing or found.changed
            yield SumCheck(Balance.DIFFERS if is_wrong else Balance.CANT_TELL, sentence)
        elif self._goals_add_up_each_other(found):
            sentence = f"Totals may still be in {quoted(name)}: some of its values add up others."
            yield SumCheck(Balance.MAYBE_TOTALS, sentence)

    def _goals_add_up_each_other(self, found: Tally) -> bool:
        """Where the source has no one total for them all, one of them may be that."""
        stated = np.array(found.goals)[:, None]
        return bool(has_runs(stated) if len(stated) <= _FEW_TOTALS else long_runs(stated))

    def _wrong_groups(self, tallies: dict[int, Tally]) -> Iterator[SumCheck]:
        at, found = max(tallies.items())
        every, places = (one[:, list(tallies)] for one in self.origins)
        lines, places, numbers = every.max(axis=1), places.max(axis=1), self._values(at)
        if ((every >= 0) & (every != lines[:, None])).any():
            return  # swapped, so that the parents are in its header
        own = (lines >= 0) & np.any([self._values(column) != 0 for column in tallies], axis=0)
        others = np.setdiff1d(np.arange(self.ids.shape[1]), self.value_columns)
        labels, own_ids = self.result.ids[np.ix_(self.rows[own], others)], self.ids[own][:, others]
        rows = Labelled(lines[own], places[own], self.result.sheet, labels, own_ids)
        if wrong := mismatch(self.outline, rows):
            names, got = self.result.names, figure(numbers[own][wrong.rows].sum(), found.in_minutes)
            goal = "the total of its column"
            if wrong.total >= 0:
                goal = f"the total in {rows_labelled(self.outline, np.array([wrong.total]))[0]}"
            yield SumCheck(
                Balance.DIFFERS,
                f"Where {quoted(names[others[wrong.column]])} is {quoted(wrong.name)}, "
                f"{quoted(names[at])} adds up to {got}, which is not {goal}.",
            )

    def _unchecked(self) -> SumCheck:
        down = self.totals[0]
        if not self.outline.rows.equations or not down:
            return NO_TOTALS
        if not (misses := np.argwhere(down.audit.checks.misses).tolist()):
            return SumCheck(Balance.CANT_TELL, "No total could be checked against the values.")
        one = disagreement(down.audit.sum_at(self.outline.body.sheet, *misses[-1]))
        return SumCheck(
            Balance.CANT_TELL, f"{one[:-1]}, so it may be something other than their sum."
        )
