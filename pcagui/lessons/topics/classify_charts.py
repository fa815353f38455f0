"""Pictures of a classifier: its classes, its voters, its mistakes and its times."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Bars,
    Chart,
    FixedText,
    Key,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    extent,
    segments,
    upright_line,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats, Indices
from pcagui.lessons.cloud_charts import ring
from pcagui.lessons.gallery import ABOVE, BELOW, Gallery, from_components
from pcagui.lessons.topics.classify_trials import Trials
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.wording import percent, quoted, shortened

RIGHT_INK = 3
PAIR_INKS = 1, 4
WALLS = (5, 3), (8, 4)
"""The tiles across and down, for a few mistakes and for many."""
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


def spokes(trials: Trials, star: Floats, voters: Indices, size: float) -> list[Mark]:
    """A star, joined to its neighbours on PC1 and PC2."""
    places, markers = trials.known[voters, :2], [Marker(c) for c in range(len(trials.names))]
    return [
        Line(*segments(places, star), Tone.TEXT, 1.5, pairs=True),
        Points(places[:, 0], places[:, 1], markers, trials.known_classes[voters], size),
        Points(star[:1], star[1:], [Marker(Tone.TEXT, Symbol.STAR)], size=22),
    ]


def close_up(trials: Trials, star: Floats, voters: Indices) -> Chart:
    """In a crowd, the neighbours would hide under the star."""
    plane, markers = trials.known[:, :2], [Marker(c) for c in range(len(trials.names))]
    radius = float(np.linalg.norm(plane[voters[-1]] - star)) or 0.01 * float(np.ptp(plane))
    marks = [
        ring(star, radius),
        Points(plane[:, 0], plane[:, 1], markers, trials.known_classes, 10, 0.45),
        *spokes(trials, star, voters, 16),
    ]
    x, y = (Axis("", (at - 1.25 * radius, at + 1.25 * radius), ()) for at in star)
    return Chart(message("Close up"), x, y, marks, aspect=1, id="close_up")


def verdict(trials: Trials, voters: Indices) -> Message:
    votes = np.bincount(trials.known_classes[voters])
    name = quoted(trials.names[np.argmax(votes)])
    if np.sum(votes == votes.max()) > 1:
        return message("A tie, so the class that sorts first wins: {name}", name=name)
    return message("The vote says {name}", name=name)


def ballot(gallery: Gallery, trials: Trials, voters: Indices) -> Chart:
    marks: list[Mark] = []
    for place, voter in enumerate(voters):
        code, x = int(trials.known_classes[voter]), TILE_STEP * place
        marks += gallery.tile(trials.train[voter], x, 0, code)
        marks.append(gallery.text(shortened(trials.names[code], 12), x, -0.5, BELOW, code))
    return gallery.sheet(verdict(trials, voters), (-0.6, x + 0.6), (-0.8, 0.55), marks)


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
    across, lines = next((wall for wall in WALLS if len(wrong) <= wall[0] * wall[1]), WALLS[-1])
    step = 1.25
    if max(map(len, trials.names)) > 3:
        across, lines, step = 3, 3, 2.1
    shown = wrong[: across * lines]
    marks: list[Mark] = []
    for place, row in enumerate(shown):
        x, y = step * (place % across + 0.5), -1.5 * (place // across)
        truth, guess = (shortened(trials.names[c[row]], 10) for c in (trials.true_classes, guesses))
        marks += gallery.tile(trials.test[row], x, y)
        marks.append(gallery.text(f"{truth} → {guess}", x, y - 0.5, (0.5, 0), Tone.CONTRAST))
    if not marks:
        marks.append(gallery.text(message("No mistakes"), across * step / 2, 0.5 - 0.75 * lines))
    title = message("The mistakes: true class → guess")
    if len(shown) < len(wrong):
        title = message("The first {shown} mistakes: true class → guess", shown=len(shown))
    return gallery.sheet(title, (0, across * step), (0.5 - 1.5 * lines, 0.55), marks)


def doubling_scale(mistakes: Indices) -> tuple[Floats, Axis]:
    """Their heights on an axis that doubles at each tick. Zero is one tick under 1."""
    heights = np.log2(np.maximum(mistakes, 0.5))
    low, high = int(np.floor(heights.min())), max(int(np.ceil(heights.max())), 3)
    ticks = [(power, f"{int(2**power):,}") for power in range(low, high + 1)]
    return heights, Axis(message("Mistakes (each tick doubles)"), (low - 0.4, high + 0.3), ticks)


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
    top = float(values.max()) or 1
    return Chart(title, x_axis, Axis("", (-0.2 * top, 1.2 * top), ()), marks, id="cost")


def leaning_chart(trials: Trials, pair: tuple[int, int], leanings: Floats, reach: float) -> Chart:
    sides = trials.in_second(pair)
    # The golden ratio spreads the rows evenly over their lane.
    y = 1 - sides + 0.7 * (np.arange(len(sides)) * 0.618 % 1 - 0.5)
    lanes = [(lane, shortened(trials.names[code], 12)) for lane, code in enumerate(pair[::-1])]
    y_axis = Axis(message("True class"), (-0.9, 1.5), lanes)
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
