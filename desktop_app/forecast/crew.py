"""Sharing the fights of a forecast among processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from time import perf_counter

from desktop_app.forecast.bout import Bout, fight_out
from rules.core.state import AnyEncounter

# Seconds of work still to do that are worth one more process.
WORTH_A_PROCESS = 0.5
_TRIAL = 0.05  # seconds of fighting before that is judged
_IN_HAND = 8  # fights that a helper holds, so that it never waits for the next
_POLL = 0.05
_MOST_PROCESSES = 60  # Windows waits on at most 63 pipes


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def bouts(
    start: AnyEncounter, runs: int, seed: int, workers: int, cancelled: Callable[[], bool], *, aside: bool
) -> Iterator[Bout]:
    """Each of the fights once, in no set order. This process is one of the `workers`, unless `aside`."""
    crew = _Crew(start, seed, runs)
    began, done, judged = perf_counter(), 0, aside
    try:
        if aside:
            crew.hire(min(workers, 1 + runs // (4 * _IN_HAND)))
        while done < runs and not cancelled():
            if not judged and done > 1 and (spent := perf_counter() - began) > _TRIAL:
                judged = True
                crew.hire(min(workers - 1, int(spent / done * (runs - done) / WORTH_A_PROCESS)))
            watching = aside and bool(crew.helpers)
            finished = crew.collect(_POLL if watching else 0)
            if not watching and (number := crew.claim()) is not None:
                finished.append(fight_out(start, seed, number))
            done += len(finished)
            yield from finished
    finally:
        crew.dismiss()


class _Helper:
    def __init__(self, start: AnyEncounter, seed: int) -> None:
        context = get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.in_hand: set[int] = set()
        self.process = context.Process(target=_serve, args=(theirs, start, seed), daemon=True)
        with theirs:
            self.process.start()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class _Crew:
    """A helper that dies, or never starts, only hands its fights back."""

    def __init__(self, start: AnyEncounter, seed: int, runs: int) -> None:
        self.start, self.seed = start, seed
        self.waiting = deque(range(runs))
        self.helpers: list[_Helper] = []

    def hire(self, count: int) -> None:
        with suppress(OSError):
            for _ in range(min(count, _MOST_PROCESSES)):
                self.helpers.append(_Helper(self.start, self.seed))

    def claim(self) -> int | None:
        """A fight for this process. At the end it takes them back from the helpers rather than wait."""
        if self.waiting:
            return self.waiting.popleft()
        for helper in self.helpers:
            if helper.in_hand:
                helper.in_hand.remove(last := max(helper.in_hand))
                return last
        return None

    def collect(self, timeout: float) -> list[Bout]:
        finished = []
        ready = wait([helper.pipe for helper in self.helpers], timeout) if self.helpers else []
        for helper in list(self.helpers):
            try:
                while helper.pipe in ready and helper.pipe.poll():
                    number, bout = helper.pipe.recv()
                    if number in helper.in_hand:
                        helper.in_hand.remove(number)
                        finished.append(bout)
                while self.waiting and len(helper.in_hand) < _IN_HAND:
                    helper.in_hand.add(number := self.waiting.popleft())
                    helper.pipe.send(number)
            except (EOFError, OSError):
                self.waiting.extend(helper.in_hand)
                self.helpers.remove(helper)
                helper.stop()
        return finished

    def dismiss(self) -> None:
        for helper in self.helpers:
            helper.stop()


def _serve(pipe: Connection, start: AnyEncounter, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    with suppress(EOFError, OSError):
        while True:
            number = pipe.recv()
            pipe.send((number, fight_out(start, seed, number)))
