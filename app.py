"""The app's entry: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser

from core.limits import MAX_FILE_BYTES
from pages.leaving import freeing_memory

# Streamlit's web server would write any upload over 1 MB to a temporary file.
MultiPartParser.spool_max_size = MAX_FILE_BYTES

app = st.App(Path(__file__).parent / "pages" / "shell.py", lifespan=freeing_memory)
