"""Tidy tables are made untidy by each action's inverse, and the action gets the records back."""

import csv
import io
import random
from collections import Counter

import pytest

from core import Settings, combine_tables, read_tables
from core.actions import (
    FillDown,
    FillUp,
    FilterRows,
    FoldRows,
    HeaderAsRow,
    HeadingsAsColumn,
    JoinColumns,
    JoinWrapped,
    LeaveOutCopies,
    Pivot,
    ReadForms,
    RowAsHeader,
    SplitColumn,
    SplitFootnotes,
    SplitRows,
    Transpose,
    Unpivot,
    UnpivotMeasures,
)

SEEDS = range(12)
WORDS = [
    "Alder",
    "Birch",
    "Cedar",
    "Damson",
    "Elder",
    "Fig",
    "Gorse",
    "Hazel",
    "Ivy",
    "Juniper",
    "Larch",
    "Maple",
    "Oak",
    "Pine",
]
PERIODS = [["Jan", "Feb", "Mar", "Apr"], ["2021", "2022", "2023", "2024"], ["Q1", "Q2", "Q3"]]
MAKERS = {
    "Town": lambda rng: rng.choice(["Leek", "York", "Bath", "Deal", "Truro"]),
    "Stock": lambda rng: str(rng.randint(1, 900)),
    "Price": lambda rng: f"{rng.uniform(1, 90):.2f}",
    "Since": lambda rng: f"20{rng.randint(10, 24)}-0{rng.randint(1, 9)}-{rng.randint(10, 28)}",
    "Code": lambda rng: f"K{rng.randint(100, 999)}",
}


def tidy(rng):
    fields = rng.sample(list(MAKERS), rng.randint(2, 4))
    names = rng.sample(WORDS, rng.randint(5, 12))
    return ["Name", *fields], [[name, *(MAKERS[one](rng) for one in fields)] for name in names]


def grouped(rng):
    head, rows = tidy(rng)
    groups = ["North", "South", "Hill", "Coast", "Vale", "Moor"]
    return ["Area", *head], [
        [groups[min(n // 2, len(rows) // 2 - 1)], *row] for n, row in enumerate(rows)
    ]


def wide(rng):
    periods, names = rng.choice(PERIODS), rng.sample(WORDS, rng.randint(3, 12))
    rows = [[name, *(MAKERS["Stock"](rng) for _ in periods)] for name in names]
    records = [[row[0], *pair] for row in rows for pair in zip(periods, row[1:], strict=True)]
    return [["Name", *periods], *rows], [Unpivot(except_columns="Name")], records


def sets(rng):
    periods, names = rng.choice(PERIODS), rng.sample(WORDS, rng.randint(3, 12))
    form, measures = rng.choice(["{0} {1}", "{1}_{0}", "{0} ({1})"]), ("Stock", "Price")
    records = [[n, p, *(MAKERS[one](rng) for one in measures)] for n in names for p in periods]
    head = ["Name", *(form.format(one, period) for period in periods for one in measures)]
    rows = [[n, *(v for one in records if one[0] == n for v in one[2:])] for n in names]
    return [head, *rows], [UnpivotMeasures(measures)], records


def swapped(rng):
    head, rows = tidy(rng)
    return list(zip(head, *rows, strict=True)), [Transpose()], rows


def melted(rng):
    head, rows = tidy(rng)
    long = [[row[0], *pair] for row in rows for pair in zip(head[1:], row[1:], strict=True)]
    return [["Name", "Field", "Value"], *long], [Pivot("Field", "Value")], rows


def labelled(rng):
    head, rows = tidy(rng)
    pairs = [[f"{a}:", b] for row in rows for a, b in zip(head, row, strict=True)]
    return pairs, [HeaderAsRow(), ReadForms()], rows


def in_one_column(rng):
    head, rows = tidy(rng)
    return [["Entries"], *([cell] for row in rows for cell in row)], [FoldRows(len(head))], rows


def listed(rng):
    (head, rows), mark = tidy(rng), rng.choice([", ", "; ", "|", "\n"])
    tags = [rng.sample(["red", "tall", "rare", "old", "wild"], 1 + n % 3) for n in range(len(rows))]
    pairs = list(zip(rows, tags, strict=True))
    untidy = [[*head, "Tags"], *([*row, mark.join(own)] for row, own in pairs)]
    return untidy, [SplitRows("Tags", mark.strip())], [[*r, t] for r, own in pairs for t in own]


def glued(rng):
    (head, rows), mark = tidy(rng), rng.choice([" - ", " / ", ": ", "|"])
    untidy = [[mark.join(row[:2]), *row[2:], "yes"] for row in (head, *rows)]
    untidy[0][-1] = "Listed"
    return untidy, [SplitColumn(untidy[0][0], mark)], [[*row, "yes"] for row in rows]


def cut(rng):
    head, rows = tidy(rng)
    dates = [MAKERS["Since"](rng) for _ in rows]
    pairs = list(zip(rows, dates, strict=True))
    untidy = [[*head, "Year", "Month", "Day"], *([*row, *date.split("-")] for row, date in pairs)]
    return untidy, [JoinColumns(("Year", "Month", "Day"), "-")], [[*r, d] for r, d in pairs]


def typed_once(rng, step=-1):
    head, rows = grouped(rng)
    others = [rows[n + step][0] if 0 <= n + step < len(rows) else "" for n in range(len(rows))]
    untidy = [
        [row[0] * (row[0] != other), *row[1:]] for row, other in zip(rows, others, strict=True)
    ]
    return [head, *untidy], [(FillDown if step < 0 else FillUp)("Area")], rows


def typed_last(rng):
    return typed_once(rng, 1)


def headed(rng):
    (head, rows), untidy = grouped(rng), []
    for n, row in enumerate(rows):
        untidy += [row[:1] + [""] * (len(row) - 2)] * (not n or rows[n - 1][0] != row[0]) + [
            row[1:]
        ]
    return [head[1:], *untidy], [HeadingsAsColumn()], rows


def wrapped(rng):
    (head, rows), untidy = tidy(rng), []
    for n, row in enumerate(rows):
        untidy += [[str(n + 1), *row, "sold by"]] + [[""] * (len(row) + 1) + ["the yard"]] * (n % 2)
    records = [[str(n + 1), *row, "sold by" + " the yard" * (n % 2)] for n, row in enumerate(rows)]
    return [["No", *head, "Text"], *untidy], [JoinWrapped("No")], records


def doubled(rng):
    head, rows = tidy(rng)
    return [head, *rows, *rng.sample(rows, 2)], [LeaveOutCopies()], rows


def marked(rng):
    head, rows = tidy(rng)
    marks = [rng.choice("*†¹²") * (n % 3 == 1) for n in range(len(rows))]
    pairs = list(zip(rows, marks, strict=True))
    untidy = [[row[0] + mark, *row[1:]] for row, mark in pairs]
    return [head, *untidy], [SplitFootnotes("Name")], [[r[0], m, *r[1:]] for r, m in pairs]


def littered(rng):
    head, rows = tidy(rng)
    rows = [[MAKERS["Since"](rng), *row] for row in rows]
    untidy = [["Date", *head], *rows[:3], ["closed", *rows[0][1:]], *rows[3:]]
    return untidy, [FilterRows("Date", test="is not a date")], rows


INVERSES = [
    *(wide, sets, swapped, melted, labelled, in_one_column, listed, glued, cut),
    *(typed_once, typed_last, headed, wrapped, doubled, marked, littered),
]


def table_of(rows, **settings):
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    return read_tables(file.getvalue().encode(), Settings(**settings))[0]


def records_of(table):
    return [table.untyped.sheet.shown(row) for row in table.untyped.ids]


def as_laid_out(rows):
    """So that a guess at the layout plays no part."""
    plain = table_of(rows, find_tables=False, find_header=False, set_aside=False, sections="keep")
    return plain.apply(RowAsHeader())


@pytest.mark.parametrize("inverse", INVERSES)
def test_the_action_gets_the_records_back(inverse):
    for seed in SEEDS:
        untidy, actions, records = inverse(random.Random(seed))
        table = as_laid_out(untidy).apply(*actions)
        assert records_of(table) == records, seed
        assert len(set(map(tuple, table.untyped.row_keys()))) == len(set(map(tuple, records)))


@pytest.mark.parametrize("inverse", [one for one in INVERSES if one not in (swapped, doubled)])
def test_it_does_the_same_in_one_table_of_two(inverse):
    untidy, actions, records = inverse(random.Random(1))
    both = combine_tables([as_laid_out(untidy), as_laid_out(untidy)]).apply(*actions)
    assert [row[1:] for row in records_of(both)] == 2 * records
    assert [both.origin(row)[0] for row in (0, -1)] == list(both.tables)


def test_the_first_suggestion_mostly_finds_it():
    found = Counter()
    for inverse in INVERSES:
        for seed in SEEDS:
            untidy, _, records = inverse(random.Random(seed))
            table = table_of(untidy)
            best = [table, *(one.table for one in table.suggestions[:1])]
            found[inverse.__name__] += records in map(records_of, best)
    print(found.total(), "of", len(INVERSES) * len(SEEDS), dict(found))
    assert found.total() >= 0.9 * len(INVERSES) * len(SEEDS)
    assert min(found.values()) >= len(SEEDS) / 2
