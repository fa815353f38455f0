import json

from pcagui.files.examples import EXAMPLES
from pcagui.files.licences import all_licences


def install(folder, name, *fields, files=()):
    info = folder / f"{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("\n".join([f"Name: {name}", "Version: 1.0", *fields]))
    (info / "RECORD").write_text("\n".join(f"{info.name}/{file},," for file, _ in files))
    for file, text in files:
        (info / file).parent.mkdir(exist_ok=True)
        (info / file).write_text(text)


def test_what_is_needed_is_followed_to_its_end_and_extras_are_not(tmp_path):
    needs = "top>=1", "tool; extra == 'dev'", "absent; os_name == 'java'"
    install(tmp_path, "pcagui", *(f"Requires-Dist: {each}" for each in needs))
    crates = {
        "components": [{"name": "crate", "version": "2", "licenses": [{"expression": "Zlib"}]}]
    }
    files = [("COPYING", "Top's terms"), ("sboms/top.cyclonedx.json", json.dumps(crates))]
    install(tmp_path, "top", "License-Expression: MIT", "Requires-Dist: Deep.Down[x]", files=files)
    install(tmp_path, "deep_down", "Classifier: License :: OSI Approved :: BSD License")
    install(tmp_path, "tool")
    python = {"name": "python", "version": "3", "terms": "PSF", "text": "Python's terms"}
    (tmp_path / "licences.json").write_text(json.dumps([python]))
    assert [str(each) for each in all_licences([str(tmp_path)], tmp_path)[1:]] == [
        "deep_down 1.0\n\nBSD License",
        "python 3\n\nPSF\n\nPython's terms",
        "top 1.0\n\nMIT\n\nTop's terms\n\nBuilt with:\ncrate 2  Zlib",
    ]


def test_each_example_has_a_source_and_a_licence():
    paragraphs = all_licences()[0].text.split("\n\n")
    for name, example in EXAMPLES.items():
        facts = paragraphs[paragraphs.index(example.file) + 2]
        assert "Source: " in facts
        assert "Licence: " in facts
        assert ("CC BY 4.0" in facts) == (name in ("iris", "wine", "digits"))
