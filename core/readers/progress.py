"""Tells how far the reading of a file has come."""

from collections.abc import Callable
from typing import Protocol

Progress = Callable[[float], None]  # is told the share that is done, from 0 to 1

_REPORTS = 100  # at most, for one file


class Source(Protocol):
    def read(self, size: int = -1, /) -> bytes: ...


class Meter:
    """Counts the bytes taken from the sources that it watches."""

    def __init__(self, total: int, progress: Progress) -> None:
        self._total, self._progress = max(total, 1), progress
        self._done = self._reported = 0

    def watch(self, source: Source) -> Source:
        return _Watched(source, self._count)

    def _count(self, size: int) -> None:
        self._done = min(self._done + size, self._total)
        if (self._done - self._reported) * _REPORTS >= self._total:
            self._reported = self._done
            self._progress(self._done / self._total)


class _Watched:
    def __init__(self, source: Source, count: Callable[[int], None]) -> None:
        self._source, self._count = source, count

    def read(self, size: int = -1, /) -> bytes:
        data = self._source.read(size)
        self._count(len(data))
        return data
