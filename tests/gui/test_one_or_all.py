"""One component and all of the variance are different choices, though 1 == 1.0."""

from pcagui.files.projects.project import open_project, save_project


def test_the_window_goes_from_one_component_to_all_and_back(iris, tmp_path):
    workspace = iris.window.workspace
    assert iris.type_in(iris["component_count"], "1").study.analysis.count == 1
    save_project(iris.study, tmp_path / "one.pcagui")
    iris.open(tmp_path / "one.pcagui")

    assert iris.type_in(iris["variance_threshold"], "100").study.analysis.count == 4
    assert (iris["component_count"].value(), workspace.unsaved) == (4, True)
    assert str(workspace.undoable) == "Components kept"
    save_project(iris.study, tmp_path / "all.pcagui")
    assert open_project(tmp_path / "all.pcagui").analysis.count == 4

    assert iris.type_in(iris["component_count"], "1").study.analysis.count == 1
    assert iris["variance_threshold"].value() == 92.46
    workspace.undo()
    assert iris.wait().study.analysis.count == 4
