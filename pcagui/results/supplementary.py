"""How columns outside the analysis correlate with the components."""

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import Role
from pcagui.results.groups.labels import holds_numbers
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit

MOST_SUPPLEMENTARY = 20


def supplementary_columns(fit: Fit, most: int | None = MOST_SUPPLEMENTARY) -> list[int]:
    """Columns of numbers that were not analysed, leaving aside ids, class codes and batches."""
    others = fit.dataset.having(Role.LABEL, Role.IGNORED)
    return [index for index in others if holds_numbers(fit, index)][:most]


@cache_last
def supplementary_correlations(fit: Fit, components: tuple[int, int]) -> dict[str, Floats]:
    """Each such column's correlation with these unflipped components, over its known cells."""
    found = {}
    for index in supplementary_columns(fit):
        numbers = fit.dataset.numbers[fit.rows, index]
        known = fit.fitted & np.isfinite(numbers)
        table = np.vstack([numbers[known], *(fit.whitened.on(c)[known] for c in components)])
        if known.sum() > 2 and np.all(spans := np.ptp(table, axis=1, keepdims=True)):
            found[fit.dataset.columns[index].name] = np.corrcoef(table / spans)[0, 1:]
    return found
