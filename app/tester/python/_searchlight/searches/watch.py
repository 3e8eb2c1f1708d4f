"""The hooks. A search is one run of a loop that takes from a container and puts into it, or one outermost call."""
from __future__ import annotations

import os
import sys
from _thread import allocate_lock, get_ident
from collections import deque
from typing import Any, BinaryIO, Iterable, Iterator, TypeVar

from .shape import Sample, Shape

SAMPLED_MOVES = 300  # after which the shape of a loop's or a function's items is settled
OWN_MOVES = 8  # after which a search hides those that run within it, which only work out its moves
LINES_AT_ONCE = 2000
NO_QUEUE = object()

Item = TypeVar("Item")


class Log:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.path = ""
        self.file: BinaryIO | None = None
        self.most = self.room = 0

    def open_later(self, path: str, most: int) -> None:
        """A process that records nothing leaves the file to one that it starts."""
        self.path, self.most, self.room = path, most, most
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.close)

    def close(self) -> None:
        self.room = 0

    def flush(self) -> None:
        lines = self.lines[:self.room]
        if 0 < self.room < len(self.lines) + 1:
            lines.append(f"[the log is cut short] the recording is past its limit of {self.most:,} events")
        self.room = max(self.room - len(self.lines), 0)
        self.lines.clear()
        try:
            if lines:
                self.file = self.file or open(self.path, "xb")
                self.file.write("\n".join([*lines, ""]).encode(errors="replace"))
                self.file.flush()
        except OSError:
            self.close()


class Site:
    """A loop or a function, and what its searches have shown."""

    def __init__(self) -> None:
        self.moves: list[Sample] = []
        self.shape: Shape | None = None


class Search:
    def __init__(self, at: str, scope: str, is_recursion: bool = False) -> None:
        self.at, self.scope, self.is_recursion = at, scope, is_recursion
        self.site = sites.get(at) or sites.setdefault(at, Site())
        self.outer: Search | None = None
        self.queue: object = NO_QUEUE
        self.take_at = ""
        self.is_heap = False
        self.has_two_queues = False  # as has a search from both ends
        self.level = -1
        self.moves = 0
        # Until it has a shape, its events wait here, and `in_hand` is a Sample. Then that is a state's text.
        self.early: list[tuple[str, Sample, int, str]] = []
        self.shape: Shape | None = None
        self.in_hand: Any = None
        self.cost_in_hand = ""
        self.waiting: dict[int, tuple[Any, Any, str]] = {}  # by an item's id: the item, and what `in_hand` will be

    def __enter__(self) -> None:
        global current, recorded_thread
        if not log.room:
            return
        if recording.acquire(blocking=False):
            recorded_thread = get_ident()
        if recorded_thread == get_ident() and (current is None or current.moves < OWN_MOVES):
            self.outer, current = current, self

    def __exit__(self, *error: object) -> None:
        global current, recorded_thread
        if current is not self:
            return
        current = self.outer
        if self.moves and not self.shape:
            self.settle()
        log.flush()
        if current is None:
            recorded_thread = 0
            recording.release()

    def cost_text(self, cost: object, level: int) -> str:
        return f" cost={cost}" if type(cost) in (int, float) else f" cost={level}" if self.level >= 0 else ""

    def note(self, kind: str, item: object, at: str, parent: Sample | None = None) -> Sample | None:
        try:
            sample = item if isinstance(item, Sample) else Sample(item, parent)
        except Exception:
            return None
        sample.search = id(self)
        if len(self.early) < 100 * SAMPLED_MOVES:
            self.early.append((kind, sample, self.level + (parent is not None), at))
        if parent:
            self.moves += 1
            if not self.site.shape:
                self.site.moves.append(sample)
        return sample

    def settle_if_due(self) -> None:
        if self.moves >= OWN_MOVES and (self.site.shape or len(self.site.moves) >= SAMPLED_MOVES):
            self.settle()

    def settle(self) -> None:
        shape = self.shape = self.site.shape or Shape(self.site.moves, self.is_heap, self.is_recursion)
        if len(self.site.moves) >= SAMPLED_MOVES:
            self.site.shape = shape
        partial = " partial=yes" * (shape.is_partial or self.has_two_queues)
        log.lines.append(f"@search by=recorder{partial} {self.at} -- A search begins in {self.scope}")
        for kind, sample, level, at in self.early:
            text, cost = shape.of_sample(sample)
            stated = self.cost_text(cost, level)
            is_move = sample.parent and kind == ("visit" if self.is_recursion else "queue")
            parent = f" parent={shape.of_sample(sample.parent)[0]}" if is_move and sample.parent else ""
            log.lines.append(f"@{kind} {text}{stated}{parent} {at}")
            if kind == "queue" and id(sample.item) in self.waiting:
                self.waiting[id(sample.item)] = sample.item, text, stated
            if kind == "visit" and sample is self.in_hand:
                self.cost_in_hand = stated
        self.early.clear()
        self.in_hand = self.in_hand and shape.of_sample(self.in_hand)[0]

    def bind(self, queue: Any, first: object, at: str, is_heap: bool) -> None:
        is_library_queue = type(queue).__module__ == "queue"
        if is_library_queue or isinstance(queue, (list, deque, set, frozenset, tuple)):
            self.take_at = at
            self.is_heap = is_heap or type(queue).__name__ == "PriorityQueue"
            others = getattr(queue, "queue", ()) if is_library_queue else queue
            for item in [first, *(each for each in others if each is not first)]:
                self.waiting[id(item)] = item, self.note("queue", item, self.at), ""


log = Log()
sites: dict[str, Site] = {}
current: Search | None = None
# One thread at a time is recorded, from the start of a search to its end.
recording = allocate_lock()
recorded_thread = 0


def search_at(at: str) -> Search | None:
    search = current
    return search if search and search.at == at and recorded_thread == get_ident() else None


def take(queue: object, item: Item, at: str, is_heap: bool = False) -> Item:
    search = current
    if search is None or search.is_recursion:
        return item
    if queue is not search.queue:
        if recorded_thread != get_ident():
            return item
        if not search.take_at:
            search.bind(queue, item, at, is_heap)
        if at != search.take_at:
            return item
        if search.level < 0 and isinstance(search.queue, (list, deque)) and search.queue:
            search.has_two_queues = True
        search.queue = queue
    known = search.waiting.pop(id(item), None)
    if not search.shape:
        search.in_hand = search.note("visit", known[1] if known and known[1] else item, at)
        return item
    if known and type(known[1]) is str:
        _, text, stated = known
    else:
        text, cost = search.shape.of_item(item)
        stated = search.cost_text(cost, search.level)
    search.in_hand, search.cost_in_hand = text, stated
    log.lines.append(f"@visit {text}{stated} {at}")
    if len(log.lines) > LINES_AT_ONCE:
        log.flush()
    return item


def put(queue: object, item: Item, at: str) -> Item:
    search = current
    if search is None or queue is not search.queue or queue is NO_QUEUE:
        return item
    if not search.shape:
        search.waiting[id(item)] = item, search.note("queue", item, at, search.in_hand), ""
        search.settle_if_due()
        return item
    text, cost = search.shape.of_item(item)
    stated = "" if cost is None and search.level < 0 else search.cost_text(cost, search.level + 1)
    search.waiting[id(item)] = item, text, stated
    log.lines.append(f"@queue {text}{stated} parent={search.in_hand} {at}")
    return item


def take_each(items: Iterable[Item], at: str) -> Iterator[Item]:
    return (take(items, item, at) for item in items)


def put_each(queue: object, items: Any, at: str) -> Any:
    search = current
    if search is None or queue is not search.queue or items is queue:
        return items
    if isinstance(items, Iterator):
        return (put(queue, item, at) for item in items)
    for item in items if isinstance(items, (list, tuple, set, frozenset, deque)) else ():
        put(queue, item, at)
    return items


def queue(loop_at: str) -> object:
    search = search_at(loop_at)
    return search.queue if search else NO_QUEUE


def level(loop_at: str) -> None:
    search = search_at(loop_at)
    if search:
        search.level += 1
        if search.shape:
            search.waiting.clear()


def found(at: str, fields_used: int, loop_at: str) -> None:
    search = search_at(loop_at)
    if search is None or not search.moves or not search.in_hand:
        return
    if not search.shape:
        search.settle()
    assert search.shape
    is_answer = search.shape.cost is not None and fields_used >> search.shape.cost & 1
    log.lines.append(f"@found {search.in_hand}{search.cost_in_hand if is_answer else ''} {at}")


def call(at: str, name: str, arguments: tuple[object, ...]) -> object:
    """Gives what `leave` needs: the search that this call begins, or the caller's state, or None."""
    search = current
    if search is None or search.at != at or recorded_thread != get_ident():
        if not log.room or (search and search.moves >= OWN_MOVES):
            return None
        search = Search(at, name, True)
        search.__enter__()
        if current is not search:
            return None
        search.in_hand = search.note("visit", arguments, at)
        return search
    caller = search.in_hand
    frame = sys._getframe(2)
    if frame.f_code.co_filename == sys._getframe(1).f_code.co_filename:
        at = f'{at[:at.rindex(":")]}:{frame.f_lineno}"'
    if not search.shape:
        search.in_hand = search.note("visit", arguments, at, caller)
        search.settle_if_due()
        return caller
    text = search.in_hand = search.shape.of_item(arguments)[0]
    log.lines.append(f"@visit {text} parent={caller} {at}")
    if len(log.lines) > LINES_AT_ONCE:
        log.flush()
    return caller


def leave(caller: object) -> None:
    if caller is None or current is None:
        return
    if type(caller) is str:
        current.in_hand = caller if current.shape else None
    elif isinstance(caller, Sample):
        current.in_hand = current.shape.of_sample(caller)[0] if current.shape else caller
    elif isinstance(caller, Search):
        caller.__exit__()


HOOKS = {"loop": Search, "level": level, "queue": queue, "take": take, "take_each": take_each, "put": put,
         "put_each": put_each, "found": found, "call": call, "leave": leave}
