"""Runs a program many times, each time with one edit that exists only in memory.

The request has these fields, and each result is a line of JSON.

    edits    What to run. Without it, the results are the unchanged run and then the edits that are worth a try.
    seconds  How much processor time a run may take.
    until    Null, or a line of output and a count. A run is ended once it has printed that many lines like that one.
    since    The same, or null. The edits of lines that run only after that are marked as `late`.
    values   The puzzle's own numbers and words, which an edit may put in.
    jobs     Only where there is no fork: this process is a worker, and these are its runs.
"""
from __future__ import annotations

import ast
import contextlib
import importlib.util
import json
import os
import sys
import warnings
from types import FrameType
from typing import Any, Iterator

from . import is_own, on_main, open_results, short_name, text_of
from .runs import Program

if hasattr(os, "fork"):
    from .runs.forks import run_each
else:
    from .runs.workers import run_each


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


def listed_edits(program: Program, folder: str, request: dict[str, Any]) -> Iterator[dict[str, object]]:
    # Only one request needs these, and they are slow to import.
    from .edits import edits_of
    from .edits.survey import Kinds, Survey

    def kinds_until(end: str) -> dict[str, Kinds]:
        notes = os.path.join(folder, end)
        list(run_each(program, [{"notes": notes}], request["seconds"], request[end]))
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
    if "jobs" in request:
        from .runs.workers import Worker

        return Worker(program, request["seconds"], request["until"]).work(request["jobs"])
    # Standard input may be a pipe, which only one run could read.
    with open(program.input, "wb") as copy:
        copy.write(sys.stdin.buffer.read())
    with open(open_results(folder), "w", buffering=1) as results:
        jobs = [{"edit": edit} for edit in request.get("edits", [None])]
        for result in run_each(program, jobs, request["seconds"], request["until"]):
            print(json.dumps(result), file=results)
        for edit in () if "edits" in request else listed_edits(program, folder, request):
            print(json.dumps(edit), file=results)


def start(folder: str, request: dict[str, Any]) -> None:
    def run(main: FrameType) -> None:
        try:
            serve(main, folder, request)
        finally:
            os._exit(0)

    on_main(run)
