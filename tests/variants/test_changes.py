"""Each change keeps the answer known, and we find that answer on a small table of our own."""

import pytest

from core import read_tables
from tests.layout.drawn import workbook
from tests.variants.__main__ import judge, variants
from tests.variants.changes import CHANGES
from tests.variants.sheets import Case, Known

PARTS = ("Bolts", "Nuts", "Pins", "Clips", "Caps", "Rods", "Hooks", "Rings", "Studs")


def seed(header, parts):
    rows = (
        f"{part}|Bay {n}|{n * 7}.5|{90 - n * n}|{n * 13}|{n % 4}" for n, part in enumerate(parts, 3)
    )
    (table,) = read_tables(workbook("\n".join(["Stock count", "", header, *rows])))
    return header, Case.of(table.original, Known(table.result.box, 1, len(parts)))


@pytest.mark.parametrize("change", CHANGES)
def test_the_known_answer_is_at_most_one_click_away(change):
    seeds = [
        seed("*Part|*Place|*Price|*In|*Out|*Lost", PARTS),
        seed("*Spare|*Shelf|*Cost|*Bought|*Used|*Broken", PARTS[3:]),
    ]
    cases = {name: judge(change, case)[1] for _, name, case in variants(seeds, [change])}
    assert cases
    assert [name for name, counts in cases.items() if not counts["one_click"]] == []
