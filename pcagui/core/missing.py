"""Filling missing cells."""

import numpy as np

from pcagui.core.basics import Floats, Mask


def observed_means(values: Floats, missing: Mask) -> Floats:
    """Each column's mean over its observed cells, of which it must have one.

    Averaging distances from one of the cells keeps a constant column exactly constant.
    """
    anchor = values[np.argmin(missing, axis=0), np.arange(values.shape[1])]
    shares = values - anchor
    shares /= len(values) - missing.sum(axis=0)
    return np.asarray(anchor + shares.sum(axis=0, where=~missing))


def fill_with_means(values: Floats, missing: Mask) -> Floats:
    return np.where(missing, observed_means(values, missing), values)
