import csv
import io
import random

import pytest

from core import Settings, UnreadableInput, read_tables
from core.document import open_document
from core.model.places import cell_name
from tests.readers.workbooks import cells, first_sheet, remarks

PRICES = [["Item", "Price", "Code"], ["Tea, green", "75,20", "0042"], ["None", "3,10", "NA"]]


def named(rows):
    slots = ((r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
    return {cell_name(row, column): value for row, column, value in slots if value}


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read_with(data, **settings):
    return open_document(data, Settings(**settings)).sheets[0]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_separators_line_ends_and_quoting(separator, line_end, quoting):
    text = written(PRICES, delimiter=separator, lineterminator=line_end, quoting=quoting)
    sheet = first_sheet(text.encode())
    assert (cells(sheet), sheet.doubts) == (named(PRICES), ())


@pytest.mark.parametrize("separator", ",;\t|")
def test_titles_above_and_notes_below_keep_their_lines(separator):
    above, below = [["Prices"], ["March 2024"], ["In euros"], []], [[], ["Source: our shop"]]
    rows = [*above, *PRICES, *below]
    assert cells(written(rows, delimiter=separator).encode()) == named(rows)


def test_whatever_the_csv_module_writes_is_read_back():
    pieces = ["a", "é", " ", '"', '""', ",", ";", "\t", "\n", "\r\n", "0"]
    for rng in map(random.Random, range(200)):
        rows = [
            ["".join(rng.choices(pieces, k=rng.randrange(4))) for _ in range(rng.randint(2, 4))]
            for _ in range(4)
        ]
        sheet = read_with(written(rows).encode(), csv_separator="comma", encoding="utf-8")
        assert cells(sheet) == named(rows)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("sep=;\na,b;c", [["a,b", "c"]]),
        ("sep=^\r\na^b", [["a", "b"]]),
        ("Price\n75,20\n3,10", [["Price"], ["75,20"], ["3,10"]]),
        ("75,20;3,10\n1,5;2,5", [["75,20", "3,10"], ["1,5", "2,5"]]),
        ("Jan,Feb\n1,200\n3,400", [["Jan", "Feb"], ["1", "200"], ["3", "400"]]),
        ("id,tags\n1,a;b;c\n2,d;e", [["id", "tags"], ["1", "a;b;c"], ["2", "d;e"]]),
        ('a,b\n5" pipe,2\n6" pipe,3', [["a", "b"], ['5" pipe', "2"], ['6" pipe', "3"]]),
        ('a,b\n1,   "x,y" ', [["a", "b"], ["1", "x,y"]]),
        ("a,b\n1\n2,3,4", [["a", "b"], ["1"], ["2", "3", "4"]]),
        ("```csv\r\na,b\r\n1,2\r\n```\r\n", [["a", "b"], ["1", "2"]]),
        ("BMI,Age\n22,31", [["BMI", "Age"], ["22", "31"]]),
        ("id,body\n1,<table><td>x", [["id", "body"], ["1", "<table><td>x"]]),
    ],
)
def test_awkward_files(text, rows):
    sheet = first_sheet(text.encode())
    assert (cells(sheet), sheet.doubts) == (named(rows), ())


def test_the_end_mark_of_old_programs_is_no_value():
    assert cells(b"a,b\r\n" * 40 + b"\x1a") == named(["ab"] * 40)


def test_an_unclosed_quote_swallows_nothing_and_is_pointed_out():
    sheet = first_sheet(b'a,b\n"open,2\nc,3')
    assert cells(sheet) == named([["a", "b"], ['"open', "2"], ["c", "3"]])
    assert "opens in A2" in remarks(sheet)


def test_commas_that_can_be_read_two_ways_are_pointed_out_and_can_be_settled():
    assert "set Separator to comma" in remarks(first_sheet(b"1,2\n3,4"))
    settled = read_with(b"1,2\n3,4", csv_separator="comma")
    assert (cells(settled), settled.doubts) == (named(["12", "34"]), ())


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((one, "Name,Größe\n東京,é") for one in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("utf-16-le", "Name,Size\nécole,3"),
        ("cp1252", "Prénom,Ville\nFrançoise,Besançon\nHélène,Sète"),
        ("cp1250", "Imię,Miasto\nŁukasz,Łódź\nMałgorzata,Gdańsk"),
        ("cp1251", "Имя,Город\nАнна,Москва\nИван,Казань"),
        ("cp932", "名前,数\n①りんご,3\n髙橋,4"),
        ("euc_jp", "名前,数\nりんご,3\nみかん,4"),
        ("gb18030", "姓名,城市\n张伟,北京\n李娜,上海"),
        ("big5", "姓名,城市\n陳大文,臺北\n林美玲,高雄"),
        ("cp949", "이름,도시\n김민수,서울\n이영희,부산"),
    ],
)
def test_usual_encodings(encoding, text):
    assert cells(text.encode(encoding)) == named(line.split(",") for line in text.splitlines())


def test_a_letter_far_down_decides_the_encoding():
    sheet = first_sheet(b"name,n\n" + b"plain,1\n" * 40_000 + "Zoë,2".encode())
    assert "Zoë" in sheet.texts.to_pylist()


@pytest.mark.parametrize(
    ("end", "is_cut"),
    [
        *((end, True) for end in ("2026-01-04,Oat", "2026-01-04,", "2026-0")),
        *((end, False) for end in ("2026-01-04,Oat\n", "Total,9", "Exported on 5 May", "3 rows")),
    ],
)
def test_a_file_that_ends_in_the_middle_of_a_row_says_so(end, is_cut):
    text = "Day,Item,Sold\n" + "".join(f"2026-01-0{day},Tea,3\n" for day in (1, 2, 3)) + end
    assert ("it may be cut off" in remarks(first_sheet(text.encode()))) == is_cut


def test_an_encoding_that_does_not_fit_is_named():
    with pytest.raises(UnreadableInput, match="can't be read as utf-8"):
        read_with("é,b".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("text", ["word", "7", "a,b,c", "a\nb\nc", "1\n2\n3", "A sentence. Two."])
def test_any_content_gives_a_table(text):
    (table,) = read_tables(text.encode())
    assert len(table.ledger) == len(cells(text.encode()))


def test_a_code_guarded_for_excel_is_its_text():
    sheet = first_sheet(b'Code,Sum\n="0042",=1+1\n"=""0043""",="a"&"b"\n')
    assert cells(sheet) == named([["Code", "Sum"], ["0042", "=1+1"], ["0043", '="a"&"b"']])
