"""Each total's cell beside the sum of its parts, over all of a table's rows and columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..model.outline import Equation, Outline, Role
from ..model.places import cell_name
from ..model.sheet import Flags, Ints, Sheet
from .amounts import amounts_in
from .derived_words import rate_columns
from .figures import Figures, Numbers, slack
from .proof import LOOSELY, Checks, check

_NEAR = 0.25  # a total that nothing proves, and that misses by more, may be of something else
_MOST_EXPLAINED = 200  # misses
_PROVEN_ALONE = 30  # bits for each cell that misses, where no label calls it a total


@dataclass(frozen=True)
class Sum:
    """A total in the source. Cells are named as in Excel."""

    cell: str
    parts: tuple[str, ...]
    agrees: bool  # with its parts, but for rounding
    stated: float
    computed: float
    subtracted: tuple[str, ...] = ()  # those of the parts that a difference takes away
    in_minutes: bool = False  # the source has hours and minutes


@dataclass(frozen=True, eq=False)
class Audit:
    """The equations of the rows or of the columns, each checked in all of its cells."""

    ids: Ints  # a line in each row
    figures: Figures
    equations: tuple[Equation, ...]
    checks: Checks
    disagrees: Flags  # shaped as the checks: misses where the line ought to add up
    timed: Flags  # shaped as the ids

    def sum_at(self, sheet: Sheet, equation: int, at: int) -> Sum:
        one = self.equations[equation]

        def names(lines: tuple[int, ...]) -> tuple[str, ...]:
            cells = self.ids[list(lines), at]
            cells = cells[sheet.kinds(cells) > 0]
            return tuple(map(cell_name, sheet.row[cells].tolist(), sheet.column[cells].tolist()))

        stated, computed = self.figures.values[one.total, at], self.checks.sums[equation, at]
        agrees = bool(self.checks.agrees[equation, at])
        (cell,) = names((one.total,))
        figures, timed = (float(stated), float(computed)), bool(self.timed[one.total, at])
        return Sum(cell, names(one.parts), agrees, *figures, names(one.minus), timed)


def audits_of(outline: Outline) -> list[Audit]:
    """One for the rows and one for the columns, where they have totals."""
    kept = vars(outline)
    if "audits" not in kept:
        kept["audits"] = list(_audits(outline))
    audits: list[Audit] = kept["audits"]
    return audits


def sums_of(outline: Outline | None) -> list[Sum]:
    """Those of the rows, from the inside out, and then those of the columns."""
    if not outline:
        return []
    return [
        audit.sum_at(outline.body.sheet, equation, at)
        for audit in audits_of(outline)
        for equation, at in np.argwhere(audit.checks.agrees | audit.disagrees).tolist()
    ]


def disagreements(outline: Outline, most: int) -> tuple[list[Sum], int]:
    """The first few totals that disagree, and how many do; less those that only pass a slip on."""
    found = {
        int(audit.ids[audit.equations[equation].total, at]): (audit, equation, at)
        for audit in reversed(audits_of(outline))
        for equation, at in np.argwhere(audit.disagrees).tolist()
    }
    own = [
        (audit, equation, at)
        for audit, equation, at in map(found.__getitem__, sorted(found))
        if found.keys().isdisjoint(audit.ids[list(audit.equations[equation].parts), at].tolist())
    ]
    return [audit.sum_at(outline.body.sheet, *at) for audit, *at in own[:most]], len(own)


def _audits(outline: Outline) -> Iterator[Audit]:
    rows, columns, body = outline.rows, outline.columns, outline.body
    if not (rows.equations or columns.equations):
        return
    wanted = outline.holds_values.copy()
    if not rows.equations:
        wanted[:] = False
        wanted[[line for one in columns.equations for line in (one.total, *one.parts)]] = True
    ids = np.where(wanted & ~body.is_section[:, None], body.ids, np.int32(-1))
    figures = Figures.of(*amounts_in(body.sheet, ids, outline.decimal_mark, outline.timed)[:2])
    timed = np.broadcast_to(outline.timed, ids.shape)
    if rows.equations:
        rates = rate_columns(body.paths) | (columns.roles == Role.DERIVED)
        # A total that is merged over several columns is the total of just one.
        same = np.diff(body.ids[[one.total for one in rows.equations]], axis=1) == 0
        merged = np.pad(same, ((0, 0), (1, 0))) | np.pad(same, ((0, 0), (0, 1)))
        yield _audit(ids, timed, figures, rows.equations, rates | merged)
    if columns.equations:
        yield _audit(
            ids.T, timed.T, figures.turned(), columns.equations, rows.roles == Role.DERIVED
        )


def _audit(
    ids: Ints, timed: Flags, figures: Figures, equations: tuple[Equation, ...], excused: Flags
) -> Audit:
    checks = _as_rounded(check(figures, equations), figures, equations)
    return Audit(
        ids, figures, equations, checks, _slips(checks, figures, equations, excused), timed
    )


def _slips(
    checks: Checks, figures: Figures, equations: tuple[Equation, ...], excused: Flags
) -> Flags:
    """The misses that stand alone. Where a total misses in many cells, we have missed a part."""
    stated = figures.values[[one.total for one in equations]]
    fits, misses = checks.agrees & (checks.terms > 0), checks.misses & ~excused
    fitting, missing = (flags.sum(axis=1, keepdims=True) for flags in (fits, misses))
    proven, expected = np.array([(one.proven, one.expected) for one in equations]).T[..., None]
    proof = (checks.bits * (checks.terms > 1)).sum(axis=1, keepdims=True)
    holds = (expected | (proof >= _PROVEN_ALONE * missing)) & (fitting >= missing)
    near = np.abs(checks.sums - stated) <= _NEAR * np.abs(stated)
    ought_to = np.where(proven, holds, near) & (missing <= np.maximum(2, fitting / 20))
    closes = np.array([one.parts[0] < one.total for one in equations])[:, None]
    for equation, at in np.argwhere(misses & closes & ~proven & ~ought_to)[
        :_MOST_EXPLAINED
    ].tolist():
        parts = figures.values[list(equations[equation].plus), at]
        ought_to[equation, at] = _is_explained(stated[equation, at], parts[~np.isnan(parts)])

    # A column of rates or prices misses every total, and none of those is wrong.
    fitting, missing = fits.sum(axis=0), misses.sum(axis=0)
    adds_up = (fitting > 0) & (missing <= np.maximum(2, fitting / 2))
    ought_to &= adds_up | ((missing == 1) & ~checks.among)
    # A blank among the parts may stand for what is missing.
    blanks = checks.blanks & (stated > checks.sums)
    slips: Flags = misses & ought_to & (stated != 0) & (checks.terms > 1) & ~blanks
    return slips


def _is_explained(stated: float, parts: Numbers) -> bool:
    """The sum without its last few parts, or with two digits swapped."""
    sums = np.cumsum(parts)
    typed, meant = (f"{abs(number):.2f}" for number in (stated, sums[-1]))
    differing = sum(a != b for a, b in zip(typed, meant, strict=False))
    swapped = sorted(typed) == sorted(meant) and differing == 2
    return swapped or bool(np.isclose(sums[max(1, len(sums) // 2) : -1], stated, rtol=1e-12).any())


def _as_rounded(checks: Checks, figures: Figures, equations: tuple[Equation, ...]) -> Checks:
    """A miss by a few last digits is rounding. One by hundreds is, only if others miss so too."""
    off = np.abs(checks.sums - figures.values[[one.total for one in equations]])
    agrees = checks.agrees | checks.blurred
    if np.count_nonzero((agrees & ~checks.exact).any(axis=0)) < 2:
        agrees &= off <= LOOSELY * slack(checks.terms)
    return replace(checks, agrees=agrees, misses=(checks.misses | checks.agrees) & ~agrees)
