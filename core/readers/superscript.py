"""Raised and lowered text as plain characters, so that 10 to the power 9 never reads as 109."""

import re

_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_SUBSCRIPTS = str.maketrans("0123456789+-−–", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
_RAISED_LETTERS = str.maketrans(
    "abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ"
)
_DIGIT = re.compile(r"[0-9]")
_ENDS_A_NUMBER = re.compile(r"[0-9⁄/]")  # the bar of a fraction too
_MARK = r"(?:[0-9]*[A-Za-z]{1,3}[0-9]*|[0-9]+)"
_LETTER_MARKS = re.compile(rf"\s*{_MARK}(?:[,/ ]+{_MARK})*[,/)]?\s*")  # "a", "a,b", "1c", "r)"
_ORDINAL = re.compile(r"(?i:st|nd|rd|th|er|re|ère|è?me|de|ste)\b")
_RAISABLE = re.compile(r"[^qCFQSXYZ]*")  # Unicode has no raised form of these that fonts know

CITATION = re.compile(r"\s*(?:\[[^\[\]]*\][\s,]*)+")


def raised(text: str, before: str = "") -> str:
    """Turn "-3" into "⁻³" and "a" into "ᵃ". What can't be raised stands apart from `before`.

    An ordinal's "st" and marks in brackets, such as "(1)", are clear as they are.
    """
    if before[-1:].isdigit() and _ORDINAL.match(text):
        return text
    if _LETTER_MARKS.fullmatch(text) and _RAISABLE.fullmatch(text):
        text = text.translate(_RAISED_LETTERS)
    elif before[-1:].isalnum() and text[:1].isalpha() and text[0].isascii():
        text = f" {text}"
    return text.translate(_SUPERSCRIPTS) if _could_join_a_number(text) else text


def lowered(text: str, before: str = "") -> str:
    """Turn "2" into "₂" where the text `before` it ends in a number. CO2 is clear as it is."""
    if _ENDS_A_NUMBER.fullmatch(before[-1:]) and _could_join_a_number(text):
        return text.translate(_SUBSCRIPTS)
    return text


def _could_join_a_number(text: str) -> bool:
    return bool(_DIGIT.search(text)) and not text.lstrip().startswith(("(", "["))
