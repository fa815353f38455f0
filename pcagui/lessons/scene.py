"""What a step of a lesson shows, and what the learner can do to it.

A lesson holds its own few numbers. Each step is a method that describes them as a Scene; a
handler in the scene changes them, and the step is then asked for its scene again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pcagui.charts.marks.chart import Chart
from pcagui.core.basics import Floats, Progress
from pcagui.lessons.lesson_data import LessonData
from pcagui.text.message import Message, Text

Facts = Mapping[str, Text | int]
"""What the {placeholders} in a step's text stand for."""


@dataclass(frozen=True, eq=False)
class Handles:
    """What can be dragged in a plot. The stage gives each the mouse and the arrow keys."""

    places: Floats
    """The (x, y) of each."""
    move: Callable[[int, Floats], None]
    """Gets which one is in hand, and where the pointer is."""
    are_many: bool = False
    """Many must be hit, and only the one in hand is ringed. Of a few, a drag takes the nearest."""


@dataclass(frozen=True)
class Plot:
    chart: Chart
    handles: Handles | None = None
    on_turn: Callable[[float, float], None] | None = None
    """For a 3-D view: gets each move of a drag or an arrow key, in pixels rightward and down."""
    on_click: Callable[[int | None, Floats], None] | None = None
    """Gets the target, if one was hit, and the place. Enter clicks on the handle in hand."""
    width: float = 1
    """Of its column, against the others. The column's first plot decides."""
    height: float = 1
    """Against the others in its column."""


@dataclass(frozen=True)
class Button:
    id: str
    """The objectName of its widget."""
    name: Message
    press: Callable[[], None]


@dataclass(frozen=True)
class Scene:
    columns: Sequence[Sequence[Plot]]
    buttons: Sequence[Button]
    facts: Facts
    done: bool
    given: Mapping[str, object]
    """The variables that the step's code starts from, such as the table `X`."""
    tick: Callable[[float], None] | None = None
    """While there is one, it is told the seconds that pass."""
    answer: int | None = None
    """If the step's text has choices, the one that is right for these data, from 0."""
    data: LessonData | None = None
    """What the step runs on, if not the lesson's own data."""


Steps = Mapping[str, Callable[[], Scene]]


class Lesson:
    def __init__(self, data: LessonData, progress: Progress) -> None:
        self.data = data

    @property
    def steps(self) -> Steps:
        """In order, by the names of their tables in the lesson's text."""
        raise NotImplementedError

    def scene(self, step: str) -> Scene:
        return self.steps[step]()


def three_digits(number: float) -> str:
    """Three significant digits, as a number reads in a sentence."""
    is_large = 1000 <= abs(number) < 1e7
    text = f"{number:,.0f}" if is_large else f"{number:z#.3g}".rstrip(".")
    return text.replace("-", "−")
