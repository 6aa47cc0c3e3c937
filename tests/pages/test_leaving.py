import gc
import weakref
from types import SimpleNamespace
from unittest.mock import Mock

from streamlit.runtime.state import SafeSessionState, SessionState

from pages import leaving
from pages.samples import SAMPLES
from pages.visit import Visit


def test_a_visitor_who_stays_away_is_closed_and_their_file_let_go(monkeypatch):
    server = Mock(is_active_session=lambda session: session == "here")
    monkeypatch.setattr(leaving.runtime, "get_instance", lambda: server)
    monkeypatch.setattr(leaving, "_visitors", {})
    visits, sheets = {"here": Visit(), "gone": Visit()}, {}
    for session, visit in visits.items():
        visit.open([SAMPLES[0].upload()])
        visit.is_ready()
        state = SafeSessionState(SessionState(), lambda: None)
        state["visit"], state["current_table"] = visit, visit.loaded.table
        sheets[session] = weakref.ref(visit.loaded.table.original)
        context = SimpleNamespace(session_id=session, session_state=state)
        monkeypatch.setattr(leaving, "get_script_run_ctx", Mock(return_value=context))
        leaving.note_arrival()

    assert not leaving._close_absent(3600)
    assert leaving._close_absent(0)
    server.close_session.assert_called_once_with("gone")
    visits["gone"].is_ready()
    gc.collect()
    assert sheets["here"]() and not sheets["gone"]()
