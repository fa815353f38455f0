"""The licences of what pcagui comes with, from the packages' own metadata."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution
from pathlib import Path

from pcagui.files.examples import RESOURCES

RUNTIME_LICENCES = "licences.json"
"""Beside the Python that the Windows installer brings: its licence, and its libraries'."""
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
LONGEST_TERMS = 60
QT = "pyside6-essentials"
QT_TEXTS = "Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt"


@dataclass(frozen=True)
class Licence:
    """Legal texts are not translated."""

    name: str
    version: str
    terms: str
    """The licence's short name, such as MIT, if the package gives one."""
    text: str

    def __str__(self) -> str:
        heading = f"{self.name} {self.version}".strip()
        return "\n\n".join(filter(None, [heading, self.terms, self.text.strip()]))


def all_licences(path: list[str] = sys.path, runtime: Path = Path(sys.prefix)) -> list[Licence]:
    """The examples' come first. `path` is where the packages are looked for."""
    found = [_licence_of(name, package) for name, package in _dependencies(path).items()]
    if (file := runtime / RUNTIME_LICENCES).exists():
        found += [Licence(**fields) for fields in json.loads(file.read_bytes())]
    page = (RESOURCES / "examples" / "README.md").read_text("utf-8")
    examples = Licence("Example data", "", "", re.sub(r"\A#.*|(?m:^#+ )|[*`]", "", page))
    return [examples, *sorted(found, key=lambda licence: licence.name.casefold())]


def as_text(licences: Iterable[Licence]) -> str:
    return f"\n\n{'=' * 40}\n".join(map(str, licences)) + "\n"


def _dependencies(path: list[str]) -> dict[str, Distribution]:
    """One that only another system needs is not installed, and so is passed over."""
    found: dict[str, Distribution] = {}
    waiting = ["pcagui"]
    while waiting:
        name = re.sub(r"[_.]", "-", waiting.pop()).lower()
        package = next(iter(Distribution.discover(name=name, path=path)), None)
        if package and name not in found:
            found[name] = package
            needed = (line for line in package.requires or () if not re.search(r"extra *==", line))
            waiting += (re.split(r"[^\w.-]", line)[0] for line in needed)
    found.pop("pcagui", None)
    return found


def _licence_of(name: str, package: Distribution) -> Licence:
    texts = list(dict.fromkeys(_licence_files(package)))
    if name == QT:  # Its wheel has only the commercial licence, which is not the one that we use.
        texts = [(RESOURCES / "licences" / file).read_text("utf-8") for file in QT_TEXTS]
    if crates := sorted(set(_rust_crates(package))):
        texts.append("\n".join(["Built with:", *crates]))
    return Licence(package.name, package.version, _terms(package), "\n\n".join(texts))


def _terms(package: Distribution) -> str:
    """Packages say it in one of three fields, and some put the whole text in the last."""
    fields = package.metadata
    classes = (line for line in fields.get_all("Classifier", []) if line.startswith("License"))
    candidates = [
        *fields.get_all("License-Expression", []),
        ", ".join(line.split(" :: ")[-1] for line in classes),
        *(text for text in fields.get_all("License", []) if len(text) <= LONGEST_TERMS),
    ]
    return next(filter(None, candidates), "")


def _licence_files(package: Distribution) -> Iterator[str]:
    for file in package.files or ():
        is_code = file.suffix in (".py", ".pyc", ".pyi")
        if LICENCE_FILE.search(file.name) and not is_code and "Qt-Commercial" not in file.name:
            path = Path(file.locate())
            if path.is_file():
                yield path.read_text("utf-8", "replace").strip()


def _rust_crates(package: Distribution) -> Iterator[str]:
    """They are compiled in, and only the wheel's bill of materials names them."""
    for file in package.files or ():
        if file.match("sboms/*.cyclonedx.json"):
            for part in json.loads(file.read_binary()).get("components", ()):
                terms = (each.get("expression", "") for each in part.get("licenses", ()))
                yield f"{part['name']} {part.get('version', '')}  {', '.join(terms)}".strip()
