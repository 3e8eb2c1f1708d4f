"""Finds out which expressions of a program are run, and what kind of value each has."""
from __future__ import annotations

import ast
import builtins
import copy
import json
import os
from types import CodeType
from typing import Dict, Tuple, TypeVar

from .. import open_for_bytes

Span = Tuple[int, int, int, int]
Kinds = Dict[Span, str]
T = TypeVar("T")

WATCHED_RUNS = 30  # of each statement, which then runs at nearly its own speed


def span_of(node: ast.expr | ast.stmt) -> Span:
    return node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0


def kind_of(value: object) -> str:
    name = type(value).__name__
    if type(value) is tuple and len(value) in (2, 3) and all(type(item) is int for item in value):
        return "cell"
    return "int" if name.startswith(("int", "uint", "float")) else "function" if callable(value) else name


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class Survey(ast.NodeTransformer):
    """Rewrites a program so that it notes those kinds. It writes each note at once, since its run may be cut short."""

    def __init__(self, notes: str) -> None:
        self.notes = notes
        self.file = open_for_bytes(notes)
        self.path = ""
        self.unseen: list[tuple[str, Span] | None] = []
        self.runs_left: list[int] = []
        self.is_within_expression = False

    def compile(self, path: str, text: str) -> CodeType:
        self.path = path
        vars(builtins).update(__note__=self.note, __is_watched__=self.is_watched)
        tree = ast.parse(text)
        self.visit(tree)
        code: CodeType = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
        return code

    def kinds(self) -> dict[str, Kinds]:
        """By file."""
        found: dict[str, Kinds] = {}
        with open(self.notes) as notes:
            for path, span, kind in map(json.loads, notes):
                found.setdefault(path, {})[span[0], span[1], span[2], span[3]] = kind
        return found

    def note(self, number: int, value: T) -> T:
        if place := self.unseen[number]:
            self.unseen[number] = None
            os.write(self.file, json.dumps([*place, kind_of(value)]).encode() + b"\n")
        return value

    def is_watched(self, number: int) -> bool:
        self.runs_left[number] -= 1
        return self.runs_left[number] >= 0

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, (ast.JoinedStr, ast.Constant)) or type(node).__name__.startswith(("MatchV", "MatchC")):
            return node
        if (not isinstance(node, ast.expr) or isinstance(node, (ast.Starred, ast.Slice))
                or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)):
            return self.generic_visit(node)
        plain = None if self.is_within_expression else copy.deepcopy(node)
        self.is_within_expression = True
        self.generic_visit(node)
        self.is_within_expression = plain is None
        self.unseen.append((self.path, span_of(node)))
        noted = call("__note__", ast.Constant(len(self.unseen) - 1), node)
        if plain is None:
            return noted
        self.runs_left.append(WATCHED_RUNS)
        return ast.IfExp(call("__is_watched__", ast.Constant(len(self.runs_left) - 1)), noted, plain)
