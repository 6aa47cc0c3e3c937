"""The frame of the app: its name, its looks and the way between its pages."""

import streamlit as st

from pages.ui.component import asset

st.set_page_config(page_title="Unmerge", page_icon=":material/table:", layout="wide")
st.html(f"<style>{asset('page.css')}</style>")
convert = st.Page("convert.py", title="Convert", icon=":material/table_convert:", default=True)
learn = st.Page("learn.py", title="Learn", icon=":material/school:", url_path="learn")
st.navigation([convert, learn], position="top").run()
