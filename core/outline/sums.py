"""Each total's cell beside the sum of its parts, over all of a table's rows and columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..model.places import cell_name
from ..model.sheet import Flags, Ints, Sheet
from .amounts import figures_of
from .derived_words import rate_columns
from .figures import Figures, slack
from .proof import Checks, Equation, check
from .tree import Outline, Role

_NEAR = 0.25  # a total that nothing proves, and that misses by more, may be of something else
_SELDOM = 1 / 3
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


@dataclass(frozen=True, eq=False)
class Audit:
    """The equations of the rows or of the columns, each checked in all of its cells."""

    ids: Ints  # a line in each row
    figures: Figures
    equations: tuple[Equation, ...]
    checks: Checks
    disagrees: Flags  # shaped as the checks: misses where the line ought to add up

    def sum_at(self, sheet: Sheet, equation: int, at: int) -> Sum:
        one = self.equations[equation]

        def names(lines: tuple[int, ...]) -> tuple[str, ...]:
            cells = self.ids[list(lines), at]
            cells = cells[sheet.kinds(cells) > 0]
            return tuple(map(cell_name, sheet.row[cells].tolist(), sheet.column[cells].tolist()))

        stated, computed = self.figures.values[one.total, at], self.checks.sums[equation, at]
        agrees = bool(self.checks.agrees[equation, at])
        (cell,) = names((one.total,))
        return Sum(cell, names(one.parts), agrees, float(stated), float(computed), names(one.minus))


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
    """The first few totals that disagree with their parts, and how many there are."""
    found = [
        (one, at, cell)
        for one in audits_of(outline)
        for at, cell in np.argwhere(one.disagrees).tolist()
    ]
    cells = {
        int(one.ids[one.equations[at].total, cell]): (one, at, cell) for one, at, cell in found
    }
    first = list(cells.values())[:most]
    return [one.sum_at(outline.body.sheet, at, cell) for one, at, cell in first], len(cells)


def _audits(outline: Outline) -> Iterator[Audit]:
    rows, columns, body = outline.rows, outline.columns, outline.body
    if not (rows.equations or columns.equations):
        return
    wanted = outline.holds_values.copy()
    if not rows.equations:
        wanted[:] = False
        wanted[[line for one in columns.equations for line in (one.total, *one.parts)]] = True
    ids = np.where(wanted & ~body.is_section[:, None], body.ids, np.int32(-1))
    figures = figures_of(body.sheet, ids, outline.decimal_mark)
    if rows.equations:
        rates = rate_columns(body.paths)
        yield _audit(ids, figures, rows.equations, rates | (columns.roles == Role.DERIVED))
    if columns.equations:
        yield _audit(ids.T, figures.turned(), columns.equations, rows.roles == Role.DERIVED)


def _audit(ids: Ints, figures: Figures, equations: tuple[Equation, ...], rates: Flags) -> Audit:
    checks = _as_rounded(check(figures, equations), figures, equations)
    stated = figures.values[[one.total for one in equations]]
    fits, misses = checks.agrees & (checks.terms > 0), checks.misses & ~rates

    def seldom(axis: int) -> Flags:
        missing, fitting = (flags.sum(axis, keepdims=True) for flags in (misses, fits))
        return np.asarray((fitting > 0) & (missing <= np.maximum(1, _SELDOM * (missing + fitting))))

    # A column of rates or prices misses every total, and none of those is wrong.
    alone = (misses.sum(axis=0) == 1) & ~fits.any(axis=0) & ~checks.among
    near = np.abs(checks.sums - stated) <= _NEAR * np.abs(stated)
    proven, expected = np.array([(one.proven, one.expected) for one in equations]).T[..., None]
    telling = (checks.bits * (checks.terms > 1)).sum(axis=1, keepdims=True)
    meant = expected | (telling >= _PROVEN_ALONE * misses.sum(axis=1, keepdims=True))
    wrong = misses & (seldom(0) | alone) & np.where(proven, seldom(1) & meant, near)
    # Where a total misses in many cells, it is we who have missed a part.
    wrong &= misses.sum(axis=1, keepdims=True) <= np.maximum(
        2, fits.sum(axis=1, keepdims=True) / 20
    )
    cells = ids[[one.total for one in equations]]
    wrong[:, 1:] &= cells[:, 1:] != cells[:, :-1]  # merged, and so the total of just one of them
    wrong[:, :-1] &= cells[:, 1:] != cells[:, :-1]
    # A blank among the parts may stand for what is missing.
    blanks = np.array([np.isnan(figures.values[list(one.parts)]).any(axis=0) for one in equations])
    return Audit(
        ids,
        figures,
        equations,
        checks,
        wrong & (stated != 0) & (checks.terms > 1) & ~(blanks & (stated > checks.sums)),
    )


def _as_rounded(checks: Checks, figures: Figures, equations: tuple[Equation, ...]) -> Checks:
    """A small miss is rounding where misses are the rule, and a slip where all else is exact."""
    totals = [one.total for one in equations]
    inexact = (checks.agrees & ~checks.exact) | checks.blurred
    if inexact.sum() > max(2, _SELDOM * (checks.exact & (checks.terms > 1)).sum() / 2):
        agrees = checks.agrees | checks.blurred
    else:
        agrees = checks.agrees & ~(
            np.abs(checks.sums - figures.values[totals]) > slack(checks.terms)
        )
    return replace(checks, agrees=agrees, misses=(checks.misses | checks.agrees) & ~agrees)
