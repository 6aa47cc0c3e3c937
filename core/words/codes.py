"""Headers of columns whose digits name things and are no amounts."""

import re

_CODE_HEADER = re.compile(
    r"(?:^|[\W_])(?:code|id|key|sku|zip|postcode|plz|fips|iso|ean|isbn|naics|nace|ref|rank|pos"
    r"|phone|tel|fax|account|acct|konto|c[oó]digo|nr|n[º°]|№)\W*$|(?-i:[a-z]I[Dd])$|コード$|番号$"
    r"|\b(?:account|invoice|order|item|part|serial|customer|employee|line) ?(?:no\.?|number|#)$",
    re.IGNORECASE,
)


def names_code(header: str) -> bool:
    """ "Product code", "customerId" or "Invoice no.", but not "Number", which may be a count."""
    return bool(_CODE_HEADER.search(header))
