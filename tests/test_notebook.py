import nbformat
import pytest
from nbclient import NotebookClient
from support import ROOT


@pytest.mark.slow
def test_the_notebook_runs_and_stores_no_outputs():
    notebook = nbformat.read(ROOT / "examples/teaching.ipynb", as_version=4)
    assert [cell for cell in notebook.cells if cell.get("outputs")] == []
    shown = str([cell.get("outputs") for cell in NotebookClient(notebook).execute().cells])
    for text in ("<td>all_diff</td><td>27</td>", "'conflicts'", "unique\\n", "it claims"):
        assert text in shown
