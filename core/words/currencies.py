"""Currency signs and codes, as parts of patterns that both `re` and Arrow read."""

import re

CURRENCY_SIGNS = "$€£¥￥₹₩₽₺₪₫₱฿₴₦円元원đ"
CURRENCY_SIGN = re.compile(f"[{CURRENCY_SIGNS}]")
_CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|RUB|KRW"
_SHORT = r"Rs\.?|Rp\.?|kr\.?|Fr\.|zł|Kč|Ft|руб\.?|р\.|грн\.?"

# Sure enough to read a number by. Put it in a group.
CURRENCY = rf"(?:US|CA|AU|NZ|HK|[ACRS])?[$]|[{CURRENCY_SIGNS[1:]}]|{_CODES}|{_SHORT}"
# Beside what is plainly an amount, such as 1,250.00, any three capitals will do.
LIKELY_CURRENCY = rf"[A-Z]{{3}}|[A-Z]{{1,2}}[$]|{CURRENCY}|Fr"
DEBIT_OR_CREDIT = r"[CD][Rr]\.?"
# For `re` only. Two decimals, as amounts have and dates don't.
HAS_DECIMALS = re.compile(r"\d[.,]\d\d(?![\d.,/-]\d|\d)")
