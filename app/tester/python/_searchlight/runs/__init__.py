"""One run of a changed program. `forks` makes many of them, and so does `workers` where there is no fork."""
from __future__ import annotations

import os
import re
import sys
import threading
from types import CodeType, FrameType
from typing import IO, Any, Dict, Optional

from .. import Compiler, compile_own_modules, text_of

KEPT_AT_EACH_END = 4096  # bytes of a run's output
# An edit can make a program do what its author never meant. So a run ends at any audited event but these.
HARMLESS = re.compile(r"import|exec|compile|(builtins|object|marshal|code|function|array|glob|pathlib|gc|_thread|sys"
                      r"|time|resource)\..*|os\.(listdir|scandir|walk|chdir)|cpython\..*")
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

Job = Dict[str, Any]  # it has an `edit`, or the file for the `notes` of a survey
Result = Dict[str, object]
Until = Optional[Dict[str, Any]]


def edited(path: str, edit: dict[str, Any] | None) -> str:
    """A line is known by its text and by how many equal ones precede it, since an input in the source moves lines."""
    lines = text_of(path).split("\n")
    if edit and edit["path"] == path:
        places = [[i for i, line in enumerate(lines) if line == each["old"]][each["nth"]] for each in edit["lines"]]
        for place, each in zip(places, edit["lines"]):
            lines[place] = each["new"]
    return "\n".join(lines)


def compiler_for(job: Job) -> Compiler:
    if "notes" in job:
        from ..edits.survey import Survey

        survey = Survey(job["notes"])
        return lambda path: survey.compile(path, text_of(path))

    def compiled(path: str) -> CodeType:
        code: CodeType = compile(edited(path, job["edit"]), path, "exec", dont_inherit=True)
        return code
    return compiled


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
    def __init__(self, main: FrameType, folder: str) -> None:
        self.path = os.path.abspath(main.f_code.co_filename)
        self.globals = main.f_globals
        self.folder = folder
        self.input = os.path.join(folder, "input")
        self.is_running = False

    def end_at_harm(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            is_harmless = not arguments[2] & WRITING or arguments[0] in (1, 2)  # a program may reopen its own output
        else:
            is_harmless = HARMLESS.fullmatch(event) is not None
        if self.is_running and not is_harmless:
            os._exit(1)

    def execute(self, job: Job) -> int:
        """Gives the status. `end_at_harm` must be among the audit hooks."""
        compiler = compiler_for(job)
        compile_own_modules(compiler)
        self.is_running = True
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
        return status
