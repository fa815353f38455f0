"""A Plan is all that the user has asked for."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np

from pcagui.core.model import LinearModel
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.dataset import Dataset, Role
from pcagui.data.groups import groups_of, is_same_but_for_groups, with_group, with_groups_of
from pcagui.data.new_rows import with_new_rows, without_new_rows
from pcagui.data.origin import Origin
from pcagui.data.row_matching import same_rows
from pcagui.data.row_set import Rows
from pcagui.study.analysis import Analysis
from pcagui.study.cut import Cut
from pcagui.study.fit import Fit
from pcagui.study.recipe import Recipe
from pcagui.study.style import Style
from pcagui.study.tour import Stop
from pcagui.study.view import View
from pcagui.text.message import Message, message
from pcagui.text.notes import Note
from pcagui.text.wording import listed

MOST_GROUPS_UNASKED = 30
MOST_FOLLOWED = 30
SAME_AXIS = 0.5
"""The cosine above which a new component is taken to be an old one."""
COMPONENTS_IN_VIEW = 4
"""The grid of pairs shows this many, whatever is kept."""


@dataclass(frozen=True)
class Plan:
    dataset: Dataset
    origin: Origin | None = None
    recipe: Recipe = Recipe()
    cut: Cut = Cut()
    view: View = View()
    style: Style = Style()
    tour: tuple[Stop, ...] = ()
    last_edit: Message = field(default=message("Open"), compare=False)
    """What gave the dataset its present form, for the Undo menu."""
    rule_basis: tuple[Dataset, Recipe] | None = field(default=None, compare=False, repr=False)
    """What the cut's rule was applied to. It is filled in when a cut first names a rule."""

    def __post_init__(self) -> None:
        """Every change passes through here. A new fit keeps a rule's count, but not its name."""
        if self.cut.rule and self.rule_basis:
            dataset, recipe = self.rule_basis
            if recipe != self.recipe or not _same_table(dataset, self.dataset):
                object.__setattr__(self, "cut", replace(self.cut, rule=""))
        basis = (self.dataset, self.recipe) if self.cut.rule else None
        object.__setattr__(self, "rule_basis", basis)

    @property
    def goals(self) -> tuple[Keep, ...]:
        """What an iterative solver must reach."""
        return self.cut.keep, self.components_on_show

    @property
    def components_on_show(self) -> int:
        """How many there are, up to the last that a plot shows."""
        view = self.view
        on_pages = [i for page in view.pages for slot in page.slots for i in slot.components or ()]
        return 1 + max(*view.components, view.current, *on_pages, COMPONENTS_IN_VIEW - 1)

    @property
    def sources(self) -> list[Path]:
        """The files that were read."""
        return self.origin.files if self.origin else []

    def with_roles(self, roles: Mapping[str, Role]) -> Self:
        """A new label colours the points if nothing else does."""
        dataset = self.dataset.with_roles(roles)
        colour = self.view.colour
        if colour is None or roles.get(colour, Role.LABEL) is not Role.LABEL:
            colour = natural_colour(dataset)
        origin = self.origin and replace(self.origin, options=self.origin.options.with_roles(roles))
        view = replace(self.view, colour=colour)
        return replace(
            self, dataset=dataset, origin=origin, view=view, last_edit=message("Column roles")
        )

    def reread(self, dataset: Dataset, origin: Origin) -> Self:
        """The same choices on a new reading. A label that has just arrived colours the points."""
        places = np.full(len(self.dataset), -1)
        marked_rows = self.recipe.excluded, self.view.selection, self.view.named_rows
        if any(marked_rows) or self.tour or groups_of(self.dataset):
            same_options = self.origin is not None and self.origin.options == origin.options
            places = same_rows(self.dataset, dataset, same_options=same_options)
        dataset = with_groups_of(self.dataset, dataset, places)
        if lost := [row for row in self.recipe.excluded.indices.tolist() if places[row] < 0]:
            rows = listed(map(self.dataset.row_title, lost[:5]), len(lost))
            text = message(
                "What was excluded as {rows} cannot be found again, so that exclusion is gone.",
                rows=rows,
            )
            notes = Note(text, doubt=True), *dataset.reading_notes
            dataset = replace(dataset, reading_notes=notes)

        def moved(rows: Rows) -> Rows:
            return Rows.of(places[rows.indices][places[rows.indices] >= 0])

        colour = natural_colour(dataset, apart_from=self.dataset)
        if colour is None and self.view.colour is not None:
            colour = self.view.colour if self.view.colour in dataset else natural_colour(dataset)
        return replace(
            self,
            dataset=dataset,
            origin=origin,
            recipe=replace(self.recipe, excluded=moved(self.recipe.excluded)),
            cut=replace(self.cut, rule=""),
            view=replace(self.view.with_rows(moved), colour=colour),
            tour=tuple(replace(s.with_rows(moved), cut=replace(s.cut, rule="")) for s in self.tour),
            last_edit=message("Read again"),
        )

    def excluding(self, rows: Rows) -> Self:
        recipe = replace(self.recipe, excluded=rows)
        return replace(self, recipe=recipe, view=replace(self.view, selection=Rows()))

    def with_group(self, name: str) -> Self:
        dataset, column = with_group(self.dataset, self.view.selection, name)
        view = replace(self.view, colour=column, colour_by=None, selection=Rows())
        return replace(self, dataset=dataset, view=view, last_edit=message("Name a group"))

    def with_new_rows(self, other: Dataset | None, path: Path | None) -> Self:
        """With these new rows in place of any earlier ones."""
        dataset = with_new_rows(self.dataset, other) if other else without_new_rows(self.dataset)

        def own(rows: Rows) -> Rows:
            return rows.below(dataset.own_rows)

        view, tour = self.view.with_rows(own), tuple(stop.with_rows(own) for stop in self.tour)
        origin = self.origin and replace(self.origin, new_rows=path)
        return replace(
            self,
            dataset=dataset,
            origin=origin,
            view=view,
            tour=tour,
            last_edit=message("New rows"),
        )

    def stop(self, text: str, tab: str, filled: str) -> Stop:
        """The present view, to keep in a tour."""
        roles = tuple((c.name, c.role) for c in self.dataset.columns if not c.made_here)
        return Stop(text, tab, filled, roles, self.recipe, self.cut, self.view, self.style)

    def at(self, stop: Stop) -> Self:
        """A column that has gone, or has lost its numbers, keeps the role that it has now."""
        wanted = dict(stop.roles)
        roles = {
            column.name: role
            for column in self.dataset.columns
            if (role := wanted.get(column.name, column.role)) is not column.role
            and (column.numeric or role is not Role.ANALYSED)
        }
        plan = self.with_roles(roles) if roles else self
        return replace(
            plan,
            recipe=stop.recipe,
            cut=stop.cut,
            view=stop.view,
            style=stop.style,
            rule_basis=None,
        )

    def following(self, before: Fit, after: Fit, count: int = MOST_FOLLOWED) -> Self:
        """With the flips that keep the axes pointing as they did, so the picture does not jump."""
        have_axes = all(isinstance(fit.model, LinearModel) for fit in (before, after))
        if not have_axes or _space(before) != _space(after):
            return self
        old = Analysis(before, replace(self.cut, keep=MOST_FOLLOWED)).kept.linear.components
        flips = set(self.cut.flips)
        for index, cosines in enumerate(after.model.linear.components[:count] @ old.T):
            # The axis in the same place comes first, since that is the one on screen.
            alike = [*cosines[index : index + 1], cosines[np.argmax(np.abs(cosines))]]
            if closest := next((cosine for cosine in alike if abs(cosine) > SAME_AXIS), 0):
                flips = flips | {index} if closest < 0 else flips - {index}
        return replace(self, cut=replace(self.cut, flips=frozenset(flips)))

    def is_answered_by(self, fit: Fit) -> bool:
        same = is_same_but_for_groups(fit.dataset, self.dataset) and fit.recipe == self.recipe
        return same and fit.model.covers(*self.goals)


def _same_table(one: Dataset, other: Dataset) -> bool:
    """Whether they were read alike, and differ in nothing but named groups and new rows."""
    if is_same_but_for_groups(one, other):  # This spares comparing every cell.
        return True
    if _roles(one) != _roles(other) or one.reading_notes != other.reading_notes:
        return False
    before, after = one.values()[: one.own_rows], other.values()[: other.own_rows]
    return np.array_equal(before, after, equal_nan=True)


def _roles(dataset: Dataset) -> dict[str, Role]:
    return {column.name: column.role for column in dataset.columns if not column.made_here}


def _space(fit: Fit) -> object:
    """Axes can be compared only if this is the same."""
    return fit.names, fit.recipe.scale, fit.recipe.method, fit.pipeline.label


def natural_colour(dataset: Dataset, apart_from: Container[str] = ()) -> str | None:
    """The first label that splits the rows into a few groups, or else any numeric label."""
    labels = [i for i in dataset.having(Role.LABEL) if dataset.columns[i].name not in apart_from]
    for index in labels[:20]:
        if 1 < len(dataset.categories(index).levels) <= min(MOST_GROUPS_UNASKED, len(dataset) - 1):
            return dataset.columns[index].name
    numeric = (dataset.columns[index] for index in labels)
    return next((c.name for c in numeric if c.is_all_numbers and not c.guess), None)
