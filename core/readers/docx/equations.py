"""What Word's equation editor draws, on one line: 3/4, m², √(a+b)."""

import re
from collections.abc import Callable

from ..safe_xml import Element
from ..superscript import lowered, raised
from .markup import UNSEEN, at, local, value_at

_SIMPLE = re.compile(r"[\w.,]*|\([^()]*\)")
_RAISABLE = re.compile(r"[-−+]?\d+")


def equation_text(equation: Element, text_of_run: Callable[[Element], str]) -> str:
    def line(parent: Element | None) -> str:
        text = ""
        for child in () if parent is None else parent:
            own = piece(child)
            is_mixed_number = local(child.tag) == "f" and text[-1:].isdigit()
            text += " " * is_mixed_number + own
        return text

    def piece(element: Element) -> str:
        def part(tag: str) -> str:
            return line(at(element, tag))

        def sign(path: str, usual: str) -> str:
            return usual if at(element, path) is None else value_at(element, path)

        match local(element.tag):
            case "r":
                return text_of_run(element)
            case "f":
                return f"{_grouped(part('num'))}/{_grouped(part('den'))}"
            case "sSup" | "sSub" | "sSubSup":
                return part("e") + _scripts(part("sub"), part("sup"))
            case "sPre":
                return _scripts(part("sub"), part("sup")) + part("e")
            case "rad":
                return f"{raised(part('deg'))}√{_grouped(part('e'))}"
            case "d":
                inner = sign("dPr/sepChr", "|").join(map(line, element.iterfind("{*}e")))
                return sign("dPr/begChr", "(") + inner + sign("dPr/endChr", ")")
            case "nary":
                limits = _scripts(part("sub"), part("sup"))
                return f"{sign('naryPr/chr', '∫')}{limits} {part('e')}"
            case "func" | "limLow" | "limUpp" | "eqArr" | "mr":
                return " ".join(filter(None, map(line, element)))
            case "m":
                return "; ".join(map(piece, element.iterfind("{*}mr")))
            case other:
                return "" if other in UNSEEN else line(element)

    return line(equation)


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _scripts(under: str, over: str) -> str:
    low = lowered(under, "0") if _RAISABLE.fullmatch(under) else under and f"_{_grouped(under)}"
    high = raised(over) if _RAISABLE.fullmatch(over) else over and f"^{_grouped(over)}"
    return low + high
