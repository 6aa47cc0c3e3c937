import pytest

from core import read_tables
from core.readers.framed import is_framed_table

ANSWER = """db> select * from stock;
+------+-----+
| item | n   |
+------+-----+
| a|b  | *2* |
| <i>  |     |
+------+-----+
2 rows in set
"""


def test_a_databases_answer_keeps_its_values_as_they_are():
    (table,) = read_tables(ANSWER.encode())
    assert table.names == ["item", "n"]
    assert table.rows() == [["a|b", "*2*"], ["<i>", None]]


def test_drawn_lines_around_wide_characters():
    text = "┏━━━━━━┳━━━┓\n┃ city ┃ n ┃\n┡━━━━━━╇━━━┩\n│ 東京 │ 1 │\n└──────┴───┘"
    (table,) = read_tables(text.encode())
    assert (table.names, table.rows()) == (["city", "n"], [["東京", "1"]])


@pytest.mark.parametrize("text", ["+---+\n| T |\n+---+\na,b\n1,2\n3,4", "|a|b|\n|1|2|\n|3|4|", ""])
def test_other_text_is_not_taken_for_a_frame(text):
    assert not is_framed_table(text)


def test_the_lines_around_a_frame_are_its_title_and_notes():
    rule = "+------+-----+\n"
    frame = f"{rule}| tool | qty |\n{rule}| fork | 3   |\n| hoe  | 5   |\n{rule}"
    (table,) = read_tables(f"Shed stock\n{frame}only showing the first 2 of 900 rows".encode())
    assert (table.title, table.shape) == ("Shed stock", (2, 2))
    assert table.notes == ["only showing the first 2 of 900 rows"]
