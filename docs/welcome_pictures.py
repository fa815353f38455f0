"""Draw the welcome screen's picture of each example and lesson. `screenshots.py` runs this."""

import os
from dataclasses import replace
from itertools import chain

from PIL import Image, ImageQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.chart import Axis, FixedText, Labels, Line, Threshold
from pcagui.charts.marks.palette import DARK, LIGHT
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.files.examples import EXAMPLES
from pcagui.files.reading.opening import read_dataset
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.panels.tiles import PICTURE_SIZE, PICTURES, picture_path
from pcagui.lessons.catalogue import LESSONS, start_lesson
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan, natural_colour
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.view import Ellipses, View

DENSITY = 2
COLOURS = 96
EXAMPLE_CHARTS = {
    "wine": ("biplot", Recipe(Scale.UNIT), Cut(2)),
    "digits": ("loadings", Recipe(), Cut(6)),
    "cloud": ("data", Recipe(), Cut(1)),
    "penguins": ("scores", EXAMPLES["penguins"].recipe, Cut()),
    "spectra": ("curves", Recipe(), Cut()),
}
"""Any other example shows its scores."""
LESSON_PLOTS = {
    "best-line": ("triangle", 0),
    "plane": ("edge", 0),
    "regression": ("y_on_x", 0),
    "step-by-step": ("eigenvectors", 0),
    "why-eigenvectors": ("peak", 0),
    "signs": ("starts", 0),
    "reading": ("biplot", 0),
    "pitfalls": ("classes", 0),
    "monitoring": ("limits", 0),
    "classify": ("mistakes", 1),
    "denoise": ("cut", 0),
    "gradient-ascent": ("starts", 0),
}
"""A step, and which of its plots. Any other lesson shows its very first."""


def example_chart(name):
    example = EXAMPLES[name]
    chart, recipe, cut = EXAMPLE_CHARTS.get(name, ("scores", Recipe(), Cut()))
    dataset = read_dataset(example.origin)
    view = View(
        colour=natural_colour(dataset),
        image_shape=example.image_shape,
        ellipses=Ellipses.DATA if chart == "scores" else Ellipses.NONE,
    )
    plan = Plan(dataset, None, recipe, cut, view)
    return CHARTS[chart].make(Study.of(plan, run_fit(dataset, recipe, plan.goals)), silent)


def lesson_chart(name):
    lesson = start_lesson(name, None, silent)
    step, place = LESSON_PLOTS.get(name, (next(iter(lesson.steps)), 0))
    return list(chain(*lesson.scene(step).columns))[place].chart


def without_words(chart):
    """They would be too small to read, and in one language only."""
    x, y = (Axis("", axis.extent, ticks=()) for axis in (chart.x, chart.y))
    marks = [mark for mark in chart.marks if not isinstance(mark, FixedText | Labels | Threshold)]
    return replace(chart, x=x, y=y, marks=marks, legend=(), caption="", hint="", right=None)


def with_bold_lines(chart):
    """A fine line would vanish in so small a picture."""
    marks = [replace(m, width=2 * m.width) if isinstance(m, Line) else m for m in chart.marks]
    return replace(chart, marks=marks)


def draw(id, chart):
    for palette in LIGHT, DARK:
        view = ChartView()
        view.resize(PICTURE_SIZE)
        view.show()
        view.show_chart(with_bold_lines(without_words(chart)), palette, view.font())
        QTest.qWait(50)
        picture = ImageQt.fromqpixmap(view.grab()).convert("RGB")
        few = picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
        few.save(picture_path(id, dark=palette is DARK), optimize=True)
        view.close()


if __name__ == "__main__":
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": str(DENSITY)}
    application = QApplication([])
    PICTURES.mkdir(exist_ok=True)
    for old in PICTURES.glob("*.png"):
        old.unlink()
    for name in EXAMPLES:
        draw(f"example_{name}", example_chart(name))
    for name in LESSONS:
        draw(f"lesson_{name}", lesson_chart(name))
