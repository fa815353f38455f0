"""One HTML file that tells a reader what was analysed, how, and what was found."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

import numpy as np

from pcagui.charts.catalogue import FIGURES
from pcagui.core.basics import Progress, silent
from pcagui.data.dataset import Role
from pcagui.files.atomic import atomic_file
from pcagui.files.examples import RESOURCES
from pcagui.files.export.figures.page import Page
from pcagui.files.export.figures.rendering import render
from pcagui.results.diagnostics import diagnose_study
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.result_table import component_names
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.text.notes import InputError
from pcagui.text.old_wording import listed, percent

MILLIMETRES = 170, 100
MOST_ROWS = 30
MOST_NAMES = 30
MOST_COMPONENTS = 6


def report_html(study: Study, progress: Progress = silent) -> str:
    def figure(name: str, titled: bool = False) -> str:
        try:
            chart = FIGURES[name](study, progress)
        except InputError as error:
            return _tag("p", str(error))
        svg = base64.b64encode(
            render(chart, Page(*MILLIMETRES, titled=titled), "svg", progress).data
        ).decode()
        return f'<img alt="{escape(chart.title)}" src="data:image/svg+xml;base64,{svg}">'

    variables = [figure("biplot", titled=True)] if len(study.fit.model) > 1 else []
    sections = {
        "Methods": [_tag("p", methods_paragraph(study.analysis))],
        "Data": list(_data(study)),
        "Variance": [figure("scree"), _variance(study)],
        "Scores": [figure("scores")],
        "Variables": [*variables, figure("loadings", titled=True), _loadings(study)],
        "Outliers": [figure("outliers"), _outliers(study, progress)],
    }
    body = "\n".join("\n".join([_tag("h2", name), *parts]) for name, parts in sections.items())
    return Template((RESOURCES / "report.html").read_text("utf-8")).substitute(
        title=escape(f"PCA of {study.dataset.name}"),
        summary=escape(study.analysis.summary),
        body=body,
    )


def save_report(study: Study, path: Path, progress: Progress = silent) -> None:
    page = report_html(study, progress)
    with atomic_file(path) as stream:
        stream.write(page.encode(errors="replace"))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cell: str, texts: Sequence[str]) -> str:
        return f"<tr>{''.join(_tag(cell, text) for text in texts)}</tr>"

    body = "\n".join(line("td", row) for row in rows)
    return f"<table>{_tag('caption', title)}<thead>{line('th', header)}</thead>\n{body}</table>"


def _data(study: Study) -> Iterator[str]:
    dataset, excluded = study.dataset, study.plan.recipe.excluded.indices
    facts = {f"Columns, {role}": dataset.names(role) for role in Role}
    shown = {title: listed(names[:MOST_NAMES], len(names)) for title, names in facts.items()}
    titles = (str(dataset.row_title(row)) for row in excluded[:MOST_NAMES].tolist())
    shown["Rows excluded"] = listed(titles, len(excluded))
    yield f"<dl>{''.join(_tag('dt', k) + _tag('dd', v) for k, v in shown.items() if v)}</dl>"
    yield f"<ul>{''.join(_tag('li', note.text) for note in study.analysis.notes)}</ul>"


def _variance(study: Study) -> str:
    model, kept = study.fit.model, study.analysis.count
    shown = min(len(model), max(kept + 2, 6), MOST_ROWS)
    totals = np.minimum(model.ratios.cumsum(), 1)
    rows = (
        [
            name,
            f"{model.variances[i]:.5g}",
            percent(model.ratios[i]),
            percent(totals[i]),
            "yes" * (i < kept),
        ]
        for i, name in enumerate(component_names(shown))
    )
    title = "Variance of each component" + f": the first {shown}" * (shown < len(model))
    return _table(title, ["Component", "Variance", "Share", "Cumulative", "Kept"], rows)


def _loadings(study: Study) -> str:
    kind, names = study.view.loadings or Loadings.EIGENVECTORS, study.dataset.feature_names
    shown = range(min(study.analysis.count, MOST_COMPONENTS))
    strength = np.abs(study.analysis.loadings(Loadings.SCALED, shown)).max(axis=1)
    chosen = np.sort(np.argsort(-strength, kind="stable")[:MOST_ROWS])
    values = study.analysis.loadings(kind, shown)
    form = ".4g" if kind is Loadings.SCALED else "z.3f"
    rows = ([names[i], *(format(value, form) for value in values[i])] for i in chosen)
    some = f", for the {MOST_ROWS} strongest of {len(names):,} variables"
    title = f"Loadings: {kind.meaning}{some * (len(names) > MOST_ROWS)}"
    return _table(title, ["Variable", *component_names(len(shown))], rows)


def _outliers(study: Study, progress: Progress) -> str:
    found, fit = diagnose_study(study, progress), study.fit
    flagged = np.flatnonzero(found.flagged)
    if len(flagged) == 0:
        return ""
    measures = found.t2, found.t2_limit, found.q, found.q_limit
    rows = (
        [
            str(fit.dataset.row_title(int(fit.rows[at]))),
            *("–" if np.isnan(each[at]) else f"{each[at]:.4g}" for each in measures),
        ]
        for at in flagged[np.argsort(-found.excess[flagged])[:MOST_ROWS]]
    )
    some = f": the farthest {MOST_ROWS} of {len(flagged):,}" * (len(flagged) > MOST_ROWS)
    title = f"Rows past a {100 * study.view.confidence:g}% limit{some}"
    return _table(title, ["Row", "T²", "T² limit", "Q", "Q limit"], rows)
