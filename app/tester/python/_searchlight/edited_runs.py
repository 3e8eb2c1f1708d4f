"""Runs a program many times, each time in a process of its own and with one edit that exists only in memory.

The request has these fields, and each result is a line of JSON.

    edits    What to run. Without it, the results are the unchanged run and then the edits that are worth a try.
    seconds  How much processor time a run may take.
    until    Null, or a line of output and a count. A run is ended once it has printed that many lines like that one.
    since    The same, or null. The edits of lines that run only after that are marked as `late`.
    values   The puzzle's own numbers and words, which an edit may put in.
    job      Only where there is no fork: this process is itself one run, and this is its job.
"""
from __future__ import annotations

import ast
import contextlib
import importlib.util
import json
import os
import re
import signal
import sys
import threading
import time
import warnings
from types import CodeType, FrameType
from typing import IO, Any, Dict, Iterator, NoReturn, Optional

from . import Compiler, compile_own_modules, is_own, on_main, open_results, short_name, text_of

KEPT_AT_EACH_END = 4096  # bytes of a run's output
# An edit can make a program do what its author never meant. So a run ends at any audited event but these.
HARMLESS = re.compile(r"import|exec|compile|(builtins|object|marshal|code|function|array|glob|pathlib|gc|_thread|sys"
                      r"|time|resource)\..*|os\.(listdir|scandir|walk|chdir)|cpython\..*")
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
OUT_OF_TIME = 124  # the status of a run that has used up its time

Job = Dict[str, Any]
Until = Optional[Dict[str, Any]]


def edited(path: str, edit: dict[str, Any] | None) -> str:
    """A line is known by its text and by how many equal ones precede it, since an input in the source moves lines."""
    lines = text_of(path).split("\n")
    if edit and edit["path"] == path:
        places = [[i for i, line in enumerate(lines) if line == each["old"]][each["nth"]] for each in edit["lines"]]
        for place, each in zip(places, edit["lines"]):
            lines[place] = each["new"]
    return "\n".join(lines)


def import_libraries(path: str, known: set[str]) -> None:
    """This is done once, and not in each run."""
    known.add(path)
    for statement in ast.parse(text_of(path)).body:
        names = [alias.name for alias in statement.names] if isinstance(statement, ast.Import) else []
        if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names = [statement.module]
        for name in names:
            with contextlib.suppress(Exception):
                spec = importlib.util.find_spec(name.partition(".")[0])
                if spec and spec.origin and not is_own(spec.origin):
                    importlib.import_module(name)
                elif spec and spec.origin and spec.origin not in known:
                    import_libraries(spec.origin, known)


def end_at_harm(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        is_harmless = not arguments[2] & WRITING or arguments[0] in (1, 2)  # a program may reopen its own output
    else:
        is_harmless = HARMLESS.fullmatch(event) is not None
    if not is_harmless:
        os._exit(1)


def shape_of(line: str) -> str:
    """What stays of a line of output without its numbers, paths and colours."""
    return re.sub(r"\x1b\[[\d;]*m|[^a-z]", "", line)


def read_output(pipe: IO[bytes], until: Until) -> tuple[str, bool]:
    wanted, count = (shape_of(until["line"]), until["count"]) if until else (None, 1)
    output = bytearray()
    for line in pipe:
        output += line.replace(b"\r\n", b"\n")
        if len(output) > 4 * KEPT_AT_EACH_END:
            output[KEPT_AT_EACH_END:-KEPT_AT_EACH_END] = b"\n"
        count -= shape_of(line.decode(errors="replace")) == wanted
        if count == 0:
            break
    return output.decode(errors="replace"), count > 0


class Program:
    """A job says how to change it for one run: by an `edit`, or by the `notes` of a survey."""

    def __init__(self, main: FrameType, folder: str) -> None:
        self.path = os.path.abspath(main.f_code.co_filename)
        self.globals = main.f_globals
        # Standard input may be a pipe, which only one run could read.
        self.input = os.path.join(folder, "input")
        self.folder = folder

    def run(self, job: Job, seconds: float, until: Until) -> dict[str, object]:
        return (self.run_in_fork if hasattr(os, "fork") else self.run_in_new_python)(job, seconds, until)

    def run_in_fork(self, job: Job, seconds: float, until: Until) -> dict[str, object]:
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            try:
                os.dup2(os.open(self.input, os.O_RDONLY), 0)
                os.dup2(writing, 1)
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                signal.setitimer(signal.ITIMER_PROF, seconds)
                signal.setitimer(signal.ITIMER_REAL, 1 + 4 * seconds)
                self.execute(job)
            finally:
                os._exit(1)
        os.close(writing)
        with open(reading, "rb") as pipe:
            output, is_whole = read_output(pipe, until)
        os.kill(child, signal.SIGKILL)
        _, status, usage = os.wait4(child, 0)
        return {"output": output, "status": os.WEXITSTATUS(status) if is_whole and os.WIFEXITED(status) else None,
                "seconds": usage.ru_utime + usage.ru_stime}

    def run_in_new_python(self, job: Job, seconds: float, until: Until) -> dict[str, object]:
        """Windows has no fork. There the program is started again, and finds its job in a file."""
        import subprocess  # it is slow to import, and each of the runs imports this module

        with open(os.path.join(self.folder, "request.json"), "w") as request:
            json.dump({"job": job, "seconds": seconds}, request)
        arguments = sys.orig_argv[1:] if hasattr(sys, "orig_argv") else sys.argv
        began = time.monotonic()
        with open(self.input, "rb") as text, subprocess.Popen(
                [sys.executable, *arguments], stdin=text, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                env={**os.environ, "SEARCHLIGHT_TOOL": "edited_runs"}) as child:
            assert child.stdout
            timer = threading.Timer(3 + 4 * seconds, child.kill)
            timer.start()
            output, is_whole = read_output(child.stdout, until)
            if not is_whole:
                child.kill()
            status = child.wait()
            is_whole = is_whole and not timer.finished.is_set() and status != OUT_OF_TIME
            timer.cancel()
        return {"output": output, "status": status if is_whole else None, "seconds": time.monotonic() - began}

    def execute(self, job: Job) -> NoReturn:
        compiler = compiler_for(job)
        compile_own_modules(compiler)
        sys.addaudithook(end_at_harm)
        status = 0
        try:
            exec(compiler(self.path), self.globals)
        except SystemExit as leaving:
            status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        if not sys.stdout.closed:
            sys.stdout.flush()
        os._exit(status)


def end_after(seconds: float) -> None:
    limit = time.process_time() + seconds
    while time.process_time() < limit:
        time.sleep(0.01)
    os._exit(OUT_OF_TIME)


def compiler_for(job: Job) -> Compiler:
    if "notes" in job:
        from .edits.survey import Survey

        survey = Survey(job["notes"])
        return lambda path: survey.compile(path, text_of(path))

    def compiled(path: str) -> CodeType:
        code: CodeType = compile(edited(path, job["edit"]), path, "exec", dont_inherit=True)
        return code
    return compiled


def listed_edits(program: Program, folder: str, request: dict[str, Any]) -> Iterator[dict[str, object]]:
    # Only one request needs these, and they are slow to import.
    from .edits import edits_of
    from .edits.survey import Kinds, Survey

    def kinds_until(end: str) -> dict[str, Kinds]:
        notes = os.path.join(folder, end)
        program.run({"notes": notes}, request["seconds"], request[end])
        return Survey(notes).kinds()

    early = kinds_until("since") if request["since"] else None
    for path, kinds in kinds_until("until").items():
        late = {span[0] for span in kinds} - {span[0] for span in early.get(path, ())} if early else set()
        for rank, lines in edits_of(text_of(path), kinds, request["values"]):
            yield {"path": path, "name": short_name(path), "rank": rank, "lines": lines,
                   "late": lines[0]["number"] in late}


def serve(main: FrameType, folder: str, request: dict[str, Any]) -> None:
    warnings.simplefilter("ignore")
    program = Program(main, folder)
    import_libraries(program.path, set())
    if "job" in request:
        del os.environ["SEARCHLIGHT_TOOL"]
        threading.Thread(target=end_after, args=[request["seconds"]], daemon=True).start()
        program.execute(request["job"])
    with open(program.input, "wb") as copy:
        copy.write(sys.stdin.buffer.read())
    with open(open_results(folder), "w", buffering=1) as results:
        for edit in request.get("edits", [None]):
            print(json.dumps(program.run({"edit": edit}, request["seconds"], request["until"])), file=results)
        for edit in () if "edits" in request else listed_edits(program, folder, request):
            print(json.dumps(edit), file=results)


def start(folder: str, request: dict[str, Any]) -> None:
    def run(main: FrameType) -> None:
        try:
            serve(main, folder, request)
        finally:
            os._exit(int("job" in request))  # a job that comes back here has crashed

    on_main(run)
