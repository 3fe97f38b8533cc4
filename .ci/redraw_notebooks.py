"""Store each experiment notebook's outputs, redrawn from the records of the profile that it names.

Give the names of some notebooks, or none for all. `locco_errors` needs WebNLG in the data folder.
"""

import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from locco_nb.reports.launch import run_notebook

ROOT = Path(__file__).resolve().parent.parent


def store_outputs(path: Path) -> None:
    """Copy the outputs alone, so that the notebook keeps its own default parameters."""
    notebook = nbformat.read(path, 4)
    (profile,) = re.findall(r"records of the profile `(\w+)`", notebook.cells[0].source)
    with TemporaryDirectory() as folder:
        run_notebook(path, Path(folder, path.name), {"profile": profile, "redraw": True})
        executed = {cell.id: cell for cell in nbformat.read(Path(folder, path.name), 4).cells}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = executed[cell.id].outputs
        for output in cell.get("outputs", []):
            if "execution_count" in output:
                output.execution_count = None
            if "image/png" in output.get("data", {}):
                output.data.pop("text/plain")
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.chdir(ROOT)
    os.environ["PYTHONWARNINGS"] = "ignore:IProgress not found"  # tqdm, on finding no ipywidgets
    for path in sorted(ROOT.glob("nbs/experiments/*.ipynb")):
        if path.stem in sys.argv[1:] or not sys.argv[1:]:
            store_outputs(path)
