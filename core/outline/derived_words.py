"""The labels of figures that are worked out from others, but are no sums."""

import re
from collections.abc import Sequence

import numpy as np

from ..model.sheet import Flags


def _any_of(words: str, unspaced: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d_])(?:{words})(?![^\W\d_])|{unspaced}", re.IGNORECASE)


DIFFERENCE = _any_of(
    r"net|netto|nette?s?|neto|profit|loss|margin|earnings|ebit(?:da)?|result(?:at|ado)?|résultat"
    r"|surplus|deficit|balance|saldo|solde|due|to pay|payable|remaining|diff(?:erence|erenz)?"
    r"|variance|var|change|increase|decrease|closing|ending|contribution|operating income"
    r"|income before|\w*(?:gewinn|ergebnis|überschuss)|rohertrag|abweichung|écart|marge|margen"
    r"|bénéfice|beneficio|utile|winst|lucro|прибыль|остаток",
    r"利益|利润|差額|差引|増減|残高|结余|结存|期末|余额",
)
_PERCENT = r"per ?cent(?:age)?s?|pct|share|prozent|anteil|pourcentage|porcentaje"
_AVERAGE = r"average|avg|mean|durchschnitt|mittelwert|moyenne|promedio|media|gemiddelde?|среднее"
SHARE = _any_of(
    rf"{_PERCENT}|{_AVERAGE}|rate|ratio|per|margin|growth|quote|taux|tasa",
    r"[%％‰Ø]|率|比|割合|平均",
)
AVERAGE = _any_of(_AVERAGE, "Ø|平均")
# These name no subject of their own, so it can only be that of their neighbours.
ONLY_SHARE = re.compile(
    rf"(?:\W*(?:of|the|in|as|a|total|all|change|chg|distribution|growth)\b)*\W*"
    rf"(?:{_PERCENT}|[%％]|構成比|割合|前年比)"
    r"(?:\W*(?:of|the|in|total|all|change|chg|distribution|growth)\b)*[\W\d]*",
    re.IGNORECASE,
)
ONLY_SUMMARY = re.compile(
    rf"\W*(?:{_AVERAGE}|median|min(?:imum)?|max(?:imum)?|std\.? ?dev\w*|Ø|平均)\W*", re.IGNORECASE
)
SALES_TAX = _any_of(
    r"vat|gst|hst|pst|tax|mwst|ust|mehrwertsteuer|umsatzsteuer|tva|iva|btw|moms|dph|ндс",
    "消費税|税額",
)
QUANTITY = _any_of(
    r"qty|quantity|units|pieces|pcs|count|number|no\.|headcount|staff|employees|fte|hours|hrs|days"
    r"|volume|weight|orders|visits|kg|tonnes|menge|anzahl|stück|stunden|quantité|nombre|cantidad"
    r"|unidades|quantidade|qtde?|quantità|aantal|antal|ilość|количество|кол-во|кількість",
    "数量|件数|人数|個数|수량",
)
PRICE = _any_of(r"price|\w*preis|prix|precio|preço|prezzo|prijs|cena|harga|цена", "単価|单价|단가")
MONEY = _any_of(
    r"amount|revenue|sales|turnover|costs?|income|profit|budget|spend|pay|eur|usd|gbp|betrag|umsatz"
    r"|montant|importe|valor|importo|bedrag|сумма|выручка|стоимость",
    "金額|金额|売上|금액",
)
PROFIT = _any_of(r"profit|loss|income|earnings|ebit\w*|\w*(?:gewinn|ergebnis)|r[ée]sult\w*", "利益")
OF_WHICH = re.compile(
    r"\W*(?:of wh(?:ich|om)|thereof|darunter|dont|di cui|waarvan|varav|w tym|в том числе)\b"
    r"|\W*うち",
    re.IGNORECASE,
)
TELLING = re.compile("|".join(one.pattern for one in (DIFFERENCE, SHARE, OF_WHICH)), re.IGNORECASE)
PERCENTAGE = re.compile(r"(\d+(?:[.,]\d+)?) ?[%％]")


def rate_columns(paths: Sequence[tuple[str, ...]]) -> Flags:
    """Those whose header says that their totals needn't be sums."""
    return np.array([any(map(SHARE.search, path)) for path in paths], bool)
