import datetime as dt

import pytest
import xlwt

from core import UnreadableInput, read_sheets
from tests.readers.workbooks import cells, first_sheet, looks, remarks, xls


def test_values_are_as_stored():
    def fill(_, sheet):
        for column, value in enumerate(["0042", "東京", 1.5, True]):
            sheet.write(0, column, value)
        sheet.row(0).set_cell_error(4, "#N/A!")

    assert cells(xls(fill)) == {"A1": "0042", "B1": "東京", "C1": 1.5, "D1": True, "E1": "#N/A"}


def test_merges_and_looks():
    head = "font: bold on; borders: top thin; pattern: pattern solid, fore_colour yellow"

    def fill(_, sheet):
        sheet.write_merge(0, 1, 0, 2, "Head", xlwt.easyxf(head))
        sheet.write(2, 0, 123, xlwt.easyxf("alignment: indent 2", "00000"))

    sheet = first_sheet(xls(fill))
    first, *_, last = looks(sheet)
    assert sheet.merges == [(0, 0, 2, 3)]
    assert (first.bold, first.top, first.bottom, first.fill) == (True, True, False, "ffff00")
    assert (last.bold, last.fill, last.indent, last.number_format) == (False, "", 2, "00000")


@pytest.mark.parametrize(("from_1904", "days"), [(False, 45352), (True, 43890)])
def test_both_date_systems(from_1904, days):
    def fill(book, sheet):
        book.dates_1904 = from_1904
        sheet.write(0, 0, days, xlwt.easyxf(num_format_str="M/D/YY"))
        sheet.write(0, 1, 1.5, xlwt.easyxf(num_format_str="[h]:mm:ss"))

    assert cells(xls(fill)) == {"A1": dt.date(2024, 3, 1), "B1": dt.timedelta(hours=36)}


def test_a_raised_digit_stays_raised():
    runs = ["10", ("9", xlwt.easyfont("escapement superscript")), (" m", xlwt.Font())]
    assert cells(xls(lambda _, sheet: sheet.write_rich_text(0, 0, runs))) == {"A1": "10⁹ m"}


def test_hidden_rows_columns_and_sheets_are_kept_and_marked():
    def fill(book, sheet):
        sheet.write(2, 1, "kept")
        sheet.row(2).hidden = sheet.col(1).hidden = book.add_sheet("Workings").visibility = 1

    shown, workings = read_sheets(xls(fill))
    assert (cells(shown), shown.hidden_rows, shown.hidden_columns) == ({"B3": "kept"}, {2}, {1})
    assert (shown.hidden, workings.hidden) == (False, True)


@pytest.mark.parametrize(("formula", "is_named"), [("A1*2", True), ('IF(A1>5,A1,"")', False)])
def test_a_formula_with_no_saved_result_is_named(formula, is_named):
    def fill(_, sheet):
        sheet.write(0, 0, 2)
        sheet.write(0, 1, xlwt.Formula(formula))

    assert ("formula in B1 has no saved result" in remarks(first_sheet(xls(fill)))) == is_named


@pytest.mark.parametrize("value", [lambda at: at / 7, "Customer number {}".format])
def test_a_stretch_of_zeros_in_place_of_cells_or_texts_is_refused(value):
    def fill(_, sheet):
        for at in range(300):
            sheet.write(at, 0, value(at))

    data = xls(fill)
    for start in (2048, 3072, 4096):
        with pytest.raises(UnreadableInput, match="damaged"):
            first_sheet(data[:start] + bytes(512) + data[start + 512 :])
