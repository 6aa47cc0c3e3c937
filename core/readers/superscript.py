"""Raised and lowered text as plain characters, so that 10 to the power 9 never reads as 109."""

import re

_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_SUBSCRIPTS = str.maketrans("0123456789+-−–", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
_DIGIT = re.compile(r"[0-9]")
_ENDS_A_NUMBER = re.compile(r"[0-9⁄/]")  # the bar of a fraction too


def raised(text: str) -> str:
    """Turn "-3" into "⁻³". Letters and marks, such as "st" or "(1)", stay as they are."""
    return text.translate(_SUPERSCRIPTS) if _could_join_a_number(text) else text


def lowered(text: str, before: str = "") -> str:
    """Turn "2" into "₂" where the text `before` it ends in a number. CO2 is clear as it is."""
    if _ENDS_A_NUMBER.fullmatch(before[-1:]) and _could_join_a_number(text):
        return text.translate(_SUBSCRIPTS)
    return text


def _could_join_a_number(text: str) -> bool:
    return bool(_DIGIT.search(text)) and not text.lstrip().startswith(("(", "["))
