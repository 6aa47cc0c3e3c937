"""How much input we accept. Past a limit we refuse at once, before memory is spent."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
MAX_PASTE_BYTES = 10 * MEGABYTE
MAX_SLOTS = 25_000_000
MAX_NESTING = 100
