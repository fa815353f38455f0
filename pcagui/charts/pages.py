"""From a page as the user composed it to the Figure that is drawn."""

from dataclasses import replace

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.figure import LETTERS, Figure
from pcagui.charts.marks.page import Page
from pcagui.charts.styling import styled
from pcagui.core.basics import Progress, silent
from pcagui.study.composition import Composition, Slot
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name


def figure_of(study: Study, composition: Composition, progress: Progress = silent) -> Figure:
    if not composition.slots:
        raise InputError(message("This page is empty. Add a chart to it."))
    charts = []
    for letter, slot in zip(LETTERS, composition.slots, strict=False):
        try:
            charts.append(chart_of(study, slot, progress))
        except InputError as error:
            if len(composition.slots) == 1:
                raise
            problem = message("Chart {letter}: {problem}", letter=letter, problem=error.message)
            raise InputError(problem, *error.remedies) from None
    width = composition.width
    columns = min(composition.columns or Figure.suggested_columns(len(charts), width), len(charts))
    height = composition.height or Figure.suggested_height(charts, width, columns)
    page = Page(width, height, composition.dpi, composition.titled, composition.captioned)
    page.check()
    return Figure(tuple(charts), page, study.plan.style, columns)


def chart_of(study: Study, slot: Slot, progress: Progress = silent) -> Chart:
    return styled(plain_chart_of(study, slot, progress), study.plan)


def plain_chart_of(study: Study, slot: Slot, progress: Progress = silent) -> Chart:
    """Without the user's own texts and ranges."""
    kind, view = CHARTS[slot.chart], study.view
    if slot.components and kind.components:
        if (last := max(slot.components[: kind.components])) >= len(study.fit.model):
            raise InputError(message("These data have no {name}.", name=component_name(last)))
        view = replace(view, components=slot.components, current=slot.components[0])
    if slot.colour is not None:
        study.dataset.index(slot.colour)  # It refuses a column that is gone.
        view = replace(view, colour=slot.colour, colour_by=None)
    own = study if view is study.view else replace(study, plan=replace(study.plan, view=view))
    return kind.make(own, progress)


def components_in(slot: Slot, view: View) -> tuple[int, int]:
    """Its own, or those that it takes from the window."""
    if slot.components:
        return slot.components
    return (view.current, view.current) if CHARTS[slot.chart].components == 1 else view.components
