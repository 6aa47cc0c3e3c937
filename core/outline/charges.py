"""The lines between a bill's items and its amount due: tax, shipping, a discount, a deposit."""

from collections.abc import Sequence

import numpy as np

from ..model.outline import Equation
from ..model.sheet import Flags
from ..words.totals import CHARGE, Says
from .derived import fits
from .derived_words import PERCENTAGE, PROFIT, SALES_TAX
from .row_facts import RowFacts

_LAST_TOTALS = 4


def charges(facts: RowFacts, equations: Sequence[Equation], is_total: Flags) -> list[int]:
    found: list[int] = []
    closing = sorted(one for one in equations if one.expected and one.parts[-1] < one.total)
    for due in reversed(closing[-_LAST_TOTALS:]):
        if any(PROFIT.search(facts.texts.get(line, "")) for line in (due.total, due.parts[0])):
            continue  # a tax on profit is a cost like any other
        # What stands above a taxed subtotal is an item, even if it is the delivery.
        is_taxed = any(SALES_TAX.search(facts.texts.get(line, "")) for line in found)
        found += _charges_in(facts, due, is_total, is_taxed)
    return found


def _charges_in(facts: RowFacts, due: Equation, is_total: Flags, is_taxed: bool) -> list[int]:
    first, parts = due.parts[0], due.parts
    filled = ~np.isnan(facts.figures.values)
    words = facts.texts.get(first, "")
    after_subtotal = is_total[first] and not is_total[list(parts[1:])].any()
    is_bill = facts.said[0][first] != Says.MAYBE or facts.unlabelled[first] or CHARGE.search(words)
    found = []
    for at in range(len(parts) - 1, 0, -1):
        line, label = parts[at], facts.texts.get(parts[at], "")
        if is_total[line] or not (facts.has_numbers[line] and label):
            break
        is_named = bool(CHARGE.search(label) or PERCENTAGE.search(label))
        # An item has a name in the first column, and a quantity or a price.
        is_thin = not after_subtotal and (filled[first] & ~filled[line] & ~filled[due.total]).any()
        is_set_off = facts.unlabelled[line] and not facts.unlabelled[first]
        if after_subtotal:
            is_charge = is_bill and (is_named or facts.unlabelled[line])
        else:
            is_charge = not is_taxed and int(is_named) + int(is_thin) + int(is_set_off) > 1
        if not (is_charge or _is_its_rate(facts, due, at, after_subtotal)):
            break
        found.append(line)
    return found


def _is_its_rate(facts: RowFacts, due: Equation, at: int, after_subtotal: bool) -> bool:
    """As "VAT 20%", where that is a fifth of the parts before it, or of the first few."""
    line, before = due.parts[at], list(due.parts[:at])
    label = facts.texts.get(line, "")
    rate = PERCENTAGE.search(label)
    if not rate or not (after_subtotal or CHARGE.search(label)):
        return False
    signs = np.where(np.isin(before, due.minus), -1, 1)[:, None]
    bases = np.nancumsum(facts.figures.values[before] * signs, axis=0)
    guesses = np.vstack([bases, -bases]) * float(rate[1].replace(",", ".")) / 100
    return fits(facts.figures, line, guesses, grains=1, least_bits=0)
