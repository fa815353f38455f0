"""Tables with a known structure."""

import numpy as np

from pcagui.data.dataset import Column, Dataset, Role


def dataset_of(values):
    values = np.array(values, dtype=float)
    columns = (Column(f"V{index + 1}", Role.ANALYSED) for index in range(values.shape[1]))
    return Dataset("sample", tuple(columns), values)


def low_rank(rows, columns, rank, noise, seed=0):
    rng = np.random.default_rng(seed)
    signal = rng.standard_normal((rows, rank)) @ rng.standard_normal((rank, columns))
    return signal + noise * rng.standard_normal((rows, columns))
