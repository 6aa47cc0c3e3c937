"""The app's entry: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from pages.leaving import freeing_memory

app = st.App(Path(__file__).parent / "pages" / "shell.py", lifespan=freeing_memory)
