import io
import json
import os
import zipfile
from dataclasses import fields, replace
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA as Oracle
from studies import assert_same, scores_of, studies, study_of, write_table

from pcagui.charts.catalogue import CHARTS
from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.data.conventions import Conventions
from pcagui.data.dataset import Categories, Column, Dataset, Sample
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.files.examples import EXAMPLES
from pcagui.files.projects import schema_2
from pcagui.files.projects.project import open_project, save_project
from pcagui.files.projects.recovery import Settings
from pcagui.steps.fill import Fill
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import named

VERSION_1 = Path(__file__).with_name("version-1") / "iris.pcagui"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("projects")


@given(st.data())
def test_a_study_reopens_as_it_was_with_its_source_gone(folder, data):
    study = data.draw(studies(folder))
    save_project(study, folder / "p.pcagui")
    study.plan.origin.path.unlink()
    assert_same(study, open_project(folder / "p.pcagui"))


def test_version_1_opens_whole():
    """The file is iris less one cell, with a second table of its first three rows."""
    study = open_project(VERSION_1)
    data = load_iris().data
    data, fitted = np.vstack([data, data[:3]]), np.r_[0:41, 42:150]
    data[5, 1] = np.nan
    data[5, 1] = np.nanmean(data[fitted, 1])
    data = (data - data[fitted].mean(axis=0)) / data[fitted].std(axis=0, ddof=1)
    expected = Oracle(3, whiten=True).fit(data[fitted]).transform(data) * [1, -1, 1]
    assert_allclose(scores_of(study), expected, atol=1e-10)
    assert study.dataset.texts(study.dataset.index("Group"))[:3] == ["温度", "温度", ""]
    assert (study.view.colour, study.view.components) == ("Group", (0, 2))
    assert study.view.hidden_groups == {("species", "setosa")}
    assert study.plan.origin.options.na == ("-200",)
    assert "“<LOD” on line 8" in " ".join(note.text for note in study.analysis.notes)


def members(path=VERSION_1):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, content):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return path


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(child, (*path, key))


@pytest.mark.parametrize("own", [Dataset, Column, Conventions, Sample, ReadOptions])
def test_every_field_has_its_key(own):
    """One that the schema lacks would be lost on saving."""
    stored = getattr(schema_2, own.__name__).__struct_fields__
    assert {field.name for field in fields(own)} - {"like"} == set(stored)


@pytest.mark.parametrize(
    ("version", "place"),
    [(1, place) for place in [(), ("recipe",), ("dataset", "columns", 0)]]
    + [(2, place) for place in [(), ("choices", "view"), ("steps", 0), ("dataset", "columns", 0)]],
)
def test_an_unknown_key_is_refused(tmp_path, place, version):
    save_project(open_project(VERSION_1), tmp_path / "2")
    content = members(VERSION_1 if version == 1 else tmp_path / "2")
    index = json.loads(content["project.json"])
    assert index["version"] == version
    reduce(getitem, place, index)["smoothing"] = 5
    with pytest.raises(InputError, match="smoothing"):
        open_project(rewritten(tmp_path / "p", content | {"project.json": json.dumps(index)}))


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    study, path = study_of(Origin(write_table(tmp_path / "t.csv"))), tmp_path / "p.pcagui"
    path.write_bytes(VERSION_1.read_bytes())
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        save_project(study, path)
    assert path.read_bytes() == VERSION_1.read_bytes()
    assert sorted(each.name for each in tmp_path.iterdir()) == ["p.pcagui", "t.csv"]


def test_each_refusal_names_its_cause(tmp_path, monkeypatch):
    path, content = tmp_path / "p.pcagui", members()
    newer = content["project.json"].replace(b'"version": 1', b'"version": 3')
    with pytest.raises(InputError, match="newer pcagui"):
        open_project(rewritten(path, content | {"project.json": newer}))
    np.save(pickled := io.BytesIO(), np.array([print], object))
    with pytest.raises(InputError, match="damaged"):
        open_project(rewritten(path, content | {"arrays/1.npy": pickled.getvalue()}))
    path.write_bytes(VERSION_1.read_bytes()[:-300])
    with pytest.raises(InputError, match="damaged"):
        open_project(path)
    monkeypatch.setattr("pcagui.files.projects.archive.memory", lambda: 2**22)
    with pytest.raises(InputError, match="more than the limit"):
        open_project(rewritten(path, content | {"arrays/1.npy": bytes(2**22)}))


def opens_or_is_refused(path):
    try:
        study = open_project(path)
        return all(
            CHARTS[name].make(study, silent).marks
            for name in ("data", "scores", "scree", "loadings")
        )
    except InputError as error:
        return bool(str(error))


WRONG = [None, -1, 0, 7, 10**30, 1e300, 0.5, "", "x", [], [0, 0], {}, True]
WRONG += [f"arrays/{number}.npy" for number in range(14)]


@pytest.fixture(scope="module", params=[1, 2])
def content(request, folder):
    save_project(open_project(VERSION_1), folder / "2.pcagui")
    return members(VERSION_1 if request.param == 1 else folder / "2.pcagui")


@settings(max_examples=200)
@given(st.data(), st.sampled_from(WRONG))
def test_any_wrong_field_opens_or_is_refused(folder, content, data, wrong):
    index = parent = json.loads(content["project.json"])
    place = data.draw(st.sampled_from(list(places(index))[1:]))
    for key in place[:-1]:
        parent = parent[key]
    parent[place[-1]] = wrong
    assert opens_or_is_refused(
        rewritten(folder / "p.pcagui", content | {"project.json": json.dumps(index)})
    )


@given(st.integers(0, VERSION_1.stat().st_size), st.binary(min_size=1, max_size=4))
def test_any_damaged_byte_opens_or_is_refused(folder, at, noise):
    data = bytearray(VERSION_1.read_bytes())
    data[at : at + len(noise)] = noise
    (folder / "p.pcagui").write_bytes(data)
    assert opens_or_is_refused(folder / "p.pcagui")


@pytest.mark.parametrize("field", ["mean", "components", "deviations", "spread", "constant"])
def test_a_model_that_cannot_be_of_its_rows_is_refused(tmp_path, field):
    content = members()
    name = json.loads(content["project.json"])["model"][field]
    array = np.load(io.BytesIO(content[name]))
    array.flat[0] = 1e300
    np.save(changed := io.BytesIO(), array)
    with pytest.raises(InputError, match="damaged"):
        open_project(rewritten(tmp_path / "p", content | {name: changed.getvalue()}))


def test_an_array_whose_header_never_closes(tmp_path):
    content = members()
    content["arrays/1.npy"] = content["arrays/1.npy"].replace(b"}", b"(", 1)
    with pytest.raises(InputError, match="damaged"):
        open_project(rewritten(tmp_path / "p", content))


def test_an_array_with_no_dimensions_is_refused(tmp_path):
    content = members()
    np.save(stream := io.BytesIO(), np.intp(0))
    content[json.loads(content["project.json"])["recipe"]["excluded"]] = stream.getvalue()
    with pytest.raises(InputError, match="no dimensions"):
        open_project(rewritten(tmp_path / "p", content))


def test_damaged_settings_are_refused():
    kept = Settings.of(open_project(VERSION_1).plan, VERSION_1)
    for changes, cause in [
        ({"groups": Categories(kept.groups.codes + 9, kept.groups.levels)}, "damaged"),
        ({"choices": replace(kept.choices, view=View(selection=Rows.of([999])))}, "damaged"),
        ({"project": None, "origin": Origin(Path("a\0b"))}, "does not exist"),
    ]:
        with pytest.raises(InputError, match=cause):
            replace(kept, **changes).restored(silent)


def test_a_note_is_stored_as_its_id_and_values(tmp_path):
    study = open_project(VERSION_1)
    text = plural(
        "{count} gap in {where}.", "{count} gaps in {where}.", 2, where=named(["a", "{b}"])
    )
    note = Note(text, remedy(message("Fill"), na=("-1",), header=False, sheet=None))
    plan = replace(study.plan, dataset=replace(study.dataset, reading_notes=(note,)))
    save_project(Study(plan, study.fit), tmp_path / "p")
    assert open_project(tmp_path / "p").dataset.reading_notes == (note,)
    assert note.text == "2 gaps in “a” and “{b}”."


def test_saved_scores_outlive_a_change_in_how_a_step_learns(tmp_path, monkeypatch):
    study = study_of(Origin(write_table(tmp_path / "t.csv")))
    save_project(study, tmp_path / "p")
    monkeypatch.setattr(Fill, "learn", None)
    assert_allclose(scores_of(open_project(tmp_path / "p")), scores_of(study))


@pytest.mark.parametrize("text", [b'"setosa"', b'"sepal width (cm)"'])
def test_half_a_character_is_refused(tmp_path, content, text):
    index = content["project.json"].replace(text, rb'"\ud800"')
    with pytest.raises(InputError, match="damaged"):
        open_project(rewritten(tmp_path / "p", content | {"project.json": index}))


@pytest.mark.parametrize(
    ("options", "place"),
    [
        ("--method kernel", ["kernel", "divisor"]),
        ("--scale unit", ["model", "divisor"]),
        ("--step size-factors", ["steps", 1, "state", "used"]),
    ],
)
def test_a_vast_number_in_what_was_learnt_is_refused(tmp_path, options, place):
    path = tmp_path / "p.pcagui"
    assert main(["fit", str(EXAMPLES["iris"].path), *options.split(), "--save", str(path)]) == 0
    content = members(path)
    name = reduce(getitem, place, json.loads(content["project.json"]))
    np.save(changed := io.BytesIO(), np.full(4, 1e308))
    with pytest.raises(InputError, match="damaged"):
        open_project(rewritten(path, content | {name: changed.getvalue()}))


def test_a_column_that_varies_in_two_rows_only_reopens(tmp_path):
    data = np.column_stack([np.arange(1000) % 7, np.zeros(1000)])
    data[[1, 2], 1] = -5, 5
    np.save(tmp_path / "t.npy", data)
    assert main(["fit", str(tmp_path / "t.npy"), "--save", str(tmp_path / "p.pcagui")]) == 0
    assert_allclose(open_project(tmp_path / "p.pcagui").fit.model.spread, data.std(axis=0, ddof=1))
