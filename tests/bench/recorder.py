"""recorder.py SEARCHLIGHT: measures what recording costs the manual's example, on a full-size grid of digits."""
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIDE = 141
RUNS = 5


def seconds(command: list[str], grid: Path) -> float:
    with grid.open() as text:
        began = time.perf_counter()
        subprocess.run(command, stdin=text, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began


def main() -> None:
    digits = random.Random(1)
    program = [sys.executable, str(Path(__file__).parents[2] / "docs/examples/cart.py")]
    with tempfile.TemporaryDirectory() as folder:
        grid = Path(folder, "grid.txt")
        grid.write_text("".join("".join(digits.choices("123456789", k=SIDE)) + "\n" for _ in range(SIDE)))
        pairs = [(seconds(program, grid), seconds([sys.argv[1], "check", str(grid), "--", *program], grid))
                 for _ in range(RUNS)]
    alone, recorded = (statistics.median(times) for times in zip(*pairs))
    print(f"alone {alone:.2f} s; recorded, read and checked {recorded:.2f} s: {recorded / alone:.1f} times")


if __name__ == "__main__":
    main()
