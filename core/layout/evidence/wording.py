"""The few turns of phrase that give a line of text away, in the languages we have met."""

import fnmatch
import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ...model.sheet import Flags

SENTENCE = 80  # characters from which a text is taken for prose, and not for a label
_NOTE_WORDS = r"""sources?|notes?|footnotes?|n\.?b|key|legend[ae]?|légende|leyenda|remarks?|champ
    |lecture|fuentes?|notas?|fontes?|quellen?|anmerkung(en)?|hinweis|bron|källa|источник
    |примечани[ея]|المصدر"""
_UNSPACED_NOTE_WORDS = "注|出典|出所|資料|備考|资料来源|数据来源|备注|凡例"
NOTE_LABEL = re.compile(
    rf"\W*((data\ )?({_NOTE_WORDS})(\(s\)|\ de\ lecture)?|{_UNSPACED_NOTE_WORDS})[\W\d]*|[*†‡§※].*",
    re.IGNORECASE | re.VERBOSE,
)
NOTE = re.compile(
    r"""[*†‡§※©¹²³⁴⁵⁶⁷⁸⁹]+\s*[^\W\d]|[*†‡§※©¹²³⁴⁵⁶⁷⁸⁹]+$|©|[-_=—]{3,}$|https?://|www\.
    |[(\[（]\w{1,2}[)\]）]\s*:?\s*[^\W\d]|\w[)/]\s+[^\W\d]|[!#"“'‘\-–—.…]+[\W]*[^\W\d]+\s
    |(data\ source|see\ notes?|copyright|generated|printed|last\ updated|released)\b"""
    rf"|({_NOTE_WORDS}|references?)(\(s\))?\s*(\d?\s*[:.：\-–]|$)|[(（]?({_UNSPACED_NOTE_WORDS})",
    re.IGNORECASE | re.VERBOSE,
)
UNIT = re.compile(
    r"[%‰]$|[(\[（【].*[)\]）】]$|(in|en|per|unit[sée]?|unidad|einheit|単位|单位)\b[\s:：]|[単单]位",
    re.IGNORECASE,
)
FIELD = re.compile(r"[^:：]{1,40}[:：](\s|$|\D)")  # "Account:" or "Date: 3 May"
PIVOT_CAPTION = re.compile(r"column labels$|étiquettes de colonnes$|列ラベル$", re.IGNORECASE)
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
    r"|sommaire|lisez.moi|inhalt|índice|目次|表紙|目录)\W*$",
    re.IGNORECASE,
)
_LONGEST_NAVIGATION = 80


def starting(pattern: re.Pattern[str], texts: Iterable[str]) -> Flags:
    return np.array([bool(pattern.match(text)) for text in texts], bool)


def is_navigation(text: str, patterns: tuple[str, ...]) -> bool:
    short = 0 < len(text) <= _LONGEST_NAVIGATION
    return short and bool(patterns) and bool(_any_of(patterns).match(text.casefold()))


@lru_cache(maxsize=8)
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """Only * is special in a pattern, and fnmatch writes that so that it never backtracks."""
    plain = (pattern.casefold().replace("[", "[[]").replace("?", "[?]") for pattern in patterns)
    return re.compile("|".join(map(fnmatch.translate, plain)))
