"""Build the site in _docs/ from the notebooks' stored outputs and the manual. No cell is run.

The pages are first copied to a temporary folder, laid out as the checkout is, so that one
relative link works both on GitHub and on the site.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote, urlsplit
from zlib import crc32

import lxml.html
import reference
import yaml
from fastcore.nbio import read_nb, write_nb
from markdown_it import MarkdownIt
from nbdev.process import NBProcessor
from nbdev.processors import hide_, hide_line, strip_ansi
from nbdev.quarto_render import render_quarto

ROOT = Path(__file__).resolve().parent.parent
HOME = '<!doctype html><meta http-equiv="refresh" content="0; url=nbs/index.html">'
PAGES = (".md", ".ipynb")
CHAPTERS = {  # every other folder of nbs/ is listed under "Supporting code"
    "tutorials": "Tutorials",
    "locco": "LOCCO",
    "constrained_bt": "ConstrainedBT",
    "recipes": "Recipes",
    "experiments": "Experiments",
}
NO_QUARTO = """The site needs Quarto on PATH. Get it from https://quarto.org, or with conda:
    conda create -n quarto -c conda-forge quarto
    conda run -n quarto ./run docs"""


def markdown(page: Path) -> str:
    """The prose of a Markdown file or a notebook."""
    if page.suffix == ".md":
        return page.read_text(encoding="utf-8")
    return "\n\n".join(cell.source for cell in read_nb(page).cells if cell.cell_type == "markdown")


def heading(page: Path) -> dict[str, str]:
    """A page's title, and the summary that is quoted under it."""
    found = re.search(r"^# (.*)\s*((?:^>.*\n?)*)", markdown(page), re.MULTILINE)
    if not found:
        sys.exit(f"{page.relative_to(ROOT)} has no title")
    return {"title": found[1], "summary": re.sub(r"(?m)^> *", "", found[2]).strip()}


def links(text: str) -> list[str]:
    """The relative paths that Markdown `text` links to or shows, without their fragments."""
    tokens = [token for block in MarkdownIt().parse(text) for token in block.children or []]
    urls = [urlsplit(str(token.attrGet("href") or token.attrGet("src") or "")) for token in tokens]
    return [unquote(url.path) for url in urls if url.path and not url.scheme]


def notebooks(folder: Path) -> list[Path]:
    """The notebooks in `folder`, in reading order."""
    return [] if folder.name == "tests" else sorted(folder.glob("*.ipynb"))


def folder_page(folder: Path) -> str:
    """The page that stands in for GitHub's listing of `folder`."""
    lines = [f"# {CHAPTERS.get(folder.name, folder.name)}\n"]
    for notebook in notebooks(folder):
        title, summary = heading(notebook).values()
        lines.append(f"1. **[{title}]({notebook.name})**  \n{summary}\n")
    if not notebooks(folder):
        lines.append(f"`{folder.relative_to(ROOT)}/` is a folder of the checkout. It holds:\n")
        lines += [f"- `{path.name}`" for path in sorted(folder.glob("[!.]*"))]
    return "\n".join(lines) + "\n"


def sidebar() -> list[Any]:
    """Quarto's sidebar, from the folders of nbs/ and the README's order of the manual."""

    def section(folder: Path) -> dict[str, Any]:
        title = CHAPTERS.get(folder.name, folder.name)
        return {"section": title, "href": folder, "contents": items(notebooks(folder))}

    def items(pages: Iterable[Path]) -> list[dict[str, Any]]:
        return [{"text": heading(page)["title"], "href": page} for page in pages]

    nbs, look_up = ROOT / "nbs", [ROOT / "docs/reference.md", ROOT / "docs/glossary.md"]
    in_readme = re.findall(r"^\| \[.*?\]\((docs/.*?\.md)\)", markdown(ROOT / "README.md"), re.M)
    manual = dict.fromkeys([*map(ROOT.joinpath, in_readme), *sorted(ROOT.glob("docs/*.md"))])
    folders = [folder for folder in sorted(nbs.glob("[!.]*/")) if notebooks(folder)]
    supporting = [section(folder) for folder in folders if folder.name not in CHAPTERS]
    loose = [notebook for notebook in notebooks(nbs) if notebook.stem != "index"]
    return [
        {"text": "Home", "href": nbs / "index.ipynb"},
        *items([nbs / "README.md"]),
        *(section(nbs / name) for name in CHAPTERS),
        {"section": "Manual", "contents": items(page for page in manual if page not in look_up)},
        *items(look_up),
        {"section": "Supporting code", "contents": [*supporting, *items(loose)]},
    ]


class Stage:
    """A copy of the pages, and of everything that they link to, for Quarto to render."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.names: dict[Path, str] = {}  # each source's path in the copy
        self.broken: list[str] = []

    def add(self, source: Path) -> str:
        """Copy a file or list a folder, once, and return its path in the copy."""
        if source not in self.names:
            name = (source / "index.md" if source.is_dir() else source).relative_to(ROOT)
            self.names[source], copy = name.as_posix(), self.folder / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                copy.write_text(self.page(folder_page(source), ROOT / name), encoding="utf-8")
            elif source.suffix == ".md":
                copy.write_text(self.page(markdown(source), source), encoding="utf-8")
            elif source.suffix == ".ipynb":
                write_nb(self.notebook(source), copy)
            else:
                shutil.copy(source, copy)
        return self.names[source]

    def page(self, text: str, source: Path) -> str:
        """A Markdown page, with its first heading as its title."""
        text = self.follow(reference.expand(text), source)
        return re.sub(r"\A# (.*)", lambda h1: f"---\n{yaml.safe_dump({'title': h1[1]})}---", text)

    def notebook(self, source: Path) -> Any:
        """A notebook without nbdev's directives. Exported code stays, as it is what people read."""
        notebook = NBProcessor(source, [strip_ansi, hide_line, hide_], process=True).nb
        notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self.follow(cell.source, source)
            if "export" in cell.directives_:
                cell.source = f"#| classes: exported\n{cell.source}"
            for data in (output.get("data", {}) for output in cell.get("outputs", [])):
                if "text/html" in data:  # for which Quarto would load jQuery from the network
                    html = "".join(data.pop("text/html"))
                    data["text/markdown"] = f"```{{=html}}\n{html}\n```"
        return notebook

    def follow(self, text: str, page: Path) -> str:
        """Add what `text` links to, and point its links to folders at their pages."""
        for link in links(text):
            target = (page.parent / link).resolve()
            if not target.exists():
                self.broken.append(f"{page.relative_to(ROOT)} links to {link}")
            elif target.is_relative_to(ROOT / "nbs/tests"):  # the site leaves the tests out
                text = re.sub(rf"\[([^]]*)\]\({re.escape(link)}\)", r"\1", text)
            else:
                self.add(target)
                if target.is_dir():
                    text = text.replace(f"]({link})", f"]({link.rstrip('/')}/index.md)")
        return text

    def add_all(self, item: Any) -> Any:
        """`item`, a part of the sidebar, with each path added and replaced by its copy's."""
        if isinstance(item, dict):
            return {key: self.add_all(value) for key, value in item.items()}
        if isinstance(item, list):
            return [self.add_all(value) for value in item]
        return self.add(item) if isinstance(item, Path) else item


def stage(folder: Path) -> list[str]:
    """Write a Quarto project in `folder`, and return the links that lead nowhere."""
    copy = Stage(folder)
    config = yaml.safe_load((ROOT / ".ci/quarto.yml").read_text(encoding="utf-8"))
    config["website"]["sidebar"]["contents"] = copy.add_all(sidebar())
    pages = [name for name in copy.names.values() if name.endswith(PAGES)]
    config["project"]["render"] = pages
    (folder / "_quarto.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    shutil.copy(ROOT / ".ci/site.css", folder)
    return copy.broken


def faults(site: Path) -> Iterator[str]:
    """Each link of the built site that leads nowhere, and each file that it loads from outside."""
    pages = {path: lxml.html.parse(path).getroot() for path in site.resolve().rglob("*.html")}
    ids = {path: {"", *page.xpath("//@id")} for path, page in pages.items()}
    for path, page in pages.items():
        for element, _, link, _ in page.iterlinks():
            url, name = urlsplit(link), path.relative_to(site.resolve())
            target = Path(os.path.normpath(path.parent / unquote(url.path))) if url.path else path
            if url.netloc and element.tag != "a":
                yield f"{name} needs a network for {link}"
            elif not url.scheme and not target.exists():
                yield f"{name} links to {link}"
            elif not url.scheme and target in ids and unquote(url.fragment) not in ids[target]:
                yield f"{name} links to the missing heading {link}"


def render(project: Path, site: Path) -> None:
    """Render `project` into `site`. If only pages were edited since the last time, only those."""
    files = (path for path in project.rglob("*") if path.is_file())
    new = {str(path.relative_to(project)): crc32(path.read_bytes()) for path in files}
    checksums = site / "checksums.json"
    old = json.loads(checksums.read_text()) if checksums.exists() else {}
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    checksums.unlink(missing_ok=True)  # so that a render that is stopped is done again whole
    if not all(name.endswith(PAGES) for name in changed):
        print("Rendering every page, which can take ten minutes ...", flush=True)
        render_quarto(project, site)
    elif changed:
        command = ["quarto", "render", *changed, "--quiet", "--no-clean", "--output-dir", str(site)]
        subprocess.run(command, cwd=project, check=True)
    (site / "index.html").write_text(HOME)
    checksums.write_text(json.dumps(new))


if __name__ == "__main__":
    if not shutil.which("quarto"):
        sys.exit(NO_QUARTO)
    with TemporaryDirectory() as project:
        broken = stage(Path(project))
        render(Path(project), ROOT / "_docs")
    print(f"Built {ROOT / '_docs/index.html'}")
    sys.exit("\n".join([*broken, *faults(ROOT / "_docs")]) or None)
