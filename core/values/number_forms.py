"""How one number is written: its sign, unit and digit groups."""

import functools
import re
from typing import NamedTuple

from ..words.currencies import CURRENCY

POINT, COMMA = "point", "comma"
DECIMAL_MARKS = {POINT: ".", COMMA: ","}
PERCENT = "%"

_SPACES = " \u00a0\u2009\u202f"
# Hyphens and dashes of every length, the minus sign, and its small, raised and heavy forms.
MINUS = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u02d7\u207b\u208b\u2796\ufe63\uff0d"
TRIANGLES = "▲△"  # a minus in Japanese accounts
_GAP = f"[{_SPACES}]*"
_UNIT = re.compile(f"{CURRENCY}|[%％]")
_AROUND = re.compile(
    f"(?P<before>(?:[{MINUS}{_SPACES}{TRIANGLES}(+]|{CURRENCY})*)"
    f"(?P<digits>[.,]?[0-9](?:[0-9.,'’{_SPACES}]*[0-9])?)(?P<exponent>[eE][-+]?[0-9]{{1,2}})?"
    f"(?P<after>(?:[{MINUS}{_SPACES})%％]|{CURRENCY}|(?<=[.,][0-9][0-9])[+])*)"
)
# Dashes and dots stand for "no value"; accountants put the currency sign beside them.
_MARK = re.compile(
    rf"{_GAP}(?:(?:{CURRENCY}){_GAP})?(?:[{MINUS}]{{1,3}}|\.{{1,3}}|…|:)"
    rf"{_GAP}(?:{CURRENCY}|%)?{_GAP}"
)
# What may be left before and after the digits, once spaces and the unit are gone.
_SIGNS = {(sign, ""): sign for sign in ("", "+", "-")} | {
    ("", "+"): "+",
    ("", "-"): "-",
    ("(", ")"): "()",
}
_SIGNS_ALONE = str.maketrans(dict.fromkeys(MINUS + TRIANGLES, "-") | dict.fromkeys(_SPACES))
_LONGEST = 80  # characters; no number is longer, and the patterns needn't read an essay


def _digits(decimal: str, other: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?P<group>[{other}'’{_SPACES}])\d{{3}}(?:(?P=group)\d{{3}})*"
    in_lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if other == "," else ""
    return re.compile(rf"(?P<whole>\d*|{in_threes}{in_lakhs})(?:[{decimal}](?P<decimals>\d+))?")


_DIGITS = {POINT: _digits(".", ","), COMMA: _digits(",", ".")}


class NumberForm(NamedTuple):
    before: str  # everything in front of the digits
    after: str
    sign: str  # "", "+", "-" or "()"
    unit: str
    group: str  # what stands between the thousands
    whole_digits: int
    decimals: int
    zero_in_front: bool
    exponent: bool


def names_unit(text: str, unit: str) -> bool:
    """The "kr" of "Skrill fee" is no currency."""
    if not (unit.isascii() and unit.isalpha()):
        return unit in text
    # Days are days, but an M is not an m.
    flags = re.IGNORECASE if len(unit) > 2 else re.NOFLAG
    return bool(re.search(rf"(?<![A-Za-z]){unit}(?![A-Za-z])", text, flags))


def is_mark(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_MARK.fullmatch(text))


def may_be_number(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_AROUND.fullmatch(text))


def forms_of(text: str) -> dict[str, NumberForm]:
    """The form under each decimal mark that can read the text."""
    return _forms(text) if len(text) <= _LONGEST else {}


@functools.lru_cache(maxsize=4096)  # the same few shapes come in table after table
def _forms(text: str) -> dict[str, NumberForm]:
    if not (around := _AROUND.fullmatch(text)):
        return {}
    before, after, exponent = around["before"], around["after"], around["exponent"] or ""
    sign, unit = _sign_and_unit(before, after) if before or after else ("", "")
    forms = {}
    for mark, pattern in _DIGITS.items():
        if sign is None or not (found := pattern.fullmatch(around["digits"])):
            continue
        whole, decimals = found["whole"], len(found["decimals"] or "")
        if exponent and not decimals and exponent[1].isdigit():
            continue  # "12E3" is a seat, a gene or a part number
        group = "" if whole.isdigit() else whole.lstrip("0123456789")[:1]
        digits = len(whole.replace(group, ""))
        padded = digits > 1 and whole[0] == "0"
        forms[mark] = NumberForm(
            before, after, sign, unit, group, digits, decimals, padded, bool(exponent)
        )
    return forms


def _sign_and_unit(before: str, after: str) -> tuple[str | None, str]:
    """The sign is None when these don't belong around a number."""
    units = _UNIT.findall(f"{before} {after}")
    left, right = (_UNIT.sub("", side).translate(_SIGNS_ALONE) for side in (before, after))
    if len(units) > 1:
        return None, ""
    return _SIGNS.get((left, right)), "".join(units).replace("％", PERCENT)
