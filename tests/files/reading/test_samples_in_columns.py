import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pcagui.cli import main

RNG = np.random.default_rng(0)
COUNTS = RNG.integers(10, 900, (15, 4))
SAMPLES = ["ctrl 1", "ctrl 2", "drug 1", "drug 2"]


def table(before=(), after=(), samples=SAMPLES):
    frame = pd.DataFrame({"gene": [f"g{i}" for i in range(15)]})
    for name in before:
        frame[name] = RNG.integers(1000, 90_000, 15)
    frame[samples] = COUNTS
    for name in after:
        frame[name] = RNG.integers(1000, 90_000, 15)
    return frame


def assert_only_samples(found, samples=SAMPLES):
    assert found.labels == {"sample": samples}
    assert_array_equal(found.values, COUNTS.T)


ANNOTATION_NAMES = [
    ["Start", "End", "Length"],
    ["chromStart", "txEnd", "EffectiveLength", "GC content"],
    ["EntrezID", "entrezgene_id", "tax_id"],
    ["# Peptides", "Unique peptides", "Coverage [%]", "MW [kDa]", "calc. pI", "Q-value"],
    ["mz", "mzmin", "rtmax", "row m/z", "Average Rt(min)", "npeaks"],
    ["baseMean", "log2FoldChange", "pvalue", "padj"],
]


@pytest.mark.parametrize("names", ANNOTATION_NAMES)
@pytest.mark.parametrize("side", ["before", "after"])
def test_annotations_are_known_by_name(read, names, side):
    found = read(table(**{side: names}).to_csv(index=False), transpose=True)
    assert_only_samples(found)
    assert all(f"“{name}”" in found.notes[0] for name in names)


@pytest.mark.parametrize(
    "samples",
    [
        ["Start 1", "Start 2", "End 1", "End 2"],
        ["Start", "Day 1", "Day 2", "End"],
        ["RT", "MW", "JK", "AB"],
    ],
)
def test_samples_are_no_annotations(read, samples):
    assert_only_samples(read(table(samples=samples).to_csv(index=False), transpose=True), samples)


def test_texts_indices_and_empty_columns_are_no_samples(read):
    frame = table().assign(k=range(15), family="k__Bacteria", flag="")
    frame.insert(3, "symbol", ["TP53", "", "7"] + ["ACTB"] * 12)
    assert_only_samples(read(frame.to_csv(index=False), transpose=True))


def test_an_unknown_annotation_is_known_by_its_company(read):
    frame = table(["npeaks", "KO", "WT"]).assign(KO=1, WT=[1, 2, 3] * 5)
    assert_only_samples(read(frame.to_csv(index=False), transpose=True))


def test_one_quantity_is_taken_of_several(read):
    samples = [f"LFQ intensity {name}" for name in SAMPLES]
    others = ["Peptides", "Odd", *(f"Intensity {name}" for name in SAMPLES)]
    found = read(table(others, samples=samples).to_csv(index=False), transpose=True)
    assert_only_samples(found, samples)


@pytest.mark.parametrize(
    ("options", "samples"),
    [
        ({"ignore": ["Odd"]}, SAMPLES),
        (
            {"ignore": ["Odd", "ctrl 2"], "use": ["Length"]},
            ["Length", "ctrl 1", "drug 1", "drug 2"],
        ),
    ],
)
def test_options_take_the_names_of_the_files_columns(read, options, samples):
    found = read(table(["Odd", "Length"]).to_csv(index=False), transpose=True, **options)
    assert found.labels["sample"] == samples


def test_an_unknown_annotation_is_caught_as_one_row_that_makes_pc1(tmp_path, capsys):
    table(["Odd"]).to_csv(tmp_path / "t.csv", index=False)
    assert main(["fit", str(tmp_path / "t.csv"), "--transpose"]) == 0
    said = capsys.readouterr().err
    assert "of PC1: “Odd” on file column 2" in said
    assert "--ignore Odd" in said


def spectra(shift=0):
    lines = ["".join(f"{name},," for name in SAMPLES), "Wavelength (nm),Abs," * 4]
    for row, counts in enumerate(COUNTS):
        cells = (f"{700 - 10 * row + shift * i:g},{count}," for i, count in enumerate(counts))
        lines.append("".join(cells))
    return "\n".join(lines)


@pytest.mark.parametrize("shift", [0, 0.01])
def test_copies_of_the_axis_are_no_samples(read, shift):
    found = read(spectra(shift), transpose=True)
    assert_array_equal(found.values, COUNTS.T)
    assert found.labels["sample"] == SAMPLES
    assert found.feature_names[:2] == ["700", "690"]


def test_samples_on_different_axes_are_refused(read):
    with pytest.raises(ValueError, match="another “Wavelength \\(nm\\)”"):
        read(spectra(shift=7), transpose=True)


def test_masses_name_the_variables(read):
    frame = table(["rt"]).rename(columns={"gene": "mz"}).assign(mz=RNG.uniform(90, 900, 15))
    assert_array_equal(read(frame.to_csv(index=False), transpose=True).values, COUNTS.T)
