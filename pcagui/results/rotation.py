"""Rotated loadings."""

from pcagui.core.basics import Floats, Progress, silent
from pcagui.core.varimax import varimax
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError

MOST_ROTATED = 200


@cache_last
def rotated_loadings(
    fit: Fit, count: int, *, progress: Progress = silent
) -> tuple[Floats, Message | None]:
    """Varimax of the kept V·√λ, one column each, and a remark if it did not converge."""
    if not 2 <= count <= MOST_ROTATED:
        raise InputError(
            message(
                "Varimax needs from 2 to {most} kept components, not {kept:,}.",
                most=MOST_ROTATED,
                kept=count,
            )
        )
    model = fit.model.linear.leading(count)
    rotated, converged = varimax(model.components.T * model.deviations, progress)
    return rotated, None if converged else message("The rotation had not quite converged.")


def rotated_name(index: int) -> str:
    return f"RC{index + 1}"
