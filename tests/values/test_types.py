import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Settings, read_tables
from core.actions import ReadAs
from core.document import open_document
from tests.values.tables import page, values, workbook


def read(*texts, **changed):
    return read_tables(page(Value=texts), Settings(**changed))[0]


def why(table):
    return " ".join(table.stages[-1].outcome.why)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["7", "12", "3456", "0"], [7, 12, 3456, 0]),
        (["1,234.50", "12.25"], [1234.5, 12.25]),
        (["75,20", "1.234,56"], [75.2, 1234.56]),
        (["1 234,5", "12\u202f000"], [1234.5, 12000]),
        (["1'234.50", "7"], [1234.5, 7]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["１，２３４．５", "－７", "8"], [1234.5, -7, 8]),
        (["1,234", "980"], [1234, 980]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["192.168.100.200", "172.217.860.142"], [192168100200, 172217860142]),
        (["12,50+", "7,00-"], [12.5, -7]),
        (["12,50-", "7,00-"], [-12.5, -7]),
        (["0.125", "1.234"], [0.125, 1.234]),
        (["−5", "-7.5", "+2", "3-"], [-5, -7.5, 2, -3]),
        (["‑5", "‐6", "—7", "﹣8", "9−"], [-5, -6, -7, -8, -9]),
        (["▲1,200円", "300円"], [-1200, 300]),
        (["1,5", "2", "2,5"], [1.5, 2, 2.5]),
        (["(1,200)", "300"], [-1200, 300]),
        (["1.1%", "-12 %"], [0.011, -0.12]),
        (["1.5e-12", "2E+3", ".5"], [1.5e-12, 2000, 0.5]),
        (["999999999999999", "0.30000000000000004"], [999999999999999, 0.30000000000000004]),
    ],
)
def test_numbers(texts, numbers):
    table = read(*texts)
    assert values(table) == numbers
    assert not table.doubts


@pytest.mark.parametrize(
    "texts",
    [
        ["0042", "1042"],
        ["+4915112345678", "+4915112345679"],
        ["1234567890123456", "7"],
        ["3.14159265358979323846", "2.5"],
        ["1", "2", "NA"],
        ["1", "None", "2"],
        ["1", "2", "91*"],
        ["$5", "€6"],
        ["００４２", "１．０版"],
        ["5%", "6"],
        ["2.1", "2.9", "2.10"],
        ["1.9", "1.10", "1.11"],
        ["192.168.100.200", "172.217.160.142"],
        ["18-", "25-"],
        ["18–", "25–"],
        ["4.50+", "3.25"],
        ["12E3", "14E5"],
        ["(1)", "(2)"],
        ["1,5", "2.5"],
        ["3-1-10", "4-2-11"],
        ["12:30", "14:05"],
        ["2024-02-28", "2024-02-30"],
        ["10⁹", "12"],
        ["١٢", "12"],
    ],
)
def test_what_a_number_or_date_would_harm_stays_text(texts):
    assert values(read(*texts)) == texts


@pytest.mark.parametrize("header", ["Phone", "phone_number", "HomePhone", "Mobile (work)"])
def test_the_header_can_show_that_digits_are_a_phone_number(header):
    table = read_tables(page(**{header: ["5551234567", "5559876543"]}))[0]
    assert values(table) == ["5551234567", "5559876543"]
    assert "phone number" in why(table)


def test_one_among_many_values_counts():
    table = read(*map(str, range(1, 3000)), "unknown", "7")
    assert table.typed[1].type == "text"
    assert "“unknown” is not a number" in why(table)


def test_a_currency_goes_to_the_name_and_the_format():
    table = read("$1,200.50", "($30.00)", "$4.25")
    assert values(table) == [1200.5, -30, 4.25]
    assert table.names[1] == "Value ($)"
    assert table.typed[1].number_format == '"$"#,##0.00'


def test_marks_among_numbers_become_empty_and_the_step_says_so():
    table = read("12", "-", "..", "7")
    assert values(table) == [12, None, None, 7]
    assert "read 2 marks for “no value” as blank" in table.summary
    assert [row[1] for row in table.rows()] == ["12", "-", "..", "7"]


def test_marks_among_words_stay():
    assert values(read("yes", "-", "no")) == ["yes", "-", "no"]


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-25", "2024/3/25", "25/03/2024", "3/25/2024", "25.03.2024", "25-Mar-2024"),
        *("25 March 2024", "March 25th, 2024", "Mon, 25 Mar 2024", "25. März 2024"),
        *("25 de marzo de 2024", "2024年3月25日", "令和６年３月２５日"),
    ],
)
def test_date_spellings(text):
    assert values(read(text, text)) == [dt.date(2024, 3, 25)] * 2


def test_times():
    assert values(read("2024-03-25T14:05:09.5", "2024-03-26")) == [
        dt.datetime(2024, 3, 25, 14, 5, 9, 500_000),
        dt.datetime(2024, 3, 26),
    ]
    assert values(read("12:15 am", "13:00:01")) == [dt.time(0, 15), dt.time(13, 0, 1)]


@pytest.mark.parametrize(
    ("texts", "one", "other"),
    [
        (["01/02/2024", "03/04/2024"], dt.date(2024, 2, 1), dt.date(2024, 1, 2)),
        (["1.234", "2.500"], 1.234, 1234),
    ],
)
def test_two_readings_stay_as_typed_until_a_click(texts, one, other):
    document = open_document(page(Value=texts))
    table = document.tables()[0]
    (doubt,) = table.doubts
    assert values(table) == texts
    for answer, first in ((doubt.answers[0], one), (doubt.answers[1], other)):
        settled = table.taking(answer)
        assert values(settled)[0] == first
        assert not settled.doubts


def test_settings_and_other_columns_settle_two_readings():
    assert values(read("1.234", "2.500", decimal_mark="comma")) == [1234, 2500]
    assert values(read("01/02/2024", "", date_order="month first"))[0] == dt.date(2024, 1, 2)
    table = read_tables(page(Count=["1.234", "2.500"], Price=["7,50", "8,25"]))[0]
    assert values(table) == [1234, 2500]


@pytest.mark.parametrize(
    ("texts", "choice", "expected"),
    [
        (["1,200", "7"], "text", ["1,200", "7"]),
        (["0042", "7"], "number", [42, 7]),
        (["20240325", "20240326"], "date", [dt.date(2024, 3, 25), dt.date(2024, 3, 26)]),
        (["12:30", "14:05"], "time", [dt.time(12, 30), dt.time(14, 5)]),
        (["1,200", "unknown", "7"], "number", ["1200", "unknown", "7"]),
    ],
)
def test_a_person_can_set_the_type(texts, choice, expected):
    table = open_document(page(Value=texts)).tables()[0]
    assert values(table.apply(ReadAs("Value", choice))) == expected


def test_switched_off_nothing_changes():
    assert values(read("1,200", "-", convert_types=False)) == ["1,200", "-"]


@pytest.mark.parametrize("number_format", ["00000", "00000;@"])
def test_a_number_shown_with_zeros_keeps_them_unless_told_otherwise(number_format):
    data = workbook([123, 45678], number_format)
    assert values(read_tables(data)[0]) == ["00123", "45678"]
    assert values(read_tables(data, Settings(keep_padded_numbers=False))[0]) == [123, 45678]


def test_text_among_stored_numbers():
    assert values(read_tables(workbook([1.5, "2.5", "..", 4]))[0]) == [1.5, 2.5, None, 4]
    assert read_tables(workbook([1.5, "closed", 4]))[0].typed[1].type == "mixed"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**13), 10**13), min_size=2, max_size=6), st.booleans())
def test_amounts_survive_either_convention(cents, german):
    swap = str.maketrans(",.", ".," if german else ",.")
    texts = [f"{amount / 100:,.2f}".translate(swap) for amount in cents]
    assert values(read(*texts)) == [amount / 100 for amount in cents]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text("0129.,-−+()%$e/: ", max_size=9), min_size=2, max_size=4))
def test_a_column_is_converted_whole_or_not_at_all(texts):
    table = read(*texts)
    for at, column in enumerate(table.typed):
        assert column.type != "mixed"
        if column.type == "text":
            assert values(table, at) == [row[at] for row in table.rows()]


def test_versions_keep_their_last_zero():
    assert values(read_tables(page(Version=["3.10", "3.11"]))[0]) == ["3.10", "3.11"]


def test_letters_within_a_word_do_not_name_the_currency():
    table = read_tables(page(Skrill=["5 kr", "6 kr"], **{"Fee in kr": ["1 kr", "2 kr"]}))[0]
    assert table.names[1:] == ["Skrill (kr)", "Fee in kr"]


@pytest.mark.parametrize(
    "data",
    [
        b"Fuel;Price\nDiesel;1,659\nPetrol;1,799\n",
        page(Price=["1,659", "1,799"], Day=["25.03.2024", "26.03.2024"]),
        page(Price=["1,659 €", "1,799 €"]),
    ],
    ids=["semicolons", "dates with dots", "euros"],
)
def test_three_digits_after_a_comma_are_in_doubt_where_commas_may_be_decimal(data):
    (table,) = read_tables(data)
    assert values(table)[0].startswith("1,659")
    assert "may be 1659 or 1.659" in str(table.doubts[0])


def test_numbers_on_two_lines_of_a_cell_do_not_become_one():
    table = read("101<br>102", "103")
    assert values(table) == ["101 102", "103"]
    assert "“101 102” stood on more than one line" in why(table)
    assert values(read_tables(workbook(["101\n102", 103]))[0]) == ["101 102", "103"]
    assert values(read("101\n102", "103")) == [101102, 103]  # a browser shows a space here
    assert values(read("2024-03-25<br>14:05", "-"))[0] == dt.datetime(2024, 3, 25, 14, 5)


@pytest.mark.parametrize("name", ["Account", "Account no.", "Cost code", "Konto", "Kontonummer"])
def test_codes_keep_their_last_zero(name):
    codes = ["4000.10", "4000.25", "4100.00"]
    assert values(read_tables(page(**{name: codes}))[0]) == codes


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Account balance", ["4000.10", "12.50"]),
        ("Current account", ["4000.10", "12.50"]),
        ("Account", ["-4000.10", "12.50"]),
        ("ID", ["17.0", "18.0"]),
    ],
)
def test_amounts_and_whole_numbers_are_no_such_codes(name, texts):
    assert values(read_tables(page(**{name: texts}))[0]) == list(map(float, texts))
