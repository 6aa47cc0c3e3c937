"""Formulas say what is a total, before any arithmetic does."""

import io

import pytest
import xlsxwriter

from core.outline.formulas import terms_of
from tests.layout.drawn import column_of, only


def book(*rows):
    """A cell is a value, or a formula with its value."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, tuple):
                    sheet.write_formula(row, column, cell[0], None, cell[1])
                else:
                    sheet.write(row, column, cell)
    return file.getvalue()


def details(data):
    return column_of(only(data, leave_out_totals=True))


@pytest.mark.parametrize(
    ("formula", "ranges"),
    [
        ("=SUM(E7:E13)", "+E7:E13"),
        ("=+B4-B9", "+B4:B4 -B9:B9"),
        ("=ROUND(B2-(B3+$B$4), 2)", "+B2:B2 -B3:B3 -B4:B4"),
        ("=-SUM(B2:B3,B5)", "-B2:B3 -B5:B5"),
        ("=SUBTOTAL(109,C2:C9)", "+C2:C9"),
    ],
)
def test_sums_and_differences_are_read(formula, ranges):
    read = (f"{'+' if sign > 0 else '-'}{box}" for sign, box in terms_of(formula).ranges)
    assert " ".join(read) == ranges


@pytest.mark.parametrize(
    "formula",
    [
        "=",
        "=B4+1",
        "=B4*B5",
        "=Costs!B4+B5",
        "=SUM(B:B)",
        "=SUM(Costs)",
        "=ABS(B4)",
        "=B4))",
        "=((",
    ],
)
def test_other_formulas_are_no_sums(formula):
    assert terms_of(formula) is None


def test_a_formula_makes_a_total_of_small_numbers_under_any_label():
    rows = [("Ana", 1), ("Bo", 2), ("Day shift", ("=B2+B3", 3)), ("Cy", 4), ("Di", 7)]
    assert details(book(("Name", "Calls"), *rows)) == ["Ana", "Bo", "Cy", "Di"]


def test_among_formulas_a_typed_sum_is_no_total():
    rows = [("Rent", 1210, 1307), ("Heat", 433, 391), ("Wages", 1643, 1698), ("Ink", 17, 29)]
    more = [("Fees", 52, 44), ("Bus", 91, 13), ("Office", ("=B6+B7", 143), ("=C6+C7", 57))]
    table = only(book(("Item", "Jan", "Feb"), *rows, *more))
    assert [one.cell for one in table.sums] == ["B8", "C8"]


def test_subtotal_passes_over_other_subtotals():
    rows = [("a", 1), ("b", 2), ("x", ("=SUBTOTAL(9,B2:B3)", 3)), ("c", 4), ("d", 5)]
    ends = [("y", ("=SUBTOTAL(9,B5:B6)", 9)), ("z", ("=SUBTOTAL(9,B2:B7)", 12))]
    sums = only(book(("Item", "Count"), *rows, *ends)).sums
    assert (sums[-1].cell, sums[-1].parts, sums[-1].agrees) == ("B8", ("B4", "B7"), True)


def test_a_row_that_is_a_typed_total_less_the_rest_stays():
    rows = [("Tea", 40), ("Jam", 25), ("Other", ("=B5-B2-B3", 35)), ("Total", 100)]
    assert details(book(("Item", "Sold"), *rows)) == ["Tea", "Jam", "Other"]


def test_an_average_by_formula_is_no_detail():
    rows = [("Ana", 4), ("Bo", 8), ("Cy", 9), ("Class", ("=AVERAGE(B2:B4)", 7))]
    assert details(book(("Name", "Mark"), *rows)) == ["Ana", "Bo", "Cy"]


@pytest.mark.parametrize(("formula", "value"), [("=SUM(B2:B4)", 60), ("=SUM(B3:B5)", 950)])
def test_a_range_that_stops_short_is_told(formula, value):
    rows = [
        ("Tea", 10),
        ("Jam", 20),
        ("Ink", 30),
        ("LessonTable", 900),
        ("Spent", (formula, value)),
    ]
    (doubt,) = only(book(("Item", "Cost"), *rows)).doubts
    assert doubt.message == (
        f"The total in B6 ({formula}) is {value}, but its parts (B2 to B5) add up to 960."
    )


def test_a_column_is_a_total_by_its_formula():
    rows = [(name, at, 1, (f"=B{at}+C{at}", at + 1)) for at, name in enumerate("ab", 2)]
    table = only(
        book(("Team", "Day", "Night", "Staff"), *rows), leave_out_totals=True, unpivot=True
    )
    assert set(column_of(table, 1)) == {"Day", "Night"}
