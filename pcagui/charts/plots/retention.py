"""Curves against the number of components: the rules, and what the reduction costs."""

from collections.abc import Callable, Sequence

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
    upright_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.results.evaluation import Evaluation
from pcagui.results.rules import RULES, Rules
from pcagui.study.study import Study
from pcagui.text.notes import InputError
from pcagui.text.old_wording import counted, percent
from pcagui.text.wording import shortened

MOST_DOTS = 40
RULE_INKS = (1, 2, 4)
ERROR_CEILING = 1.5
BEST = Key("Most accurate", Marker(Tone.CONTRAST, hollow=True))


def rules_chart(study: Study, rules: Rules) -> Chart:
    furthest = max(study.analysis.count, *(rule.count or 0 for rule in rules.bars))
    shares = 100 * rules.ratios[: max(12, furthest + furthest // 3 + 2)]
    bars = [100 * rule.curve[: len(shares)] for rule in rules.bars]
    y_axis = Axis("Variance (%)", extent(np.zeros(1), shares, *bars))
    marks: list[Mark] = []
    keys = [Key("These data", Marker(Tone.MAIN, Symbol.DASH))]
    for rule, bar, ink in zip(rules.bars, bars, RULE_INKS, strict=True):
        marks.append(Line(np.arange(1.0, len(bar) + 1), bar, ink, 1.5))
        keys.append(Key(str(RULES[rule.id].title), Marker(ink, Symbol.DASH)))
    return count_chart(
        "Each component against the rules",
        y_axis,
        shares,
        lambda share: f"the last holds {percent(share / 100)}",
        study.analysis.count,
        marks,
        keys,
        caption=rules.remark and f"Parallel analysis: f{rules.remark[1:]}",
    )


def validation_chart(study: Study, rules: Rules) -> Chart:
    rule = rules.validation
    if rule.count is None or len(rule.curve) < 2:
        raise InputError(rule.sentence)
    errors = rule.curve[1 : max(12, 2 * rule.count, study.analysis.count + 2) + 1]
    # Past its least, the error can soar and would flatten the part that matters.
    ceiling = ERROR_CEILING * max(1, min(errors.min(), 1e6))
    y_axis = Axis("Error on hidden cells (%)", extent(np.zeros(1), 100 * errors.clip(0, ceiling)))
    shown = 100 * errors.clip(0, 100 * ceiling)
    return count_chart(
        "Cross-validation",
        y_axis,
        shown,
        lambda error: f"error {error:.3g}%",
        study.analysis.count,
        best_mark(shown, rule.count, "least") if rule.count else (),
        caption=f"100% is the error of the column means. {rules.remark}".strip(),
    )


def accuracy_chart(found: Evaluation, kept: int) -> Chart:
    accuracy = 100 * found.correct / found.tested
    baseline = 100 * found.correct_unreduced / found.tested
    return _beside_baseline(
        f"Accuracy on {shortened(found.label)}",
        Axis("Accuracy (%)", extent(accuracy, np.array([baseline]), margin=0.12)),
        accuracy,
        baseline,
        lambda value: f"{value:.1f}%",
        found,
        kept,
    )


def time_chart(found: Evaluation, kept: int) -> Chart:
    times, baseline = 1000 * found.seconds, 1000 * found.seconds_unreduced
    y_axis = Axis("Time (ms)", extent(times, np.array([0, baseline]), margin=0.1))
    title = "Time to predict"
    return _beside_baseline(title, y_axis, times, baseline, lambda v: f"{v:.3g} ms", found, kept)


def _beside_baseline(
    title: str,
    y_axis: Axis,
    values: Floats,
    baseline: float,
    text: Callable[[float], str],
    found: Evaluation,
    kept: int,
) -> Chart:
    marks = [level_line(baseline, _count_axis(len(values)), Tone.TEXT)]
    return count_chart(
        title,
        y_axis,
        values,
        text,
        kept,
        [*marks, *best_mark(values, found.best, text(values[found.best - 1]))],
        [Key(f"Without PCA: {text(baseline)}", Marker(Tone.TEXT, Symbol.DASH)), BEST],
        f"5 nearest neighbours, {found.tested:,} test rows. {found.remark}".strip(),
    )


def count_chart(
    title: str,
    y_axis: Axis,
    values: Floats,
    text: Callable[[float], str] | None,
    kept: int,
    marks: Sequence[Mark] = (),
    keys: Sequence[Key] = (),
    caption: str = "",
) -> Chart:
    """A curve of `values` for 1, 2, … components. With a `text` for them, it can be clicked."""
    x = np.arange(1.0, len(values) + 1)
    curve: list[Mark] = [upright_line(kept, y_axis, Tone.MUTED), Line(x, values, Tone.MAIN)]
    if len(x) <= MOST_DOTS:
        curve.append(Points(x, values, [Marker(Tone.MAIN)]))

    def describe(index: int) -> str:
        assert text is not None
        return f"{counted(index + 1, 'component')}: {text(values[index])}\nClick to keep that many"

    legend = [*keys, Key(f"Kept: {kept:,}", Marker(Tone.MUTED, Symbol.DASH))]
    targets = Targets(x, None, describe) if text else None
    x_axis = _count_axis(len(x))
    return Chart(title, x_axis, y_axis, [*curve, *marks], legend, caption, targets=targets)


def best_mark(values: Floats, count: int, text: str) -> list[Mark]:
    x, y = np.array([float(count)]), values[count - 1 : count]
    above_left = count - len(values), float(y[0] + np.nanmax(values) - np.nanmin(values))
    ring = Points(x, y, [BEST.marker], size=13)
    return [ring, Labels(x, y, [f" {text} at {count:,}"], Tone.CONTRAST, above_left)]


def _count_axis(most: int) -> Axis:
    ticks = [(number, str(number)) for number in range(1, most + 1)] if most <= 15 else None
    return Axis("Components", (0.5 - 0.01 * most, 0.5 + 1.01 * most), ticks)
