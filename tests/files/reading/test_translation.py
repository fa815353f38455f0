"""All that the reader says can be translated and saved, and names no command-line option."""

import re

import msgspec
import pytest
from files.reading.test_marked_cells import MARKED_NUMBERS, MISLEADING_MARKS, table_with
from files.reading.test_rows_that_are_not_data import SUBTOTALLED
from files.reading.test_samples_in_columns import ANNOTATION_NAMES, spectra, table
from files.reading.test_text_layouts import BROKEN_TABLES, SAME_TABLE
from pseudo import pseudo_language, untranslated

from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.opening import read_dataset
from pcagui.text.message import Message
from pcagui.text.notes import InputError

FILE_NAME = "table.csv"
COLLECTIONS = {
    "same table": list(SAME_TABLE.values()),
    "subtotals": ["place,x,y,z\n" + text for text in SUBTOTALLED.values()],
    "annotations": [
        *(table(names).to_csv(index=False) for names in ANNOTATION_NAMES),
        spectra(),
        spectra(shift=7),
    ],
    "marked numbers": [table_with(cell) for cell in [*dict(MARKED_NUMBERS), *MISLEADING_MARKS]],
    "broken tables": [text for text, _ in BROKEN_TABLES],
}


def all_that_is_said(origin):
    """The progress stages, then the notes or the error, and the titles of their remedies."""
    said = []
    try:
        dataset = read_dataset(origin, lambda stage, _: said.append(stage))
        dataset.require_numbers()
    except InputError as error:
        return [*said, error.message, *(remedy.title for remedy in error.remedies)]
    notes = dataset_notes(dataset)
    return said + [n.message for n in notes] + [n.remedy.title for n in notes if n.remedy]


def foreign_words(said, content):
    """The file's own text stands in quotes. "sample" is what a transposed file's corner becomes."""

    def unless_own(quotation):
        words = re.findall("[A-Za-z]+", quotation[0])
        return " ".join(word for word in words if word not in content and word != "sample")

    return untranslated(re.sub("“[^“”]*”", unless_own, said), [FILE_NAME])


@pytest.mark.parametrize("transpose", [False, True])
@pytest.mark.parametrize("contents", COLLECTIONS.values(), ids=COLLECTIONS)
def test_no_note_or_error_has_an_untranslated_word(tmp_path, contents, transpose):
    origin = Origin(tmp_path / FILE_NAME, ReadOptions(transpose=transpose))
    for content in contents:
        origin.path.write_bytes(content.encode())
        for said in all_that_is_said(origin):
            assert isinstance(said, Message)
            assert not re.search("--[a-z]", str(said))
            msgspec.json.encode(said)  # Refuses a numpy scalar, as saving a project would.
            with pseudo_language():
                assert not foreign_words(str(said), content), str(said)
