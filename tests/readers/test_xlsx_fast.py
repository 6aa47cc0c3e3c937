"""The fast reader gives what the plain one gives, or says that it doesn't know the markup."""

import io
import random
import re

import pytest

from core.model.places import cell_name
from core.readers.formulas import XlsxFormulas
from core.readers.worksheet import WorksheetFacts
from core.readers.xlsx import BEYOND_THE_FAST_READER, tags
from core.readers.xlsx.fast import scan_cells
from core.readers.xlsx.fast_strings import scan_strings
from core.readers.xlsx.plain import read_cells
from core.readers.xlsx.strings import read_strings
from tests.readers.workbooks import MAIN, cells, worksheet, xlsx

SEEDS = range(60)
TEXTS = ("a", "東京", " ", "x > y", '"/>', "&lt;c r=&quot;", "&#10;", "\r\n", "_x000D_", "_x", "😀")
NUMBERS = ("0", "7", "-1.5", "1E-3", "1.5e+300", "0.30000000000000004", "45000.75", "007", ".5")
FORMULAS = ("", "", "", "<f>A1&gt;2</f>", '<f t="shared" si="0"/>', "<f/>")
ROW_SETTINGS = ("", ' spans="1:9"', ' hidden="1"', ' ht="0"', ' outlineLevel="2" hidden="0"')
BEFORE = '<dimension ref="A1"/><cols><col min="2" max="3" hidden="1"/></cols>'
AFTER = '<mergeCells><mergeCell ref="A1:B2"/></mergeCells><rowBreaks><brk id="1"/></rowBreaks>'


@pytest.fixture(autouse=True, params=[200, tags.PIECE_BYTES], ids=["many pieces", "one piece"])
def piece_size(request, monkeypatch):
    monkeypatch.setattr(tags, "PIECE_BYTES", request.param)


def some_text(rng):
    return "".join(rng.choices(TEXTS, k=rng.randrange(4)))


def some_item(rng):
    text = some_text(rng)
    raised = '<r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r>'
    return rng.choice(
        [
            *("", "<t/>", f"<t>{text}</t>", f'<t xml:space="preserve">{text}</t>'),
            *(f"<r><t>{text}</t></r>{raised}", f"<t>{text}</t>{raised}", f"\n <t>{text}</t>\n"),
            f'<t>{text}</t><rPh sb="0" eb="1"><t>ア</t></rPh><phoneticPr fontId="1"/>',
            f'<t>{text}</t><phoneticPr fontId="1"/>',
        ]
    )


def some_cell(rng, row, column):
    cell_type, content = rng.choice(
        [
            ("", f"<v>{rng.choice(NUMBERS)}</v>"),
            (' t="n"', f"<v>{rng.uniform(-1e9, 1e9)!r}</v>"),
            (' t="s"', f"<v>{rng.randrange(100_000)}</v>"),
            (' t="b"', f"<v>{rng.randrange(3)}</v>"),
            (' t="e"', "<v>#DIV/0!</v>"),
            (' t="str"', f"<v>{some_text(rng)}</v>"),
            (' t="inlineStr"', f"<is>{some_item(rng)}</is>"),
            (rng.choice(["", ' t="s"', ' t="str"']), rng.choice(["", "<v/>", "<v></v>", "<v />"])),
        ]
    )
    settings = [cell_type, rng.choice(["", ' s=""', f' s="{rng.randrange(500)}"', ' cm="1"'])]
    rng.shuffle(settings)
    opening = f'<c r="{cell_name(row, column)}"{"".join(settings)}'
    content = rng.choice(FORMULAS) + content
    return f"{opening}>{content}</c>" if content else opening + rng.choice(["/>", " />", "></c>"])


def some_worksheet(rng):
    gap, rows = rng.choice(["", "\r\n  "]), []
    for row in sorted(rng.sample(range(rng.choice([30, 1_048_576])), rng.randrange(12))):
        columns = sorted(rng.sample(range(rng.choice([30, 16_384])), rng.randrange(8)))
        content = gap.join(some_cell(rng, row, column) for column in columns)
        opening = f'<row r="{row + 1}"{rng.choice(ROW_SETTINGS)}'
        rows.append(f"{opening}>{gap}{content}</row>" if content else f"{opening}/>")
    return as_some_program_writes(rng, worksheet(gap.join(rows), BEFORE, AFTER))


def as_some_program_writes(rng, markup):
    if rng.random() < 0.3:
        markup = re.sub(r"<(/?)", r"<\1x:", markup).replace("xmlns=", "xmlns:x=")
    declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
    return (rng.choice(["", declaration, "\ufeff" + declaration]) + markup).encode()


def result(reader, markup, *more):
    layout = WorksheetFacts("")
    cells = reader(io.BytesIO(markup), layout, {}, *more)
    at = cells.formula > 0
    formulas = XlsxFormulas(cells.row[at], cells.column[at], cells.formulas)
    return [part.tolist() for part in cells[:-1]], dict(formulas), layout


def test_worksheets_are_read_alike():
    for seed in SEEDS:
        markup = some_worksheet(random.Random(seed))
        assert result(scan_cells, markup) == result(read_cells, markup, ()), seed


def test_shared_strings_are_read_alike():
    for rng in map(random.Random, SEEDS):
        items = "".join(f"<si>{some_item(rng)}</si>" for _ in range(rng.randrange(30)))
        markup = as_some_program_writes(rng, f'<sst xmlns="{MAIN}" count="1">{items}</sst>')
        assert scan_strings(io.BytesIO(markup)) == read_strings(io.BytesIO(markup))


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('<c s="0" r="A1"><v>1</v></c>', 1),
        ("<c r='A1'><v>1</v></c>", 1),
        ('<c r="a1"><v>1</v></c>', 1),
        ("<c><v>1</v></c>", 1),
        ("<c r=\"A1\" t='str'><v>1</v></c>", "1"),
        ('<c r="A1"><v>1</v></c><!-- <c r="B1"><v>2</v></c> -->', 1),
        ('<c r="A1" t="str"><v><![CDATA[<v>]]></v></c>', "<v>"),
        ('<c r="A1" t="str"><v xml:space="preserve"> a</v></c>', " a"),
        ('<c r="A1"><v> 1 </v></c>', 1),
        ('<c r="A1"><v>&#49;</v></c>', 1),
        ('<c r="A1" t="b"><v>true</v></c>', True),
        ('<c r="A1"><v>1</v><extLst/></c>', 1),
        ('<c r="A1" t="inlineStr"><v>1</v><is><t>a</t></is></c>', "a"),
    ],
)
def test_unfamiliar_markup_goes_to_the_plain_reader(cell, value):
    markup = worksheet(f'<row r="1">{cell}</row>')
    with pytest.raises(BEYOND_THE_FAST_READER):
        result(scan_cells, markup.encode())
    assert cells(xlsx(markup)) == {"A1": value}


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_other_encodings_go_to_the_plain_reader(encoding):
    markup = worksheet('<row r="1"><c r="A1" t="str"><v>Ã©</v></c></row>')
    declared = f'<?xml version="1.0" encoding="{encoding}"?>{markup}'
    assert cells(xlsx(declared.encode(encoding))) == {"A1": "Ã©"}


def test_a_late_fallback_loses_no_row():
    rows = "".join(f'<row r="{row}"><c r="A{row}"><v>1</v></c></row>' for row in range(1, 31))
    assert len(cells(xlsx(worksheet(rows + "<row><c><v>1</v></c></row>")))) == 31
