import pytest

from pages.ui.text import label


@pytest.mark.parametrize("text", ["It is 1 February 2025", "Use A4:F20", "勤務表 (1.5%)"])
def test_ordinary_words_stay_a_plain_label(text):
    assert label(text) == text


@pytest.mark.parametrize("text", ["![a](b.png)", "www.example.org", ":red[x]", "$1 or $2", "a_b_"])
def test_what_markdown_would_read_is_fenced(text):
    assert label(text) == f"` {text} `"


def test_backticks_and_line_breaks_do_not_end_the_fence():
    assert label("`` \n\n![a](b)") == "``` `` ![a](b) ```"
