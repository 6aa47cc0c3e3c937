import pytest

from core.readers.markdown import is_markdown_table, read_markdown
from tests.readers.html_helpers import places, styles, texts


@pytest.mark.parametrize(
    "text",
    ["| a | b |\n|---|:-:|\n| 1 | 2 |\n", "a|b\r\n-|-\r\n1|2", " a | b\n---+---\n 1 | 2\n(1 row)"],
)
def test_ways_to_write_a_table(text):
    assert is_markdown_table(text)
    (sheet,) = read_markdown(text)
    assert places(sheet) == {"a": (0, 0), "b": (0, 1), "1": (1, 0), "2": (1, 1)}
    assert [style.th for style in styles(sheet)] == [True, True, False, False]


@pytest.mark.parametrize(
    "text", ["a|b\n1|2", "Title\n-----\na,b", "a,b\n-,-", "", "a|b\n1|2\n-|-\n3|4", "a|b|c\n-|-"]
)
def test_other_text_is_not_taken_for_markdown(text):
    assert not is_markdown_table(text)


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("**Total**", "Total"),
        ("*about* 5", "about 5"),
        ("2*3*4", "2*3*4"),
        ("5* or 6*", "5* or 6*"),
        ("snake_case_name", "snake_case_name"),
        (r"a \| b \*c\*", "a | b *c*"),
        (r"C:\temp", r"C:\temp"),
        ("`<b>*x*`", "<b>*x*"),
        ("<none> & co &amp;", "<none> & co &"),
        ("a<br>b", "a\nb"),
        ("[name](https://example.org/a_(b))", "name"),
    ],
)
def test_a_mark_counts_only_where_it_cannot_be_a_value(written, seen):
    assert texts(read_markdown(f"| h |\n|---|\n| {written} |")[0]) == ["h", seen]


def test_no_cell_is_lost_from_long_rows_or_rows_of_dashes():
    (sheet,) = read_markdown("| a | b |\n|---|---|\n| - | - |\n|| 2 | extra |")
    assert texts(sheet) == ["a", "b", "-", "-", "", "2", "extra"]


def test_each_table_of_a_document_knows_its_heading():
    sheets = read_markdown("# One\n\na|b\n-|-\n\nthis | that\n\n## Two\nc|d\n-|-\n")
    assert [sheet.markup.heading for sheet in sheets] == ["One", "Two"]
