"""Files whose wait comes from their many tables, rows or pages. Makers as in `fixtures`."""

import datetime as dt
import random
import zipfile

import xlsxwriter

from .fixtures import Answer, amount, count, day, html_cells, plain_workbook, put_body, write_page

NAMES = ["Order", "Customer", "Units", "Price", "Weight", "Total"]
CUSTOMERS = ("Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Willow")
DATES = {"default_date_format": "yyyy-mm-dd"}
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PAGE_ROWS, LINE, COLUMN = 30, 20, 85  # the last two in points


def orders(rng, height, first=0):
    return [
        [f"SO-{at}", rng.choice(CUSTOMERS), count(rng), amount(rng), count(rng), amount(rng)]
        for at in range(first, first + height)
    ]


def answer(rows, names=NAMES):
    return Answer([[name] for name in names], rows)


def plain_files(path, number):
    """A folder of workbooks, each a header and 50 rows."""
    rng = random.Random(0)
    path.mkdir(exist_ok=True)
    return [
        plain_workbook(path / f"orders {at:03}.xlsx", NAMES, [orders(rng, 50, 50 * at)])[0]
        for at in range(number)
    ]


def report_files(path, number):
    """A folder of workbooks, each with a title, 15 to 40 dated rows and a total."""
    rng, names, answers = random.Random(0), ["Date", "Customer", "Units", "Amount"], []
    path.mkdir(exist_ok=True)
    for at in range(number):
        makers = (day, lambda rng: rng.choice(CUSTOMERS), count, amount)
        rows = [[make(rng) for make in makers] for _ in range(rng.randint(15, 40))]
        total = ["Total", None, *(round(sum(row[n] for row in rows), 2) for n in (2, 3))]
        with xlsxwriter.Workbook(path / f"branch {at:03}.xlsx", DATES) as book:
            sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
            sheet.write(0, 0, f"Sales of branch {at}", bold)
            sheet.write_row(2, 0, names, bold)
            put_body(sheet, 3, rows, [None] * len(names), 0)
            sheet.write_row(3 + len(rows), 0, total, bold)
        answers.append(answer([*rows, total], names))
    return answers


def stacked_blocks(path, number):
    """On one sheet, each under a title and a header of its own."""
    rng = random.Random(0)
    blocks = [orders(rng, 6, 6 * at) for at in range(number)]
    with xlsxwriter.Workbook(path) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        for at, rows in enumerate(blocks):
            sheet.write(9 * at, 0, f"Depot {at}", bold)
            sheet.write_row(9 * at + 1, 0, NAMES, bold)
            put_body(sheet, 9 * at + 2, rows, [None] * len(NAMES), 0)
    return list(map(answer, blocks))


def dated_sheets(path, number):
    """A sheet a week, with that week's days across the top."""
    rng, answers = random.Random(0), []
    with xlsxwriter.Workbook(path, DATES) as book:
        for week in range(number):
            days = [dt.date(2005, 1, 3) + dt.timedelta(7 * week + at) for at in range(7)]
            rows = [[name, *(count(rng) for _ in days)] for name in CUSTOMERS]
            sheet = book.add_worksheet(f"Week {week + 1}")
            sheet.write_row(0, 0, ["Customer", *days])
            put_body(sheet, 1, rows, [None] * len(rows[0]), 0)
            answers.append(answer(rows, ["Customer", *map(str, days)]))
    return answers


def html_table(path, height):
    rows = [row[:4] for row in orders(random.Random(0), height)]
    lines = (f"<tr>{html_cells(row)}</tr>" for row in [NAMES[:4], *rows])
    write_page(path, ["<table>", *lines, "</table>"])
    return [answer(rows, NAMES[:4])]


def word_table(path, height):
    """The same table as `html_table` makes."""
    rows = [row[:4] for row in orders(random.Random(0), height)]
    cell = '<w:tc><w:tcPr><w:tcW w:w="2000"/></w:tcPr><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>'
    lines = (f"<w:tr>{''.join(map(cell.format, row))}</w:tr>" for row in [NAMES[:4], *rows])
    body = f"<w:body><w:tbl>{''.join(lines)}</w:tbl></w:body>"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        main = '<Relationship Id="main" Type="x/officeDocument" Target="word/document.xml"/>'
        package.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        package.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}">{body}</w:document>')
    return [answer(rows, NAMES[:4])]


def ruled_pdf(path, pages):
    """One table that runs on over the pages, with its header on each."""
    rows = orders(random.Random(0), pages * PAGE_ROWS)
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(pages))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{kids}]/MediaBox[0 0 595 700]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for start in range(0, len(rows), PAGE_ROWS):
        drawing = "\n".join(
            f"{(x := 40 + COLUMN * column)} {(y := 640 - LINE * row)} {COLUMN} {LINE} re S "
            f"BT /F 10 Tf {x + 4} {y + 6} Td ({value}) Tj ET"
            for row, values in enumerate([NAMES, *rows[start : start + PAGE_ROWS]])
            for column, value in enumerate(values)
        )
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>{contents}>>")
        objects.append(f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream")
    text, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    path.write_bytes((text + index + trailer).encode())
    return [answer(rows)]
