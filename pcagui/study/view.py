"""What to show of an analysis. Columns go by name, so that a View outlives a change of roles."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import Self

from pcagui.core.scaling import Scale
from pcagui.data.row_set import Rows
from pcagui.data.settings import Section, Words, setting
from pcagui.study.analysis import Loadings
from pcagui.study.composition import FIRST_PAGE, Composition
from pcagui.study.recipe import Method
from pcagui.text.message import message

MOST_ARROWS = 100


class Layer(StrEnum):
    POINTS = "data"
    AXES = "axes"
    REBUILT = "rebuilt"
    RESIDUALS = "residuals"


class DataStyle(StrEnum):
    POINTS = "points"
    GALLERY = "gallery"
    CURVES = "curves"


class Ellipses(StrEnum):
    NONE = "none"
    DATA = "data"
    MEAN = "mean"


class LoadingStyle(StrEnum):
    BARS = "bars"
    CURVES = "curves"
    IMAGES = "images"


class Measure(Enum):
    """Of each row, to colour it by. It is no string, so that it never equals a column's name."""

    COS2 = "cos2"
    CONTRIBUTION = "contribution"
    T2 = "t2"
    Q = "q"
    CLUSTER = "cluster"

    def suits(self, method: Method) -> bool:
        """Kernel PCA has no loadings, and all but these two need them."""
        return method is not Method.KERNEL or self in (Measure.CONTRIBUTION, Measure.CLUSTER)


DATA_STYLES = {
    DataStyle.POINTS: message("Points"),
    DataStyle.GALLERY: message("Gallery"),
    DataStyle.CURVES: message("Curves"),
}
ELLIPSES = {
    Ellipses.NONE: message("None"),
    Ellipses.DATA: message("Covering the data"),
    Ellipses.MEAN: message("Confidence of the mean"),
}
MEASURES = {
    Measure.COS2: message("cos²"),
    Measure.CONTRIBUTION: message("Contribution (%)"),
    Measure.T2: message("Hotelling’s T²"),
    Measure.Q: message("Q residual"),
    Measure.CLUSTER: message("Cluster"),
}


@dataclass(frozen=True)
class View:
    columns: tuple[str, str] = setting(("", ""), Words(message("Columns plotted")))
    """The data view's pair."""
    suggested: tuple[Scale, str, str] | None = setting(
        None, Words(message("Columns plotted"), is_pointing=True)
    )
    """The scale that a pair was picked for, and that pair. The user's own outlives a new scale."""
    data_style: DataStyle | None = setting(
        None,
        Words(
            message("Show the data as"),
            message("Points in two columns, a gallery of images, or a curve for each row"),
            choices=DATA_STYLES,
            option="data_style",
        ),
    )
    """None leaves it to the data."""
    components: tuple[int, int] = setting((0, 1), Words(message("Components plotted")))
    """The scores view's pair."""
    current: int = setting(0, Words(message("Current component"), is_pointing=True))
    """The component that Flip turns round."""
    step: int | None = setting(None, Words(message("Choose a step"), is_pointing=True))
    """Its place in the recipe's list, for the Prepare tab."""
    probe: tuple[float, float] | None = setting(None, Words(message("Probe"), is_pointing=True))
    """A place in the score plane, in standard deviations along the components before any flip."""
    colour: str | None = setting(
        None,
        Words(
            message("Colour"),
            message("The column that gives the points their colour"),
            option="colour",
            metavar="COLUMN",
        ),
    )
    colour_by: Measure | None = setting(
        None,
        Words(
            message("Colour"),
            message("A measure of each row that gives the points their colour, and not a column"),
            option="colour_by",
        ),
    )
    hidden_layers: frozenset[Layer] = setting(frozenset(), Words(message("Layers")))
    image_shape: tuple[int, int] | None = setting(None, Words(message("Image shape")))
    row: int | None = setting(None, Words(message("Selection"), is_pointing=True))
    """The row of the dataset that was clicked."""
    selection: Rows = setting(Rows(), Words(message("Selection"), is_pointing=True))
    found_columns: frozenset[str] = setting(
        frozenset(), Words(message("Selection"), is_pointing=True)
    )
    """The variables that Find has marked."""
    shape: str | None = setting(
        None,
        Words(
            message("Shape"),
            message("A second label, which gives the points their shape"),
            option="shape",
            metavar="COLUMN",
        ),
    )
    hidden_groups: frozenset[tuple[str, str]] = setting(
        frozenset(), Words(message("Hide or show a group"))
    )
    """Pairs of a column and one of its labels."""
    ellipses: Ellipses = setting(
        Ellipses.NONE,
        Words(
            message("Ellipses"),
            message("An ellipse for each colour, in the scores and the biplot"),
            choices=ELLIPSES,
            section=Section.POINTS,
            option="ellipses",
        ),
    )
    ellipse_level: float = setting(
        0.95,
        Words(
            message("Level"),
            message("The share of the data, or the confidence, that an ellipse stands for"),
            bounds=(0.5, 0.999),
            section=Section.POINTS,
            option="ellipse_level",
            metavar="F",
            undo=message("Level of the ellipses"),
        ),
    )
    hulls: bool = setting(
        False,
        Words(
            message("Hulls"),
            message("A line round the outermost rows of each colour"),
            section=Section.POINTS,
            option="hulls",
        ),
    )
    centroids: bool = setting(
        False,
        Words(
            message("Centroids"),
            message("Supplementary categories: a large marker at the mean of each colour"),
            section=Section.POINTS,
            option="centroids",
        ),
    )
    named_rows: Rows = setting(Rows(), Words(message("Row names")))
    """Named in every plot, whatever is selected."""
    row_names: bool = setting(
        False,
        Words(
            message("Where there is room"),
            message("Write each row's name beside its point"),
            section=Section.POINTS,
            option="names",
            label=message("Names"),
            undo=message("Row names"),
        ),
    )
    arrows: int = setting(
        15,
        Words(message("Variables shown"), bounds=(1, MOST_ARROWS), option="variables", metavar="N"),
    )
    """How many of the strongest variables are drawn."""
    supplementary: bool = setting(True, Words(message("Supplementary")))
    loadings: Loadings | None = setting(Loadings.EIGENVECTORS, Words(message("Loadings")))
    """None stands for varimax."""
    loading_style: LoadingStyle | None = setting(None, Words(message("Loading style")))
    """None leaves it to the data."""
    space: tuple[str, str, str] | None = setting(None, Words(message("3-D axes")))
    """The 3-D view's columns; None for the scores."""
    turn: tuple[float, float] = setting(
        (-35.0, 22.0), Words(message("Turn the 3-D view"), is_pointing=True)
    )
    """The 3-D view's azimuth and elevation, in degrees."""
    confidence: float = setting(
        0.95,
        Words(
            message("Confidence"),
            message("The share of ordinary rows that stay within each limit"),
            option="confidence",
            metavar="F",
        ),
    )
    evaluated: str | None = setting(
        None,
        Words(
            message("Label to predict"),
            message("The label that nearest neighbours predict from 1, 2, … components"),
            option="evaluate",
            metavar="COLUMN",
        ),
    )
    asked_for: frozenset[str] = setting(frozenset(), Words(message("Add a result")))
    """The ids of the tables that are only computed on demand, and have been."""
    smallest_loading: float = setting(
        0.3,
        Words(
            message("Blank below"),
            message("In the table of loadings for a journal, leave smaller ones blank"),
            bounds=(0, 1),
            step=0.05,
            option="blank_below",
            metavar="F",
        ),
    )
    row_order: str | None = setting(
        None,
        Words(
            message("In order of"),
            message("The label, such as a time, that orders the rows of the control chart"),
            option="order_by",
            metavar="COLUMN",
        ),
    )
    pages: tuple[Composition, ...] = setting((), Words(message("Change a page")))
    decimals: int | None = setting(
        None,
        Words(
            message("Decimals"),
            message("How numbers are shown in tables, the report and a workbook. CSV has them all"),
            bounds=(0, 12),
            option="decimals",
            metavar="N",
        ),
    )
    shaded: bool = setting(
        True,
        Words(
            message("Shade"),
            message("Colour the cells of a table of loadings by their size and sign"),
            option="shade",
        ),
    )
    page: int = setting(0, Words(message("Change a page"), is_pointing=True))
    """The one in the Figure tab."""

    @property
    def pages_on_show(self) -> tuple[Composition, ...]:
        return self.pages or (FIRST_PAGE,)

    @property
    def open_page(self) -> Composition:
        return self.pages_on_show[self.page]

    def with_open_page(self, page: Composition) -> Self:
        pages = list(self.pages_on_show)
        pages[self.page] = page
        return replace(self, pages=tuple(pages))

    def with_rows(self, moved: Callable[[Rows], Rows]) -> Self:
        """After its rows have changed places."""
        selection, named = moved(self.selection), moved(self.named_rows)
        return replace(self, row=None, selection=selection, named_rows=named)
