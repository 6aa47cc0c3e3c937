"""Headers that name what is measured or recorded. Two columns so named hold different things."""

import re

_MEASURE = re.compile(
    r"""(?<![^\W\d_])(?:
     price|cost|amount|amt|total|sum|qty|quantity|count|number|no|nr|id|code|rate|ratio|value|unit
    |tax|vat|discount|fee|debit(?:ed)?|credit(?:ed)?|balance|stock|opening|closing|net|gross|margin
    |sale|revenue|profit|income|expense|salary|wage|pay|paid|due|budget|actual|forecast|variance
    |length|width|height|depth|weight|size|volume|area|age|hour|hr|duration|score|point|rank|percent
    |min|max|std|stdev|sd|freq|frequency|unique|density|mean|median|average|avg|open|high|low|close|start|end|from|to|date|time|year|month|day
    |name|description|note|comment|type|status|category|address|city|state|country|phone|email|title
    |preis|betrag|menge|anzahl|summe|kosten|soll|haben|saldo|datum|netto|brutto|breite|länge|höhe
    |prix|montant|quantité|solde|débit|crédit|precio|importe|cantidad|costo|fecha|debe|haber|largo
    |ancho|alto|peso|preço|valor|quantidade|qtde?|custo|entrada|saída|salida|estoque|data|prezzo
    |importo|quantità|prijs|bedrag|aantal|cena|ilość|kwota|цена|ціна|сумма|сума|количество|кількість
    )s?(?![^\W\d_])|%|単価|数量|金額|单价|金额|단가|수량|금액""",
    re.IGNORECASE | re.VERBOSE,
)
INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def names_measure(header: str) -> bool:
    """ "Unit price" or "Start", but not "North" or "Chrome"."""
    return bool(_MEASURE.search(INNER_CAPITAL.sub(" ", header)))
