import numpy as np
import pytest

from core import read_sheets
from core.values.figures import figures_in
from core.values.marks import split_mark, split_marks


def column(*texts):
    rows = "".join(f"<tr><td>{text}" for text in texts)
    (sheet,) = read_sheets(f"<meta charset=utf-8><table>{rows}</table>".encode())
    return sheet, np.arange(len(texts), dtype=np.int32)


@pytest.mark.parametrize(
    ("text", "value", "mark"),
    [
        ("4,210*", "4,210", "*"),
        ("1,234 r", "1,234", "r"),
        ("2019p", "2019", "p"),
        ("12.5%ᵃ", "12.5%", "ᵃ"),
        ("1,204²", "1,204", "²"),
        ("310 [note 2]", "310", "[note 2]"),
        ("(40) (p)", "(40)", "(p)"),
        ("≈ 77†", "77", "≈ †"),
        ("[x]", "", "[x]"),
        ("n/a", "", "n/a"),
        ("#DIV/0!", "", "#DIV/0!"),
    ],
)
def test_a_mark_comes_off(text, value, mark):
    assert split_mark(text) == (value, mark)


@pytest.mark.parametrize("text", ["12", "(12)", "10⁹", "12b", "3 m", "3rd", "Other*", "A1", "1-2"])
def test_other_texts_have_no_mark(text):
    assert split_mark(text) == (text, "")


def test_marks_move_to_cells_of_their_own():
    sheet, ids = column("€4,210*", "7", "[c]", "-", "Closed")
    sheet, values, marks = split_marks(sheet, ids)
    assert sheet.values(values) == ["€4,210", "7", None, None, "Closed"]
    assert sheet.values(marks) == ["*", None, "[c]", "-", None]


def test_dashes_alone_are_no_reason_for_a_column_of_marks():
    assert split_marks(*column("7", "-"))[2].tolist() == [-1, -1]


def test_figures_pass_over_marks_and_follow_the_usual_decimal_mark():
    figures = figures_in(*column("1.234", "7,5 r", "(12,25 €)", "50%", "1,5e3", "Total", "-"))
    np.testing.assert_array_equal(figures, [1234, 7.5, -12.25, 0.5, 1500, np.nan, np.nan])
