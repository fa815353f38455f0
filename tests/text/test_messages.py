import ast
import re
import sys
from pathlib import Path

import pytest
from pseudo import pseudo_language, untranslated

import pcagui
from pcagui.text.message import PLACEHOLDER, Message, message, plural
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import RowNoun, named, numbered

QUOTE = '"' if sys.platform == "win32" else "'"
TEMPLATES = {"message": 1, "tr": 1, "plural": 2}


def calls():
    for path in Path(pcagui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in TEMPLATES:
                yield f"{path.parent.name}/{path.name}:{node.lineno}", node


def test_every_message_can_be_extracted_and_has_its_values():
    for place, call in calls():
        templates = call.args[: TEMPLATES[call.func.id]]
        assert all(isinstance(each, ast.Constant) for each in templates), place
        used = {match[1] for each in templates for match in PLACEHOLDER.finditer(each.value)}
        given = {keyword.arg for keyword in call.keywords}
        assert used - {"count"} == given - {"count"}, place


def test_only_the_command_line_names_an_option():
    for place, call in calls():
        if not place.startswith("cli/"):
            assert not re.search("--[a-z]", call.args[0].value), f"{place} needs a remedy"


def test_words_are_chosen_when_a_message_is_shown():
    said = plural(
        "{count:,} gap on {place}.",
        "{count:,} gaps on {place}.",
        1200,
        place=numbered(RowNoun.LINE, [3, 8, 9]),
    )
    assert str(said) == "1,200 gaps on lines 3, 8 and 9."
    with pseudo_language():
        assert "1,200" in str(said)
        assert not untranslated(str(said))


def test_a_users_text_is_never_a_template():
    assert str(message("In {names}.", names=named(["{names}", "{0.__class__}"]))) == (
        "In “{names}” and “{0.__class__}”."
    )
    assert str(Message("{a.__class__} {a:999999}", {"a": 1})) == "{a.__class__} {a:999999}"


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        ({"header": False}, "--no-header"),
        ({"na": ("-999",)}, "--na=-999"),
        ({"label": ("a b", "c")}, f"--label {QUOTE}a b{QUOTE} --label c"),
        ({"skip_rows": 4}, "--skip-rows 4"),
    ],
)
def test_a_remedy_is_worded_as_options(options, typed):
    error = InputError(message("No."), remedy(message("Mend"), **options))
    assert (str(error.message), str(error)) == ("No.", f"No. [Mend: {typed}]")
