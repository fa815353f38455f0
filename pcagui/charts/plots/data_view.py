"""The data view: the rows beside their reconstructions, as points, as images or as curves."""

from dataclasses import replace

from pcagui.charts.marks.chart import Chart
from pcagui.charts.parts.found import with_found
from pcagui.charts.plots.curves import curve_pointers, paired_curves_chart, paired_starts
from pcagui.charts.plots.data_cloud import cloud_chart, cloud_pointers
from pcagui.charts.plots.gallery import gallery_chart, gallery_pointers
from pcagui.study.study import Study
from pcagui.study.view import DataStyle


def data_chart(study: Study) -> Chart:
    return with_pointers(still_data_chart(study), study, None)


def still_data_chart(study: Study, turned: float = 0, shape: float = 1) -> Chart:
    """All that stays as it is while the pointer moves. The numbers are as for `cloud_chart`."""
    match study.data_style:
        case DataStyle.POINTS:
            return cloud_chart(study, turned, shape)
        case DataStyle.GALLERY:
            return gallery_chart(study)
        case DataStyle.CURVES:
            return paired_curves_chart(study)


def with_pointers(still: Chart, study: Study, focus: int | None, turned: float = 0) -> Chart:
    """With the row in focus, the probe and the found variables. It takes no pass over the rows."""
    match study.data_style:
        case DataStyle.POINTS:
            return replace(still, marks=[*still.marks, *cloud_pointers(study, focus, turned)])
        case DataStyle.GALLERY:
            marks = [*still.marks, *gallery_pointers(study, focus)]
            return with_found(replace(still, marks=marks), study)
        case DataStyle.CURVES:
            marks = [*still.marks, *curve_pointers(study, focus)]
            return with_found(replace(still, marks=marks), study, paired_starts(study))
