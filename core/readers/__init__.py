"""Bytes to Sheets. The format is told by the content, never by the file's name."""

from collections.abc import Callable

from ..sheet import Sheet

Progress = Callable[[float], None]


def read(
    data: bytes, encoding: str = "", separator: str = "", progress: Progress | None = None
) -> list[Sheet]:
    """Every worksheet, or every <table> in document order. Raises UnreadableInput."""
    raise NotImplementedError
