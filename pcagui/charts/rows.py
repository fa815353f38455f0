"""What the plots with one point for each row have in common."""

from pcagui.charts.colouring import colouring
from pcagui.charts.marks import Points, Targets, point_size
from pcagui.core.basics import Floats
from pcagui.study.dataset import Role
from pcagui.study.study import Study
from pcagui.study.wording import shortened

LABELS_READ_OUT = 5


def row_points(study: Study, x: Floats, y: Floats) -> Points:
    colours = colouring(study.fit, study.view.colour)
    return Points(x, y, colours.markers, colours.codes, point_size(len(x)), opacity=0.85)


def row_targets(study: Study, x: Floats, y: Floats, names: tuple[str, str | None]) -> Targets:
    dataset, rows = study.dataset, study.fit.rows

    def describe(position: int) -> str:
        row = int(rows[position])
        facts = [
            (dataset.columns[index].name, dataset.cell(row, index))
            for index in dataset.having(Role.LABEL)[:LABELS_READ_OUT]
        ]
        coordinates = zip(names, (x[position], y[position]), strict=True)
        facts += [(name, f"{value:.5g}") for name, value in coordinates if name]
        lines = (f"{shortened(name)}: {shortened(value)}" for name, value in facts)
        return "\n".join([shortened(dataset.row_title(row)), *lines])

    return Targets(x, y, describe)
