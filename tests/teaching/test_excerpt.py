import io

import openpyxl

from core import read_tables
from core.teaching.excerpt import excerpt_of
from core.teaching.narrate import judge
from core.teaching.source import as_html, worksheet_lines
from core.teaching.walk import html_walk, worksheet_walk
from core.teaching.written import from_html


def page(merge_at, rowspan, height=40):
    rows = ["<tr><th>Shop<th>Sales"]
    for row in range(2, height + 1):
        span = f" rowspan={rowspan}" if row == merge_at else ""
        covered = merge_at < row < merge_at + rowspan
        rows.append(f"<tr>{'' if covered else f'<td{span}>Shop {row}'}<td>{row}")
    return excerpt_of(read_tables(f"<table>{''.join(rows)}".encode())[0].found)


def test_a_merge_at_the_usual_end_is_shown_whole():
    excerpt = page(11, 5)
    assert (str(excerpt.place), excerpt.cut) == ("A1:B15", [])
    assert 'rowspan="5"' in as_html(excerpt.table)


def test_a_merge_further_down_is_told_with_its_real_rows():
    walk = html_walk(page(30, 3).table)
    assert walk["grids"][0]["rows"][:2] == ["29", "30"]
    assert "also holds column 1 in rows 31 and 32" in walk["steps"][2]["more"]


def test_a_merge_too_large_to_show_is_named():
    excerpt = page(3, 500, height=520)
    assert [str(box) for box in excerpt.cut] == ["A3:A502"]


def test_a_worksheet_keeps_its_addresses():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in range(3, 40):
        for column in range(2, 16):
            book.active.cell(row, column, f"h{column}" if row == 3 else row * column)
    book.active.merge_cells("N25:N27")
    book.save(file)
    table = excerpt_of(read_tables(file.getvalue())[0].found).table
    source = "".join(piece.text for line in worksheet_lines(table) for piece in line.pieces)
    assert '<c r="N25">350</c>' in source and 'ref="N25:N27"' in source
    assert "N25:N27" in worksheet_walk(table)["steps"][-1]["why"]


def test_the_cursor_steps_only_over_the_slots_on_its_way():
    table = from_html("<table><tr><td rowspan=2>a<td>b<td rowspan=2>c<tr><td>d")
    assert "steps over" in judge(table, 3, (1, 0)).why
    assert "steps over" not in judge(table, 3, (1, 2)).why
