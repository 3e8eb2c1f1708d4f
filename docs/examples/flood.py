import sys
from collections import deque

rows = sys.stdin.read().split()
start = next((row.index("S"), y) for y, row in enumerate(rows) if "S" in row)
distance = {start: 0}
queue = deque([start])
while queue:
    x, y = queue.popleft()
    print("@visit", (x, y), f"from_start={distance[x, y]}")  # the only new line
    for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if rows[near[1]][near[0]] != "#" and near not in distance:
            distance[near] = distance[x, y] + 1
            queue.append(near)
