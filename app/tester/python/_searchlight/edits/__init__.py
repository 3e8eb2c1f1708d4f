"""Lists the small edits that might mend a program. They follow from Python's syntax, and know nothing of any puzzle."""
from __future__ import annotations

import ast
import bisect
import itertools
from typing import Iterator, Sequence

from . import expressions, statements
from .source import BLUNT, Edits, Node, Source
from .survey import Kinds


def twins_of(source: Source, node: Node) -> list[Node]:
    """A slip is often copied, and has to be mended everywhere at once."""
    text = source.text(node)
    if isinstance(node, (ast.stmt, ast.Name)) or text in ("0", "1"):
        return []
    nodes = source.run if isinstance(node, ast.Constant) else source.by_scope[source.scope(node)]
    return [other for other in nodes if type(other) is type(node) and source.text(other) == text]


def all_edits(source: Source) -> Edits:
    # Statements and comparisons are few and often at fault, so they go first within a rank.
    for node in sorted(source.run, key=lambda each: not isinstance(each, (ast.stmt, ast.Compare))):
        twins = twins_of(source, node)
        texts = statements.texts(source, node) if isinstance(node, ast.stmt) else expressions.texts(source, node)
        for rank, text in texts:
            yield rank, [(source.place(node), text)]
            if len(twins) > 1 and rank != BLUNT:
                yield rank + 1, [(source.place(twin), text) for twin in twins]
        if isinstance(node, ast.stmt):
            yield from statements.rearrangements(source, node)
    yield from statements.wider_keys(source)


def edits_of(text: str, kinds: Kinds, values: Sequence[int | str]) -> Iterator[tuple[int, list[dict[str, object]]]]:
    """Gives each edit once, as its rank and the lines that it changes."""
    source = Source(text, kinds, values)
    known: set[tuple[tuple[int, str], ...]] = {()}
    for rank, splices in sorted(all_edits(source), key=lambda edit: edit[0]):
        first = bisect.bisect(source.starts, min(start for (start, _), _ in splices)) - 1
        end = bisect.bisect(source.starts, max(last for (_, last), _ in splices))
        old = source.lines[first:end]
        new = source.spliced((source.starts[first], source.starts[end] - 1), splices).split("\n", len(old) - 1)
        pairs = enumerate(itertools.zip_longest(old, new, fillvalue=""), first)
        changes = tuple((i, now) for i, (was, now) in pairs if was != now)
        if changes not in known:
            known.add(changes)
            yield rank, [{"number": i + 1, "old": source.lines[i], "new": now,
                          "nth": source.lines[:i].count(source.lines[i])} for i, now in changes]
