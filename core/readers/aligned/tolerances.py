"""The distances by which words on a page are told to belong together, or not.

They are in ems, multiples of the text's size, unless they say otherwise.
"""

# Along a line.
ONE_WORD = 0.15  # runs of letters that are nearer than this
ONE_PHRASE = 0.7  # words that are; a little more where one space is drawn between them
CELL_EDGE = 0.12  # the least gap that can be one
LETTER_SPACING = 0.5  # between the letters of one word, at most
WIDER = 0.1  # by this much, a gap is plainly no space
TYPED_SPACE = 0.4  # a space is wider than this only where all letters are equally wide
OVERPRINTED = 0.15  # the same text again within this only makes it bold
FLUSH = 0.1  # by which two edges that line up may differ
NEARLY_FLUSH = 0.4  # and those of values, with their brackets and signs
INDENT = 0.4  # the least that shows
BULLET_GAP = 2.5  # between a bullet and its text, at most
AT_THE_LEFT = 3.0  # from a table's edge, within which a line is in its first column
OVERHANG = 4.0  # of a line past a table's edge, beyond which it is no heading of it
NARROW_GUTTER = 0.9  # one that may be only a wide space
SIDE_GUTTER = 1.0  # between a table and what stands beside it, at least

# From line to line.
RAISED = 0.15  # by more than this, text is a superscript
SAME_LINE = 0.4  # between the middles of two phrases
OVERLAPPING = -0.2  # white over a line that stands centred beside two
LEADING = 0.65  # white between the lines of one cell, at most,
LOOSE_LEADING = 1.1  # or where rows stand further apart still
TIGHTER = 0.12  # by this much, one white space is plainly less than another
SET_APART = 0.7  # more white than rows have, over a header
BLANK_LINE = 0.8  # white that parts two blocks of text
GAP_IN_HEAD = 1.6  # between the lines of a header, at most
GAP_IN_TABLE = 3.5  # between those of a table, unless the next is plainly one of its rows
SMALLER_TYPE = 0.94  # as a share of another size

# In points.
SNAP = 3.0  # rules that come this near meet, and so a double rule is one
CELL_ROOM = 6.0  # that a cell needs to hold any text

# As shares of a page's height.
MARGIN = 0.12  # where running heads and feet stand
PAGE_EDGE = 0.04  # where only a browser prints, the date and the address
FULL_PAGE = 0.6  # a table that ends above this did not run out of room

# Counts.
LINES_OF_A_HEADER = 10
LINES_OF_A_CELL = 12
LONE_LINES = 8  # in a row, within a table
LINES_BETWEEN_ROWS = 30  # the same, before a line that is plainly a row
WORDS_OF_PROSE = 9  # in one line
