"""Simulated tables under the names that the manual uses, for its pictures and its commands."""

import numpy as np
import pandas as pd
import pyreadstat

from pcagui.files.examples import RESOURCES

AGREEMENT = dict(
    enumerate(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"], 1)
)


def write_all(folder):
    for write in counts, survey, regions, fuel, process, plants:
        write(folder, np.random.default_rng(0))


def counts(folder, rng):
    names = [f"S{number:02}" for number in range(1, 13)]
    sheet = pd.DataFrame(
        {"treatment": np.repeat(["control", "drug"], 6), "run": ["A", "B"] * 6}, names
    )
    logs = np.tile(rng.normal(4, 1.5, (2000, 1)), 12) + rng.normal(0, 0.3, 12)
    logs[:150, 6:] += rng.normal(0, 1.2, (150, 1))
    logs[100:300, 1::2] += rng.normal(0, 0.5, (200, 1))
    cells = rng.poisson(np.exp(logs + rng.normal(0, 0.15, logs.shape)))
    genes = pd.Index([f"gene{number:04}" for number in range(1, 2001)], name="gene")
    pd.DataFrame(cells, genes, names).to_csv(folder / "counts.csv")
    sheet.rename_axis("sample").to_csv(folder / "samples.csv")


def survey(folder, rng):
    traits = rng.normal(size=(250, 3)) + 0.6 * rng.normal(size=(250, 1))
    answers = np.clip(np.round(3 + 0.8 * traits.repeat(4, 1) + rng.normal(0, 0.6, (250, 12))), 1, 5)
    items = pd.DataFrame(answers, columns=[f"q{number}" for number in range(1, 13)])
    items.to_csv(folder / "survey.csv", index=False)
    labels = dict.fromkeys(items, AGREEMENT)
    pyreadstat.write_sav(items, folder / "survey.sav", variable_value_labels=labels)


def regions(folder, rng):
    wealth, care = rng.normal(size=(2, 16))
    measures = {
        "output": 60 + 15 * wealth,
        "income": 30 + 5 * wealth + care,
        "exports": 12 + 3 * wealth,
        "doctors": 3 + 0.5 * care,
        "teachers": 9 + care + 0.3 * wealth,
        "debt": 40 - 6 * wealth,
    }
    table = pd.DataFrame(measures, [f"Region {letter}" for letter in "ABCDEFGHIJKLMNOP"])
    table += 0.3 * table.std().to_numpy() * rng.normal(size=table.shape)
    for name in "regions.csv", "数据.csv":
        table.round(2).rename_axis("region").to_csv(folder / name)


def fuel(folder, rng):
    table = pd.read_csv(RESOURCES / "examples" / "spectra.csv").drop(columns="blend").copy()
    curves = table.filter(like=" nm").to_numpy()
    contrast = (curves[:, 170] - curves[:, 120]) / curves.std(axis=1)
    table.insert(1, "octane", (87 + contrast + rng.normal(0, 0.1, len(table))).round(2))
    table[5:].to_csv(folder / "fuel.csv", index=False)
    table[:5].drop(columns="octane").to_csv(folder / "unknown.csv", index=False)


def process(folder, rng):
    values = rng.normal(size=(200, 2)) @ rng.normal(size=(2, 8)) + rng.normal(0, 0.3, (200, 8))
    values[170:176, 4] += np.linspace(2, 5, 6)
    table = pd.DataFrame(values.round(3), columns=[f"sensor {number}" for number in range(1, 9)])
    table.insert(0, "time", pd.date_range("2026-03-01", periods=200, freq="h"))
    table.to_csv(folder / "process.csv", index=False)


def plants(folder, rng):
    table = pd.read_csv(RESOURCES / "examples" / "iris.csv")
    table["harvest"] = (table.iloc[:, 2] + rng.normal(size=len(table))).round(2)
    table.to_csv(folder / "plants.csv", index=False)
    table[:5].drop(columns="harvest").to_csv(folder / "new.csv", index=False)
    (folder / "parts").mkdir()
    for part in 0, 1:
        table[part::2].to_csv(folder / "parts" / f"{part}.csv", index=False)
