"""Amounts that say debit or credit in place of a sign: 640.00 DR, 12,50 H."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .number_forms import forms_of
from .numbers import read_numbers
from .shapes import Conversion, Texts

DEBIT_NEGATIVE, CREDIT_NEGATIVE = "debits negative", "credits negative"
SIDES = (DEBIT_NEGATIVE, CREDIT_NEGATIVE)

_DEBIT = "dr|db|deb|debit|soll|af|[ds]"
_CREDIT = "cr|cred|credit|haben|bij|[ch]"
_SIDE = rf"\(?(?:(?P<debit>{_DEBIT})|{_CREDIT})\.?\)?"
_PATTERNS = (
    re.compile(rf"(?P<amount>.*[^a-z\s]|.*\s[a-z]{{3}}(?=\s))\s*(?P<side>{_SIDE})", re.IGNORECASE),
    re.compile(rf"(?P<side>{_SIDE})\s+(?P<amount>.+)", re.IGNORECASE),
)
_ANY_SIDE = re.compile(rf"(?<![a-z])(?:{_DEBIT}|{_CREDIT})(?![a-z])", re.IGNORECASE)
_LONGEST = 40  # characters


def with_side(text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST or not _ANY_SIDE.search(text):
        return None
    found = (pattern.fullmatch(text) for pattern in _PATTERNS)
    return next((one for one in found if one and _unsigned(one["amount"])), None)


def read_sides(texts: Texts, marks: Sequence[str], ways: Sequence[str]) -> list[Conversion]:
    """A reading for each way round. Where only one side is named, the rest are of the other."""
    found = [with_side(shape) for shape in texts.shapes]
    named = [one for one in found if one]
    if not named:
        return []
    sides = {bool(one["debit"]) for one in named}
    plain = [not one and _unsigned(shape) for one, shape in zip(found, texts.shapes, strict=True)]
    if not _are_amounts(named, both=len(sides) == 2 or any(plain)):
        return []
    spans = [
        one.span("amount") if one else (0, len(shape) if bare else 0)
        for one, bare, shape in zip(found, plain, texts.shapes, strict=True)
    ]
    readings = read_numbers(texts.pieces(spans), marks, "", forced=True)
    if not readings:
        return []
    reading = readings[0]
    debit = texts.having([bool(one["debit"]) if one else sides == {False} for one in found])
    amounts = reading.numbers
    if len(sides) == 2:  # then a bare amount has no side, which only zero can do without
        amounts = np.where(texts.having(plain) & (amounts != 0), np.nan, amounts)
    signs = {way: np.where(debit == (way == DEBIT_NEGATIVE), -1, 1) for way in ways}
    return [
        replace(reading, numbers=amounts * signs[way] + 0.0, convention=way, guess=None)
        for way in ways
    ]


def _unsigned(text: str) -> bool:
    return any(not form.sign for form in forms_of(text).values())


def _are_amounts(named: list[re.Match[str]], both: bool) -> bool:
    """12 C and 40 dB are no amounts, nor is seat 14D. Those have cents, or more than a letter."""
    if any(one["side"] == "dB" for one in named):
        return False
    cents = all(re.search(r"[.,]\d\d(?!\d)", one["amount"]) for one in named)
    letters = [one["side"].strip("().") for one in named]
    return min(map(len, letters)) > 1 or (cents and both and "".join(letters).isupper())
