"""New rows are read as the fitted table was, by `transform`, by `--project` and in a script."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA as Oracle

import pcagui
from pcagui.cli import main


@pytest.fixture(params=["transform", "transform --stream", "project", "script"])
def values_of(request, tmp_path, monkeypatch, capsys):
    """The new rows as they were read: with every component kept, the reconstruction."""
    monkeypatch.chdir(tmp_path)

    def run(words):
        if main(words.split()):
            raise ValueError(capsys.readouterr().err)

    def read(old, new, **options):
        (tmp_path / "old.csv").write_text(old, "utf-8")
        (tmp_path / "new.csv").write_text(new, "utf-8")
        table = pcagui.read_table("old.csv", **options)
        flags = [
            f"--{k.replace('_', '-')}" + ("" if v is True else f"={v}") for k, v in options.items()
        ]
        fit = f"fit old.csv --variance 1 --scale unit {' '.join(flags)}"
        if request.param == "script":
            return pcagui.read_table("new.csv", like=table).values
        if request.param == "project":
            run(f"{fit} --project new.csv --reconstruction r")
            return pd.read_csv("r")[table.feature_names].to_numpy()[len(table.values) :]
        run(f"{fit} --save p")
        run(f"{request.param} p new.csv --reconstruction r")
        return pd.read_csv("r")[table.feature_names].to_numpy()

    return read


THOUSANDS = "a\tb\n1,500,000\t3\n2,100\t5\n940\t4\n7\t9\n"
EUROPEAN = "a;b\n1.500,5;3\n2.100;5\n940;4\n7;9\n"
DOSES = "dose,b\n9.12 mg,3\n4.5 mg,5\n7.25 mg,4\n1.5 mg,9\n"
PRICES = "price,b\n$9.12,3\n$4.5,5\n$7.25,4\n$1.5,9\n"
SURVEY = "p,q\nStrongly agree,Agree\nDisagree,Agree\nAgree,Disagree\nDisagree,Disagree\n"
SPECTRA = "sample,400,410\ns1,1.5,3\ns2,2,5\ns3,9,4\ns4,7,9\n"
PLAIN = "site,a,b\ns1,1.5,3\ns2,2,5\ns3,9,4\ns4,7,9\n"


@pytest.mark.parametrize(
    ("old", "new", "options", "expected"),
    [
        (THOUSANDS, "a\tb\n2,900\t1\n", {}, [[2900, 1]]),
        (THOUSANDS.replace("\t", ";"), "a;b\n2,900;1\n", {}, [[2900, 1]]),
        (EUROPEAN, "a\tb\n2.900\t1\n", {}, [[2900, 1]]),
        (EUROPEAN, "a,b\n2.900,1\n", {}, [[2.9, 1]]),
        (PLAIN, "a;b\n2,5;1,125\n", {}, [[2.5, 1.125]]),
        (EUROPEAN, "a\tb\n2.5\t1\n", {"decimal": ","}, [[2.5, 1]]),
        (DOSES, "dose,b\n9 mg,1\n", {}, [[9, 1]]),
        (DOSES, "b,dose\n1,9\n2,8\n3,7mg\n", {}, [[9, 1], [8, 2], [7, 3]]),
        (SURVEY, "p,q\nagree,Strongly disagree\n", {}, [[3, 1]]),
        (SPECTRA, "sample,400,410\ns9,3,1\n", {}, [[3, 1]]),
        (SPECTRA, "400,410\n300,600\n", {}, [[300, 600]]),
        (PLAIN + "Total,19.5,21\n", "site,a,b\ns9,3,1\nTotal,3,1\n", {}, [[3, 1]]),
        (
            PLAIN,
            "site,a,b\np,3,1\nq,1,1\nMean,2,2\n",
            {"keep_totals": True},
            [[3, 1], [1, 1], [2, 2]],
        ),
    ],
)
def test_what_the_fitted_table_settled_holds(values_of, old, new, options, expected):
    assert_allclose(values_of(old, new, **options), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (DOSES, "dose,b\n0.009 g,1\n", "“g” here, but .* “mg”"),
        (DOSES, "dose,b\n0.009 g,1\n0.004 g,2\n0.002 g,2\n", "“g” here"),
        (DOSES, "dose,b\n9 mg,1\n4 mg,2\n0.002 g,2\n", "“g” here"),
        (PRICES, "price,b\n€9,1\n", "“€” here"),
        (THOUSANDS, "a\tb\n2,900\t1,5\n", "two ways"),
        (SURVEY, "p,q\nNeutral,Agree\n", "not on the scale"),
    ],
)
def test_a_conflict_is_refused(values_of, old, new, cause):
    with pytest.raises(ValueError, match=cause):
        values_of(old, new)


@pytest.mark.parametrize("dialect", ["", "--european"])
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (THOUSANDS, ""),
        (EUROPEAN, "--decimal ,"),
        (DOSES, "--exclude-rows 2"),
        (SURVEY, ""),
        (SPECTRA, ""),
        (SPECTRA, "--transpose"),
        ("1.5 3\n2 NA\n9 4\n7 9\n", "--no-header"),
        ("1.5 3\n2 NA\n9 4\n7 9\n", "--missing drop"),
        (PLAIN.replace(",a,b", ",=a,+b"), ""),
    ],
)
def test_our_own_export_is_taken(tmp_path, monkeypatch, text, options, dialect):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(text)
    assert main(f"fit t.csv {options} --save p --scores s".split()) == 0
    assert main(f"fit t.csv {options} --data d {dialect}".split()) == 0
    assert main(["transform", "p", "d", "--scores", "again"]) == 0
    assert_allclose(pd.read_csv("again")["PC1"], pd.read_csv("s")["PC1"], atol=1e-9)


def test_a_transposed_table_sets_aside_the_same_columns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("gene,odd,s1,s2,s3\na,90,1,2,6\nb,70,5,3,4\n")
    (tmp_path / "n.csv").write_text("gene,odd,n1\na,90,2\nb,70,7\n")
    assert main(["fit", "t.csv", "--transpose", "--ignore=odd", "--variance=1", "--save=p"]) == 0
    assert main(["transform", "p", "n.csv", "--scores=s"]) == 0
    expected = Oracle().fit(np.array([[1, 5], [2, 3], [6, 4]])).transform([[2, 7]])
    assert_allclose(pd.read_csv("s")[["PC1", "PC2"]], expected)


@pytest.mark.parametrize("command", ["fit old.csv --project new.csv", "transform p new.csv"])
def test_new_rows_keep_their_names_where_the_fitted_ones_are_numbers(
    command, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("id,a,b\n1,1.5,3\n2,2,5\n3,9,4\n4,7,9\n")
    (tmp_path / "new.csv").write_text("id,a,b\nQC,3.5,1\n5b,2,2\n")
    assert main(["fit", "old.csv", "--save=p"]) == main([*command.split(), "--scores=s"]) == 0
    assert list(pd.read_csv("s")["id"])[-2:] == ["QC", "5b"]
