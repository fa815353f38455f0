"""Nearest neighbours, against scikit-learn."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from pcagui.core.neighbours import nearest, predict


@pytest.mark.parametrize("columns", [1, 127, 128])
@pytest.mark.parametrize(("known_rows", "unknown_rows"), [(5, 1), (64, 32), (65, 33), (300, 70)])
def test_any_shape_of_table_gets_its_true_neighbours(known_rows, unknown_rows, columns):
    rng = np.random.default_rng(0)
    known, unknown = (rng.standard_normal((rows, columns)) for rows in (known_rows, unknown_rows))
    classes = rng.integers(3, size=known_rows)
    oracle = KNeighborsClassifier(5).fit(known, classes)
    assert np.array_equal(nearest(known, unknown), oracle.kneighbors(unknown)[1])
    assert np.array_equal(predict(known, classes, unknown), oracle.predict(unknown))
