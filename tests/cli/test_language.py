"""`--language zh` changes what people read, and nothing that programs do."""

import json
import re
import unicodedata

import pytest
from pypdf import PdfReader

from pcagui.cli import main
from pcagui.files.examples import RESOURCES
from pcagui.files.languages import use_language
from pcagui.files.projects.project import open_project

IRIS = str(RESOURCES / "examples" / "iris.csv")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fit(capsys, *options, language="zh"):
    assert main(["fit", IRIS, *options, "--language", language]) == 0
    return capsys.readouterr()


def test_keys_and_headings_stay(capsys, tmp_path):
    results = {}
    for language in "en", "zh":
        options = "--json", f"--variance-table={language}.csv", f"--loadings={language}-l.csv"
        results[language] = json.loads(fit(capsys, *options, language=language).out)
    assert results["zh"].pop("notes") == ["“species”是文字，已作为标签。"]
    assert results["zh"] == {key: value for key, value in results["en"].items() if key != "notes"}
    for name in ".csv", "-l.csv":
        assert (tmp_path / f"zh{name}").read_bytes() == (tmp_path / f"en{name}").read_bytes()


def test_the_system_s_language_is_not_followed(capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert main(["fit", IRIS]) == 0
    assert "holds text" in capsys.readouterr().err


def test_the_printed_table_lines_up(capsys):
    _, heading, *_, last, _ = fit(capsys).out.splitlines()
    assert "累计贡献率" in heading
    assert sum(1 + (unicodedata.east_asian_width(c) == "W") for c in heading) == len(last)


def test_errors(capsys):
    assert main(["fit", "absent.csv", "--language=zh"]) == 2
    assert "不存在" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["fit", IRIS, "--language", "zh", "--components"])
    assert "错误：参数 --components：需要一个值" in capsys.readouterr().err


def test_an_unknown_language_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["fit", IRIS, "--language", "xx"])
    assert "--language" in capsys.readouterr().err


def test_a_figure_has_its_glyphs_and_its_chinese_name(capsys):
    assert "字体" not in fit(capsys, "--figure", "scree=碎石图 一.pdf").err
    page = PdfReader("碎石图 一.pdf").pages[0]
    assert "碎石图" in page.extract_text().replace(" ", "").replace("\n", "")
    for font in page["/Resources"]["/Font"].values():
        font = font.get_object()
        described = font["/DescendantFonts"][0].get_object() if "/DescendantFonts" in font else font
        assert "/CharProcs" in font or "/FontFile2" in described["/FontDescriptor"]


def test_the_report(capsys, tmp_path):
    fit(capsys, "--scale", "unit", "--report", "报告.html")
    page = (tmp_path / "报告.html").read_text("utf-8")
    assert '<html lang="zh-Hans">' in page
    assert re.search("对 150 个样本的 4 个变量进行主成分分析。各变量经标准化", page)


@pytest.mark.parametrize(("saved", "opened", "words"), [("zh", "en", "text"), ("en", "zh", "文字")])
def test_a_project_opens_in_the_other_language(capsys, tmp_path, saved, opened, words):
    fit(capsys, "--save", "p.pcagui", language=saved)
    use_language(opened)
    [note] = open_project(tmp_path / "p.pcagui").analysis.notes
    assert words in str(note.message)
