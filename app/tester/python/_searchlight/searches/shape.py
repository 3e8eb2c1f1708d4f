"""Learns from a search's first moves which fields of an item are its state, and which is its cost."""
from __future__ import annotations

import operator
from collections import deque
from typing import Any, Callable, Sequence

from .texts import CONTAINERS, LONGEST_STATE, fields_of, is_plain, joined, text_of


class Sample:
    """An item as it was at one time, since the program may change it later."""

    def __init__(self, item: Any, parent: Sample | None) -> None:
        fields = fields_of(item)
        self.item = item
        self.parent = parent
        self.texts = [text_of(field) for field in fields]
        self.numbers = [field if type(field) in (int, float) else None for field in fields]
        self.sizes = [len(field) if isinstance(field, (*CONTAINERS, str)) else -1 for field in fields]
        self.plain = [type(item) is tuple and is_plain(field) for field in fields]
        self.mutable = [isinstance(field, (list, set, dict, deque)) for field in fields]
        self.ids = [id(field) for field in fields]
        self.links = [parent is not None and field is parent.item for field in fields]
        self.search: int = parent.search if parent else 0


class Shape:
    def __init__(self, moves: Sequence[Sample], is_heap: bool, is_recursion: bool) -> None:
        """Each of the moves has a parent."""
        self.pairs = [(move.parent, move) for move in moves if move.parent]
        self.count = len(moves[0].texts)
        self.kept: Sequence[int] | None = None  # without any, all fields are kept
        self.cost: int | None = None
        self.is_partial = False  # a field is left out that may decide the moves, or the cheapest is not its aim
        if all(len(before.texts) == len(after.texts) == self.count for before, after in self.pairs):
            self.choose_fields(is_heap, is_recursion)
        elif all(after.texts[:-1] == before.texts for before, after in self.pairs):
            self.kept, self.is_partial = [-1], True  # the item is a path
        is_quick = self.kept is not None and all(move.plain[index] for move in moves for index in self.kept)
        self.pick: Callable[[Any], Any] | None = operator.itemgetter(*self.kept) if is_quick and self.kept else None

    def steps(self, index: int) -> list[float]:
        """How a number changes along each move. It is empty for a field that is not always a number."""
        ends = [(before.numbers[index], after.numbers[index]) for before, after in self.pairs]
        steps = [after - before for before, after in ends if before is not None and after is not None]
        return steps if len(steps) == len(ends) else []

    def breaks_ties(self, index: int) -> bool:
        """Whether a field is a running count, a random number or an object's id."""
        numbers = [after.numbers[index] for _, after in self.pairs]
        if all(after.numbers[index] in after.ids for _, after in self.pairs):
            return True
        if not self.steps(index) or len(set(numbers)) < len(numbers):
            return False
        return all(later - earlier == 1 for earlier, later in zip(numbers, numbers[1:])) or all(
            0 < number < 1 for number in numbers)

    def is_trail(self, index: int) -> bool:
        growth = [after.sizes[index] - before.sizes[index] for before, after in self.pairs]
        share = 0.2 if self.pairs[0][1].mutable[index] else 0.8
        return min(growth) >= 0 and sum(step > 0 for step in growth) >= share * len(growth)

    def tells_apart(self, kept: Sequence[int], index: int) -> bool:
        """Whether the program expands items that the kept fields would make one, though this field differs."""
        first: dict[tuple[object, ...], Sample] = {}
        for before, _ in self.pairs:
            other = first.setdefault((before.search, *(before.texts[each] for each in kept)), before)
            one, two = other.numbers[index], before.numbers[index]
            # A cheaper item replaces a dearer one, and is the same state.
            if two > one if one is not None and two is not None else before.texts[index] != other.texts[index]:
                return True
        return False

    def choose_fields(self, is_heap: bool, is_recursion: bool) -> None:
        fields = range(self.count)
        has_priority = is_heap and bool(self.steps(0)) and type(self.pairs[0][1].item) in (tuple, list)
        noise = [index for index in fields if all(after.links[index] for _, after in self.pairs)
                 or (is_heap and index > 0 and self.breaks_ties(index))]
        rising = [] if is_recursion else [index for index in fields if min(self.steps(index) or [0]) > 0]
        # A priority that stands still on some moves holds an estimate, and the cost is then another field.
        tallies = [index for index in rising if index not in noise] + [0] * (has_priority and 0 not in rising)
        trails = [index for index in fields if self.is_trail(index)]
        if tallies and min(self.steps(tallies[0])) >= 0:
            self.cost = tallies[0]
        kept = [index for index in fields if index not in noise + tallies + trails]
        for index in trails + tallies:
            # What cannot be a key is history, which is long and slow to write.
            if not kept or (not self.pairs[0][1].mutable[index] and self.tells_apart(kept, index)):
                kept = sorted([*kept, index])
        self.kept = kept or None
        # A heap gives the greatest of what is put in negated.
        is_negated = has_priority and any(after.numbers[0] < 0 for _, after in self.pairs)
        self.is_partial = is_negated or any(index not in kept for index in trails)

    def of_sample(self, sample: Sample) -> tuple[str, object]:
        if self.kept is None or (len(sample.texts) != self.count and self.kept != [-1]) or not sample.texts:
            return joined(sample.texts or ["()"]), None
        return joined([sample.texts[index] for index in self.kept]), (
            None if self.cost is None else sample.numbers[self.cost])

    def of_item(self, item: Any) -> tuple[str, object]:
        """Gives the state's text, and its cost or None."""
        try:
            if self.pick:
                text = repr(self.pick(item))
                if len(text) < LONGEST_STATE // 5 and text.isprintable():
                    return text, None if self.cost is None else item[self.cost]
            fields = fields_of(item)
            if self.kept is None:
                return joined([text_of(field) for field in fields]), None
            return joined([text_of(fields[index]) for index in self.kept]), (
                None if self.cost is None else fields[self.cost])
        except Exception:
            return "unreadable", None
