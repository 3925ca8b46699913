"""Checks the same thing in many folders, side by side.

Judging keeps a Python process busy, so each job is a worker process and not a thread. A worker
makes the cases once and takes one folder after another.
"""

import gc
import math
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from msgspec.structs import replace

from pegcheck._commands.run import Prepared
from pegcheck._config.targets import Task
from pegcheck._core.interrupts import interrupts
from pegcheck._core.ledger import Ledger
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Run
from pegcheck._core.stopwatch import TICK_SECONDS, Stopwatch
from pegcheck._core.verdict import decide

_BEGUN = "begun"  # What a worker sends when it has started up and taken its task.
_GRACE_SECONDS = 10.0  # For a worker to report, once it has been told to stop.


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # It starts with Ctrl-C ignored, which would else end its imports with a traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()
        self.index = 0  # Of its task.
        self.began = self.stopped_at = math.inf

    def stop(self, now: float) -> None:
        """Ask it to report what it has. If it does not, kill it."""
        if self.stopped_at == math.inf:
            self.stopped_at = now
            self._process.terminate()
        elif now - self.stopped_at > _GRACE_SECONDS:
            self._process.kill()

    def receive(self) -> Run | str | None:
        with suppress(EOFError, OSError):
            return cast(Run | str, self.pipe.recv())
        return None

    def close(self) -> None:
        self.pipe.close()
        self._process.join(1)
        self._process.kill()
        self._process.join()


class Pool:
    """Gives every task a run. One that takes over `time_limit` seconds is stopped."""

    def __init__(self, tasks: Sequence[Task], jobs: int, time_limit: float) -> None:
        self._tasks, self._jobs, self._time_limit = tasks, jobs, time_limit
        # Wrong options are the same in every folder, so they are refused here, once.
        distinct = {id(task.options): Task(task.options, play=task.play) for task in tasks}
        prepared = {key: Prepared(task).blank for key, task in distinct.items()}
        self._blanks = [replace(prepared[id(task.options)], name=task.name) for task in tasks]
        self._runs = [replace(blank, interrupted=True) for blank in self._blanks]
        self._waiting = deque(range(len(tasks)))
        self._busy: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._clock = Stopwatch()

    def run(self, progress: Progress) -> list[Run]:
        progress.begin("folders", len(self._tasks))
        interrupts.defer()
        try:
            self._work(progress)
        finally:
            for worker in (*self._idle, *self._busy):
                worker.close()
        return self._runs

    def _work(self, progress: Progress) -> None:
        while self._waiting or self._busy:
            if interrupts.received:
                self._waiting.clear()
            while self._waiting and len(self._busy) < self._jobs:
                self._assign(self._idle.pop() if self._idle else _Worker())
            now = self._clock.seconds()
            for worker in self._busy:
                if interrupts.received or now - worker.began > self._time_limit:
                    worker.stop(now)
            ready = wait([worker.pipe for worker in self._busy], TICK_SECONDS)
            for worker in [worker for worker in self._busy if worker.pipe in ready]:
                message = worker.receive()
                if isinstance(message, str):
                    worker.began = self._clock.seconds()
                else:
                    self._collect(worker, message)
                    progress.advance(1)

    def _assign(self, worker: _Worker) -> None:
        worker.index, worker.began = self._waiting.popleft(), math.inf
        self._busy.append(worker)
        with suppress(OSError):  # Its death shows when its pipe is read.
            worker.pipe.send(self._tasks[worker.index])

    def _collect(self, worker: _Worker, received: Run | None) -> None:
        run = received or replace(self._blanks[worker.index], interrupted=True)
        cut_short, timed_out = run.interrupted, worker.stopped_at < math.inf
        if cut_short and not interrupts.received:
            run = _unfinished(run, self._time_limit if timed_out else None)
        self._runs[worker.index] = run
        self._busy.remove(worker)
        if cut_short or timed_out:
            worker.close()
        else:
            self._idle.append(worker)


def _unfinished(run: Run, time_limit: float | None) -> Run:
    reason = "the process that checked it was ended, perhaps for lack of memory"
    if time_limit:
        reason = f"it did not finish within {time_limit:g} s (see --time-limit)"
    return decide(replace(run, interrupted=False), run.ledger + Ledger(gaps=[reason]))


def _serve(pipe: Connection) -> None:
    gc.set_threshold(200_000)
    interrupts.install()
    signal.signal(signal.SIGINT, lambda *_: None)  # The main process decides when to stop.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            prepared = Prepared(pipe.recv(), is_one_of_many=True)
            pipe.send(_BEGUN)
            pipe.send(_checked(prepared))
    os._exit(0)  # Freeing the cases one by one would take a while.


def _checked(prepared: Prepared) -> Run:
    try:
        return prepared.perform(Progress(), Stop())
    except Exception as error:  # No submission may keep the others from being checked.
        return replace(prepared.blank, error=f"pegcheck itself failed on it: {error!r}")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)  # So that it stops all that it has started.
        time.sleep(_GRACE_SECONDS)
        os._exit(1)
