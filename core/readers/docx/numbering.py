"""Word's automatic numbers, which it counts out each time that it shows a document."""

import re

from ..safe_xml import Element, attributes
from .markup import at, count_at, value_at, within

_LEVELS = 9
_ROMAN_VALUES = 1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1
_ROMAN_SIGNS = "m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"
_HIGHEST = 32_767  # in Word


class Numbering:
    def __init__(self, part: Element | None) -> None:
        self._definitions = _by(part, "abstractNum", "abstractNumId")
        self._lists = _by(part, "num", "numId")
        self._counts: dict[str, dict[int, int]] = {}  # lists of one definition count together
        self._levels: dict[int, list[tuple[int, str, str]]] = {}
        self._restarted: set[tuple[int, int]] = set()

    def next(self, number: int, level: int) -> str:
        """The label of the next paragraph in this list; "" for a bullet."""
        if (own := self._lists.get(str(number))) is None or level >= _LEVELS:
            return ""
        if number not in self._levels:
            self._levels[number] = [self._level(own, depth) for depth in range(_LEVELS)]
        levels = self._levels[number]
        counts = self._counts.setdefault(value_at(own, "abstractNumId"), {})
        if (number, level) not in self._restarted:
            self._restarted.add((number, level))
            if at(_by(own, "lvlOverride", "ilvl").get(str(level)), "startOverride") is not None:
                counts.pop(level, None)
        start, form, pattern = levels[level]
        counts[level] = counts.get(level, start - 1) + 1
        for deeper in range(level + 1, _LEVELS):
            counts.pop(deeper, None)

        def written(found: re.Match[str]) -> str:
            depth = int(found[1]) - 1
            return _written(counts.get(depth, levels[depth][0]), levels[depth][1])

        return "" if form == "bullet" else re.sub(r"%([1-9])", written, pattern)

    def _level(self, own: Element, depth: int) -> tuple[int, str, str]:
        """Its first number, its kind of numeral, and its pattern, such as "%1.%2"."""
        override = _by(own, "lvlOverride", "ilvl").get(str(depth))
        level = at(override, "lvl")
        if level is None:
            definition = self._definitions.get(value_at(own, "abstractNumId"))
            level = _by(definition, "lvl", "ilvl").get(str(depth))
        start = count_at(override, "startOverride") or count_at(level, "start")
        return min(start, _HIGHEST), value_at(level, "numFmt"), value_at(level, "lvlText")


def _by(parent: Element | None, tag: str, key: str) -> dict[str, Element]:
    children = () if parent is None else within(parent, tag)
    return {attributes(one).get(key, ""): one for one in children}


def _written(count: int, form: str) -> str:
    if form.endswith("Letter") and count:
        text = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif form.endswith("Roman"):
        text = ""
        for value, sign in zip(_ROMAN_VALUES, _ROMAN_SIGNS, strict=True):
            times, count = divmod(count, value)
            text += sign * times
    else:
        return {"none": "", "decimalZero": f"{count:02}"}.get(form, str(count))
    return text.upper() if form.startswith("upper") else text
