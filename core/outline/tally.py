"""One column of the result, summed as a spreadsheet would, beside the source's totals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.draft import Typed
from ..model.grid import any_in_rows
from ..model.lazy import lazy
from ..model.outline import Equation, Lines, Tree
from ..model.sheet import Flags
from .figures import Numbers
from .leaves import outermost
from .proof import Checks, check
from .sums import Audit, as_rounded

_NOISE = 1e-9  # of floats, as a share of the numbers added


@dataclass(frozen=True, eq=False)
class Totals:
    """The outermost totals of the source's rows, or of its columns. No line is in two of them."""

    tree: Tree
    audit: Audit

    @lazy
    def tops(self) -> list[Equation]:
        return outermost(self.tree)

    @lazy
    def lines(self) -> Lines:
        return np.array([one.total for one in self.tops], np.intp)

    @lazy
    def checks(self) -> Checks:
        return as_rounded(check(self.audit.figures, self.tops), self.audit.figures, self.tops)

    @lazy
    def members(self) -> tuple[Lines, Numbers]:
        """For each line the total that takes it in, or -1, and with which sign."""
        top, signs = np.full(len(self.tree.roles), -1), np.zeros(len(self.tree.roles))
        for at, one in enumerate(self.tops):
            top[list(one.parts)] = at
            signs[list(one.plus)], signs[list(one.minus)] = 1, -1
        return top, signs

    @lazy
    def are_sums(self) -> Flags:
        """Of each cell of a line. The totals of prices or rates are none, and prove nothing."""
        own = self.audit.checks
        return any_in_rows((own.agrees & (own.terms > 0)).T)


@dataclass(frozen=True)
class Tally:
    """Cells are ids in the source."""

    total: float  # of the column
    signed: float  # the same, with the signs that the source's totals give its values
    goals: tuple[float, ...]  # those totals
    goal_cells: tuple[int, ...] = ()
    charges: float = 0.0  # tax and the like, which the totals take in and the column doesn't
    subtracts: bool = False
    in_minutes: bool = False
    twice: tuple[int, ...] = ()
    is_label: bool = False  # each of its values stands several times, and all equally often
    loose: int = 0  # values that no total takes in
    missing: int = 0
    changed: int = 0
    is_withheld: bool = False
    agrees: bool = True  # the source's own values give its totals, but for rounding

    @classmethod
    def together(cls, tallies: Sequence["Tally"]) -> "Tally":
        """Of one column in several tables, in each of which it adds up."""
        return cls(
            sum(one.total for one in tallies),
            sum(one.signed for one in tallies),
            tuple(one.goal for one in tallies),
            charges=sum(one.charges for one in tallies),
            subtracts=any(one.subtracts for one in tallies),
            in_minutes=all(one.in_minutes for one in tallies),
        )

    @property
    def goal(self) -> float:
        return math.fsum(self.goals)

    @property
    def is_exact(self) -> bool:
        return abs(self.signed + self.charges - self.goal) <= _NOISE * max(abs(self.goal), 1)


def numbers_of(column: Typed) -> Numbers | None:
    """What a download holds, with times in minutes and 0 for a blank; None for text."""
    values, kind = column.values, column.values.type
    if pa.types.is_duration(kind) or pa.types.is_time(kind):
        exact = pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")
        return np.asarray(pc.divide(values.cast(exact).cast(pa.int64()).fill_null(0), 60e6))
    if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return np.asarray(values.cast(pa.float64(), safe=False).fill_null(0))
    return None


def tally(
    totals: Totals, lines: Lines, cells: Lines, numbers: Numbers, present: Flags
) -> Tally | None:
    """Each number comes from that line and that cell of it, or from -1. None if no total fits.

    `present` says which of the source's cells are anywhere in the result.
    """
    known, audit = lines >= 0, totals.audit
    used, at = np.unique(cells[known], return_inverse=True)
    if not totals.tops or not totals.are_sums[used].any():
        return None
    source, (top, signs) = audit.figures.values[:, used], totals.members
    slots = lines[known] * len(used) + at
    counts = np.bincount(slots, minlength=source.size).reshape(source.shape)
    written = np.bincount(slots, numbers[known], source.size).reshape(source.shape)

    stated = source[totals.lines]
    is_goal = ~np.isnan(stated) & totals.are_sums[used]
    elsewhere = present[:, used] & (counts == 0) & audit.figures.telling[:, used]
    if (elsewhere := elsewhere & ((top >= 0) & ~totals.tree.repeats)[:, None]).any():
        # The total of Units is no goal for Revenue, and one over both columns is none for either.
        spread, here = np.zeros((2, *stated.shape), bool)
        np.logical_or.at(spread, top[top >= 0], elsewhere[top >= 0])
        np.logical_or.at(here, top[top >= 0], counts[top >= 0] > 0)
        if (spread & here).any():
            return None
        is_goal &= ~spread
    taken_in = is_goal[top] & (top >= 0)[:, None]
    amounts = np.where(taken_in & ~np.isnan(source), source, 0.0)
    is_charge = totals.tree.repeats[:, None]
    wanted = (amounts != 0) & ~is_charge
    checks = totals.checks
    agrees = checks.agrees[:, used] | ((stated == 0) & (checks.terms[:, used] == 0))
    differs = np.abs(written - amounts) > _NOISE * np.abs(amounts)
    return Tally(
        total=float(numbers.sum()),
        goals=tuple(stated[is_goal].tolist()),
        goal_cells=tuple(audit.ids[totals.lines][:, used][is_goal].tolist()),
        signed=float((written * signs[:, None])[taken_in].sum()),
        charges=float((amounts * signs[:, None] * is_charge).sum()),
        subtracts=bool((wanted & (signs < 0)[:, None]).any()),
        in_minutes=bool(audit.timed[totals.lines][:, used].all()),
        twice=tuple(audit.ids[:, used][(counts > 1) & (written != 0)].tolist()),
        is_label=bool(counts.max() > 1 and len(np.unique(counts[counts > 0])) == 1),
        loose=int(np.count_nonzero(written[~taken_in]) + np.count_nonzero(numbers[~known])),
        missing=int((wanted & (counts == 0)).sum()),
        changed=int((taken_in & (counts == 1) & differs).sum()),
        is_withheld=bool((audit.figures.withheld[:, used] & (top >= 0)[:, None]).any()),
        agrees=bool(agrees[is_goal].all() and is_goal.any()),
    )


def with_corner(found: Tally, totals: Totals, across: Totals, cells: Lines) -> Tally:
    """Where one total adds up those that were met, the column must hold all that it takes in."""
    used = set(np.unique(cells).tolist()) - {-1}
    values, ids = totals.audit.figures.values, totals.audit.ids
    for one in across.tops if len(used) > 1 else ():
        if one.minus or used.isdisjoint(one.plus):
            continue
        details = (totals.members[0] >= 0) & ~totals.tree.repeats
        left = int(totals.audit.figures.telling[:, sorted(set(one.plus) - used)][details].sum())
        found = replace(found, missing=found.missing + left)
        corners, own = values[totals.lines, one.total], ids[totals.lines, one.total]
        met = found.signed + found.charges
        is_nearer = abs(corners.sum() - met) <= abs(found.goal - met) + _NOISE * abs(met)
        if used.issubset(one.plus) and not np.isnan(corners).any() and (left or is_nearer):
            found = replace(found, goals=tuple(corners.tolist()), goal_cells=tuple(own.tolist()))
    return found
