"""The cheapest way across a grid of digits, for a cart that cannot go straight on more than three times."""
import heapq
import sys

rows = sys.stdin.read().split()
goal = len(rows[0]) - 1, len(rows) - 1
seen = set()
queue = [(0, 0, 0, 1, 0, 0)]
while queue:
    cost, x, y, dx, dy, straight = heapq.heappop(queue)
    if (x, y) == goal:
        print(cost)
        break
    key = x, y, dx, dy, straight
    if key in seen:
        continue
    seen.add(key)
    for ex, ey, run in (dx, dy, straight + 1), (dy, dx, 1), (-dy, -dx, 1):
        if run <= 3 and 0 <= x + ex <= goal[0] and 0 <= y + ey <= goal[1]:
            heapq.heappush(queue, (cost + int(rows[y + ey][x + ex]), x + ex, y + ey, ex, ey, run))
