"""Large files, made from a seed. Each maker writes its file and returns the tables in it."""

import datetime as dt
import random
from itertools import groupby
from typing import NamedTuple

import xlsxwriter

WORDS = ("受注", "出荷", "検品", "請求", "入金", "返品", "棚卸", "発注", "承認", "取消")
WIDE_COLUMNS, ROWS_BETWEEN_GAPS = 155, 1000


class Answer(NamedTuple):
    paths: list  # the header levels of each column
    rows: list


def word(rng):
    return rng.choice(WORDS)


def phrase(rng):
    return f"{word(rng)}伝票（倉庫{rng.randrange(3000)}）"


def prose(rng, length):
    words = ("the", "parcel", "came", "late", "and", "nobody", "could", "say", "why")
    return " ".join(rng.choices(words, k=length // 3))[: length - 1] + "."


def count(rng):
    return rng.randrange(100_000)


def amount(rng):
    return rng.randrange(-100_000, 10_000_000) / 100


def day(rng):
    return dt.date(2021, 4, 1) + dt.timedelta(rng.randrange(2000))


def half_empty(rng, makers):
    return [make(rng) if rng.getrandbits(1) else None for make in makers]


def runs(values):
    """The first and last position of each run of equal values, and the value."""
    first = 0
    for value, run in groupby(values):
        last = first + len(list(run)) - 1
        yield first, last, value
        first = last + 1


def put(sheet, top, left, bottom, right, value, style=None):
    if (top, left) == (bottom, right):
        sheet.write(top, left, value, style)
    else:
        sheet.merge_range(top, left, bottom, right, value, style)


def put_header(sheet, top, paths, style):
    """Groups are merged across, and a path with few levels is merged down."""
    depth = max(map(len, paths))
    for level in range(depth):
        for left, right, levels in runs(path[: level + 1] for path in paths):
            if len(levels) > level:
                bottom = depth - 1 if levels == paths[left] else level
                put(sheet, top + level, left, top + bottom, right, levels[-1], style)


def put_body(sheet, top, rows, styles, merged_columns):
    """In the first `merged_columns`, equal values are merged down."""
    for column, values in enumerate(zip(*rows, strict=True)):
        if column < merged_columns:
            for first, last, value in runs(values):
                put(sheet, top + first, column, top + last, column, value, styles[column])
        else:
            sheet.write_column(top, column, values, styles[column])


def wide_workbook(path, height):
    """Two sheets of bordered cells, under a title and a merged header of four levels."""
    rng, answers = random.Random(0), []
    pattern = (word, count, word, amount, phrase, day, word, count, amount)
    makers = [pattern[at % len(pattern)] for at in range(WIDE_COLUMNS - 3)]
    paths = [["部門"], ["担当", "班"], ["担当", "作業名"]] + [
        [f"業務{at // 38 + 1}", f"工程{at // 19 + 1}", WORDS[at % 19 // 4], f"明細{at + 1}"]
        for at in range(len(makers))
    ]
    with xlsxwriter.Workbook(path) as book:
        formats = {amount: "#,##0.00", day: "yyyy/mm/dd"}
        styles = [
            book.add_format({"border": 1, "num_format": formats.get(make, "General")})
            for make in (word, word, word, *makers)
        ]
        head = book.add_format({"border": 1, "bold": True, "bg_color": "#E2EFDA"})
        for name in ("上期", "下期"):
            sheet = book.add_worksheet(name)
            put(
                sheet, 1, 0, 1, len(paths) - 1, f"作業一覧　{name}", book.add_format({"bold": True})
            )
            put_header(sheet, 3, paths, head)
            rows = [
                [f"部門{at // 50}", f"第{at // 10}班", f"作業_{at}", *half_empty(rng, makers)]
                for at in range(height)
            ]
            for gaps, start in enumerate(range(0, height, ROWS_BETWEEN_GAPS)):
                top = 7 + start + gaps
                if gaps:
                    sheet.write_row(top - 1, 0, [None] * len(paths), styles[0])
                put_body(sheet, top, rows[start : start + ROWS_BETWEEN_GAPS], styles, 2)
            answers.append(Answer(paths, rows))
    return answers


def plain_workbook(path, names, sheets, merged_columns=0):
    """A table a sheet, with one bold header row."""
    with xlsxwriter.Workbook(path) as book:
        bold = book.add_format({"bold": True})
        for rows in sheets:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, names, bold)
            put_body(sheet, 1, rows, [None] * len(names), merged_columns)
    return [Answer([[name] for name in names], rows) for rows in sheets]


def commented_scores(path, height):
    """A survey as CSV: a comment of 900 characters beside 60 scores."""
    rng = random.Random(0)
    names = ["Person", "Comment", *(f"Score {at + 1}" for at in range(60))]
    rows = [
        [f"P-{at}", prose(rng, 900), *rng.choices(range(1, 11), k=len(names) - 2)]
        for at in range(height)
    ]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in [names, *rows]))
    return [Answer([[name] for name in names], rows)]


def untidy_sales(path, height):
    """As CSV: regions typed once, lists of tags, and months across."""
    rng = random.Random(0)
    names = ["Region", "Shop", "Tags", "Jan", "Feb", "Mar", "Apr", "May", "Jun"]
    rows = []
    for at in range(height):
        region, tags = None if at % 10 else f"Region {at}", rng.sample(WORDS, rng.randint(1, 3))
        rows.append([region, f"Shop {at}", ";".join(tags), *(count(rng) for _ in names[3:])])
    lines = (",".join("" if cell is None else str(cell) for cell in row) for row in [names, *rows])
    path.write_text("\n".join(lines), encoding="utf-8")
    return [Answer([[name] for name in names], rows)]


def merged_terms(path, height):
    """Texts of 4,000 characters, each merged down 1,000 rows."""
    rng = random.Random(0)
    terms = [prose(rng, 4000) for _ in range(0, height, 1000)]
    rows = [[terms[at // 1000], word(rng), count(rng)] for at in range(height)]
    return plain_workbook(path, ["Terms", "Task", "Count"], [rows], merged_columns=1)


def html_cells(values, tag="td"):
    return "".join(f"<{tag}>{'' if value is None else value}</{tag}>" for value in values)


def long_page(path, height):
    """One table of twenty columns under two header rows. The first column spans ten rows."""
    rng, groups = random.Random(0), [f"Depot {letter}" for letter in "ABCDEF"]
    leaves = ["Task", "Count", "Amount"]
    makers = (word, count, amount) * len(groups)
    rows = [[f"Area {at // 10}", f"Shop {at}", *half_empty(rng, makers)] for at in range(height)]
    top = "<th rowspan=2>Area</th><th rowspan=2>Shop</th>" + "".join(
        f"<th colspan={len(leaves)}>{group}</th>" for group in groups
    )
    lines = [f"<thead><tr>{top}</tr><tr>{html_cells(leaves * len(groups), 'th')}</tr></thead>"]
    for first, last, area in runs(row[0] for row in rows):
        for at in range(first, last + 1):
            spanning = f"<td rowspan={last - first + 1}>{area}</td>" if at == first else ""
            lines.append(f"<tr>{spanning}{html_cells(rows[at][1:])}</tr>")
    write_page(path, ["<table>", *lines, "</table>"])
    return [Answer([["Area"], ["Shop"], *([g, leaf] for g in groups for leaf in leaves)], rows)]


def many_tables(path, number):
    rng, names = random.Random(0), ["Task", "Count", "Amount"]
    tables = [[[phrase(rng), count(rng), amount(rng)] for _ in range(5)] for _ in range(number)]
    lines = []
    for rows in tables:
        body = "".join(f"<tr>{html_cells(row)}</tr>" for row in rows)
        lines.append(f"<table><tr>{html_cells(names, 'th')}</tr>{body}</table>")
    write_page(path, lines)
    return [Answer([[name] for name in names], rows) for rows in tables]


def write_page(path, lines):
    path.write_text("\n".join(["<!DOCTYPE html><meta charset=utf-8>", *lines]), encoding="utf-8")
