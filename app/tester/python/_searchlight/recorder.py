"""Records each line that a Python program's own modules run, with the values that it changes.

It calls none of the program's own methods. solvers/recording/reader.cpp describes the records.
"""
from __future__ import annotations

import atexit
import dis
import enum
import json
import os
import re
import sys
import threading
import time
import tokenize
from collections import deque
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any, NamedTuple, NoReturn

from . import is_own, open_results, short_name

MOST_RECORDS = 4_000_000
MOST_BYTES = 64 << 20
RECORDS_AT_ONCE = 8192
MOST_ITEMS = (32, 24, 8, 0)  # of a collection, by how deep it lies in a variable
LONGEST_TEXT = 1000

VARIABLE_OPERATION = re.compile(r"(LOAD|STORE)_(FAST|NAME|GLOBAL|DEREF)")
CHANGING_CALL = re.compile(r"(append|extend|pop)(left)?|add|remove|discard|update|insert|sort|clear|put|get_nowait"
                           r"|heap(push|pop)|setdefault")
ABSENT = object()


class Stretch(NamedTuple):
    """The instructions from one line event to the next."""

    record: str
    changes: list[tuple[str, str]]  # a name, and the middle of its record
    loop: range | None  # the offsets of a `for` loop, which assigns nothing when it is left


class Function:
    """What a code object does on each of its lines."""

    def __init__(self, recorder: Recorder, code: CodeType, file: int) -> None:
        self.recorder = recorder
        self.code = code
        self.file = file
        self.number = len(recorder.functions)
        self.lines: dict[int, int] = {}
        self.stretches: dict[int, Stretch] = {}
        self.instructions: list[tuple[int, dis.Instruction]] = []
        starts = dict(dis.findlinestarts(code))
        line = code.co_firstlineno
        for instruction in dis.get_instructions(code):
            line = starts.get(instruction.offset) or line
            self.instructions.append((line, instruction))
        everything = [instruction for _, instruction in self.instructions]
        self.outer = [*code.co_freevars, *names_in(everything, "LOAD", "GLOBAL")]
        recorder.rebound.update(names_in(everything, "STORE", "GLOBAL"))
        recorder.rebound.update(set(names_in(everything, "STORE", "DEREF")) & set(code.co_freevars))
        count = code.co_argcount + code.co_kwonlyargcount + bin(code.co_flags & 12).count("1")
        parameters = [name for name in code.co_varnames[:count] if name.isidentifier()]
        self.entry = Stretch(self.line_record(code.co_firstlineno), recorder.changes(parameters, self.outer), None)

    def line_record(self, line: int) -> str:
        if line not in self.lines:
            own = [instruction for at, instruction in self.instructions if at == line]
            reads = [self.recorder.name(name) for name in names_in(own, "LOAD")]
            branches = any("JUMP" in each.opname and "_IF_" in each.opname for each in own)
            loops = any(each.opname == "FOR_ITER" for each in own)
            passes_on = mutates(own) or any(each.opname == "YIELD_VALUE" or each.argval == self.code.co_name
                                            for each in own)
            self.lines[line] = self.recorder.define(
                "L", [self.file, line, self.number, branches, loops, passes_on, reads])
        return f" s {self.lines[line]}\n"

    def stretch(self, offset: int, line: int) -> Stretch:
        own = []
        for at, instruction in self.instructions:
            if instruction.offset >= offset:
                if at != line:
                    break
                own.append(instruction)
        stored = names_in(own, "STORE")
        touched = [name for name in names_in(own, "LOAD") if mutates(own) or name in self.recorder.rebound]
        loop = next((range(each.offset, each.argval) for each in own if each.opname == "FOR_ITER"), None)
        self.stretches[offset] = Stretch(self.line_record(line), self.recorder.changes(stored, touched), loop)
        return self.stretches[offset]


def mutates(instructions: list[dis.Instruction]) -> bool:
    return any(each.opname in ("STORE_ATTR", "STORE_SUBSCR")
               or each.opname in ("LOAD_ATTR", "LOAD_METHOD") and CHANGING_CALL.fullmatch(each.argval)
               or each.opname in ("LOAD_GLOBAL", "LOAD_NAME") and each.argval in ("heappush", "heappop")
               for each in instructions)


def names_in(instructions: list[dis.Instruction], verb: str, scope: str = "") -> list[str]:
    """The variables that are loaded or stored. From Python 3.13 on, one instruction may name two."""
    found: dict[str, None] = {}
    for instruction in instructions:
        names = instruction.argval if isinstance(instruction.argval, tuple) else (instruction.argval,)
        for (its_verb, its_scope), name in zip(VARIABLE_OPERATION.findall(instruction.opname), names):
            if its_verb == verb and scope in ("", its_scope) and name.isidentifier():
                found[name] = None
    return list(found)


class Call:
    """The trace function of one frame. What a line has changed is known at the frame's next event."""

    __slots__ = "recorder", "function", "number", "last"

    def __init__(self, recorder: Recorder, function: Function, caller: Call | None) -> None:
        self.recorder = recorder
        self.function = function
        self.number: str = str(recorder.define("C", int(caller.number) if caller else -1))
        self.last: Stretch | None = None

    def __call__(self, frame: FrameType, event: str, result: object) -> Call | None:
        recorder = self.recorder
        if recorder.stopped:
            return None
        with recorder.lock:
            last, self.last = self.last, None
            if last and last.changes and event != "exception" and (not last.loop or frame.f_lasti in last.loop):
                self.note(frame, last.changes)
            if event == "line":
                function = self.function
                self.last = function.stretches.get(frame.f_lasti) or function.stretch(frame.f_lasti, frame.f_lineno)
                recorder.records.append(self.number + self.last.record)
                if len(recorder.records) > RECORDS_AT_ONCE:
                    recorder.flush()
            elif event == "return" and result is not None:
                recorder.records.append(f"{self.number}{recorder.returns}{recorder.value(result)}\n")
        return self

    def note(self, frame: FrameType, changes: list[tuple[str, str]]) -> None:
        recorder = self.recorder
        own = frame.f_locals
        for name, record in changes:
            value = own[name] if name in own else frame.f_globals.get(name, ABSENT)
            if value is not ABSENT and not callable(value) and not isinstance(value, ModuleType):
                recorder.records.append(f"{self.number}{record}{recorder.value(value)}\n")


def call_of(frame: FrameType | None) -> Call | None:
    trace = frame.f_trace if frame else None
    return trace if isinstance(trace, Call) else None


class Recorder:
    def __init__(self, folder: str, seconds: float) -> None:
        self.folder = folder
        self.seconds = seconds
        self.began_in = os.getcwd()
        self.lock = threading.RLock()
        self.file: int | None = None
        self.deadline = 0.0
        self.stopped = False
        self.records: list[str] = []
        self.records_left = MOST_RECORDS
        self.bytes_left = MOST_BYTES
        self.counts = dict.fromkeys("FLNVC", 0)
        self.files: dict[str, int | None] = {}
        self.functions: dict[int, tuple[CodeType, Function | None]] = {}  # by id, since equal code may lie in two files
        self.names: dict[str, int] = {}
        self.values: dict[object, int] = {}
        self.rebound: set[str] = set()  # names that one function assigns for another
        self.returns = f" = {self.name('return')} "

    def define(self, kind: str, content: object) -> int:
        self.records.append(f"{kind} {content if type(content) is int else json.dumps(content)}\n")
        self.counts[kind] += 1
        return self.counts[kind] - 1

    def name(self, name: str) -> int:
        if name not in self.names:
            self.names[name] = self.define("N", name)
        return self.names[name]

    def changes(self, assigned: list[str], touched: list[str]) -> list[tuple[str, str]]:
        signs = {**dict.fromkeys(touched, "~"), **dict.fromkeys(assigned, "=")}
        return [(name, f" {sign} {self.name(name)} ") for name, sign in signs.items()]

    def value(self, value: Any, depth: int = 0) -> int:
        """Gives the number of a value, and defines it if it is new."""
        kind = type(value)
        plain = kind is int and -1 << 62 < value < 1 << 62 or kind is str and len(value) <= LONGEST_TEXT
        try:
            key = value if plain else self.shape(value, depth)
        except (AttributeError, TypeError, RuntimeError):  # it is half built, or another thread is changing it
            key = (f"<{kind.__name__}>",)
        number = self.values.get(key)
        if number is None:
            number = self.values[key] = self.define("V", key)
        return number

    def shape(self, value: Any, depth: int) -> object:
        """A whole number, a text, or a type's name with the numbers of its items and with their labels."""
        kind = type(value)
        most = MOST_ITEMS[depth]
        if kind in (tuple, list, set, frozenset, deque):
            if len(value) > most or kind is list and value and type(value[0]) is list:
                return (f"<{kind.__name__} of {len(value)}>",)
            return kind.__name__, tuple([self.value(item, depth + 1) for item in value])
        if kind is complex:
            return "complex", (self.value(value.real), self.value(value.imag))
        if kind is float and value.is_integer() and abs(value) < 1 << 53:
            return int(value)
        if kind in (float, bool, type(None)):
            return (repr(value),)
        if kind in (str, bytes):
            return (value if kind is str else value.decode("latin-1"))[:LONGEST_TEXT]
        if isinstance(value, dict):
            if kind.__module__ not in ("builtins", "collections") or len(value) > (0 if depth else 8):
                return (f"<{kind.__name__} of {dict.__len__(value)}>",)
            return "dict", tuple([self.value(item, 2) for pair in value.items() for item in pair])
        if kind.__module__ == "numpy" and hasattr(value, "tolist") and value.size <= 4 and value.dtype.kind in "biufcU":
            plain = value.tolist()
            return plain if type(plain) in (int, str) else self.shape(plain, depth)
        fields = fields_of(value) if most else {}
        if not 0 < len(fields) <= MOST_ITEMS[1]:
            return (f"<{kind.__name__}>",)
        return kind.__name__, tuple([self.value(field, depth + 1) for field in fields.values()]), tuple(fields)

    def function(self, code: CodeType) -> Function | None:
        if id(code) not in self.functions:
            if code.co_filename not in self.files:
                self.files[code.co_filename] = self.source(os.path.join(self.began_in, code.co_filename))
            file = self.files[code.co_filename]
            self.functions[id(code)] = code, None if file is None else Function(self, code, file)
        return self.functions[id(code)][1]

    def source(self, path: str) -> int | None:
        if not is_own(path):
            return None
        if self.file is None:
            self.file = open_results(self.folder)
            self.deadline = time.monotonic() + self.seconds
        with tokenize.open(path) as text:
            return self.define("F", [short_name(path, self.began_in), text.read()])

    def enter(self, frame: FrameType, event: str, result: object) -> Call | None:
        if self.stopped:
            sys.settrace(None)
            return None
        if resumed := call_of(frame):
            return resumed
        with self.lock:
            function = self.function(frame.f_code)
            if function is None:
                return None
            caller = frame.f_back
            while caller and not call_of(caller):
                caller = caller.f_back
            call = Call(self, function, call_of(caller))
            self.records.append(call.number + function.entry.record)
            call.note(frame, function.entry.changes)
            return call

    def flush(self, last: str = "") -> None:
        if self.file is None:
            return
        records, self.records = self.records, []
        self.records_left -= len(records)
        self.bytes_left -= os.write(self.file, ("".join(records) + last).encode())
        self.stopped = self.stopped or min(self.records_left, self.bytes_left, self.deadline - time.monotonic()) < 0

    def crash(self, kind: type[BaseException], trace: TracebackType | None) -> None:
        """Adds a step for the innermost line of the program's own, even if the recording has stopped."""
        place = None
        while trace:
            function = self.function(trace.tb_frame.f_code)
            place = (function, trace.tb_frame, trace.tb_lineno) if function else place
            trace = trace.tb_next
        if place:
            function, frame, line = place
            call = not self.stopped and call_of(frame) or Call(self, function, None)
            self.records.append(call.number + function.line_record(line))
            read = names_in([each for at, each in function.instructions if at == line], "LOAD")
            call.note(frame, self.changes([], read))
            self.flush(f"X {json.dumps(kind.__name__)}\n")

    def finish(self) -> None:
        was_whole, self.stopped = not self.stopped and sys.gettrace() == self.enter, True
        self.flush("E\n" if was_whole else "")

    def abandon(self) -> None:
        self.file, self.stopped = None, True


def fields_of(value: Any) -> dict[str, object]:
    kind = type(value)
    if isinstance(value, enum.Enum):
        return {"name": value._name_, "value": value._value_}
    if isinstance(value, tuple):
        items = list(tuple.__iter__(value))
        return dict(zip(getattr(kind, "_fields", map(str, range(len(items)))), items))
    fields = {}
    for name in ("__dict__", *vars(kind).get("__slots__", ())):
        try:
            fields[name] = object.__getattribute__(value, name)
        except AttributeError:
            pass
    return {name: field for name, field in {**fields.pop("__dict__", {}), **fields}.items() if type(name) is str}


def start(folder: str, request: dict[str, Any]) -> None:
    recorder = Recorder(folder, request["seconds"])
    atexit.register(recorder.finish)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=recorder.abandon)
    report, report_in_thread, leave = sys.excepthook, threading.excepthook, os._exit

    def crash(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report(kind, error, trace)
        with recorder.lock:
            recorder.crash(kind, trace)

    def crash_in_thread(event: threading.ExceptHookArgs) -> None:
        report_in_thread(event)
        with recorder.lock:
            if event.exc_type is not SystemExit:
                recorder.crash(event.exc_type, event.exc_traceback)

    def finish_and_leave(status: int) -> NoReturn:
        recorder.finish()
        leave(status)

    sys.excepthook, threading.excepthook, os._exit = crash, crash_in_thread, finish_and_leave
    threading.settrace(recorder.enter)
    sys.settrace(recorder.enter)
