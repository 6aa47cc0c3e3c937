"""How one text with a number in it is written: $1.2 billion, 10–20, 828 m (2,717 ft), 4.1 ± 0.2."""

import re
from typing import NamedTuple

from ..words.currencies import CURRENCY
from .marks import FOOTNOTE, LEADING, NOWHERE, RAISED_DIGITS, TRAILING
from .number_forms import MINUS, PERCENT, forms_of
from .shapes import Span
from .units import UNITS

_SCALES = {
    3: "thousand thousands k K tsd Tsd 千",
    4: "万",
    6: "million millions millionen Millionen Million mn mio Mio mln M 百万",
    5: "lakh lakhs",
    7: "crore crores",
    8: "億 亿",
    9: "billion billions bn bln B Mrd Milliarden milliard milliards",
    12: "trillion trillions tn trn 兆",
}
_POWER_OF = {word: power for power, words in _SCALES.items() for word in words.split()}

_DIGITS = r"(?:\d(?:[\d.,'’]|\s(?=\d{3}(?!\d)))*(?<=\d)|[.,]\d+)"
_WORD = r"[^\W\d_⁰¹²³⁴-⁹ᵃ-ᶻʰ-ˣ]"
# Only a length is squared or cubed: the ² of kg² is a footnote's mark.
_POWER = r"(?i:[kcdmnµμ]?m|[кс]?м|ft|in|yd|mi|(?<=/)s)[23²³]"
_SIGN = r"°\s?[CF](?![A-Za-z])|[°′″‰℃℉%％㎡㎞㎏]"
_UNIT = rf"(?:{_SIGN}|{CURRENCY}|(?:sq|cu)\.? {_WORD}+|{_POWER}|{_WORD}+\.?)"
_PER = rf"(?:\s?/\s?|\s(?:per|pro|par|por|je|an?)\s)(?:(?P<portion>\d+)\s?)?{_UNIT}"
_PER += r"|\s(?:each|ea\.?|p\.?a\.?)"
_SCALE = "|".join(sorted(_POWER_OF, key=len, reverse=True))
_START = (
    rf"\s*(?P<before>{LEADING})?\s*(?:(?P<outer_currency>{CURRENCY})\s?(?=\())?"
    rf"(?P<open>\()?(?P<sign>[{MINUS}+])?\s?"
    rf"(?P<currency>{CURRENCY})?\s?(?P<inner_sign>[{MINUS}])?(?P<number>{_DIGITS})"
    rf"(?:\s?(?:±|\+/?-)\s?(?P<error>{_DIGITS})"
    rf"|(?P<first_unit>%)?(?P<dash>\s?[{MINUS}~〜～]\s?|\sto\s)(?P=currency)?(?P<upper>{_DIGITS}))?"
    r"(?(open)(?P<inner_unit>%)?\))(?:(?:\s?[×x·*]\s?(?P<base>\d\d)\^?|[eE](?=[-+]))"
    rf"(?P<power>[⁻⁺]?[{RAISED_DIGITS}]{{1,2}}|(?<=[\^eE])[-−+]?\d\d?)"
    rf"|\s?(?P<scale>{_SCALE})(?:\.|(?![A-Za-z])))?"
)
_END = (
    rf"(?P<middle>{FOOTNOTE}+)?(?:\s*\((?P<aside>[^()]*\d[^()]*|[^()]{{3,}})\))?"
    rf"\s*(?P<after>{TRAILING}(?:[ ,]*{TRAILING}){{0,4}})?\s*"
)
# As few letters as possible are a unit: the p of 2023p is a mark.
# Left for `re` to compile at its first use, which most runs never come to.
_QUANTITY = rf"{_START}(?:\s?(?P<unit>{_UNIT}))??(?P<per>{_PER})?{_END}"
_LONGEST = 80  # characters


class QuantityForm(NamedTuple):
    """Where the pieces lie, and those that are the same in every text of the shape."""

    number: Span
    error: Span
    upper: Span
    base: Span  # the 10 of ×10⁹
    power: Span
    aside: Span  # what follows in brackets
    portion: Span  # the 100 of €/100 g
    before: Span  # marks
    middle: Span
    after: Span
    negative: bool
    scale: int  # the power of ten that a word gives
    unit: str
    lone_letter: str  # one that stands right after the digits, as it might in a code

    @property
    def is_plain(self) -> bool:
        """Whether Types can read it as it is."""
        spans = (self.error, self.upper, self.base, self.aside, self.before, self.middle)
        known = self.unit in ("", PERCENT) or is_currency(self.unit)
        return known and not self.scale and {*spans, self.after} == {NOWHERE}


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(CURRENCY, unit))


def quantity_form(text: str) -> QuantityForm | None:
    found = re.fullmatch(_QUANTITY, text) if len(text) <= _LONGEST else None
    if not found:
        return None
    if not all(forms_of(found[name]) for name in ("number", "error", "upper") if found[name]):
        return None
    currency = found["currency"] or found["outer_currency"] or ""
    unit = (found["unit"] or found["inner_unit"] or "").replace("％", PERCENT)
    scale = _POWER_OF.get(found["scale"], 0)
    if currency and unit == "m":  # £5m
        scale, unit = 6, ""
    elif found["scale"] == "K" and not currency and text[found.start("scale") - 1] == " ":
        scale, unit = 0, unit or "K"  # kelvin
    glued = len(found["unit"] or "") > 1 and text[found.start("unit") - 1].isdigit()
    if glued and not (is_unit(unit) or is_currency(unit)):  # 1st, 4WD
        return None
    if (currency and unit) or (found["first_unit"] and unit != PERCENT):
        return None
    unit = currency or unit
    if per := (found["per"] or "").strip():
        if not unit:  # 3/4 full
            return None
        unit += f" {per}" if per[0] != "/" else "/" + per[1:].lstrip()
    if found["open"] and (found["sign"] or found["upper"]):
        return None
    minus = (found["sign"] or found["inner_sign"] or "+") != "+"
    letter = re.match(
        r"[A-Za-z](?![-+A-Za-z²³/])", text[max(found.end("number"), found.end("upper")) :]
    )
    return QuantityForm._make(
        [
            *(max(found.span(name), NOWHERE) for name in QuantityForm._fields[:10]),
            minus or bool(found["open"] and not found["error"]),
            scale,
            unit,
            letter[0] if letter and not currency else "",
        ]
    )


def is_unit(unit: str) -> bool:
    """Whether it is a known one, or made of such: km², sq mi, km/h; or a price for anything."""
    if re.match(rf"(?:{CURRENCY})[/ ]", unit):
        return True
    pieces = re.sub(r"^(?:sq|cu)\.? |[23²³]|[. ]", "", unit.replace(" per ", "/")).split("/")
    return all(piece in UNITS or piece.lower() in UNITS - {piece[:1].lower()} for piece in pieces)
