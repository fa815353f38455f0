"""The words of a lesson, from a file that a teacher can edit.

Its prose is translated like any other message, with the English text as the id.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from pcagui.charts.marks.palette import Ink, Tone
from pcagui.files.examples import RESOURCES
from pcagui.lessons.scene import Facts
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class StepText:
    """What a step says, with its numbers filled in."""

    title: Text
    text: Text
    task: Text
    response: Text
    choices: Sequence[Text]
    code: str
    sklearn: str


@dataclass(frozen=True)
class StepTemplate:
    """A step's table in the file."""

    title: str = ""
    text: str = ""
    task: str = ""
    response: str = ""
    choices: Sequence[str] = ()
    """If there are any, the learner must predict one before trying the task."""
    formula: str = ""
    colours: Mapping[str, str | int] = field(default_factory=dict)
    """Of the formula's symbols: a tone's name, or a group's number."""
    code: str = ""
    sklearn: str = ""

    @property
    def inks(self) -> dict[str, Ink]:
        tones = {tone.name.lower(): tone for tone in Tone}
        return {
            symbol: ink if isinstance(ink, int) else tones.get(ink, Tone.TEXT)
            for symbol, ink in self.colours.items()
        }

    def filled(self, facts: Facts) -> StepText:
        """A placeholder that the step does not know stays as it is, for its author to see."""
        # As text, so that a mistyped format after a placeholder's name can do no harm.
        values = {
            name: str(fact) if isinstance(fact, int) else fact for name, fact in facts.items()
        }

        def prose(template: str) -> Text:
            # To gettext, the empty id stands for the catalogue's own header.
            return Message(template.strip(), values) if template.strip() else ""

        return StepText(
            prose(self.title),
            prose(self.text),
            prose(self.task),
            prose(self.response),
            list(map(prose, self.choices)),
            self.code.strip(),
            self.sklearn.strip(),
        )


@dataclass(frozen=True)
class LessonText:
    title: Message
    steps: Mapping[str, StepTemplate]


def _path(name: str) -> Path:
    return RESOURCES / "lessons" / f"{name}.toml"


def read_lesson_text(name: str) -> LessonText:
    path = _path(name)
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
        tables = {step: table for step, table in document.items() if isinstance(table, dict)}
        steps = msgspec.convert(tables, dict[str, StepTemplate])
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise InputError(
            message(
                "The lesson's text in {path} cannot be read: {reason}",
                path=str(path),
                reason=str(error),
            )
        ) from error
    return LessonText(Message(str(document.get("title") or name)), steps)


def lesson_title(name: str) -> Message:
    """The menu has them all at launch, so only what stands above the first step is parsed."""
    try:
        top = _path(name).read_text("utf-8-sig").partition("\n[")[0]
        return Message(str(tomllib.loads(top).get("title") or name))
    except (OSError, ValueError):  # Opening the lesson will say what is wrong.
        return Message(name)


def step_names(name: str) -> list[str]:
    try:
        return list(read_lesson_text(name).steps)
    except InputError:
        return []
