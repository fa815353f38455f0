"""The lessons, in the order in which they are best taken. Each loads when it is opened."""

from importlib import import_module

from pcagui.core.basics import Progress
from pcagui.lessons.lesson_data import example_data, own_data_of
from pcagui.lessons.scene import Lesson
from pcagui.study.study import Study

LESSONS = {
    "best-line": "cloud",
    "step-by-step": "cloud",
    "eigen-and-svd": "iris",
    "gradient-ascent": "iris",
    "signs": "cloud",
    "scaling": "wine",
    "how-many": "digits",
    "classify": "digits",
    "denoise": "digits",
}
"""The example that each runs on. `best-line` is the class `BestLine` in `best_line.py`."""


def start_lesson(name: str, own: Study | None, progress: Progress) -> Lesson:
    """All the slow work of a lesson is done here. Unsuitable data raises an InputError."""
    material = own_data_of(own) if own else example_data(LESSONS[name], progress)
    module = import_module(f"pcagui.lessons.topics.{name.replace('-', '_')}")
    kind: type[Lesson] = getattr(module, name.title().replace("-", ""))
    return kind(material, progress)
