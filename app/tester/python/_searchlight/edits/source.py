"""A source file, with what a survey has learned of its expressions."""
from __future__ import annotations

import ast
import itertools
from typing import Iterator, List, Sequence, Tuple, Union

from .survey import Kinds, span_of

Node = Union[ast.expr, ast.stmt]
Place = Tuple[int, int]  # from one offset in the text to another
Splice = Tuple[Place, str]

# Edits are tried by rank. A blunt one turns something off, so it shows the line but is seldom the change to make.
LIKELY, BLUNT, POSSIBLE, REMOTE = range(4)
Texts = Iterator[Tuple[int, str]]  # a rank, and what to write in the place of a node
Edits = Iterator[Tuple[int, List[Splice]]]

LOOSE = ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.UnaryOp


class Source:
    def __init__(self, text: str, kinds: Kinds, values: Sequence[int | str]) -> None:
        self.numbers = [value for value in values if isinstance(value, int)]
        self.words = [value for value in values if isinstance(value, str)]
        self.whole = text
        self.lines = text.split("\n")
        self.starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]
        self.kinds = kinds
        self.tree = ast.parse(text)
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self.run: list[Node] = []  # the statements that ran, and their expressions
        self.add_those_run(self.tree)
        self.by_scope: dict[ast.AST, list[Node]] = {}
        for node in self.run:
            self.by_scope.setdefault(self.scope(node), []).append(node)
        constants = (node.value for node in self.run if isinstance(node, ast.Constant))
        self.letters = sorted({value for value in constants if isinstance(value, str) and len(value.strip()) == 1})

    def add_those_run(self, parent: ast.AST) -> None:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, (ast.JoinedStr, ast.Assert, ast.Import, ast.ImportFrom, ast.arg)):
                continue
            if isinstance(node, ast.stmt) and not self.has_run(node):
                continue
            if isinstance(node, (ast.expr, ast.stmt)):
                self.run.append(node)
            self.add_those_run(node)

    def has_run(self, statement: ast.stmt) -> bool:
        """A statement with nothing to survey, such as `break`, is taken to have run."""
        inner = [node for node in ast.walk(statement) if isinstance(node, ast.expr)]
        return any(map(self.kind, inner)) or not any(
            isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) for node in inner)

    def kind(self, node: Node) -> str:
        """It is empty if it is not known."""
        return self.kinds.get(span_of(node), "")

    def place(self, node: Node) -> Place:
        first, start, last, end = span_of(node)
        return self.offset(first, start), self.offset(last, end)

    def offset(self, line: int, byte: int) -> int:
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:byte].decode())

    def text(self, node: Node) -> str:
        return self.whole[slice(*self.place(node))]

    def operand(self, node: ast.expr) -> str:
        """Its text, in brackets if an operator beside it would pull it apart."""
        text = self.text(node)
        return f"({text})" if isinstance(node, LOOSE) or isinstance(node, ast.Tuple) and text[-1] != ")" else text

    def items(self, node: ast.expr) -> str:
        """Its text, as part of a tuple."""
        return ", ".join(map(self.operand, node.elts)) if isinstance(node, ast.Tuple) else self.text(node)

    def spliced(self, within: Place, splices: Sequence[Splice]) -> str:
        start, end = within
        pieces = []
        for (first, last), new in sorted(splices):
            pieces += [self.whole[start:first], new]
            start = last
        return "".join(pieces) + self.whole[start:end]

    def changed(self, node: Node, *splices: Splice) -> str:
        return self.spliced(self.place(node), splices)

    def is_operand(self, node: ast.expr) -> bool:
        return isinstance(self.parents[node], (ast.BinOp, ast.UnaryOp, ast.Attribute))

    def indent(self, statement: ast.stmt) -> str:
        line = self.lines[statement.lineno - 1]
        return line[:len(line) - len(line.lstrip())]

    def around(self, node: ast.AST, *types: type) -> ast.AST:
        """The innermost node of those types that holds this one, or else the module."""
        node = self.parents[node]
        return node if node is self.tree or isinstance(node, types) else self.around(node, *types)

    def scope(self, node: ast.AST) -> ast.AST:
        return self.around(node, ast.FunctionDef)

    def is_in_loop(self, node: ast.AST) -> bool:
        return isinstance(self.around(node, ast.For, ast.While, ast.FunctionDef), (ast.For, ast.While))

    def neighbours(self, node: Node) -> list[ast.expr]:
        """The expressions that ran in the same function, the nearest first."""
        found = [other for other in self.by_scope[self.scope(node)] if isinstance(other, ast.expr)]
        return sorted(found, key=lambda other: abs(other.lineno - node.lineno))

    def variables(self, node: Node) -> dict[str, str]:
        """The names and fields that are read in the same function, the nearest first, with their kinds."""
        found: dict[str, str] = {}
        for other in self.neighbours(node):
            if isinstance(other, (ast.Name, ast.Attribute)) and self.kind(other) not in ("", "function", "module"):
                found.setdefault(self.text(other), self.kind(other))
        return found

    def others(self, node: Node, kind: str) -> list[str]:
        """The nearest few variables of a kind, other than the node itself."""
        own = self.text(node)
        return [name for name, its in self.variables(node).items() if its == kind and name != own][:8]

    def fields(self, node: Node) -> list[str]:
        """The nearest few variables, in a form that can be part of a key."""
        forms = {"set": "frozenset({})", "list": "tuple({})", "dict": "tuple({})"}
        return [forms.get(kind, "{}").format(name) for name, kind in self.variables(node).items()][:12]

    def numbers_in(self, node: Node) -> list[str]:
        """The variables that it reads, and that are numbers."""
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name) and self.kind(each) == "int")
        return list(dict.fromkeys(name.id for name in names))
