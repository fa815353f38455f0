"""An error's remedies are buttons on the banner, and the window never names an option."""

import pytest

from pcagui.files.reading import opening
from pcagui.gui.dialogs.import_settings import ImportSettings
from pcagui.text.message import message
from pcagui.text.notes import InputError, remedy


@pytest.fixture
def refused(app, tmp_path, monkeypatch):
    """Opens a file that is refused, with these remedies, unless its first line is skipped."""
    read = opening.read_afresh

    def open_with(*remedies):
        def refusing(origin, progress):
            if origin.options.skip_rows != 1:
                raise InputError(message("No."), *remedies)
            return read(origin, progress)

        monkeypatch.setattr(opening, "read_afresh", refusing)
        (tmp_path / "t.csv").write_text("p,q\na,b\n1.5,2\n3,1\n4,8\n")
        return app.open(tmp_path / "t.csv")

    return open_with


def offers(app):
    return [offer.objectName() for offer in app.window.banner.offers]


def test_a_value_is_applied_to_the_file_that_failed(iris, refused):
    app = refused(remedy(message("Skip it"), skip_rows=1))
    assert app.problem == "t.csv was not opened. No."
    assert offers(app) == ["remedy_skip_rows", "import_settings"]
    assert app.press("remedy_skip_rows").study.dataset.feature_names == ["a", "b"]
    assert app.problem is None


def test_a_choice_is_left_to_import_settings(refused):
    app = refused(remedy(message("Say how many"), skip_rows=None))
    assert app.control("import_settings").text() == "Say how many"
    dialog = app.press("import_settings").window.findChild(ImportSettings)
    app["skip_rows"].setValue(1)
    assert app.wait().press("open", dialog).study.dataset.feature_names == ["a", "b"]


def test_what_only_the_command_line_has_is_not_offered(refused):
    app = refused(remedy(message("Hold it"), stream=False, skip_rows=1))
    assert offers(app) == ["import_settings"]
    assert "--" not in app.texts()


def test_a_failure_of_other_work_has_its_link_too(iris):
    remedies = remedy(message("Hold it"), stream=False), remedy(message("Scale"), scale="unit")
    iris.window.exporter.worker.failed.emit(InputError(message("No."), *remedies))
    assert (iris.problem, offers(iris)) == ("No.", ["remedy_scale"])
    assert iris.press("remedy_scale").picked("scale") == "unit"
