"""Each catalogue is whole, up to date and compiled. `make translations` helps to make it so."""

import gettext
import io
import re

import pytest
from catalogues import TRANSLATED, catalogue_of, compiled, path_of, template

from pcagui.files.export.figures.wrapping import wrapped
from pcagui.text.message import PLACEHOLDER, in_context

OF_ARGPARSE = re.compile(r"%(?:\(\w+\))?[sr]\b")
CHINESE = "[\u4e00-\u9fff]"


@pytest.fixture(scope="module", params=TRANSLATED)
def entries(request):
    return [entry for entry in catalogue_of(request.param) if entry.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def pairs(entries):
    """Each translation, with the English form that has every placeholder."""
    return [(forms(entry.id)[-1], text) for entry in entries for text in forms(entry.string)]


def test_no_entry_is_missing_or_stale(entries):
    wanted = {(entry.context, entry.id) for entry in template() if entry.id}
    assert {(entry.context, entry.id) for entry in entries} == wanted
    assert [entry.id for entry in entries if entry.fuzzy or not all(forms(entry.string))] == []


def test_placeholders_and_menu_keys_are_kept(entries):
    def marks(text):
        keys = {key.lower() for key in re.findall(r"&(\w)", text)}
        return set(PLACEHOLDER.findall(text)), set(OF_ARGPARSE.findall(text)), len(keys)

    assert [english for english, text in pairs(entries) if marks(english) != marks(text)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(language):
    def texts(data):
        return {
            id: text
            for id, text in gettext.GNUTranslations(io.BytesIO(data))._catalog.items()
            if id
        }

    stored = path_of(language).with_suffix(".mo").read_bytes()
    assert texts(stored) == texts(compiled(catalogue_of(language)))


def test_chinese_has_chinese_punctuation_and_the_glossary_s_words():
    texts = pairs(entry for entry in catalogue_of("zh") if entry.id)
    assert [text for _, text in texts if re.search(f"{CHINESE}[,.;:?!]", text)] == []
    texts = [(PLACEHOLDER.sub("", english), text) for english, text in texts if "√λ" not in text]
    texts = [(english, text) for english, text in texts if "varimax of" not in english]
    glossary = {
        "biplot": "双标图",
        "scree plot": "碎石图",
        "loading": "载荷",
        "eigenvalue": "特征值",
    }
    for word, term in glossary.items():
        assert [
            text for english, text in texts if word in english.lower() and term not in text
        ] == []


def test_a_context_is_never_shown():
    assert str(in_context("of an axis", "Range")) == "Range"


@pytest.mark.parametrize("width", range(8, 24))
def test_no_line_of_chinese_starts_or_ends_with_the_wrong_mark(width):
    text = "箭头为单位特征向量（已缩放），显示“花瓣长度”等 15 个变量；椭圆包含 95% 的数据。"
    lines = wrapped(text, width, len)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, lines)) <= width
    assert not any(line[0] in "，。；）”%" or line[-1] in "（“" for line in lines)
