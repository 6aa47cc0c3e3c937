"""How much input we accept. Past a limit we refuse at once, before memory is spent."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
MAX_PASTE_BYTES = 10 * MEGABYTE
MAX_SLOTS = 25_000_000
# Lower ones, for what takes more memory a cell. Within them all, a file is converted in 4 GB.
MAX_TEXT_VALUES = 10_000_000
MAX_ODS_CELLS = 5_000_000  # written out one by one; repeated ones count towards MAX_SLOTS
MAX_TAGS = 5_000_000  # and attributes, of a page
MAX_XML_TAGS = 15_000_000  # the same, of a Word document or a workbook's styles
MAX_XLS_BYTES = 100 * MEGABYTE
MAX_XLSX_TEXT_BYTES = 500 * MEGABYTE
MAX_DOWNLOAD_TEXT_BYTES = 500 * MEGABYTE  # of a file made in memory that spells out every row
MAX_DECODED_BYTES = 250 * MEGABYTE  # past this, Arrow and pandas get a repeated text only once
MAX_NESTING = 100
