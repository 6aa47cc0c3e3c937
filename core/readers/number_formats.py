"""The number formats that Excel's files name by id alone."""

from collections.abc import Mapping

_BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    # 5 to 8 and 41 to 44 add the currency of whichever computer opens the file.
    **dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00;(#,##0.00)"),
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    49: "@",
    # East Asian dates and times, as Japanese Excel shows them.
    **dict.fromkeys((27, 36, 50, 57), "[$-411]ge.m.d"),
    **dict.fromkeys((28, 29, 51, 54, 58), '[$-411]ggge"年"m"月"d"日"'),
    30: "m/d/yy",
    31: 'yyyy"年"m"月"d"日"',
    32: 'h"時"mm"分"',
    33: 'h"時"mm"分"ss"秒"',
    **dict.fromkeys((34, 52, 55), 'yyyy"年"m"月"'),
    **dict.fromkeys((35, 53, 56), 'm"月"d"日"'),
    # Thai dates and times.
    **dict.fromkeys((71, 72, 73, 74, 81), "d/m/yyyy"),
    **dict.fromkeys((75, 76, 78, 80), "h:mm:ss"),
    77: "d/m/yyyy h:mm",
    79: "[h]:mm:ss",
}


def format_code(format_id: int, declared: Mapping[int, str]) -> str:
    """The file's own code for this id, or else Excel's; "" for General."""
    code = declared.get(format_id) or _BUILT_IN.get(format_id, "")
    return "" if code.lower() == "general" else code
