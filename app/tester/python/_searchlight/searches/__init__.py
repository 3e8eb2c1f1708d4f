"""Records the searches of a program that prints no events: what is pushed and popped, and recursive calls.

The program's own files are compiled with calls to the hooks in `watch` put in, in memory. The events go to a file, and
read as if the program had printed them. The request has one field, `most_events`.
"""
from __future__ import annotations

import builtins
import os
import sys
from types import CodeType, FrameType, TracebackType
from typing import Any

from .. import compile_own_modules, on_main, text_of

HOOK_FRAMES = 40  # the hooks go deeper than the program does


def without_own_frames(trace: TracebackType | None) -> TracebackType | None:
    kept = []
    while trace:
        if not trace.tb_frame.f_code.co_filename.startswith(os.path.dirname(os.path.dirname(__file__))):
            kept.append(trace)
        trace = trace.tb_next
    for entry in reversed(kept):
        trace = TracebackType(trace, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return trace


def start(folder: str, request: dict[str, Any]) -> None:
    def run(main: FrameType) -> None:
        from . import rewrite, watch

        def compiled(path: str) -> CodeType:
            return rewrite.compiled(text_of(path), path)

        try:
            code = compiled(main.f_code.co_filename)
        except (SyntaxError, ValueError, OSError, RecursionError):
            return  # it runs as it is
        vars(builtins).update({rewrite.PREFIX + name: hook for name, hook in watch.HOOKS.items()})
        watch.log.open_later(os.path.join(folder, "events"), request["most_events"])
        compile_own_modules(compiled)
        sys.setrecursionlimit(sys.getrecursionlimit() + HOOK_FRAMES)
        try:
            exec(code, main.f_globals)
        except SystemExit:
            raise
        except BaseException as error:
            error.__traceback__ = without_own_frames(error.__traceback__)
            sys.excepthook(type(error), error, error.__traceback__)
            raise SystemExit(1) from None
        raise SystemExit

    on_main(run)
