"""Depth first, a minute at a time, with a bound. Reads a file beside the script; part 1 only."""
from pathlib import Path

rates = {}
tunnels = {}
for line in (Path(__file__).parent / "input.txt").read_text().splitlines():
    words = line.replace(",", "").split()
    rates[words[1]] = int(words[4][5:-1])
    tunnels[words[1]] = words[9:]

by_rate = sorted((name for name in rates if rates[name] > 0), key=lambda name: -rates[name])


def most_to_gain(left: int, opened: frozenset[str]) -> int:
    """As if the shut valves stood in a row, the largest first."""
    shut = [rates[name] for name in by_rate if name not in opened]
    return sum(rate * minutes for rate, minutes in zip(shut, range(left - 1, 0, -2)))


best = 0
seen: dict[object, int] = {}
stack: list[tuple[str, int, frozenset[str], int]] = [("AA", 30, frozenset(), 0)]
while stack:
    at, left, opened, pressure = stack.pop()
    best = max(best, pressure)
    key = (at, left, opened)
    if left == 0 or seen.get(key, -1) >= pressure:
        continue
    seen[key] = pressure
    if pressure + most_to_gain(left, opened) <= best:
        continue
    for neighbour in tunnels[at]:
        stack.append((neighbour, left - 1, opened, pressure))
    if rates[at] > 0 and at not in opened:
        stack.append((at, left - 1, opened | {at}, pressure + rates[at] * (left - 1)))

print("Most pressure:", best)
