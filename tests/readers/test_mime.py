from email.message import EmailMessage

import pytest

from core import UnreadableInput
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


def test_a_saved_page_with_a_byte_order_mark_or_in_xhtml():
    saved = saved_page(table("a")).as_bytes()
    for data in (b"\xef\xbb\xbf" + saved, saved.replace(b"text/html", b"application/xhtml+xml")):
        assert texts(read(data)[0]) == ["a"]


def mail(html=""):
    message = EmailMessage()
    for _ in range(90):
        message["Received"] = "from mail.example.org by mx.example.org with ESMTP id 0123456789"
    message["To"], message["Subject"] = "shop@example.org", "Prices"
    message.set_content("Hello,\nthe prices are below.")
    if html:
        message.add_alternative(html, subtype="html", cte="base64")
    return message


def attach(message, name, data):
    message.add_attachment(data, "application", "octet-stream", filename=name)


def test_an_email_gives_the_tables_of_its_text_and_then_of_its_attachments():
    message = mail(table("Thé"))
    attach(message, "logo.png", b"\x89PNG")
    attach(message, "broken.xlsx", b"PK\x03\x04")
    attach(message, "März.csv", b"a,b\n1,2")
    body, attached = read(message.as_bytes())
    assert texts(body) == ["Thé"]
    assert (attached.name, texts(attached)) == ("März.csv", ["a", "b", "1", "2"])
    assert "broken.xlsx" in body.doubts[0].message


def test_an_email_with_no_table_says_why():
    message = mail("<p>None today</p>")
    with pytest.raises(UnreadableInput, match="This e-mail has no table"):
        read(message.as_bytes())
    attach(message, "broken.xlsx", b"PK\x03\x04")
    with pytest.raises(UnreadableInput, match="damaged"):
        read(message.as_bytes())
