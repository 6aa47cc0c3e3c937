"""What a PDF hides or has lost, and what it shows outside its page text."""

import tempfile
import zlib

import pytest

from core import Settings, UnreadableInput, read_sheets, read_tables
from tests.readers.pdf_helpers import HEIGHT, boxed, frame, line, pdf, text
from tests.readers.secrets import outputs

PAY = [["Name", "Team", "Pay"], ["Ada", "North", "410"], ["Ben", "", "520"], ["Cy", "East", "95"]]
SECRET = text(154, 154, "SECRET")
AREA = (152, 144, 200, 157)
RECT = f"[152 {HEIGHT - 157} 200 {HEIGHT - 144}]"
LAYER = {
    "catalog": "/OCProperties<</OCGs[5 0 R]/D<</OFF[5 0 R]>>>>",
    "resources": "/Properties<</L 5 0 R>>",
    "more": ["<</Type/OCG/Name(Draft)>>"],
}


def grid(table):
    return boxed([(r, c, 1, 1, one) for r, row in enumerate(table) for c, one in enumerate(row)])


def with_secret(drawn, **details):
    return pdf(grid(PAY) + f"q {drawn} Q\n", **details)


def annotated(entries):
    return with_secret(SECRET, of_page=f"/Annots[<</Type/Annot/Rect{RECT}/F 4{entries}>>]")


def image(left, top, width, height, pixels="00", across=1):
    place = f"{width} 0 0 {height} {left} {HEIGHT - top - height} cm"
    return f"q {place} BI /W {across} /H 1 /BPC 8 /CS /G /F /AHx ID {pixels}> EI Q\n"


def teams(data, keep_hidden=False):
    return [row[1] for row in read_tables(data, Settings(keep_hidden=keep_hidden))[0].rows()]


BLACKED_OUT = {
    "box over it": with_secret(SECRET + frame(*AREA, "f")),
    "box under it": with_secret(frame(*AREA, "f") + SECRET),
    "box that leaves the tops": with_secret(SECRET + frame(152, 149, 200, 157, "f")),
    "marker pen": with_secret(SECRET + "12 w " + line(152, 151, 200, 151)),
    "black picture": with_secret(SECRET + image(152, 144, 48, 13)),
    "drawn annotation": annotated("/Subtype/Square/IC[0 0 0]/C[0 0 0]"),
    "marked for redaction": annotated("/Subtype/Redact"),
}
HIDDEN = {
    "invisible": with_secret("3 Tr " + SECRET),
    "white": with_secret("1 g " + SECRET),
    "like its shading": with_secret("0.6 g " + frame(*AREA, "f") + SECRET),
    "transparent": with_secret("/T gs " + SECRET, resources="/ExtGState<</T<</ca 0>>>>"),
    "under a white box": with_secret(SECRET + "1 g " + frame(*AREA, "f")),
    "under a picture": with_secret(SECRET + image(152, 144, 48, 13, "c0")),
    "clipped away": with_secret("0 0 9 9 re W n " + SECRET),
    "too small": with_secret(text(154, 154, "SECRET", size=0.3)),
    "on a layer that is off": with_secret(f"/OC /L BDC {SECRET} EMC", **LAYER),
}


@pytest.mark.parametrize("data", BLACKED_OUT.values(), ids=BLACKED_OUT)
def test_blacked_out_text_never_comes_and_is_named(data):
    assert teams(data) == teams(data, keep_hidden=True) == ["North", None, "East"]
    assert "SECRET" not in outputs(data, keep_hidden=True)
    assert "blacked out" in read_tables(data)[0].doubts[0].message


@pytest.mark.parametrize("data", HIDDEN.values(), ids=HIDDEN)
def test_unseen_text_is_named_and_comes_only_when_asked_for(data):
    assert teams(data) == ["North", None, "East"]
    assert "SECRET" not in outputs(data)
    assert read_sheets(data)[0].hidden_parts == ("text in 1 cell",)
    assert teams(data, keep_hidden=True)[1] == "SECRET"


@pytest.mark.parametrize(
    "drawn",
    [
        "1 g " + text(50, 80, "Account: SECRET"),
        text(50, 200, "SECRET") + frame(48, 190, 99, 203, "f"),
    ],
)
def test_unseen_text_around_a_table_is_no_title_field_or_note(drawn):
    assert "SECRET" not in outputs(with_secret(drawn))


def test_text_typed_over_a_white_box_replaces_what_is_under_it():
    data = with_secret(SECRET + "1 g " + frame(*AREA, "f") + "0 g " + text(154, 154, "Hollow"))
    assert teams(data)[1] == "Hollow"


def test_the_part_of_a_word_beside_a_black_box_stays():
    assert (
        teams(with_secret(text(154, 154, "SECRET1234") + frame(152, 144, 190, 157, "f")))[1]
        == "1234"
    )


@pytest.mark.parametrize(
    "drawn",
    [
        frame(*AREA, "f") + "1 g " + text(154, 154, "Ill, 1.5"),
        text(154, 154, "Ill, 1.5") + "/T gs 1 1 0 rg " + frame(*AREA, "f"),
        text(154, 154, "Ill, 1.5") + "1 Tr " + text(154.3, 154, "Ill, 1.5"),
        "".join(
            text(x + 6 * at, 154, one) for x in (154, 154.4) for at, one in enumerate("Ill, 1.5")
        ),
    ],
    ids=["white on black", "highlighted", "outlined too", "drawn twice"],
)
def test_text_that_shows_is_read_once(drawn):
    data = with_secret(drawn, resources="/ExtGState<</T<</ca 0.4>>>>")
    assert teams(data)[1] == "Ill, 1.5"
    assert not read_sheets(data)[0].hidden_parts and not read_tables(data)[0].doubts


@pytest.mark.parametrize("over", [True, False])
def test_a_scan_gives_its_recognised_text_but_not_what_is_blacked_out_on_it(over):
    scan = image(0, 0, 595, HEIGHT, "ff60" * 200, across=400)
    words = "".join(
        text(54 + 100 * c, 114 + 20 * r, one or "SECRET")
        for r, row in enumerate(PAY)
        for c, one in enumerate(row)
    )
    drawn = scan + "3 Tr " + words if over else words + scan
    assert teams(pdf(drawn + frame(*AREA, "f"))) == ["North", None, "East"]


def test_a_value_typed_into_a_form_is_read():
    field = f"<</Type/Annot/Subtype/Widget/FT/Tx/T(a)/V(West)/F 4/DA(/Helv 10 Tf 0 g)/Rect{RECT}>>"
    form = "/AcroForm<</Fields[5 0 R]/NeedAppearances true>>"
    assert teams(pdf(grid(PAY), catalog=form, of_page="/Annots[5 0 R]", more=[field]))[1] == "West"


def packed(data):
    """With the second page's contents compressed. PDFium finds the objects again by itself."""
    start = data.index(b"<</Length", data.index(b"\n6 0 obj"))
    contents = zlib.compress(
        data[data.index(b"stream\n", start) + 7 : data.index(b"endstream", start)]
    )
    head = f"<</Filter/FlateDecode/Length {len(contents)}>>\nstream\n".encode()
    return data[:start] + head + contents + b"\n" + data[data.index(b"endstream", start) :]


def spoilt(data):
    at = data.index(b"endstream", data.index(b"FlateDecode")) - 40
    return data[:at] + b"\x55" * 9 + data[at + 9 :]


THREE_PAGES = packed(pdf(*[grid(PAY)] * 3))


@pytest.mark.parametrize(
    "data", [spoilt(THREE_PAGES), THREE_PAGES.replace(b"/Contents 6", b"/Content\x8c 6")]
)
def test_a_damaged_page_is_named(data):
    assert any("Page 2 is damaged" in one.message for one in read_tables(data)[0].doubts)
    assert not any("damaged" in one.message for one in read_tables(THREE_PAGES)[0].doubts)


@pytest.mark.parametrize(
    ("before", "after"), [(b"Content-Type: application/pdf\r\n\r\n", b""), (b"", b"<p>" * 3000)]
)
def test_other_bytes_around_the_file_do_no_harm(before, after):
    assert teams(before + pdf(grid(PAY)) + after) == ["North", None, "East"]


def test_a_file_cut_off_within_its_last_change_is_refused():
    with pytest.raises(UnreadableInput, match="cut off"):
        read_tables(pdf(grid(PAY)) + b"4 0 obj\n<</Length 90>>\nstream\nBT")


def test_a_pdf_is_read_where_no_temporary_file_can_be_made(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "not there"))
    assert teams(pdf(grid(PAY))) == ["North", None, "East"]
