"""The bundled examples, and where the package's resources are."""

from dataclasses import dataclass
from pathlib import Path

from pcagui.core.scaling import Scale
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.study.recipe import Missing, Recipe
from pcagui.text.message import Message, message

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the resources inside the package; a checkout has them beside it.
RESOURCES = (
    _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
)


@dataclass(frozen=True)
class Example:
    file: str
    title: Message
    summary: Message
    image_shape: tuple[int, int] | None = None
    keep: int | None = None
    """The components that it opens with, if the usual share would leave nothing out."""
    labels: tuple[str, ...] = ()
    """Columns of numbers that are no measurements."""
    recipe: Recipe = Recipe()

    @property
    def path(self) -> Path:
        return RESOURCES / "examples" / self.file

    @property
    def origin(self) -> Origin:
        return Origin(self.path, ReadOptions(label=self.labels))


EXAMPLES = {
    "iris": Example(
        "iris.csv", message("Iris flowers"), message("150 flowers of three species, 4 measurements")
    ),
    "wine": Example(
        "wine.csv", message("Wine"), message("178 wines, 13 measurements in very different units")
    ),
    "digits": Example(
        "digits.csv", message("Handwritten digits"), message("1,797 images of 8×8 pixels"), (8, 8)
    ),
    "cloud": Example(
        "cloud.tsv",
        message("2-D cloud"),
        message("300 points in a plane, where every axis shows"),
        keep=1,
    ),
    "penguins": Example(
        "penguins.csv",
        message("Palmer penguins"),
        message("344 penguins of three species, standardised"),
        keep=2,
        labels=("year",),
        recipe=Recipe(Scale.UNIT, Missing.DROP),
    ),
    "spectra": Example(
        "spectra.csv", message("Spectra"), message("90 simulated spectra of three blends")
    ),
}
