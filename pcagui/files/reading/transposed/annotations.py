"""When the samples are in columns, tell them from the columns that describe the variables."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Mask
from pcagui.data.column_axis import is_monotonic
from pcagui.files.reading.structure.row_shape import is_value
from pcagui.files.reading.values.numbers import Kind, Notation
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted

Rows = Sequence[Sequence[str]]
CELLS_JUDGED = 50_000
FEWEST_ROWS_JUDGED = 12

AXIS = re.compile(r"wave ?(length|number)|raman shift|chemical shift|2 ?-?theta", re.IGNORECASE)
ANNOTATION = re.compile(
    r"(chr(om(osome)?)?|seqnames?|start|end|stop|pos(ition)?|strand|bp|length|width|gc"
    r"|(gene)?id|index|entrez(gene)?(id)?|tax(on)?(id)?|ncbi"
    r"|peptides?|psms?|aas|coverage|spectra|mw|kda|mol weight|pi"
    r"|score|proteotypic|sequences|anova|fill|tss"
    r"|[pq] ?val(ue)?|padj|fdr|pep|log ?2? ?(fc|fold ?change|cpm)|lfc ?se|stat|base ?mean"
    r"|m ?z|rt|ri|retention|mass|charge|ccs|n ?peaks|proteins|nm|ppm|frequency|pixel|channel"
    r"|mean|average|median|sd|stdev|r?sd|cv|sum|total|合计|总计|平均值?|编号|序号|长度|波长|波数)"
    r"(min|max|med)?"
)
"""Words for what describes a gene, a protein, a peak or a point of a spectrum."""
QUALIFIERS = re.compile(
    r"gene|protein|tx|transcript|exon(ic)?|cds|chrom|feature|row|otu|peak|alignment|compound|seq"
    r"|precursor|chromatographic|distance|to"
    r"|sequence|effective|eff|unique|razor|number|no|of|in|n|calc|adj|exp|molecular|weight|neutral"
    r"|time|min|max|sec|s|da|content|percent|count|ms|intensity|abundance|reads|cm|aa|value|combined"
)
"""Words that may stand with those, but tell nothing alone."""
ALSO_A_SAMPLE = re.compile(r"start|end|stop|pos|mass|score|[a-z]{2,3}", re.IGNORECASE)
"""A time point, a control, a state or someone's initials."""
FAINT_SAMPLE = re.compile(r"blank|qc|control|neg|water|solvent", re.IGNORECASE)
ALIKE, UNLIKE = 3, 30
"""How many times larger or smaller than the other columns' the numbers are."""
QUANTITIES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"lfq[ ._]?intensity",
        r"reporter[ ._]intensity[ ._]corrected",
        r"abundances?\W+normali[sz]ed|normali[sz]ed[ ._]abundance",
        r"^abundance\W|[ .]abundance$",
        r"^intensity[ ._]|[ .]intensity$",
        r"peak[ ._]area|^area:",
        r"peak[ ._]height",
        r"^ibaq[ ._]",
    )
]
"""What instruments write in each sample's heading. Of several, the first here is taken."""


def is_annotation_name(name: str) -> bool:
    """Every word must be one of ours, so that "Start 1" or "RT sample" is a sample."""
    bare = re.sub(r"[(\[].*[)\]]", "", name[:80])
    at_capitals = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
    return bool(AXIS.search(name)) or _is_in_our_words(bare) or _is_in_our_words(at_capitals)


def _is_in_our_words(name: str) -> bool:
    words = re.findall(r"[^\W_]+", name.casefold())
    telling = [word for word in words if not QUALIFIERS.fullmatch(word)]
    if ANNOTATION.fullmatch(" ".join(words)) or ANNOTATION.fullmatch(" ".join(telling)):
        return True
    return bool(telling) and all(map(ANNOTATION.fullmatch, telling))


class Annotations:
    """The columns that are no samples. The first names the variables, and is never judged."""

    def __init__(self, header: Rows, body: Rows, notation: Notation, decimal: str) -> None:
        width = len(body[0])
        step = max(1, len(body) // max(FEWEST_ROWS_JUDGED, CELLS_JUDGED // width))
        self._header = header
        self._rows = body[::step]
        cells = pl.Series([cell for row in self._rows for cell in row], dtype=pl.String)
        parsed = notation.parse(cells, decimal)
        self._numbers = parsed.numbers.reshape(-1, width)
        self.without_numbers = self._find_texts(parsed.stray.reshape(-1, width), body, notation)
        numeric = [index for index in range(1, width) if index not in self.without_numbers]
        self.axis_copies = [index for index in numeric if self._repeats_the_axis(index)]
        self.numeric = self._find_numeric(numeric)

    def _find_texts(self, stray: Mask, body: Rows, notation: Notation) -> list[int]:
        """Rows of labels, such as each sample's group, say nothing here."""
        values = ~np.isnan(self._numbers)
        for row, index in np.argwhere(stray):
            values[row, index] = is_value(self._rows[row][index])
        measured = values[:, 1:].any(axis=1)
        numbers, words = values[measured].sum(axis=0), (stray & ~values)[measured].sum(axis=0)
        return [
            index
            for index in range(1, len(numbers))
            if words[index] > numbers[index]
            or not (numbers[index] or any(notation.kind(r[index]) is Kind.NUMBER for r in body))
        ]

    def _headings(self, index: int) -> list[str]:
        return [row[index] for row in self._header if row[index]]

    def _repeats_the_axis(self, index: int) -> bool:
        axis, column = self._numbers[:, 0], self._numbers[:, index]
        both = ~np.isnan(axis) & ~np.isnan(column)
        if both.sum() < 3 or not is_monotonic(axis[both]):
            return False
        apart = np.abs(axis - column)[both].max()
        name = self._headings(index)[-1:]
        has_its_name = bool(name) and name == self._headings(0)[-1:]
        if has_its_name and apart > np.abs(np.diff(axis[both])).min() / 2:
            raise InputError(
                message(
                    "File column {number} is another {name}, with other values than the first. "
                    "PCA needs every sample measured at the same points.",
                    number=index + 1,
                    name=quoted(self._headings(0)[-1]),
                )
            )
        return bool(has_its_name or apart == 0)

    def _times_apart(self, columns: list[int], usual: list[int]) -> dict[int, float]:
        """How many times larger or smaller each column's median is than that of `usual` ones."""
        sizes = {}
        for index in columns:
            numbers = np.abs(self._numbers[:, index])
            numbers = numbers[(numbers > 0) & np.isfinite(numbers)]
            sizes[index] = float(np.log2(np.median(numbers))) if len(numbers) else 0
        middle = float(np.median([sizes[index] for index in usual or columns] or [0]))
        return {index: 2 ** min(abs(size - middle), 100) for index, size in sizes.items()}

    def _find_numeric(self, numeric: list[int]) -> list[int]:
        found = self._find_by_name(numeric)
        with np.errstate(all="ignore"):
            rising = [index for index in numeric if _counts_up(self._numbers[:, index])]
        if 3 * len(rising) <= len(numeric):
            found.update(rising)
        if found and (samples := self._of_one_quantity(set(numeric) - found)):
            return sorted(set(numeric) - samples)
        found.update(self.axis_copies)
        return sorted(found) if len(numeric) - len(found) > 1 else self.axis_copies

    def _find_by_name(self, numeric: list[int]) -> set[int]:
        """Those with a name that we know, and their neighbours whose numbers are far out."""
        found = {i for i in numeric if any(map(is_annotation_name, self._headings(i)[-1:]))}
        apart = self._times_apart(numeric, [index for index in numeric if index not in found])
        if all(ALSO_A_SAMPLE.fullmatch(self._headings(i)[-1]) and apart[i] < ALIKE for i in found):
            return set()
        for index in numeric:
            is_next = bool({index - 1, index + 1} & {*found, *self.without_numbers})
            is_faint = any(map(FAINT_SAMPLE.search, self._headings(index)))
            if is_next and apart[index] > UNLIKE and not is_faint:
                found.add(index)
        return found

    def _of_one_quantity(self, columns: set[int]) -> set[int]:
        """The columns of the first of `QUANTITIES` that heads several."""
        for quantity in QUANTITIES:
            samples = {i for i in columns if any(map(quantity.search, self._headings(i)))}
            if len(samples) > 1:
                return samples
        return set()


def _counts_up(numbers: Floats) -> bool:
    """As an index does, or positions along a chromosome."""
    known = numbers[~np.isnan(numbers)]
    rises = len(known) >= FEWEST_ROWS_JUDGED and np.all(known[1:] > known[:-1])
    return bool(rises and np.all(known == np.round(known)))
