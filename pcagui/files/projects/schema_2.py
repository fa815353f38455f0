"""Format 2, which is written today. `docs/projects.md` says what each key means.

These are the file's keys. The program's own classes are filled from them by attribute name, so
after a rename there, `msgspec.field(name=...)` here keeps the key as it was.
"""

from typing import Literal

import msgspec

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.files.projects.schema_1 import Categories, Column, Filling, Role, Strict

Decimal = Literal[".", ","]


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
    seed: int = 0


class Source(Strict):
    file: str | None
    pasted: str | None
    options: ReadOptions
    new_rows: str | None


class Message(Strict):
    id: str
    values: "dict[str, Message | str | int | float | tuple[Message | str, ...]]"
    plural_id: str | None


class Remedy(Strict):
    title: Message | str
    options: dict[str, str | int | bool | tuple[str, ...] | None]


class Note(Strict):
    message: Message | str
    remedy: Remedy | None
    doubt: bool


class NewRows(Strict):
    start: int
    file_name: str
    notes: list[Note]


class Conventions(Strict):
    decimal: Decimal = "."
    marks_seen: Literal["", ".", ",", ".,"] = ""
    column_decimals: dict[str, Decimal] = msgspec.field(default_factory=dict)
    units: dict[str, str] = msgspec.field(default_factory=dict)
    scorings: dict[str, dict[str, int]] = msgspec.field(default_factory=dict)
    totals: list[str] = msgspec.field(default_factory=list)


class Sample(Strict):
    total: int
    seed: int
    rows: Indices


class Dataset(Strict):
    name: str
    columns: list[Column]
    numbers: Floats
    lines: Indices | None
    line_noun: str
    reading_notes: list[Note]
    new_rows: NewRows | None
    conventions: Conventions = msgspec.field(default_factory=Conventions)
    sample: Sample | None = None
    file_columns: dict[str, bool] = msgspec.field(default_factory=dict)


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
    iterations: int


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
