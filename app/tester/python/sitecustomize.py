"""Python imports this module at its start, so a tool of Searchlight's runs within a program that has no edit."""
import importlib
import json
import os
import sys


def import_the_usual_one() -> None:
    """This module hides any other `sitecustomize`."""
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = own


folder = os.path.dirname(__file__)
name = os.environ.get("SEARCHLIGHT_TOOL")
tool = importlib.import_module(f"_searchlight.{name}") if name else None
sys.path.remove(folder)
import_the_usual_one()
if tool:
    with open(os.path.join(folder, "request.json"), "rb") as request:
        tool.start(folder, json.load(request))
