"""Work a lesson without a window, and check its code against its screen."""

import re
from itertools import chain

import numpy as np

from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.lesson_text import read_lesson_text
from pcagui.lessons.runnable import runnable

NUMBER = re.compile(r"(?<![A-Za-z\d.])(-?\d+(?:\.(\d+))?(?:e([-+]?\d+))?)(%?)")
MOST_SPELT = 5000


class Walk:
    """One step of a lesson, which is asked for its scene anew after each thing that is done."""

    def __init__(self, name, step=None, lesson=None):
        self.name, self.lesson = name, lesson or start_lesson(name, None, silent)
        self.step = step or next(iter(self.lesson.steps))

    def at(self, step):
        return Walk(self.name, step, self.lesson)

    @property
    def scene(self):
        return self.lesson.scene(self.step)

    @property
    def words(self):
        return read_lesson_text(self.name).steps[self.step].filled(self.scene.facts)

    @property
    def plots(self):
        return list(chain(*self.scene.columns))

    def use(self, id):
        (button,) = (each for each in self.scene.buttons if each.id == id)
        button.press()
        return self.play()

    def drag(self, place, handle=0, plot=0):
        self.plots[plot].handles.move(handle, np.asarray(place, float))
        return self.play()

    def play(self):
        for _ in range(1000):
            if (tick := self.scene.tick) is None:
                return self
            tick(0.1)
        raise AssertionError("It plays for ever")

    def fiddle(self, seed=0):
        """Yields before anything is done, and after one use of each handle and button."""
        generator = np.random.default_rng(seed)
        yield self
        for place, plot in enumerate(self.plots):
            if plot.handles:
                somewhere = [
                    generator.uniform(*axis.extent) for axis in (plot.chart.x, plot.chart.y)
                ]
                yield self.drag(somewhere, len(plot.handles.places) - 1, place)
            if plot.on_turn:
                plot.on_turn(*generator.uniform(-60, 60, 2))
                yield self
        for button in self.scene.buttons:
            yield self.use(button.id)

    def assert_code_gives_the_screen(self):
        """A variable that is named as a fact must be that fact, to the digits that are shown."""
        scene, template = self.scene, read_lesson_text(self.name).steps[self.step]
        prose = " ".join([template.text, template.task, template.response])
        drawn = " ".join(str(text) for plot in self.plots for text in plot.chart.texts())
        assert template.code
        assert set(re.findall(r"\{(\w+)\}", " ".join([prose, *template.choices]))) <= set(
            scene.facts
        )
        for code in filter(None, [template.code, template.sklearn]):
            # A large array is handed over, since its thousands of numbers are slow to compile.
            found = {n: np.array(v) for n, v in scene.given.items() if np.size(v) > MOST_SPELT}
            exec(runnable(code, {n: v for n, v in scene.given.items() if n not in found}), found)
            names = [name for name in scene.facts if name in found and name not in scene.given]
            assert any(f"{{{n}}}" in prose or str(scene.facts[n]) in drawn for n in names), code
            for name in names:
                assert_shown_as(found[name], scene.facts[name], f"{self.step}: {name}")


def assert_shown_as(value, fact, what):
    text = re.sub(r"(?<=\d),(?=\d{3})", "", str(fact)).replace("−", "-")
    shown = NUMBER.findall(text)
    if isinstance(value, str):
        assert value == text, what
        return
    assert len(shown) == np.size(value), (what, text, value)
    for (digits, decimals, power, percent), number in zip(shown, np.ravel(value), strict=True):
        last_place = 10.0 ** (int(power or 0) - len(decimals))
        error = abs(float(digits) - number * (100 if percent else 1))
        assert error <= 0.51 * last_place + 1e-9, (what, text, value)
