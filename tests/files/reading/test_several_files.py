"""Several files as one table, against pandas' concat and numpy's own stacking."""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shells import words_in
from sklearn.decomposition import PCA as Oracle

from pcagui import read_table
from pcagui.cli import main
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import open_project
from pcagui.files.reading.several import combining
from pcagui.results.methods_paragraph import methods_paragraph

RANDOM = np.random.default_rng(0)
PARTS = [pd.DataFrame(RANDOM.normal(size=(9, 3)).round(4), columns=list("abc")) for _ in range(3)]
AXIS = np.arange(1100, 1160, 2.5)
CURVES = RANDOM.random((5, len(AXIS))).round(5)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def write_parts(parts=PARTS):
    names = [f"in/p{number}.csv" for number in (1, 2, 10)]
    for name, part in zip(names, parts, strict=False):
        part.to_csv(name, index=False)
    return names


def write_spectrum(name, axis, values, heading="Wavelength (nm)"):
    table = pd.DataFrame({heading or "": axis, "Abs": values})
    table.to_csv(name, index=False, header=bool(heading))


def write_spectra(heading="Wavelength (nm)"):
    for number, values in enumerate(CURVES):
        write_spectrum(f"in/s{number}.csv", AXIS, values, heading)


def test_parts_are_matched_by_name_whatever_their_format(folder):
    PARTS[0].to_csv("in/p1.csv", index=False)
    PARTS[1][["c", "a", "b"]].to_csv("in/p2.txt", index=False, sep=";", decimal=",")
    PARTS[2].to_excel("in/p10.xlsx", index=False)
    for name in "notes.pdf", ".hidden.csv", "~$p10.xlsx":
        (folder / name).write_text("x")
    table = read_table(folder)
    assert_array_equal(table.values, pd.concat(PARTS))
    assert table.labels == {"file": ["p1.csv"] * 9 + ["p2.txt"] * 9 + ["p10.xlsx"] * 9}
    assert table.notes[-1] == "Passed over “notes.pdf”, which is not named like a table."


def test_parts_with_no_header_go_by_position():
    for number, part in enumerate(PARTS):
        part.to_csv(f"in/{number}.csv", index=False, header=False)
    PARTS[0].to_csv("one.csv", index=False, header=False)
    assert_array_equal(read_table("in").values, pd.concat(PARTS))
    assert_array_equal(read_table("in", like=read_table("one.csv")).values, pd.concat(PARTS))


@pytest.mark.parametrize(
    ("odd", "cause"),
    [
        (PARTS[0].rename(columns={"b": "B"}), "p1.csv does not fit.*lacks “b”. It has “B”"),
        (PARTS[0].head(0), "In p1.csv: The table has only a header"),
    ],
)
def test_the_odd_part_is_named_even_if_it_is_first(odd, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(write_parts([odd, *PARTS[1:]]))


@pytest.mark.parametrize(
    ("more", "options", "cause"),
    [
        (["in/p2.csv"], {}, "p2.csv is given twice"),
        (["gone.csv"], {}, "gone.csv does not exist"),
        ([], {"sample": 5}, "not of several"),
        ([], {"combine": "spectra"}, "two columns of numbers"),
        ([], {"combine": "sideways"}, "“parts” or as “spectra”"),
    ],
)
def test_refusals(more, options, cause):
    with pytest.raises(ValueError, match=cause):
        read_table([*write_parts(), *more], **options)


def test_too_many_files_are_refused_unread(monkeypatch):
    monkeypatch.setattr(combining, "MOST_FILES", 2)
    with pytest.raises(ValueError, match="3 files, and the limit is 2"):
        read_table(write_parts())


def test_a_cell_is_placed_in_its_own_file():
    odd = PARTS[1].astype(object)
    odd.loc[3, "b"] = "<LOD"
    assert (
        "“<LOD” on line 5 of p2.csv" in read_table(write_parts([PARTS[0], odd, PARTS[2]])).notes[-1]
    )


def test_text_is_read_as_if_it_were_one_file():
    words = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    codes = [["A1"] * 9, ["7", "8", "9", "10", "11", "b", "c", "d", "e"], list("fghijklmn")]
    parts = [
        part.assign(q1=words[i : i + 3] * 3, q2=words[i : i + 3][::-1] * 3, plot=codes[i])
        for i, part in enumerate(PARTS)
    ]
    pd.concat(parts).to_csv("whole.csv", index=False)
    table, whole = read_table(write_parts(parts)), read_table("whole.csv")
    assert_array_equal(table.values, whole.values)
    assert table.values[18:21, 3].tolist() == [3, 4, 5]
    assert table.labels["plot"] == whole.labels["plot"]


def test_an_index_that_starts_again_is_not_analysed():
    parts = [part.reset_index(names="no") for part in PARTS]
    assert read_table(write_parts(parts)).feature_names == list("abc")


def test_currencies_and_value_labels_must_agree():
    parts = [
        part.assign(b=sign + part.b.abs().astype(str))
        for part, sign in zip(PARTS, "$$€", strict=True)
    ]
    with pytest.raises(ValueError, match=r"“b” is in “\$” in p1.csv, but in “€” in p10.csv"):
        read_table(write_parts(parts))
    for name, labels in ("a.sav", {1: "m", 2: "f"}), ("b.sav", {1: "f", 2: "m"}):
        pyreadstat.write_sav(PARTS[0].assign(s=1), name, variable_value_labels={"s": labels})
    with pytest.raises(ValueError, match=r"b\.sav does not fit.*1 means “f”, and not “m”"):
        read_table(["a.sav", "b.sav"])


@pytest.mark.parametrize(
    ("heading", "first"),
    [
        ("Wavelength (nm)", "1100 nm"),
        ("wavelength_nm", "1100 nm"),
        ("Raman shift [1/cm]", "1100 cm-1"),
        ("Energy / eV", "1100 eV"),
        ("Channel number", "1100"),
        (None, "1100"),
    ],
)
def test_a_spectrum_in_each_file(heading, first):
    write_spectra(heading)
    write_spectrum("in/s3.csv", AXIS[::-1], CURVES[3, ::-1], heading)
    table = read_table("in")
    assert_array_equal(table.values, CURVES)
    assert table.feature_names[:2] == [first, first.replace("1100", "1102.5")]
    assert table.labels == {"file": ["s0", "s1", "s2", "s3", "s4"]}


@pytest.mark.parametrize(
    ("axis", "heading", "cause"),
    [
        (AXIS + 1, "nm", "s0.csv does not fit.*1101 where theirs has 1100"),
        (AXIS[:-1], "nm", "s0.csv does not fit.*23 points from 1100 to 1155, and theirs 24"),
        (
            np.r_[1100, AXIS[:-1]],
            "nm",
            "In s0.csv, the axis has a gap or a repeated value on line 3",
        ),
        (AXIS, "cm-1", "“cm-1” in s0.csv"),
    ],
)
def test_a_spectrum_on_another_axis_is_named(axis, heading, cause):
    write_spectra()
    write_spectrum("in/s0.csv", axis, CURVES[0, : len(axis)], heading)
    with pytest.raises(ValueError, match=cause):
        read_table("in")


def test_spectra_with_a_third_column_can_be_widened():
    for number, values in enumerate(CURVES):
        table = pd.DataFrame({"nm": AXIS, "A": values, "error": values / 9})
        table.to_csv(f"in/s{number}.csv", index=False)
    assert "--widen file,nm,A" in read_table("in").notes[1].replace('"', "")  # Windows quotes it.
    assert_array_equal(read_table("in", widen="file,nm,A").values, CURVES)


def test_two_columns_that_follow_on_are_parts():
    for number, values in enumerate(CURVES):
        write_spectrum(f"in/s{number}.csv", AXIS + 60 * number, values, "depth")
    assert read_table("in").values.shape == (CURVES.size, 2)
    write_spectra()
    assert read_table("in", combine="parts").values.shape == (CURVES.size, 2)


def test_like_notes_are_said_once_and_labels_may_lie_in_the_folder(folder):
    write_spectra()
    for path in folder.iterdir():
        path.write_text(f"Measured on {path.stem}\n\n{path.read_text()}")
    (folder / "kinds.csv").write_text("id,kind\ns0,x\ns1,y\ns2,x\ns3,y\ns4,x\n")
    table = read_table(folder, join=folder / "kinds.csv")
    assert table.labels["kind"] == list("xyxyx")
    assert len(table.notes) == 3
    assert "Likewise in “s1.csv”, “s2.csv”, “s3.csv” and 1 more." in table.notes[1]


def scores_in(path):
    return pd.read_csv(path).filter(regex="^PC").to_numpy()


def test_a_model_of_spectra_takes_a_folder_or_one_more():
    write_spectra()
    assert main(["fit", "in/", "--components", "2", "--save", "m.pcagui"]) == 0
    expected = Oracle(2).fit_transform(CURVES)
    for files, rows in (
        (["in"], slice(5)),
        (["in/s3.csv"], [3]),
        (["in/s4.csv", "in/s0.csv"], [4, 0]),
    ):
        assert main(["transform", "m.pcagui", *files, "--scores", "s.csv"]) == 0
        assert_allclose(scores_in("s.csv"), expected[rows], atol=1e-9)


def test_a_project_its_command_and_its_script_keep_the_files(capsys):
    files = write_parts()
    assert main(["fit", *files, "--components", "2", "--save", "m.pcagui"]) == 0
    study, expected = open_project(Path("m.pcagui")), Oracle(2).fit_transform(pd.concat(PARTS))
    assert "several files were combined" in str(methods_paragraph(study))
    assert str(study.dataset.place(9)) == "line 2 of p2.csv"
    exec(python_script(study), variables := {})
    assert_allclose(variables["scores"], expected, atol=1e-9)
    assert main(words_in(fit_command(study))[1:]) == 0
    assert_allclose(scores_in("scores.csv"), expected, atol=1e-9)
    for command in ["fit", "in"], ["transform", "m.pcagui", *files]:
        assert main([*command, "--scores", files[1]]) == 2
        assert "is the input file" in capsys.readouterr().err
        assert main([*command, "--scores", "s.csv", "--stream"]) == 0
        assert_allclose(scores_in("s.csv")[:, :2], expected, atol=1e-9)


@pytest.mark.parametrize("marks", [",.", ".,"])
def test_a_part_whose_mark_is_in_doubt_is_read_like_the_others(folder, marks):
    swap = str.maketrans(",.", marks)
    (folder / "a.csv").write_text("x\ty\n1,500.5\t2,250.1\n500.1\t2,200.2\n".translate(swap))
    (folder / "b.csv").write_text("x\ty\n1,250\t2,125\n2,500\t1,750\n".translate(swap))
    table = read_table(folder)
    assert_array_equal(table.values[:, 0], [1500.5, 500.1, 1250, 2500])
    assert not any("ambiguous" in note for note in table.notes)


def test_a_spectrum_of_another_quantity_is_named(folder):
    for name, heading, values in zip("abc", ["Abs", "%T", "Abs"], CURVES, strict=False):
        pd.DataFrame({"nm": AXIS, heading: values}).to_csv(folder / f"{name}.csv", index=False)
    assert "otherwise in “b.csv”, as “%T”" in read_table(folder).notes[-1]


def test_a_table_beside_its_labels_is_told_to_join_them():
    Path("a.csv").write_text("id,a,b\nx,1,2\ny,2,5\nz,3,1\n")
    Path("b.csv").write_text("id,group\nx,u\ny,v\nz,u\n")
    with pytest.raises(ValueError, match=r"It lacks “a” and “b”.* then join them"):
        read_table(["a.csv", "b.csv"])


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a file's name is always text.")
@pytest.mark.parametrize("how", ["--stream", "--no-stream"])
def test_a_file_named_in_another_encoding(how):
    Path(write_parts()[0]).rename(os.fsdecode(b"in/caf\xe9.csv"))
    assert main(["fit", "in", how, "--components", "2", "--scores", "s.csv"]) == 0
    assert pd.read_csv("s.csv")["file"][0] == r"caf\udce9.csv"
    assert_allclose(scores_in("s.csv"), Oracle(2).fit_transform(pd.concat(PARTS)), atol=1e-9)
