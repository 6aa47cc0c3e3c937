import pickle

import pytest

from tests.readers.workbooks import (
    first_sheet,
    ods,
    ods_cell,
    ods_row,
    ods_table,
    worksheet,
    xlsx,
    xml2003,
    xml2003_cell,
)

ROWS = (
    '<row r="1"><c r="A1"><v>2</v></c><c r="B1"><f>IF(A1&gt;1,"a",$A$1)</f><v>1</v></c></row>'
    '<row r="2"><c r="A2"><f t="shared" ref="A2:B3" si="4">SUM(A$1:A1)</f><v>2</v></c>'
    '<c r="B2"><f t="shared" si="4"/><v>1</v></c></row>'
    '<row r="3"><c r="B3"><f t="shared" si="4"></f><v>2</v></c></row>'
)


@pytest.mark.parametrize("unfamiliar", ["", "<!-- for the plain reader -->"])
def test_a_shared_formula_is_shifted_to_each_cell(unfamiliar):
    sheet = first_sheet(xlsx(worksheet(ROWS + unfamiliar)))
    assert dict(pickle.loads(pickle.dumps(sheet)).formulas) == {
        (0, 1): '=IF(A1>1,"a",$A$1)',
        (1, 0): "=SUM(A$1:A1)",
        (1, 1): "=SUM(B$1:B1)",
        (2, 1): "=SUM(B$1:B2)",
    }
    assert sheet.formulas.get((0, 0)) is None


def test_open_document_formulas_are_spelled_as_in_excel():
    formula = 'table:formula="of:=SUM([.B2:.$B$4];[$Costs.A1])&amp;&quot;;&quot;"'
    sheet = first_sheet(ods(ods_table(ods_row(ods_cell("a"), ods_cell("3", formula)))))
    assert dict(sheet.formulas) == {(0, 1): '=SUM(B2:$B$4,Costs!A1)&";"'}


def test_r1c1_formulas_are_spelled_as_in_excel():
    cell = xml2003_cell("3", "Number", 'ss:Index="2" ss:Formula="=ROUND(SUM(R[-3]C:R4C2),RC[1])"')
    sheet = first_sheet(xml2003(f'<Row ss:Index="5">{cell}</Row>'))
    assert dict(sheet.formulas) == {(4, 1): "=ROUND(SUM(B2:$B$4),C5)"}
