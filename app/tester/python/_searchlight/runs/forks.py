"""Gives each run a fork of its own."""
from __future__ import annotations

import os
import signal
import sys
from typing import Iterator

from . import Job, Program, Result, Until, read_output


def run(program: Program, job: Job, seconds: float, until: Until) -> Result:
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            os.dup2(os.open(program.input, os.O_RDONLY), 0)
            os.dup2(writing, 1)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            signal.setitimer(signal.ITIMER_REAL, 1 + 4 * seconds)
            sys.addaudithook(program.end_at_harm)
            os._exit(program.execute(job))
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading, "rb") as pipe:
        output, is_whole = read_output(pipe, until)
    os.kill(child, signal.SIGKILL)
    _, status, usage = os.wait4(child, 0)
    return {"output": output, "status": os.WEXITSTATUS(status) if is_whole and os.WIFEXITED(status) else None,
            "seconds": usage.ru_utime + usage.ru_stime}


def run_each(program: Program, jobs: list[Job], seconds: float, until: Until) -> Iterator[Result]:
    return (run(program, job, seconds, until) for job in jobs)
