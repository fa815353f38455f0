"""Format 1, as release 0.1.0 wrote it. Nothing here may ever change."""

from typing import Any, Literal

import msgspec

from pcagui.core.basics import Floats, Indices, Mask

Role = Literal["analysed", "label", "row name", "ignored"]


class Strict(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A key that is not known may be a setting, so it is refused and never dropped."""


class ReadOptions(Strict):
    delimiter: str | None
    decimal: str | None
    encoding: str | None
    sheet: str | None
    skip_rows: int | None
    header: bool | None
    transpose: bool
    keep_totals: bool
    sample: int | None
    na: list[str]
    label: list[str]
    ignore: list[str]
    use: list[str]
    row_name: list[str]
    join: list[str]


class Source(Strict):
    file: str | None
    pasted: str | None
    options: ReadOptions
    new_rows: str | None


class Remedy(Strict):
    title: str
    option: str
    target: Literal["recipe", "roles", "reading"]
    changes: dict[str, Any]


class Note(Strict):
    text: str
    remedy: Remedy | None
    doubt: bool


class Categories(Strict):
    codes: Indices
    levels: list[str]


class Strays(Strict):
    count: int
    first: list[tuple[int, str]]


class Column(Strict):
    name: str
    role: Role
    numeric: bool
    text: Categories | None
    strays: Strays | None
    unnamed: bool
    guess: str | None
    made_here: bool


class NewRows(Strict):
    start: int
    file_name: str
    notes: list[Note]


class Dataset(Strict):
    name: str
    columns: list[Column]
    numbers: Floats
    lines: Indices | None
    line_noun: str
    reading_notes: list[Note]
    new_rows: NewRows | None


class Recipe(Strict):
    scale: Literal["none", "unit", "pareto", "range"]
    missing: Literal["mean", "drop", "iterative"]
    log: Literal["none", "log10", "log10+1"]
    normalise: Literal["none", "sum", "snv"]
    solver: Literal["auto", "eigh", "svd", "randomized", "gradient"]
    seed: int
    excluded: Indices


class Cut(Strict):
    keep: int | float
    flips: list[int]
    whiten: bool
    rule: str


class View(Strict):
    columns: tuple[str, str]
    components: tuple[int, int]
    current: int
    colour: str | None
    hidden_layers: list[Literal["data", "axes", "rebuilt", "residuals"]]
    image_shape: tuple[int, int] | None
    row: int | None
    selection: Indices
    shape: str | None
    hidden_groups: list[tuple[str, str]]
    ellipses: Literal["none", "data", "mean"]
    row_names: bool
    arrows: int
    supplementary: bool
    loadings: Literal["eigenvectors", "scaled", "correlations"] | None
    loading_style: Literal["bars", "curves", "images"] | None
    space: tuple[str, str, str] | None
    turn: tuple[float, float]
    confidence: float
    evaluated: str | None


class Model(Strict):
    n_samples: int
    mean: Floats
    divisor: Floats
    spread: Floats
    constant: Mask
    components: Floats
    deviations: Floats
    ratios: Floats
    solver: Literal["eigh", "svd", "randomized", "gradient"]
    exhausted: bool
    unconverged: list[int]
    paths: tuple[()]
    iterations: int


class Filling(Strict):
    mean: Floats
    spread: Floats
    axes: Floats
    rounds: int
    converged: bool


class Project(Strict):
    source: Source | None
    dataset: Dataset
    recipe: Recipe
    cut: Cut
    view: View
    model: Model
    filling: Filling | None


class Settings(Strict):
    name: str
    source: Source | None
    project: str | None
    fingerprint: int
    roles: dict[str, Role]
    groups: Categories | None
    recipe: Recipe
    cut: Cut
    view: View
