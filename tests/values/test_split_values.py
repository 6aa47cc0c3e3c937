import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.actions import LeaveOutColumns, ReadAs, Rename
from core.actions.split_values import columns_to_split
from core.model.fate import Fate
from core.values.parts import python_values
from tests.values.tables import columns, page, table_of, workbook


def split(data, *corrections):
    return table_of(data, *corrections, split_values=True)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (
            ["310 m (1,017 ft)", "12 m (39 ft)"],
            {"V (m)": [310, 12], "V in brackets (ft)": [1017, 39]},
        ),
        (["4.5 ± 0.2", "≈ 7"], {"V": [4.5, 7], "V ±": [0.2, None], "V mark": [None, "≈"]}),
        (["10–25 kg", "8 kg"], {"V (kg)": [10, 8], "V up to (kg)": [25, None]}),
        (["5–7%", "12%"], {"V": [0.05, 0.12], "V up to": [0.07, None]}),
        (["$1.1 billion", "$(40) million", "$5m"], {"V ($)": [1_100_000_000, -40e6, 5e6]}),
        (["1,5 Mio. €", "2,25 Mrd. €"], {"V (€)": [1_500_000, 2_250_000_000]}),
        (["1.2M", "850K"], {"V": [1_200_000, 850_000]}),
        (["2.5×10⁻³", "3 x 10^4", "1e-2"], {"V": [0.0025, 30000, 0.01]}),
        (
            ["4,210*", "[c]", "-", "9 r"],
            {"V": [4210, None, None, 9], "V mark": ["*", "[c]", "-", "r"]},
        ),
        (["2 kg", "500 g"], {"V": [2, 500], "V unit": ["kg", "g"]}),
        (["$5", "€6"], {"V": [5, 6], "V currency": ["$", "€"]}),
        (["1 day", "3 days"], {"V (days)": [1, 3]}),
        (["12 episodes", "8 episodes"], {"V (episodes)": [12, 8]}),
        (["−4.5 °C", "21 °C"], {"V (°C)": [-4.5, 21]}),
    ],
)
def test_numbers_come_out_and_the_rest_is_kept(texts, expected):
    table = split(page(V=texts))
    assert columns(table) == expected
    assert table.ledger.counts()[Fate.DATA] == 2 * len(texts)
    plain = table_of(page(V=texts))
    assert columns_to_split(plain.result) == [1]
    assert columns(plain) == {"V": texts}


@pytest.mark.parametrize(
    "texts",
    [
        ["3–1", "0–2"],
        ["1–2", "0–3"],
        ["1990–91", "1991–92"],
        ["1950–1955", "1955–1960"],
        ["555-1234", "555-9876"],
        ["(555) 123-4567", "(555) 765-4321"],
        ["8.00-8.45", "9.00-9.45"],
        ["12-345", "14-678"],
        ["12A", "14B"],
        ["720p", "1080p"],
        ["1980s", "1990s"],
        ["1st", "2nd"],
        ["5 May", "7 May"],
        ["12 Mill Lane", "3 Dock Road"],
        ["3 Doors", "50 Cent"],
        ["007*", "012"],
        ["1:50", "4:01"],
        ["2×3", "4×5"],
    ],
)
def test_codes_dates_scores_and_names_stay_whole(texts):
    assert columns(split(page(V=texts))) == {"V": texts}


def test_the_header_or_a_person_can_say_that_a_column_is_no_measure():
    texts = ["14–21", "10–24"]
    assert columns(split(page(Score=texts))) == {"Score": texts}
    as_text = ReadAs("V", "text")
    assert columns(split(page(V=texts), as_text)) == {"V": texts}


def test_marks_among_stored_numbers():
    table = split(workbook([0.5, "25%*", "x", 0.1], "0%"))
    assert columns(table) == {"Value": [0.5, 0.25, None, 0.1], "Value mark": [None, "*", "x", None]}


def test_a_new_name_does_not_lose_the_unit():
    table = split(page(V=["3 m", "4 m"]), Rename("V", "Depth"))
    assert columns(table) == {"Depth": [3, 4], "Depth unit": ["m", "m"]}


def test_an_added_column_can_be_left_out():
    table = split(page(V=["3*", "[c]", "4"])).apply(LeaveOutColumns("V mark"))
    assert columns(table) == {"V": [3, None, 4]}
    assert table.ledger.counts()[Fate.LEFT_OUT] == 1


def test_a_merged_cell_keeps_its_text_in_a_column_that_is_not_split():
    data = (
        b"<table><tr><th>Item<th>Size<th>Note<tr><td>Rope<td>3 m<td>new"
        b"<tr><td>Wire<td colspan=2>5 m<tr><td>Hose<td>4 m<td>used</table>"
    )
    assert columns(split(data)) == {"Size (m)": [3, 5, 4], "Note": ["new", "5 m", "used"]}


PIECES = [
    "1",
    "20",
    "3.5",
    ",",
    "-",
    "–",
    " ",
    "m",
    "%",
    "$",
    "*",
    "±",
    "(",
    ")",
    "bn",
    "×10²",
    "e",
]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=4).map("".join))
def test_a_split_column_holds_numbers_only(tail):
    table = split(page(V=["7.5 kg", f"2{tail}", "8 kg"]))
    was_split = table.stages[-2].outcome.did
    assert table.typed[1].type == ("number" if was_split else "text")


@pytest.mark.parametrize(
    ("texts", "wanted"),
    [
        (["1.2m", "3.4m", "900k"], {"Size": [1_200_000, 3_400_000, 900_000]}),
        (["2m", "900k"], {"Size": [2_000_000, 900_000]}),
        (["12m", "3bn"], {"Size": [12_000_000, 3_000_000_000]}),
        (["1.2m", "3.4m"], {"Size (m)": [1.2, 3.4]}),
    ],
)
def test_m_is_millions_only_beside_other_scales(texts, wanted):
    assert columns(table_of(page(Size=texts), split_values=True)) == wanted


def test_a_footnote_after_a_unit_is_a_mark():
    data = page(
        Weight=["12 kg", "14 kg<sup>1</sup>", "9 kg<sup>2</sup>"],
        Cost=["$5 million<sup>4</sup>", "$7 million", "$2 million"],
        Area=["30 m²", "45 m²", "12 m²"],
    )
    assert columns(table_of(data, split_values=True)) == {
        "Weight (kg)": [12, 14, 9],
        "Weight mark": [None, "¹", "²"],
        "Cost ($)": [5_000_000, 7_000_000, 2_000_000],
        "Cost mark": ["⁴", None, None],
        "Area (m²)": [30, 45, 12],
    }


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["€1.20/kg", "€14/kg", "€0.80 / kg"], {"Price (€/kg)": [1.2, 14, 0.8]}),
        (["$1,200/mo", "$950/mo", "$80/mo"], {"Price ($/mo)": [1200, 950, 80]}),
        (["1,20 €/100 g", "0,85 €/100 g", "2 €/100 g"], {"Price (€/100 g)": [1.2, 0.85, 2]}),
        (["£12 per hour", "£9.50 per hour", "£20 per hour"], {"Price (£ per hour)": [12, 9.5, 20]}),
        (
            ["$2/lb", "$0.50 each", "$3"],
            {"Price": [2, 0.5, 3], "Price unit": ["$/lb", "$ each", "$"]},
        ),
    ],
)
def test_a_price_for_each_unit_is_a_number(texts, expected):
    assert columns(table_of(page(Price=texts), split_values=True)) == expected


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["3900", "41oo", "4200", "tbc", "4000", "3800"], [3900, "41oo", 4200, None, 4000, 3800]),
        (["12 kg", "2 x 7 kg", "9 kg", "8 kg"], [12, "2 x 7 kg", 9, 8]),
        (["3 m", "4 m", "½ m", "6 m"], [3, 4, "½ m", 6]),
    ],
)
def test_no_number_becomes_blank(texts, numbers):
    table = table_of(page(Size=texts), split_values=True)
    assert python_values(table.typed[1], 0, len(texts)) == numbers


def test_one_square_among_lengths_is_a_footnote():
    data = page(
        Range=["420 km", "510 km", "380 km²", "60 km"], Heat=["38 °C", "35 °Cᵃ", "9 °C", "2 °C"]
    )
    assert columns(table_of(data, split_values=True)) == {
        "Range (km)": [420, 510, 380, 60],
        "Range mark": [None, None, "²", None],
        "Heat (°C)": [38, 35, 9, 2],
        "Heat mark": [None, "ᵃ", None, None],
    }
