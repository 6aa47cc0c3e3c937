from pathlib import Path

import nbformat
from nbclient import NotebookClient

DOCS = Path(__file__).parents[2] / "docs"


def test_the_example_notebook_does_its_job():
    notebook = nbformat.read(DOCS / "example.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": DOCS}}).execute()
    shown = {cell.id: cell.outputs[-1] for cell in notebook.cells if "outputs" in cell}
    assert "Rye loaf" in shown["table"].data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in shown["steps"].data
    assert "were taken as one column" in shown["combine"].text
    assert "2043" in shown["frame"].data["text/html"]
    assert "first quarter.xlsx" in shown["write"].data["text/plain"]
