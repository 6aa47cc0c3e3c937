"""How a field's label is written, and the fields that one cell holds on its own."""

import re

from .notes import ANNEX, FIGURE_CAPTION, NOTE_LABEL, TABLE_CAPTION, UNIT_LABEL

LONGEST_LABEL = 60  # characters
_LONGEST_NAME = 32

# Words that labels on forms are made of. They back other evidence up, and are never needed.
_NAME = re.compile(
    r"""(?<![^\W\d_])(
     no|nr|n[º°]|number|id|ref|reference|date[ds]?|due|period|name|address|phone|tel|mobile|fax
    |e-?mail|customer|client|supplier|vendor|account|currency|terms|project|department|branch
    |employee|manager|contact|version|status|balance|iban|bic|swift|vat|gstin|by|attn|subject
    |total|amount|title|class|company|order|place|site|payment|shift|month|week|year|location|operator|author
    |\w*nummer|\w*datum|kunde|konto|zeitraum|projekt|abteilung|telefon|monat|\w*saldo|kontostand
    |numéro|réf|auteur|période|nom|adresse|téléphone|compte|devise|projet|objet|échéance|solde
    |n[úu]mero|fecha|per[íi]odo|nom[eb]r?e?|direcci[óo]n|tel[ée]fono|cliente|proveedor|cuenta
    |moneda|proyecto|data|endereço|telefone|conta|obra|cnpj|cpf|rfc|ruc|nif|indirizzo|fornitore
    |klant|naam|periode|numer|nazwa|adres|tarih|tanggal|nomor|nama|alamat|kepada|ngày|số
    |номер|дата|период|сч[её]т|клиент|адрес|телефон|организация|поставщик|покупатель|валюта|инн
    )(?![^\W\d_])|[#№]$
    |(番号|[日名者先]|日付|期限|期間|住所|金額|担当|日期|编号|号码|名称|单位|电话|地址|客户|部门|人)$
    |(번호|일자|[일명자]|기간|주소|금액|상호)$""",
    re.IGNORECASE | re.VERBOSE,
)
# These head an address, and need no colon to be a label.
_ADDRESSEE = re.compile(
    r"((bill|ship|sold|deliver|invoice|remit)(ed|ped)? (to|from)|factur(er|é|ar) [àa])$",
    re.IGNORECASE,
)
ADDRESS = re.compile(
    rf"{_ADDRESSEE.pattern[:-1]}|add?ress?e?|anschrift|direcci[óo]n|endereço|indirizzo|alamat|адрес|住所|地址",
    re.IGNORECASE,
)
_COLON = re.compile(r"\s*[:：][-–]?\s*$")
_WITH_COLON = re.compile(
    r"([^:：]+?)\s*(?:(?<!\d)[:：]|[:：](?!\d))(?!//|\\)(?:-(?![\d.,]+$))?\s*(.*)", re.S
)
_NUMBERED = re.compile(
    r"(\D{0,25}(?:\b(?:no|nr|number)\b\.?|n[º°]|[#№]))\s*[-–]?\s*([\w/.-]*\d[\w/.-]*)$", re.I
)
FIELD = re.compile(r"[^:：]{1,40}[:：](\s|$|\D)")  # "Account:" or "Date: 3 May"
_BREAK = re.compile(r"\s*[\n\r\t]\s*|\s{3,}")
_OPEN_BRACKET = re.compile(r"[(（{][^)）}]*$")
_LETTERS = re.compile(r"[^\W\d_]{2}|[^\x00-\u2e7f]|[#№]")


def is_usual_label(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and text.count(" ") < 4 and bool(_NAME.search(text))


def asks_for_a_value(text: str) -> bool:
    """It ends in a colon, or is as plain about it."""
    return text.endswith((":", "：", ":-")) or bool(_ADDRESSEE.match(text))


def bare_label(text: str) -> str:
    return _COLON.sub("", text)


def can_be_label(text: str) -> bool:
    """Captions, sources, notes and units have a colon too, and stay titles and notes."""
    if len(text) > LONGEST_LABEL or not _LETTERS.search(text) or _OPEN_BRACKET.search(text):
        return False
    is_caption = TABLE_CAPTION.match(text) or FIGURE_CAPTION.match(text) or ANNEX.match(text)
    return not (is_caption or NOTE_LABEL.fullmatch(text) or UNIT_LABEL.fullmatch(text))


def label_and_value(text: str) -> tuple[str, str] | None:
    """Of "Date: 3 May" or "Invoice no. 12". The value may be empty."""
    match = _WITH_COLON.match(text) or _NUMBERED.match(text)
    return (match[1], match[2]) if match and can_be_label(match[1]) else None


def fields_in_text(text: str) -> tuple[list[tuple[str, str]], bool]:
    """A field a line, or wherever wide spaces part them; and whether that is all of the text."""
    found: list[tuple[str, str]] = []
    whole = True
    for part in _BREAK.split(re.sub(r"\s+(?=[:：])", "", text.strip())):
        if pair := label_and_value(" ".join(part.split())):
            found.append(pair)
        elif found:
            found[-1] = (found[-1][0], " ".join([*found[-1][1].split(), *part.split()]))
        else:
            whole = False
    filled = [pair for pair in found if pair[1]]
    return filled, whole and len(filled) == len(found)
