"""The data as points: two columns, the principal axes, and the rows' reconstructions."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Arrows,
    Axis,
    Chart,
    Key,
    Labels,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    extent,
    origin_lines,
    segments,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.colouring import colouring, framed_rows
from pcagui.charts.parts.drawn_rows import (
    at_most,
    column_ends,
    marker_of,
    selected_rows,
    shown_rows,
)
from pcagui.charts.parts.row_marks import row_legend, row_marks, row_size, row_targets
from pcagui.charts.parts.turning_frame import Axes, axes_between
from pcagui.charts.parts.viewpoint import Viewpoint
from pcagui.charts.plots.probe import probe_marker
from pcagui.charts.plots.scores import scores_chart
from pcagui.core.basics import Floats, Indices
from pcagui.core.scaling import Scale
from pcagui.results.probe import has_probe
from pcagui.study.study import Study
from pcagui.study.view import Layer
from pcagui.text.message import Message, message
from pcagui.text.wording import component_name

ARROW_DEVIATIONS = 2
MOST_REBUILT = 200
SAMPLED_ROWS = 80
"""Of a larger cloud, these are rebuilt, and stand out from the rest."""
MOST_ELONGATED = 4
"""Equal units keep right angles true, until they would flatten the cloud."""
BACKGROUND_OPACITY = 0.3
"""Of the usual, for the rows that are not in the sample."""
REBUILT = Marker(Tone.MUTED, Symbol.DIAMOND, hollow=True)
REBUILT_SIZE = 7


def cloud_chart(study: Study, turned: float = 0, shape: float = 1) -> Chart:
    """`turned` is as for a Viewpoint. `shape`, the plot's width over its height, is for the way."""
    viewpoint = Viewpoint(study, turned)
    x, y = viewpoint.rows()
    axes = _axes(study, viewpoint, shape)
    layers = set(Layer) - study.view.hidden_layers
    selected = selected_rows(study)
    wanted = shown_rows(study) if selected is None else selected
    rebuilt = _to_rebuild(wanted)
    is_sampled = len(rebuilt) < len(wanted) and bool(layers & {Layer.REBUILT, Layer.RESIDUALS})

    pale = None
    marks: list[Mark] = [origin_lines(axes.x, axes.y)] if turned else []
    if Layer.RESIDUALS in layers and len(rebuilt):
        marks.append(_residuals(viewpoint, rebuilt))
    if Layer.POINTS in layers:
        points = row_marks(study, x, y)
        if is_sampled and selected is None:
            points = [*map(_faded, points), *row_marks(study, x[rebuilt], y[rebuilt], rebuilt)]
            pale = message("The rest are pale.")
        marks += points
    if Layer.REBUILT in layers:
        marks.append(_rebuilt_points(study, viewpoint, rebuilt))
    if Layer.AXES in layers:
        marks += _arrows(study, viewpoint)

    legend = row_legend(study) if layers & {Layer.POINTS, Layer.REBUILT} else []
    if Layer.REBUILT in layers:
        legend.append(Key(message("Rebuilt"), REBUILT))
    sample = message("{shown:,} of {rows:,} rows rebuilt.", shown=len(rebuilt), rows=len(wanted))
    return Chart(
        message("Data"),
        axes.x,
        axes.y,
        marks,
        legend=legend,
        caption=caption_of(sample if is_sampled else None, pale, *_remarks(study, axes, turned)),
        aspect=axes.aspect,
        targets=row_targets(study, x, y, _coordinate_names(study, turned)),
        id="data",
    )


def cloud_pointers(study: Study, focus: int | None, turned: float = 0) -> list[Mark]:
    """The row in focus with its residual and its rebuilt point, and the probe."""
    viewpoint, shown = Viewpoint(study, turned), colouring(study).shown
    marks: list[Mark] = []
    if focus is not None and (shown is None or shown[focus]):
        row, marker, size = np.array([focus]), marker_of(study, focus), _size(study)
        rebuilt = viewpoint.rebuilt(row)
        marks += [
            replace(_residuals(viewpoint, row), ink=Tone.TEXT, width=2, opacity=1),
            Points(*rebuilt, [Marker(Tone.TEXT, REBUILT.symbol)], size=size + 9),
            Points(*rebuilt, [Marker(marker.ink, REBUILT.symbol)], size=size + 4),
            Points(*viewpoint.rows(row), [marker], size=size + 2),
        ]
    if has_probe(study):
        place = viewpoint.along(np.array(study.view.components), np.array([study.view.probe]))
        marks += probe_marker(*place)
    return marks


def _axes(study: Study, viewpoint: Viewpoint, shape: float) -> Axes:
    if viewpoint.turned == 0:
        return _column_axes(study)
    scores = scores_chart(study)
    end = Axes(scores.x, scores.y, scores.aspect)
    if viewpoint.turned == 1:
        return end
    return axes_between(study, viewpoint, _column_axes(study), end, shape)


def _column_axes(study: Study) -> Axes:
    """They allow for every arrow both ways, so that neither a flip nor a cut moves them."""
    viewpoint, framed, model = Viewpoint(study), framed_rows(study), study.fit.model.linear
    mean = model.mean[viewpoint.pair]
    steps = model.components[:, viewpoint.pair] * model.deviations[:, None]
    reach = ARROW_DEVIATIONS * np.abs(steps).max(axis=0) * model.divisor[viewpoint.pair]
    tips = np.column_stack([mean - reach, mean + reach, *_rebuilt_range(study, viewpoint.pair)])
    x, y = (
        Axis(study.plan.style.shown(name), extent(column_ends(study, column), ends), subject=name)
        for name, column, ends in zip(study.view.columns, viewpoint.pair, tips, strict=True)
    )
    if len(model.mean) == 1:
        return Axes(x, Axis(message("Row"), extent(viewpoint.rows()[1][framed])), None)
    across, up = model.divisor[viewpoint.pair]
    width, height = np.ptp(x.extent) / across, np.ptp(y.extent) / up
    is_flat = max(width, height) > MOST_ELONGATED * min(width, height)
    return Axes(x, y, None if is_flat else float(up / across))


def _rebuilt_range(study: Study, pair: list[int]) -> tuple[Floats, Floats]:
    """The least and the most that the usual rebuilt points have in two columns, under any cut."""
    fit, model = study.fit, study.fit.model.linear
    scores = fit.whitened.of_rows(_to_rebuild(shown_rows(study)), len(model)) * model.deviations
    steps = np.cumsum(scores[..., None] * model.components[:, pair], axis=1) * model.divisor[pair]
    mean = model.mean[pair]
    return mean + steps.min(axis=(0, 1), initial=0), mean + steps.max(axis=(0, 1), initial=0)


def _to_rebuild(wanted: Indices) -> Indices:
    return wanted if len(wanted) <= MOST_REBUILT else at_most(SAMPLED_ROWS, wanted)


def _coordinate_names(study: Study, turned: float) -> tuple[str | None, str | None]:
    if turned == 1:
        across, up = map(component_name, study.view.components)
        return across, up
    if turned > 0:
        return None, None
    across, up = map(study.plan.style.shown, study.view.columns)
    return across, up if len(study.fit.model.mean) > 1 else None


def _remarks(study: Study, axes: Axes, turned: float) -> Iterator[Message]:
    fit = study.fit
    if turned == 1:
        yield message("Turned to the scores.")
    if turned in (0, 1) and axes.aspect is None and len(fit.model.mean) > 1:
        yield message("The two scales differ.")
    elif turned == 0 and fit.recipe.scale is not Scale.NONE:
        yield message("Drawn in scaled proportions.")
    if turned == 1 and study.analysis.cut.whiten:
        yield message("Whitened.")
    if _is_exact(study) and Layer.REBUILT not in study.view.hidden_layers:
        yield message("With all components kept, rebuilding is exact.")
    if Layer.AXES not in study.view.hidden_layers:
        yield message("Arrows are {length} SD long.", length=ARROW_DEVIATIONS)
    if steps := fit.pipeline.label:
        yield message("After {steps}.", steps=steps)


def _is_exact(study: Study) -> bool:
    return bool(np.isclose(study.analysis.kept_share, 1, rtol=1e-12, atol=0))


def _size(study: Study) -> float:
    return row_size(study, len(study.fit.rows))


def _faded(mark: Mark) -> Mark:
    if not isinstance(mark, Points):
        return mark
    return replace(mark, opacity=BACKGROUND_OPACITY * mark.opacity)


def _residuals(viewpoint: Viewpoint, positions: Indices) -> Line:
    ends = viewpoint.rows(positions), viewpoint.rebuilt(positions)
    x, y = segments(*map(np.column_stack, ends))
    return Line(
        x, y, Tone.MUTED, width=1, pairs=True, opacity=0.7 if len(x) <= SAMPLED_ROWS else 0.45
    )


def _rebuilt_points(study: Study, viewpoint: Viewpoint, positions: Indices) -> Points:
    """Outlines in their rows' colours, through which the data show."""
    colours = colouring(study)
    markers = [replace(REBUILT, ink=marker.ink) for marker in colours.markers]
    size = study.plan.style.point_size or REBUILT_SIZE
    if _is_exact(study):
        size = 1.6 * _size(study)  # To stand round its row's point, which would fill it.
    return Points(*viewpoint.rebuilt(positions), markers, colours.codes[positions], size, 0.85)


def _arrows(study: Study, viewpoint: Viewpoint) -> Iterator[Mark]:
    """The plotted components and the current one. Each is a mark, so a cut only dots some."""
    view, analysis = study.view, study.analysis
    chosen = sorted(
        each for each in {*view.components, view.current} if each < len(study.fit.model)
    )
    lengths = ARROW_DEVIATIONS * np.diag(analysis.signs[chosen])
    x, y = viewpoint.along(np.array(chosen), lengths)
    mean_x, mean_y = viewpoint.along(np.array([0]), np.zeros((1, 1)))
    start = float(mean_x[0]), float(mean_y[0])
    for place, component in enumerate(chosen):
        tip = slice(place, place + 1)
        yield Arrows(start, x[tip], y[tip], Tone.CONTRAST, 2.5, not analysis.keeps(component))
    names = [component_name(component) for component in chosen]
    yield Labels(x, y, names, away_from=start, ids=names)
