"""The table that a lesson runs on: an example, or a manageable part of the user's own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.core.fitting import fit_model
from pcagui.core.scaling import Scale
from pcagui.data.dataset import Categories, Column, Role
from pcagui.files.examples import EXAMPLES
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan, natural_colour
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import Message, Text, message, plural, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import named, sentences

MOST_ROWS = 2000
MOST_COLUMNS = 2000
FEWEST_ROWS = 8
SPLIT_SEED = 666
MOST_UNEQUAL = 5
"""Two columns whose deviations differ by more would be drawn as a line."""


@dataclass(frozen=True, eq=False)
class LessonData:
    name: str
    shape: tuple[int, int]
    """The rows and columns of the whole table."""
    values: Floats
    names: Sequence[str]
    label: Column | None
    pair: tuple[str, str]
    scale: Scale = Scale.NONE
    image_shape: tuple[int, int] | None = None
    is_example: bool = False
    """Whether it is the lesson's own table, of which its words may say more."""
    divisions: tuple[Message, ...] = ()

    @property
    def units(self) -> Text:
        """What the divisors in the columns' names stand for, if they have any."""
        return sentences(*self.divisions) or ""

    @property
    def description(self) -> Message:
        used_rows, used_columns = self.values.shape
        all_rows, all_columns = self.shape
        if used_rows == all_rows:
            rows = plural("{count:,} row", "{count:,} rows", all_rows)
        else:
            rows = plural(
                "{used:,} of {count:,} row", "{used:,} of {count:,} rows", all_rows, used=used_rows
            )
        if used_columns == all_columns:
            columns = plural("{count:,} column", "{count:,} columns", all_columns)
        else:
            columns = plural(
                "{used:,} of {count:,} column",
                "{used:,} of {count:,} columns",
                all_columns,
                used=used_columns,
            )
        return message("{table}: {rows}, {columns}", table=self.name, rows=rows, columns=columns)

    def rows(self, chosen: Indices) -> Self:
        label = self.label
        if label and label.text:
            label = replace(label, text=Categories(label.text.codes[chosen], label.text.levels))
        return replace(self, values=self.values[chosen], label=label)

    def examples(self, count: int) -> Indices:
        """A few rows, of different classes if there are enough."""
        text = self.label.text if self.label else None
        firsts = np.unique(text.codes, return_index=True)[1] if text else np.arange(0)
        return firsts[-count:] if len(firsts) >= count else _spread_out(len(self.values), count)

    def thinned(self, most: int) -> Self:
        return self.rows(_spread_out(len(self.values), most))

    def narrowed(self, most: int, fewest: int = 2) -> Self:
        """At most so many columns: those on show in the data view, then the most variable."""
        spreads = np.ptp(self.values, axis=0)
        if (varying := int(np.count_nonzero(spreads))) < fewest:
            raise InputError(
                plural(
                    "This lesson needs {fewest} columns that vary, and there is {count}.",
                    "This lesson needs {fewest} columns that vary, and there are {count}.",
                    varying,
                    fewest=fewest,
                )
            )
        if len(self.names) <= most:
            return self
        spreads[[name in self.pair for name in self.names] & (spreads > 0)] = np.inf
        chosen = np.sort(np.argsort(-spreads, kind="stable")[: min(most, varying)])
        names = [self.names[index] for index in chosen]
        return replace(self, values=self.values[:, chosen], names=names, image_shape=None)

    def comparable(self) -> Self:
        """Standardised if the user scales the columns, or if their sizes are far apart."""
        deviations = self.values.std(axis=0, ddof=1)
        if self.scale is Scale.NONE and deviations.max() <= MOST_UNEQUAL * deviations.min():
            return self
        values = self.values / np.where(deviations > 0, deviations, 1)
        # Put into words now, since they become the names of a dataset's columns.
        names = [tr("{name} / SD", name=name) for name in self.names]
        note = message("“/ SD” means that a column is divided by its standard deviation.")
        return replace(self, values=values, names=names, scale=Scale.NONE, divisions=(note,))

    def divided(self, unit: float) -> Self:
        """All columns alike, which changes no direction."""
        if unit == 1:
            return self
        shown = f"{unit:g}"
        names = [tr("{name} / {unit}", name=name, unit=shown) for name in self.names]
        note = message("The measurements are divided by {unit}, to fit the picture.", unit=shown)
        divisions = *self.divisions, note
        return replace(self, values=self.values / unit, names=names, divisions=divisions)

    def plane(self, rows: int) -> Self:
        """Two columns in which the rows form a cloud, on the axes that the data view has them."""
        flat = self.thinned(rows).narrowed(2)
        if tuple(flat.names) == self.pair[::-1]:
            flat = replace(flat, values=flat.values[:, ::-1], names=flat.names[::-1])
        flat = flat.comparable()
        if len(fit_model(flat.values)) < 2:
            raise InputError(
                message(
                    "The rows lie exactly on a line in {columns}. "
                    "Choose two other columns in the data view.",
                    columns=named(flat.names),
                )
            )
        # V1 and V2 would be taken for the columns of the matrix V.
        return replace(flat, names=["x", "y"]) if flat.names == ["V1", "V2"] else flat

    def split(self) -> tuple[Indices, Indices]:
        """The test rows and the training rows, as the evaluation has them."""
        order = np.random.RandomState(SPLIT_SEED).permutation(len(self.values))
        tested = ceil(len(order) / 4)
        return order[:tested], order[tested:]


def generated(points: Floats) -> LessonData:
    rows, columns = points.shape
    return LessonData(tr("Generated data"), (rows, columns), points, ["x", "y"], None, ("x", "y"))


def example_data(name: str, progress: Progress) -> LessonData:
    from pcagui.files.reading.opening import read_dataset

    example = EXAMPLES[name]
    dataset = read_dataset(example.origin, progress)
    view = View(colour=natural_colour(dataset), image_shape=example.image_shape)
    plan = Plan(dataset, recipe=example.recipe, view=view)
    study = Study.of(plan, run_fit(dataset, plan.recipe, (1.0,), progress))
    return replace(own_data_of(study), is_example=True)


def own_data_of(study: Study) -> LessonData:
    fit, dataset, view = study.fit, study.dataset, study.view
    fitted = np.flatnonzero(fit.fitted)
    if len(fitted) < FEWEST_ROWS:
        raise InputError(
            plural(
                "A lesson needs {fewest} rows, and there is {count}.",
                "A lesson needs {fewest} rows, and there are {count}.",
                len(fitted),
                fewest=FEWEST_ROWS,
            )
        )
    chosen = fitted[_spread_out(len(fitted), MOST_ROWS)]
    name = view.colour if view.colour in dataset.names(Role.LABEL) else natural_colour(dataset)
    label = None
    if name:
        text = dataset.categories(dataset.index(name))
        text = Categories(text.codes[fit.rows[chosen]], text.levels)
        label = Column(name, Role.LABEL, numeric=False, text=text)
    data = LessonData(
        dataset.name,
        (len(fitted), fit.values.shape[1]),
        fit.values[chosen],
        fit.names,
        label,
        view.columns,
        fit.recipe.scale,
        view.image_shape,
    )
    return data.narrowed(MOST_COLUMNS)


def _spread_out(count: int, most: int) -> Indices:
    """At most `most` of the numbers below `count`, evenly spaced."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
