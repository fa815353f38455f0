"""The PCA of a table with noise added, and how near its rebuilt rows come to the clean ones."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.core.fitting import fit_model
from pcagui.core.model import LinearModel
from pcagui.lessons.scene import three_digits
from pcagui.text.message import Message, message

MOST_COMPONENTS = 64
NEARLY_AS_GOOD = 1.05


@dataclass(frozen=True, eq=False)
class Trial:
    variance: float
    shown: Floats
    model: LinearModel
    lost: Floats
    """The mean square of the signal that is left out, with 0, 1, … components."""
    let_in: Floats
    """That of the noise that is kept."""

    @property
    def eigenvalues(self) -> Floats:
        return self.model.variances

    @property
    def errors(self) -> Floats:
        return self.lost + self.let_in

    @property
    def best(self) -> int:
        return int(np.argmin(self.errors))

    def rebuilt(self, count: int) -> Floats:
        return self.model.rebuild(self.model.scores(self.shown)[:, :count])


def try_noise(clean: Floats, unit_noise: Floats, variance: float, shown: Indices) -> Trial:
    noisy = clean + np.sqrt(variance) * unit_noise
    model = fit_model(noisy).leading(MOST_COMPONENTS)
    signal = model.scores(clean)
    noise = model.scores(noisy) - signal
    held, let_in = (np.append(0, np.cumsum(np.sum(s**2, axis=0))) for s in (signal, noise))
    lost = np.maximum(np.sum((clean - model.mean) ** 2) - held, 0)
    squares = lost / clean.size, let_in / clean.size
    return Trial(variance, noisy[shown], model, *squares)


def worth_keeping(rows: int, columns: int) -> float:
    """Gavish and Donoho's limit for an eigenvalue, over the variance of the noise."""
    shape = min(rows, columns) / max(rows, columns)
    limit = 2 * (shape + 1) + 8 * shape / (shape + 1 + np.sqrt(shape**2 + 14 * shape + 1))
    return float(limit * max(rows, columns) / (rows - 1))


def verdict(trial: Trial, cut: int) -> Message:
    """Was that the best cut?"""
    if cut == trial.best:
        return message("Yes, that cut was the best.")
    error = three_digits(trial.errors[cut])
    if trial.errors[cut] <= NEARLY_AS_GOOD * trial.errors.min():
        return message(
            "Nearly: that cut kept {cut}, for an error of {error}.", cut=cut, error=error
        )
    return message("No: that cut kept {cut}, for an error of {error}.", cut=cut, error=error)
