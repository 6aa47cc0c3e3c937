import datetime as dt

import pytest

from tests.readers.workbooks import cells, excel, unzipped, zipped

MARCH_FIRST = dt.date(2024, 3, 1)


def holding(number, number_format, **options):
    def fill(book, sheet):
        sheet.write_number("A1", number, book.add_format({"num_format": number_format}))

    return excel(fill, **options)


@pytest.mark.parametrize(
    ("number", "number_format", "value"),
    [
        (45352, "dd/mm/yyyy;@", MARCH_FIRST),
        (45352, "mmm", MARCH_FIRST),
        (45352, '[$-411]ggge"年"m"月"d"日"', MARCH_FIRST),
        (45352, "[$-F800]dddd\\,\\ mmmm\\ dd", MARCH_FIRST),
        (45352.395833333336, "yyyy-mm-dd", dt.datetime(2024, 3, 1, 9, 30)),
        (45352.75, "h:mm", dt.datetime(2024, 3, 1, 18)),
        (1, "yyyy-mm-dd", dt.date(1900, 1, 1)),
        (59, "yyyy-mm-dd", dt.date(1900, 2, 28)),
        (61, "yyyy-mm-dd", dt.date(1900, 3, 1)),
        (0.75, "h:mm AM/PM", dt.time(18)),
        (0, "hh:mm", dt.time()),
        (1.5 / 86400, "mm:ss.0", dt.time(0, 0, 1, 500_000)),
        (1.5, "[h]:mm", dt.timedelta(hours=36)),
        (-0.25, "[mm]:ss", dt.timedelta(hours=-6)),
        (1.375, "h:mm", dt.time(9)),  # filled down from 9:00
        (2.75, "[$-409]h:mm\\ AM/PM;@", dt.time(18)),
    ],
)
def test_a_format_makes_a_date_a_time_or_a_duration(number, number_format, value):
    assert cells(holding(number, number_format)) == {"A1": value}


@pytest.mark.parametrize(
    "number_format",
    ['0 "days"', "0.0 days", "[Red]0", "0.00E+00", "0\\ \\m", "[$USD] 0", "G/標準", "Standard"],
)
def test_letters_in_a_number_format_make_no_date(number_format):
    assert cells(holding(45352, number_format)) == {"A1": 45352}


@pytest.mark.parametrize("number", [-3, 0, 60, 20240301, 1e300])
def test_a_day_that_no_calendar_has_stays_a_number(number):
    assert cells(holding(number, "yyyy-mm-dd")) == {"A1": number}


def test_the_1904_system():
    assert cells(holding(43890, "yyyy-mm-dd", date_1904=True)) == {"A1": MARCH_FIRST}


@pytest.mark.parametrize("format_id", [14, 27, 28, 31, 34, 36, 50, 55, 57, 58, 81])
def test_date_formats_that_a_file_names_by_id_alone(format_id):
    members = unzipped(holding(45352, 15))
    styles = members["xl/styles.xml"].replace(b'numFmtId="15"', b'numFmtId="%d"' % format_id)
    assert cells(zipped(members | {"xl/styles.xml": styles})) == {"A1": MARCH_FIRST}
