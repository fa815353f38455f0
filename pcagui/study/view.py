"""What to show of an analysis. Columns go by name, so that a View outlives a change of roles."""

from dataclasses import dataclass
from enum import StrEnum

from pcagui.data.row_set import Rows
from pcagui.study.analysis import Loadings

MOST_ARROWS = 100


class Layer(StrEnum):
    POINTS = "data"
    AXES = "axes"
    REBUILT = "rebuilt"
    RESIDUALS = "residuals"


class Ellipses(StrEnum):
    NONE = "none"
    DATA = "data"
    MEAN = "mean"

    @property
    def meaning(self) -> str:
        return {"none": "None", "data": "95% of the data", "mean": "95% confidence of the mean"}[
            self
        ]


class LoadingStyle(StrEnum):
    BARS = "bars"
    CURVES = "curves"
    IMAGES = "images"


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
    selection: Rows = Rows()
    shape: str | None = None
    hidden_groups: frozenset[tuple[str, str]] = frozenset()
    """Pairs of a column and one of its labels."""
    ellipses: Ellipses = Ellipses.NONE
    row_names: bool = False
    arrows: int = 15
    """How many of the strongest variables are drawn."""
    supplementary: bool = True
    loadings: Loadings | None = Loadings.EIGENVECTORS
    """None stands for varimax."""
    loading_style: LoadingStyle | None = None
    """None leaves it to the data."""
    space: tuple[str, str, str] | None = None
    """The 3-D view's columns; None for the scores."""
    turn: tuple[float, float] = (-35.0, 22.0)
    """The 3-D view's azimuth and elevation, in degrees."""
    confidence: float = 0.95
    evaluated: str | None = None
    """The label that nearest neighbours predict."""

    @property
    def row_style(self) -> object:
        """All that decides how a row is marked, in whichever plot."""
        marking = self.colour, self.shape, self.hidden_groups, self.selection
        return marking, self.ellipses, self.row_names
