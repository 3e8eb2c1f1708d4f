"""Measures an input and checks that it has the official shape, with none of Searchlight's own code."""
import hashlib
import re
from collections import deque

# Official trees have about 50,000 paths; one that passes this is taken to be endless.
MOST_PATHS = 1_000_000
VALVE = re.compile(
    r"Valve ([A-Z]{2}) has flow rate=(0|[1-9]\d*); "
    r"(?:tunnel leads to valve ([A-Z]{2})|tunnels lead to valves ([A-Z]{2}(?:, [A-Z]{2})+))"
)


class Unfair(Exception):
    """A right solver of official inputs need not cope with this input."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unfair(otherwise)


def racetrack_side(rows: list[str]) -> int:
    side = len(rows)
    require(side % 2 == 1 and all(len(row) == side for row in rows), "not a square of odd side")
    require(sorted("".join(rows).replace("#", "").replace(".", "")) == ["E", "S"], "not one S, one E, # and .")
    track = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "#"}
    require(all(0 < x < side - 1 and 0 < y < side - 1 for x, y in track), "a gap in the outer wall")

    path = [cell for cell, c in track.items() if c == "S"]
    while track[path[-1]] != "E":
        x, y = path[-1]
        around = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        onward = [cell for cell in around if cell in track and cell not in path[-2:]]
        require(len(onward) == 1, f"the corridor forks or stops at {x},{y}")
        path += onward
    require(len(path) == len(track), "track off the corridor")
    for before, (x, y), after in zip(path, path[1:], path[2:]):
        straight = before[0] == after[0] or before[1] == after[1]
        require(straight or x % 2 == y % 2 == 1, f"a turn at {x},{y}")
    return side


def vault_paths(lines: list[str]) -> int:
    """Counts every legal path, from the empty one on, whether or not it leads to the vault."""
    require(len(lines) == 1 and re.fullmatch("[a-z]+", lines[0]), "not one lower-case word")
    paths, arrived = 0, False
    queue = deque([(0, 0, lines[0])])
    while queue:
        x, y, hashed = queue.popleft()
        paths += 1
        require(paths <= MOST_PATHS, f"more than {MOST_PATHS} paths")
        if (x, y) == (3, 3):
            arrived = True
            continue
        doors = ("U", x, y - 1), ("D", x, y + 1), ("L", x - 1, y), ("R", x + 1, y)
        for digit, (letter, to_x, to_y) in zip(hashlib.md5(hashed.encode()).hexdigest(), doors):
            if digit > "a" and 0 <= to_x < 4 and 0 <= to_y < 4:
                queue.append((to_x, to_y, hashed + letter))
    require(arrived, "no path reaches the vault")
    return paths


def valve_count(lines: list[str]) -> int:
    rates: dict[str, int] = {}
    tunnels: dict[str, list[str]] = {}
    for line in lines:
        match = VALVE.fullmatch(line)
        if not match:
            raise Unfair(f"not the official wording: {line!r}")
        require(match[1] not in rates, f"{match[1]} is defined twice")
        rates[match[1]] = int(match[2])
        tunnels[match[1]] = (match[3] or match[4]).split(", ")
    require(rates.get("AA") == 0, "no dry AA")
    require(sum(rate > 0 for rate in rates.values()) <= 15, "more than 15 flowing valves")
    for name, others in tunnels.items():
        require(name not in others and len(set(others)) == len(others), f"{name} lists itself, or a tunnel twice")
        require(all(name in tunnels.get(other, []) for other in others), f"a one-way tunnel from {name}")
    return len(rates)


def fair_size(puzzle: str, text: str) -> int:
    """The map's side, the tree's paths or the number of valves. Raises Unfair."""
    require(text.endswith("\n") and not text.endswith("\n\n"), "it does not end in one newline, as input.txt does")
    measure = {"racetrack": racetrack_side, "vault": vault_paths, "valves": valve_count}[puzzle]
    return measure(text[:-1].split("\n"))


def is_small(puzzle: str, size: int, right: object) -> bool:
    """Whether a person can check it by hand. A crash has no right answer to count up to."""
    if puzzle == "racetrack":
        return size <= 17 and (not isinstance(right, int) or right <= 9)
    return size <= {"vault": 100, "valves": 8}[puzzle]
