"""The data as images: a few rows, each beside its reconstruction."""

from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np

from pcagui.charts.marks.chart import Axis, Bars, Chart, FixedText, Image, Mark, Targets, extent
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.colouring import colouring
from pcagui.charts.parts.drawn_rows import at_most, marker_of, shown_rows
from pcagui.charts.parts.group_markers import largest_groups
from pcagui.charts.parts.row_marks import row_legend, row_targets
from pcagui.charts.plots.probe import PROBE_INK, usual_levels
from pcagui.core.basics import Floats, Indices
from pcagui.results.probe import has_probe, probed_row
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.wording import component_name

MOST_PAIRS = 11
MOST_COMPARED = 2000
TYPICAL_COMPONENTS = 10
PLOT_SHAPE = 1.8
"""The width over the height that the pairs are arranged for."""
LONGEST_NAME = 14
"""Longer names would run into each other, and are left to the legend."""
TARGETS_ACROSS, TARGETS_UP = 12, 6


@dataclass(frozen=True)
class Slot:
    """The room for a pair of images, a bar in their colour, and a name."""

    shape: tuple[int, int]
    left: float = 0
    bottom: float = 0

    @property
    def width(self) -> float:
        return 2.04 * self.shape[1]

    @property
    def step(self) -> float:
        return 1.12 * self.width

    @property
    def rise(self) -> float:
        return self.shape[0] + 0.3 * self.width

    def marks(self, pair: Floats, levels: tuple[float, float], ink: Ink, name: Text) -> list[Mark]:
        right = self.left + self.width
        lefts = self.left, right - self.shape[1]
        images = [
            Image(values.reshape(self.shape), left, self.bottom, levels)
            for values, left in zip(pair, lefts, strict=True)
        ]
        under = self.bottom - 0.035 * self.width
        sides = np.array([[self.left], [right], [under], [self.bottom - 0.01 * self.width]])
        text = FixedText(self.left + self.width / 2, under, name, Tone.TEXT, (0.5, 0))
        return [*images, Bars(sides[0], sides[1], sides[2], sides[3], ink), text]


def gallery_chart(study: Study) -> Chart:
    """The last slot, which lies at the origin, is kept for what is pointed at."""
    rows, names, which = _examples(study)
    last = _last_slot(study)
    count = len(rows) + 1
    across = min(count, ceil(sqrt(count * PLOT_SHAPE * last.rise / last.step)))
    lines = ceil(count / across)
    slots = [
        Slot(last.shape, (column + 1 - across) * last.step, (lines - 1 - line) * last.rise)
        for line, column in (divmod(place, across) for place in range(len(rows)))
    ]
    are_named = all(len(str(name)) <= LONGEST_NAME for name in names)
    marks = [
        mark
        for slot, row, name in zip(slots, rows, names, strict=True)
        for mark in _row_marks(study, slot, row, name if are_named else "")
    ]
    margin = (last.step - last.width) / 2
    pairing = plural(
        "Right: rebuilt from {count:,} component.",
        "Right: rebuilt from {count:,} components.",
        study.analysis.count,
    )
    return Chart(
        message("Data"),
        Axis("", ((1 - across) * last.step - margin, last.width + margin), ()),
        Axis("", (last.shape[0] - last.rise, (lines - 1) * last.rise + last.shape[0]), ()),
        marks,
        legend=() if are_named and colouring(study).groups is not None else row_legend(study),
        caption=caption_of(which, pairing),
        aspect=1,
        targets=_targets(study, slots, rows),
        id="data",
    )


def gallery_pointers(study: Study, focus: int | None) -> list[Mark]:
    """The probe beside the mean, or else the row in focus."""
    slot = _last_slot(study)
    if has_probe(study):
        pair = np.array([study.fit.model.mean, probed_row(study)])
        return slot.marks(pair, usual_levels(study.fit), PROBE_INK, message("Mean, probe"))
    if focus is None:
        return []
    title = study.dataset.row_title(int(study.fit.rows[focus]))
    is_short = len(str(title)) <= LONGEST_NAME
    return _row_marks(study, slot, focus, title if is_short else message("This row"))


def _last_slot(study: Study) -> Slot:
    assert study.view.image_shape is not None
    return Slot(study.view.image_shape)


def _row_marks(study: Study, slot: Slot, position: int, name: Text) -> list[Mark]:
    pair = np.array([study.fit.values[position], study.analysis.rebuilt(position)])
    return slot.marks(pair, extent(pair[0], margin=0), marker_of(study, position).ink, name)


def _examples(study: Study) -> tuple[list[int], list[Text], Message]:
    """The rows to show, their names, and how they were chosen."""
    colours, shown, fit = colouring(study), shown_rows(study), study.fit
    if colours.groups is None:
        some = at_most(MOST_COMPARED, shown)
        in_order = some[np.argsort(fit.whitened.on(0)[some] * study.analysis.signs[0])]
        places = np.linspace(0, len(some) - 1, min(len(some), MOST_PAIRS)).round().astype(np.intp)
        rows = in_order[places].tolist()
        titles = [study.dataset.row_title(int(fit.rows[row])) for row in rows]
        return rows, titles, message("Left: rows along {component}.", component=component_name(0))
    groups = colours.groups[shown]
    sizes = np.bincount(groups)
    largest = largest_groups(sizes, MOST_PAIRS)
    rows = [_most_typical(study, shown[groups == group]) for group in largest]
    which = message("Left: each group’s typical row.")
    if len(largest) < np.count_nonzero(sizes):
        which = message("Left: the {groups} largest groups’ typical rows.", groups=len(largest))
    return rows, [colours.legend[group].text for group in largest], which


def _most_typical(study: Study, members: Indices) -> int:
    """The nearest to their mean on the first components, whatever is kept."""
    fit, some = study.fit, at_most(MOST_COMPARED, members)
    scores = fit.whitened.of_rows(some, TYPICAL_COMPONENTS) * np.sqrt(
        fit.model.ratios[:TYPICAL_COMPONENTS]
    )
    return int(some[np.argmin(np.linalg.norm(scores - scores.mean(axis=0), axis=1))])


def _targets(study: Study, slots: list[Slot], rows: list[int]) -> Targets:
    """Places all over each pair stand for its row."""
    last = _last_slot(study)
    across, up = np.meshgrid(
        np.linspace(0, last.width, TARGETS_ACROSS), np.linspace(0, last.shape[0], TARGETS_UP)
    )
    x = np.add.outer([slot.left for slot in slots], across).ravel()
    y = np.add.outer([slot.bottom for slot in slots], up).ravel()
    return row_targets(study, x, y, positions=np.repeat(np.array(rows, np.intp), across.size))
