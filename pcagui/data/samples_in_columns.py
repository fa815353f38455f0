"""Notice a table whose rows are genes, wavelengths or peaks, and whose columns are samples."""

import re
from collections.abc import Iterator

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import Dataset, Role
from pcagui.text.message import message
from pcagui.text.notes import Note, remedy
from pcagui.text.wording import RowNoun

TRANSPOSE = remedy(message("Transpose the table"), transpose=True)
FEWEST_ROWS, FEWEST_COLUMNS = 8, 3
ROWS_JUDGED, COLUMNS_JUDGED = 500, 50
ALIKE = 10
"""How many times larger than another's the numbers of a sample may well be."""
CORRELATED = 0.5

AXIS_NAME = re.compile(
    r"(wave[ _]?(length|number)s?|raman[ _]shift|chemical[ _]shift|2[ -]?theta|m/?z|nm|ppm|cm-1"
    r"|波长|波数)([\W_].*)?",
    re.IGNORECASE,
)
FEATURE_NAME = re.compile(
    r"\W*((ensembl|row)[\W_]?)?(gene|transcript|probe ?set|protein|peptide|otu|asv|taxon"
    r"|metabolite|lipid|peak|feature|id_ref|基因)s?([\W_]?(ids?|names?|symbols?))?",
    re.IGNORECASE,
)
FEATURE_ID = re.compile(
    r"ENS[A-Z]*[GTP]\d{6}|FBgn\d|AT\dG\d{5}|[NX]M_\d|ILMN_\d|cg\d{8}|\d+_([a-z]_)?at$|HMDB\d"
    r"|M\d+T\d|(gene|otu|asv|peak|protein|m/?z)[\W_]?\d|[\d.]+ ?(nm|cm-1|ppm)$"
    r"|\d+\.\d+[/_@]\d+\.\d+$",
    re.IGNORECASE,
)
WELL_KNOWN_GENES = {"a1bg", "a2m", "aaas", "actb", "b2m", "egfr", "gapdh", "myc", "tp53", "xkr4"}


def transposing_notes(dataset: Dataset) -> Iterator[Note]:
    was_transposed = dataset.file_columns or dataset.line_noun is RowNoun.FILE_COLUMN
    if was_transposed or dataset.sample or dataset.file_column:
        return
    if _rows_are_variables(dataset) and _columns_are_samples(dataset):
        text = message(
            "The rows look like genes, wavelengths or peaks, and the columns like samples. "
            "To compare the samples, PCA needs them in rows."
        )
        yield Note(text, TRANSPOSE, doubt=True)


def _rows_are_variables(dataset: Dataset) -> bool:
    first = dataset.columns[0]
    rows = min(dataset.own_rows, ROWS_JUDGED)
    if rows < FEWEST_ROWS or first.role is Role.IGNORED:
        return False
    names = [dataset.cell(row, 0) for row in range(rows)]
    if len(set(names)) < 0.9 * rows:
        return False
    if AXIS_NAME.fullmatch(first.name):
        steps = np.sign(np.diff(dataset.numbers[:rows, 0].clip(-1e300, 1e300)))
        if abs(steps.sum()) > 0.9 * len(steps):
            return True
    if first.role is Role.ANALYSED or not first.text:
        return first.role is not Role.ANALYSED and bool(FEATURE_NAME.fullmatch(first.name))
    return (
        bool(FEATURE_NAME.fullmatch(first.name))
        or 2 * sum(bool(FEATURE_ID.match(name)) for name in names) > rows
        or len(WELL_KNOWN_GENES.intersection(map(str.casefold, first.text.levels[:100_000]))) > 1
    )


def _columns_are_samples(dataset: Dataset) -> bool:
    """Samples have numbers of one size, and are numbered or rise and fall together."""
    chosen = [index for index in dataset.analysed if index > 0][-COLUMNS_JUDGED:]
    if len(chosen) < FEWEST_COLUMNS:
        return False
    some = dataset.numbers[: dataset.own_rows : 1 + dataset.own_rows // ROWS_JUDGED, chosen]
    some = np.nan_to_num(some).clip(-1e100, 1e100)
    sizes = np.abs(some).mean(axis=0)
    usual = np.median(sizes)
    if np.mean((sizes * ALIKE > usual) & (sizes < usual * ALIKE)) < 0.5:
        return False
    columns = [dataset.columns[index] for index in chosen]
    numbered = [not each.unnamed and bool(re.search("[0-9]", each.name)) for each in columns]
    return bool(np.mean(numbered) > 0.5) or _usual_correlation(some) > CORRELATED


def _usual_correlation(values: Floats) -> float:
    """Of each column with the next, by the signs about their medians, which no outlier sways."""
    signs = np.sign(values - np.median(values, axis=0))
    return float(np.median((signs[:, 1:] * signs[:, :-1]).mean(axis=0)))
