"""Too few components lose the signal, and too many bring the noise back."""

from dataclasses import dataclass, replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Key, Marker, Symbol, extent, level_line
from pcagui.charts.marks.palette import Tone
from pcagui.charts.plots.retention import best_mark, count_chart, value_at
from pcagui.core.basics import Floats, Indices, Progress
from pcagui.core.fitting import fit_model
from pcagui.core.model import LinearModel
from pcagui.core.scaling import Scale
from pcagui.lessons.gallery import EXAMPLES_SHOWN, from_components, gallery
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Facts, Lesson, Plot, Scene, Slider, Steps, three_digits
from pcagui.text.message import Message, message
from pcagui.text.wording import percent

LEVELS = 8
NOISY = 4
"""The level at which the noise is as large as the columns' typical deviation."""
MOST_COMPONENTS = 100
NEAR_THE_BOTTOM = 1.003


@dataclass(frozen=True, eq=False)
class Trial:
    deviation: float
    shown: Floats
    model: LinearModel
    errors: Floats
    """Against the clean rows, with 1, 2, … components."""

    @property
    def best(self) -> int:
        return int(np.argmin(self.errors)) + 1


class Denoise(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        data = data.narrowed(len(data.names), fewest=3)
        super().__init__(data if data.scale is Scale.NONE else data.comparable(), progress)
        clean = self.data.values
        unit = float(np.sqrt(clean.var(axis=0).mean())) / NOISY
        shown = self.data.examples(EXAMPLES_SHOWN)
        noise = np.random.default_rng(0).standard_normal(clean.shape)
        self.trials = []
        for level in range(LEVELS + 1):
            progress(message("Adding noise"), level / LEVELS)
            self.trials.append(_trial(clean, noise, level * unit, shown))
        self.level = 0
        self.loudness = NOISY
        self.count = 1
        self.reached = 1
        """The most components tried so far. The curve is drawn up to there."""

    @property
    def steps(self) -> Steps:
        return {"add": self.add, "bottom": self.bottom, "louder": self.louder}

    def add(self) -> Scene:
        trial = self.trials[self.level]
        reading = three_digits(trial.deviation)
        return Scene(
            [
                [
                    Plot(
                        gallery(
                            message("Noise in every cell"),
                            self.data,
                            self._clean_and_noisy(trial),
                        )
                    )
                ]
            ],
            [Slider("noise", message("Noise"), self.level, (0, LEVELS), self._set_level, reading)],
            {
                "noise": three_digits(trial.deviation),
                "goal": three_digits(self.trials[NOISY].deviation),
            },
            self.level >= NOISY,
        )

    def bottom(self) -> Scene:
        trial = self.trials[NOISY]
        bounds = 1, len(trial.errors)
        slider = Slider(
            "components", message("Components"), self.count, bounds, self._keep, str(self.count)
        )
        found = trial.errors[self.count - 1] <= NEAR_THE_BOTTOM * trial.errors.min()
        return self._scene(trial, self.count, self.reached, slider, bool(found))

    def louder(self) -> Scene:
        trial, usual = self.trials[self.loudness], self.trials[NOISY]
        reading = three_digits(trial.deviation)
        slider = Slider(
            "noise", message("Noise"), self.loudness, (1, LEVELS), self._set_loudness, reading
        )
        moved = trial.best != usual.best or self.loudness in (1, LEVELS)
        return self._scene(trial, trial.best, len(trial.errors), slider, moved)

    def _set_level(self, level: int) -> None:
        self.level = level

    def _set_loudness(self, loudness: int) -> None:
        self.loudness = loudness

    def _clean_and_noisy(self, trial: Trial) -> list[tuple[Message, Floats]]:
        return [(message("Clean"), self.trials[0].shown), (message("Noisy"), trial.shown)]

    def _keep(self, count: int) -> None:
        self.count, self.reached = count, max(count, self.reached)

    def _scene(self, trial: Trial, count: int, reached: int, slider: Slider, done: bool) -> Scene:
        model = trial.model.leading(count)
        rebuilt = model.rebuild(model.scores(trial.shown))
        versions = [*self._clean_and_noisy(trial), (from_components(count), rebuilt)]
        pictures = gallery(message("Rebuilt from the noisy rows"), self.data, versions)
        facts: Facts = {
            "noise": three_digits(trial.deviation),
            "error": three_digits(trial.errors[count - 1]),
            "best": trial.best,
            "least": three_digits(trial.errors.min()),
            "removed": percent(1 - trial.errors.min() / trial.deviation),
            "best_when_quiet": self.trials[1].best,
            "best_when_loud": self.trials[-1].best,
        }
        return Scene(
            [[Plot(pictures)], [Plot(_curve(trial, count, reached))]], [slider], facts, done
        )


def _trial(clean: Floats, noise: Floats, deviation: float, shown: Indices) -> Trial:
    noisy = clean + deviation * noise
    model = fit_model(noisy).leading(MOST_COMPONENTS)
    kept, wanted = model.scores(noisy), model.scores(clean)
    # Along each axis that is added, the error changes from the clean score to the noise in it.
    changes = np.sum((kept - wanted) ** 2 - wanted**2, axis=0)
    squares = np.sum(model.standardise(clean) ** 2) + np.cumsum(changes)
    return Trial(deviation, noisy[shown], model, np.sqrt(squares.clip(0) / clean.size))


def _curve(trial: Trial, count: int, reached: int) -> Chart:
    errors = np.where(np.arange(len(trial.errors)) < reached, trial.errors, np.nan)
    y_axis = Axis(
        message("RMS error"), extent(trial.errors, np.array([trial.deviation]), margin=0.15)
    )
    marks = [level_line(trial.deviation, Axis("", (0, len(errors))), Tone.TEXT)]
    chart = count_chart(
        message("Error against the clean rows"),
        y_axis,
        errors,
        None,
        count,
        [*marks, *best_mark(errors, count, value_at(three_digits(errors[count - 1]), count))],
        [Key(message("The noisy rows"), Marker(Tone.TEXT, Symbol.DASH))],
    )
    return replace(chart, id="error")
