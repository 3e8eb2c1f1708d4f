// Right solvers in several styles, for bugs to be planted in. Each reads standard input, and prints one answer.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace searchlight::test {

// Part 1, with tuples.
inline constexpr std::string_view racetrack_solver = R"(import sys
grid = {(x, y): c for y, row in enumerate(sys.stdin) for x, c in enumerate(row.strip())}
path = [next(cell for cell in grid if grid[cell] == "S")]
while grid[path[-1]] != "E":
    x, y = path[-1]
    path += [n for n in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if grid[n] != "#" and n not in path[-2:]]
time = {cell: t for t, cell in enumerate(path)}
count = 0
for a in path:
    for dx in range(-2, 3):
        for dy in range(-2, 3):
            b = (a[0] + dx, a[1] + dy)
            if b not in time:
                continue
            length = abs(dx) + abs(dy)
            saving = time[b] - time[a] - length
            if length <= 2 and saving >= 100:
                count += 1
print(count)
)";

// Part 2, with a class, complex numbers and a generator.
inline constexpr std::string_view racetrack_class_solver = R"(import sys
class Race:
    def __init__(self, rows):
        self.track = {complex(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row) if ch != "#"}
        self.time = {next(p for p in self.track if self.track[p] == "S"): 0}
        todo = list(self.time)
        for p in todo:
            for q in (p + 1, p - 1, p + 1j, p - 1j):
                if q in self.track and q not in self.time:
                    self.time[q] = self.time[p] + 1
                    todo.append(q)
    def cheats(self):
        for p in self.time:
            for q in self.time:
                far = abs(p.real - q.real) + abs(p.imag - q.imag)
                if far > 20:
                    continue
                if self.time[q] - self.time[p] - far >= 100:
                    yield p, q
print(len(list(Race(sys.stdin.read().split()).cheats())))
)";

// Part 1, a minute at a time.
inline constexpr std::string_view valves_solver = R"(import re, sys
rate, near = {}, {}
for line in sys.stdin:
    name, *others = re.findall("[A-Z]{2}", line)
    flow = int(re.search(r"\d+", line)[0])
    rate[name], near[name] = flow, others
best, seen = 0, {}
stack = [("AA", 30, frozenset(), 0)]
while stack:
    pos, left, opened, total = stack.pop()
    best = max(best, total)
    key = (pos, left, opened)
    if left == 0 or seen.get(key, -1) >= total:
        continue
    seen[key] = total
    if rate[pos] > 0 and pos not in opened:
        stack.append((pos, left - 1, opened | {pos}, total + rate[pos] * (left - 1)))
    for step in near[pos]:
        stack.append((step, left - 1, opened, total))
print(best)
)";

// Part 1, with distances and a cache.
inline constexpr std::string_view valves_cached_solver = R"(import functools, itertools, re, sys
rate, near = {}, {}
for line in sys.stdin:
    name, *near[name] = re.findall("[A-Z]{2}", line)
    rate[name] = int(re.search(r"\d+", line)[0])
far = {(a, b): 1 if b in near[a] else 99 for a in rate for b in rate}
for k, a, b in itertools.product(rate, repeat=3):
    far[a, b] = min(far[a, b], far[a, k] + far[k, b])
@functools.lru_cache(None)
def most(at, minutes, shut):
    best = 0
    for valve in sorted(shut):
        left = minutes - far[at, valve] - 1
        if left <= 0:
            continue
        best = max(best, left * rate[valve] + most(valve, left, shut - {valve}))
    return best
print(most("AA", 30, frozenset(v for v in rate if rate[v])))
)";

// Part 2.
inline constexpr std::string_view vault_solver = R"(import hashlib
code = input()
longest, queue = 0, [(0, 0, "")]
while queue:
    x, y, path = queue.pop(0)
    if (x, y) == (3, 3):
        longest = max(longest, len(path))
        continue
    digest = hashlib.md5((code + path).encode()).hexdigest()
    for digit, door, dx, dy in zip(digest, "UDLR", (0, 0, -1, 1), (-1, 1, 0, 0)):
        if digit not in "bcdef":
            continue
        if 0 <= x + dx < 4 and 0 <= y + dy < 4:
            queue.append((x + dx, y + dy, path + door))
print(longest)
)";

// Part 1, with a turn cost of 1000.
inline constexpr std::string_view grid_solver = R"(import heapq, sys
rows = sys.stdin.read().split()
heap, seen = [(0, len(rows) - 2, 1, (0, 1))], set()
while heap:
    cost, r, c, heading = heapq.heappop(heap)
    if rows[r][c] == "E":
        break
    if (r, c, heading) in seen:
        continue
    seen.add((r, c, heading))
    for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
        if rows[r + dr][c + dc] != "#":
            price = 1 if (dr, dc) == heading else 1001
            heapq.heappush(heap, (cost + price, r + dr, c + dc, (dr, dc)))
print(cost)
)";

// Part 1, where a turn is a move of its own, and a helper tests the cell ahead.
inline constexpr std::string_view grid_helper_solver = R"(import heapq, sys
rows = sys.stdin.read().split()
def is_inside(r, c):
    return 0 <= r < len(rows) and 0 <= c < len(rows[0])
heap, seen = [(0, len(rows) - 2, 1, 0)], set()
while heap:
    cost, r, c, heading = heapq.heappop(heap)
    if rows[r][c] == "E":
        break
    if (r, c, heading) in seen:
        continue
    seen.add((r, c, heading))
    nr, nc = r + (0, 1, 0, -1)[heading], c + (1, 0, -1, 0)[heading]
    if is_inside(nr, nc) and rows[nr][nc] != "#" and nr != -1:
        heapq.heappush(heap, (cost + 1, nr, nc, heading))
    heapq.heappush(heap, (cost + 1000, r, c, (heading + 1) % 4))
    heapq.heappush(heap, (cost + 1000, r, c, (heading - 1) % 4))
print(cost)
)";

// The source, with each `old` replaced.
inline std::string planted(std::string_view source, std::string_view old, std::string_view with) {
    if (!source.contains(old)) throw std::invalid_argument("the source lacks " + std::string(old));
    std::string changed(source);
    for (std::size_t at = changed.find(old); at != std::string::npos; at = changed.find(old, at + with.size()))
        changed.replace(at, old.size(), with);
    return changed;
}

} // namespace searchlight::test
