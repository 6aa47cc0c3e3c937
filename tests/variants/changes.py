"""Changes to a sheet after which the right answer is still known. Each gives None if it can't."""

from dataclasses import replace

from core.model.places import Box
from core.model.sheet import Kind, Style

from .sheets import BOLD, PLAIN, Case, Cell, Known, cell

FIELDS = (
    ("Project:", "Harbour depot"), ("Date", "2024-05-17"), ("Prepared by", "J. Moreno"),
    ("Exchange rate", 1.0825), ("Kostenstelle", 4711), ("Week starting:", "13.05.2024"),
    ("Opening stock", 1250), ("部门：", "销售部"), ("Tax rate", 0.19),
    ("Responsable", "Lucía Vidal"),
)  # fmt: skip
LEGENDS = (
    ("Done", "In progress", "Late"), ("H = holiday", "S = sick"), ("Key:", "Paid", "Open"),
    ("Легенда", "план", "факт"), ("P - present", "A - absent", "L - leave"),
)  # fmt: skip
TITLES = ("Stock list", "Overview of the second quarter", "Preisliste 2024", "月度汇总表", "DRAFT")
SIGNATURES = (
    (("Prepared by", "Checked by", "Approved by"), ("A. Novak", "R. Singh", "M. Costa")),
    (("Директор", "____________", "Иванов И.И."), ("Бухгалтер", "____________", "Петрова А.А.")),
    (("制表人：王芳", "审核：李强", "日期：2024-05-17"),),
    (("Mengetahui,", "Bandung, 17 Mei 2024"), ("Kepala", "Bendahara"), ("Budi S.", "Sari W.")),
    (("..................", ".................."), ("Datum", "Unterschrift")),
    (("Signature:", "Date:", "2024-05-17"),),
)  # fmt: skip
GROUPS = (
    ("North", "South", "East", "West", "Central", "Islands"),
    ("Chairs", "Desks", "Lamps", "Shelves", "Rugs", "Sofas"),
    ("Ana", "Bert", "Chen", "Dara", "Emil", "Fay"),
)


def _records(case):
    """The rows with a label and numbers, of a table that has enough of them."""
    rows = [row for row in case.table.data if _numbers(case, row)]
    return rows if len(rows) >= 4 else []


def _numbers(case, row):
    return [c for c in case.filled(row)[1:] if case.cells[row, c].kind == Kind.NUMBER]


def _renumbered(case, random, number):
    rows = _records(case)
    if not rows or len(_numbers(case, rows[0])) < 2:
        return None
    first = rows[: random.randint(1, min(8, len(rows) - 2))]
    return case.putting(
        {
            (row, c): case.cells[row, c]._replace(value=number(row))
            for row in first
            for c in _numbers(case, row)
        }
    )


def unchanged(case, random, other):
    return case


def equal_values(case, random, other):
    values = [random.choice((0, 1, 8, 100, 2.5, 1200, 2000)) for _ in range(2)]
    return _renumbered(case, random, lambda row: values[row % 2])


def equal_words(case, random, other):
    rows = [row for row in case.table.data if len(case.filled(row)) > 3]
    if len(rows) < 5:
        return None
    word, keep = random.choice(("Yes", "TBD", "OFF", "pending", "✓", "нет")), random.randint(1, 2)
    first = rows[: random.randint(1, min(8, len(rows) // 2))]
    places = [(row, c) for row in first for c in case.filled(row)[keep:]]
    return case.putting({at: case.cells[at]._replace(kind=Kind.TEXT, value=word) for at in places})


def like_years(case, random, other):
    return _renumbered(case, random, lambda row: random.randint(1900, 2090))


def _above(case, values, start, styles):
    top, columns = case.table.box.top, case.table.columns
    if len(columns) <= len(values) + 1:
        return None
    start = min(start, len(columns) - len(values))
    cells = map(cell, values, styles)
    return case.moved(1, row=top).putting(
        {(top, columns[start + n]): one for n, one in enumerate(cells)}
    )


def field_on_header(case, random, other):
    values = [part for field in random.sample(FIELDS, random.choice((1, 1, 2))) for part in field]
    styles = [random.choice((PLAIN, BOLD)), PLAIN] * 2
    return _above(case, values, random.choice((0, 0, 1, 2, 99)), styles)


def legend_on_header(case, random, other):
    styles = [Style(fill=name) for name in random.choice((("a", "b", "c"), ("", "", "")))]
    return _above(case, random.choice(LEGENDS), random.choice((0, 2, 99)), styles)


def title_on_header(case, random, other):
    styles = [random.choice((PLAIN, BOLD, Style(bold=True, size=16)))]
    return _above(case, [random.choice(TITLES)], random.choice((0, 1, 2, 99)), styles)


def closed_up(case, random, other):
    """The empty rows between the header and what stands above it go."""
    top = case.table.box.top
    ends = [r + one.height for (r, _), one in case.cells.items() if one.kind and r < top]
    if not ends or max(ends) >= top:
        return None
    cells = {at: one for at, one in case.cells.items() if not max(ends) <= at[0] < top}
    return replace(case, cells=cells).moved(max(ends) - top, row=top)


def _titled(case, title):
    box = case.table.box
    return case.putting({(box.top - 1, box.left): cell(title, BOLD)}) if title else case


def side_by_side(case, random, other):
    titles = random.choice((("", ""), random.sample(TITLES, 2)))
    left = case.alone(2)
    right = other.alone(2, left.table.box.right + random.randint(2, 3))
    return _titled(left, titles[0]).beside(_titled(right, titles[1]))


def one_above_another(case, random, other):
    titles = random.choice((("", ""), random.sample(TITLES, 2)))
    upper = case.alone(2)
    lower = other.alone(upper.table.box.bottom + random.randint(2, 4) + bool(titles[1]))
    return _titled(upper, titles[0]).beside(_titled(lower, titles[1]))


def pivot_tables(case, random, other):
    """Three summaries of one sum, side by side."""
    whole, same_header, result = random.randint(900, 9000), random.random() < 0.6, None
    for n, group in enumerate(GROUPS):
        labels = group[: random.randint(3, 6)]
        parts = [random.randint(10, 150) for _ in labels[1:]]
        header = "Row Labels" if same_header else ("Region", "Product", "Seller")[n]
        rows = [(header, "Sum of Sales"), *zip(labels, [*parts, whole - sum(parts)], strict=True)]
        rows.append(("Grand Total", whole))
        cells = {(r, c): cell(value) for r, row in enumerate(rows) for c, value in enumerate(row)}
        one = Case(cells, (Known(Box(0, 0, len(rows) - 1, 1), 1),))
        one = one.alone(2, result.tables[-1].box.right + random.randint(2, 3) if result else 0)
        result = result.beside(one) if result else one
    return result


def empty_rows(case, random, other):
    rows = [row for row in case.table.data if len(case.filled(row)) > 1][2:]
    if len(rows) < 3:
        return None
    return case.moved(random.choice((2, 4, 12, 30)), row=random.choice(rows[:-1]))


def empty_columns(case, random, other):
    columns = case.table.columns
    if len(columns) < 3:
        return None
    at = random.choice(columns[1:])
    styles = {row: one.style for (row, column), one in case.cells.items() if column == at - 1}
    blanks = {(row, at + n): Cell(Kind.BLANK, "", styles[row]) for row in styles for n in (0, 1)}
    return case.moved(across=2, column=at).putting(blanks)  # as Excel inserts them


def items_without_value(case, random, other):
    rows, table = _records(case), case.table
    if (
        len(rows) < 6
        or len(rows) != table.rows
        or any(one.height > 1 for one in case.cells.values())
    ):
        return None
    cells = {}
    for row in random.sample(rows[:-1], random.randint(1, min(3, len(rows) // 4))):
        wordy = [c for c in case.filled(row)[:2] if case.cells[row, c].kind == Kind.TEXT]
        if not wordy or case.cells[row, wordy[0]].style.bold:
            return None
        for c in case.filled(row):
            if c > wordy[0]:
                cells[row, c] = case.cells[row, c]._replace(kind=Kind.BLANK, value="")
    return case.putting(cells)


def _with_nothing_below(case):
    return case.within(Box(0, 0, case.table.box.bottom, 999))


def signatures(case, random, other):
    lines, columns = random.choice(SIGNATURES), case.table.columns
    if len(columns) < len(lines[0]) or not _records(case):
        return None
    top, step = case.table.box.bottom + random.randint(1, 3), len(columns) // len(lines[0])
    return _with_nothing_below(case).putting(
        {
            (top + r, columns[c * step]): cell(text)
            for r, line in enumerate(lines)
            for c, text in enumerate(line)
        }
    )


def side_sums(case, random, other):
    rows, left = _records(case), case.table.box.right + random.randint(2, 3)
    if not rows:
        return None
    labels = random.choice((("Total",), ("Paid", "Open", "Total"), ("Average", "Highest")))
    top = random.choice((rows[0] - 1, rows[0], rows[1]))
    cells = {(top + r, left): cell(label) for r, label in enumerate(labels)}
    cells |= {(top + r, left + 1): cell(random.randint(100, 99999) / 4) for r in range(len(labels))}
    return case.within(Box(0, 0, 2**20, case.table.box.right)).putting(cells)


def column_numbers(case, random, other):
    table, form = case.table, random.choice((None, None, "({})", "[{}]"))
    named = sorted({c for row in range(table.box.top, table.data[0]) for c in case.filled(row)})
    counting = any(
        case.cells[row, c].value in (3, "3", "(3)")
        for row in range(table.box.top, table.data[0])
        for c in case.filled(row)
    )
    if len(named) < 4 or counting:
        return None
    row = table.data[0]
    cells = {(row, c): cell(form.format(n) if form else n) for n, c in enumerate(named, 1)}
    return case.moved(1, row=row).putting(cells).knowing(header=table.header + 1)


def cover_sheet(case, random, other):
    fields = random.sample(FIELDS, random.randint(3, 6))
    cells = {(1, 1): cell(random.choice(TITLES), Style(bold=True, size=20))}
    style, step = random.choice((PLAIN, BOLD)), random.randint(1, 2)
    for n, (label, value) in enumerate(fields):
        cells |= {(4 + n * step, 1): cell(label, style), (4 + n * step, 2): cell(value)}
    name = random.choice(("Sheet1", "Title", "Deckblatt", "Portada", "Documentation", "封面"))
    return replace(case, cover=Case(cells, (), name)) if len(case.table.data) > 4 else None


CHANGES = (
    *(unchanged, equal_values, equal_words, like_years, column_numbers),
    *(field_on_header, legend_on_header, title_on_header, closed_up),
    *(side_by_side, pivot_tables, one_above_another, empty_rows, empty_columns),
    *(items_without_value, signatures, side_sums, cover_sheet),
)
