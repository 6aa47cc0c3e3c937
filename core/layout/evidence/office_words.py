"""Words of calendars, bills and printed pages. Each backs up evidence that needs no language."""

import re

# A name counts written out or cut short, so "Wed" and "Mi" are found by "wednesday" and "mittwoch".
_DAYS_AND_MONTHS = """
    monday tuesday wednesday thursday friday saturday sunday weds
    montag dienstag mittwoch donnerstag freitag samstag sonntag
    lundi mardi mercredi jeudi vendredi samedi dimanche
    lunes martes miércoles miercoles jueves viernes sábado sabado domingo
    segunda terça quarta quinta sexta lunedì martedì mercoledì giovedì venerdì sabato domenica
    maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
    måndag tisdag tirsdag onsdag torsdag fredag lördag lørdag söndag søndag
    maanantai tiistai keskiviikko torstai perjantai lauantai sunnuntai
    poniedziałek wtorek środa czwartek piątek sobota niedziela pondělí úterý středa čtvrtek pátek
    pazartesi salı çarşamba perşembe cuma cumartesi senin selasa rabu kamis jumat sabtu minggu
    понедельник вторник среда четверг пятница суббота воскресенье пн вт чт пт сб вс
    понеділок вівторок середа четвер субота неділя
    الأحد الاثنين الثلاثاء الأربعاء الخميس الجمعة السبت
    january february march april may june july august september october november december
    januar februar märz mai juni juli oktober dezember januari februari maart mei
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
    январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
"""
CALENDAR_NAMES = frozenset(
    [name[:length] for name in _DAYS_AND_MONTHS.split() for length in range(2, len(name) + 1)]
    + [f"{day}{end}" for day in "月火水木金土日" for end in ("", "曜", "曜日")]
    + [f"{day}{end}" for day in "월화수목금토일" for end in ("", "요일")]
    + [f"{week}{day}" for week in ("", "周", "週", "星期") for day in "一二三四五六日"]
    + [f"{month}月" for month in "一二三四五六七八九十"]
)
WEEK_INITIALS = re.compile("MTWTF|MTWRF|MDMDF|LMMJV|LMXJV|LMMGV|STQQS|MDWDV|MTOTF|SSRKJ|ПВСЧП")

PAUSE = re.compile(
    r"""[\W\d]*(((lunch|coffee|tea|short|morning|afternoon)\W*)?(break|lunch|recess|interval)
    |(mittags?|kaffee|große\ )?pau[sz][ea](\ \w+)?|déjeuner|récréation|recreo|receso|descanso
    |almuerzo|comida|almoço|intervalo|pranzo|intervallo|istirahat|przerwa|обед|перерыв|перемена
    |昼休み?|昼食|休憩|午休|午餐|课间|점심(시간)?)[\W\d]*([ap]m[\W\d]*)*""",
    re.IGNORECASE | re.VERBOSE,
)
