"""What may have been meant where a statement stands, or be missing beside it."""
from __future__ import annotations

import ast
import itertools

from .expressions import operators_between
from .source import BLUNT, LIKELY, POSSIBLE, REMOTE, Edits, Source, Texts


def key_of(node: ast.Subscript) -> ast.expr:
    """Python 3.8 wraps it in another node."""
    return next((each for each in ast.walk(node.slice) if isinstance(each, ast.expr)), node)


def other_assignment(source: Source, node: ast.Assign | ast.AugAssign) -> Texts:
    """It may have to add to the old value, or to keep the first or the best."""
    target = node.target if isinstance(node, ast.AugAssign) else node.targets[-1]
    name, value = source.text(target), source.text(node.value)
    if isinstance(node, ast.Assign) and source.is_in_loop(node):
        yield POSSIBLE, f"{name} = {name} or {value}"
    yield from operators_between(source, node, target, node.value)
    for choice, default in (("max", "0"), ("min", "10**9")) if source.kind(node.value) == "int" else ():
        old = name
        if isinstance(target, ast.Subscript) and source.kind(target.value) == "dict":
            old = f"{source.text(target.value)}.get({source.operand(key_of(target))}, {default})"
        yield LIKELY, f"{name} = {choice}({old}, {value})"


def guarded(source: Source, node: ast.stmt) -> Texts:
    """A test may be missing before it: a bound on a number, that two numbers agree, or that two sets do not overlap."""
    bounds = [">= 0", *(f"<= {number}" for number in source.numbers)]
    tests = [f"{name} {bound}" for name in source.numbers_in(node) for bound in bounds]
    if isinstance(node, (ast.Expr, ast.AugAssign)):
        pairs = itertools.permutations(source.others(node, "int")[:3], 2)
        tests += [f"{one} <= {other}" for one, other in pairs]
    for kind in "set", "frozenset", "int":
        tests += [f"not {one} & {other}" for one, other in itertools.combinations(source.others(node, kind)[:3], 2)]
    yield from ((REMOTE, f"if {test}: {source.text(node)}") for test in tests)


def other_name(source: Source, node: ast.stmt) -> Texts:
    """A variable that it reads several times may be the wrong one each time."""
    reads: dict[str, list[ast.Name]] = {}
    for each in ast.walk(node):
        if isinstance(each, ast.Name) and source.kind(each):
            reads.setdefault(each.id, []).append(each)
    for names in (sorted(unsorted, key=source.place) for unsorted in reads.values()):
        for group in (names, names[1:], names[:-1]) if names[1:] else ():
            for other in source.others(group[0], source.kind(group[0]))[:3]:
                yield POSSIBLE, source.changed(node, *((source.place(name), other) for name in group))


def texts(source: Source, node: ast.stmt) -> Texts:
    if hasattr(node, "body") or isinstance(node, (ast.Global, ast.Nonlocal)):
        return
    if isinstance(node, (ast.Break, ast.Continue, ast.Pass, ast.Return)) and source.is_in_loop(node):
        yield from ((LIKELY, word) for word in ("continue", "break"))
    yield LIKELY if isinstance(node, (ast.Break, ast.Continue)) else BLUNT, "pass"
    if isinstance(node, (ast.Assign, ast.AugAssign)):
        yield from other_assignment(source, node)
    yield from other_name(source, node)
    if source.is_in_loop(node):
        yield from guarded(source, node)


def other_head(source: Source, node: ast.stmt) -> Edits:
    start = source.place(node)[0]
    for decorator in getattr(node, "decorator_list", []):
        yield BLUNT, [((source.place(decorator)[0] - 1, source.place(decorator)[0]), "# @")]
    if isinstance(node, ast.If):
        is_elif = source.text(node).startswith("elif")
        yield LIKELY if is_elif else POSSIBLE, [((start, start + 2 * is_elif), "" if is_elif else "el")]
    inner = node
    while isinstance(node, ast.For) and isinstance(inner, ast.For) and isinstance(inner := inner.body[0], ast.For):
        one, other = ((source.place(loop.target)[0], source.place(loop.iter)[1]) for loop in (node, inner))
        yield LIKELY, [(one, source.whole[slice(*other)]), (other, source.whole[slice(*one)])]


def one_line_more(source: Source, node: ast.stmt) -> Edits:
    """A tally may be left over from an earlier loop, and a branch may lack its exit."""
    (start, end), indent, parent = source.place(node), source.indent(node), source.parents[node]
    for tally in ast.walk(node) if isinstance(node, (ast.For, ast.While)) else ():
        if isinstance(tally, ast.AugAssign) and isinstance(tally.target, ast.Name):
            yield LIKELY, [((start, start), f"{tally.target.id} = 0\n{indent}")]
    is_exit = isinstance(node, (ast.Break, ast.Continue, ast.Return))
    if isinstance(parent, ast.If) and node is parent.body[-1] and not is_exit:
        for word in ("continue", "break") if source.is_in_loop(node) else ("return",):
            yield LIKELY, [((end, end), f"\n{indent}{word}")]


def other_position(source: Source, node: ast.stmt) -> Edits:
    (start, end), parent = source.place(node), source.parents[node]
    block: list[ast.stmt] = next(each for _, each in ast.iter_fields(parent) if isinstance(each, list) and node in each)
    if node is block[0] or node.lineno != node.end_lineno or node.col_offset != len(source.indent(node)):
        return
    margin = source.starts[node.lineno - 1], start
    before = block[block.index(node) - 1]
    if isinstance(parent, ast.stmt) and node is block[-1]:
        yield POSSIBLE, [(margin, source.indent(parent)), ((end, end), "  # indented less")]
    if isinstance(before, (ast.If, ast.For, ast.While)):
        yield POSSIBLE, [(margin, source.indent(before.body[0])), ((end, end), "  # indented more")]
    if before.lineno == before.end_lineno:
        yield REMOTE, [((start, end), source.text(before)), (source.place(before), source.text(node))]


def rearrangements(source: Source, node: ast.stmt) -> Edits:
    for rule in other_head, one_line_more, other_position:
        yield from rule(source, node)


def wider_keys(source: Source) -> Edits:
    """Adds a field to the key of a set or a dictionary, wherever one function uses that."""
    uses: dict[tuple[ast.AST, str], list[ast.expr]] = {}
    for node in source.run:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
            table, key = node.comparators[0], node.left
        elif isinstance(node, ast.Subscript):
            table, key = node.value, key_of(node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
            table, key = node.func.value, node.args[0]
        else:
            continue
        if source.kind(table) in ("set", "dict", "defaultdict"):
            uses.setdefault((source.scope(node), source.text(table)), []).append(key)
    for keys in uses.values():
        for field in source.fields(keys[0]) if keys[1:] else []:
            yield POSSIBLE, [(source.place(key), f"({source.items(key)}, {field})") for key in keys]
