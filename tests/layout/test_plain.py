"""Plain tables with odd rows. A row is never taken out of one without a word."""

import pytest

from tests.layout.drawn import only, tables


@pytest.mark.parametrize(
    "text",
    [
        "Name,Comment\nAda,fine\nBo,late\nChristopher Alexander Montgomery,",
        "Item,Where\nLamp,Hall\nKey,Drawer\nSource,Shop\nNote,LessonTable",
        "Name,Phone,Town\nAda,,\nBo,123,Looe\nCy,456,Oban",
        "Name,Score,Age\nAda,,\nBo,1,3\nCy,,\nDi,4,5\nEd,6,7",
        "Name,Score,Age\nAda,absent,unknown\nBo,1,3\nCy,2,5\nDi,4,5",
        "Item,Jan,Feb,Mar\nRent,2000,2000,2000\nFood,312,280,455\nFuel,80,95,60",
        "a,b,c,d\n1,2,3,4\n5,3,3,1\n2,2,5,4",
        "Site,Visits\nhttps://a.example,4\nhttps://b.example,9\nhttps://c.example,",
        "Word,Count\nNext,4\nPrevious,9\nContents,2",
        "Day,Hens,Ducks,Note\nMon,3,5,\nTue,4,6,\n,,,a fox came by in the night and took two",
    ],
)
def test_every_row_stays(text):
    header, *rows = (line.split(",") for line in text.splitlines())
    table = only(text)
    assert table.names == header
    assert table.rows() == [[value or None for value in row] for row in rows]


def test_a_row_of_words_after_a_gap_may_be_a_header_and_says_so():
    _, lower = tables("Name,Score,Age\nAda,1,2\nBo,3,4\n\nCy,absent,unknown\nDi,4,5\nEd,1,1")
    assert [one.answers[0].label for one in lower.doubts] == ["Join it with the table at A1:C3"]
