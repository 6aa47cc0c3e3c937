"""The Help page: the usual jobs in a few lines each. docs/guide.md has the rest."""

import streamlit as st

HELP = """
## How it works

Drop files on the **Convert** page, or copy a table anywhere and paste it there. Your sheet appears
under **Before**, and the clean table under **After**. The green button gives you that table. Your
own file is never changed.

Unmerge guesses, and can be wrong. A yellow **Check** line marks a close call, but look the result
over even when there is none.

#### To do a job

| you want | do this |
|---|---|
| A list for a pivot table, or another shape | Press its picture, or **Add a step**. |
| A column renamed, split or filtered | Click its name under **After**. |
| Many files or sheets in one table | Drop them together, and see that **One table** is chosen. |
| An invoice's number or date in every row | Click it under **Before**, and add it as a column. |
| Numbers out of texts such as 828 m | Press the suggestion to read the columns as numbers. |
| Your workbook back, only unmerged | **Other formats**, then **Same workbook, unmerged**. |
| The table in an e-mail or a document | Press **Copy**, and paste it there. |
| The same changes next month | **Recipe**, then **Save recipe**. Drop it with the next file. |

#### If something is wrong

- **Not right?** shows other ways to read the table.
- **Click the cell, row number or column letter**, and choose what it should be.
- **Drag over the table** under Before, if its edges are wrong.
- **Click a step** on the left to see what it did and why, and to move its sliders.
- **Undo**, or Ctrl+Z, takes back one change. Each change also has its own ✕.

#### With the keyboard

The first Tab offers **Skip to the table**. Arrow keys move, Shift makes a range, Enter opens the
menu and Esc closes it.
"""

with st.container(key="help"):
    st.markdown(HELP)
    with st.container(horizontal=True):
        st.page_link("convert.py", label="Go to Convert", icon=":material/table_convert:")
        st.page_link("learn.py", label="Learn how merged cells work", icon=":material/school:")
