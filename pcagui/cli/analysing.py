"""From the options of `fit` to a study: read whole, or streamed."""

from argparse import Namespace
from dataclasses import dataclass, replace

from pcagui.cli.arguments import tables_wanted
from pcagui.cli.given_look import given_look, with_names
from pcagui.cli.setting_options import given_settings
from pcagui.cli.streams import stream_of
from pcagui.cli.when_to_stream import cannot_stream, obstacles_to_fit, streams
from pcagui.core.basics import Progress
from pcagui.core.memory_limit import TooLargeError
from pcagui.core.model import check_keep
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.dataset import Dataset
from pcagui.data.origin import Origin, one_or_several
from pcagui.data.read_options import ReadOptions
from pcagui.data.search import rows_called, rows_numbered
from pcagui.files.reading.large.batches import Stream
from pcagui.files.reading.large.parts import Parts
from pcagui.files.reading.large.workers import Workers
from pcagui.files.reading.opening import read_dataset
from pcagui.results.diagnostics import check_confidence
from pcagui.results.groups.clusters import parse_clusters
from pcagui.results.tables import TABLES
from pcagui.steps.wanted_rows import parse_where
from pcagui.study.cut import Cut
from pcagui.study.fit import Fit, run_fit
from pcagui.study.parts import fit_parts
from pcagui.study.plan import Plan
from pcagui.study.recipe import Method, Recipe
from pcagui.study.streaming import fit_batches
from pcagui.study.study import Study
from pcagui.study.view import MEASURES, Measure, View
from pcagui.text.message import message
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import paragraph


@dataclass(frozen=True)
class Outcome:
    study: Study
    stream: Stream | Parts | None
    """If there is one, the study has the whole table's model, but only a few of its rows."""
    dropped: int


def analyse(options: Namespace, origin: Origin, workers: Workers, progress: Progress) -> Outcome:
    keep = options.variance if options.components is None else options.components
    check_keep(keep)
    recipe = Recipe(**given_settings(Recipe, options))
    if recipe.gamma is not None and recipe.method is not Method.KERNEL:
        raise InputError(message("--gamma needs --method kernel."))
    view, style = given_look(options, origin.name)
    asked_for = frozenset(name for name, _ in tables_wanted(options) if TABLES[name].on_demand)
    view = replace(view, asked_for=asked_for)
    check_confidence(view.confidence)
    _check_colour_by(options, recipe.method)
    if options.clusters is not None:
        parse_clusters(options.clusters)
    obstacles = obstacles_to_fit(options, origin, recipe)
    stream = stream_of(origin, workers, progress) if streams(options, origin, obstacles) else None
    if isinstance(stream, Parts):
        fit, dropped = fit_parts(stream, recipe, progress)
    elif stream:
        fit, dropped = fit_batches(stream.batches, recipe, progress)
    else:
        plan = Plan(_read(origin, obstacles, progress), origin, recipe, Cut(keep), view)
        fit = _fit_whole(options, plan, progress)
        dropped = len(fit.dataset) - len(fit.rows)
    cut = _cut(options, keep, fit)
    plan = with_names(Plan(fit.dataset, origin, fit.recipe, cut, view, style), options)
    return Outcome(Study.of(plan, fit), stream, dropped)


def origin_of(options: Namespace) -> Origin:
    given = given_settings(ReadOptions, options)
    if options.regress is not None:
        given["label"] = (*given.get("label", ()), options.regress)
    if options.evaluate is not None:
        given["label"] = (*given.get("label", ()), options.evaluate)
    elif "evaluation-table" in dict(tables_wanted(options)):
        raise InputError(
            message("--evaluation-table needs --evaluate, to say which label to predict.")
        )
    reading = ReadOptions(**given, seed=options.seed or 0)
    return Origin(one_or_several(options.files), reading, options.project)


def _check_colour_by(options: Namespace, method: Method) -> None:
    measure = given_settings(View, options).get("colour_by")
    if measure is Measure.CLUSTER and options.clusters is None:
        raise InputError(message("--colour-by cluster needs --clusters."))
    if measure and not measure.suits(method):
        raise InputError(
            message("Kernel PCA has no {measure} to colour by.", measure=MEASURES[measure])
        )


def _read(origin: Origin, obstacles: list[str], progress: Progress) -> Dataset:
    try:
        return read_dataset(origin, progress)
    except TooLargeError as error:
        if not obstacles and origin.has_several_files:
            raise InputError(error.message, remedy(message("Stream them"), stream=True)) from None
        if not obstacles:
            raise
        problem = paragraph(error.message, cannot_stream(obstacles))
        raise InputError(problem, *error.remedies) from None


def _fit_whole(options: Namespace, plan: Plan, progress: Progress) -> Fit:
    dataset = plan.dataset
    excluded = rows_called(dataset, options.exclude) | rows_numbered(dataset, options.exclude_rows)
    plotted = options.figure or options.report or options.save
    goals = plan.goals if plotted else (plan.cut.keep,)
    where = tuple(dict.fromkeys(parse_where(dataset, text) for text in options.where))
    return run_fit(dataset, replace(plan.recipe, excluded=excluded, where=where), goals, progress)


def _cut(options: Namespace, keep: Keep, fit: Fit) -> Cut:
    rows, columns = fit.model.n_samples, len(fit.names)
    if fit.recipe.method is Method.KERNEL:  # It has a dimension for each row.
        columns = rows
    check_keep(keep, (rows, columns))
    most = min(rows - 1, columns)
    for number in options.flip:
        if not 1 <= number <= most:
            raise InputError(
                message(
                    "There is no component {number} to flip: they run from 1 to {most}.",
                    number=number,
                    most=most,
                )
            )
    flips = frozenset(number - 1 for number in options.flip)
    rotated_flips = frozenset(number - 1 for number in options.flip_rotated)
    kept = range(fit.model.count_for(keep) if options.rotate else 0)
    if absent := sorted(rotated_flips.difference(kept)):
        raise InputError(
            message("There is no rotated component {number} to flip.", number=absent[0] + 1)
        )
    return Cut(keep, flips, rotated_flips=rotated_flips, **given_settings(Cut, options))
