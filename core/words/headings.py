"""Words that head a column, a sheet or a pivot table, or a pause in a timetable."""

import re

# What Excel and Calc write over a pivot table.
PIVOT_CAPTION = re.compile(
    r"""(column\ labels|spaltenbeschriftungen|étiquettes\ de\ colonnes|etiquetas\ de\ columna
    |rótulos\ de\ coluna|etichette\ di\ colonna|kolomlabels|названия\ столбцов|列ラベル|列标签)$
    |(sum|count|average|max|min|summe|anzahl|mittelwert|somme|nombre|moyenne|suma|cuenta|promedio
    |soma|contagem|somma|conteggio|som|aantal)\ (of|von|de|di|van|-)\ |\w+\ по\ полю|(求和|计数)项
    |(合計|個数)\ /""",
    re.IGNORECASE | re.VERBOSE,
)
COLUMN_NAME = re.compile(
    r"(.*[ _])?(name|id|no\.?|#|date|year|type|title|description|code|item|category|status|notes?"
    r"|comments?|value|country|city|address|e-?mail|nom|nombre|名前|氏名|名称|項目|備考|内容)$",
    re.IGNORECASE,
)
VALUE_COLUMN = re.compile(
    r"(.* )?(values?|amount|answer|data|description|details?|info\w*|result|setting|content|wert"
    r"|valeur|valor[e]?|waarde|wartość|значение|値|内容|值)$",
    re.IGNORECASE,
)
ABOUT = re.compile(
    r"\W*(table of )?(contents?|index|toc|cover( sheet)?|about\b.*|read ?me|notes?|meta ?data"
    r"|info(rmation)?|instructions?|terms\b.*|(in|en)quiries|related\b.*|explanatory\b.*"
    r"|documentation|title( page)?|deckblatt|portada|capa|封面|титул.*"
    r"|sommaire|lisez.moi|inhalt|índice|目次|表紙|目录)\W*$",
    re.IGNORECASE,
)
PAUSE = re.compile(
    r"""[\W\d]*(((lunch|coffee|tea|short|morning|afternoon)\W*)?(break|lunch|recess|interval)
    |(mittags?|kaffee|große\ )?pau[sz][ea](\ \w+)?|déjeuner|récréation|recreo|receso|descanso
    |almuerzo|comida|almoço|intervalo|pranzo|intervallo|istirahat|przerwa|обед|перерыв|перемена
    |昼休み?|昼食|休憩|午休|午餐|课间|점심(시간)?)[\W\d]*([ap]m[\W\d]*)*""",
    re.IGNORECASE | re.VERBOSE,
)
