"""What must hold of any sheet, whatever the guesses make of it."""

import html
import random

import numpy as np
import pytest

from core import Settings, read_sheets
from core.document import Document
from core.layout.evidence.block import block_of
from core.layout.evidence.shapes import shapes_of
from core.layout.rows.reading import plain_reading, weighed_reading
from core.model.corrections import Correction, Decision
from core.model.places import Box
from core.settings import DEFAULTS, SPECS
from tests.layout.drawn import only, workbook

TEXTS = ["Name", "*Total", "Source: us", "12", "7.5", "2020", "2021", "-", "$", "%", ">oak", "​"]


def random_sheet(rng):
    """Blocks of labels and numbers, with gaps, scraps and merges thrown in."""
    width, grid = rng.randint(1, 8), []
    for _ in range(rng.randint(1, 16)):
        pool = rng.choice([[""], TEXTS[:3], TEXTS[3:8], TEXTS, TEXTS + [""] * 40])
        grid.append([rng.choice(pool) for _ in range(width)])
    for column in rng.sample(range(width), min(rng.randint(0, 2), width - 1)):
        for row in grid:
            row[column] = ""
    grid[0][0] = "Start"
    if rng.random() < 0.5:
        cell = "<{0} rowspan={1} colspan={2}>{3}".format
        spans = [1] * 8 + [2, 3]
        rows = (
            [
                cell(rng.choice(["td", "td", "th"]), *rng.choices(spans, k=2), html.escape(t))
                for t in r
            ]
            for r in grid
        )
        return ("<table>" + "".join("<tr>" + "".join(row) for row in rows)).encode()
    for row in range(0, len(grid) - 1, 2):
        column = rng.randrange(width)
        if column and rng.random() < 0.3:
            grid[row][column] = "<"
        elif rng.random() < 0.3:
            grid[row + 1][column] = "^"
    return workbook("\n".join("|".join(row) for row in grid))


def random_settings(rng):
    changed = {}
    for name in rng.sample(sorted(SPECS), rng.choice([0, 0, 3, 10])):
        spec, default = SPECS[name], DEFAULTS[name]
        if isinstance(default, bool):
            changed[name] = not default
        elif spec.choices or spec.range:
            changed[name] = rng.choice(spec.choices or spec.range[:2])
    return Settings(**changed)


def random_correction(rng):
    row, column = rng.randrange(12), rng.randrange(5)
    box = Box(row, column, row + rng.randrange(6), column + rng.randrange(4))
    action = rng.choice(list(Decision))
    return Correction(action, 0, row, column, box if action == Decision.TABLE_RANGE else None)


@pytest.mark.parametrize("seed", range(300))
def test_no_cell_is_ever_without_a_fate(seed):
    rng = random.Random(seed)
    (sheet,) = read_sheets(random_sheet(rng))
    corrections = tuple(random_correction(rng) for _ in range(rng.choice([0, 0, 1, 4])))
    tables = Document("", (sheet,)).tables(random_settings(rng), corrections)
    answered_for = np.concatenate([table.ledger.cells for table in tables])
    assert set(answered_for.tolist()) == set(np.flatnonzero(sheet.kind).tolist())
    assert tables[0].is_data
    for table in tables:
        assert table.to_arrow().shape == table.shape


WORDS = ["oak", "elm", "ash", "yew", "fir", "lime", "pine", "teak", "beech", "larch"]
COLUMNS = {
    "Tree": lambda rng: rng.choice(WORDS),
    "Count": lambda rng: str(rng.randrange(3000)),
    "Price": lambda rng: f"{rng.random() * 100:.2f}",
    "Planted": lambda rng: f"20{rng.randint(10, 24)}-0{rng.randint(1, 9)}-1{rng.randint(0, 9)}",
    "Year": lambda rng: str(rng.randint(1990, 2025)),
    "Code": lambda rng: f"K-{rng.randrange(999):03}",
    "Doubt": lambda rng: " ".join(rng.choices(WORDS, k=rng.randint(1, 12))),
}


@pytest.mark.parametrize("seed", range(150))
def test_a_clean_table_passes_through_unchanged(seed):
    rng = random.Random(seed)
    names = rng.sample(sorted(COLUMNS), rng.randint(2, len(COLUMNS)))
    rows = [[COLUMNS[name](rng) for name in names] for _ in range(rng.randint(1, 25))]
    text = "\n".join("\t".join(row) for row in [names, *rows])
    page = "<table><tr><th>" + "<th>".join(names)
    page += "".join("<tr><td>" + "<td>".join(row) for row in rows)
    for table in (only(text), only(page)):
        assert (table.names, table.rows()) == (names, rows)


def test_the_clues_agree_with_the_shortcut_for_plain_tables():
    rng, settings, compared = random.Random(0), Settings(), 0
    for _ in range(120):
        names = rng.sample(sorted(COLUMNS), rng.randint(2, len(COLUMNS)))
        rows = [[COLUMNS[name](rng) for name in names] for _ in range(rng.randint(2, 6))]
        titles = [["Forest"], ["Counted in May"]][: rng.randint(0, 2)]
        total = ["Total", *("9000" * (name in ("Count", "Price")) for name in names[1:])]
        rows += [total] * rng.randint(0, 1)
        text = "\n".join("\t".join(row) for row in [*titles, names, *rows])
        block = block_of(read_sheets(text.encode())[0])
        if plain := plain_reading(block, settings):
            weighed = weighed_reading(block, settings)
            assert (plain.box, plain.data) == (weighed.box, weighed.data)
            compared += 1
    assert compared > 30


def test_one_text_gets_the_shape_that_it_gets_among_many():
    texts = ["12", "2020", "1,234.50 EUR", "£000", "3 May 2024", "n/a", "$", "K-17", "oak", "(1)"]
    texts += ["2019/20", "9:30", "500円"]
    few, many = (
        read_sheets("\n".join(f"{text}\t{n}" for n, text in enumerate(texts * times)).encode())[0]
        for times in (1, 300)
    )
    assert shapes_of(few)[:-1:2].tolist() == shapes_of(many)[: 2 * len(texts) : 2].tolist()
