"""The words of a lesson, from a file that a teacher can edit."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import astuple, dataclass, fields
from typing import Self

from pcagui.files.examples import RESOURCES
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class StepText:
    title: str
    text: str
    task: str
    response: str
    formula: str
    code: str

    def filled(self, facts: Mapping[str, object]) -> Self:
        """A placeholder that the step does not know stays as it is, for its author to see."""

        def fill(text: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda match: str(facts.get(match[1], match[0])), text)

        return type(self)(*map(fill, astuple(self)))


@dataclass(frozen=True)
class LessonText:
    title: str
    steps: Mapping[str, StepText]


def read_lesson_text(name: str) -> LessonText:
    path = RESOURCES / "lessons" / f"{name}.toml"
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"The lesson's text in {path} cannot be read: {error}") from error
    steps = {
        step: StepText(*(str(table.get(field.name, "")).strip() for field in fields(StepText)))
        for step, table in document.items()
        if isinstance(table, dict)
    }
    return LessonText(str(document.get("title", name)), steps)


def lesson_title(name: str) -> str:
    try:
        return read_lesson_text(name).title
    except InputError:  # Opening the lesson will say what is wrong.
        return name
