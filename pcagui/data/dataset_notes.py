"""Say what was guessed about a table, and what is doubtful in it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce

from pcagui.data.dataset import Column, Dataset, Role
from pcagui.data.guesses import GUESSES
from pcagui.data.missing_codes import missing_code_notes
from pcagui.data.samples_in_columns import transposing_notes
from pcagui.data.table_shapes import long_form_note, matrix_notes
from pcagui.text.message import message, plural
from pcagui.text.notes import Note, remedy
from pcagui.text.wording import listed, named, quoted, with_comma


def dataset_notes(dataset: Dataset) -> list[Note]:
    """All that there is to say about the reading, for the columns' present roles."""
    added = dataset.new_rows.notes if dataset.new_rows else ()
    return [
        *dataset.reading_notes,
        *matrix_notes(dataset),
        *transposing_notes(dataset),
        *_role_notes(dataset),
        *scoring_notes(dataset),
        *stray_notes(dataset),
        *missing_code_notes(dataset),
        *added,
    ]


def _role_notes(dataset: Dataset) -> Iterator[Note]:
    groups: dict[tuple[str, str], list[Column]] = defaultdict(list)
    for column in dataset.columns:
        if column.guess in ("long", "long?"):
            yield long_form_note(dataset, column.name)
        elif column.guess:
            # A column that the user may want to move gets a note, and a remedy, of its own.
            guess = GUESSES[column.guess]
            alone = (column.is_all_numbers and not guess.is_common) or not guess.shares_note
            groups[column.guess, column.name if alone else ""].append(column)
    for (key, _), columns in groups.items():
        guess = GUESSES[key]
        names = tuple(column.name for column in columns)
        reason = guess.reason(names)
        if guess.is_common and len(columns) > 1:
            yield Note(reason)
        elif guess.role is Role.ANALYSED:
            yield Note(reason, remedy(message("Make it a label"), label=names), doubt=True)
        elif len(columns) == 1 and columns[0].numeric:
            yield Note(reason, remedy(message("Analyse it"), use=names))
        else:
            yield Note(reason)


def stray_notes(dataset: Dataset, most: int = 10) -> Iterator[Note]:
    columns = [dataset.columns[index] for index in dataset.analysed]
    affected = [(column.name, column.strays) for column in columns if column.strays]
    texts = {text for _, strays in affected for _, text in strays.first}
    if len(affected) > 2 and len(texts) == 1:  # The others' notes would say the same.
        most = 1
    for name, strays in affected[:most]:
        cells = (
            message("{text} on {place}", text=quoted(text), place=dataset.place(row))
            for row, text in strays.first
        )
        yield Note(
            plural(
                "In {name}, text was read as missing in {count:,} cell: {cells}.",
                "In {name}, text was read as missing in {count:,} cells: {cells}.",
                strays.count,
                name=quoted(name),
                cells=listed(cells, strays.count),
            ),
            doubt=True,
        )
    if rest := [name for name, _ in affected[most:]]:
        yield Note(
            message("Text was also read as missing in {names}.", names=named(rest)), doubt=True
        )


def scoring_notes(dataset: Dataset) -> Iterator[Note]:
    scales: dict[tuple[tuple[str, int], ...], list[str]] = defaultdict(list)
    for name in dataset.feature_names:
        if scoring := dataset.conventions.scorings.get(name):
            scales[tuple(scoring.items())].append(name)
    for pairs, names in scales.items():
        texts = (dataset.categories(dataset.index(name)) for name in names)
        given = {level for text in texts for level in text.levels}
        scores = [
            message("{answer} = {score}", answer=quoted(word), score=score)
            for word, score in pairs
            if word in given
        ]
        if scores:
            yield Note(
                message(
                    "The answers in {names} were scored: {scores}.",
                    names=named(names),
                    scores=reduce(with_comma, scores),
                )
            )
