"""The bar that shows a map or a picture being brought in, off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from desktop_app import theme
from desktop_app.importers.pictures import Cancelled, Progress
from desktop_app.widgets.basics import button, label, row
from rules.core.errors import InputError
from rules.core.words import shortened

T = TypeVar("T")

_importer = ThreadPoolExecutor(1, "import")


@dataclass
class _Job:
    name: str
    done: Callable[[Any], object]
    future: Future[Any] = field(init=False)
    share: float = 0
    cancelled: bool = False

    def report(self, share: float) -> None:
        """Called on the importer's thread."""
        if self.cancelled:
            raise Cancelled
        self.share = share


class ImportBar(QWidget):
    """Imports wait their turn, and the bar is hidden while there are none."""

    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._jobs: list[_Job] = []
        self._name = label()
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Progress of the import")
        layout = row(self._name, self._progress, button("Cancel", self.cancel), margin=theme.TIGHT)
        layout.setContentsMargins(theme.GAP, theme.TIGHT, theme.GAP, theme.TIGHT)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._poll = QTimer(self, interval=40)
        self._poll.timeout.connect(self._look)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.cancel)
        self.hide()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start(self, path: Path, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        job = _Job(shortened(path.name), done)
        job.future = _importer.submit(work, job.report)
        self._jobs.append(job)
        self._poll.start()
        self._show()

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancelled = True
            job.future.cancel()
        self._jobs = []
        self._show()

    def _look(self) -> None:
        job = self._jobs.pop(0) if self._jobs and self._jobs[0].future.done() else None
        self._show()
        if job:
            try:
                result = job.future.result()
            except InputError as error:
                self.failed.emit(f"{job.name}: {error}")
            else:
                job.done(result)

    def _show(self) -> None:
        self.setVisible(self.busy)
        if self._jobs:
            self._name.setText(f"Opening {self._jobs[0].name}")
            self._progress.setValue(round(self._jobs[0].share * 100))
        else:
            self._poll.stop()
