"""Slow work on a thread of its own, with progress and cancel."""

import logging
from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QThread, Signal

from rules.core.errors import InputError
from rules.core.words import capital

Work = Callable[[Callable[[int, int], None], Callable[[], bool]], object]

_TELL_EVERY = 0.04


class _Thread(QThread):
    advanced = Signal(int, int)

    def __init__(self, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self.work = work
        self.result: object = None
        self.problem = ""
        self._told = 0.0

    def run(self) -> None:
        try:
            self.result = self.work(self._progress, self.isInterruptionRequested)
        except InputError as error:
            self.problem = capital(str(error))
        except Exception as bug:
            logging.getLogger(__name__).exception("a job failed")
            self.problem = f"That failed because of a fault in Affray ({type(bug).__name__}: {bug})"

    def _progress(self, done: int, total: int) -> None:
        if (now := monotonic()) - self._told > _TELL_EVERY or done == total:
            self._told = now
            self.advanced.emit(done, total)


class Job(QObject):
    """One piece of work at a time. The work is handed `progress` and `cancelled`."""

    advanced = Signal(int, int)
    done = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: _Thread | None = None

    @property
    def running(self) -> bool:
        return self._current is not None

    def start(self, work: Work) -> None:
        self.abandon()
        self._current = thread = _Thread(work, self)
        thread.advanced.connect(self._advance, Qt.ConnectionType.QueuedConnection)
        thread.finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        thread.start()

    def stop(self) -> None:
        """Ask the work to end early; `done` still brings what it has."""
        if self._current:
            self._current.requestInterruption()

    def abandon(self) -> None:
        """Stop the work, and hear no more of it."""
        self.stop()
        self._current = None

    def close_down(self) -> None:
        self.abandon()
        for thread in self.findChildren(_Thread):
            thread.wait()

    def _advance(self, done: int, total: int) -> None:
        if self._current and self.sender() is self._current:
            self.advanced.emit(done, total)

    def _finish(self) -> None:
        thread = self.sender()
        if not isinstance(thread, _Thread):
            return
        thread.wait()
        thread.deleteLater()
        if thread is self._current:
            self._current = None
            if thread.problem:
                self.failed.emit(thread.problem)
            else:
                self.done.emit(thread.result)
