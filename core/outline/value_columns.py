"""Which columns hold a table's values. The others label its rows, in words or in numbers."""

import re

import numpy as np

from ..model.outline import AllRows
from ..model.sheet import Flags
from .amounts import Amounts
from .figures import Lines, Numbers

_CODE = re.compile(
    r"(?:^|[\s_(-])(?:code|id|key|sku|zip|postcode|plz|fips|iso|ean|isbn|naics|nace|ref|rank|pos"
    r"|phone|account|acct|konto|c[oó]digo|nr|n[º°]|№)[.)]?$|(?-i:[a-z]I[Dd])$|コード$|番号$"
    r"|\b(?:account|invoice|order|item|part|serial|customer|employee|line) ?(?:no\.?|number|#)$",
    re.IGNORECASE,
)
_YEAR = re.compile(
    r"\b(?:year|yr|fy|jahr|ann[ée]e|a[ñn]o|anno|jaar|år|rok|год)\b|年", re.IGNORECASE
)
_CALENDAR = re.compile(
    r"month|week|quarter|day|period|monat|woche|kw|quartal|mois|semaine|mes|月|週", re.IGNORECASE
)
_FIRST_YEAR, _LAST_YEAR = 1850, 2100
_MOST_IN_A_YEAR = 53
_SERIAL = 5  # rows that count up, before that is no chance


def value_columns(body: AllRows, amounts: Amounts, rows: Lines) -> Flags:
    """Going by these rows."""
    cells = amounts.cells(rows, np.arange(body.ids.shape[1]))
    numbers, holds = cells.numbers, cells.columns_of_numbers()
    holds[:1] &= len(holds) == 1  # the first column labels the rows, whatever it holds
    leading = True
    for column in np.flatnonzero(holds).tolist():
        own = numbers[~np.isnan(numbers[:, column]), column]
        holds[column] = not _are_labels(
            own, body.paths[column], leading and bool(holds[column + 1 :].any())
        )
        leading &= not holds[column]
    return holds


def _are_labels(numbers: Numbers, path: tuple[str, ...], before_values: bool) -> bool:
    name = path[-1] if path else ""
    coded, yearly, calendar = _CODE.search(name), _YEAR.search(name), _CALENDAR.fullmatch(name)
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
