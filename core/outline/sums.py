"""Each total's cell beside the sum of its parts, over all of a table's rows and columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..model.outline import Equation, Outline, Role
from ..model.places import cell_name
from ..model.sheet import Flags, Ints, Sheet
from .amounts import amounts_in
from .derived_words import rate_columns
from .figures import Figures, Numbers, slack
from .formulas import formula_in, terms_of
from .proof import LOOSELY, Checks, check

_NEAR = 0.25  # a total that nothing proves, and that misses by more, may be of something else
_MOST_EXPLAINED = 200  # misses
_NEGLIGIBLE = 1e-6
_ROUNDING = 0.01  # share of a total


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
    formula: str = ""  # the total's own, in a workbook


@dataclass(frozen=True, eq=False)
class Audit:
    """The equations of the rows or of the columns, each checked in all of its cells."""

    ids: Ints  # a line in each row
    figures: Figures
    equations: tuple[Equation, ...]
    checks: Checks
    disagrees: Flags  # shaped as the checks: misses where the line ought to add up
    timed: Flags  # shaped as the ids
    counted_once: Ints  # merged cells that stand in several of the parts

    def sum_at(self, sheet: Sheet, equation: int, at: int) -> Sum:
        one = self.equations[equation]

        def names(lines: tuple[int, ...]) -> tuple[str, ...]:
            cells = self.ids[list(lines), at]
            cells = cells[sheet.kinds(cells) > 0]
            return tuple(map(cell_name, sheet.row[cells].tolist(), sheet.column[cells].tolist()))

        stated, computed = self.figures.values[one.total, at], self.checks.sums[equation, at]
        agrees = bool(self.checks.agrees[equation, at])
        formula = formula_in(sheet, self.ids[one.total, at])
        (cell,) = names((one.total,))
        figures, timed = (float(stated), float(computed)), bool(self.timed[one.total, at])
        return Sum(cell, names(one.parts), agrees, *figures, names(one.minus), timed, formula)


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
        for equation, at in _on_view(outline, audit, audit.checks.agrees | audit.disagrees)
    ]


def disagreements(outline: Outline, most: int) -> tuple[list[Sum], int]:
    """The first few totals that disagree, and how many do; less those that only pass a slip on."""
    found = {
        int(audit.ids[audit.equations[equation].total, at]): (audit, equation, at)
        for audit in reversed(audits_of(outline))
        for equation, at in _on_view(outline, audit, audit.disagrees)
    }
    own = [
        (audit, equation, at)
        for audit, equation, at in map(found.__getitem__, sorted(found))
        if found.keys().isdisjoint(audit.ids[list(audit.equations[equation].parts), at].tolist())
    ]
    return [audit.sum_at(outline.body.sheet, *at) for audit, *at in own[:most]], len(own)


def _on_view(outline: Outline, audit: Audit, wanted: Flags) -> list[list[int]]:
    """The equation and place of each of these totals that stands in no hidden row."""
    if hidden := outline.body.hidden:
        cells = audit.ids[[one.total for one in audit.equations]]
        wanted = wanted & ~np.isin(outline.body.sheet.row[cells], hidden)
    found: list[list[int]] = np.argwhere(wanted).tolist()
    return found


def _audits(outline: Outline) -> Iterator[Audit]:
    rows, columns, body = outline.rows, outline.columns, outline.body
    down, across = (tree.equations + tree.coincidences for tree in (rows, columns))
    if not (down or across):
        return
    wanted = outline.holds_values.copy()
    if not down:
        wanted[:] = False
        wanted[[line for one in across for line in (one.total, *one.parts)]] = True
    ids = np.where(wanted & ~body.is_section[:, None], body.ids, np.int32(-1))
    figures = Figures.of(*amounts_in(body.sheet, ids, outline.decimal_mark, outline.timed)[:2])
    timed = np.broadcast_to(outline.timed, ids.shape)
    if down:
        rates = rate_columns(body.paths) | (columns.roles == Role.DERIVED) | outline.balances
        # A total that is merged over several columns is the total of just one.
        same = np.diff(body.ids[[one.total for one in down]], axis=1) == 0
        merged = np.pad(same, ((0, 0), (1, 0))) | np.pad(same, ((0, 0), (0, 1)))
        yield _audit(body.sheet, ids, timed, figures, down, rates | merged)
    if across:
        excused = rows.roles == Role.DERIVED
        yield _audit(body.sheet, ids.T, timed.T, figures.turned(), across, excused)


def _audit(
    sheet: Sheet,
    ids: Ints,
    timed: Flags,
    figures: Figures,
    equations: tuple[Equation, ...],
    excused: Flags,
) -> Audit:
    checks, filled = check(figures, equations), ids
    if len(sheet.spans) and checks.misses.any():
        ids, figures = _merged_cells_once(ids, figures, equations, checks)
        checks = check(figures, equations)
    checks = as_rounded(checks, figures, equations)
    slips = _slips(checks, figures, equations, excused)
    unexplained = checks.misses & ~slips & ~excused & bool(sheet.formulas)
    for equation, at in np.argwhere(unexplained)[:_MOST_EXPLAINED].tolist():
        slips[equation, at] = _stops_short(sheet, ids[:, at], equations[equation])
    once = _counted_once(filled, ids, figures, equations) if len(sheet.spans) else ids[:0, 0]
    return Audit(ids, figures, equations, checks, slips, timed, once)


def _merged_cells_once(
    ids: Ints, figures: Figures, equations: tuple[Equation, ...], checks: Checks
) -> tuple[Ints, Figures]:
    """A value that is merged over several parts counts once, if its total says so."""
    again = (np.diff(ids, axis=0, prepend=-1) == 0) & figures.telling
    again[[one.total for one in equations]] = False
    once = replace(figures, values=np.where(again, np.nan, figures.values))
    again &= check(once, equations).agrees.sum(axis=0) > checks.agrees.sum(axis=0)
    values = np.where(again, np.nan, figures.values)
    return np.where(again, np.int32(-1), ids), replace(figures, values=values)


def _counted_once(
    filled: Ints, ids: Ints, figures: Figures, equations: tuple[Equation, ...]
) -> Ints:
    """Merged cells that are a part in one of their lines, and are passed over in another."""
    is_part = np.zeros((len(ids), 1), bool)
    is_part[[part for one in equations for part in one.parts]] = True
    counted = is_part & (ids >= 0) & figures.telling
    passed_over = ~counted
    passed_over[[one.total for one in equations]] = False
    at = (filled[1:] == filled[:-1]) & (
        (counted[1:] & passed_over[:-1]) | (counted[:-1] & passed_over[1:])
    )
    return np.unique(filled[1:][at])


def _stops_short(sheet: Sheet, cells: Ints, one: Equation) -> bool:
    """Its formula adds up one range, which has some of the parts in it but not all."""
    terms = terms_of(formula_in(sheet, cells[one.total]))
    if not terms or len(terms.ranges) > 1 or terms.function != "SUM":
        return False
    parts, box = cells[list(one.parts)], terms.ranges[0][1]
    inside = [box.holds(sheet.row[cell], sheet.column[cell]) for cell in parts[parts >= 0]]
    return any(inside) and not all(inside)


def _slips(
    checks: Checks, figures: Figures, equations: tuple[Equation, ...], excused: Flags
) -> Flags:
    """The misses that stand alone. Where a total misses in many cells, we have missed a part."""
    stated = figures.values[[one.total for one in equations]]
    fits, misses = checks.agrees & (checks.terms > 0), checks.misses & ~excused
    fitting, missing = (flags.sum(axis=1, keepdims=True) for flags in (fits, misses))
    proven, expected = np.array([(one.proven, one.expected) for one in equations]).T[..., None]
    holds = expected & (fitting >= missing)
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
    # Figures that are all in whole hundreds may be rounded, and then miss by one of them.
    off = np.abs(checks.sums - stated)
    rounded = (off <= checks.step) & (off < _ROUNDING * np.abs(stated))
    rounded |= (off < 1) & (off < _NEGLIGIBLE * np.abs(stated))
    # Where two totals have the same parts and one of them holds, the other has more.
    whole = {one.parts for one, own in zip(equations, misses, strict=True) if not own.any()}
    ought_to &= np.array([one.parts not in whole for one in equations])[:, None]
    slips: Flags = misses & ought_to & (stated != 0) & (checks.terms > 1) & ~blanks & ~rounded
    return slips


def _is_explained(stated: float, parts: Numbers) -> bool:
    """The sum without its last few parts, or with two digits swapped."""
    sums = np.cumsum(parts)
    typed, meant = (f"{abs(number):.2f}" for number in (stated, sums[-1]))
    differing = sum(a != b for a, b in zip(typed, meant, strict=False))
    swapped = sorted(typed) == sorted(meant) and differing == 2
    return swapped or bool(np.isclose(sums[max(1, len(sums) // 2) : -1], stated, rtol=1e-12).any())


def as_rounded(checks: Checks, figures: Figures, equations: Sequence[Equation]) -> Checks:
    """A miss by a few last digits is rounding. One by hundreds is, only if others miss so too."""
    off = np.abs(checks.sums - figures.values[[one.total for one in equations]])
    agrees = checks.agrees | checks.blurred
    if np.count_nonzero((agrees & ~checks.exact).any(axis=0)) < 2:
        agrees &= off <= LOOSELY * slack(checks.terms)
    return replace(checks, agrees=agrees, misses=(checks.misses | checks.agrees) & ~agrees)
