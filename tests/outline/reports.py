"""Reports of random trees, drawn in the styles that people use, with their true long tables."""

import io
import random
from dataclasses import dataclass, field

import xlsxwriter

MONTHS = ("Jan", "Feb", "Mar", "Apr")
DEPTHS = ("indents", "spaces", "dashes", "numbering", "codes", "groups", "staggered", "columns")
TOTALS = ("above", "closing", "foreign", "unlabelled")
STYLES = [(depth, totals) for depth in DEPTHS for totals in TOTALS]
STYLES += [(depth, "below") for depth in ("indents", "groups", "flat")] + [("flat", "above")]
_SYLLABLES = ("ka", "lo", "mi", "ru", "ve", "zo", "bi", "fu", "ne", "wy")


@dataclass
class Node:
    name: str
    own: list | None = None  # its amounts, if it has any apart from its children's
    children: list = field(default_factory=list)

    @property
    def total(self):
        rows = [child.total for child in self.children] + ([self.own] if self.own else [])
        return [sum(column) for column in zip(*rows, strict=True)]


@dataclass
class Report:
    file: bytes
    details: list  # (path, month, value)
    lines: list  # what was drawn, for the message of a failed test


def draw(depth, totals, seed):
    rng = random.Random(f"{depth} {totals} {seed}")
    months = MONTHS[: rng.randint(2, 4)]
    names = ["".join((a, b, c)).title() for a in _SYLLABLES for b in _SYLLABLES for c in "nrs"]
    rng.shuffle(names)
    rounded, withheld, misleading, total_column, grand = (rng.random() < 0.35 for _ in range(5))
    levels = rng.randint(2, 4)
    # The total of one part is its twin, which only a word or the layout tells from data.
    fewest = 2 if depth == "flat" else 1
    has_own = totals == "closing" and depth != "columns"

    def amounts():
        return [rng.randint(100, 9999) + rng.random() * rounded for _ in months]

    def grow(level):
        node = Node(names.pop())
        if level == levels - 1 or (level and depth != "columns" and rng.random() < 0.3):
            node.own = amounts()
        else:
            node.children = [grow(level + 1) for _ in range(rng.randint(fewest, 3))]
            node.own = amounts() if has_own and rng.random() < 0.3 else None
        return node

    root = Node("", children=[grow(0) for _ in range(rng.randint(2, 3))])
    leaves = [node for _, node in _walk(root, ()) if not node.children]
    if misleading:
        rng.choice(leaves).name = "Total Recall"
    hidden = rng.choice(leaves).name if withheld and len(months) > 2 else None

    def shown(values, name=None):
        cells = [round(value) for value in values]
        cells[0] = "[c]" if name and name == hidden else cells[0]
        return cells + [round(sum(values))] * total_column

    lines = [
        line
        for at, top in enumerate(root.children, 1)
        for line in _lines(top, (), (at,), totals, shown)
    ]
    if grand:
        lines.append(((), (), "Grand total", shown(root.total), True))
    details = [
        (path, month, None if value == "[c]" else value)
        for path, node in _walk(root, ())
        if node.own
        for month, value in zip(months, shown(node.own, node.name), strict=False)
    ]
    header = [*months, *["Total"] * total_column]
    return Report(_written(lines, header, depth, totals, levels), sorted(details, key=str), lines)


def _walk(node, path):
    for child in node.children:
        yield (*path, child.name), child
        yield from _walk(child, (*path, child.name))


def _lines(node, above, number, totals, shown):
    """Each line is the names above it, its number, its label, its cells, and whether it closes."""
    own = shown(node.own, node.name) if node.own else []
    if not node.children:
        return [(above, number, node.name, own, False)]
    inner = [
        line
        for at, child in enumerate(node.children, 1)
        for line in _lines(child, (*above, node.name), (*number, at), totals, shown)
    ]
    if totals == "above":
        return [(above, number, node.name, shown(node.total), False), *inner]
    if totals == "below":
        return [*inner, (above, (), f"{node.name} total", shown(node.total), True)]
    label = {"closing": f"Total {node.name}", "foreign": "Samtals", "unlabelled": ""}[totals]
    closing = (above, (), label, shown(node.total), True)
    return [(above, number, node.name, own, False), *inner, closing]


def _written(lines, header, depth, totals, levels):
    width = {"codes": 2, "staggered": levels, "columns": levels}.get(depth, 1)
    names = {"codes": ["Code", "Item"], "staggered": ["Item"] + [""] * (levels - 1)}
    names["columns"] = ["Area", "Town", "Street", "House"][:levels]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        indents = [book.add_format({"indent": level}) for level in range(levels)]
        sheet.write_row(0, 0, names.get(depth, ["Item"]) + header, book.add_format({"bold": True}))
        row = 1
        for above, number, label, cells, closes in lines:
            level, code = len(above), ".".join(map(str, number))
            before = {
                "spaces": "  " * level,
                "dashes": "- " * level,
                "numbering": code and f"{code} ",
            }
            column = level if depth in ("staggered", "columns") else width - 1
            if label:
                style = indents[level] if depth == "indents" else None
                sheet.write_string(row, column, before.get(depth, "") + label, style)
            if depth == "codes" and code:
                sheet.write_string(row, 0, code)
            if depth == "groups":
                sheet.set_row(row, options={"level": level})
            sheet.write_row(row, width, cells)
            # As in a pivot table, a label with no figures shares the row of its first part.
            row += not (depth == "columns" and totals != "above" and not cells and not closes)
    return file.getvalue()
