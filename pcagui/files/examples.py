"""The bundled examples, and where the package's resources are."""

from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the resources inside the package; a checkout has them beside it.
RESOURCES = (
    _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
)


@dataclass(frozen=True)
class Example:
    file: str
    title: str
    summary: str
    image_shape: tuple[int, int] | None = None

    @property
    def path(self) -> Path:
        return RESOURCES / "examples" / self.file


EXAMPLES = {
    "iris": Example("iris.csv", "Iris flowers", "150 flowers of three species, 4 measurements"),
    "wine": Example("wine.csv", "Wine", "178 wines, 13 measurements in very different units"),
    "digits": Example("digits.csv", "Handwritten digits", "1,797 images of 8×8 pixels", (8, 8)),
    "cloud": Example("cloud.tsv", "2-D cloud", "300 points in a plane, where every axis shows"),
}
