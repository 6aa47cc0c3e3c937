"""A number as one section of a format code draws it."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from .codes import DIGITS, Section, Token

_EMPTY = {"0": "0", "#": "", "?": " "}  # what a place shows when no digit is left for it
_ROOMY = Context(prec=700, rounding=ROUND_HALF_UP)

Tokens = Sequence[Token]


def general(number: float) -> str:
    """Excel shows 15 digits, and so hides the noise in 0.1 + 0.2."""
    return f"{number + 0.0:.15g}"


def drawn_number(section: Section, number: float) -> str:
    tokens, thousands, grouped = _without_commas(section.tokens)
    codes = [token.code for token in tokens]
    size = Decimal(general(abs(number))).scaleb(2 * codes.count("%") - 3 * thousands)
    if "general" in codes:
        text = "".join(general(float(size)) if t.code == "general" else t.text for t in tokens)
    elif at := next((at for at, code in enumerate(codes) if code in ("e+", "e-")), 0):
        text = _scientific(tokens, at, size)
    elif "/" in codes[1:] and codes[codes.index("/") - 1] in DIGITS:
        text = _fraction(tokens, codes.index("/"), size, grouped)
    else:
        size = _rounded(size, tokens)
        text = _fixed(tokens, size, grouped)
    return "-" + text.lstrip() if number < 0 and size and not section.draws_own_minus else text


def _without_commas(tokens: Tokens) -> tuple[list[Token], int, bool]:
    """Between digits a comma groups the thousands; after them, each one divides by a thousand."""
    kept: list[Token] = []
    thousands, grouped = 0, False
    for at, token in enumerate(tokens):
        if token.code != "," or not kept or kept[-1].code not in (*DIGITS, "."):
            kept.append(token)
        elif next((t.code for t in tokens[at:] if t.code != ","), "") in DIGITS:
            grouped = True
        else:
            thousands += 1
    return kept, thousands, grouped


def _at_point(tokens: Tokens) -> tuple[Tokens, Tokens]:
    point = next((at for at, token in enumerate(tokens) if token.code == "."), len(tokens))
    return tokens[:point], tokens[point:]


def _places(tokens: Tokens) -> int:
    return sum(token.code in DIGITS for token in tokens)


def _rounded(size: Decimal, tokens: Tokens) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-_places(_at_point(tokens)[1])), context=_ROOMY)


def _fixed(tokens: Tokens, rounded: Decimal, grouped: bool = False) -> str:
    before, after = _at_point(tokens)
    whole, _, decimals = f"{rounded:f}".partition(".")
    if after and not _places(before):
        before = [*before, Token("#", "#")]
    left = iter(decimals.rstrip("0"))
    return _whole(before, whole.lstrip("0"), grouped) + "".join(
        next(left, _EMPTY[token.code]) if token.code in DIGITS else token.text for token in after
    )


def _whole(tokens: Tokens, digits: str, grouped: bool = False) -> str:
    """Places are filled from the right, and the first takes whatever is left."""
    places, drawn, count = _places(tokens), [], 0
    for token in reversed(tokens):
        if token.code not in DIGITS:
            drawn.append(token.text)
            continue
        places -= 1
        digits, own = (digits[:-1], digits[-1:]) if places else ("", digits)
        for digit in reversed(own or _EMPTY[token.code]):
            comma = grouped and digit != " " and count and count % 3 == 0
            drawn.append(digit + "," if comma else digit)
            count += 1
    return "".join(reversed(drawn))


def _scientific(tokens: Tokens, at: int, size: Decimal) -> str:
    mantissa = tokens[:at]
    whole = _at_point(mantissa)[0]
    places = max(_places(whole), 1)
    engineering = any(token.code == "#" for token in whole)  # ##0.0E+0 goes in thousands
    power = size.adjusted() // places * places if engineering else size.adjusted() - places + 1
    power = power if size else 0
    if _rounded(size.scaleb(-power), mantissa) >= 10**places:
        power += places if engineering else 1
    sign = "-" if power < 0 else "+" if tokens[at].code == "e+" else ""
    drawn = _fixed(mantissa, _rounded(size.scaleb(-power), mantissa))
    return drawn + tokens[at].text[0] + sign + _whole(tokens[at + 1 :], str(abs(power)))


def _fraction(tokens: Tokens, bar: int, size: Decimal, grouped: bool) -> str:
    start, stop = bar, bar + 1
    while start and tokens[start - 1].code in DIGITS:
        start -= 1
    while stop < len(tokens) and (tokens[stop].code in DIGITS or tokens[stop].text.isdecimal()):
        stop += 1
    below = "".join(token.text for token in tokens[bar + 1 : stop])
    if below.isdecimal() and int(below):
        denominator = int(below)
    else:
        denominator = Fraction(size).limit_denominator(max(10 ** len(below) - 1, 1)).denominator
    numerator = int((size * denominator).to_integral_value(ROUND_HALF_UP))
    before, after = tokens[:start], "".join(token.text for token in tokens[stop:])
    whole = 0
    if _places(before):
        whole, numerator = divmod(numerator, denominator)
        if not numerator:
            return _whole(before, str(whole), grouped) + after
    return f"{_whole(before, str(whole or ''), grouped)}{numerator}/{denominator}{after}"
