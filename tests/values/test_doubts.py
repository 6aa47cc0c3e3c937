from datetime import date

import pytest

from core import combine_tables
from core.actions import ReadAs
from tests.values.tables import answered, page, table_of, values, workbook

DAY = "yyyy-mm-dd"


def read_as(choice, column="Value"):
    return ReadAs(column, choice)


@pytest.mark.parametrize(
    ("texts", "cause", "first", "second"),
    [
        (["40.00 DR", "1,900.00 CR", "0.00"], "debit", [-40, 1900, 0], [40, -1900, 0]),
        (["12,50 S", "7,00 H"], "debit", [-12.5, 7], [12.5, -7]),
        (["25.00", "9.10Cr"], "debit", [-25, 9.1], [25, -9.1]),
        (["3", "1,4", "2,3"], "“1,4” in B3 may be 1.4, or a list", [3, 1.4, 2.3], None),
        (["▲3", "▲5"], "or a rise", [-3, -5], None),
        (["29/02/2567"] * 2, "Buddhist", [date(2024, 2, 29)] * 2, None),
        (["1402/10/25"] * 2, "Persian", [date(1402, 10, 25)] * 2, None),
    ],
)
def test_a_doubt_names_its_cause_and_each_answer_settles_it(texts, cause, first, second):
    data = page(Value=texts)
    table = table_of(data)
    (doubt,) = table.doubts
    assert cause in doubt.message
    assert values(table) == texts
    for answer, expected in ((doubt.answers[0], first), (doubt.answers[1], second or texts)):
        settled = answered(data, answer)
        assert values(settled) == expected
        assert not settled.doubts


@pytest.mark.parametrize("texts", [["12 C", "14 C"], ["40 dB", "42 dB"], ["14D", "15C"]])
def test_units_and_seats_are_no_debits(texts):
    table = table_of(page(Value=texts))
    assert (values(table), table.doubts) == (texts, [])


def test_a_decimal_comma_elsewhere_shows_that_marks_are_no_lists():
    assert values(table_of(page(Grade=["1,3", "2"], Fee=["7,50", "8,25"]))) == [1.3, 2]


def test_buddhist_years_go_without_asking_in_thai():
    table = table_of(page(Value=["5 ม.ค. 2566", "01/02/2567"]))
    assert values(table) == [date(2023, 1, 5), date(2024, 2, 1)]
    assert "Buddhist years" in table.summary


def test_stored_dates_with_buddhist_years():
    data = workbook([date(2566, 5, 1), date(2567, 6, 20)], DAY)
    (doubt,) = table_of(data).doubts
    assert values(answered(data, doubt.answers[0])) == [date(2023, 5, 1), date(2024, 6, 20)]


@pytest.mark.parametrize("text", ["19/05/2023", "05/19/2023"])
def test_dates_that_excel_half_swapped(text):
    data = workbook([date(2023, 2, 5), text, date(2023, 6, 6)], DAY)
    (doubt,) = table_of(data).doubts
    assert "B2 holds 5 February 2023, and may mean 2 May 2023" in doubt.message
    assert values(answered(data, doubt.answers[0]))[:2] == [date(2023, 5, 2), date(2023, 5, 19)]
    assert values(answered(data, doubt.answers[1]))[:2] == [date(2023, 2, 5), date(2023, 5, 19)]
    assert not table_of(workbook([date(2023, 2, 15), text], DAY)).doubts


@pytest.mark.parametrize("odd", ["pending", "#N/A", "1O5", "see note 3"])
def test_the_cell_that_keeps_a_column_text_is_named(odd):
    data = page(Value=["1,200", "30", odd, "7"])
    (doubt,) = table_of(data).doubts
    assert doubt.message == f"“{odd}” in B4 keeps “Value” from being read as numbers."
    settled = answered(data, doubt.answers[0])
    assert (values(settled), settled.typed[1].type) == (["1200", "30", odd, "7"], "mixed")
    assert not settled.doubts


def test_a_last_row_in_the_way_can_be_left_out():
    data = page(Day=["2024-03-01", "2024-03-02", "2024-03-05", "open"], Sum="1234")
    (doubt,) = table_of(data).doubts
    assert values(answered(data, doubt.answers[1])) == [date(2024, 3, day) for day in (1, 2, 5)]


def test_the_rest_may_be_read_two_ways():
    data = page(Value=["01/02/2024", "soon", "03/04/2024", "05/06/2024"])
    (doubt,) = table_of(data).doubts
    assert values(answered(data, doubt.answers[0]))[0] == "2024-02-01"
    assert values(answered(data, doubt.answers[1]))[0] == "2024-01-02"


def test_a_closing_balance_with_a_currency_is_named():
    (doubt,) = table_of(page(Value=["1.50", "30.00", "7.25", "38.75 EUR"])).doubts
    assert "“38.75 EUR” in B5" in doubt.message


@pytest.mark.parametrize("odd", ["#N/A", "pending"])
def test_an_error_or_a_word_among_stored_numbers_can_be_put_apart(odd):
    data = workbook([4, 5, odd, 6])
    (doubt,) = table_of(data).doubts
    settled = answered(data, doubt.answers[0])
    assert (values(settled), values(settled, 2)) == ([4, 5, None, 6], [None, None, odd, None])


@pytest.mark.parametrize("odd", ["Total", "91*", "10–20", "1,2,3"])
def test_what_is_meant_to_stand_among_numbers_is_no_doubt(odd):
    assert not table_of(page(Value=["12", "30", odd, "7"])).doubts


@pytest.mark.parametrize(
    ("formats", "name", "units"),
    [
        (["[$€-2] 0", '"£"0'], "Value currency", ["€", "£"]),
        (['0" kg"', '0" g"'], "Value unit", ["kg", "g"]),
    ],
)
def test_units_that_differ_by_row(formats, name, units):
    data = workbook([5, 6], *formats)
    (doubt,) = table_of(data).doubts
    assert f"{units[0]} (B2) and {units[1]} (B3)" in doubt.message
    settled = answered(data, doubt.answers[0])
    assert (values(settled), values(settled, 2), settled.names[2]) == ([5, 6], units, name)
    assert not settled.doubts


def test_one_currency_on_some_rows_is_no_doubt():
    assert not table_of(workbook([5, 6, 0.5], '"$"0', "0", "0%")).doubts


def test_padding_in_a_format_with_conditions_or_letters():
    data = workbook([417, 10020003], "[<=99999]00000;00000-0000")
    assert values(table_of(data)) == ["00417", "01002-0003"]
    assert values(table_of(workbook([7, 12], '"R-"000'))) == ["R-007", "R-012"]
    assert values(table_of(workbook([7, 120], '[<10]"00"0;0'))) == ["007", "120"]
    assert values(table_of(workbook([7, 12], "00.0"))) == [7, 12]


def test_read_as_text_gives_what_the_cells_showed():
    data = workbook([0.125, 1234.5, date(2024, 3, 5), 7], "0.0%", "$#,##0.00", "d mmm yy", ";;;")
    assert values(table_of(data, read_as("text"), keep_hidden=True)) == [
        "12.5%",
        "$1,234.50",
        "5 Mar 24",
        "7",
    ]


def test_eight_digits_are_a_date_where_the_header_says_so():
    days = [date(2025, 1, 1), date(2025, 12, 31)]
    assert values(table_of(page(order_date=["20250101", "20251231"]))) == days
    assert values(table_of(workbook([20250101, 20251231], name="Date"))) == days
    assert values(table_of(workbook([20250101, 46022]), read_as("date"))) == days
    assert values(table_of(page(Order=["20250101", "20251231"])))[0] == 20250101
    assert values(table_of(page(Date=["20250101", "20251232"])))[0] == 20250101


@pytest.mark.parametrize("answers", [2, 1])
def test_an_answer_holds_after_unpivot(answers):
    data = page(Jan=["1.234", "2.500"], Feb=["3.100", "1.001"])
    (fix,) = table_of(data).doubts[0].answers[1].actions
    table = table_of(data, ReadAs(fix.columns[:answers], fix.type), unpivot=True)
    assert (values(table, -1), table.doubts) == ([1234, 3100, 2500, 1001], [])


def test_read_the_rest_holds_after_unpivot():
    data = page(Jan=["1", "2", "open", "4"], Feb="5678")
    table = table_of(
        data, *table_of(data).doubts[0].answers[0].actions, unpivot=True, unpivot_keep=1
    )
    assert (table.typed[-1].type, table.doubts) == ("mixed", [])


def together(*files, actions=()):
    combined = combine_tables([table_of(page(Value=texts)) for texts in files]).apply(*actions)
    return values(combined, -1), combined.doubts


def test_a_column_is_read_one_way_across_tables():
    assert together(["1,250", "2,500"], ["1,250", "0,5"]) == ([1.25, 2.5, 1.25, 0.5], [])
    assert together(["1042", "1043"], ["0042", "0043"])[0] == ["1042", "1043", "0042", "0043"]


def test_a_table_of_dashes_is_blank_among_tables_of_numbers_only():
    assert together(["5", "6"], ["-", ".."])[0] == [5, 6, None, None]
    assert together(["yes", "no"], ["-", ".."])[0] == ["yes", "no", "-", ".."]


def test_tables_that_prove_different_ways_keep_them():
    assert together(["1.5", "2.5"], ["1,5", "2,5"]) == ([1.5, 2.5, 1.5, 2.5], [])


def test_one_doubt_and_one_answer_serve_all_tables():
    files = ["1.234", "2.500"], ["3.100", "1.001"]
    _, (doubt,) = together(*files)
    assert together(*files, actions=doubt.answers[1].actions) == (
        [1234, 2500, 3100, 1001],
        [],
    )


@pytest.mark.parametrize(
    ("name", "texts", "years"),
    [
        ("Buchung", ["01.03.26", "02.03.26", "28.03.26"], "2026"),
        ("Posted", ["12/30/24", "01/02/25", "01/15/25"], "2024 to 2025"),
        ("Date", ["25/12/99", "14/01/00", "03/02/01"], "1999 to 2001"),
        ("When", ["3-Mar-09", "17-Apr-09", "2-May-09"], "2009"),
    ],
)
def test_ordinary_short_years_are_read_and_the_summary_gives_them_in_full(name, texts, years):
    table = table_of(page(**{name: texts}))
    assert not table.doubts and table.typed[1].type == "date"
    assert f"years of two digits as {years}" in table.summary


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Date of birth", ["25/03/28", "14/11/31", "02/02/19"]),
        ("Date", ["25/03/48", "14/11/62", "02/02/55"]),
        ("Date", ["24/03/05", "24/03/18", "24/04/29"]),  # the year first
        ("Section", ["01.01.01", "01.01.02", "01.02.01"]),
    ],
)
def test_other_short_years_are_asked_about(name, texts):
    table = table_of(page(**{name: texts}))
    assert values(table) == texts and len(table.doubts) == 1


def test_balances_that_end_in_a_plus_are_numbers():
    assert values(table_of(page(Saldo=["1.150,00+", "0,00", "83,87+"]))) == [1150, 0, 83.87]
    beside = table_of(
        page(Saldo=["150,00+", "140,00+", "160,00+"], Betrag=["5,00-", "10,00-", "20,00+"])
    )
    assert values(beside) == [150, 140, 160] and not beside.doubts


@pytest.mark.parametrize("texts", [["3.50+", "3.00+", "2.75+"], ["$4.99+", "$9.99+", "$1.49+"]])
def test_a_plus_that_may_mean_more_is_asked_about(texts):
    table = table_of(page(Needed=texts))
    assert values(table) == texts and len(table.doubts) == 1
