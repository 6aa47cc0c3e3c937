"""What the words alone say about a piece of a printed page."""

import re

LONGEST_TITLE = 150

CAPTION = re.compile(
    r"(?i:table|tableau|tabelle|tabel|tabell|tabla|tabella|tabela|cuadro|таблица|exhibit|tab\.|表)"
    r"\s*(?:[A-Z]{1,3}[-–.]?)?\d+(?:[-–.]\d+)*+\w?\b(?!,| [a-z])"  # not "Table 2 shows"
)
FIGURE_CAPTION = re.compile(r"(?i)(?:figure|figura|figuur|fig\.|chart|graph|abbildung|図)\s*\w?\d")
GOES_ON = re.compile(r"(?i)\b(?:continued|cont'?d|cont\.|fortsetzung|suite|continuación|vervolg)")
TOTAL = re.compile(r"(?i)(?:grand )?total|amount due|summe|gesamt|totaal")
NOTE = re.compile(r"(?i)(?:sources?|notes?|quellen?|fuente|bron)\s*:")
PAGE_NUMBER = re.compile(r"(?i)\b(?:page|seite|pagina|página|side|sida|strona):?\s+\d+")
PAGE_HEADING = re.compile(PAGE_NUMBER.pattern + r"(?:\s+\w+\s+\d+)?\s*$")

BULLET = re.compile(r"[•·▪■●○◦‣►➢\ue000-\uf8ff]")
LIST_MARK = re.compile(r"\(?(?:\d{1,2}(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)]?|\[\d+\]|[^\w\s]{1,3}")
TYPED_RULE = re.compile(r"(?=.*[-=_─━═]{3})[-=_─━═+ ]+")
CURRENCY = re.compile(r"[$€£¥₹]")

_UNIT = r"(?:[A-Z]{3}|CR|DR|Cr|Dr|kr\.?|zł|[A-Z]{0,2}\$)"
_FIGURE = re.compile(rf"(?:{_UNIT} ?)?[\W_]*\d[\d\W⁰-⁹¹²³]*(?: ?{_UNIT})?")
_YEAR_OR_MARK = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\W?[⁰-⁹¹²³]?|\(\d\)")


def is_figure(text: str) -> bool:
    """A number, an amount or a date in digits. A year or "(1)" is as often a heading or a mark."""
    return bool(_FIGURE.fullmatch(text)) and not _YEAR_OR_MARK.fullmatch(text)
