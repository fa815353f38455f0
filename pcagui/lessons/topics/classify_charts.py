"""Pictures of a classifier: its classes, its voters, its mistakes and its times."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Bars,
    Chart,
    FixedText,
    Key,
    Mark,
    Marker,
    Points,
    extent,
    upright_line,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats, Indices
from pcagui.core.neighbours import commonest
from pcagui.lessons.gallery import ABOVE, BELOW, Gallery, from_components
from pcagui.lessons.topics.classify_trials import Trials
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.wording import percent, quoted, shortened

RIGHT_INK = 3
PAIR_INKS = 1, 4
WALL_ACROSS, WALL_LINES = 8, 4
TILE_STEP = 1.15


def class_plane(
    title: Text,
    trials: Trials,
    classes: Sequence[int],
    inks: Sequence[Ink],
    marks: Sequence[Mark] = (),
) -> Chart:
    """The training rows of some classes, on PC1 and PC2."""
    shown = np.isin(trials.known_classes, classes)
    x, y = trials.known[shown, :2].T
    markers = [Marker(ink) for ink in inks]
    points = Points(x, y, markers, np.searchsorted(classes, trials.known_classes[shown]), 6.5, 0.65)
    keys = [Key(trials.names[code], marker) for code, marker in zip(classes, markers, strict=True)]
    axes = Axis("PC1", extent(x)), Axis("PC2", extent(y))
    return Chart(title, *axes, [points, *marks], keys, aspect=1, id="classes")


def verdict(trials: Trials, voters: Indices) -> Message:
    winner = commonest(trials.known_classes[voters][None])[0]
    return message("The vote says {name}", name=quoted(trials.names[winner]))


def ballot(gallery: Gallery, trials: Trials, voters: Indices) -> Chart:
    marks: list[Mark] = []
    for place, voter in enumerate(voters):
        code = int(trials.known_classes[voter])
        x, y = TILE_STEP * (place % 3 + place // 3 / 2), -1.4 * (place // 3)
        marks += gallery.tile(trials.train[voter], x, y, code)
        marks.append(gallery.text(shortened(trials.names[code], 16), x, y - 0.5, BELOW))
    return gallery.sheet(verdict(trials, voters), (-0.6, 2.9), (-2.2, 0.6), marks)


def line_up(gallery: Gallery, trials: Trials, row: int, count: int) -> list[Mark]:
    """A test row and its neighbours: as they are, and under that as the classifier sees them."""
    voters, truth = trials.neighbours[count - 1][row], trials.true_classes[row]
    rows = np.vstack([trials.test[row], trials.train[voters]])
    scores = np.vstack([trials.unknown[row], trials.known[voters]])[:, :count]
    marks = [
        gallery.text(message("Test row"), 0, 0.5, ABOVE),
        gallery.text(message("Its five nearest training rows"), 0.4 + 3 * TILE_STEP, 0.5, ABOVE),
        gallery.text(from_components(count), -0.5, -1.15, (0, 1.1)),
    ]
    for place, code in enumerate([truth, *trials.known_classes[voters]]):
        x, name = TILE_STEP * place + 0.4 * bool(place), shortened(trials.names[code], 12)
        sign, ink = ("✓", RIGHT_INK) if code == truth else ("✗", Tone.CONTRAST)
        marks += gallery.tile(rows[place], x, 0)
        marks += gallery.tile(trials.model.rebuild(scores[place]), x, -1.65)
        if place:
            marks.append(gallery.text(f"{name} {sign}", x, -0.5, BELOW, ink))
        else:
            marks.append(gallery.text(name, x, -0.5, BELOW))
    return marks


def wall_of_mistakes(gallery: Gallery, trials: Trials, count: int) -> Chart:
    guesses = trials.guesses[count - 1]
    wrong = np.flatnonzero(guesses != trials.true_classes)
    has_short_names = max(map(len, trials.names)) <= 3
    across, step = (WALL_ACROSS, 1.25) if has_short_names else (WALL_ACROSS // 2, 2.5)
    shown = wrong[: across * WALL_LINES]
    marks: list[Mark] = []
    for place, row in enumerate(shown):
        x, y = step * (place % across + 0.5), -1.5 * (place // across)
        truth, guess = (shortened(trials.names[c[row]], 9) for c in (trials.true_classes, guesses))
        marks += gallery.tile(trials.test[row], x, y)
        marks.append(gallery.text(f"{truth} → {guess}", x, y - 0.5, (0.5, 0), Tone.CONTRAST))
    title = message("The mistakes: true class → guess")
    if len(shown) < len(wrong):
        title = message("The first {shown} mistakes: true class → guess", shown=len(shown))
    return gallery.sheet(title, (0, across * step), (0.5 - 1.5 * WALL_LINES, 0.55), marks)


def cost_bars(title: Message, trials: Trials, values: Floats, texts: Sequence[Text]) -> Chart:
    """A bar for each number of dimensions that was timed. Only the last few have `texts` yet."""
    x = np.arange(len(values), dtype=np.float64)
    hidden = len(x) - len(texts)
    seen = x[hidden:]
    marks: list[Mark] = [Bars(seen - 0.35, seen + 0.35, 0 * seen, values[hidden:], Tone.MAIN)]
    marks += [FixedText(at, 0, "?", anchor=(0.5, 1)) for at in x[:hidden]]
    for at, top, text in zip(seen, values[hidden:], texts, strict=True):
        marks.append(FixedText(at, top, text, Tone.TEXT, (0.5, 1)))
    ticks = [(place, f"{count:,}") for place, count in enumerate(trials.timed)]
    x_axis = Axis(message("Dimensions"), (-0.6, len(x) - 0.4), ticks)
    return Chart(title, x_axis, Axis("", (0, 1.2 * (float(values.max()) or 1)), ()), marks, id="cost")


def leaning_chart(trials: Trials, pair: tuple[int, int], leanings: Floats, reach: float) -> Chart:
    sides = trials.in_second(pair)
    # The golden ratio spreads the rows evenly over their lane.
    y = 1 - sides + 0.7 * (np.arange(len(sides)) * 0.618 % 1 - 0.5)
    y_axis = Axis("", (-0.9, 1.5), ())
    marks: list[Mark] = [
        upright_line(0, y_axis, Tone.TEXT),
        Points(leanings, y, [Marker(ink) for ink in PAIR_INKS], sides, 9, 0.85),
    ]
    for side, (code, ink) in enumerate(zip(pair, PAIR_INKS, strict=True)):
        text = message("Nearer to {name}", name=quoted(shortened(trials.names[code], 20)))
        marks.append(FixedText(reach * (side - 0.5), -0.9, text, ink, (0.5, 1)))
    title = plural(
        "{count:,} test row: {share} on its own side",
        "{count:,} test rows: {share} on their own side",
        len(sides),
        share=percent(trials.sided(pair, leanings)),
    )
    return Chart(title, Axis("", (-reach, reach), ()), y_axis, marks, id="leanings")
