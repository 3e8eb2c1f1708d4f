"""Breadth first through every path. The passcode as its argument; labels of its own."""
import sys
from collections import deque
from hashlib import md5

DOORS = [("U", 0, -1), ("D", 0, 1), ("L", -1, 0), ("R", 1, 0)]

passcode = sys.argv[1]
shortest = None
longest = 0
queue = deque([(0, 0, "")])
while queue:
    x, y, path = queue.popleft()
    if (x, y) == (3, 3):
        if shortest is None:
            shortest = path
        longest = max(longest, len(path))
        continue
    digest = md5((passcode + path).encode()).hexdigest()
    for digit, (letter, dx, dy) in zip(digest, DOORS):
        if digit in "bcdef" and 0 <= x + dx < 4 and 0 <= y + dy < 4:
            queue.append((x + dx, y + dy, path + letter))

print("Shortest path:", shortest)
print("Longest path length:", longest)
