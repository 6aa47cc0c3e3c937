"""Which columns hold a table's values. The others label its rows, in words or in numbers."""

import numpy as np

from ..model.grid import any_in_rows
from ..model.outline import AllRows, Tree
from ..model.sheet import Flags
from ..words.codes import names_code
from ..words.periods import PART_OF_YEAR_HEADER, YEAR_HEADER
from ..words.totals import CHARGE, says_of
from .amounts import Amounts, CellAmounts
from .figures import Lines, Numbers
from .periods import period_named

_FIRST_YEAR, _LAST_YEAR = 1850, 2100
_MOST_IN_A_YEAR = 53
_SERIAL = 5  # rows that count up, before that is no chance
_FOOT = 8  # rows, in which a bill's labels may stand under its prices
_WIDEST_SUM = 40  # columns


def value_columns(body: AllRows, amounts: Amounts, rows: Lines) -> Flags:
    """Going by these rows."""
    cells = amounts.cells(rows, np.arange(body.ids.shape[1]))
    numbers, holds = cells.numbers, _without_foot_labels(body, cells, rows).columns_of_numbers()
    numeric, leading = np.flatnonzero(holds), True
    if holds[0] and len(holds) > 1:  # the first column labels the rows, unless it is added up
        holds[0] = _is_added_across(numbers[:, numeric], 0)
    for at, column in enumerate(numeric.tolist()):
        own = numbers[~np.isnan(numbers[:, column]), column]
        before_values = leading and bool(holds[column + 1 :].any())
        if column and _are_labels(own, body.paths[column], before_values):
            holds[column] = _is_added_across(numbers[:, numeric], at) or _is_added_down(own)
        leading &= not holds[column]
    return holds


def _without_foot_labels(body: AllRows, cells: CellAmounts, rows: Lines) -> CellAmounts:
    """ "Subtotal" and "VAT" under the prices don't make those a column of words."""
    at = cells.words & ~np.isnan(cells.numbers).all(axis=0)
    at[:-_FOOT] = False
    if not at.any():
        return cells
    words, texts = cells.words.copy(), body.sheet.shown(body.ids[rows][at])
    words[at] = [not (says_of(text) or CHARGE.search(text)) for text in texts]
    return cells._replace(words=words)


def _is_added_across(numbers: Numbers, at: int) -> bool:
    """Another column is the sum of a run that has this one in it, whatever its header says."""
    amounts = np.nan_to_num(numbers)
    amounts = amounts[(amounts[:, at] != 0) & (np.count_nonzero(amounts, axis=1) > 2)]
    if len(amounts) < 2:
        return False
    upto = np.cumsum(amounts, axis=1)
    for first in range(max(0, at - _WIDEST_SUM), at + 1):
        runs = upto[:, at:] - (upto[:, first] - amounts[:, first])[:, None]
        runs[runs == amounts[:, [at]]] = np.nan  # a twin proves nothing
        fits = np.abs(runs[:, :-1] - amounts[:, at + 1 :]) < 1e-6
        if first:
            fits = np.hstack([fits, np.abs(runs - amounts[:, [first - 1]]) < 1e-6])
        if (fits.mean(axis=0) > 0.8).any():
            return True
    return False


def _is_added_down(numbers: Numbers) -> bool:
    """The last is the sum of the rest, each counted once or, with their subtotals, twice."""
    if len(numbers) < 4 or len(set(np.diff(numbers).tolist())) < 3:
        return False
    return bool(numbers[-1] and numbers[:-1].sum() in (numbers[-1], 2 * numbers[-1]))


def _are_labels(numbers: Numbers, path: tuple[str, ...], before_values: bool) -> bool:
    name = path[-1] if path else ""
    coded, yearly = names_code(name), YEAR_HEADER.search(name)
    calendar = PART_OF_YEAR_HEADER.fullmatch(name)
    if not (coded or yearly or calendar or before_values) or not len(numbers) or numbers.min() < 0:
        return False
    if (numbers % 1).any():
        return bool(coded) and not numbers.max() > _MOST_IN_A_YEAR
    years = numbers.min() >= _FIRST_YEAR and numbers.max() <= _LAST_YEAR
    # Amounts may lie near 2000 too, but they don't follow one another as years do.
    steps = np.abs(np.diff(numbers))
    in_turn = len(steps) > 1 and (steps <= 1).mean() >= 0.5 and bool(steps.any())
    serial = (
        len(numbers) >= _SERIAL and (steps == 1).all() and name.lower() in ("", "no", "no.", "#")
    )
    return bool(
        coded
        or (years and (yearly or (before_values and in_turn)))
        or (calendar and numbers.max() <= _MOST_IN_A_YEAR and before_values)
        or (serial and before_values)
    )


def numbered_labels(
    body: AllRows, holds_values: Flags, rows: Tree, columns: Tree, sampled: Lines
) -> Flags:
    """Numeric columns that the totals or periods show to be no values, as a shop's number."""
    found, values = np.zeros(len(holds_values), bool), np.flatnonzero(holds_values).tolist()
    summed = {at for one in columns.equations if not one.minus for at in (one.total, *one.parts)}
    periods = [at for at in values[1:] if any(map(period_named, body.paths[at]))]
    amounts = sorted(summed.union(periods if len(periods) > 1 else ()))
    if not amounts:
        return found
    beside = any_in_rows(body.sheet.kinds(body.ids[sampled][:, amounts[:-1]]) > 0)
    totals = body.ids[[one.total for one in rows.equations]]
    for at in values:
        if at in amounts or columns.roles[at] or any(map(period_named, body.paths[at])):
            continue
        is_totalled = body.sheet.kinds(totals[:, at]).any()
        is_ahead = at < amounts[0] and not is_totalled and (len(periods) > 1 or len(totals))
        filled = body.sheet.kinds(body.ids[sampled, at]) > 0
        found[at] = is_ahead or (summed and filled.any() and not (filled & beside).any())
    return found
