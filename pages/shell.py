"""The frame of the app: its name, its looks and the way between its pages."""

import streamlit as st

from pages.leaving import note_arrival
from pages.ui.component import asset

note_arrival()
st.set_page_config(page_title="Unmerge", page_icon=asset("icon.svg"), layout="wide")
st.logo(asset("logo.svg"))
st.html(f"<style>{asset('page.css')}</style>")
convert = st.Page("convert.py", title="Convert", default=True)
learn = st.Page("learn.py", title="Learn", url_path="learn")
st.navigation([convert, learn], position="top").run()
