from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pcagui.charts.marks.label_layout import place_labels


@given(st.integers(0, 10**6), st.integers(1, 60))
def test_labels_stay_in_the_frame_and_apart(seed, count):
    rng = np.random.default_rng(seed)
    anchors = rng.uniform(0, 300, (count, 2))
    sizes = np.column_stack([rng.uniform(10, 90, count), np.full(count, 14)])
    frame = np.array([[0, 0], [300, 300]])
    centres = place_labels(anchors, sizes, rng.uniform(0, 7, count), frame, anchors)
    placed = np.flatnonzero(~np.isnan(centres[:, 0]))
    assert placed[0] == 0
    assert np.all(np.abs(centres[placed] - 150) + sizes[placed] / 2 <= 150 + 1e-9)
    for a, b in combinations(placed, 2):
        assert np.any(np.abs(centres[a] - centres[b]) >= (sizes[a] + sizes[b]) / 2 - 1e-9)
