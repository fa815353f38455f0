"""What to show of an analysis. Columns go by name, so that a View outlives a change of roles."""

from dataclasses import dataclass
from enum import StrEnum


class Layer(StrEnum):
    POINTS = "Data"
    AXES = "Axes"
    REBUILT = "Rebuilt"
    RESIDUALS = "Residuals"


@dataclass(frozen=True)
class View:
    columns: tuple[str, str] = ("", "")
    """The data view's pair."""
    components: tuple[int, int] = (0, 1)
    """The scores view's pair."""
    current: int = 0
    """The component that Flip turns round."""
    colour: str | None = None
    hidden_layers: frozenset[Layer] = frozenset()
    image_shape: tuple[int, int] | None = None
    row: int | None = None
    """The row of the dataset that was clicked."""
