"""One invoice and one paged report, written in five formats: one judge reads them all alike."""

import csv
import io
import re

import pytest

from core import read_tables
from core.model.fate import Fate
from tests.readers import test_docx as word
from tests.readers.pdf_helpers import pdf, rows, text
from tests.readers.workbooks import excel

# A document is its pages. A page is the lines over its table, the table, and the lines under it.
ITEMS = [
    ["Item", "Qty", "Price", "Amount"],
    ["Oak shelf", "2", "25.50", "51.00"],
    ["Brass hinge", "8", "1.25", "10.00"],
    ["Wood glue", "1", "4.75", "4.75"],
    ["", "", "Total", "65.75"],
]
HEAD = ["Moss Joinery", "Invoice no: A-17", "Date: 21 March 2025", "Customer: Hale Ltd"]
INVOICE = [(HEAD, ITEMS, ["Amount due: 65.75", "Thank you for your order"])]
HEADER = ["Code", "Product", "Stock", "Value"]
STOCK = [
    [f"K{100 + n}", f"Seed mix {'ABCDEF'[n % 6]}", f"{3 + n}", f"{40 + n * n}.25"]
    for n in range(18)
]
REPORT = [
    (
        ["Stock report", "Branch: Leeds"],
        [HEADER, *STOCK[6 * at : 6 * at + 6]],
        [f"Page {at + 1} of 3"],
    )
    for at in range(3)
]


def sheet_rows(pages):
    for over, table, under in pages:
        yield from ([line] for line in over)
        yield from ([], *table, [])
        yield from ([line] for line in under)


def as_xlsx(pages):
    def fill(_, sheet):
        for at, row in enumerate(sheet_rows(pages)):
            sheet.write_row(at, 0, row)

    return excel(fill)


def as_csv(pages):
    csv.writer(file := io.StringIO()).writerows(sheet_rows(pages))
    return file.getvalue().encode()


def as_text(pages):
    lined_up = "{:<14}{:<14}{:>8}{:>10}".format
    return "\n".join(
        lined_up(*row) if len(row) > 1 else "".join(row) for row in sheet_rows(pages)
    ).encode()


def as_word(pages):
    """Word repeats a table's header and the page's own lines by itself, so they stand in rows."""
    lines = list(filter(None, sheet_rows(pages)))
    first, last = len(pages[0][0]), len(lines) - len(pages[-1][2])
    table = word.table(*(word.row(*row) for row in lines[first:last]))
    over, under = (
        "".join(word.paragraph(line) for (line,) in part) for part in (lines[:first], lines[last:])
    )
    return word.docx(over + table + under)


def as_pdf(pages):
    def page(over, table, under):
        drawn = "".join(text(50, 60 + 14 * at, line) for at, line in enumerate(over))
        drawn += rows(table, [50, 170, -380, -480], top=150, bold_first=True)
        return drawn + "".join(text(50, 400 + 14 * at, line) for at, line in enumerate(under))

    return pdf(*(page(*one) for one in pages))


WRITERS = [as_xlsx, as_csv, as_text, as_word, as_pdf]


def words(texts):
    return sorted(word for one in texts for word in re.findall(r"\S+", one))


def read(write, pages):
    (table,) = read_tables(write(pages))
    sheet, ledger = table.original, table.ledger
    assert words(sheet.shown(ledger.cells)) == words(map(" ".join, sheet_rows(pages)))
    assert Fate.OUTSIDE not in ledger.counts() and not table.doubts
    return table, [table.names, *([cell or "" for cell in row] for row in table.rows())]


@pytest.mark.parametrize("write", WRITERS)
def test_an_invoice(write):
    table, found = read(write, INVOICE)
    assert found == ITEMS
    assert table.fields == dict(line.split(": ") for line in (*HEAD[1:], "Amount due: 65.75"))
    assert (table.title, table.plain_notes) == ("Moss Joinery", ["Thank you for your order"])


@pytest.mark.parametrize("write", WRITERS)
def test_a_paged_report(write):
    table, found = read(write, REPORT)
    assert found == [HEADER, *STOCK]
    assert (table.title, table.fields) == ("Stock report", {"Branch": "Leeds"})
    assert table.notes == [f"Page {number} of 3" for number in (1, 2, 3)]
