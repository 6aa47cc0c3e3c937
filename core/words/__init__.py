"""Each vocabulary once: totals, pages, notes, months, currencies, codes and field labels."""
