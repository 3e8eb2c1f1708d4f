#!/usr/bin/env python3
"""Runs `searchlight test` on right solvers and on planted bugs, and judges what it reports.

    tests/corpus/run.py build/searchlight [--quick] [--seed N] [WORD]

Fails if a bug is missed, a right solver is accused, a mistake is named falsely, or a failing input is unfair or
comes with the wrong answer. Times and sizes are reported, but never fail it.
"""
import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus_cases import Case, load_cases
from corpus_shapes import Unfair, fair_size, is_small

AGREED, FAILURE_FOUND = 0, 4
UNITS = {"racetrack": "a side", "vault": "paths", "valves": "valves"}


@dataclass
class Result:
    case: Case
    seconds: float
    asked: bool = False
    runs: int | None = None
    kind: str | None = None
    part: int | None = None
    size: int | None = None
    small: bool = False
    named: list[str] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)  # a status, and why

    def true_names(self) -> list[str]:
        return [name for name in self.named if set(name.split("+")) <= self.case.mistakes]


def output_of(binary: Path, *arguments: str, text: str = "") -> str:
    return subprocess.run([binary, *arguments], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def judge_failure(binary: Path, result: Result, failure: dict[str, Any]) -> None:
    puzzle, right = result.case.puzzle, failure.get("right")
    result.kind, result.part = failure["kind"], failure.get("part")
    result.named = [mistake["id"] for mistake in failure.get("mistakes", [])]
    if not result.case.is_bug:
        result.faults["ACCUSED"] = f"got {failure.get('got')} for {right} on {failure['input']!r}"
    if false_names := [name for name in result.named if name not in result.true_names()]:
        result.faults["MISNAMED"] = ", ".join(false_names)
    try:
        result.size = fair_size(puzzle, failure["input"])
    except Unfair as why:
        result.faults["UNFAIR"] = f"{why}, in {failure['input']!r}"
        return
    result.small = is_small(puzzle, result.size, right)
    if result.kind == "wrong":
        solved = json.loads(output_of(binary, "solve", "-", "--json", "--puzzle", puzzle, text=failure["input"]))
        if right != (answer := solved[f"part{result.part}"]["answer"]):
            result.faults["UNTRUE"] = f"`right` is {right}, but `solve` gives {answer}"


def reply_to(errors: str) -> list[str]:
    """The option that settles a question, if one was asked. Every solver here prints its answers last."""
    asked = re.search(r"which value is the program's answer to part (\d).*\n +(\d)", errors)
    return [f"--answer{asked[1]}", str(min(3 - int(asked[1]), int(asked[2])))] if asked else []


def run_case(binary: Path, case: Case, options: list[str]) -> Result:
    with tempfile.TemporaryDirectory(prefix="corpus-") as folder:
        case.set_up(Path(folder), output_of(binary, "generate", case.puzzle, "--seed", "1"))

        def test(*more: str) -> subprocess.CompletedProcess[str]:
            command = [str(binary), "test", "input.txt", "--json", *options, *more, *case.options, "--", *case.command]
            return subprocess.run(command, cwd=folder, env=os.environ | {"XDG_CACHE_HOME": folder},
                                  stdin=subprocess.DEVNULL, capture_output=True, text=True)

        began = time.monotonic()
        done = test()
        replies: list[str] = []
        while case.is_bug and (reply := reply_to(done.stderr)) and reply[0] not in replies:
            replies += reply
            done = test(*replies)
        result = Result(case, time.monotonic() - began, asked=bool(replies))
    try:
        report = json.loads(done.stdout)
    except json.JSONDecodeError:
        report = {}
    result.runs = report.get("runs")
    failure = report.get("failure")
    ending = f"status {done.returncode}: {done.stderr.strip()[-400:]}".rstrip(": ")
    if failure:
        judge_failure(binary, result, failure)
    elif case.is_bug:
        result.faults["MISSED"] = ending
    # Status 3 for a right solver only says that this machine is slow.
    if done.returncode not in ([FAILURE_FOUND] if failure else [AGREED, 3]) and "MISSED" not in result.faults:
        result.faults["ERROR"] = ending
    return result


def print_result(result: Result) -> None:
    status = next(iter(result.faults), "asked" if result.asked else "found" if result.case.is_bug else "passed")
    part = f"part {result.part}" if result.part else ""
    size = f"{result.size} {UNITS[result.case.puzzle]}{'' if result.small else ' (big)'}" if result.size else ""
    line = f"{status:8} {result.case.name:38} {result.seconds:5.1f} s {result.runs or 0:4} runs"
    print(f"{line}  {result.kind or '':7} {part:6}  {size:17} {' '.join(result.named)}".rstrip())
    for fault, why in result.faults.items():
        print(f"    {fault.lower()}: {why[:1000]}")
    sys.stdout.flush()


def print_summary(results: list[Result]) -> None:
    def having(*faults: str) -> int:
        return sum(any(fault in result.faults for fault in faults) for result in results)

    bugs = [result for result in results if result.case.is_bug]
    found = [result for result in bugs if result.kind]
    known = [result for result in bugs if result.case.mistakes]
    print(f"\nBugs found: {len(found)} of {len(bugs)}, {sum(result.asked for result in found)} after a question")
    if found:
        seconds = [result.seconds for result in found]
        small = sum(result.small for result in found)
        print(f"Seconds to find one: median {statistics.median(seconds):.1f}, longest {max(seconds):.1f}")
        print(f"Small failing inputs: {small} of {len(found)} ({small / len(found):.0%})")
    print(f"Right solvers accused: {having('ACCUSED')} of {len(results) - len(bugs)}")
    print(f"Mistakes named falsely: {sum(len(result.named) - len(result.true_names()) for result in results)}")
    print(f"Known mistakes named: {sum(bool(result.true_names()) for result in known)} of {len(known)}")
    print(f"Unfair inputs: {having('UNFAIR')}")
    print(f"Other errors: {having('UNTRUE', 'ERROR')}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, metavar="BINARY")
    parser.add_argument("word", nargs="?", default="", metavar="WORD", help="only the cases whose name holds it")
    parser.add_argument("--quick", action="store_true", help="only a few fast cases")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for `test`; input.txt stays the same")
    arguments = parser.parse_intermixed_args()

    cases = [case for case in load_cases() if arguments.word in case.name and (case.quick or not arguments.quick)]
    if not cases:
        parser.error(f"no case's name holds {arguments.word!r}")
    results = []
    for case in cases:
        fewer_runs = ["--runs", "40"] if arguments.quick and not case.is_bug else []
        try:
            results.append(run_case(arguments.binary.resolve(), case, ["--seed", str(arguments.seed), *fewer_runs]))
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{case.name}: {error}")
        print_result(results[-1])
    print_summary(results)
    return 1 if any(result.faults for result in results) else 0


if __name__ == "__main__":
    sys.exit(main())
