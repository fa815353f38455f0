"""Bins that serve again give the picture that fresh ones would."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pcagui.charts.marks.chart import Marker, Points
from pcagui.charts.marks.density import Cloud
from pcagui.charts.marks.palette import LIGHT

RANDOM = np.random.default_rng(0)
# In the middles of bins, since a point on an edge may go either way in a mirror.
X, Y = RANDOM.binomial(15, 0.3, (2, 60_000)) + 0.5
POINTS = Points(X, Y, [Marker(0), Marker(1)], (X > 4).astype(np.intp))
SIZE = 16, 16


@pytest.mark.parametrize(
    ("changes", "frame"),
    [
        ({"x": -X}, ((-16, 0), (0, 16))),
        ({"y": -Y, "opacity": 0.2}, ((0, 16), (-16, 0))),
        ({"only": Y > 3}, ((0, 16), (0, 16))),
        ({"x": -X}, ((-8, 8), (0, 16))),
    ],
)
def test_a_flip_a_dimming_or_a_selection(changes, frame):
    cloud, other = Cloud(POINTS), replace(POINTS, **changes)
    cloud.density(LIGHT, ((0, 16), (0, 16)), SIZE)
    assert cloud.signs_for(other)
    again = cloud.density(LIGHT, frame, SIZE, other)
    fresh = Cloud(other.copied_out()).density(LIGHT, frame, SIZE)
    assert again.count == fresh.count
    assert_array_equal(again.pixels, fresh.pixels)


def test_points_that_have_moved_are_binned_afresh():
    assert Cloud(POINTS).signs_for(replace(POINTS, x=1.01 * X)) is None
