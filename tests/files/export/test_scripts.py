from contextlib import chdir

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from shells import words_in
from studies import scores_of, studies

from pcagui.cli import main
from pcagui.files.export.scripts import fit_command, python_script


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("a folder")


@settings(max_examples=25)
@given(st.data())
def test_the_script_and_the_command_give_the_same_scores(folder, data):
    study = data.draw(studies(folder))
    exec(python_script(study), variables := {})
    assert_allclose(variables["scores"], scores_of(study), atol=1e-6)
    with chdir(folder):
        assert main(words_in(fit_command(study))[1:]) == 0
        assert_allclose(pd.read_csv("scores.csv").filter(regex="^PC"), scores_of(study), atol=1e-6)
