"""Numbers the cells of the one corridor, then looks round each. Standard input; `Part N:` labels."""
import sys

grid = {(x, y): c for y, line in enumerate(sys.stdin) for x, c in enumerate(line.strip())}
start = next(cell for cell, c in grid.items() if c == "S")

times = {start: 0}
x, y = start
while grid[x, y] != "E":
    for step in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if grid[step] != "#" and step not in times:
            times[step] = len(times)
            x, y = step
            break


def count_cheats(reach: int) -> int:
    jumps = [
        (dx, dy, abs(dx) + abs(dy))
        for dx in range(-reach, reach + 1)
        for dy in range(-reach, reach + 1)
        if abs(dx) + abs(dy) <= reach
    ]
    count = 0
    for (x, y), before in times.items():
        for dx, dy, length in jumps:
            after = times.get((x + dx, y + dy))
            if after is not None and after - before - length >= 100:
                count += 1
    return count


print("Part 1:", count_cheats(2))
print("Part 2:", count_cheats(20))
