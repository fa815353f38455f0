"""Every table that is quick to compute, as one Excel file that starts with the methods."""

from pathlib import Path

from pcagui.core.basics import Progress, silent
from pcagui.files.export.xlsx import xlsx_file
from pcagui.files.export.xlsx_limits import cell_count, check_sheet
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.result_table import ResultTable
from pcagui.results.tables import TABLES, used_results
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import paragraph

FIRST_SHEET = "methods"
"""Like the ids that name the other sheets, it is the same in every language."""
MOST_ROTATION_WORK = 500_000
"""Variables times components squared, which is what a sweep of varimax costs."""


def save_workbook(study: Study, path: Path, progress: Progress = silent) -> list[Note]:
    """The notes say which tables were left out, and why."""
    tables, reasons = _choose_tables(study, progress)
    left_out = [
        message(
            "The workbook leaves out “{table}”. {reason}", table=kind.title, reason=reasons[name]
        )
        for name, kind in TABLES.items()
        if name in reasons
    ]
    notes = [*(note.message for note in study.analysis.notes), *left_out]
    sections: list[tuple[Text, list[Message]]] = [
        (message("PCA of {table}", table=study.dataset.title), [study.analysis.summary]),
        (message("Methods"), [methods_paragraph(study)]),
        (message("Notes"), notes),
        (message("Sheets"), [_described(name, table) for name, table in tables.items()]),
    ]
    with xlsx_file(path, progress) as book:
        book.add_prose(FIRST_SHEET, [(heading, texts) for heading, texts in sections if texts])
        for name, table in tables.items():
            book.add_table(name, table, study.view)
    return [Note(text) for text in left_out]


def _choose_tables(
    study: Study, progress: Progress
) -> tuple[dict[str, ResultTable], dict[str, Message]]:
    """Those that it holds, and why it lacks the others. If room is short, the largest go."""
    tables, reasons = {}, {}
    used = used_results(study)
    is_empty = {"selection": not study.view.selection, "prepared": not study.plan.recipe.has_steps}
    for name, kind in TABLES.items():
        is_wanted = name in used if kind.on_demand else not (kind.slow or is_empty.get(name))
        if not is_wanted:
            continue
        try:
            if name == "varimax":
                _check_rotation_is_quick(study)
            tables[name] = kind.make(study, progress)
        except InputError as error:
            reasons[name] = error.message
    cells = 0
    for name in sorted(tables, key=lambda name: cell_count(tables[name])):
        try:
            check_sheet(tables[name], cells)
            cells += cell_count(tables[name])
        except InputError as error:
            reasons[name] = error.message
            del tables[name]
    return tables, reasons


def _check_rotation_is_quick(study: Study) -> None:
    if len(study.fit.names) * study.analysis.count**2 > MOST_ROTATION_WORK:
        raise InputError(message("So many components are slow to rotate. Export it by itself."))


def _described(name: str, table: ResultTable) -> Message:
    entry = message("Sheet {sheet} holds “{table}”.", sheet=name, table=TABLES[name].title)
    return paragraph(entry, table.remark)
