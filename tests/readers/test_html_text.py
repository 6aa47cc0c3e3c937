import pytest

from core.model.sheet import Kind, Style
from core.readers.superscript import lowered, raised
from tests.readers.html_helpers import only_sheet, styles, texts


def cell(content):
    return only_sheet(f"<table><tr><td>{content}</td></tr></table>")


@pytest.mark.parametrize(
    ("content", "seen"),
    [
        ("  two\n\t words ", "two words"),
        ("a <b> b </b> c", "a b c"),
        ("un<b>broken</b>", "unbroken"),
        ("1<br>2", "1\n2"),
        ("<p>12</p> <p>15</p>", "12\n15"),
        ("a<ul><li>b<li>c</ul>d", "a\nb\nc\nd"),
        ("a<span style='display:block'>b</span>", "a\nb"),
        ("<pre>a\nb</pre>", "a\nb"),
        ("a&nbsp;b&#8203;", "a\xa0b\u200b"),
        ("&lt;b&gt; &amp;amp;", "<b> &amp;"),
        ("<style>p{}</style><script>x</script><!-- y -->a", "a"),
        ("<span style='display:none'>key</span>a", "a"),
        ("<span class=sortkey>key</span>a", "a"),
        ("<span style='visibility:hidden'>00</span>7", "7"),
        ("<ruby>港<rp>(<rt>みなと<rp>)</ruby>", "港"),
        ("10<sup>9</sup>", "10⁹"),
        ("10<sup><i>-3</i></sup>", "10⁻³"),
        ("10<span style='vertical-align:super'>9</span>", "10⁹"),
        ("100<span style='position:relative;top:-3pt;font-size:5pt'>2</span>", "100²"),
        ("<span style='position:relative;top:-1px'>100</span>", "100"),
        ("<math><msup><mn>10</mn> <mn>9</mn></msup></math>", "10⁹"),
        ("<math><mfrac><mn>1</mn><mrow><mi>n</mi><mo>+</mo><mn>2</mn></mrow></mfrac>", "1⁄(n+2)"),
        ("<s>10</s>8", "10 8"),
        ("<del>colou</del>r", "colour"),
        ("<span style='display:flex'>1</span>2", "1\n2"),
        ("1<sup>st</sup>", "1st"),
        ("91<sup>*</sup>", "91*"),
        ("CO<sub>2</sub>", "CO2"),
        ("101<sub>2</sub>", "101₂"),
        ("<select><option>a<option selected>b</select>", "b"),
        ("<input value=4><input type=password value=x><input type=hidden value=y>", "4"),
    ],
)
def test_text_is_what_a_reader_sees(content, seen):
    assert texts(cell(content)) == [seen]


def test_raised_and_lowered_digits_never_join_a_number():
    assert [raised(text) for text in ("1,2", "1a", "(1)", "+")] == ["¹,²", "¹ᵃ", "(1)", "+"]
    assert [lowered("2", before) for before in ("10", "1⁄", "H", "")] == ["₂", "₂", "2", "2"]


@pytest.mark.parametrize("content", ["", " ", "&nbsp;", "<p>&nbsp;</p><br>", "<img src=x>"])
def test_a_cell_with_nothing_to_read_is_blank(content):
    assert cell(content).kind.tolist() == [Kind.BLANK]


def test_citations_stay_in_the_text_and_are_offered_without():
    sheet = cell("5<sup><a href='#n'><span>[</span>12]</a></sup><sup>[a][b]</sup> m<sup>2</sup>")
    assert texts(sheet) == ["5[12][a][b] m²"]
    assert sheet.uncited == {0: "5 m²"}
    assert sheet.links == {}


def test_links_and_pictures():
    sheet = only_sheet(
        "<table><tr><td><a name=x></a><a href=/one>1</a><a href=/two>2</a>"
        "<td><img alt=' Yes '>&nbsp;<td><img alt=flag>Peru</table>"
    )
    assert sheet.links == {0: "/one"}
    assert sheet.image_texts == {1: "Yes"}


@pytest.mark.parametrize(
    ("row", "style"),
    [
        ("<tr><td>a", Style()),
        ("<thead><tr><th>a", Style(th=True, row_group="thead")),
        ("<tfoot><tr><td>a", Style(row_group="tfoot")),
        ("<tr><td> <b>a</b> <strong>b</strong><sup>[1]</sup>", Style(bold=True)),
        ("<tr><td><b>a</b> b", Style()),
        ("<tr style='font-weight:700'><td>a", Style(bold=True)),
        ("<tr><td><b style='font-weight:normal'>a</b>", Style()),
        ("<tr><td><em>a</em>", Style(italic=True)),
        ("<tr bgcolor=#EEEEEE><td>a", Style(fill="eeeeee")),
        ("<tr bgcolor=red><td style='background:#FFF'>a", Style()),
        ("<tr><td style='background:url(x.png)'>a", Style()),
        ("<tr><td align=CENTER>a", Style(centred=True)),
        ("<tr><td><p style='text-align:center'>a", Style(centred=True)),
        ("<tr><td style='padding:2px 1pt'>a", Style()),
        ("<tr><td style='padding-left:1em'>a", Style(indent=2)),
        ("<tr><td><p style='margin-left:24px;text-indent:-8px'>a", Style(indent=2)),
        ("<tr><td style='border-bottom:.5pt solid rgb(0, 0, 0)'>a", Style(bottom=True)),
        ("<tr><td style='border-style:solid;border-width:2px 0 0'>a", Style(top=True)),
        ("<tr><td style='border:0.5pt solid;border-left:none'>a",
         Style(top=True, bottom=True, right=True)),
    ],
)  # fmt: skip
def test_looks(row, style):
    assert styles(only_sheet(f"<table>{row}</table>")) == [style]


def test_excels_classes_give_looks_and_may_hide():
    sheet = only_sheet(
        "<style><!-- .xl65 {font-weight:700} /* x */ td.gone {display:none} --></style>"
        "<table><tr><td class=xl65>a<td class=gone>b</table>"
    )
    assert (texts(sheet), texts(sheet := sheet.unhidden)) == (["a"], ["a", "b"])
    assert [style.bold for style in styles(sheet)] == [True, False]
