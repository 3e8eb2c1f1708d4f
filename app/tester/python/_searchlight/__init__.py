"""Searchlight's tools for Python programs. They need only the standard library, from Python 3.8 on."""
import os
import re
import time

LIBRARY = re.compile(r"[\\/]((site|dist)-packages[\\/]|bin[\\/][^\\/.]*$)")
NOT_OWN = tuple(os.path.dirname(module) + os.sep for module in (os.__file__, os.path.dirname(__file__)))


def is_own(path: str) -> bool:
    """Whether a source file is the user's, and not a library's."""
    return not path.startswith(NOT_OWN) and not LIBRARY.search(path) and os.path.isfile(path)


def open_results(folder: str) -> int:
    """Opens a file that Searchlight reads after the run. Processes that start from now on get no tool."""
    os.environ.pop("SEARCHLIGHT_TOOL", None)
    return os.open(os.path.join(folder, f"{time.time_ns()}.results"), os.O_WRONLY | os.O_CREAT)
