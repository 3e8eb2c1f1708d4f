"""Collects every path by recursion. The passcode is in the source; bare answers."""
import hashlib
import sys

PASSCODE = "xypxipxn"

sys.setrecursionlimit(5000)


def paths_from(row: int, column: int, path: str) -> list[str]:
    if row == 3 and column == 3:
        return [path]
    digest = hashlib.md5(f"{PASSCODE}{path}".encode()).hexdigest()
    up, down, left, right = (int(digit, 16) > 10 for digit in digest[:4])
    found = []
    if up and row > 0:
        found += paths_from(row - 1, column, path + "U")
    if down and row < 3:
        found += paths_from(row + 1, column, path + "D")
    if left and column > 0:
        found += paths_from(row, column - 1, path + "L")
    if right and column < 3:
        found += paths_from(row, column + 1, path + "R")
    return found


paths = paths_from(0, 0, "")
print(min(paths, key=len))
print(len(max(paths, key=len)))
