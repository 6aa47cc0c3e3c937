import pytest

from core import combine_tables, read_tables
from tests.values.tables import answered, page, table_of, values

WEIGHTS = ["1,250", "2,500", "12,125"]
COMMAS, POINTS = ["B", "1,5", "2,5", "3,5", "7,5"], ["B", "1.5", "2.5", "3.5", "7.5"]


def test_values_that_all_could_be_decimals_are_asked_about():
    data = page(Weight=WEIGHTS)
    table = table_of(data)
    (doubt,) = table.doubts
    assert values(table) == [1250, 2500, 12125] and "may be 1.25" in doubt.message
    whole, decimal = (answered(data, answer) for answer in doubt.answers)
    assert values(whole) == [1250, 2500, 12125] and not whole.doubts
    assert values(decimal) == [1.25, 2.5, 12.125] and not decimal.doubts


@pytest.mark.parametrize(
    "data",
    [
        page(Weight=["1,250", "950", "12,125"]),
        page(Weight=["1,250", "2,500", "1,012,125"]),
        page(Weight=["$1,250", "$2,500", "$3,000"]),
        page(Weight=WEIGHTS, Price=["1.5", "2", "3"]),
        page(Weight=WEIGHTS, Count=["1,200", "85", "3"]),
        page(Weight=WEIGHTS, Day=["03/25/2024", "03/26/2024", "04/01/2024"]),
        page(Weight=WEIGHTS) + page(Price=["1.50", "2.25", "3.00"]),
    ],
)
def test_anything_else_in_the_file_may_settle_it(data):
    table = table_of(data)
    assert values(table)[0] == 1250 and not table.doubts


def test_combined_tables_settle_it_for_one_another_or_ask_once():
    def doubts(*columns):
        tables = [read_tables(page(Weight=column))[0] for column in columns]
        return [one for one in combine_tables(tables).doubts if "may be 1.25" in one.message]

    assert not doubts(WEIGHTS, ["950", "12", "7"])
    assert len(doubts(WEIGHTS, ["1,250", "3,100", "7,200"])) == 1


def with_total(separator, *columns):
    rows = zip(["Item", "Rent", "Food", "Fuel", "Total"], *columns, strict=True)
    return "\n".join(separator.join(row) for row in rows).encode()


@pytest.mark.parametrize(
    "data",
    [
        with_total("\t", ["A", "1,250", "2,500", "1,125.50", "4,875.50"], COMMAS),
        with_total(";", ["A", "1,250", "2,500", "1,125.50", "4,875.50"], COMMAS),
        with_total("\t", ["A", "1.250", "2.500", "1.125,50", "4.875,50"], POINTS),
    ],
)
def test_sums_read_each_column_as_types_does(data):
    table = table_of(data)
    assert values(table) == [1250, 2500, 1125.5, 4875.5]
    assert [one.agrees for one in table.sums] == [True, True] and not table.doubts


def test_sums_follow_the_answer_for_a_column():
    data = with_total("\t", ["A", "1.250", "2.500", "750", "4.500"])
    (doubt,) = [one for one in table_of(data).doubts if "may be" in one.message]
    table = answered(data, doubt.answers[1])
    assert values(table)[0] == 1250 and not table.doubts
    assert [one.agrees for one in table.sums] == [True]
