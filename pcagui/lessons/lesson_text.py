"""The words of a lesson, from a file that a teacher can edit.

Its prose is translated like any other message, with the English text as the id.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields

from pcagui.files.examples import RESOURCES
from pcagui.lessons.scene import Facts
from pcagui.text.message import PLACEHOLDER, Message, Text, message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class StepText:
    """What a step says, with its numbers filled in."""

    title: Text
    text: Text
    task: Text
    response: Text
    formula: str
    code: str


@dataclass(frozen=True)
class StepTemplate:
    """A step's table in the file."""

    title: str
    text: str
    task: str
    response: str
    formula: str
    code: str

    def filled(self, facts: Facts) -> StepText:
        """A placeholder that the step does not know stays as it is, for its author to see."""
        # As text, so that a mistyped format after a placeholder's name can do no harm.
        values = {
            name: str(fact) if isinstance(fact, int) else fact for name, fact in facts.items()
        }

        def prose(template: str) -> Text:
            # To gettext, the empty id stands for the catalogue's own header.
            return Message(template, values) if template else ""

        def untranslated(template: str) -> str:
            return PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), template)

        return StepText(
            prose(self.title),
            prose(self.text),
            prose(self.task),
            prose(self.response),
            untranslated(self.formula),
            untranslated(self.code),
        )


@dataclass(frozen=True)
class LessonText:
    title: Message
    steps: Mapping[str, StepTemplate]


def read_lesson_text(name: str) -> LessonText:
    path = RESOURCES / "lessons" / f"{name}.toml"
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(
            message(
                "The lesson's text in {path} cannot be read: {reason}",
                path=str(path),
                reason=str(error),
            )
        ) from error
    steps = {step: _template(table) for step, table in document.items() if isinstance(table, dict)}
    return LessonText(Message(str(document.get("title") or name)), steps)


def _template(table: Mapping[str, object]) -> StepTemplate:
    return StepTemplate(*(str(table.get(part.name, "")).strip() for part in fields(StepTemplate)))


def lesson_title(name: str) -> Message:
    try:
        return read_lesson_text(name).title
    except InputError:  # Opening the lesson will say what is wrong.
        return Message(name)
