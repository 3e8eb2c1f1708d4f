"""Puts calls to the hooks into a syntax tree. Each hook gives back what it was given, so the program does the same."""
from __future__ import annotations

import ast
import copy
import warnings
from types import CodeType
from typing import TypeVar, Union

from .. import short_name
from .loops import PUT_MANY, Loops, called, name_of, names_in, put_into, queue_of, within

PREFIX = "_searchlight_"
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)

Comprehension = TypeVar("Comprehension", bound=Union[ast.ListComp, ast.SetComp, ast.GeneratorExp])


def hook(name: str, *arguments: ast.expr | str | int) -> ast.Call:
    values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Name(PREFIX + name, ast.Load()), values, [])


def loaded(node: ast.expr | None) -> ast.expr:
    assert isinstance(node, (ast.Name, ast.Attribute))
    again = copy.copy(node)
    again.ctx = ast.Load()
    return again


def changing_parameters(function: ast.FunctionDef) -> list[str]:
    """Those that a recursive call may change. There are none unless the function calls itself."""
    names = [each.arg for each in function.args.posonlyargs + function.args.args]
    stored = {each.id for each in within(function) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    changing: set[str] = set()
    for call in ast.walk(function):
        if not isinstance(call, ast.Call) or called(call) != function.name:
            continue
        arguments = list(call.args)
        if isinstance(call.func, ast.Attribute):
            if names[:1] != ["self"] or function.name.startswith("__"):
                continue
            arguments.insert(0, call.func.value)
        given = {**dict(zip(names, arguments)), **{str(each.arg): each.value for each in call.keywords}}
        changing |= {name for name in names if name in stored or name_of(given.get(name)) != name}
    return [name for name in names if name in changing]


class Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.AST, path: str) -> None:
        self.loops = Loops(tree)
        # The path is quoted in an event, and must not end the quotes or the line.
        self.file = "".join(each if each.isprintable() and each != '"' else "?" for each in short_name(path))
        self.scope = "the program"
        self.enclosing: list[ast.AST] = []  # the loops and ifs round the node in hand, within its function

    def at(self, node: ast.AST) -> str:
        return f'at="{self.file}:{getattr(node, "lineno")}"'

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if any("jit" in ast.dump(each) for each in node.decorator_list):
            return node  # a compiler such as Numba could not call the hooks
        parameters = changing_parameters(node)
        outer = self.scope, self.enclosing
        self.scope, self.enclosing = node.name, []
        self.generic_visit(node)
        self.scope, self.enclosing = outer
        if parameters:
            values = ast.Tuple([ast.Name(name, ast.Load()) for name in parameters], ast.Load())
            caller = PREFIX + "caller"
            enter = ast.Assign([ast.Name(caller, ast.Store())], hook("call", self.at(node), node.name, values))
            leave = ast.Expr(hook("leave", ast.Name(caller, ast.Load())))
            first = int(ast.get_docstring(node) is not None)
            node.body[first:] = [enter, ast.Try(node.body[first:], [], [], [leave])]
        return node

    def visit_block(self, node: ast.AST) -> ast.AST:
        self.enclosing.append(node)
        self.generic_visit(node)
        self.enclosing.pop()
        return node

    visit_If = visit_block

    def visit_loop(self, node: ast.For | ast.While) -> ast.AST:
        self.visit_block(node)
        if isinstance(node, ast.For) and node in self.loops.takes:
            node.iter = hook("take_each", node.iter, self.at(node))
        if node not in self.loops.searches:
            return node
        if node in self.loops.by_level:
            node.body.insert(0, ast.Expr(hook("level", self.at(node))))
        return ast.copy_location(ast.With([ast.withitem(hook("loop", self.at(node), self.scope), None)], [node]), node)

    visit_For = visit_While = visit_loop

    def visit_comprehension_of(self, node: Comprehension) -> Comprehension:
        self.generic_visit(node)
        if node in self.loops.takes:
            node.generators[0].iter = hook("take_each", node.generators[0].iter, self.at(node))
            node.elt = hook("put", self.container(node), node.elt, self.at(node))
        return node

    visit_ListComp = visit_SetComp = visit_GeneratorExp = visit_comprehension_of

    def container(self, put: ast.AST) -> ast.expr:
        loop = self.loops.sure_puts.get(put)
        return hook("queue", self.at(loop)) if loop else loaded(put_into(put))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if node in self.loops.takes:
            is_heap = called(node).startswith("heap")
            return ast.copy_location(hook("take", loaded(queue_of(node)), node, self.at(node), is_heap), node)
        if node in self.loops.removals:
            node.args[0] = hook("take", loaded(queue_of(node)), node.args[0], self.at(node))
        if put_into(node):
            index = 0 if called(node).startswith("put") else -1
            name = "put_each" if called(node) in PUT_MANY else "put"
            node.args[index] = hook(name, self.container(node), node.args[index], self.at(node))
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if node in self.loops.sure_puts or (put_into(node) and name_of(node.target) in self.loops.queues):
            node.value = hook("put_each", self.container(node), node.value, self.at(node))
        return node

    def visit_exit(self, node: ast.Break | ast.Return) -> ast.AST | list[ast.AST]:
        """A search that is left on a condition has found something, unless the condition is a limit."""
        self.generic_visit(node)
        loops = [each for each in self.enclosing if not isinstance(each, ast.If)]
        search = next((loop for loop in reversed(loops[-1:] if isinstance(node, ast.Break) else loops)
                       if loop in self.loops.searches), None)
        condition = self.enclosing[-1] if self.enclosing else None
        if search is None or not isinstance(condition, ast.If):
            return node
        if search is loops[-1] and search in self.loops.by_level:
            return node  # between two levels, no state is in hand
        if isinstance(condition.test, ast.Compare) and isinstance(condition.test.ops[0], ORDERINGS):
            return node
        used = self.fields_used(search, condition) if search is loops[-1] else 0
        return [ast.copy_location(ast.Expr(hook("found", self.at(node), used, self.at(search))), node), node]

    def fields_used(self, search: ast.AST, condition: ast.If) -> int:
        """A bit for each field of what was taken that the program uses as it leaves."""
        take = self.loops.searches[search]
        for each in within(search):
            if isinstance(each, ast.Assign) and take in ast.walk(each.value) and isinstance(each.targets[0], ast.Tuple):
                used = names_in(condition.body)
                return sum(1 << index for index, name in enumerate(each.targets[0].elts) if name_of(name) in used)
        return 0

    visit_Break = visit_Return = visit_exit


def compiled(text: str, path: str) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text, path)
        rewritten = ast.fix_missing_locations(Rewriter(tree, path).visit(tree))
        code: CodeType = compile(rewritten, path, "exec", dont_inherit=True)
    return code
