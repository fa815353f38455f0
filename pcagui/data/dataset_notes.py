"""Say what was guessed about a table, and what is doubtful in it."""

from collections import defaultdict
from collections.abc import Iterator

from pcagui.data.dataset import Column, Dataset, Role
from pcagui.data.missing_codes import missing_code_notes
from pcagui.data.roles import GUESSES
from pcagui.data.table_shapes import long_form_text, matrix_notes
from pcagui.text.notes import Note, remedy
from pcagui.text.old_wording import counted, listed, named, quoted


def dataset_notes(dataset: Dataset) -> list[Note]:
    """All that there is to say about the reading, for the columns' present roles."""
    added = dataset.new_rows.notes if dataset.new_rows else ()
    return [
        *dataset.reading_notes,
        *matrix_notes(dataset),
        *_role_notes(dataset),
        *_scoring_notes(dataset),
        *_stray_notes(dataset),
        *missing_code_notes(dataset),
        *added,
    ]


def _role_notes(dataset: Dataset) -> Iterator[Note]:
    groups: dict[tuple[str, str], list[Column]] = defaultdict(list)
    for column in dataset.columns:
        if column.guess in ("long", "long?"):
            yield Note(long_form_text(column.name), doubt=True)
        elif column.guess:
            # A column that the user may want to move gets a note, and a remedy, of its own.
            alone = column.is_all_numbers or not GUESSES[column.guess].about_many
            groups[column.guess, column.name if alone else ""].append(column)
    for (key, _), columns in groups.items():
        guess = GUESSES[key]
        if len(columns) > 1:
            yield Note(f"{named([column.name for column in columns])} {guess.about_many}.")
            continue
        name, doubt = columns[0].name, guess.role is Role.ANALYSED
        offer = None
        if doubt:
            offer = remedy("Make it a label", label=(name,))
        elif columns[0].numeric:
            offer = remedy("Analyse it", use=(name,))
        yield Note(f"{quoted(name)} {guess.about_one}.", offer, doubt)


def _stray_notes(dataset: Dataset, most: int = 10) -> Iterator[Note]:
    columns = [dataset.columns[index] for index in dataset.analysed]
    affected = [(column.name, column.strays) for column in columns if column.strays]
    for name, strays in affected[:most]:
        cells = (f"{quoted(text)} on {dataset.place(row)}" for row, text in strays.first)
        yield Note(
            f"In {quoted(name)}, text was read as missing in {counted(strays.count, 'cell')}: "
            f"{listed(cells, strays.count)}.",
            doubt=True,
        )
    if rest := [name for name, _ in affected[most:]]:
        yield Note(f"Text was also read as missing in {named(rest)}.", doubt=True)


def _scoring_notes(dataset: Dataset) -> Iterator[Note]:
    scales: dict[tuple[tuple[str, int], ...], list[str]] = defaultdict(list)
    for name in dataset.feature_names if dataset.conventions.scorings else ():
        if scoring := dataset.conventions.scorings.get(name):
            scales[tuple(scoring.items())].append(name)
    for pairs, names in scales.items():
        texts = (dataset.categories(dataset.index(name)) for name in names)
        given = {level for text in texts for level in text.levels}
        if scores := [f"{quoted(word)} = {score}" for word, score in pairs if word in given]:
            yield Note(f"The answers in {named(names)} were scored: {', '.join(scores)}.")
