"""What a table and its rows are called, and finding rows by those words, in any language."""

from dataclasses import replace

import pytest
from pseudo import pseudo_language, translated, untranslated
from samples import dataset_of, low_rank

from pcagui.data.dataset import ROLE_TITLES, Role
from pcagui.data.new_rows import with_new_rows
from pcagui.data.origin import Origin
from pcagui.data.search import search_rows

OWN = dataset_of(low_rank(4, 2, 2, 0.1))
BOTH = with_new_rows(OWN, OWN)


def test_a_row_with_no_name_is_called_by_its_number():
    assert [str(BOTH.row_title(row)) for row in (2, 5)] == ["Row 3", "New row 2"]
    assert [str(BOTH.row_label(row)) for row in (2, 5)] == ["3", "New row 2"]


@pytest.mark.parametrize(
    ("query", "rows"), [("New rows", [4, 5, 6, 7]), ("new row 2", [5]), ("Row 3", [2])]
)
def test_rows_are_found_in_english_and_in_translation(query, rows):
    with pseudo_language():
        for typed in query, translated(query), translated(query).replace(" ", ""):
            assert search_rows(BOTH, typed).indices.tolist() == rows


@pytest.mark.parametrize("name", [Origin("1,2\n").name, "Pasted cells"])
def test_pasted_cells_have_a_title_that_is_translated(name):
    title = replace(OWN, name=name).title
    assert str(title) == "Pasted cells"
    with pseudo_language():
        assert not untranslated(str(title))


def test_every_role_has_a_title():
    assert list(ROLE_TITLES) == list(Role)
