"""Long tables, against pandas' pivot."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import low_rank
from shells import words_in

from pcagui.cli import main
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import open_project
from pcagui.results.methods_paragraph import methods_paragraph

WIDE = pd.DataFrame(low_rank(12, 5, 2, 0.5).round(3), columns=list("edcba"))
WIDE.index = pd.Index([f"S{i}" for i in range(12)], name="sample")
LONG = WIDE.melt(var_name="analyte", value_name="conc", ignore_index=False).reset_index()
REPEATED = pd.concat([LONG, LONG.iloc[[13, 13, 40]].assign(conc=[7, np.nan, 9])])
KEYS = "sample,analyte,conc"


@pytest.fixture
def fit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(table, *options):
        table.to_csv("t.csv", index=False)
        return main(["fit", "t.csv", *options]), capsys.readouterr().err

    return run


def assert_is_pivot(table, long):
    expected = long.pivot_table("conc", "sample", "analyte")
    assert table.values.shape == expected.shape
    assert_allclose(table.values, expected.loc[table.labels["sample"], table.feature_names])


def test_any_order_with_gaps_and_other_columns(read):
    long = LONG.assign(site=list("xyz") * 20, depth=list(range(12)) * 5, error=np.arange(60) / 7)
    long = long.sample(50, random_state=0)
    table = read(long.to_csv(index=False), widen=KEYS)
    assert_is_pivot(table, long)
    assert table.labels == long.drop_duplicates("sample")[["sample", "site", "depth"]].astype(
        str
    ).to_dict("list")
    assert "“error” varies within such a row, so it is left out" in table.notes[0]


def test_repeats_are_refused_by_name_or_averaged(read):
    text = REPEATED.to_csv(index=False)
    with pytest.raises(ValueError, match=r"“S1 / d” \(lines 15, 62 and 63\).*--average-repeats"):
        read(text, widen=KEYS)
    assert_is_pivot(read(text, widen=KEYS, average_repeats=True), REPEATED)


def test_numbers_that_name_columns_are_put_in_order(read):
    long = LONG.assign(analyte=np.repeat([1000, 900, 950, 1100, 800], 12))
    text = long.rename(columns={"conc": "A, raw"}).to_csv(index=False)
    table = read(text, widen=["sample", "analyte", "A, raw"])
    assert table.feature_names == ["800", "900", "950", "1000", "1100"]
    assert_array_equal(table.values, long.pivot(index="sample", columns="analyte").loc[WIDE.index])


def test_words_units_and_spellings_are_pointed_out(read):
    long = LONG.assign(unit="mg").astype(object)
    long.loc[5, "conc"], long.loc[7, "unit"] = "<LOD", "g"
    long.loc[59, "analyte"] = "A"
    notes = " ".join(read(long.to_csv(index=False), widen=KEYS).notes)
    assert "“<LOD” on line 7" in notes
    assert "has both “a” and “A”" in notes
    assert "“mg” on line 2, but “g” on line 9" in notes


@pytest.mark.parametrize(
    ("long", "widen", "cause"),
    [
        (LONG, "sample,conc", "three different columns"),
        (LONG, "sample,sample,conc", "three different columns"),
        (LONG, "sample,gene,conc", "no column “gene”"),
        (LONG, "sample,conc,analyte", "“analyte” has no numbers"),
        (LONG.replace({"S3": ""}), KEYS, "“sample” is empty on lines 5, 17"),
    ],
)
def test_refusals(read, long, widen, cause):
    with pytest.raises(ValueError, match=cause):
        read(long.to_csv(index=False), widen=widen)


@pytest.mark.parametrize(
    ("long", "offer"),
    [
        (LONG, KEYS),
        (REPEATED, KEYS),
        (LONG.iloc[3:-2].assign(site=list("xyz") * 18 + ["x"]), KEYS),
        (LONG[["analyte", "sample", "conc"]].set_axis(["what", "who", "x"], axis=1), "who,what,x"),
        (
            LONG.assign(sample=list(range(1, 13)) * 5, error=np.arange(60) / 7)[
                ["sample", "analyte", "error", "conc"]
            ],
            KEYS,
        ),
        (pd.concat(LONG.assign(rep=rep) for rep in "AB"), KEYS),
        (pd.concat(LONG.assign(day=day) for day in "AB"), "sample,day,analyte,conc"),
        (
            pd.DataFrame(
                {"oil": np.repeat(list("xyz"), 20), "nm": [*range(400, 420)] * 3, "A": LONG.conc}
            ),
            "oil,nm,A",
        ),
    ],
)
def test_what_recognises_a_long_table_offers_its_keys(fit, long, offer):
    assert re.search(r"--widen (\S+)]", fit(long)[1])[1].strip('"') == offer
    status, said = fit(long, "--widen", offer, "--average-repeats")
    assert (status, "long table" in said) == (0, False)


def test_it_is_kept_in_projects_scripts_and_the_methods(fit):
    options = "--widen", KEYS, "--average-repeats", "--components", "2"
    assert (
        fit(REPEATED, *options, "--save", "m.pcagui", "--scores", "a.csv", "--data", "w.csv")[0]
        == 0
    )
    study, expected = open_project(Path("m.pcagui")), pd.read_csv("a.csv", index_col=0)
    assert "each “analyte”. Repeated measurements were averaged." in str(methods_paragraph(study))
    exec(python_script(study), variables := {})
    assert_allclose(variables["scores"], expected)
    commands = [
        ["transform", "m.pcagui", file, "--scores", "scores.csv"] for file in ("t.csv", "w.csv")
    ]
    for command in words_in(fit_command(study))[1:], *commands:
        assert main(command) == 0
        pd.testing.assert_frame_equal(pd.read_csv("scores.csv", index_col=0), expected)
    assert "--widen cannot stream" in fit(REPEATED, *options, "--stream")[1]


@pytest.mark.parametrize("last", [["QC"], ["4a", "4b"]])
@pytest.mark.parametrize("numbered", [4, 600])
def test_words_among_numbered_samples_keep_their_spelling(read, numbered, last):
    vials = [*map(str, range(1, numbered + 1)), *last]
    values = np.arange(2 * len(vials)).reshape(-1, 2) % 7 + 0.5
    lines = (f"{v},Fe,{fe}\n{v},Cu,{cu}\n" for v, (fe, cu) in zip(vials, values, strict=True))
    table = read("vial,element,ppm\n" + "".join(lines), widen="vial,element,ppm")
    assert table.labels == {"vial": vials}
    assert table.values.tolist() == values.tolist()
