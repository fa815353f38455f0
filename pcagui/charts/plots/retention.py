"""Curves against the number of components: the rules, and what the reduction costs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    Key,
    Labels,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    Targets,
    extent,
    level_line,
    power_ticks,
    upright_line,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import (
    caption_of,
)
from pcagui.core.basics import Floats
from pcagui.core.neighbours import NEIGHBOURS
from pcagui.results.evaluation import Evaluation
from pcagui.results.rules import RULES, Rules
from pcagui.study.study import Study
from pcagui.study.style import Style
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import percent

MOST_DOTS = 40
RULE_INKS: tuple[Ink, ...] = (2, 1, Tone.TEXT)
"""The last two often run close together, so in grey they are the palest and the darkest."""
ERROR_CEILING = 4
COMPONENTS = message("Components")
BEST = Key(message("Most accurate"), Marker(Tone.CONTRAST, hollow=True))


def rules_chart(study: Study, rules: Rules) -> Chart:
    furthest = max(study.analysis.count, *(rule.count or 0 for rule in rules.bars))
    shares = 100 * rules.ratios[: max(12, furthest + furthest // 3 + 2)]
    bars = [100 * rule.curve[: len(shares)] for rule in rules.bars]
    y_axis = Axis(message("Variance (%)"), extent(np.zeros(1), shares, *bars))
    marks: list[Mark] = []
    symbol = Symbol.CIRCLE if len(shares) <= MOST_DOTS else Symbol.DASH
    keys = [Key(message("These data"), Marker(Tone.MAIN, symbol))]
    for rule, bar, ink in zip(rules.bars, bars, RULE_INKS, strict=True):
        marks.append(Line(np.arange(1.0, len(bar) + 1), bar, ink, 1.5))
        keys.append(Key(RULES[rule.id].title, Marker(ink, Symbol.DASH)))
    chart = count_chart(
        message("Each component against the rules"),
        y_axis,
        shares,
        lambda share: message("the last holds {share}", share=percent(share / 100)),
        study.analysis.count,
        marks,
        keys,
        caption=_sample_caption(rules) if rules.remark else "",
    )
    return replace(chart, id="rules")


def _sample_caption(rules: Rules) -> Message:
    return message(
        "Parallel analysis: from a sample of {used:,} of the {rows:,} rows.",
        used=rules.sampled,
        rows=rules.rows,
    )


def validation_chart(study: Study, rules: Rules) -> Chart:
    rule = rules.validation
    if rule.count is None or len(rule.curve) < 2:
        raise InputError(rule.sentence)
    errors = rule.curve[1 : max(12, 2 * int(np.argmin(rule.curve)), study.analysis.count + 2) + 1]
    shown = 100 * errors
    y_axis = Axis(message("Error (%)"), extent(np.zeros(1), shown))
    # Past its least, the error can soar and would flatten the part that matters.
    soars = errors.max() > ERROR_CEILING * max(1, errors.min())
    if soars:
        shown = np.log10(shown.clip(1e-300, 1e300))
        low, high = extent(shown, np.array([1, 3]))
        y_axis = Axis(message("Error (%, log scale)"), (low, high), power_ticks(low, high))
    least = message("enough at {best:,}", best=rule.count)
    chart = count_chart(
        message("Cross-validation"),
        y_axis,
        shown,
        lambda error: message("error {error:.3g}%", error=10**error if soars else error),
        study.analysis.count,
        best_mark(shown, rule.count, least) if rule.count else (),
        caption=caption_of(
            message("Error on hidden cells; that of the column means is 100%."), rules.remark
        ),
    )
    return replace(chart, id="validation")


def accuracy_chart(found: Evaluation, kept: int, style: Style = Style()) -> Chart:
    accuracy = 100 * found.correct / found.tested
    baseline = 100 * found.correct_unreduced / found.tested
    chart = _beside_baseline(
        message("Accuracy on {label}", label=style.shown(found.label)),
        Axis(message("Accuracy (%)"), extent(accuracy, np.array([baseline]), margin=0.12)),
        accuracy,
        baseline,
        lambda value: f"{value:.1f}%",
        found,
        kept,
    )
    return replace(chart, id="accuracy")


def time_chart(found: Evaluation, kept: int) -> Chart:
    times, baseline = 1000 * found.seconds, 1000 * found.seconds_unreduced
    y_axis = Axis(message("Time (ms)"), extent(times, np.array([0, baseline]), margin=0.1))
    chart = _beside_baseline(
        message("Time to predict"),
        y_axis,
        times,
        baseline,
        lambda time: message("{time:.3g} ms", time=time),
        found,
        kept,
    )
    return replace(chart, id="time")


def _beside_baseline(
    title: Message,
    y_axis: Axis,
    values: Floats,
    baseline: float,
    text: Callable[[float], Text],
    found: Evaluation,
    kept: int,
) -> Chart:
    marks = [level_line(baseline, count_axis(len(values)), Tone.TEXT, dashed=False)]
    best = value_at(text(float(values[found.best - 1])), found.best)
    without_pca = message("Without PCA: {value}", value=text(float(baseline)))
    method = plural(
        "{neighbours} nearest neighbours, {count:,} test row.",
        "{neighbours} nearest neighbours, {count:,} test rows.",
        found.tested,
        neighbours=NEIGHBOURS,
    )
    return count_chart(
        title,
        y_axis,
        values,
        text,
        kept,
        [*marks, *best_mark(values, found.best, best)],
        [Key(without_pca, Marker(Tone.TEXT, Symbol.DASH)), BEST],
        caption_of(method, found.remark),
    )


def count_chart(
    title: Message,
    y_axis: Axis,
    values: Floats,
    text: Callable[[float], Text] | None,
    kept: int,
    marks: Sequence[Mark] = (),
    keys: Sequence[Key] = (),
    caption: Text = "",
) -> Chart:
    """A curve of `values` for 1, 2, … components. With a `text` for them, it can be clicked."""
    x = np.arange(1.0, len(values) + 1)
    curve: list[Mark] = [upright_line(kept, y_axis, Tone.MUTED), Line(x, values, Tone.MAIN)]
    if len(x) <= MOST_DOTS:
        curve.append(Points(x, values, [Marker(Tone.MAIN)]))

    def describe(index: int) -> list[Text]:
        assert text is not None
        value = text(float(values[index]))
        return [
            plural(
                "{count:,} component: {value}",
                "{count:,} components: {value}",
                index + 1,
                value=value,
            ),
            message("Click to keep that many"),
        ]

    dashes = Marker(Tone.MUTED, Symbol.DASH, dashed=True)
    legend = [*keys, Key(message("Kept: {kept:,}", kept=kept), dashes)]
    targets = Targets(x, None, describe) if text else None
    x_axis = count_axis(len(x))
    return Chart(title, x_axis, y_axis, [*curve, *marks], legend, caption, targets=targets)


def value_at(value: Text, count: int) -> Message:
    """The label of a point on the curve, as in "98.7% at 12"."""
    return message("{value} at {count:,}", value=value, count=count)


def best_mark(values: Floats, count: int, label: Message) -> list[Mark]:
    """A ring round the value for `count` components, with a label below it to the right."""
    x, y = np.array([float(count)]), values[count - 1 : count]
    above_left = count - len(values), float(y[0] + np.nanmax(values) - np.nanmin(values))
    ring = Points(x, y, [BEST.marker], size=13)
    # The space keeps the label clear of the ring.
    padded = message("{space}{label}", space=" ", label=label)
    return [ring, Labels(x, y, [padded], Tone.CONTRAST, above_left, ids=["best"])]


def count_axis(most: int, title: Message = COMPONENTS) -> Axis:
    ticks = [(number, str(number)) for number in range(1, most + 1)] if most <= 15 else None
    return Axis(title, (0.5 - 0.01 * most, 0.5 + 1.01 * most), ticks)
