"""The app's entry: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.server.early import EarlyScript
from pages.server.routes import routes
from pages.server.visitors import letting_go

app = st.App(
    Path(__file__).parent / "pages" / "shell.py",
    routes=routes(),
    middleware=[Middleware(EarlyScript)],
    lifespan=letting_go,
)
