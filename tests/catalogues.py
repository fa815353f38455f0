"""`make translations`: bring each catalogue up to date with the texts, and compile it."""

import contextlib
import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import pcagui
from pcagui.files.languages import DOMAIN, LANGUAGES, LOCALES
from pcagui.lessons.catalogue import LESSONS
from pcagui.lessons.lesson_text import read_lesson_text
from pcagui.version import __version__

PACKAGE = Path(pcagui.__file__).parent
KEYWORDS = {"message": None, "tr": None, "plural": (1, 2), "in_context": ((1, "c"), 2)}
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def template():
    """Every text of the source and of the lessons, with the file that it is in."""
    texts = Catalog()
    for path in sorted(PACKAGE.rglob("*.py"), key=Path.as_posix):
        place = path.relative_to(PACKAGE.parent).as_posix()
        with contextlib.redirect_stderr(io.StringIO()):  # It warns of an f-string among the values.
            found = extract_from_file("python", path, KEYWORDS, ["Translators:"])
        for _, id, comments, context in found:
            texts.add(id, locations=[(place, None)], auto_comments=comments, context=context)
    for name in LESSONS:
        lesson = read_lesson_text(name)
        prose = [lesson.title.id]
        for step in lesson.steps.values():
            prose += [step.title, step.text, step.task, *step.choices, step.response]
        for id in filter(None, map(str.strip, prose)):
            texts.add(id, locations=[(f"resources/lessons/{name}.toml", None)])
    for entry in texts:
        entry.flags.clear()  # Babel takes "95% of" for a format of Python's.
    return texts


def path_of(language):
    return LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def catalogue_of(language):
    if not path_of(language).exists():
        return Catalog(language, header_comment="", fuzzy=False)
    with path_of(language).open("rb") as stream:
        return read_po(stream)


def compiled(catalogue):
    stream = io.BytesIO()
    write_mo(stream, catalogue)
    return stream.getvalue()


def save(language, catalogue):
    path = path_of(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.project, catalogue.version = DOMAIN, __version__
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    for entry in catalogue:
        entry.flags &= {"fuzzy"}
    with path.open("wb") as stream:
        write_po(stream, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))


if __name__ == "__main__":
    texts = template()
    for language in TRANSLATED:
        catalogue = catalogue_of(language)
        catalogue.update(texts, update_creation_date=False)
        save(language, catalogue)
        left = sum(entry.fuzzy or not all(entry.string or [""]) for entry in catalogue if entry.id)
        print(f"{path_of(language)}: {left} of {len(catalogue)} entries are empty or fuzzy")
