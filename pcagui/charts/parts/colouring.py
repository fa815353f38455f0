"""Give each row a marker: a colour by a label or a number, and a shape by a second label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10

import numpy as np

from pcagui.charts.marks.chart import Key, Marker
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import written
from pcagui.charts.parts.group_markers import (
    GROUP_SYMBOLS,
    SPARE_SYMBOL,
    GroupStyle,
    largest_groups,
)
from pcagui.core.basics import Floats, Indices, Mask
from pcagui.data.dataset import Categories, Role
from pcagui.results.groups.clusters import cluster_column
from pcagui.results.row_measures import Measuring, row_measure
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit, Status
from pcagui.study.study import Study
from pcagui.study.style import Scheme
from pcagui.study.view import MEASURES, Measure
from pcagui.text.message import Text, message, plural

SHADES = 33
UNKNOWN = Marker(Tone.FAINT)
Hidden = frozenset[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Colouring:
    markers: Sequence[Marker]
    codes: Indices
    """Each row's marker."""
    legend: Sequence[Key] = ()
    groups: Indices | None = None
    """Each row's entry in the legend, if the colours stand for groups."""
    shown: Mask | None = None
    """None unless a group is hidden."""


def colouring(study: Study) -> Colouring:
    view, style = study.view, GroupStyle.of(study.plan.style)
    colour = Measuring.of(study, view.colour_by) if view.colour_by else view.colour
    return _colouring(study.fit, colour, view.shape, view.hidden_groups, style)


def status_group(status: Status) -> tuple[str, str]:
    """As the View lists it among the hidden groups. No column has an empty name."""
    return "", status.name.lower()


def framed_rows(study: Study) -> Mask | slice:
    """The rows that a plot makes room for. It leaves out excluded or new rows that are hidden."""
    shown = _shown_by_status(study.fit, study.view.hidden_groups)
    return slice(None) if shown is None else shown


def _shown_by_status(fit: Fit, hidden: Hidden) -> Mask | None:
    statuses = [status for status in Status if status_group(status) in hidden]
    return fit.fitted | ~np.isin(fit.status, statuses) if statuses else None


@cache_last
def _colouring(
    fit: Fit, colour: str | Measuring | None, shape: str | None, hidden: Hidden, style: GroupStyle
) -> Colouring:
    if isinstance(colour, Measuring):
        colours = _by_measure(fit, colour, style, with_shapes=shape is None)
    else:
        colours = _colours(fit, colour, style.coloured_markers(with_shapes=shape is None), style)
    parts = [colours] if shape is None else [colours, _shapes(fit, shape, style)]
    parts = [_hiding(part, hidden) for part in parts]
    masks = [_shown_by_status(fit, hidden), *(part.shown for part in parts)]
    in_force = [mask for mask in masks if mask is not None]
    shown = np.logical_and.reduce(in_force) if in_force else None
    if shown is not None or fit.dataset.new_rows:
        parts = [_noting_unused_keys(part, shown, fit.status) for part in parts]
    return replace(parts[0] if shape is None else _combined(*parts), shown=shown)


def _shapes(fit: Fit, name: str, style: GroupStyle) -> Colouring:
    # A grey key of a shape would be that of a grey group too.
    outline = Marker(Tone.MUTED, SPARE_SYMBOL, hollow=style.palette is Scheme.GREY)
    outlines = [replace(outline, symbol=symbol) for symbol in GROUP_SYMBOLS]
    return _by_group(fit, name, outlines, outline, style)


def _combined(colours: Colouring, shapes: Colouring) -> Colouring:
    markers = [Marker(c.ink, s.symbol) for c in colours.markers for s in shapes.markers]
    codes = colours.codes * len(shapes.markers) + shapes.codes
    legend = [*colours.legend, *shapes.legend]
    if colours.groups is not None and colours.legend[0].column == shapes.legend[0].column:
        examples = np.unique(colours.groups, return_index=True)[1]
        pairs = zip(colours.legend, codes[examples].tolist(), strict=True)
        legend = [replace(key, marker=markers[code]) for key, code in pairs]
    return Colouring(markers, codes, legend, colours.groups)


def _noting_unused_keys(colours: Colouring, shown: Mask | None, status: Indices) -> Colouring:
    """A new row is a cross, in its group's colour or else dark, so it uses no grey key."""
    is_grey = np.array([isinstance(marker.ink, Tone) for marker in colours.markers])
    is_keyed = (status != Status.NEW) | ~is_grey[colours.codes]
    codes = colours.codes[is_keyed if shown is None else is_keyed & shown]
    is_unused = (np.bincount(codes, minlength=len(colours.markers)) == 0).tolist()
    if colours.groups is None:
        # Of a ramp's keys, only that of missing numbers stands for certain rows. It comes last.
        legend = [replace(k, unused=k.marker == UNKNOWN and is_unused[-1]) for k in colours.legend]
    else:
        legend = [replace(key, unused=is_unused[code]) for code, key in enumerate(colours.legend)]
    return replace(colours, legend=legend)


def _by_measure(fit: Fit, measuring: Measuring, style: GroupStyle, with_shapes: bool) -> Colouring:
    measure, numbers = measuring.measure, row_measure(fit, measuring)
    if measure is not Measure.CLUSTER:
        return _by_number(fit, MEASURES[measure], measure.value, numbers)
    if np.isnan(numbers[0]):
        key = Key(message("No clusters: see the Groups tab"), Marker(Tone.MUTED))
        return Colouring([key.marker], np.zeros(len(numbers), np.intp), [key])
    return cluster_colouring(fit, numbers.astype(np.intp) - 1, style, with_shapes)


def cluster_colouring(
    fit: Fit, codes: Indices, style: GroupStyle, with_shapes: bool = True
) -> Colouring:
    clusters = Categories(codes, [str(code + 1) for code in range(int(codes.max()) + 1)])
    markers = style.coloured_markers(with_shapes=with_shapes)
    heading = MEASURES[Measure.CLUSTER]
    return _by_level(cluster_column(fit), heading, clusters, "", markers, UNKNOWN, style)


def _hiding(colours: Colouring, hidden: Hidden) -> Colouring:
    legend = [replace(key, hidden=key.group in hidden) for key in colours.legend]
    if not any(key.hidden for key in legend):
        return colours
    shown = np.array([not key.hidden for key in legend])[colours.codes]
    return replace(colours, legend=legend, shown=shown)


def _colours(fit: Fit, name: str | None, markers: Sequence[Marker], style: GroupStyle) -> Colouring:
    if name is None:
        return Colouring([Marker(Tone.MAIN)], np.zeros(len(fit.rows), np.intp))
    index = fit.dataset.index(name)
    column = fit.dataset.columns[index]
    if column.is_all_numbers:
        numbers = fit.dataset.numbers[fit.rows, index]
        if column.role is Role.ANALYSED or len(np.unique(numbers)) > min(20, len(numbers) // 2):
            return _by_number(fit, style.shown(name), name, numbers)
    return _by_group(fit, name, markers, UNKNOWN, style)


def _by_group(
    fit: Fit, name: str, markers: Sequence[Marker], rest: Marker, style: GroupStyle
) -> Colouring:
    index = fit.dataset.index(name)
    text = fit.dataset.categories(index)
    blank = message("(no group)") if fit.dataset.columns[index].made_here else message("(empty)")
    groups = Categories(text.codes[fit.rows], text.levels)
    return _by_level(name, style.shown(name), groups, blank, markers, rest, style)


def _by_level(
    name: str,
    heading: Text,
    text: Categories,
    blank: Text,
    markers: Sequence[Marker],
    rest: Marker,
    style: GroupStyle,
) -> Colouring:
    """The largest groups get a marker each."""
    levels = text.codes
    sizes = np.bincount(levels)
    largest = largest_groups(sizes, len(markers))
    labels = {level: text.levels[level] for level in largest}
    usual = dict(zip(labels, markers, strict=False))  # A group keeps its colour in any order.
    in_order = sorted(labels, key=lambda level: style.place(name, labels[level]))
    places = np.full(len(sizes), len(in_order))
    places[in_order] = np.arange(len(in_order))
    legend = []
    for level in in_order:
        label = labels[level]
        marker = style.marker(name, label, usual[level] if label else rest)
        legend.append(Key(style.group_name(name, label) or blank, marker, (name, label)))
    if others := int(np.count_nonzero(sizes)) - len(largest):
        legend.append(Key(plural("{count:,} other", "{count:,} others", others), rest))
    legend = [replace(key, heading=heading, column=name) for key in legend]
    codes = places[levels]
    return Colouring([key.marker for key in legend], codes, legend, groups=codes)


def _by_number(fit: Fit, heading: Text, column: str, numbers: Floats) -> Colouring:
    known = np.isfinite(numbers)
    low, high = (numbers[known].min(), numbers[known].max()) if known.any() else (0, 0)
    span = (high - low) or 1
    places = np.where(known, numbers - low, 0) / span
    codes = np.where(known, np.rint(places * (SHADES - 1)), SHADES).astype(np.intp)
    markers = [*(Marker(float(place)) for place in np.linspace(0, 1, SHADES)), UNKNOWN]
    stops = _round_stops(float(low), float(high)) if known.any() else []
    legend = [
        Key(written(x, ".12g"), Marker(float(np.clip((x - low) / span, 0, 1)))) for x in stops
    ]
    if not known.all() and np.any(fit.status[~known] != Status.NEW):  # New rows have their own key.
        legend.append(Key(message("missing"), UNKNOWN))
    legend = [replace(key, heading=heading, column=column) for key in legend]
    return Colouring(markers, codes, legend)


def _round_stops(low: float, high: float) -> list[float]:
    """Four to eight round numbers between the two."""
    if not 1e-300 < high - low < 1e300:
        return [low]
    unit = 10.0 ** floor(log10((high - low) / 8))
    steps = (unit * digit for digit in (1, 2, 2.5, 5))
    step = next((step for step in steps if 8 * step > high - low), 10 * unit)
    stops = [multiple * step for multiple in range(ceil(low / step), floor(high / step) + 1)]
    return stops or [low]
