"""A lesson with its words and its formulas, ready to be played."""

from collections.abc import Mapping
from dataclasses import dataclass

from pcagui.core.basics import Progress
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.formula import Glyph, typeset
from pcagui.lessons.lesson_text import LessonText, read_lesson_text
from pcagui.lessons.scene import Lesson
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class OpenLesson:
    name: str
    lesson: Lesson
    text: LessonText
    formulas: Mapping[str, list[Glyph]]

    @property
    def steps(self) -> list[str]:
        return list(self.lesson.steps)


def open_lesson(name: str, own: Study | None, progress: Progress) -> OpenLesson:
    text = read_lesson_text(name)
    lesson = start_lesson(name, own, progress)
    formulas = {}
    for step in lesson.steps:
        if step not in text.steps:
            raise InputError(
                message(
                    "The text of lesson {lesson} has no table [{step}].", lesson=name, step=step
                )
            )
        try:
            formulas[step] = typeset(text.steps[step].formula, text.steps[step].inks)
        except ValueError:
            raise InputError(
                message(
                    "In lesson {lesson}, the formula of [{step}] cannot be read.",
                    lesson=name,
                    step=step,
                )
            ) from None
    return OpenLesson(name, lesson, text, formulas)
