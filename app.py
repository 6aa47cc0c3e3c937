"""The app's entry: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

app = st.App(Path(__file__).parent / "pages" / "shell.py")
