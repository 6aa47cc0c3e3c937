"""What a person decided about a combined table. Recipes store these fields under these names."""

from dataclasses import dataclass, replace

ORIGINS = ("title", "sheet", "file")  # what a label can be taken from

Names = tuple[str, ...]


@dataclass(frozen=True)
class LabelColumn:
    origin: str
    name: str = ""  # "": named for what it holds


@dataclass(frozen=True)
class Combining:
    """Columns go by the names that they have in their own tables, in any letter case."""

    together: tuple[Names, ...] = ()  # pairs that are one column
    apart: tuple[Names, ...] = ()  # pairs that are not
    labels: tuple[LabelColumn, ...] = ()

    def matching(self, first: str, second: str, same: bool) -> "Combining":
        pair = (first, second)
        together, apart = (
            tuple(other for other in pairs if folded(other) != folded(pair))
            for pairs in (self.together, self.apart)
        )
        if same:
            return replace(self, together=(*together, pair), apart=apart)
        return replace(self, together=together, apart=(*apart, pair))

    def other_names(self, name: str) -> frozenset[str]:
        """All that were said to be this column, itself among them. In lower case."""
        names = folded((name,))
        while more := [p for p in map(folded, self.together) if p & names and p - names]:
            names = names.union(*more)
        return names

    def labelling(self, origin: str, name: str = "") -> "Combining":
        return replace(self, labels=(*self.not_labelling(origin).labels, LabelColumn(origin, name)))

    def not_labelling(self, origin: str) -> "Combining":
        return replace(self, labels=tuple(one for one in self.labels if one.origin != origin))


def folded(names: Names) -> frozenset[str]:
    return frozenset(name.casefold() for name in names)
