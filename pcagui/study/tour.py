"""A teacher's tour: views of one table, each with a few sentences."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
from pcagui.study.style import Style
from pcagui.study.view import View

MOST_STOPS = 100
MOST_CHARACTERS = 2000


@dataclass(frozen=True)
class Stop:
    """The window calls it a step. Here that word is taken by the steps that prepare a table."""

    text: str
    tab: str
    """Its id, and then the page of each panel that has several: `table_tab table=scores`."""
    filled: str
    """The id of the plot that fills the window, if one does."""
    roles: tuple[tuple[str, Role], ...]
    recipe: Recipe
    cut: Cut
    view: View
    style: Style

    def with_rows(self, moved: Callable[[Rows], Rows]) -> Self:
        """After its rows have changed places."""
        recipe = replace(self.recipe, excluded=moved(self.recipe.excluded))
        return replace(self, recipe=recipe, view=self.view.with_rows(moved))
