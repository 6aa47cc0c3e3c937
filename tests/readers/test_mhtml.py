from email.message import EmailMessage

import pytest

from core.readers import read
from tests.readers.html_helpers import texts


def table(content):
    return f"<table><tr><td>{content}</td></tr></table>"


def saved_page(html, **how):
    saved = EmailMessage()
    saved.set_content(html, subtype="html", cte="quoted-printable", **how)
    return saved


def test_a_saved_page_gives_the_tables_of_all_its_parts():
    saved = saved_page(table("Café crème, déjà payé"))
    saved.add_related(b"\x89PNG", "image", "png")
    saved.add_related("<frameset><frame src=a></frameset>", subtype="html")
    saved.add_related(table(table("frame")), subtype="html", cte="base64")
    sheets = read(saved.as_bytes())
    assert [texts(sheet) for sheet in sheets] == [["Café crème, déjà payé"], [""], ["frame"]]
    assert sheets[2].markup.parent == 1


@pytest.mark.parametrize(("charset", "text"), [("windows-1250", "Łódź"), ("euc-jp", "東京都")])
def test_a_part_is_read_in_the_encoding_that_it_names(charset, text):
    (sheet,) = read(saved_page(table(text), charset=charset).as_bytes())
    assert texts(sheet) == [text]


def test_the_persons_encoding_beats_the_one_named():
    saved = saved_page(table("£"), charset="windows-1252")
    assert texts(read(saved.as_bytes(), encoding="cp1250")[0]) == ["Ł"]


def test_links_lead_from_where_the_page_was_saved():
    saved = saved_page(
        table("<a href=b>b</a>"), headers=["Content-Location: https://example.org/a"]
    )
    assert read(saved.as_bytes())[0].links == {0: "https://example.org/b"}
