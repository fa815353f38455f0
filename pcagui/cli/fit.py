"""`pcagui fit`."""

import json
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from pcagui.cli.analysing import Outcome, analyse, origin_of
from pcagui.cli.arguments import tables_wanted
from pcagui.cli.figure_options import pages_wanted
from pcagui.cli.outputs import check_outputs, print_notes
from pcagui.cli.progress import terminal_progress
from pcagui.cli.streams import over_a_sample, workers_of, write_streamed
from pcagui.cli.summary import as_json, as_text, evaluation_json
from pcagui.core.basics import Progress
from pcagui.data.origin import Origin
from pcagui.files.export.csv_export import write_csv
from pcagui.files.reading.large.parts import Parts
from pcagui.results.evaluation import evaluate
from pcagui.results.factors.methods import is_rotated
from pcagui.results.tables import TABLES
from pcagui.study.analysis import Analysis
from pcagui.study.composition import Composition
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import Note
from pcagui.text.wording import component_name

if TYPE_CHECKING:
    from pcagui.charts.marks.figure import Figure


def run_fit_command(options: Namespace) -> None:
    origin, pages = origin_of(options), pages_wanted(options)
    _check_targets(options, origin)
    with terminal_progress() as progress, workers_of(options) as workers:
        outcome = analyse(options, origin, workers, progress)
        study, label = outcome.study, options.evaluate
        notes = [*study.analysis.notes, *_idle_flips(study.analysis), *_idle_rotation(study)]
        evaluation = None if label is None else evaluate(study.fit, label, progress=progress)
        if evaluation and evaluation.remark:
            notes.append(Note(evaluation.remark))
        # Everything is made before anything is written, so that a refusal leaves no file behind.
        figures = {path: _figure(study, page, progress) for path, page in pages.items()}
        published = study
        if options.save and isinstance(outcome.stream, Parts):
            published = over_a_sample(study, outcome.stream, progress)
            notes += _sample_notes(published)
        notes += _write_tables(options, outcome, progress)
        notes += _publish(options, published, figures, progress)
    notes = list({str(note): note for note in notes}.values())
    print_notes(notes)
    if options.json:
        print(json.dumps(as_json(study.analysis, notes) | evaluation_json(evaluation)))
    else:
        print(as_text(study.analysis))
        if evaluation:
            print(evaluation.sentence)


def _check_targets(options: Namespace, origin: Origin) -> None:
    tables = tables_wanted(options)
    targets = [path for _, path in [*tables, *options.figure]]
    targets += filter(None, [options.save, options.report, options.workbook])
    inputs = [*origin.files, options.style] if options.style else origin.files
    by_row = [path for name, path in tables if TABLES[name].by_row]
    check_outputs(targets, inputs, by_workers=[] if options.scheduler is None else by_row)


def _figure(study: Study, page: Composition, progress: Progress) -> "Figure":
    from pcagui.charts.pages import figure_of  # Most runs draw nothing, and are spared the charts.

    return figure_of(study, page, progress)


def _write_tables(options: Namespace, outcome: Outcome, progress: Progress) -> list[Note]:
    tables, by_batch = {}, []
    for name, path in tables_wanted(options):
        if outcome.stream and TABLES[name].by_row:
            by_batch.append((name, path))
        else:
            tables[path] = TABLES[name].make(outcome.study, progress)
    notes = [Note(table.remark) for table in tables.values() if table.remark]
    if by_batch and outcome.stream:
        _, about_files = write_streamed(
            outcome.study,
            outcome.stream,
            by_batch,
            european=options.european,
            numbered=outcome.dropped > 0,
        )
        notes += about_files
    for path, table in tables.items():
        notes += write_csv(table, path, european=options.european, progress=progress)
    return notes


def _publish(
    options: Namespace, study: Study, figures: "dict[Path, Figure]", progress: Progress
) -> list[Note]:
    """Each writer is imported only if it is wanted: matplotlib takes longer than most fits."""
    notes = []
    if options.save:
        from pcagui.files.projects.project import save_project

        save_project(study, options.save, progress)
    if options.report:
        from pcagui.files.export.report import save_report

        save_report(study, options.report)
    if options.workbook:
        from pcagui.files.export.workbook import save_workbook

        notes += save_workbook(study, options.workbook, progress)
    for path, figure in figures.items():
        from pcagui.files.export.figures.rendering import save_figure

        notes += save_figure(figure, path)
    return notes


def _sample_notes(saved: Study) -> list[Note]:
    if (sample := saved.dataset.sample) is None:
        return []
    text = message(
        "The project has the whole table's model, and a random sample of {taken:,} of its "
        "{total:,} rows.",
        taken=len(sample.rows),
        total=sample.total,
    )
    return [Note(text)]


def _idle_flips(analysis: Analysis) -> list[Note]:
    unkept = [index for index in sorted(analysis.cut.flips) if index >= analysis.count]
    return [
        Note(message("{component} is not kept, so its flip has no effect.", component=name))
        for name in map(component_name, unkept)
    ]


def _idle_rotation(study: Study) -> list[Note]:
    if not study.plan.cut.rotation or is_rotated(study):
        return []
    return [Note(message("Nothing is rotated: that takes loadings, and at least 2 components."))]
