"""The lessons, in the order in which they are best taken. Each loads when it is opened."""

from collections.abc import Callable
from dataclasses import dataclass

from pcagui.core.basics import Progress
from pcagui.lessons.lesson_data import example_data, own_data_of
from pcagui.lessons.scene import Lesson
from pcagui.study.study import Study


@dataclass(frozen=True)
class LessonKind:
    load: Callable[[], type[Lesson]]
    """Imports the lesson. Importing them all at launch would slow it down."""
    example: str
    """What it runs on, unless the user chooses their own data."""


def _best_line() -> type[Lesson]:
    from pcagui.lessons.topics.best_line import BestLine

    return BestLine


def _plane() -> type[Lesson]:
    from pcagui.lessons.topics.plane import Plane

    return Plane


def _regression() -> type[Lesson]:
    from pcagui.lessons.topics.regression import Regression

    return Regression


def _step_by_step() -> type[Lesson]:
    from pcagui.lessons.topics.step_by_step import StepByStep

    return StepByStep


def _why_eigenvectors() -> type[Lesson]:
    from pcagui.lessons.topics.why_eigenvectors import WhyEigenvectors

    return WhyEigenvectors


def _signs() -> type[Lesson]:
    from pcagui.lessons.topics.signs import Signs

    return Signs


def _scaling() -> type[Lesson]:
    from pcagui.lessons.topics.scaling import Scaling

    return Scaling


def _reading() -> type[Lesson]:
    from pcagui.lessons.topics.reading import Reading

    return Reading


def _how_many() -> type[Lesson]:
    from pcagui.lessons.topics.how_many import HowMany

    return HowMany


def _pitfalls() -> type[Lesson]:
    from pcagui.lessons.topics.pitfalls import Pitfalls

    return Pitfalls


def _monitoring() -> type[Lesson]:
    from pcagui.lessons.topics.monitoring import Monitoring

    return Monitoring


def _classify() -> type[Lesson]:
    from pcagui.lessons.topics.classify import Classify

    return Classify


def _denoise() -> type[Lesson]:
    from pcagui.lessons.topics.denoise import Denoise

    return Denoise


def _eigen_and_svd() -> type[Lesson]:
    from pcagui.lessons.topics.eigen_and_svd import EigenAndSvd

    return EigenAndSvd


def _gradient_ascent() -> type[Lesson]:
    from pcagui.lessons.topics.gradient_ascent import GradientAscent

    return GradientAscent


LESSONS = {
    "best-line": LessonKind(_best_line, "cloud"),
    "plane": LessonKind(_plane, "penguins"),
    "regression": LessonKind(_regression, "cloud"),
    "step-by-step": LessonKind(_step_by_step, "cloud"),
    "why-eigenvectors": LessonKind(_why_eigenvectors, "cloud"),
    "signs": LessonKind(_signs, "cloud"),
    "scaling": LessonKind(_scaling, "wine"),
    "reading": LessonKind(_reading, "penguins"),
    "how-many": LessonKind(_how_many, "digits"),
    "pitfalls": LessonKind(_pitfalls, "cloud"),
    "monitoring": LessonKind(_monitoring, "cloud"),
    "classify": LessonKind(_classify, "digits"),
    "denoise": LessonKind(_denoise, "digits"),
    "eigen-and-svd": LessonKind(_eigen_and_svd, "iris"),
    "gradient-ascent": LessonKind(_gradient_ascent, "iris"),
}
"""By id, which is the lesson's name in `--lesson` and the name of the file with its text."""


def start_lesson(name: str, own: Study | None, progress: Progress) -> Lesson:
    """All the slow work of a lesson is done here. Unsuitable data raises an InputError."""
    kind = LESSONS[name]
    data = own_data_of(own) if own else example_data(kind.example, progress)
    lesson_class = kind.load()
    return lesson_class(data, progress)
