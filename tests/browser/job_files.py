"""Invented files for everyday jobs, each set with the rows that it should make."""

import calendar
import datetime as dt
import io
import random

import openpyxl
from openpyxl.styles import Alignment, Font

GOODS = ["Kettle", "Teapot", "Tray", "Jug", "Whisk", "Ladle"]
BUYERS = ["Alder Cafe", "Moss Hotel", "Quay Deli", "Wren School"]


def workbook(sheets, dress=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        dress(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def bold_row(number):
    def dress(sheet):
        for cell in sheet[number]:
            cell.font = Font(bold=True)

    return dress


def invoices(count):
    dice, files, wanted = random.Random(1), {}, []
    for number in range(count):
        code, buyer = f"K-{700 + number}", dice.choice(BUYERS)
        date = dt.datetime(2025, 1, 6) + dt.timedelta(days=9 * number)
        lines = [(item, dice.randint(1, 9), dice.randint(300, 4000) / 100) for item in GOODS]
        lines = [(*one, round(one[1] * one[2], 2)) for one in lines[: dice.randint(3, 6)]]
        net = round(sum(line[-1] for line in lines), 2)
        tax = round(net / 5, 2)
        rows = [
            ["Kiln Kitchenware"],
            [],
            ["Bill to:", None, "Invoice no:", code],
            [buyer, None, "Date:", date],
            [],
            ["Item", "Qty", "Price", "Amount"],
            *lines,
            [None, None, "Subtotal", net],
            [None, None, "VAT 20%", tax],
            [None, None, "Total due", round(net + tax, 2)],
            [],
            ["Please pay within 30 days."],
        ]
        files[f"scan {number:02}.xlsx"] = workbook({"Invoice": rows}, bold_row(6))
        wanted += [(code, date, buyer, line[0], line[-1]) for line in lines]
    return files, wanted


def months():
    dice, files, wanted = random.Random(2), {}, []
    for number, month in enumerate(calendar.month_name[1:]):
        header = ["Product", "Buyer", "Qty" if number < 6 else "Quantity", "Amount"]
        lines = [
            [one, dice.choice(BUYERS), dice.randint(1, 40), dice.randint(50, 900)] for one in GOODS
        ]
        discount = [None] * 6 if number < 10 else [dice.randint(1, 9) for _ in lines]
        rows = [
            [f"Orders {month} 2025"],
            [],
            header + ["Discount"] * (number >= 10),
            *([*line, off] for line, off in zip(lines, discount, strict=True)),
            ["Total", None, None, sum(line[-1] for line in lines)],
        ]
        files[f"Orders {month[:3]}.xlsx"] = workbook({"Orders": rows}, bold_row(3))
        wanted += [(month, *line[2:], off) for line, off in zip(lines, discount, strict=True)]
    return dict(sorted(files.items())), wanted


def statistics():
    tree = {"Land": ["Bus", "Rail", "Tram"], "Water": ["Ferry", "Barge"]}
    dice, wanted = random.Random(3), []
    sheets = {
        "Contents": [["Journeys in three regions"], [], ["Tables 1 to 3 have a region each."]]
    }

    def line(label, parts):
        return [label, *map(sum, zip(*(part[1:] for part in parts), strict=True))]

    for number, region in enumerate(["North", "South", "West"], 1):
        groups, body = [], []
        for group, kinds in tree.items():
            details = []
            for kind in kinds:
                details.append([kind])
                for year in (2023, 2024):
                    day, night = dice.randint(2000, 9000), dice.randint(100, 1900)
                    details[-1] += [day + night, day, night]
                    wanted += [(region, group, kind, year, "Day", day)]
                    wanted += [(region, group, kind, year, "Night", night)]
            groups.append(line(group, details))
            body += [groups[-1], *details]
        sheets[f"Table {number}"] = [
            [f"Table {number}: Journeys by means and time, {region}"],
            [],
            ["Means", 2023, None, None, 2024],
            [None, *["Total", "Day", "Night"] * 2],
            line("All means", groups),
            *body,
            [],
            ["Source: invented figures"],
        ]

    def dress(sheet):
        if sheet.title != "Contents":
            for merged in ("A3:A4", "B3:D3", "E3:G3"):
                sheet.merge_cells(merged)
            for [cell] in sheet["A6:A12"]:
                cell.alignment = Alignment(indent=1 if cell.value in tree else 2)

    return {"journeys.xlsx": workbook(sheets, dress)}, wanted


WIKI = """<meta charset=utf-8><table class=wikitable>
<tr><th>Tower<th>Height<th>Sway (cm)<th>Cost<th>Visitors
<tr><td>Ash<td>310&nbsp;m (1,017&nbsp;ft)<td>41.5 ± 1.4<td>$1.2 billion<td>1,204,000<sup>[2]</sup>
<tr><td>Elm<td>244&nbsp;m (801&nbsp;ft)<td>30.2 ± 0.8<td>$850 million<td>86,100†
<tr><td>Oak<td>198&nbsp;m (650&nbsp;ft)<td>22.9<td>$2 billion<td>N/A
<tr><td>Yew<td>150&nbsp;m (492&nbsp;ft)<td>18.1 ± 0.5<td>$90 million<td>45,000</table>"""
