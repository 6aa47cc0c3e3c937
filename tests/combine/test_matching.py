import pickle
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Settings, combine_tables
from core.actions import LeaveOutColumns
from core.combine import Combining, combine
from core.combine.kinds import kinds_of
from core.document import open_document
from core.values.likeness import ALIKE, header_words, likeness, likeness_keys

SHOPS, PEOPLE = ["Quay", "Mill", "Market", "Dock"], ["Ann", "Bo", "Cy", "Di"]
SMALL, LARGE = [3, 5, 2, 8], [3000, 5100, 2200, 8400]


def table(name="a.csv", settings=Settings(), **columns):  # noqa: B008
    lines = [columns, *zip(*columns.values(), strict=True)]
    text = "".join(",".join(f'"{cell}"' for cell in line) + "\n" for line in lines)
    return open_document(text.encode("utf-8-sig"), name=name).tables(settings)[0]


def pair(first, second, values=SMALL, others=None):
    one = table("a.csv", **{"Key": SHOPS, first: values})
    return combine_tables([one, table("b.csv", **{"Key": SHOPS[::-1], second: others or values})])


@pytest.mark.parametrize(
    "names",
    [
        ("Qty", "Quantity"),
        ("Unit-price", "UnitPrice"),
        ("Amount", "Total"),
        ("Größe", "Grosse"),
        ("Recieved", "Received"),
        ("Order #", "Order no."),
        ("Price", "Unit price"),
        ("Weight", "Weight (kg)"),
    ],
    ids=str,
)
def test_a_renamed_column_is_matched_and_shown(names):
    combined = pair(*names)
    assert combined.names == ["Source", "Key", names[0]]
    (doubt,) = combined.doubts
    assert f"“{names[0]}” (1 file) and “{names[1]}” (1 file) were taken as one" in str(doubt)


@pytest.mark.parametrize(
    "names",
    [
        ("2023", "2024"),
        ("Sales Jan", "Sales Feb"),
        ("Weight (kg)", "Weight (lb)"),
        ("Net amount", "Gross amount"),
        ("Debit", "Credit"),
        ("Male", "Female"),
        ("Employer", "Employee"),
        ("Import", "Export"),
        ("Discount", "Tax"),
        ("Count", "County"),
        ("County", "Country"),
        ("Amount", "Tax amount"),
        ("Price", "Price change"),
    ],
    ids=str,
)
def test_other_things_stay_apart(names):
    assert pair(*names).names == ["Source", "Key", *names]


def test_contents_can_refute_a_name():
    assert len(pair("Customer", "Customer no", PEOPLE, SMALL).names) == 4
    assert len(pair("Price", "Unit price", LARGE, SMALL).names) == 4


def test_an_unrelated_name_needs_the_same_values():
    assert len(pair("Buyer", "Sold to", PEOPLE).names) == 3
    offered = pair("Buyer", "Sold to", PEOPLE, ["Ed", "Flo", "Gus", "Hal"])
    assert len(offered.names) == 4
    assert [doubt.answers[0].label for doubt in offered.doubts] == ["Make them one column"]


def test_two_names_of_one_table_are_never_one_column():
    tables = [table(Key=SHOPS, Qty=SMALL), table(Key=SHOPS, Quantity=SMALL)]
    tables.append(table(Key=SHOPS, Qty=SMALL, Quantity=SMALL))
    assert combine_tables(tables, together=[("Qty", "Quantity")]).names[2:] == ["Qty", "Quantity"]


def test_a_name_that_fits_two_columns_takes_neither():
    two = table(**{"Key": SHOPS, "Qty": SMALL, "Units": SMALL, "Who": PEOPLE})
    assert len(combine_tables([table(Quantity=SMALL, Who=PEOPLE, Key=SHOPS), two]).names) == 6


def test_a_plain_name_does_not_join_two_units():
    tables = [table(**{"Key": SHOPS, name: SMALL}) for name in ("Mass", "Mass (kg)", "Mass (lb)")]
    assert len(combine_tables(tables).names) == 5


def test_a_person_overrules_either_way():
    tables = [table(Key=SHOPS, Qty=SMALL, Fee=SMALL), table(Key=PEOPLE, Quantity=SMALL, Tax=SMALL)]
    combined = combine_tables(tables, apart=[("quantity", "qty")], together=[("Fee", "Tax")])
    assert (combined.names[2:], combined.doubts) == (["Qty", "Quantity", "Fee"], [])


def test_a_file_without_its_header_goes_by_place():
    bare = open_document(b"Pier,4,2024-01-05\nLock,6,2024-01-06\nWeir,1,2024-01-07\n").tables()[0]
    headed = table(Shop=SHOPS, Units=SMALL, Day=["2024-02-01"] * 4)
    assert combine_tables([bare, headed]).names == ["Source", "Shop", "Units", "Day"]
    assert len(kinds_of([bare, headed])) == 1


def test_a_new_column_keeps_its_place_and_rows_know_their_table():
    old, new = table(Key=SHOPS, Amount=LARGE), table(Key=SHOPS, Discount=SMALL, Amount=LARGE)
    combined = combine_tables([old, new])
    assert combined.to_arrow()["Discount"].to_pylist() == [None] * 4 + SMALL
    assert combined.names[2:] == ["Discount", "Amount"]
    assert pickle.loads(pickle.dumps(combined)).doubts == []
    assert (combined.origin(3), combined.origin(4)) == ((old, 3), (new, 0))


def test_a_column_is_read_one_way_and_its_question_is_gone():
    sure = table("a.csv", Day=["25/01/2024"], Item=["Salt"], Kg=["0,5"])
    unsure = table("b.csv", Date=["05/02/2024"], Item=["Rye"], Kg=["1,250"])
    combined = combine_tables([sure, unsure], together=[("Day", "Date")])
    assert combined.to_arrow()["Kg"].to_pylist() == [0.5, 1.25]
    assert (str(combined.to_arrow()["Day"][1]), combined.doubts) == ("2024-02-05", [])


def test_twins_strangers_and_shared_doubts_are_said_once():
    tables = [table(name, Settings(field_columns=("Ref",)), Key=SHOPS, N=SMALL) for name in "abc"]
    twins, stranger, field = combine_tables([*tables, table("d", Pet=PEOPLE, Owner=PEOPLE)]).doubts[
        -3:
    ]
    assert "“b” and “c” have the same rows as “a”" in str(twins)
    assert "“d” shares no column" in str(stranger)
    assert str(field).startswith("a, b and c: Nothing around")


def test_tables_of_one_kind():
    jan, feb = table(Shop=SHOPS, Qty=SMALL), table(Store=SHOPS, Quantity=SMALL, Fee=SMALL)
    staff = table(Shop=SHOPS, Manager=PEOPLE)
    assert kinds_of([jan, staff, feb]) == [[jan, feb], [staff]]


HEADERS = st.lists(
    st.sampled_from(["Qty", "Quantity", "Units", "Fee", "Source", "Net fee", "Amount", "Total"]),
    min_size=1,
    max_size=4,
    unique=True,
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(HEADERS, min_size=2, max_size=4))
def test_no_value_is_ever_lost(headers):
    numbers = iter(range(101, 999, 7))
    tables = [table(Key=["Quay"], **{name: [next(numbers)] for name in own}) for own in headers]
    rows = combine_tables(tables).to_arrow().to_pylist()
    for row, own in zip(rows, tables, strict=True):
        kept = sorted(value for value in row.values() if isinstance(value, int))
        assert kept == [int(text) for text in own.rows()[0][1:]]


def csv(text, name="a.csv", **changed):
    return open_document(text.encode("utf-8-sig"), name=name).tables(Settings(**changed))[0]


def values(*tables):
    return [list(row.values())[1:] for row in combine_tables(tables).to_arrow().to_pylist()]


def test_twin_columns_follow_the_header_to_their_left():
    men, women = (
        csv("Town,Men,%,Women,%\nAyr,1,20,4,80\n"),
        csv("Town,Women,%,Men,%\nEly,3,75,1,25\n"),
    )
    assert values(men, women) == [["Ayr", 1, 20, 4, 80], ["Ely", 1, 25, 3, 75]]


def test_columns_without_a_header_go_by_order_and_not_by_letter():
    moved = csv(",Mill,5,6\n,Dock,7,8\n", find_header=False)
    assert values(csv("Quay,1,2\nPier,3,4\n", find_header=False), moved)[2] == ["Mill", 5, 6]


def test_a_column_in_one_unit_is_not_one_in_several():
    metres, mixed = "Peak,Height\nAsh,828 m\nElm,600 m\n", "Peak,Height\nOak,900 ft\nYew,300 m\n"
    rows = values(csv(metres, split_values=True), csv(mixed, split_values=True))
    assert rows[2] == ["Oak", None, 900, "ft"]


def test_an_export_without_rows_adds_none():
    combined = combine_tables([csv("Item,Price\nPen,5\n"), csv("Item,Price\n", "b.csv")])
    assert combined.shape == (1, 3)
    assert "b.csv" in combined.sources or "a header but no rows" in str(combined.doubts[0])


@pytest.mark.parametrize(
    ("prices", "said"),
    [
        (("$5", "€7"), "“Price” is $ in a.csv and € in b.csv"),
        (("5", "free"), "“Price” is numbers in a.csv and text in b.csv"),
    ],
)
def test_a_column_that_is_of_two_kinds_is_a_doubt(prices, said):
    tables = (
        csv(f"Item,Price\nPen,{p}\nInk,{p}\n", f"{n}.csv")
        for p, n in zip(prices, "ab", strict=True)
    )
    combined = combine_tables(tables)
    assert said in str(combined.doubts[0])
    assert "Check:" in combined._repr_html_()


def test_a_choice_follows_a_match_to_the_name_that_is_here_unless_both_are():
    choices = Combining(together=(("Qty", "Quantity"),))
    without = [LeaveOutColumns("Qty")]
    assert combine([table(Key=SHOPS, Quantity=SMALL)], choices, without).names[1:] == ["Key"]
    both = table(Key=SHOPS, Qty=SMALL, Quantity=LARGE)
    assert combine([both], choices, without).names[1:] == ["Key", "Quantity"]


def test_names_that_are_alike_share_a_key():
    names = "Qty|Units|Unit price|UnitPrice|UP|Net sales value|NSV|Sales 2023|Revenue 2023|Name"
    names += "|Client name|Customer|#|No.|Colour|Color|Mar|March|Jan total|"
    for first, second in product(map(header_words, names.split("|")), repeat=2):
        if first == second or likeness(first, second) in ALIKE:
            assert likeness_keys(first) & likeness_keys(second)
    assert not likeness_keys(("sales", "2023")) & likeness_keys(("sales", "2024"))
