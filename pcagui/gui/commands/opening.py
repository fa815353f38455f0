"""Every way that a table gets into the window."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from pcagui.core.basics import Progress
from pcagui.core.memory_limit import TooLargeError
from pcagui.data.dataset import Dataset
from pcagui.data.names import natural_order
from pcagui.data.origin import Files, Origin, is_project, name_of, one_or_several, paths_of
from pcagui.data.read_options import ReadOptions
from pcagui.files.checksum import project_checksum
from pcagui.files.examples import EXAMPLES, RESOURCES
from pcagui.files.head_start import HeadStart, is_large
from pcagui.gui.dialogs.file_dialogs import ask_for_files, ask_for_folder, ask_to_open
from pcagui.gui.dialogs.import_settings import ImportSettings
from pcagui.gui.panels.status import Banner, Offer
from pcagui.gui.remedy_links import can_apply, changes_the_reading, link_id, needs_a_choice
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Opener, Workspace
from pcagui.gui.widgets import menu_text
from pcagui.study.cut import Cut
from pcagui.study.history import Document
from pcagui.study.plan import MOST_GROUPS_UNASKED, Plan, natural_colour
from pcagui.study.recipe import Recipe
from pcagui.study.remedies import is_about_reading, with_options
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import Text, message, plural, tr
from pcagui.text.notes import InputError, Remedy
from pcagui.text.wording import paragraph

SAMPLE_ROWS = 200_000
NO_SOURCE = message("This table was handed over by a script, so there is no file to read again.")


class Importer(QObject):
    def __init__(
        self, window: QWidget, workspace: Workspace, preferences: Preferences, banner: Banner
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._preferences = preferences
        self._banner = banner
        self.head_start: HeadStart | None = None
        self._attempt: Origin | None = None
        self._may_offer_settings = False
        self._after_opening: Callable[[], None] | None = None
        workspace.opened.connect(self._on_opened)
        workspace.worker.failed.connect(self._on_failed)
        workspace.worker_added.connect(lambda worker: worker.failed.connect(self._report))

    def choose_file(self) -> None:
        title = message("Open a table or a project")
        ask_for_files(self._window, title, self._preferences.folder, self.open_file)

    def choose_folder(self) -> None:
        title = message("Open a folder as one table")
        ask_for_folder(self._window, title, self._preferences.folder, self.open_file)

    def list_recent_files(self, menu: QMenu) -> None:
        menu.clear()
        for files in self._preferences.recent_files:
            shown = paths_of(files)[0].parent / name_of(files)
            menu.addAction(menu_text(str(shown)), partial(self.open_file, files))
        if menu.isEmpty():
            menu.addAction(tr("No files yet")).setEnabled(False)

    def open_file(self, files: Files) -> None:
        files = one_or_several([path.absolute() for path in paths_of(files)])
        if isinstance(files, Path) and is_project(files):
            self._start(None, partial(_read_project, files))
        else:
            self.open(Origin(files))

    def recover(
        self, make: Callable[[Progress], Plan], project: Path | None, then: Callable[[], None]
    ) -> None:
        self._start(None, lambda progress: (make(progress), Document(None, project)))
        self._after_opening = then

    def open_example(self, name: str) -> None:
        example = EXAMPLES[name]
        cut = Cut(example.keep) if example.keep else Cut()
        self.open(example.origin, View(image_shape=example.image_shape), cut, example.recipe)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and (files := files_in(data)):
            self.open_file(files)
        elif data and data.text().strip():
            self.open(Origin(data.text()))
        else:
            self._banner.report(
                message("The clipboard is empty. Copy some cells in a spreadsheet first.")
            )

    def open(
        self, origin: Origin, view: View = View(), cut: Cut = Cut(), recipe: Recipe = Recipe()
    ) -> None:
        ahead, self.head_start = self.head_start, None
        if ahead and ahead.origin != origin:
            ahead = None

        def whole(progress: Progress) -> tuple[Plan, Document]:
            dataset = ahead.dataset() if ahead and ahead.is_whole else None
            found = _read(origin, progress) if dataset is None else (dataset, origin)
            return _first_plan(*found, view, cut, recipe)

        def provisional() -> Plan | None:
            dataset = ahead.dataset() if ahead else _glimpse(origin)
            return None if dataset is None else _first_plan(dataset, None, view, cut, recipe)[0]

        self._start(origin, whole, provisional if is_large(origin) else None, is_new_table=True)

    def open_dataset(
        self, make: Callable[[Progress], Dataset], origin: Origin | None = None
    ) -> None:
        self._start(origin, lambda progress: _first_plan(make(progress), origin), is_new_table=True)

    def reread(self, **changes: Any) -> None:
        """Read the source again, with these reading options changed and all else kept."""
        if origin := self._current_origin():
            self._reopen(replace(origin, options=origin.options.amended(changes)))

    def join_labels(self) -> None:
        def join(path: Path) -> None:
            self.reread(join=(str(path),))

        if self._current_origin():
            ask_to_open(
                self._window, message("Join labels by row name"), self._preferences.folder, join
            )

    def add_new_rows(self) -> None:
        def add(path: Path) -> None:
            if not (plan := self._workspace.plan):
                return

            def with_rows(progress: Progress) -> tuple[Plan, None]:
                from pcagui.files.reading.opening import read_new_rows

                options = plan.origin.options if plan.origin else ReadOptions()
                new_rows = read_new_rows(path, options, plan.dataset, progress)
                return plan.with_new_rows(new_rows, path), None

            self._start(None, with_rows)

        ask_to_open(self._window, message("Project new rows"), self._preferences.folder, add)

    def edit_settings(self, origin: Origin | None = None) -> None:
        if origin := origin or self._current_origin():
            for dialog in self._window.findChildren(ImportSettings):
                dialog.close()
            ImportSettings(self._window, origin, self._reopen).show()

    def apply_remedy(self, remedy: Remedy, plan: Plan | None = None) -> None:
        """To the present plan, unless the remedy is for one that could not be fitted."""
        plan = plan or self._workspace.plan
        if needs_a_choice(remedy):
            self.edit_settings()
        elif is_about_reading(remedy, plan):
            self.reread(**remedy.options)
        elif plan:
            self._workspace.request(with_options(plan, remedy.options))

    def _current_origin(self) -> Origin | None:
        plan = self._workspace.plan
        if plan and plan.origin is None:
            self._banner.report(NO_SOURCE)
        return plan.origin if plan else None

    def _is_open(self, origin: Origin) -> bool:
        plan = self._workspace.plan
        return bool(plan and plan.origin and plan.origin.source == origin.source)

    def _reopen(self, origin: Origin) -> None:
        plan = self._workspace.plan
        if plan and self._is_open(origin):
            self._start(origin, lambda progress: (plan.reread(*_read(origin, progress)), None))
        else:
            self.open(origin)
            self._may_offer_settings = False

    def _start(
        self,
        origin: Origin | None,
        make: Opener,
        provisional: Callable[[], Plan | None] | None = None,
        *,
        is_new_table: bool = False,
    ) -> None:
        self._attempt = origin
        self._may_offer_settings = is_new_table
        self._after_opening = None
        self._workspace.open(make, provisional)

    def _on_opened(self) -> None:
        study, document = self._workspace.study, self._workspace.document
        assert study is not None and document is not None
        if self._after_opening:
            self._after_opening()
        origin = study.plan.origin
        paths = (document.path,) if document.path else origin.paths if origin else ()
        if paths and not paths[0].is_relative_to(RESOURCES):
            self._preferences.add_recent(one_or_several(paths))
        remedies = (note.remedy for note in study.dataset.reading_notes if note.doubt)
        is_doubtful = any(remedy and changes_the_reading(remedy) for remedy in remedies)
        if self._may_offer_settings and is_doubtful and origin:
            self.edit_settings()

    def _on_failed(self, error: InputError) -> None:
        if not self._workspace.opening:
            self._report(error)
        elif self._attempt is None:
            self._banner.report(error.message)
        else:
            self._report_failed_opening(self._attempt, error)

    def _report(self, error: InputError) -> None:
        """The remedies are for the plan that failed, though the controls then go back."""
        plan = self._workspace.plan
        offers = [
            Offer(link_id(remedy), remedy.title, partial(self._accept, remedy, plan))
            for remedy in error.remedies
            if plan and can_apply(remedy)
        ]
        self._banner.report(error.message, *offers)

    def _accept(self, remedy: Remedy, plan: Plan) -> None:
        self._banner.hide()
        self.apply_remedy(remedy, plan)

    def _report_failed_opening(self, origin: Origin, error: InputError) -> None:
        if self._is_open(origin):
            outcome = message("Nothing was changed.")
        else:
            outcome = message("{table} was not opened.", table=origin.title)
        self._banner.report(paragraph(outcome, error.message), *self._ways_out(origin, error))

    def _ways_out(self, origin: Origin, error: InputError) -> Iterator[Offer]:
        is_read_whole = origin.options.transpose or origin.options.widen or origin.has_several_files
        if isinstance(error, TooLargeError) and not is_read_whole:
            yield self._offer_a_sample(origin)
            return
        if not all(map(os.path.exists, origin.paths)):
            return
        settings_title: Text = message("Import settings…")
        for remedy in filter(changes_the_reading, error.remedies):
            if not needs_a_choice(remedy):
                with suppress(InputError):  # It may not go with the options that were tried.
                    mended = replace(origin, options=origin.options.amended(remedy.options))
                    yield Offer(link_id(remedy), remedy.title, partial(self._reopen, mended))
            elif "sample" not in remedy.options:  # Import settings has no control for that.
                settings_title = remedy.title
        yield Offer("import_settings", settings_title, partial(self.edit_settings, origin))

    def _offer_a_sample(self, origin: Origin) -> Offer:
        """If a sample was itself too large, one of a tenth of its size."""
        tried = origin.options.sample
        count = max(2, tried // 10) if tried else SAMPLE_ROWS
        sample = replace(origin, options=replace(origin.options, sample=count))
        text = plural("Open {count:,} random row", "Open {count:,} random rows", count)
        return Offer("open_sample", text, partial(self.open, sample))


def files_in(data: QMimeData) -> tuple[Path, ...]:
    """In the order of their names, since that of a drag is by chance."""
    names = (url.toLocalFile() for url in data.urls() if url.isLocalFile())
    return tuple(map(Path, sorted(names, key=natural_order)))


def _first_plan(
    dataset: Dataset,
    origin: Origin | None,
    view: View = View(),
    cut: Cut = Cut(),
    recipe: Recipe = Recipe(),
) -> tuple[Plan, Document]:
    label = natural_colour(dataset)
    evaluated = label if label and _has_classes(dataset, label) else None
    plan = Plan(dataset, origin, recipe, cut, replace(view, colour=label, evaluated=evaluated))
    return plan, Document(plan)


def _has_classes(dataset: Dataset, label: str) -> bool:
    """Whether it is worth predicting unasked. A measured number is not."""
    classes = len(dataset.categories(dataset.index(label)).levels)
    return 1 < classes <= min(MOST_GROUPS_UNASKED, len(dataset) // 2)


def _read(origin: Origin, progress: Progress) -> tuple[Dataset, Origin]:
    # Imported here, in the worker, so that the window is up before polars has loaded.
    from pcagui.files.reading.opening import read_afresh

    return read_afresh(origin, progress)


def _glimpse(origin: Origin) -> Dataset | None:
    from pcagui.files.reading.glimpse import glimpse

    return glimpse(origin)


def _read_project(path: Path, progress: Progress) -> tuple[Study, Document]:
    from pcagui.files.projects.project import open_project

    # First, so that a save during the reading counts as a change.
    checksum = project_checksum(path)
    study = open_project(path, progress)
    return study, Document(study.plan, path, checksum)
