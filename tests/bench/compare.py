#!/usr/bin/env python3
"""Times `searchlight solve --repeat` against another solver, side by side on the same inputs.

    tests/bench/compare.py --peer 'other-solver {}' inputs/*.txt

The peer is any command that prints how long it took, such as `812 us` or `Elapsed: 8.1ms`; the last time printed
counts. {} stands for the input's path; without it the input goes to standard input. The two take turns for several
rounds, and the medians are compared.
"""
import argparse
import json
import re
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

MICROSECONDS = {"ns": 1e-3, "us": 1.0, "µs": 1.0, "μs": 1.0, "ms": 1e3, "s": 1e6}
TIME = re.compile(r"(\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?) *(" + "|".join(MICROSECONDS) + r")\b")


def run(command: list[str], stdin: bytes = b"") -> tuple[str, str]:
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    out, err = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} exited with {done.returncode}: {err.strip()}")
    return out, err


def our_time(command: list[str], path: Path) -> float:
    return float(json.loads(run([*command, "--", str(path)])[0])["median_us"])


def peer_time(peer: str, path: Path, unit: str | None) -> float:
    command = [word.replace("{}", str(path)) for word in shlex.split(peer)]
    out, err = run(command, b"" if "{}" in peer else path.read_bytes())
    for text in (out, err):
        times = [(number, unit) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)] if unit else TIME.findall(text)
        if times and (number := float(times[-1][0].replace(",", ""))) > 0:
            return number * MICROSECONDS[times[-1][1]]
    sys.exit(f"{shlex.join(command)} printed no time above zero; if it prints a bare number, give --unit")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--peer", required=True, help="the other solver's command")
    parser.add_argument("--unit", choices=MICROSECONDS, help="of the last number printed, if the peer names none")
    parser.add_argument("--program", default=str(Path(__file__).resolve().parents[2] / "build/searchlight"))
    parser.add_argument("--options", default="", help="for solve, as in --options='--threads 1'")
    parser.add_argument("--repeat", type=int, default=100, help="our runs in each round (default 100)")
    parser.add_argument("--rounds", type=int, default=5, help="default 5")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    solve = [args.program, "solve", "--json", "--repeat", str(args.repeat), *shlex.split(args.options)]

    ratios = []
    print(f"{'input':<28}{'ours (us)':>14}{'peer (us)':>14}{'ratio':>9}")
    for path in args.inputs:
        rounds = [(our_time(solve, path), peer_time(args.peer, path, args.unit)) for _ in range(args.rounds)]
        ours, theirs = (statistics.median(times) for times in zip(*rounds))
        ratios.append(theirs / ours)
        print(f"{path.name:<28}{ours:>14.1f}{theirs:>14.1f}{ratios[-1]:>9.2f}", flush=True)
    print(f"{'geometric mean':<56}{statistics.geometric_mean(ratios):>9.2f}")


if __name__ == "__main__":
    main()
