"""Searchlight's tools for Python programs. They need only the standard library, from Python 3.8 on."""
import importlib.machinery
import os
import re
import sys
import time
import tokenize
from types import CodeType, FrameType
from typing import Callable

LIBRARY = re.compile(r"[\\/]((site|dist)-packages[\\/]|bin[\\/][^\\/.]*$)")
NOT_OWN = tuple(os.path.dirname(module) + os.sep for module in (os.__file__, os.path.dirname(__file__)))
USUAL_GET_CODE = importlib.machinery.SourceFileLoader.get_code

Compiler = Callable[[str], CodeType]  # it is given the path of a file of the user's own


def is_own(path: str) -> bool:
    """Whether a source file is the user's, and not a library's."""
    return not path.startswith(NOT_OWN) and not LIBRARY.search(path) and os.path.isfile(path)


def text_of(path: str) -> str:
    with tokenize.open(path) as file:
        return file.read()


def short_name(path: str, folder: str = ".") -> str:
    """The way from the folder to the file, written alike on every system."""
    try:
        path = os.path.relpath(path, folder)
    except ValueError:  # it is on another drive
        pass
    return path.replace(os.sep, "/")


def open_for_bytes(path: str) -> int:
    return os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0))


def on_main(run: Callable[[FrameType], None]) -> None:
    """Calls `run` just before the first line of the user's program."""
    def enter(frame: FrameType, event: str, result: object) -> None:
        if frame.f_globals.get("__name__") == "__main__" and is_own(frame.f_code.co_filename):
            sys.settrace(None)
            run(frame)

    sys.settrace(enter)


def compile_own_modules(compiler: Compiler) -> None:
    get_code = USUAL_GET_CODE
    setattr(importlib.machinery.SourceFileLoader, "get_code",
            lambda its, name: compiler(os.path.abspath(its.path)) if is_own(its.path) else get_code(its, name))


def open_results(folder: str) -> int:
    """Opens a file that Searchlight reads after the run. Processes that start from now on get no tool."""
    os.environ.pop("SEARCHLIGHT_TOOL", None)
    return open_for_bytes(os.path.join(folder, f"{time.time_ns()}.results"))
