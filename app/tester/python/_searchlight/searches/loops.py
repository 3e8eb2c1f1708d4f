"""Finds the loops of a program that may be searches. Whether one is shows only when it runs."""
from __future__ import annotations

import ast
from typing import Iterator, Sequence

LOOPS = (ast.While, ast.For)
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp)
PUT_ONE = {"append", "appendleft", "add", "put", "put_nowait", "insert"}
PUT_MANY = {"extend", "extendleft", "update"}


def within(node: ast.AST) -> Iterator[ast.AST]:
    """All that is below a node and in its scope."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, SCOPES):
            yield child
            yield from within(child)


def names_in(nodes: Sequence[ast.AST]) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def name_of(node: ast.AST | None) -> str | None:
    """Such as `self.queue`. Only what has a name can be evaluated a second time without harm."""
    if isinstance(node, ast.Attribute):
        owner = name_of(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def called(call: ast.Call) -> str:
    return call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")


def queue_of(call: ast.Call) -> ast.expr | None:
    queue = None
    if called(call).startswith("heap") or isinstance(call.func, ast.Name):
        queue = call.args[0] if call.args else None
    elif isinstance(call.func, ast.Attribute):
        queue = call.func.value
    return queue if name_of(queue) and not any(isinstance(each, ast.Starred) for each in call.args) else None


def taken_from(node: ast.AST) -> ast.expr | None:
    """The container, if the node takes from one. A method of the user's own counts, since it may hide a heap."""
    if not isinstance(node, ast.Call):
        return None
    name = called(node)
    takes = name.startswith(("pop", "heappop", "dequeue", "extract")) or name in ("get", "get_nowait") and not node.args
    return queue_of(node) if takes and name != "heappushpop" else None


def put_into(node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.AugAssign):
        return node.target if isinstance(node.op, (ast.Add, ast.BitOr)) and name_of(node.target) else None
    if not isinstance(node, ast.Call) or not node.args:
        return None
    is_method = isinstance(node.func, ast.Attribute) and called(node) in PUT_ONE | PUT_MANY
    return queue_of(node) if is_method or called(node) == "heappush" else None


def iterated(node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.For):
        return node.iter
    return node.generators[0].iter if isinstance(node, COMPREHENSIONS) else None


class Loops:
    def __init__(self, tree: ast.AST) -> None:
        self.searches: dict[ast.AST, ast.AST] = {}  # each loop, with its first take
        self.by_level: set[ast.AST] = set()  # the loops in which one frontier gives the next
        self.takes: set[ast.AST] = set()  # calls, for loops and comprehensions
        self.removals: set[ast.AST] = set()  # calls that take their argument
        self.sure_puts: dict[ast.AST, ast.AST] = {}  # into the next frontier, with the loop
        self.queues: set[str | None] = set()
        self.look(tree, [])

    def look(self, node: ast.AST, loops: list[ast.AST]) -> None:
        for child in ast.iter_child_nodes(node):
            if taken_from(child) and not isinstance(node, ast.Expr) or self.picks_least(child, loops):
                self.add_take(child, loops)
            elif name_of(iterated(child)):
                self.add_iteration(child, loops)
            self.look(child, [] if isinstance(child, SCOPES) else loops + [child] * isinstance(child, LOOPS))
        if isinstance(node, ast.While) and node not in self.searches:
            self.add_removal(node)

    def add_removal(self, loop: ast.While) -> None:
        """A loop may choose its item by itself, and then remove that from the queue."""
        for call in within(loop):
            if (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and called(call) == "remove"
                    and len(call.args) == 1 and name_of(queue_of(call)) in names_in([loop.test])):
                self.removals.add(call)
                self.searches[loop] = call
                return

    @staticmethod
    def picks_least(node: ast.AST, loops: list[ast.AST]) -> bool:
        if not (isinstance(node, ast.Call) and called(node) == "min" and len(node.args) == 1 and loops):
            return False
        return isinstance(loops[-1], ast.While) and name_of(node.args[0]) in names_in([loops[-1].test])

    def add_take(self, call: ast.AST, loops: list[ast.AST]) -> None:
        assert isinstance(call, ast.Call)
        self.takes.add(call)
        self.queues.add(name_of(queue_of(call)))
        if loops and not self.add_levels(call, name_of(queue_of(call)), loops[-1], loops[:-1]):
            whiles = [loop for loop in loops if isinstance(loop, ast.While)]
            self.searches.setdefault(whiles[-1] if whiles else loops[-2:][0], call)

    def add_iteration(self, node: ast.AST, loops: list[ast.AST]) -> None:
        frontier = name_of(iterated(node))
        if isinstance(node, ast.For) and any(name_of(put_into(each)) == frontier for each in within(node)):
            self.searches.setdefault(node, node)
            self.queues.add(frontier)
        elif not self.add_levels(node, frontier, node, loops):
            return
        self.takes.add(node)

    def add_levels(self, take: ast.AST, frontier: str | None, level: ast.AST, loops: list[ast.AST]) -> bool:
        """Whether `level` fills a container that then becomes the frontier, in the loop round it."""
        assigned = [each.value for each in (within(loops[-1]) if loops else ()) if isinstance(each, ast.Assign)
                    and frontier in {name_of(part) for target in each.targets for part in ast.walk(target)}]
        puts: set[ast.AST] = set()
        if not isinstance(level, COMPREHENSIONS):
            puts = {each for each in within(level) if name_of(put_into(each)) in names_in(assigned) - {frontier}}
        elif len(level.generators) > 1 and any(level in ast.walk(value) for value in assigned):
            puts = {level}
        if puts:
            self.sure_puts.update(dict.fromkeys(puts, loops[-1]))
            self.by_level.add(loops[-1])
            self.searches[loops[-1]] = take
        return bool(puts)
