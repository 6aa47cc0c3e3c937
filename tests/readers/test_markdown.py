import pytest

from core.readers import read
from core.readers.markdown import is_markdown_table, read_markdown
from tests.readers.html_helpers import places, styles, texts


@pytest.mark.parametrize(
    "text",
    [
        "> |a|b|\n> |-|-|\n> |1|2|",
        "a|b\r-|-\r1|2",
        "| a | b |\n|---|:-:|\n| 1 | 2 |\n",
        "a|b\r\n-|-\r\n1|2",
        " a | b\n---+---\n 1 | 2\n(1 row)",
    ],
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
        ("***all*** <b>of</b> <b> it", "all of <b> it"),
        ("<https://example.org>", "https://example.org"),
        ('[name](/a "tip")', "name"),
        ("1<BR/>2", "1\n2"),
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


def test_a_document_may_open_with_html_and_hold_tables_in_it():
    merged = "<table>\n<tr><td colspan=2>\nx | y\n</td></tr>\n</table>"
    sheets = read(f"<p align=center>Logo</p>\n\na|b\n-|-\n\n{merged}\n\nc|d\n-|-\n".encode())
    assert [texts(sheet) for sheet in sheets] == [["a", "b"], ["x | y"], ["c", "d"]]
    assert sheets[1].merges == [(0, 0, 1, 2)]


def test_a_table_inside_a_value_or_on_a_page_makes_no_markdown_file():
    inner = "\n| a | b |\n|---|---|\n| 1 | 2 |\n"
    (sheet,) = read(f'id,comment\n7,"See ""this"":{inner}"\n'.encode())
    assert texts(sheet)[:3] == ["id", "comment", "7"]
    assert not is_markdown_table(f"<html><pre>{inner}</pre>")


def test_a_linked_picture_keeps_its_description_and_address():
    (sheet,) = read_markdown("| h |\n|---|\n| [![Yes](tick.png)](/why) |")
    assert (texts(sheet), sheet.image_texts, sheet.links) == (["h", ""], {1: "Yes"}, {1: "/why"})


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("## Sales | 2024\n| a | b |\n|---|---|\n| 1 | 2 |", [["a", "b", "1", "2"]]),
        ("|a|b|\n|-|-|\nInk\n|1|2|", [["a", "b", "Ink", "1", "2"]]),
        ("| a\t| b\t|\n|---\t|---\t|\n| 1\t| 2\t|", [["a", "b", "1", "2"]]),
        ("|a|b|\n|-|-|\n## Next | one\n|c|d|\n|-|-|", [["a", "b"], ["c", "d"]]),
        ("# | b\n-|-\n- | 2\n> Quoted", [["#", "b", "-", "2"]]),
        ("```md\n|a|b|\n|-|-|\n```\nWords", [["a", "b"]]),
        ("Words\n|a|b|\n|-|-|\n- a list\n---", [["a", "b"]]),
    ],
)
def test_a_table_starts_and_ends_where_github_draws_it(text, tables):
    assert [texts(sheet) for sheet in read(text.encode())] == tables
