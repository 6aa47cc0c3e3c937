import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.model.sheet import EPOCH, Kind
from core.values.formats import formatted

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
ZIP = "[<=99999]00000;00000\\-0000"


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (0.125, "0.0%", "12.5%"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (-1234.5, '"$"#,##0.00', "-$1,234.50"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (2.675, "0.00", "2.68"),
        (-0.001, "0.0", "0.0"),
        (0.5, "#.##", ".5"),
        (-1234.5, ACCOUNTING, "$(1,234.50)"),
        (0, ACCOUNTING, "$-"),
        (-5, "0;[Red]0", "5"),
        (-5, "0;@", "-5"),
        (2500000, '0.0,," Mio"', "2.5 Mio"),
        (1234567, "#,##0,", "1,235"),
        (417, ZIP, "00417"),
        (10020003, ZIP, "01002-0003"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (-5, '[>=1000]0,"k";0', "-5"),
        (42, '"INV-"0000', "INV-0042"),
        (12345, "0.00E+00", "1.23E+04"),
        (0.00009996, "0.00E+00", "1.00E-04"),
        (12345, "##0.0E+0", "12.3E+3"),
        (2.75, "# ?/?", "2 3/4"),
        (0.5, "# ?/8", "4/8"),
        (3, "# ??/??", "3"),
        (1.5, 'General" kg"', "1.5 kg"),
        (1, '"yes";;"no"', "yes"),
        (7, ";;;", ""),
        (-7, "yyyy-mm-dd", ""),
    ],
)
def test_numbers(number, code, text):
    assert formatted(number, code) == text


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("d-mmm-yy", "5-Mar-24"),
        ("dddd, mmmm dd, yyyy", "Tuesday, March 05, 2024"),
        ("m/d/yy h:mm AM/PM", "3/5/24 2:07 PM"),
        ("mm:ss.0", "07:09.5"),
        ("[$-407]d\\. mmmm yyyy;@", "5. März 2024"),
        ('[$-411]ggge"年"m"月"d"日"(aaa)', "令和6年3月5日(火)"),
        ("d/m/bbbb", "5/3/2567"),
    ],
)
def test_dates(code, text):
    seconds = (dt.datetime(2024, 3, 5, 14, 7, 9, 500_000) - EPOCH).total_seconds()
    assert formatted(seconds, code, Kind.DATE) == text


def test_a_duration_counts_past_a_day():
    assert formatted(26.5 * 3600, "[h]:mm", Kind.DURATION) == "26:30"
    assert formatted(-90, "[mm]:ss", Kind.DURATION) == "-01:30"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*'0#?.,%/;"\\_*[]<=8 dmyhsegb@', "E+", "[h]", "General"]), max_size=9
    ),
    st.floats(),
    st.floats(-2e9, 2e11),
)
def test_no_code_is_too_odd_to_draw(pieces, number, seconds):
    for text in (
        formatted(number, "".join(pieces)),
        formatted(seconds, "".join(pieces), Kind.DATE),
    ):
        assert text == text.strip()
