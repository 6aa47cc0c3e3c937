"""An Excel format code taken apart: its sections, their conditions and their tokens."""

import functools
import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ...model.sheet import Kind
from ...words.currencies import CURRENCY

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"?|[\\!](?P<escaped>.)|(?P<gap>_.)|(?P<fill>\*.)'
    r"|\[(?P<compare><[=>]?|>=?|=)\s*(?P<limit>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\]"
    r"|\[\$(?P<currency>[^-\]]*)(?:-(?P<locale>[0-9a-f]+)(?=\]))?[^\]]*\]"
    # Older files translate General.
    r"|(?P<general>general|geral|standa+rd|estándar|allmänt|g/[^\x00-\x7f]+)"
    r"|(?P<code>\[(?:h+|m+|s+)\]|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|e+|g+|b+|aaa+|[0#?.,%/@])"
    r"|\[[^\]]*\]|(?P<end>;)|(?P<other>.)",
    re.IGNORECASE | re.DOTALL,
)
_COMPARISONS: dict[str, Callable[[Any, float], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
DIGITS = ("0", "#", "?")


class Token(NamedTuple):
    code: str  # in lower case; "" for text that is drawn as it is
    text: str  # as written


class Section(NamedTuple):
    tokens: tuple[Token, ...]
    condition: tuple[str, float] | None = None
    language: int = 0  # Windows' number for it

    @property
    def codes(self) -> list[str]:
        return [token.code for token in self.tokens]

    @property
    def kind(self) -> Kind:
        """What it shows a number as."""
        codes = " ".join(self.codes)
        if "[" in codes:
            return Kind.DURATION
        codes = re.sub(r"general|am/pm|a/p|e[-+]|(?<=s) [.,]( 0)+", "", codes)
        if re.search("[0#?@]", codes):  # such as 0.0 days, left unquoted
            return Kind.NUMBER
        if re.search("[ydge]|aaa|bb", codes):  # g, e: Japanese era and year; aaa: weekday
            return Kind.DATE
        if "h" in codes or "s" in codes:
            return Kind.TIME
        return Kind.DATE if "m" in codes else Kind.NUMBER

    def holds(self, number: Any) -> Any:
        """Of one number, or of each in an array."""
        return not self.condition or _COMPARISONS[self.condition[0]](number, self.condition[1])

    @property
    def draws_own_minus(self) -> bool:
        """A section for negative numbers alone shows them without their sign."""
        if not self.condition:
            return False
        compare, limit = self.condition
        return (compare == "<" and limit <= 0) or (compare in ("<=", "=") and limit < 0)


@functools.lru_cache(maxsize=1024)
def sections_of(number_format: str) -> tuple[Section, ...]:
    """Those for numbers, each with the condition that its place implies."""
    sections = [one for one in written_sections(number_format)[:3] if "@" not in one.codes]
    if len(sections) < 2:
        return tuple(sections)
    first, second, *rest = sections
    if not first.condition:
        first = first._replace(condition=(">" if rest else ">=", 0))
    if not second.condition and (rest or first.condition in ((">=", 0), (">", 0))):
        second = second._replace(condition=("<", 0))
    return (first, second, *rest)


def section_for(number_format: str, number: float) -> Section | None:
    return next((one for one in sections_of(number_format) if one.holds(number)), None)


def currencies_shown(number_format: str) -> list[str]:
    tokens = (token for section in sections_of(number_format) for token in section.tokens)
    return re.findall(CURRENCY, "".join(token.text for token in tokens))


def written_sections(number_format: str) -> list[Section]:
    sections = [Section(())]
    for found in _TOKEN.finditer(number_format):
        last = sections[-1]
        if found["end"]:
            sections.append(Section(()))
        elif found["compare"]:
            sections[-1] = last._replace(condition=(found["compare"], float(found["limit"])))
        else:
            drawn = found["quoted"] or found["escaped"] or found["currency"] or found["other"]
            code = "General" if found["general"] else found["code"] or ""
            text = code or drawn or (" " if found["gap"] else "")
            token = [Token(code.lower(), text)] if text else []
            language = int(found["locale"] or "0", 16) & 0x3FF or last.language
            sections[-1] = Section((*last.tokens, *token), last.condition, language)
    return sections
