"""The app's entry: `streamlit run app.py`."""

import logging
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.server.early import EarlyScript
from pages.server.routes import routes
from pages.server.visitors import letting_go

logging.basicConfig()  # why a file was found damaged goes to the standard error

app = st.App(
    Path(__file__).parent / "pages" / "shell.py",
    routes=routes(),
    middleware=[Middleware(EarlyScript)],
    lifespan=letting_go,
)
