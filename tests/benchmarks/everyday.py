"""Files whose wait comes from their many tables, rows or pages. Makers as in `fixtures`."""

import random

import xlsxwriter

from .fixtures import Answer, amount, count, plain_workbook

NAMES = ["Order", "Customer", "Units", "Price", "Weight", "Total"]
CUSTOMERS = ("Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Willow")
PAGE_ROWS, LINE, COLUMN = 30, 20, 85  # the last two in points


def orders(rng, height, first=0):
    return [
        [f"SO-{at}", rng.choice(CUSTOMERS), count(rng), amount(rng), count(rng), amount(rng)]
        for at in range(first, first + height)
    ]


def answer(rows, names=NAMES):
    return Answer([[name] for name in names], rows)


def small_sheets(path, number):
    rng = random.Random(0)
    return plain_workbook(path, NAMES, [orders(rng, 20, 20 * at) for at in range(number)])


def stacked_tables(path, number):
    """On one sheet, each under a title and with a last column of its own."""
    rng, answers = random.Random(0), []
    with xlsxwriter.Workbook(path) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        for at in range(number):
            names, rows = [*NAMES[:-1], f"Total of depot {at}"], orders(rng, 8, 8 * at)
            sheet.write(12 * at, 0, f"Depot {at}", bold)
            sheet.write_row(12 * at + 1, 0, names, bold)
            for row, values in enumerate(rows, 12 * at + 2):
                sheet.write_row(row, 0, values)
            answers.append(answer(rows, names))
    return answers


def many_files(path, number):
    """A folder of workbooks of one kind."""
    rng = random.Random(0)
    path.mkdir(exist_ok=True)
    return [
        plain_workbook(path / f"orders {at:03}.xlsx", NAMES, [orders(rng, 50, 50 * at)])[0]
        for at in range(number)
    ]


def regular_csv(path, height, ragged=False):
    """Rows end in up to three blanks, which a ragged file leaves out with their commas."""
    rng = random.Random(0)
    rows = [row[: rng.randint(3, 6)] for row in orders(rng, height)]
    full = [[*row, None, None, None][: len(NAMES)] for row in rows]
    lines = (
        [("" if value is None else str(value)) for value in row]
        for row in [NAMES, *(rows if ragged else full)]
    )
    path.write_text("".join(",".join(line) + "\n" for line in lines))
    return [answer(full)]


def ragged_csv(path, height):
    return regular_csv(path, height, ragged=True)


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
