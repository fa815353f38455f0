"""Naming a group copies no numbers, and its column goes along with every later change."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pcagui.data.dataset import Role
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.groups import with_group
from pcagui.data.joining import join_labels
from pcagui.data.new_rows import with_new_rows, without_new_rows
from pcagui.data.origin import Origin
from pcagui.data.row_matching import same_rows
from pcagui.data.row_set import Rows
from pcagui.files.projects.checks import check_dataset
from pcagui.files.reading.opening import read_dataset

GROUPS = ["near", "", "near", ""]


def table(text):
    return read_dataset(Origin(text))


PLAIN = table("name,x,y\na,1.5,2\nb,2.5,7\nc,4.5,1.5\nd,0.5,3\n")
GROUPED, _ = with_group(PLAIN, Rows.of([0, 2]), "near")


def groups(dataset):
    check_dataset(dataset)
    dataset_notes(dataset)
    return dataset.texts(dataset.index("Group"))


def test_naming_a_group_keeps_the_very_numbers():
    again, _ = with_group(GROUPED, Rows.of([1]), "far")
    assert again.numbers is GROUPED.numbers is PLAIN.numbers
    assert groups(again) == ["near", "far", "near", ""]


def test_joined_labels_stand_before_the_groups():
    joined = join_labels(GROUPED, table("name,dose\nd,4.5\nc,3.5\nb,2.5\na,1.5\n"))
    assert [column.name for column in joined.columns] == ["name", "x", "y", "dose", "Group"]
    assert joined.texts(joined.index("dose")) == ["1.5", "2.5", "3.5", "4.5"]
    assert joined.reading_notes[-1].text.startswith("Joined “dose” from")
    assert groups(joined) == GROUPS


def test_a_word_among_joined_numbers_moves_with_its_row():
    """Otherwise the project would be refused as damaged, since it has no such row."""
    others = "".join(f"{name},1.5\n" for name in "bcdefg")
    joined = join_labels(PLAIN, table(f"name,dose\nh,lost\na,<LOD\n{others}"))
    check_dataset(joined)
    note = dataset_notes(joined.with_roles({"dose": Role.ANALYSED}))[-1]
    assert note.text == "In “dose”, text was read as missing in 1 cell: “<LOD” on line 2."


@pytest.mark.parametrize(("heading", "added"), [("Group", ["7", "8"]), ("other", ["", ""])])
def test_new_rows_join_the_groups(heading, added):
    longer = with_new_rows(GROUPED, table(f"x,y,{heading}\n1.5,2.5,7\n3.5,4.5,8\n"))
    assert groups(longer) == GROUPS + added
    assert_array_equal(longer.values()[4:], [[1.5, 2.5], [3.5, 4.5]])
    assert groups(without_new_rows(longer)) == GROUPS


def test_rows_are_found_again_when_the_groups_name_them():
    named = GROUPED.with_roles({"Group": Role.ROW_NAME})
    edited = table("name,x,y,Group\nb,2.5,7,1\na,1.5,2,2\nc,4.5,1.5,3\nd,0.5,3,4\n")
    assert same_rows(named, PLAIN, same_options=True).tolist() == [0, 1, 2, 3]
    assert same_rows(named, edited, same_options=True)[2:].tolist() == [2, 3]


def test_only_the_groups_may_lack_numbers_in_a_project():
    as_released = np.column_stack([GROUPED.numbers, np.full(4, np.nan)])
    assert groups(replace(GROUPED, numbers=as_released)) == GROUPS
    for dataset in PLAIN, GROUPED:
        with pytest.raises(ValueError, match="shape"):
            check_dataset(replace(dataset, numbers=PLAIN.numbers[:, :-1]))
