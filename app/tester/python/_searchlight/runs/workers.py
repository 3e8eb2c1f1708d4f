"""Does without fork. Starting Python is slow, so a worker makes one run after another, until a run ends it."""
from __future__ import annotations

import _thread
import gc
import json
import os
import signal
import subprocess
import sys
import threading
import time
from typing import Iterator

from .. import is_own
from . import Job, Program, Result, Until, read_output

PATIENCE = 2  # seconds, for a worker to start or to obey an interruption


def result_of(program: Program, until: Until, status: int | None, seconds: float) -> Result:
    with open(os.path.join(program.folder, "output"), "rb") as printed:
        output, is_whole = read_output(printed, until)
    return {"output": output, "status": status if is_whole else None, "seconds": seconds}


def run_each(program: Program, jobs: list[Job], seconds: float, until: Until) -> Iterator[Result]:
    """A worker is the program's own command again, with this tool and a request that has `jobs`."""
    command = [sys.executable, *(sys.orig_argv[1:] if hasattr(sys, "orig_argv") else sys.argv)]
    while jobs:
        with open(os.path.join(program.folder, "request.json"), "w") as request:
            json.dump({"jobs": jobs, "seconds": seconds, "until": until}, request)
        open(os.path.join(program.folder, "output"), "w").close()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              env={**os.environ, "SEARCHLIGHT_TOOL": "edited_runs"}) as worker:
            assert worker.stdout
            while jobs:
                timer = threading.Timer(PATIENCE + 4 * seconds, worker.kill)
                timer.start()
                line = worker.stdout.readline()
                is_late = timer.finished.is_set()
                timer.cancel()
                jobs = jobs[1:]
                if not line:
                    yield result_of(program, until, None if is_late else worker.wait(), seconds)
                    break
                result, goes_on = json.loads(line)
                yield result
                if not goes_on:
                    break
            worker.kill()


def attach(descriptor: int, path: str, flags: int) -> None:
    opened = os.open(path, flags | getattr(os, "O_BINARY", 0))
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


class Worker:
    def __init__(self, program: Program, seconds: float, until: Until) -> None:
        self.program = program
        self.seconds = seconds
        self.until = until
        self.fresh_globals = dict(program.globals)
        self.recursion_limit = sys.getrecursionlimit()
        self.began_in = os.getcwd()
        self.encoding = sys.stdout.encoding
        self.may_interrupt = False
        self.was_interrupted = False

    def reset(self) -> None:
        """Undoes what programs are known to change."""
        for name, module in list(sys.modules.items()):
            if name != "__main__" and is_own(getattr(module, "__file__", None) or ""):
                del sys.modules[name]
        self.program.globals.clear()
        self.program.globals.update(self.fresh_globals)
        sys.setrecursionlimit(self.recursion_limit)
        os.chdir(self.began_in)
        # A file that the last run left open must be closed before its descriptor is used again.
        sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
        gc.collect()
        self.program.is_running = False  # only now has the last of its code run
        attach(0, self.program.input, os.O_RDONLY)
        attach(1, os.path.join(self.program.folder, "output"), os.O_WRONLY | os.O_TRUNC)
        sys.stdin = open(0, encoding=self.encoding, closefd=False)
        sys.stdout = open(1, "w", buffering=1, encoding=self.encoding, closefd=False)

    def interrupt_when_due(self, ended: threading.Event) -> None:
        limit = time.process_time() + self.seconds
        while not ended.wait(0.01):
            has_printed_enough = self.until and result_of(self.program, self.until, 0, 0)["status"] is None
            if has_printed_enough or time.process_time() > limit:
                self.was_interrupted = True
                _thread.interrupt_main()

    def on_interruption(self, number: int, frame: object) -> None:
        if self.may_interrupt and self.program.is_running:
            raise KeyboardInterrupt

    def run(self, job: Job) -> Result:
        self.reset()
        self.may_interrupt, self.was_interrupted = True, False
        ended = threading.Event()
        watcher = threading.Thread(target=self.interrupt_when_due, args=[ended], daemon=True)
        watcher.start()
        began = time.perf_counter()
        try:
            status = self.program.execute(job)
            self.may_interrupt = False
        except BaseException:
            self.may_interrupt = False
            status = 1
        ended.set()
        watcher.join()
        seconds = time.perf_counter() - began
        return result_of(self.program, self.until, None if self.was_interrupted else status, seconds)

    def work(self, jobs: list[Job]) -> None:
        del os.environ["SEARCHLIGHT_TOOL"]
        signal.signal(signal.SIGINT, self.on_interruption)
        sys.addaudithook(self.program.end_at_harm)
        gc.freeze()
        with open(os.dup(1), "w", buffering=1) as report:
            for job in jobs:
                result = self.run(job)
                # A thread that is left over would disturb the next run.
                goes_on = threading.active_count() == 1
                print(json.dumps([result, goes_on]), file=report)
                if not goes_on:
                    return
