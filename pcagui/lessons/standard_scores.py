"""A few columns that can be divided by their deviations, and that division."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Floats
from pcagui.lessons.lesson_data import LessonData


def varying_columns(data: LessonData, most: int, fewest: int) -> LessonData:
    data = data.narrowed(most, fewest)
    kept = np.flatnonzero(np.ptp(data.values, axis=0))
    names = [data.names[column] for column in kept.tolist()]
    return replace(data, values=data.values[:, kept], names=names, image_shape=None)


def standardised(values: Floats) -> Floats:
    return np.asarray((values - values.mean(axis=0)) / values.std(axis=0, ddof=1))


def correlations_with(values: Floats, column: int) -> Floats:
    standard = standardised(values)
    return np.asarray(standard[:, column] @ standard / (len(values) - 1))
