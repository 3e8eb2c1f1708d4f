"""Writes any value as a state. Equal values get one text, and the program's own `__repr__` is never called."""
from __future__ import annotations

import enum
from collections import deque
from typing import Any, Sequence

LONGEST_FIELD = 120
LONGEST_STATE = 600
MOST_REMEMBERED = 200_000
SCALARS = (int, str, bool, type(None))
SEQUENCES = (tuple, list, deque)
CONTAINERS = (*SEQUENCES, set, frozenset, dict)

remembered: dict[Any, str] = {}


def is_plain(value: object) -> bool:
    """Whether `repr` writes it as `text_of` would, which is quicker."""
    return type(value) in SCALARS or (type(value) is tuple and all(map(is_plain, value)))


def attributes(value: object) -> list[Any]:
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    return [*getattr(value, "__dict__", {}).values(), *(getattr(value, name, None) for name in slots)]


def fields_of(item: Any) -> Sequence[Any]:
    if isinstance(item, (tuple, list)):
        return item
    is_object = not isinstance(item, (*SCALARS, *CONTAINERS, float, complex, enum.Enum))
    return (is_object and attributes(item)) or (item,)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else repr(f"{text[:longest // 3]}…{hash(text) % (1 << 48):x}")


def joined(texts: Sequence[str]) -> str:
    return texts[0] if len(texts) == 1 else shortened(f"({', '.join(texts)})", LONGEST_STATE)


def number_text(number: float) -> str:
    return str(int(number)) if number.is_integer() and abs(number) < 1e15 else repr(number)


def text_of(value: Any, depth: int = 2) -> str:
    """Objects may lead to each other without end, so they are followed only so deep."""
    kind = type(value)
    if kind is int:
        return repr(value)
    if kind is complex or kind is frozenset or (kind is tuple and len(value) < 40):
        try:
            text = remembered.get(value)
        except TypeError:
            return shortened(whole_text(value, depth), LONGEST_FIELD)
        if text is None:
            if len(remembered) > MOST_REMEMBERED:
                remembered.clear()
            text = remembered[value] = shortened(whole_text(value, depth), LONGEST_FIELD)
        return text
    return shortened(whole_text(value, depth), LONGEST_FIELD)


def whole_text(value: Any, depth: int) -> str:
    if type(value) in SCALARS or type(value) in (bytes, range):
        return repr(value)
    if isinstance(value, SEQUENCES):
        return f"({', '.join([text_of(each, depth) for each in value])}{',' * (len(value) == 1)})"
    if isinstance(value, enum.Enum):
        return str(value.name)
    if isinstance(value, float):
        return number_text(float(value))
    if isinstance(value, complex):
        return f"({number_text(value.real)}, {number_text(value.imag)})"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted([text_of(each, depth) for each in value])) + "}"
    if isinstance(value, dict):
        pairs = [f"{text_of(key, depth)}: {text_of(each, depth)}" for key, each in value.items()]
        return "{" + ", ".join(sorted(pairs)) + "}"
    if type(value).__module__ in ("numpy", "array"):
        return text_of(value.tolist(), depth)
    if isinstance(value, (str, int, bytearray)):
        return repr(str.__str__(value) if isinstance(value, str) else int(value) if isinstance(value, int) else value)
    parts = [each for each in attributes(value) if depth > 0 or is_plain(each)]
    if not parts:
        return f"{type(value).__name__}_{id(value):x}"
    return f"({', '.join([text_of(each, depth - 1) for each in parts])})"
