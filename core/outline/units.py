"""What a column's figures count, so that money, pieces and rates are never summed as one."""

import re
from collections.abc import Sequence

import numpy as np

from ..model.outline import Outline
from ..words.currencies import CURRENCY_SIGN
from .derived_words import MONEY, PRICE, QUANTITY, SHARE
from .periods import period_named

_LOCALE = re.compile(r"\[\$-[^\]]*\]")  # in a number format, where $ is no currency
_MOST_MEASURES = 8
_LOOKED_AT = 30  # rows


def unit_named(label: str) -> str:
    """ "rate", "quantity", "money" or ""."""
    if SHARE.search(label) or PRICE.search(label):
        return "rate"
    if CURRENCY_SIGN.search(label):
        return "money"
    counts, money = QUANTITY.search(label), MONEY.search(label)
    if counts and money:  # Staff costs are money; Sales volume and Number of sales are not
        return "money" if label[counts.end() : money.start()].isspace() else "quantity"
    return "quantity" if counts else "money" if money else ""


def are_mixed(units: Sequence[str]) -> bool:
    """What is not named may be money, as Rent beside Other costs is."""
    return len({unit or "money" for unit in units}) > 1


def mixes_units(outline: Outline, places: Sequence[int]) -> bool:
    """Whether these columns count different things. Those that one total adds up don't."""
    body = outline.body
    if any(set(places) <= set(one.parts) for one in outline.columns.equations):
        return False
    shared = set(body.paths[places[0]]).intersection(*(body.paths[at] for at in places))
    units: dict[str, str] = {}
    for at in places:
        own = [one for one in body.paths[at] if one not in shared and not period_named(one)]
        named = next(filter(None, map(unit_named, reversed(own))), "")
        measure = " ".join(own)
        units[measure] = units.get(measure) or named or _unit_shown(outline, at)
    # Beside bare months, a column that says what it counts is something else.
    return are_mixed(list(units.values())) or (units.get("") == "" and any(units.values()))


def measure_column(outline: Outline) -> int | None:
    """The labels, if they name a few measures that count different things: Units, Revenue."""
    body, place = outline.body, int(outline.holds_values.argmax()) - 1
    details = np.flatnonzero(~outline.rows.repeats & ~body.is_section)
    if place < 0:
        return None
    labels = body.sheet.shown(body.ids[details[:_LOOKED_AT], place])
    if len(set(labels)) > _MOST_MEASURES:
        return None
    units = dict(zip(details.tolist(), map(unit_named, labels), strict=False))
    for one in outline.rows.equations:
        if len({units.get(part) for part in one.parts} - {None, ""}) > 1:
            return None  # the source adds them up itself
    return place if len(set(units.values()) - {""}) > 1 else None


def _unit_shown(outline: Outline, place: int) -> str:
    sheet, ids = outline.body.sheet, outline.body.ids[:_LOOKED_AT, place]
    ids = ids[(sheet.kinds(ids) > 0) & ~outline.rows.repeats[:_LOOKED_AT]]
    formats = [sheet.styles[at].number_format for at in sheet.style_id[ids].tolist()]
    shown = [_LOCALE.sub("", a + b) for a, b in zip(sheet.shown(ids), formats, strict=True)]
    if 2 * sum("%" in text for text in shown) > len(shown):
        return "rate"
    return "money" if any(map(CURRENCY_SIGN.search, shown)) else ""
