"""From the options of `fit` to a study: read whole, or streamed."""

from argparse import Namespace
from dataclasses import dataclass, fields, replace

from pcagui.cli.when_to_stream import cannot_stream, obstacles_to_fit, streams
from pcagui.core.basics import Progress
from pcagui.core.fitting import Solver
from pcagui.core.memory_limit import TooLargeError
from pcagui.core.model import check_keep
from pcagui.core.scaling import Scale
from pcagui.core.solvers.spectrum import Keep
from pcagui.core.transforms import Log, Normalise
from pcagui.data.dataset import Dataset
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.search import rows_called, rows_numbered
from pcagui.files.reading.large.batches import Stream
from pcagui.files.reading.opening import read_dataset
from pcagui.results.diagnostics import check_confidence
from pcagui.study.cut import Cut
from pcagui.study.fit import Fit, run_fit
from pcagui.study.plan import COMPONENTS_IN_VIEW, Plan, natural_colour
from pcagui.study.recipe import Missing, Recipe
from pcagui.study.streaming import fit_batches
from pcagui.study.study import Study
from pcagui.study.view import Ellipses, View
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class Outcome:
    study: Study
    stream: Stream | None
    """If there is one, the study has the whole table's model, but only its first batch of rows."""
    dropped: int


def analyse(options: Namespace, origin: Origin, progress: Progress) -> Outcome:
    keep = options.variance if options.components is None else options.components
    check_keep(keep)
    check_confidence(options.confidence)
    obstacles = obstacles_to_fit(options)
    stream = Stream(origin, progress) if streams(options.stream, origin, obstacles) else None
    if stream:
        fit, dropped = fit_batches(stream.batches, _recipe(options), progress)
    else:
        fit = _fit_whole(options, _read(origin, obstacles, progress), keep, progress)
        dropped = len(fit.dataset) - len(fit.rows)
    cut, view = _cut(options, keep, fit), _view(options, fit.dataset)
    plan = Plan(fit.dataset, origin, fit.recipe, cut, view)
    return Outcome(Study.of(plan, fit), stream, dropped)


def origin_of(options: Namespace) -> Origin:
    given = {f.name: getattr(options, f.name) for f in fields(ReadOptions) if f.name in options}
    if options.evaluate is not None:
        given["label"] = [*given["label"], options.evaluate]
    elif getattr(options, "evaluation-table"):
        raise InputError("--evaluation-table needs --evaluate, to say which label to predict.")
    return Origin(options.file, ReadOptions.from_keywords(given), options.project)


def _read(origin: Origin, obstacles: list[str], progress: Progress) -> Dataset:
    try:
        return read_dataset(origin, progress)
    except TooLargeError as error:
        raise InputError(
            f"{error} {cannot_stream(obstacles)}" if obstacles else str(error)
        ) from None


def _fit_whole(options: Namespace, dataset: Dataset, keep: Keep, progress: Progress) -> Fit:
    excluded = rows_called(dataset, options.exclude) | rows_numbered(dataset, options.exclude_rows)
    plotted = options.figure or options.report or options.save
    goals = (keep, COMPONENTS_IN_VIEW) if plotted else (keep,)
    return run_fit(dataset, replace(_recipe(options), excluded=excluded), goals, progress)


def _recipe(options: Namespace) -> Recipe:
    return Recipe(
        scale=Scale(options.scale),
        missing=Missing(options.missing),
        log=Log(options.log),
        normalise=Normalise(options.normalise),
        solver=Solver(options.solver),
        seed=options.seed,
    )


def _cut(options: Namespace, keep: Keep, fit: Fit) -> Cut:
    rows, columns = fit.model.n_samples, len(fit.dataset.analysed)
    check_keep(keep, (rows, columns))
    most = min(rows - 1, columns)
    for number in options.flip:
        if not 1 <= number <= most:
            raise InputError(f"There is no component {number} to flip: they run from 1 to {most}.")
    return Cut(keep, frozenset(number - 1 for number in options.flip), options.whiten)


def _view(options: Namespace, dataset: Dataset) -> View:
    colour = natural_colour(dataset)
    if options.colour is not None:
        colour = dataset.columns[dataset.index(options.colour)].name
    return View(
        colour=colour,
        ellipses=Ellipses(options.ellipses),
        row_names=options.names,
        confidence=options.confidence,
        evaluated=options.evaluate,
    )
