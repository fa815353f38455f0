"""Noise is a floor under the eigenvalues. Keeping only what stands above it cleans the rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Area,
    Axis,
    Chart,
    FixedText,
    Key,
    Line,
    Mark,
    Marker,
    Symbol,
    level_line,
    power_ticks,
)
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.lessons.gallery import Gallery, Version, components, fit_several, from_components
from pcagui.lessons.knobs import (
    component_axis,
    count_axis,
    cut_after,
    handle,
    is_at,
    knob,
    split_bars,
    untried,
    whole,
)
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Lesson, Plot, Scene, Steps, three_digits
from pcagui.lessons.topics.denoise_trials import Trial, try_noise, verdict, worth_keeping
from pcagui.text.message import Message, message
from pcagui.text.wording import component_name

LOUDNESS = 2.0 ** np.arange(-7, 2.1, 0.5)
"""The variances of noise on offer, over that of a typical column."""
QUIET, USUAL, LOUDEST = 8, 13, len(LOUDNESS) - 1
NEAR_THE_BOTTOM = 1.005


class Denoise(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        self._gallery = Gallery(data)
        super().__init__(self._gallery.data, progress)
        clean = self.data.values
        self._clean_eigenvalues = fit_several(clean).variances
        self._noise = np.random.default_rng(0).standard_normal(clean.shape)
        self.trials: list[Trial] = []
        for level, variance in enumerate(LOUDNESS * clean.var(axis=0).mean()):
            progress(message("Adding noise"), level / LOUDEST)
            self.trials.append(
                try_noise(clean, self._noise, float(variance), self._gallery.examples)
            )
        self._count = min(len(trial.eigenvalues) for trial in self.trials)
        low = float(np.log10(self.trials[0].variance)) - 0.3
        high = float(np.log10(self.trials[-1].eigenvalues[0] + self.trials[-1].variance)) + 0.15
        self._y_axis = Axis(message("Eigenvalue (log scale)"), (low, high), power_ticks(low, high))
        usual = self.trials[USUAL]
        self._limit = usual.variance * worth_keeping(*clean.shape)
        self._above = int(np.sum(usual.eigenvalues[: self._count] > self._limit))
        self.level, self.loudness = 0, QUIET
        self.kept = self._furthest = 0
        self.cut = self._count
        self._has_cut = False

    @property
    def steps(self) -> Steps:
        return {
            "floor": self.floor,
            "cut": self.cut_off,
            "bottom": self.bottom,
            "louder": self.louder,
        }

    def floor(self) -> Scene:
        trial, last = self.trials[self.level], self._count - 1
        clean = np.pad(self._clean_eigenvalues, (0, self._count))[: self._count]
        x = np.arange(1.0, self._count + 1)
        outline = Line(x, self._heights(clean), Tone.TEXT, 2)
        keys = [
            Key(message("With noise"), Marker(Tone.MAIN, Symbol.SQUARE)),
            Key(message("Clean"), Marker(Tone.TEXT, Symbol.DASH)),
        ]

        def move(place: Floats) -> None:
            self.level = self._level_at(place)

        return Scene(
            [
                [
                    self._floor_plot(
                        message("Scree plot"), trial, self._count, move, [outline], keys
                    )
                ],
                [self._pictures([self._clean(), self._noisy(trial)])],
            ],
            [],
            {
                "goal": three_digits(self.trials[USUAL].variance),
                "first_clean": three_digits(clean[0]),
                "first": three_digits(trial.eigenvalues[0]),
                "component": component_name(last),
                "last_clean": three_digits(clean[last]),
                "last": three_digits(trial.eigenvalues[last]),
            },
            self.level >= USUAL,
            {**self._given(trial), "bars": self._count},
        )

    def cut_off(self) -> Scene:
        trial, x_axis = self.trials[USUAL], component_axis(self._count)
        limit, above = self._limit, self._above
        height = float(np.log10(limit))

        def keep(count: int) -> None:
            self.cut, self._has_cut = count, True

        # Closer than in the other steps, so that each bar can be told against the line.
        low, high = np.log10([trial.variance / 3, 1.5 * max(trial.eigenvalues[0], limit)])
        y_axis = replace(self._y_axis, extent=(low, high), ticks=power_ticks(low, high))
        cut, grip = cut_after(self.cut, self._count, y_axis, keep)
        label = message("Worth keeping above {limit}", limit=three_digits(limit))
        marks = [
            *self._bars_and_floor(trial, self.cut),
            level_line(height, x_axis, Tone.TEXT),
            FixedText(0.95 * self._count, height, label, Tone.TEXT, (1, 1)),
            *cut,
        ]
        title = message("Keeping {kept}", kept=components(self.cut))
        if self.cut:
            title = message(
                "Keeping up to {component}, whose eigenvalue is {eigenvalue}",
                component=component_name(self.cut - 1),
                eigenvalue=three_digits(trial.eigenvalues[self.cut - 1]),
            )
        rebuilt = trial.rebuilt(self.cut)
        versions = [
            self._noisy(trial),
            Version(message("Thrown away"), trial.shown - rebuilt, Tone.MUTED, is_difference=True),
            Version(from_components(self.cut), rebuilt),
        ]
        chart = Chart(title, x_axis, y_axis, marks, id="scree")
        before = three_digits(trial.variance * float(np.mean(self._noise**2)))
        errors = message(
            "Error: {before} noisy, {now} rebuilt",
            before=before,
            now=three_digits(trial.errors[self.cut]),
        )
        pictures = Plot(self._gallery.compared(versions, errors), width=0.75)
        return Scene(
            [[Plot(chart, grip)], [pictures]],
            [],
            {
                "above": components(above),
                "before": before,
                "after": three_digits(trial.errors[above]),
            },
            self._has_cut and is_at(self.cut, above, self._count),
            {**self._given(trial), "k": above},
        )

    def bottom(self) -> Scene:
        trial, count = self.trials[USUAL], self._count
        errors, seen = trial.errors[: count + 1], slice(self._furthest + 1)
        x, top = np.arange(count + 1.0)[seen], float(errors.max())
        error = float(errors[self.kept])
        curves = [
            (message("Signal lost"), Tone.MAIN, trial.lost),
            (message("Noise let in"), Tone.CONTRAST, trial.let_in),
            (message("Their sum, the error"), Tone.TEXT, errors),
        ]
        y_axis = Axis(message("Mean square"), (-0.03 * top, 1.1 * top))
        marks = untried(self._furthest, count, y_axis)
        marks += [Line(x, y[seen], ink, 3) for _, ink, y in curves]
        marks.append(knob(self.kept, error, Tone.TEXT))
        keys = [Key(name, Marker(ink, Symbol.DASH)) for name, ink, _ in curves]
        title = message(
            "{kept}: error {error}", kept=components(self.kept), error=three_digits(error)
        )

        def move(place: Floats) -> None:
            self.kept = whole(place[0], 0, count)
            self._furthest = max(self._furthest, self.kept)

        near = np.flatnonzero(errors <= NEAR_THE_BOTTOM * errors.min())
        chart = Chart(title, count_axis(count), y_axis, marks, keys, id="error")
        return Scene(
            [[Plot(chart, handle(self.kept, error, move))], [self._cleaned(trial, self.kept)]],
            [],
            {
                "error": three_digits(error),
                "best": components(trial.best),
                "verdict": verdict(trial, self._above),
                "least": three_digits(errors.min()),
            },
            self.kept in near and self._furthest >= min(near[-1] + 1, count),
            {**self._given(trial), "k": self.kept},
        )

    def louder(self) -> Scene:
        trial, quiet, loud = (self.trials[level] for level in (self.loudness, QUIET, LOUDEST))

        def move(place: Floats) -> None:
            self.loudness = self._level_at(place)

        title = message("The least error is with {best}", best=components(trial.best))
        return Scene(
            [
                [self._floor_plot(title, trial, trial.best, move)],
                [self._cleaned(trial, trial.best)],
            ],
            [],
            {
                "best": components(trial.best),
                "quiet": three_digits(quiet.variance),
                "loud": three_digits(loud.variance),
                "when_quiet": quiet.best,
                "when_loud": loud.best,
            },
            self.loudness == LOUDEST,
            {**self._given(trial), "bars": self._count},
            answer=1 + int(np.sign(quiet.best - loud.best)),
        )

    def _given(self, trial: Trial) -> dict[str, object]:
        return {"X": self.data.values, "s": np.sqrt(trial.variance)}

    def _level_at(self, place: Floats) -> int:
        return int(np.argmin([abs(np.log10(trial.variance) - place[1]) for trial in self.trials]))

    def _heights(self, eigenvalues: Floats) -> Floats:
        return np.log10(np.maximum(eigenvalues[: self._count], 10 ** self._y_axis.extent[0]))

    def _bars_and_floor(self, trial: Trial, kept: int) -> list[Mark]:
        low, floor = self._y_axis.extent[0], float(np.log10(trial.variance))
        ends = np.array(component_axis(self._count).extent)
        return [
            *split_bars(self._heights(trial.eigenvalues), kept, low),
            Area(ends[[0, 1, 1, 0]], np.array([low, low, floor, floor]), Tone.CONTRAST, 0.22),
            Line(ends, np.full(2, floor), Tone.CONTRAST, 3),
        ]

    def _floor_plot(
        self,
        title: Message,
        trial: Trial,
        kept: int,
        move: Callable[[Floats], None],
        marks: Sequence[Mark] = (),
        keys: Sequence[Key] = (),
    ) -> Plot:
        x, y = 1.12 * self._count + 0.5, float(np.log10(trial.variance))
        x_axis = component_axis(self._count)
        start, end = x_axis.extent
        marks = [
            *self._bars_and_floor(trial, kept),
            *marks,
            Line(np.array([end, x]), np.full(2, y), Tone.CONTRAST, 3),
            knob(x, y),
            FixedText(x, y, f"s² = {three_digits(trial.variance)}", Tone.CONTRAST, (0.5, 1.7)),
        ]
        x_axis = replace(x_axis, extent=(start, x + 0.11 * self._count))
        return Plot(Chart(title, x_axis, self._y_axis, marks, keys, id="scree"), handle(x, y, move))

    def _clean(self) -> Version:
        return Version(message("Clean"), self.data.values[self._gallery.examples], Tone.TEXT)

    def _noisy(self, trial: Trial) -> Version:
        return Version(message("Noisy"), trial.shown, Tone.CONTRAST)

    def _cleaned(self, trial: Trial, count: int) -> Plot:
        rebuilt = Version(from_components(count), trial.rebuilt(count))
        return self._pictures([self._noisy(trial), rebuilt, self._clean()])

    def _pictures(self, versions: list[Version]) -> Plot:
        return Plot(self._gallery.compared(versions), width=0.75)
