"""The frame of the app: its name, its looks and the way between its pages."""

import streamlit as st

from pages.ui.component import asset
from pages.ui.frame import connect, own_visit
from pages.ui.frame.progress import wait_for

st.set_page_config(page_title="Unmerge", page_icon=asset("icon.svg"), layout="wide")
st.logo(asset("logo.svg"))
st.html(f"<style>{asset('page.css', 'convert/welcome.css', 'convert/convert.css')}</style>")
convert = st.Page("convert.py", title="Convert", default=True)
learn = st.Page("learn.py", title="Learn", url_path="learn")
help_page = st.Page("help.py", title="Help", url_path="help")
page = st.navigation([convert, learn, help_page], position="top")

visit = own_visit()
wait_for(visit.worker)
connect(visit, converts=page.title == convert.title)
if visit.workspace:
    st.session_state["current_table"] = visit.workspace.table  # the Learn page explains it
try:
    page.run()
finally:  # Streamlit keeps a session for hours, and must not keep a file with it
    st.session_state.pop("current_table", None)
