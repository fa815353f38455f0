"""A table that is not held whole: who reads it, and how its rows are written."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from pcagui.cli.cluster_outputs import write_parts
from pcagui.cli.outputs import print_notes, write_rows
from pcagui.core.basics import Progress
from pcagui.data.origin import Origin
from pcagui.files.reading.large.batches import Stream
from pcagui.files.reading.large.parts import Parts
from pcagui.files.reading.large.workers import Cluster, Workers
from pcagui.study.fit import Fit
from pcagui.study.parts import fully_learnt
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import Note

MOST_SAMPLED_ROWS, FEWEST_SAMPLED_ROWS = 20_000, 500
SAMPLED_CELLS = 2_000_000


@contextmanager
def workers_of(options: Namespace) -> Iterator[Workers]:
    if options.scheduler is None:
        yield Workers()
    else:
        with closing(Cluster(options.scheduler, lambda text: print_notes([Note(text)]))) as cluster:
            yield cluster


def stream_of(origin: Origin, workers: Workers, progress: Progress) -> Stream | Parts:
    if origin.has_several_files or isinstance(workers, Cluster):
        return Parts(origin, workers, progress)
    return Stream(origin, progress)


def write_streamed(
    saved: Study,
    stream: Stream | Parts,
    wanted: list[tuple[str, Path]],
    *,
    european: bool,
    numbered: bool,
) -> tuple[list[Note], list[Note]]:
    if isinstance(stream, Parts) and isinstance(stream.workers, Cluster):
        # A copy has nothing cached, so no scores of the saved rows are sent with it.
        saved = Study(saved.plan, replace(saved.fit))
        return write_parts(saved, stream, wanted, european=european, numbered=numbered)
    batches = stream.batches(message("Projecting"))
    return write_rows(saved, batches, wanted, european=european, numbered=numbered)


def over_a_sample(study: Study, parts: Parts, progress: Progress) -> Study:
    """The whole table's model over as many of its rows as a project can well hold."""
    fit, recipe = study.fit, study.plan.recipe
    count = max(FEWEST_SAMPLED_ROWS, SAMPLED_CELLS // len(fit.dataset.columns))
    dataset = parts.sample(min(count, MOST_SAMPLED_ROWS), recipe.seed)
    pipeline = fully_learnt(parts, fit)
    pipeline, prepared = pipeline.fit(dataset, recipe.excluded, recipe.seed, progress)
    plan = replace(study.plan, dataset=dataset)
    return Study.of(plan, Fit.of(prepared, recipe, pipeline, fit.model))
