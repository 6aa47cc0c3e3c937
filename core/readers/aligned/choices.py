"""What a person has decided about how printed text is cut into rows and columns."""

from collections.abc import Sequence
from typing import NamedTuple


class PrintChoices(NamedTuple):
    """The settings of the same names."""

    wrapped_lines: str = "auto"
    column_edges: tuple[str, ...] = ()  # each such as "1: 120.5 300", for the first table

    def edges_of(self, number: int) -> list[float] | None:
        """In points from the page's left."""
        entries = dict(entry.split(":") for entry in self.column_edges)
        edges = entries.get(str(number))
        return None if edges is None else sorted(set(map(float, edges.split())))

    def with_edges(self, number: int, edges: Sequence[float] | None) -> tuple[str, ...]:
        """The setting, changed for one table. None gives it back its own edges."""
        others = tuple(one for one in self.column_edges if not one.startswith(f"{number}:"))
        if edges is None:
            return others
        return (*others, f"{number}: {' '.join(f'{edge:.1f}' for edge in sorted(edges))}")


UNDECIDED = PrintChoices()
