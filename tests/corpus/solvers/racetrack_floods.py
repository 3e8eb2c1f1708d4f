"""Floods from both ends, in lists of lists. A path as its argument; sentences with a 100 in them."""
import sys
from collections import deque

FAR = 10**9

with open(sys.argv[1]) as file:
    rows = file.read().split()
size = len(rows)


def flood(letter: str) -> list[list[int]]:
    queue = deque((r, row.index(letter), 0) for r, row in enumerate(rows) if letter in row)
    distances = [[FAR] * size for _ in rows]
    while queue:
        r, c, steps = queue.popleft()
        if rows[r][c] == "#" or distances[r][c] != FAR:
            continue
        distances[r][c] = steps
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            queue.append((r + dr, c + dc, steps + 1))
    return distances


from_start = flood("S")
to_end = flood("E")
track = [(r, c) for r in range(size) for c in range(size) if rows[r][c] != "#"]
honest = min(from_start[r][c] + to_end[r][c] for r, c in track)


def good_cheats(limit: int) -> int:
    total = 0
    for r, c in track:
        for nr in range(r - limit, r + limit + 1):
            spare = limit - abs(nr - r)
            for nc in range(c - spare, c + spare + 1):
                if 0 <= nr < size and 0 <= nc < size:
                    time = from_start[r][c] + abs(nr - r) + abs(nc - c) + to_end[nr][nc]
                    if time <= honest - 100:
                        total += 1
    return total


print(f"There are {good_cheats(2)} short cheats that save at least 100 picoseconds.")
print(f"There are {good_cheats(20)} long cheats that save at least 100 picoseconds.")
