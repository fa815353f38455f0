"""A step's code, with what it needs to run anywhere."""

from collections.abc import Mapping

import numpy as np


def runnable(code: str, given: Mapping[str, object]) -> str:
    """It starts from the very numbers on the screen, and so gives the same results."""
    lines = ["import numpy as np", ""]
    for name, value in given.items():
        array = np.asarray(value)
        plain = array.tolist()
        lines.append(f"{name} = np.array({plain!r})" if array.ndim else f"{name} = {plain!r}")
    return "\n".join([*lines, "", code, ""])
