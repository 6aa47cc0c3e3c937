"""Places on a sheet: 0-based in the code, written as Excel writes them for people."""

import re
from typing import NamedTuple

_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d{0,8})(?::\$?([A-Z]{1,3})\$?([1-9]\d{0,8}))?")


def column_letter(column: int) -> str:
    letters = ""
    while column >= 0:
        column, offset = divmod(column, 26)
        letters = chr(ord("A") + offset) + letters
        column -= 1
    return letters


def column_index(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def cell_name(row: int, column: int) -> str:
    return f"{column_letter(column)}{row + 1}"


class Box(NamedTuple):
    """A rectangle of slots. All four edges are inside it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, text: str) -> "Box":
        """Read "A4:F20" or "A4". Raises ValueError on anything else."""
        match = _RANGE.fullmatch(text.replace(" ", "").upper())
        if not match:
            raise ValueError("Write a range as its first and last cell, such as A4:F20.")
        top, bottom = sorted((int(match[2]) - 1, int(match[4] or match[2]) - 1))
        left, right = sorted((column_index(match[1]), column_index(match[3] or match[1])))
        return cls(top, left, bottom, right)

    def __str__(self) -> str:
        return f"{cell_name(self.top, self.left)}:{cell_name(self.bottom, self.right)}"

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def overlaps(self, other: "Box") -> bool:
        rows_meet = self.top <= other.bottom and other.top <= self.bottom
        return rows_meet and self.left <= other.right and other.left <= self.right

    def union(self, other: "Box") -> "Box":
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Box(top, left, max(self.bottom, other.bottom), max(self.right, other.right))
