"""Pages, saved pages, Markdown and pastes, all the way from bytes to a table."""

import random
import re
from collections import Counter
from email.message import EmailMessage

import pytest

from core import Settings, UnreadableInput, read_tables
from core.readers.paste import pasted_bytes

PAGE = """<!doctype html><html><head><base href="https://example.org/">
<style>.xl65 {font-weight: 700}</style></head><body><h1>Ponds</h1><table>
<thead><tr><th class="xl65">Pond</th><th>Kind</th><th>Cells</th><th>Open</th></tr></thead>
<tr><td><a href="mill">Mill</a><sup>[1]</sup></td><td rowspan="2">Café</td>
<td style="padding-left: 2px">10<sup>9</sup></td><td><img alt="Yes"></td></tr>
<tr><td><a href="weir">Weir</a></td><td colspan="1">0042</td><td>No</td></tr>
</table></body></html>"""
MARKDOWN = """# Ponds

| Pond | Kind | Cells | Open |
|---|---|--:|---|
| [Mill](https://example.org/mill)<sup>[1]</sup> | Café | 10<sup>9</sup> | ![Yes](a.png) |
| [Weir](https://example.org/weir) | **Café** | 0042 | No |
"""


def as_saved(page):
    saved = EmailMessage()
    saved.set_content(page, subtype="html", cte="quoted-printable")
    saved.add_related(b"\x89PNG", "image", "png")
    saved.set_boundary("part")
    return saved.as_bytes()


FILES = {
    "page": PAGE.encode(),
    "utf-16": PAGE.encode("utf-16"),
    "windows": PAGE.replace("<head>", "<head><meta charset=windows-1252>").encode("cp1252"),
    "capitals": re.sub(r"</?\w+", lambda tag: tag[0].upper(), PAGE).encode(),
    "no end tags": re.sub(r"</t[dhr]>", "", PAGE).encode(),
    "saved": as_saved(PAGE),
    "pasted": pasted_bytes(PAGE, ""),
    "pasted source": pasted_bytes("", PAGE),
    "markdown": MARKDOWN.encode(),
}
ODD_PIECES = [
    *(b"", b"0", b"-1", b"65535", b"9" * 400, b"\0", b"\xff", b"<!--", b"|", b"\r", b"[", b"=\n"),
    *(b"<table>", b"</table>", b"<tr>", b"<td rowspan=0>", b"<tr hidden>", b"<svg>", b"<select>"),
]
A_PIECE = re.compile(rb'<[^>]*>|(?<==")[^"]*|\w+|\|')


@pytest.mark.parametrize("name", FILES)
def test_every_way_to_save_a_page_gives_the_same_table(name):
    (table,) = read_tables(FILES[name])
    assert table.names == ["Pond", "Kind", "Cells", "Open"]
    assert table.rows() == [["Mill", "Café", "10⁹", None], ["Weir", "Café", "0042", "No"]]
    assert table.to_pandas()["Cells"].tolist() == ["10⁹", "0042"]


@pytest.mark.parametrize("name", ["page", "saved", "pasted", "markdown"])
def test_links_pictures_and_citations_are_kept_on_request(name):
    wanted = Settings(keep_links=True, image_text=True, remove_citations=False)
    (table,) = read_tables(FILES[name], wanted)
    assert table.rows()[0] == ["Mill[1]", "https://example.org/mill", "Café", "10⁹", "Yes"]


def damaged(rng, data):
    for _ in range(rng.randint(1, 4)):
        pieces = list(A_PIECE.finditer(data))
        place, other = rng.choice(pieces), rng.choice([*ODD_PIECES, rng.choice(pieces)[0]])
        data = data[: place.start()] + other + data[place.end() :]
    return data[: rng.randrange(len(data))] if rng.random() < 0.3 else data


def ending(data, pasted):
    try:
        if pasted:
            data = pasted_bytes(data.decode(errors="replace"), "a\tb")
        tables = read_tables(data, Settings(keep_links=True, image_text=True))
        return "tables" if [table.to_pandas() for table in tables] else "nothing"
    except UnreadableInput:
        return "refused"


@pytest.mark.parametrize("name", ["page", "saved", "pasted", "markdown"])
def test_a_damaged_page_gives_tables_or_is_refused(name):
    files = (damaged(random.Random(seed), FILES[name]) for seed in range(80))
    endings = Counter(ending(data, pasted=name == "pasted") for data in files)
    assert endings.keys() <= {"tables", "refused"}
    assert endings["tables"] > endings["refused"]
