"""Small tables for the tests of values: a column of labels, and the columns under test."""

import io

import xlsxwriter

from tests.layout.drawn import all_tables


def page(**columns):
    head = "".join(f"<th>{name}</th>" for name in columns)
    rows = (
        f"<tr><td>Item {'i' * n}</td>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>"
        for n, row in enumerate(zip(*columns.values(), strict=True))
    )
    return (
        f"<meta charset=utf-8><table><tr><th>Item</th>{head}</tr>{''.join(rows)}</table>".encode()
    )


def workbook(cells, *number_formats, name="Value"):
    """The formats go round the cells in turn."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Item", name], book.add_format({"bold": True}))
        formats = [book.add_format({"num_format": code}) for code in number_formats or [""]]
        for n, cell in enumerate(cells):
            sheet.write(n + 1, 0, f"Item {'i' * n}")
            sheet.write(n + 1, 1, cell, formats[n % len(formats)])
    return file.getvalue()


def table_of(data, *changes, **settings):
    return all_tables(data, *changes, **settings)[0]


def answered(data, answer):
    return table_of(data, *answer.corrections, *answer.actions, **answer.settings)


def values(table, column=1):
    return table.typed[column].values.to_pylist()


def columns(table):
    """All but the labels."""
    return {name: values(table, at) for at, name in enumerate(table.names) if at}
