"""Export nbs/ to locco_nb/ and nbs/tests/ to tests/. With --check, only report what is stale."""

import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from nbdev.doclinks import nbdev_export
from nbdev.export import nb_export

ROOT = Path(__file__).resolve().parent.parent


def modules(root: Path) -> dict[Path, bytes]:
    """The exported files under `root`, by relative path."""
    paths = [*root.glob("locco_nb/**/*.py"), *root.glob("tests/**/*.py")]
    return {path.relative_to(root): path.read_bytes() for path in paths}


def fresh_modules() -> dict[Path, bytes]:
    """What the notebooks export now. They are copied, so that a check changes nothing."""
    with TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "locco_nb").mkdir()
        for name in "pyproject.toml", "locco_nb/__init__.py":  # the latter holds the version
            shutil.copy(ROOT / name, root / name)
        shutil.copytree(ROOT / "nbs", root / "nbs", ignore=shutil.ignore_patterns(".*"))
        with chdir(root):
            nbdev_export.__wrapped__(skip_folder_re="^tests$")
            for notebook in root.glob("nbs/tests/*.ipynb"):
                is_helper = notebook.stem in ("conftest", "short_demo", "simulated_cuda")
                name = notebook.stem if is_helper else f"test_{notebook.stem}"
                nb_export(notebook, lib_path=root / "tests", name=name)
        for path in modules(root):
            (root / path).with_name("__init__.py").touch()
        return modules(root)


if __name__ == "__main__":
    old, new = modules(ROOT), fresh_modules()
    stale = sorted(path for path in old | new if old.get(path) != new.get(path))
    if stale and "--check" in sys.argv:
        sys.exit(f"Stale exports (use `./run export`): {', '.join(map(str, stale))}")
    for path in stale:
        if path in new:
            (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / path).write_bytes(new[path])
        else:
            (ROOT / path).unlink()
