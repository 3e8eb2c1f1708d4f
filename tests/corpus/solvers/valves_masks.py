"""Floyd-Warshall, then the best score of each set of flowing valves. Reads input.txt; a debug line and timings."""
import re
import time

rates = {}
tunnels = {}
with open("input.txt") as file:
    for line in file:
        name, *others = re.findall(r"[A-Z]{2}", line)
        rates[name] = int(re.findall(r"\d+", line)[0])
        tunnels[name] = others

distance = {a: {b: 1 if b in tunnels[a] else 99 for b in rates} for a in rates}
for k in rates:
    for i in rates:
        for j in rates:
            distance[i][j] = min(distance[i][j], distance[i][k] + distance[k][j])

flowing = [name for name in rates if rates[name] > 0]
bits = {name: 1 << i for i, name in enumerate(flowing)}
print("useful valves:", len(flowing))


def visit(at: str, minutes: int, opened: int, pressure: int, best: dict[int, int]) -> dict[int, int]:
    best[opened] = max(best.get(opened, 0), pressure)
    for valve in flowing:
        left = minutes - distance[at][valve] - 1
        if opened & bits[valve] or left <= 0:
            continue
        visit(valve, left, opened | bits[valve], pressure + left * rates[valve], best)
    return best


def alone() -> int:
    return max(visit("AA", 30, 0, 0, {}).values())


def with_elephant() -> int:
    ranked = sorted(visit("AA", 26, 0, 0, {}).items(), key=lambda item: -item[1])
    most = 0
    for mine, my_score in ranked:
        for theirs, their_score in ranked:
            if my_score + their_score <= most:
                break
            if not mine & theirs:
                most = my_score + their_score
    return most


for part, solve in enumerate([alone, with_elephant], 1):
    began = time.perf_counter()
    answer = solve()
    print(f"Part {part}: {answer} ({(time.perf_counter() - began) * 1000:.0f} ms)")
