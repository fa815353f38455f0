"""One HTML file that tells a reader what was analysed, how, and what was found."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from math import floor, log10
from pathlib import Path
from string import Template

import numpy as np

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.chart_kind import ChartKind, ReportSection
from pcagui.charts.marks.chart import Points
from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import Page
from pcagui.charts.styling import styled
from pcagui.core.basics import Floats, Progress, silent
from pcagui.core.model import LinearModel
from pcagui.data.dataset import Categories, Role, number_text
from pcagui.files.atomic import atomic_file
from pcagui.files.examples import RESOURCES
from pcagui.files.export.figures.rendering import render
from pcagui.files.export.sort_and_copy import sorted_table
from pcagui.results.diagnostics import diagnose_study
from pcagui.results.headings import for_reading
from pcagui.results.interpretation import interpretation
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.result_table import Key, ResultTable, component_names, p_text
from pcagui.results.tables import TABLES, used_results
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.text.message import Text, message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import listed, percent

MOST_DRAWN_AS_SHAPES = 2000
"""Points. Each takes 150 bytes as a shape, so a chart with more is smaller as pixels."""
DPI = 200
MILLIMETRES = 170, 100
MOST_ROWS = 30
MOST_NAMES = 30
MOST_RESULT_ROWS, MOST_RESULT_COLUMNS = 60, 10
MOST_COMPONENTS = 6
OF_ANY_SIZE = "value", "mean", "overall mean"
ROLE_LABELS = {
    Role.ANALYSED: message("Columns, analysed"),
    Role.LABEL: message("Columns, label"),
    Role.ROW_NAME: message("Columns, row name"),
    Role.IGNORED: message("Columns, ignored"),
}


def report_html(study: Study, progress: Progress = silent) -> str:
    def figures(section: ReportSection) -> list[str]:
        return _figures(study, section, progress)

    parts = [
        _tag("h2", message("Methods")),
        _tag("p", methods_paragraph(study)),
        _tag("h2", message("Data")),
        *_data(study),
        _tag("h2", message("Variance")),
        *figures(ReportSection.VARIANCE),
        _variance(study),
        _tag("h2", message("Scores")),
        *figures(ReportSection.SCORES),
        _interpretation(study),
        _scores(study, progress),
        _tag("h2", message("Variables")),
        *figures(ReportSection.VARIABLES),
        _loadings(study),
        _tag("h2", message("Outliers")),
        *figures(ReportSection.OUTLIERS),
        _outliers(study, progress),
        *_used_results(study, progress),
    ]
    return Template((RESOURCES / "report.html").read_text("utf-8")).substitute(
        # Translators: the code of your language, which browsers and screen readers go by.
        language=escape(tr("en")),
        title=escape(tr("PCA of {table}", table=study.dataset.title)),
        summary=escape(tr("{sentence}.", sentence=study.analysis.summary)),
        body="\n".join(parts),
    )


def save_report(study: Study, path: Path, progress: Progress = silent) -> None:
    page = report_html(study, progress)
    with atomic_file(path) as stream:
        stream.write(page.encode(errors="replace"))


def _figures(study: Study, section: ReportSection, progress: Progress) -> list[str]:
    kinds = [kind for kind in CHARTS.values() if kind.report is section]
    # The section's heading is title enough for a single chart.
    page = Page(*MILLIMETRES, titled=len(kinds) > 1)
    if len(study.fit.model) < 2:
        kinds = [kind for kind in kinds if not kind.needs_plane]
    return [_figure(study, kind, page, progress) for kind in kinds]


def _figure(study: Study, kind: ChartKind, page: Page, progress: Progress) -> str:
    """The image, or a sentence on why there is none."""
    try:
        chart = kind.make(study, progress)
    except InputError as error:
        return _tag("p", error.message)
    points = sum(len(mark.x) for mark in chart.marks if isinstance(mark, Points))
    suffix, media = ("png", "png") if points > MOST_DRAWN_AS_SHAPES else ("svg", "svg+xml")
    figure = Figure.of(styled(chart, study.plan), replace(page, dpi=DPI), study.plan.style)
    data = base64.b64encode(render(figure, suffix, progress).data).decode()
    return f'<img alt="{escape(str(chart.title))}" src="data:image/{media};base64,{data}">'


def _used_results(study: Study, progress: Progress) -> Iterator[str]:
    page = Page(*MILLIMETRES)
    for name, result in used_results(study).items():
        yield _tag("h2", TABLES[name].title)
        try:
            table = TABLES[name].make(study, progress)
        except InputError as error:
            yield _tag("p", error.message)
            continue
        if table.remark:
            yield _tag("p", table.remark)
        yield from (_figure(study, CHARTS[chart], page, progress) for chart in result.charts)
        yield _result_table(study, table, progress)


def _scores(study: Study, progress: Progress) -> str:
    if len(study.fit.rows) > MOST_RESULT_ROWS:
        return ""
    return _result_table(study, TABLES["scores"].make(study, progress), progress)


def _result_table(study: Study, table: ResultTable, progress: Progress) -> str:
    table = sorted_table(table, table.usual_order, study.dataset, progress)
    shown, columns = min(table.rows, MOST_RESULT_ROWS), len(table.keys) + MOST_RESULT_COLUMNS
    values = table.values(slice(shown))[:, :MOST_RESULT_COLUMNS]
    forms = [_form(study, table, place, column) for place, column in enumerate(values.T)]
    table = for_reading(table, study.dataset)
    rename = study.plan.style.shown

    def key(cells: Key, row: int) -> str:
        if isinstance(cells, Categories):
            return rename(cells.levels[int(cells.codes[row])])
        return number_text(float(cells[row]))

    def value(row: int, place: int) -> str:
        if np.isnan(number := float(values[row, place])):
            return ""
        if table.is_p_value(row, len(table.keys) + place):
            return p_text(number, study.view.decimals)
        return format(number, forms[place])

    rows = (
        [key(cells, row) for _, cells in table.keys]
        + [value(row, place) for place in range(len(forms))]
        for row in range(shown)
    )
    title = None
    if shown < table.rows or columns < len(table.header):
        title = message(
            "The start of a table of {rows:,} rows and {columns:,} columns",
            rows=table.rows,
            columns=len(table.header),
        )
    return _table(title or "", list(map(rename, table.header[:columns])), rows)


def _form(study: Study, table: ResultTable, place: int, column: Floats) -> str:
    """The same decimals all down a column, unless its numbers are of any size."""
    decimals = table.decimals_of(len(table.keys) + place, study.view.decimals)
    if decimals is not None:
        return f"z.{decimals}f"
    largest = float(np.max(np.abs(column), initial=0, where=np.isfinite(column)))
    if table.value_names[place] in OF_ANY_SIZE or not 1e-3 <= largest < 1e6:
        return "z.4g"
    digits = 4 if largest >= 1 else 3
    return f"z.{max(0, digits - 1 - floor(log10(largest)))}f"


def _tag(name: str, text: Text) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"


def _table(title: Text, header: Sequence[Text], rows: Iterable[Sequence[Text]]) -> str:
    def line(cell: str, texts: Sequence[Text]) -> str:
        return f"<tr>{''.join(_tag(cell, text) for text in texts)}</tr>"

    body = "\n".join(line("td", row) for row in rows)
    return f"<table>{_tag('caption', title)}<thead>{line('th', header)}</thead>\n{body}</table>"


def _number(study: Study, value: float, usual: str) -> str:
    decimals = study.view.decimals
    return format(value, usual if decimals is None else f"z.{decimals}f")


def _share(study: Study, share: float) -> Text:
    decimals = study.view.decimals
    return percent(share) if decimals is None else f"{share:.{decimals}%}"


def _interpretation(study: Study) -> str:
    sentences = interpretation(study)
    return _tag("p", sentences) if sentences else ""


def _data(study: Study) -> Iterator[str]:
    dataset, excluded = study.dataset, study.plan.recipe.excluded.indices
    facts = [
        (label, listed(map(study.plan.style.shown, names[:MOST_NAMES]), len(names)))
        for role, label in ROLE_LABELS.items()
        if (names := dataset.names(role))
    ]
    if len(names := study.shown_names) != len(dataset.analysed):
        facts.append((message("Columns, after the steps"), listed(names[:MOST_NAMES], len(names))))
    if len(excluded):
        titles = map(dataset.row_title, excluded[:MOST_NAMES].tolist())
        facts.append((message("Rows excluded"), listed(titles, len(excluded))))
    yield f"<dl>{''.join(_tag('dt', label) + _tag('dd', names) for label, names in facts)}</dl>"
    yield f"<ul>{''.join(_tag('li', note.message) for note in study.analysis.notes)}</ul>"


def _variance(study: Study) -> str:
    model, kept = study.fit.model, study.analysis.count
    shown = min(len(model), max(kept + 2, 6), MOST_ROWS)
    totals = np.minimum(model.ratios.cumsum(), 1)
    rows: Iterable[list[Text]] = (
        [
            name,
            _number(study, model.variances[i], ".5g"),
            _share(study, model.ratios[i]),
            _share(study, totals[i]),
            message("yes") if i < kept else "",
        ]
        for i, name in enumerate(component_names(shown))
    )
    if shown < len(model):
        title = message("Variance of each component: the first {shown}", shown=shown)
    else:
        title = message("Variance of each component")
    header = [
        message("Component"),
        message("Variance"),
        message("Share"),
        message("Cumulative"),
        message("Kept"),
    ]
    return _table(title, header, rows)


def _loadings(study: Study) -> str:
    if not isinstance(study.fit.model, LinearModel):
        return ""
    kind, names = study.view.loadings or Loadings.EIGENVECTORS, study.shown_names
    shown = range(min(study.analysis.count, MOST_COMPONENTS))
    strength = np.abs(study.analysis.loadings(Loadings.SCALED, shown)).max(axis=1)
    chosen = np.sort(np.argsort(-strength, kind="stable")[:MOST_ROWS])
    values = study.analysis.loadings(kind, shown)
    form = ".4g" if kind is Loadings.SCALED else "z.3f"
    rows = ([names[i], *(_number(study, value, form) for value in values[i])] for i in chosen)
    if len(names) > MOST_ROWS:
        title = message(
            "Loadings: {kind}, for the {shown} strongest of {total:,} variables",
            kind=kind.meaning,
            shown=MOST_ROWS,
            total=len(names),
        )
    else:
        title = message("Loadings: {kind}", kind=kind.meaning)
    return _table(title, [message("Variable"), *component_names(len(shown))], rows)


def _outliers(study: Study, progress: Progress) -> str:
    if not isinstance(study.fit.model, LinearModel):
        return ""
    found, fit = diagnose_study(study, progress), study.fit
    flagged = np.flatnonzero(found.flagged)
    if len(flagged) == 0:
        return ""
    measures = found.t2, found.t2_limit, found.q, found.q_limit
    rows = (
        [
            fit.dataset.row_title(int(fit.rows[at])),
            *("–" if np.isnan(each[at]) else _number(study, each[at], ".4g") for each in measures),
        ]
        for at in found.farthest(MOST_ROWS)
    )
    level = f"{100 * study.view.confidence:g}%"
    if len(flagged) > MOST_ROWS:
        title = message(
            "Rows past a {level} limit: the farthest {shown} of {total:,}",
            level=level,
            shown=MOST_ROWS,
            total=len(flagged),
        )
    else:
        title = message("Rows past a {level} limit", level=level)
    header: list[Text] = [message("Row"), "T²", message("T² limit"), "Q", message("Q limit")]
    return _table(title, header, rows)
