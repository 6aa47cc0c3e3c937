"""How the text around a table gives itself away: notes, captions and units."""

import re

_NOTE_WORDS = r"""sources?|notes?|footnotes?|n\.?b|key|legend[ae]?|légende|leyenda|remarks?|champ
    |lecture|fuentes?|notas?|fontes?|quellen?|anmerkung(en)?|hinweis|bron|källa|источник
    |примечани[ея]|المصدر"""
_UNSPACED_NOTE_WORDS = "注|出典|出所|資料|備考|资料来源|数据来源|备注|凡例"

# For `fullmatch`: what stands before a note's colon, such as "Source".
NOTE_LABEL = re.compile(
    rf"\W*((data\ )?({_NOTE_WORDS})(\(s\)|\ de\ lecture)?|{_UNSPACED_NOTE_WORDS})[\W\d]*|[*†‡§※].*",
    re.IGNORECASE | re.VERBOSE,
)
# For `match`: "Source:" and the like, which no row of data starts with.
LABELLED_NOTE = re.compile(rf"({_NOTE_WORDS})\s*[:：]", re.IGNORECASE | re.VERBOSE)
# For `match`: all the ways in which notes start. A row of data may start so too.
NOTE = re.compile(
    r"""[*†‡§※©¹²³⁴⁵⁶⁷⁸⁹]+\s*[^\W\d]|[*†‡§※©¹²³⁴⁵⁶⁷⁸⁹]+$|©|[-_=—]{3,}$|https?://|www\.
    |[(\[（]\w{1,2}[)\]）]\s*:?\s*[^\W\d]|\w[)/]\s+[^\W\d]|[!#"“'‘\-–—.…]+[\W]*[^\W\d]+\s
    |(data\ source|see\ notes?|copyright|generated|printed|last\ updated|released)\b"""
    rf"|({_NOTE_WORDS}|references?)(\(s\))?\s*(\d?\s*[:.：\-–]|$)|[(（]?({_UNSPACED_NOTE_WORDS})",
    re.IGNORECASE | re.VERBOSE,
)

# For `search`: where a paper is signed.
SIGNATURE = re.compile(
    r"""^\W*((prepared|checked|approved|reviewed|verified|received|authori[sz]ed|issued|signed)\ by
    |(elaborado|revisado|aprobado|aprovado|autorizado)\ por|(dibuat|disetujui|diperiksa)\ oleh
    |mengetahui|người\ lập|kế\ toán\ trưởng|giám\ đốc|(\w+\ )?(директор|бухгалтер|руководитель)
    |(\w+\ )?signature|unterschrift|firma|assinatura|handtekening|podpis|подпись|м\.п)\b
    |^(制表|制单|审核|审批|批准|经办|签字|签名|承認|ลงชื่อ)|^[_.…]{6,}""",
    re.IGNORECASE | re.VERBOSE,
)

TABLE_CAPTION = re.compile(
    r"(?i:table|tableau|tabelle|tabel|tabell|tabla|tabella|tabela|cuadro|quadro|таблица|табл\."
    r"|exhibit|tab\.|表)\s*(?:[A-Z]{1,3}[-–.]?)?\d+(?:[-–.]\d+)*+\w?\b(?!,| [a-z])"
)  # not "Table 2 shows"
FIGURE_CAPTION = re.compile(
    r"(?i)(?:figure|figura|figuur|fig\.?|chart|graph|abbildung|рис(?:унок|\.)|[図图])\s*\w?\d"
)
ANNEX = re.compile(r"(?i)(?:annex|appendix)\w*\.?\s*\S*\d")

_UNIT_WORDS = "unit[sée]?|unidad|einheit|単位|单位|단위"
UNIT_LABEL = re.compile(rf"\W*({_UNIT_WORDS})", re.IGNORECASE)
# For `match`: "(kg)", "in tonnes" or "Unit: %".
UNIT = re.compile(
    rf"[%‰]$|[(\[（【].*[)\]）】]$|(in|en|per|{_UNIT_WORDS})\b[\s:：]|[単单]位", re.IGNORECASE
)
