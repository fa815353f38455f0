"""One spectrum in each file, as an axis beside its values, gives a row for each file."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.data.dataset import Categories, Column, Dataset, Role, number_text
from pcagui.data.dataset_notes import stray_notes
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.building import named_columns
from pcagui.files.reading.several.part import (
    FILE_COLUMN,
    Part,
    differing_units,
    gathered_notes,
    misfit,
)
from pcagui.files.reading.size_limits import check_columns
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import named, quoted, span

FEWEST_POINTS = 3
MOST_COLUMNS = 6
"""Two, and any that stray delimiters make."""
FILES_JUDGED = 50
SAME_POINT = 0.01
"""As a share of the smallest step along the axis: no more than rounding."""
UNITS = {
    "cm-1": r"cm ?\^?\{?[-−⁻][1¹]\}?|1 ?/ ?cm",
    "nm": "nm|nanomet(er|re)s?",
    "µm": "[µμu]m|microns?|micromet(er|re)s?",
    "ppm": "ppm",
    "m/z": "m/z",
}
IN_BRACKETS = re.compile(r"[(\[] ?([^\d()\[\]]{1,12}?) ?[)\]]$|/ ?([^\W\d]{1,4})$")
STACK = remedy(message("Stack their rows instead"), combine="parts")


@dataclass(frozen=True)
class _Spectrum:
    file: str
    table: Dataset
    """Two of its columns are analysed."""

    @property
    def axis(self) -> Floats:
        return self.table.numbers[:, self.table.analysed[0]]

    @property
    def values(self) -> Floats:
        return self.table.numbers[:, self.table.analysed[1]]

    @property
    def heading(self) -> str:
        return self.table.feature_names[1]

    @property
    def unit(self) -> str:
        name = self.table.feature_names[0]
        written = self.table.conventions.units.get(name, "")
        for unit, spellings in UNITS.items():
            if re.search(rf"(?<![^\W_])({spellings})(?![^\W_])", f"{name} {written}", re.I):
                return unit
        found = IN_BRACKETS.search(name)
        return written or (found[1] or found[2] if found else "")


def are_spectra(parts: list[Part], options: ReadOptions) -> bool:
    """Whether most have the form of one, over the same range. Parts of a series follow on."""
    if options.combine:
        return options.combine == "spectra"
    judged = parts[:FILES_JUDGED]
    spectra = [each for each in map(_spectrum, judged) if each and _runs_one_way(each.axis)]
    if 2 * len(spectra) < len(judged):
        return False
    if options.like:
        points = [name for name in options.like.feature_names if re.match("-?[0-9]", name)]
        return len(points) >= FEWEST_POINTS
    lows, highs = np.array([(each.axis.min(), each.axis.max()) for each in spectra]).T
    middle = np.sort((lows + highs) / 2)[len(spectra) // 2]
    overlapping = int(np.sum((lows <= middle) & (middle <= highs)))
    return len(parts) > 1 and 2 * overlapping > len(spectra)


def _spectrum(part: Part) -> _Spectrum | None:
    cells = part.cells
    if len(cells.names) > MOST_COLUMNS or len(cells.numbers) < FEWEST_POINTS:
        return None
    table = named_columns(part.name, replace(cells, numbers=cells.numbers.copy()), part.options)
    has_two = len(table.analysed) == 2 and not table.having(Role.LABEL)
    return _Spectrum(part.name, table) if has_two else None


def _runs_one_way(axis: Floats) -> bool:
    """A repeated point is refused later, by name."""
    if not np.isfinite(axis).all():
        return False
    steps = np.sign(np.diff(axis))
    return bool(abs(steps.sum()) > 0.9 * len(steps))


def table_of_spectra(
    name: str, parts: list[Part], options: ReadOptions, progress: Progress
) -> Dataset:
    spectra = list(_spectra(parts, progress))
    model = _usual(spectra)
    check_columns(len(model.axis))
    if odd := [each for each in spectra if not _has_same_axis(each.axis, model.axis)]:
        raise misfit([each.file for each in odd], _difference(odd[0].axis, model.axis), STACK)
    units = {each.unit: each.file for each in spectra[::-1] if each.unit}
    if len(units) > 1:
        raise InputError(differing_units(model.table.feature_names[0], units))

    numbers = np.full((len(model.axis) + 1, len(spectra)), np.nan).T
    order = np.argsort(model.axis) + 1
    for row, each in zip(numbers, spectra, strict=True):
        row[order] = each.values[np.argsort(each.axis)]
    unit = next(iter(units), "")
    names = [f"{number_text(point)} {unit}".strip() for point in model.axis.tolist()]
    files = Categories(np.arange(len(spectra)), _row_names([each.file for each in spectra]))
    columns = [Column(FILE_COLUMN, Role.ROW_NAME, False, files)]
    columns += (Column(each, Role.ANALYSED) for each in names)
    text = plural(
        "Read {count:,} file as a spectrum, from {range}.",
        "Read {count:,} files as spectra, one to a row, from {range}.",
        len(spectra),
        range=span(names[0], names[-1]),
    )
    # That a file has no header goes without saying, since its axis names the columns.
    own_notes = (
        (each.file, note)
        for each in spectra
        for note in (*each.table.reading_notes, *stray_notes(each.table))
        if note.doubt or not (note.remedy and note.remedy.options == {"header": True})
    )
    is_guess = not (options.combine or options.like or unit)
    notes = Note(text, STACK if is_guess else None), *gathered_notes(own_notes)
    notes += tuple(_heading_notes(spectra))
    conventions = model.table.conventions
    return Dataset(name, tuple(columns), numbers, reading_notes=notes, conventions=conventions)


def _heading_notes(spectra: list[_Spectrum]) -> Iterator[Note]:
    """Absorbance and transmittance do not mix. Headings that mostly differ name the samples."""
    headed = [each for each in spectra if each.table.has_header]
    kinds = Counter(each.heading.casefold() for each in headed)
    if 1 < len(kinds) < len(headed):
        usual = kinds.most_common(1)[0][0]
        model = next(each for each in headed if each.heading.casefold() == usual)
        odd = [each for each in headed if each.heading.casefold() != usual]
        text = message(
            "The values are headed {usual} in {file}, but otherwise in {others}, as {heading}. "
            "They were combined as they are, so check that they measure the same.",
            usual=quoted(model.heading),
            file=model.file,
            others=named([each.file for each in odd], 3),
            heading=quoted(odd[0].heading),
        )
        yield Note(text, doubt=True)


def _spectra(parts: list[Part], progress: Progress) -> Iterator[_Spectrum]:
    odd = []
    for done, part in enumerate(parts):
        progress(message("Matching the spectra"), done / len(parts))
        if spectrum := _spectrum(part):
            _check_axis(spectrum)
            yield spectrum
        else:
            odd.append(part.name)
    if odd:
        reason = message("A spectrum is two columns of numbers: an axis, and the values along it.")
        raise misfit(odd, reason)


def _check_axis(spectrum: _Spectrum) -> None:
    is_sound = np.zeros(len(spectrum.axis), bool)
    is_sound[np.unique(spectrum.axis, return_index=True)[1]] = True
    if len(rows := np.flatnonzero(~(is_sound & np.isfinite(spectrum.axis)))):
        raise InputError(
            message(
                "In {file}, the axis has a gap or a repeated value on {place}.",
                file=spectrum.file,
                place=spectrum.table.places(rows),
            )
        )


def _usual(spectra: list[_Spectrum]) -> _Spectrum:
    """The first with the axis that most have, so that the odd file is the one named."""
    axes = [hash(np.sort(each.axis).tobytes()) for each in spectra]
    return spectra[axes.index(Counter(axes).most_common(1)[0][0])]


def _has_same_axis(axis: Floats, usual: Floats) -> bool:
    return len(axis) == len(usual) and not _differs(np.sort(axis), np.sort(usual)).any()


def _differs(axis: Floats, usual: Floats) -> np.ndarray:
    return np.asarray(np.abs(axis - usual) > SAME_POINT * np.diff(usual).min())


def _difference(axis: Floats, usual: Floats) -> Message:
    axis, usual = np.sort(axis), np.sort(usual)
    if len(axis) == len(usual):
        at = np.argmax(_differs(axis, usual))
        return message(
            "Its axis has {point} where theirs has {usual}.",
            point=number_text(float(axis[at])),
            usual=number_text(float(usual[at])),
        )
    return message("Its axis has {own}, and theirs {usual}.", own=_size(axis), usual=_size(usual))


def _size(axis: Floats) -> Message:
    ends = span(*map(number_text, axis[[0, -1]].tolist()))
    return plural(
        "{count:,} point from {range}", "{count:,} points from {range}", len(axis), range=ends
    )


def _row_names(files: list[str]) -> list[str]:
    """Without their suffixes, as a sheet of samples has them, unless those tell them apart."""
    stems = [file.removesuffix(PurePosixPath(file).suffix) for file in files]
    return stems if len(set(stems)) == len(stems) else files
