"""Text files in every dialect come back whole, or with a remark that names the row."""

import random

import pytest

from core import read_tables
from tests.readers.test_text import named
from tests.readers.workbooks import cells, first_sheet, remarks

WORDS = ["Oak", "Elm shelf", "K1", "O'Neil", "12", "4.50", "2024-05-03"]
AWKWARD = ["Nuts{} Bolts", 'said "stop"{} then left', 'a 12" pipe', "two\nlines", "C:\\files"]


def in_quotes(quote, escape):
    def write(value, _):
        inner = value.replace("\\", "\\\\") if escape == "\\" else value
        return quote + inner.replace(quote, escape + quote) + quote

    return write


def where_needed(value, separator):
    needed = any(mark in value for mark in f'{separator}"\n')
    return in_quotes('"', '"')(value, separator) if needed else value


def escaped(value, separator):
    for mark in f'\\{separator}"\n':
        value = value.replace(mark, f"\\{mark}")
    return value


# Each has its way to write a value, and the values that are hard for it.
DIALECTS = {
    "Excel": (where_needed, AWKWARD),
    "all in quotes": (in_quotes('"', '"'), AWKWARD),
    "backslash": (in_quotes('"', "\\"), AWKWARD[:4]),
    "single quotes": (in_quotes("'", "'"), AWKWARD),
    "single quotes and backslash": (in_quotes("'", "\\"), AWKWARD[:4]),
    "backslash with no quotes": (escaped, AWKWARD[:3]),
    "ditto marks": (lambda value, _: value, ['"']),
    "stray quotes": (lambda value, _: value, ['"Nordic stool', 'Monitor 27"']),
    "separators left bare": (lambda value, _: value, ["Nuts{} Bolts", "x{}y"]),
}


def a_file(rng, write, hard):
    separator, width = rng.choice(",;\t|"), rng.randint(3, 6)
    rows = [[f"Head {column}" for column in range(width)]]
    rows += [rng.choices(WORDS, k=width) for _ in range(rng.randint(6, 25))]
    for _ in range(rng.randint(1, 3)):
        rng.choice(rows[1:])[rng.randrange(width)] = rng.choice(hard).format(separator)
    lines = [separator.join(write(value, separator) for value in row) for row in rows]
    if rng.random() < 0.3:
        at = rng.randrange(len(lines))
        rows.insert(at, ["# checked by hand"])
        lines.insert(at, rows[at][0])
    return rows, rng.choice(["\n", "\r\n"]).join([*lines, ""])


@pytest.mark.parametrize("name", DIALECTS)
def test_a_file_in_any_dialect_comes_back_whole_or_with_a_remark(name):
    whole = 0
    for seed in range(60):
        rows, text = a_file(random.Random(seed), *DIALECTS[name])
        sheet = first_sheet(text.encode())
        whole += cells(sheet) == named(rows)
        assert cells(sheet) == named(rows) or sheet.doubts, text
    assert whole >= (10 if "bare" in name else 57)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('a,b\n"C:\\files\\",1\n"D:\\",2', ["C:\\files\\", "1"]),
        ("a,b\nC:\\files\\,1\nD:\\,2", ["C:\\files\\", "1"]),
        ("Code,Account\n'0042,'12'\n'0043,'13'", ["'0042", "'12'"]),
        ('Name,Address\nAnn,"1 High St\nLeeds, UK"\nBo,York', ["Ann", "1 High St\nLeeds, UK"]),
        ('a,b,c,d\nx,",",1\ny,",",2\nz,",",3', ["x", '"', '"', "1"]),
        ("Code,Name\n#FF0000,red\n#00FF00,green", ["#FF0000", "red"]),
        ("a,b\n1,2,\n3,4,\n5,6,", ["1", "2"]),
    ],
)
def test_what_only_looks_like_another_dialect(text, row):
    sheet = first_sheet(text.encode())
    assert [value for name, value in cells(sheet).items() if name.endswith("2")] == row
    assert not sheet.doubts and not sheet.note_rows


ROWS = "Day,Payee,Sum\n1,Bus,2.50\n{}\n3,Tea,1.00\n4,Rent,90.00"


@pytest.mark.parametrize(
    ("line", "payee", "amount"),
    [("2,Nuts, Bolts,18.00", "Nuts, Bolts", "18.00"), ("2,Car,1,800.00", "Car", "1,800.00")],
)
def test_a_separator_too_many_is_mended_where_there_is_one_way(line, payee, amount):
    sheet = first_sheet(ROWS.format(line).encode())
    assert (cells(sheet)["B3"], cells(sheet)["C3"]) == (payee, amount)
    assert remarks(sheet).startswith("Row 3 has more values")


@pytest.mark.parametrize(
    ("line", "said"),
    [("2,x,y,3", "Row 3 has more"), ("2,3", "Row 3 has fewer"), ("2,x\ny,3", "Rows 3 and 4 have")],
)
def test_a_row_that_does_not_agree_is_named(line, said):
    assert remarks(first_sheet(ROWS.format(line).encode())).startswith(said)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('"high","kind"\n"1",2.5,"a"\n"2",3.5,"b"', "B1"),
        ('"high" "kind"\n"1" 2.5 "a b"\n"2" 3.5 "c"', "B1"),
        ("high\twide\noak\t1\t2\nelm\t3\t4", "B1"),
        ("name,high\noak,1,2\nelm,3,4", "A1"),
    ],
)
def test_a_header_one_short_leaves_row_names_without_a_heading(text, first):
    sheet = first_sheet(text.encode())
    assert next(iter(cells(sheet))) == first
    assert "one heading fewer" in remarks(sheet)


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("# log\nrun,temp\n# warm, at last\n1,20\n#2,99\n3,21\n4,22\n5,22", {0, 2, 4}),
        ("# made by hand, in May\nrun,temp\n1,20\n2,21", {0}),
        ("# run,temp\n1,20\n# pause\n2,21\n#N/A,22", {2}),
        ("run,temp\n---,----\n1,20\n--------\n2,21", {1, 3}),
    ],
)
def test_comments_and_rules_are_notes(text, notes):
    sheet = first_sheet(text.encode())
    assert sheet.note_rows == notes
    assert all(cells(sheet)[f"A{row + 1}"] == text.split("\n")[row] for row in notes)


@pytest.mark.parametrize("under", ["-----------", "-----|-----"])
def test_a_printed_list_over_two_pages_is_one_table(under):
    rule = "-" * 13
    page = "Stock list   {}\n" + f"{rule}\n|Item |  Sum|\n|{under}|\n" + "|{}|{}|\n" + f"{rule}\n\n"
    text = page.format(1, "a|b  ", " 1,50") + page.format(2, "Ink  ", "2,00-")
    (table,) = read_tables(text.encode())
    assert (table.names, table.rows()) == (["Item", "Sum"], [["a|b", "1,50"], ["Ink", "2,00-"]])
