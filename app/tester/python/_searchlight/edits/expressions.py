"""What may have been meant where an expression stands. Each rule is one kind of slip."""
from __future__ import annotations

import ast
import itertools
import re
from typing import Iterator, Sequence

from .source import BLUNT, LIKELY, POSSIBLE, REMOTE, Node, Source, Texts

# Any of a group may have been meant where another stands.
OPERATORS = [group.split(",") for group in ("<,<=,>,>=,==,!=", "in,not in", "is,is not", "and,or", "+,-,*", "|,&,^,-",
                                            "/,//,%", "<<,>>", "=,+=,-=,|=", "|=,&=,^=")]
WORDS = [group.split() for group in (
    "min max sum", "any all", "pop popleft", "append appendleft", "sorted list set", "combinations permutations",
    "combinations combinations_with_replacement", "keys values", "real imag", "heappush heappushpop", "add discard",
    "match search", "startswith endswith", "union intersection", "isdisjoint issubset", "find rfind", "strip lstrip",
    "True False", "argmin argmax", "minimum maximum")]


def others(word: str, groups: list[list[str]]) -> list[str]:
    return [other for group in groups if word in group for other in group if other != word]


def parts_of(node: ast.expr) -> list[ast.expr]:
    """Its operands, items or arguments."""
    if isinstance(node, (ast.BinOp, ast.BoolOp, ast.Compare, ast.Tuple, ast.List, ast.Set)):
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        return parts if len(parts) <= 8 else []
    return node.args if isinstance(node, ast.Call) else []


def operators_between(source: Source, node: Node, left: ast.expr, right: ast.expr) -> Texts:
    gap = source.place(left)[1], source.place(right)[0]
    between = source.whole[slice(*gap)]
    sign = between.strip("()\\ \t\n")
    for other in others(sign, OPERATORS):
        is_near = other[0] == sign[0] or not sign.startswith(("<", ">", "*", "-", "=")) or other == "+"
        yield LIKELY if is_near else POSSIBLE, source.changed(node, (gap, between.replace(sign, other)))


def other_operator(source: Source, node: ast.expr) -> Texts:
    parts = parts_of(node)
    for left, right in zip(parts, parts[1:]):
        yield from operators_between(source, node, left, right)


def other_word(source: Source, node: ast.expr) -> Texts:
    text = source.text(node)
    if isinstance(node, (ast.Name, ast.Attribute, ast.Constant)):
        last = text.rpartition(".")[2]
        yield from ((LIKELY, text[:-len(last)] + word) for word in others(last, WORDS))
    if text.endswith((".pop()", ".pop(0)")):
        yield LIKELY, text[:-2] + "(0)" if text.endswith("()") else text[:-3] + "()"


def other_test(source: Source, node: ast.expr) -> Texts:
    parent = source.parents[node]
    if node is getattr(parent, "test", None) or node in getattr(parent, "ifs", []):
        yield from ((BLUNT, "False"), (BLUNT, "True"), (POSSIBLE, f"not {source.operand(node)}"))
        text = f"({source.text(node)})" if " or " in source.text(node) else source.text(node)
        names = source.numbers_in(node)
        for bounded in [*itertools.combinations(names, 1), *itertools.combinations(names[:4], 2)]:
            yield POSSIBLE, "".join(f"{name} >= 0 and " for name in bounded) + text
        yield from ((REMOTE, f"{text} and {name} > 0") for name in source.others(node, "int")[:4])
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Lt) and source.kind(node.left) == "int":
        yield LIKELY, f"0 <= {source.text(node)}"


def other_number(source: Source, node: ast.expr) -> Texts:
    if isinstance(node, ast.Constant) and type(node.value) is complex:
        yield from ((LIKELY, text) for text in (f"-{source.text(node)}", source.text(node)[:-1]))
    if isinstance(source.parents[node], (ast.Call, ast.keyword)) and source.kind(node) == "int":
        yield from ((REMOTE, str(number)) for number in source.numbers)
    if not isinstance(node, ast.Constant) or type(node.value) is not int:
        return
    value = node.value
    yield from ((LIKELY, str(value + step)) for step in (1, -1))
    if value > 2:
        yield from ((LIKELY, str(number)) for number in source.numbers)
        yield BLUNT, str(value * 1000)
    yield from ((POSSIBLE, str(number)) for number in (value + 2, value - 2, 0))
    yield from ((REMOTE, str(number)) for number in (-value, 2 * value, 10**9, *source.numbers))
    if value == 1 and "complex" in source.kinds.values():
        yield POSSIBLE, "1j"
    if value == 0 and isinstance(source.parents[node], (ast.Assign, ast.Return)):
        sums = [each for each in source.neighbours(node) if isinstance(each, (ast.BinOp, ast.Name))]
        yield from ((REMOTE, source.text(each)) for each in sums[:20] if source.kind(each) == "int")


def other_amount(source: Source, node: ast.expr) -> Texts:
    """A sum may be off by one, or lack a term or a sign."""
    parent, text = source.parents[node], source.text(node)
    if source.kind(node) != "int":
        return
    if not (isinstance(parent, ast.BinOp) and isinstance(parent.op, (ast.Add, ast.Sub))):
        rank = LIKELY if isinstance(parent, (ast.Call, ast.Assign, ast.Return)) else POSSIBLE
        for sign in "" if re.search(r"[+-] ?\d+$", text) else "+-":  # `other_number` changes a last term
            yield rank, f"({text} {sign} 1)" if source.is_operand(node) else f"{text} {sign} 1"
        yield from ((REMOTE, wrapped) for wrapped in (f"-{source.operand(node)}", f"max(0, {text})", "0"))
    if isinstance(node, (ast.BinOp, ast.Name)):
        yield POSSIBLE if isinstance(node, ast.BinOp) else REMOTE, f"abs({text})"
    if isinstance(parent, (ast.Assign, ast.Compare, ast.Tuple, ast.Return, ast.AugAssign)):
        yield from ((REMOTE, f"{text} {sign} {name}") for name in source.others(node, "int")[:4] for sign in "+-")


def other_range(source: Source, node: ast.expr) -> Texts:
    if source.text(node).startswith("range(") and isinstance(node, ast.Call) and len(node.args) in (1, 2):
        end = source.text(node.args[-1])
        yield POSSIBLE, f"range({end})" if node.args[1:] else f"range(1, {end})"
        yield POSSIBLE, f"range(-{source.operand(node.args[-1])} + 1, {end})"


def other_literal_text(source: Source, node: ast.expr) -> Texts:
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str) or len(node.value) >= 100:
        return
    value, text = node.value, source.text(node)
    yield from ((POSSIBLE, repr(word)) for word in source.words)
    for repeated in re.finditer(r"(\\[dw]|\])(?![+*{])", text):
        yield LIKELY, f"{text[:repeated.end()]}+{text[repeated.end():]}"
    if len(value) <= 8 and value.isalnum():
        before, after = chr(ord(value[0]) - 1), chr(ord(value[-1]) + 1)
        near = [before + value, value + after, value[1:], value[:-1]] + ([after, before] if len(value) == 1 else [])
        yield from ((LIKELY, repr(other)) for other in near)
        for i in range(len(value) - 1):
            yield POSSIBLE, repr(value[:i] + value[i + 1] + value[i] + value[i + 2:])
    if 0 < len(value) <= 3:
        yield from ((POSSIBLE, repr(other)) for letter in source.letters for other in (letter, value + letter))


def other_text(source: Source, node: ast.expr) -> Texts:
    if source.kind(node) == "str":
        yield from ((POSSIBLE, repr(word)) for word in source.words)
        yield from ((REMOTE, f"{source.operand(node)}.{method}()") for method in ("strip", "lower"))
    if isinstance(node, ast.Compare) and re.fullmatch(r"""(["']).+\1""", source.text(node.comparators[0])):
        for letter, sign in itertools.product(source.letters, ("==", "!=")):
            yield POSSIBLE, f"{source.operand(node.left)} {sign} {letter!r}"


def other_collection(source: Source, node: ast.expr) -> Texts:
    """One that is handed on may need to be a copy, or to have an item more or less."""
    kind, text = source.kind(node), source.text(node)
    if (kind not in ("list", "set", "dict", "ndarray") or not isinstance(node, (ast.Name, ast.Attribute))
            or isinstance(source.parents[node], (ast.Attribute, ast.Subscript, ast.Compare))):
        return
    yield POSSIBLE, f"{text}.copy()"
    forms = {"list": ["{} + [{}]"], "set": ["{} | {{{}}}", "{} - {{{}}}"]}.get(kind, [])
    for form, (name, its) in itertools.product(forms, list(source.variables(node).items())[:8]):
        if its not in ("list", "set", "dict") and not source.is_operand(node):
            yield REMOTE, form.format(text, name)


def other_variable(source: Source, node: ast.expr) -> Texts:
    if isinstance(node, (ast.Name, ast.Attribute)):
        for nearness, name in enumerate(source.others(node, source.kind(node))):
            yield POSSIBLE if nearness < 3 else REMOTE, name
    elif source.kind(node) == "int":
        yield from ((REMOTE, name) for name in source.others(node, "int")[:3])


def one_argument_more(source: Source, node: ast.expr) -> Texts:
    """A function that calls itself may forget to pass on a parameter that has a default."""
    function = source.scope(node)
    if isinstance(node, ast.Call) and isinstance(function, ast.FunctionDef) and node.args and (
            source.text(node.func).rpartition(".")[2] == function.name):
        end = max(source.place(part)[1] for part in (*node.args, *(keyword.value for keyword in node.keywords)))
        for parameter in function.args.args[len(node.args):]:
            yield LIKELY, source.changed(node, ((end, end), f", {parameter.arg}={parameter.arg}"))


def other_pair(source: Source, node: ast.expr) -> Texts:
    """Coordinates go wrong together: `x, y` stands for `y, x` or for `nx, ny`."""
    pair = source.numbers_in(node) if isinstance(node, (ast.Subscript, ast.Tuple, ast.Call)) else []
    for other in itertools.permutations(source.others(node, "int"), 2) if len(pair) == 2 else ():
        change, its_change = (set(old) ^ set(new) for old, new in zip(pair, other))
        if change and change == its_change:
            names = (each for each in ast.walk(node) if isinstance(each, ast.Name) and each.id in pair)
            yield LIKELY, source.changed(node, *((source.place(name), other[pair.index(name.id)]) for name in names))


def other_order(source: Source, node: ast.expr) -> Texts:
    parts = [] if isinstance(node, (ast.BoolOp, ast.Compare)) else parts_of(node)
    for one, other in itertools.combinations(parts[:6], 2):
        if source.kind(one) == source.kind(other):
            yield POSSIBLE, source.changed(node, (source.place(one), source.text(other)),
                                           (source.place(other), source.text(one)))
    for shift in (1, 2) if len(parts) == 3 and not source.kind(node) else ():
        yield POSSIBLE, source.changed(node, *((source.place(part), source.text(parts[i - shift]))
                                               for i, part in enumerate(parts)))


def only_a_part(source: Source, node: ast.expr) -> Texts:
    alone = source.operand if source.is_operand(node) else source.text
    if isinstance(node, ast.BinOp):
        yield from ((LIKELY, alone(part)) for part in (node.left, node.right))
    if isinstance(node, ast.UnaryOp):
        yield LIKELY, alone(node.operand)
    if isinstance(node, ast.IfExp):
        yield from ((BLUNT, alone(part)) for part in (node.body, node.orelse))
    if isinstance(node, ast.Subscript):
        yield POSSIBLE if source.kind(node) != source.kind(node.value) else LIKELY, source.text(node.value)
    if isinstance(node, ast.Call):
        yield from ((POSSIBLE, alone(part)) for part in node.args if source.kind(part) == source.kind(node))


def without_each(source: Source, node: ast.expr, parts: Sequence[ast.expr]) -> Iterator[str]:
    places = [source.place(part) for part in parts]
    for i in range(len(places) if places[1:] else 0):
        yield source.changed(node, ((places[i - 1][1], places[i][1]) if i else (places[0][0], places[1][0]), ""))


def one_part_less(source: Source, node: ast.expr) -> Texts:
    parts = parts_of(node)
    if isinstance(node, ast.BoolOp):
        joint = " and " if isinstance(node.op, ast.And) else " or "
        texts = [f"({source.text(part)})" if isinstance(part, (ast.BoolOp, ast.NamedExpr, ast.IfExp))
                 else source.text(part) for part in parts]
        yield from ((LIKELY, joint.join(texts[:i] + texts[i + 1:])) for i in range(len(texts)))
    elif not isinstance(node, (ast.BinOp, ast.Compare)) or len(parts) > 2:
        rank = LIKELY if isinstance(node, ast.Compare) else POSSIBLE if isinstance(node, ast.Call) else REMOTE
        yield from ((rank, text) for text in without_each(source, node, parts))


def more_items(source: Source, node: ast.expr) -> Texts:
    """A key may lack a field, and a list of moves the opposites of some."""
    if not isinstance(node, (ast.Tuple, ast.List, ast.Set)) or not parts_of(node):
        return
    texts = [source.text(item) for item in node.elts]
    end = source.place(node.elts[-1])[1]
    is_key = isinstance(node, ast.Tuple) and isinstance(source.parents[node], ast.Assign)
    additions = [field for field in source.fields(node) if field not in texts] if is_key else []
    known = [re.sub(r"[\s+]", "", text) for text in texts]
    opposites = [text.translate({ord("+"): "-", ord("-"): "+"}) if re.search("[+-]", text)
                 else re.sub(r"\b[1-9]", r"-\g<0>", text) for text in texts]
    missing = [text for text in opposites if re.sub(r"[\s+]", "", text) not in known]
    if missing and texts[1:] and len({type(item) for item in node.elts} - {ast.UnaryOp}) == 1:
        additions.append(", ".join(missing))
    yield from ((LIKELY, source.changed(node, ((end, end), f", {addition}"))) for addition in additions)


RULES = (other_word, other_test, other_number, other_literal_text, other_amount, other_text, other_collection,
         other_variable, other_pair, other_operator, only_a_part, other_order, one_part_less, more_items, other_range,
         one_argument_more)


def texts(source: Source, node: ast.expr) -> Texts:
    is_target = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_docstring = isinstance(node, ast.Constant) and isinstance(source.parents[node], ast.Expr)
    for rule in () if is_docstring else (other_order,) if is_target else RULES:
        yield from rule(source, node)
