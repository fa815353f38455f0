"""Format 2, which is written today. `docs/projects.md` says what each key means.

These are the file's keys. The program's own classes are filled from them by attribute name, so
after a rename there, `msgspec.field(name=...)` here keeps the key as it was. Settings are the
exception: each has its key in its declaration, and a test pins them all.
"""

from typing import Any, Literal

import msgspec

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.files.projects.schema_1 import Categories, Column, Role, Strict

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
    combine: str | None = None
    widen: str | None = None
    average_repeats: bool = False


class Source(Strict):
    file: str | list[str] | None
    pasted: str | None
    options: ReadOptions
    new_rows: str | None


class Message(Strict):
    id: str
    values: "dict[str, Message | str | int | float | tuple[Message | str, ...]]"
    plural_id: str | None


class Remedy(Strict):
    title: Message
    options: dict[str, str | int | bool | tuple[str, ...] | None]


class Note(Strict):
    message: Message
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
    file_column: str | None = None


class Step(Strict):
    step: str
    state: dict[str, Floats] | None


class Components(Strict):
    n_samples: int
    mean: Floats
    divisor: Floats
    spread: Floats
    constant: Mask
    deviations: Floats
    ratios: Floats
    solver: Literal["eigh", "svd", "randomized", "gradient"]
    exhausted: bool
    unconverged: list[int]
    iterations: int


class Model(Components):
    components: Floats


class Kernel(Components):
    gamma: float
    support: Floats
    kernel_means: Floats
    weights: Floats


class Choices(Strict):
    """Settings by key. One that is absent was added later, and takes its default."""

    recipe: dict[str, Any]
    cut: dict[str, Any]
    view: dict[str, Any]
    style: dict[str, Any]
    row_sets: dict[str, Indices]
    tour: "list[Stop]" = msgspec.field(default_factory=list)


class Stop(Strict):
    text: str
    tab: str
    filled: str
    roles: dict[str, Role]
    choices: Choices


class Project(Strict):
    source: Source | None
    dataset: Dataset
    choices: Choices
    steps: list[Step]
    model: Model | None
    kernel: Kernel | None = None
    set_aside: Indices | None = None


class Settings(Strict):
    name: str
    source: Source | None
    project: str | None
    fingerprint: int
    roles: dict[str, Role]
    groups: Categories | None
    choices: Choices
