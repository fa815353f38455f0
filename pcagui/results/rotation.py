"""What the components mean: rotated loadings, and their links to columns outside the analysis."""

import numpy as np

from pcagui.core.basics import Floats, InputError, Progress, silent
from pcagui.core.varimax import varimax
from pcagui.data.dataset import Role
from pcagui.study.analysis import Fit
from pcagui.study.cache import remember_last

MOST_ROTATED = 200
MOST_SUPPLEMENTARY = 20


@remember_last
def rotated_loadings(fit: Fit, count: int, *, progress: Progress = silent) -> tuple[Floats, str]:
    """Varimax of the kept V·√λ, one column each, and a remark if it did not converge."""
    if not 2 <= count <= MOST_ROTATED:
        raise InputError(f"Varimax needs from 2 to {MOST_ROTATED} kept components, not {count:,}.")
    model = fit.model.leading(count)
    rotated, converged = varimax(model.components.T * model.deviations, progress)
    return rotated, "" if converged else "The rotation had not quite converged."


def rotated_name(index: int) -> str:
    return f"RC{index + 1}"


def supplementary_columns(fit: Fit) -> list[int]:
    """Columns of numbers that were not analysed, leaving aside ids and class codes."""
    columns = fit.dataset.columns
    others = fit.dataset.having(Role.LABEL, Role.IGNORED)
    measured = [i for i in others if columns[i].is_all_numbers and not columns[i].guess]
    return measured[:MOST_SUPPLEMENTARY]


@remember_last
def supplementary_correlations(fit: Fit, components: tuple[int, int]) -> dict[str, Floats]:
    """Each such column's correlation with these unflipped components, over its known cells."""
    found = {}
    for index in supplementary_columns(fit):
        numbers = fit.dataset.numbers[fit.rows, index]
        known = fit.fitted & np.isfinite(numbers)
        table = np.vstack([numbers[known], *(fit.whitened[known, c] for c in components)])
        if known.sum() > 2 and np.all(spans := np.ptp(table, axis=1, keepdims=True)):
            found[fit.dataset.columns[index].name] = np.corrcoef(table / spans)[0, 1:]
    return found
