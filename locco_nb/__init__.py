"""Text to graphs and back, with few labels. Each name below is imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.9.7"

_HOMES = {"train": "api.training", "write": "files.writers"}
_HOMES |= dict.fromkeys(["load", "parse", "verbalise", "evaluate"], "api.functions")
_HOMES |= dict.fromkeys(["extract", "suggest"], "api.functions")
_HOMES |= {"read_document": "documents.formats"}
_HOMES |= dict.fromkeys(["read_pairs", "read_texts"], "files.readers")

if TYPE_CHECKING:
    from locco_nb.api.functions import evaluate, extract, load, parse, suggest, verbalise
    from locco_nb.api.training import train
    from locco_nb.documents.formats import read_document
    from locco_nb.files.readers import read_pairs, read_texts
    from locco_nb.files.writers import write

__all__ = ["evaluate", "extract", "load", "parse", "suggest", "train", "verbalise"]
__all__ += ["read_document", "read_pairs", "read_texts", "write"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'locco_nb' has no attribute {name!r}")
    return getattr(import_module(f"locco_nb.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
