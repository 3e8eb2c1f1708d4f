"""Reads cases.toml, and sets a case up in a folder."""
import subprocess
import sys
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

CORPUS = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Case:
    """A right solver, or one with a bug planted in it."""

    name: str
    puzzle: str
    file: str
    source: str
    build: list[str]
    command: list[str]
    options: list[str]
    passcode: str | None
    quick: bool
    is_bug: bool = False
    mistakes: frozenset[str] = frozenset()

    def set_up(self, folder: Path, text: str) -> None:
        source = self.source.replace(self.passcode, text.strip()) if self.passcode else self.source
        (folder / self.file).write_text(source)
        (folder / "input.txt").write_text(text)
        if self.build:
            subprocess.run(self.build, cwd=folder, check=True)


def edited(name: str, source: str, edits: list[dict[str, str]]) -> str:
    for edit in edits:
        if (count := source.count(edit["old"])) != 1:
            sys.exit(f"{name}: {edit['old']!r} occurs {count} times, not once")
        source = source.replace(edit["old"], edit["new"])
    return source


def load_cases() -> list[Case]:
    tables = tomllib.loads((CORPUS / "cases.toml").read_text())
    solvers = {
        table["file"]: Case(
            name="right-" + Path(table["file"]).stem.replace("_", "-"),
            puzzle=table["puzzle"],
            file=table["file"],
            source=(CORPUS / "solvers" / table["file"]).read_text(),
            build=table.get("build", []),
            command=[sys.executable if word == "python" else word for word in table["run"]],
            options=table.get("options", []),
            passcode=table.get("passcode"),
            quick=table.get("quick", False),
        )
        for table in tables["solver"]
    }
    bugs = [
        replace(
            solvers[table["solver"]],
            name=table["name"],
            source=edited(table["name"], solvers[table["solver"]].source, table["edits"]),
            quick=table.get("quick", False),
            is_bug=True,
            mistakes=frozenset(table["mistakes"]),
        )
        for table in tables["bug"]
    ]
    return [*solvers.values(), *bugs]
