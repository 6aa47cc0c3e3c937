import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.model.places import Box
from core.teaching.edit import merged, split
from core.teaching.source import as_html
from core.teaching.written import from_html
from tests.readers.html_helpers import seeded, spanning_tables

TABLE = from_html("<table><tr><td rowspan=2>a<td>b<td>c<tr><td>d<td>e<tr><td>f<td>f<td>g</table>")


def boxes(table):
    """Read back from its HTML, as the editor would have it."""
    return [(one.cell.text, str(one.box)) for one in from_html(as_html(table)).placed]


def test_merging_takes_in_whole_cells_and_keeps_their_words():
    assert boxes(merged(TABLE, Box(0, 0, 0, 1)))[:3] == [
        ("a b d", "A1:B2"),
        ("c", "C1:C1"),
        ("e", "C2:C2"),
    ]


def test_splitting_repeats_the_value_and_undoes_a_merge():
    assert ("a", "A2:A2") in boxes(split(TABLE, Box(0, 0, 0, 0)))
    box = Box(2, 0, 2, 1)
    assert ("f", "A3:B3") in boxes(merged(TABLE, box))
    assert boxes(split(merged(TABLE, box), box)) == boxes(TABLE)


def test_a_merge_cannot_cross_row_groups():
    with pytest.raises(ValueError, match="thead"):
        merged(from_html("<table><thead><tr><td>a<tbody><tr><td>b"), Box(0, 0, 1, 0))


def test_text_and_nested_tables_survive_being_written_out():
    table = from_html("<table><tr><th>&lt;b&gt; &amp;amp;<table><tr><td colspan=2>in</table>")
    html = as_html(table)
    assert as_html(from_html(html)) == html
    assert [one.placed[0].cell.text for one in from_html(html).with_nested()] == ["<b> &amp;", "in"]


@seeded
@given(spanning_tables(), st.sampled_from([merged, split]), st.data())
def test_an_edit_moves_no_other_cell(html, edit, data):
    table = from_html(html)
    box = data.draw(st.sampled_from(table.placed)).box
    edited = edit(table, box._replace(right=box.right + 1))
    untouched = {one.cell: one.box for one in table.placed}
    assert all(untouched.get(one.cell, one.box) == one.box for one in edited.placed)
    words = {word for one in edited.placed for word in one.cell.text.split()}
    assert words == {one.cell.text for one in table.placed}
