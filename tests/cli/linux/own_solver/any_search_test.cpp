// `check` and `render` of a search that no puzzle judges, and the recorder of Python's searches.
#include "tests/cli/linux/own_solver/check_command.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

struct AnySearch : CheckCommand {
    // Records a program, which must do all that it does without the recorder.
    int record(std::string_view program) {
        folder.put("solve.py", program);
        const int own_status = run("python3 solve.py >alone.txt");
        EXPECT_EQ(own_status, 0) << errors;
        const int status = run("searchlight check --json -- sh -c 'python3 solve.py >recorded.txt'");
        EXPECT_EQ(file_text(folder / "recorded.txt"), file_text(folder / "alone.txt"));
        return status;
    }
    [[nodiscard]] std::string observed() const {
        std::string ids;
        for (const Json& observation : json.at("observations")) ids += observation.at("id").get<std::string>();
        return ids;
    }
};

TEST_F(AnySearch, TheManualsExampleRunsAsItSays) {
    const std::string page = file_text(SEARCHLIGHT_SOURCE_DIR "/docs/own-solver/any-search.md");
    const std::string script = file_text(SEARCHLIGHT_SOURCE_DIR "/docs/examples/cart.py");
    folder.put("cart.py", script);
    const std::string generate = "searchlight generate grid --style digits --size 15 -o city.txt";
    const std::string check = "searchlight check city.txt -- python3 cart.py";
    EXPECT_TRUE(page.contains(script) && page.contains(generate) && page.contains(check));
    EXPECT_EQ(run(generate + " && " + check), 0);
    EXPECT_EQ(run("sed -i '/key = /s/, straight//' cart.py; " + check + " | sed 's/^./    &/'"), 0);
    EXPECT_TRUE(output.contains("seen key") && page.contains(output)) << output;
}

// Each finds its way from (0, 0) through the 16 cells of a square.
constexpr std::string_view square = R"(
import functools, heapq, itertools, queue
from collections import deque
from dataclasses import dataclass
def near(x, y):
    return [(a, b) for a, b in ((x + 1, y), (x, y + 1)) if a < 4 and b < 4]
seen = {(0, 0)}
def fresh(cell):
    new = [each for each in near(*cell) if each not in seen]
    seen.update(new)
    return new
)";

TEST_F(AnySearch, RecordsEachUsualWayToWriteASearch) {
    for (const char* search : {
             "todo = [(0, 0)]\nwhile todo:\n for n in fresh(todo.pop()): todo.append(n)",
             "todo = [(0, 0)]\nfor cell in todo:\n todo += fresh(cell)",
             "todo = deque([((0, 0), 0)])\nwhile todo:\n c, d = todo.popleft()\n todo.extend((n, d + 1) for n in "
             "fresh(c))",
             "todo = deque([[(0, 0)]])\nwhile todo:\n p = todo.popleft()\n for n in fresh(p[-1]): todo.append(p + [n])",
             "tie = itertools.count()\ntodo = [(0, next(tie), (0, 0), [])]\nwhile todo:\n d, _, c, p = "
             "heapq.heappop(todo)\n"
             " for n in fresh(c): heapq.heappush(todo, (d + 2, next(tie), n, p + [c]))",
             "todo = queue.PriorityQueue()\ntodo.put((0, (0, 0)))\nwhile not todo.empty():\n d, c = todo.get()\n"
             " for n in fresh(c): todo.put((d + 1, n))",
             "level = {(0, 0)}\nwhile level:\n later = set()\n for c in level:\n  for n in near(*c): later.add(n)\n "
             "level = later",
             "todo = [(0, 0, (0, 0))]\nwhile todo:\n d, _, c = heapq.heappop(todo)\n"
             " for n in fresh(c): heapq.heappush(todo, (d + 1, id(n), n))",
             "def pop_least(items): return items.pop(items.index(min(items)))\ntodo = [(0, 0)]\n"
             "while todo: todo += fresh(pop_least(todo))",
             "todo = [(0, 0)]\nwhile todo:\n c = sorted(todo)[0]\n todo.remove(c)\n todo.extend(fresh(c))",
             "level = [(0, 0)]\nwhile level:\n level = [n for c in level for n in fresh(c)]",
             "@dataclass\nclass At:\n cell: tuple\n def __repr__(self): raise SystemExit(9)\ntodo = [At((0, 0))]\n"
             "while todo:\n for n in fresh(todo.pop(0).cell): todo.append(At(n))",
             "@functools.lru_cache(None)\ndef ways(x, y):\n return sum(ways(*n) for n in near(x, y)) or "
             "1\nprint(ways(0, 0))",
         }) {
        EXPECT_EQ(record(fmt::format("{}{}\nprint(sorted(seen))\n", square, search)), 0) << search << errors;
        EXPECT_TRUE(json["recorded"] == true && json["states"] == 16 && json["searches"] == 1) << search << json;
        EXPECT_EQ(observed(), "") << search;
    }
}

TEST_F(AnySearch, RecordsASearchInTheProgramsOwnModule) {
    folder.put("helper.py",
               fmt::format("{}def count(c):\n return 1 + sum(map(lambda n: count(n), near(*c)))\n", square));
    folder.put("broken.py", "def (");
    EXPECT_EQ(record("import helper\ntry:\n import broken\nexcept SyntaxError as e:\n "
                     "print(e.lineno)\nprint(helper.count((0, 0)))\n"),
              0);
    EXPECT_EQ(json["states"], 16);
}

TEST_F(AnySearch, ARecordedSearchCanContradictItself) {
    EXPECT_EQ(record("moves = {'a': [('c', 9), ('b', 1)], 'b': [('c', 2)], 'c': [('e', 1)], 'e': [('z', 1)]}\n"
                     "todo, seen = [(0, 'a')], set()\nwhile todo:\n cost, at = todo.pop(0)\n"
                     " if at == 'z':\n  print(cost)\n  break\n if at in seen: continue\n seen.add(at)\n"
                     " for to, price in moves[at]: todo.append((cost + price, to))\n"),
              4);
    EXPECT_EQ(json["correct"], false);
    EXPECT_THAT(json["observations"][0]["text"].get<std::string>(),
                HasSubstr("at cost 11, but its own moves lead there for 5"));
    EXPECT_EQ(run("searchlight check -- python3 solve.py"), 4);
    EXPECT_THAT(output, HasSubstr("solve.py:7"));
}

TEST_F(AnySearch, ASearchForTheDearestWayIsNotAtFault) {
    EXPECT_EQ(record(fmt::format("{}todo = [(-60, 0, (0, 0))]\nwhile todo:\n _, gain, c = heapq.heappop(todo)\n"
                                 " if c == (3, 3):\n  print(gain)\n  break\n for n in near(*c):\n"
                                 "  more = gain + 1 + (3 * n[0] + n[1] ** 2) % 9\n"
                                 "  heapq.heappush(todo, (-more - 9 * (6 - sum(n)), more, n))\n",
                                 square)),
              0);
    EXPECT_EQ(observed(), "");
}

TEST_F(AnySearch, AnotherThreadLeavesASearchWhole) {
    EXPECT_EQ(record(fmt::format(
                  "{}import threading\ndef flood(todo, then):\n while todo:\n  todo += then(todo.pop())\n"
                  "def and_another(cell):\n other = threading.Thread(target=flood, args=([9], lambda n: [n - 1][:n]))\n"
                  " other.start()\n other.join()\n return fresh(cell)\nflood([(0, 0)], and_another)\n",
                  square)),
              0);
    EXPECT_TRUE(json["states"] == 16 && json["searches"] == 1) << json;
}

TEST_F(AnySearch, PrintedEventsWin) {
    folder.put("solve.py",
               fmt::format("{}todo = [(0, 0)]\nwhile todo: todo += fresh(todo.pop())\nprint('@visit mine')\n", square));
    EXPECT_EQ(run("searchlight check --json -- python3 solve.py"), 0);
    EXPECT_TRUE(json["recorded"] == false && json["events"] == 1) << json;
}

TEST_F(AnySearch, ACrashKeepsItsSearchAndItsTraceback) {
    folder.put("solve.py", fmt::format("{}todo = [(0, 0)]\nwhile True: todo += fresh(todo.pop())\n", square));
    EXPECT_EQ(run("python3 solve.py 2>alone.txt; searchlight check --json -- sh -c 'python3 solve.py 2>recorded.txt'"),
              4);
    EXPECT_EQ(json["states"], 16);
    EXPECT_EQ(file_text(folder / "recorded.txt"), file_text(folder / "alone.txt"));
}

TEST_F(AnySearch, SaysHowItReadTheFieldsAndTakesAnotherReading) {
    folder.put("map", "123\n456\n");
    folder.put("log", "@visit (0, 0, 'E')\n@visit (0, 1, 'E')\n@visit (0, 2, 'S')\n");
    EXPECT_EQ(run("searchlight check map log"), 0);
    EXPECT_THAT(output, HasSubstr("fields 1 and 2 are its cell, as row,column. Field 3 is its heading."));
    EXPECT_EQ(run("searchlight check map log --fields none --json"), 0);
    EXPECT_EQ(json["fields"], "none");
    EXPECT_EQ(run("searchlight check map log --fields x,z"), 2);
}

TEST_F(AnySearch, RendersAPosterOfAGridAndOfAGraph) {
    folder.put("cart.py", file_text(SEARCHLIGHT_SOURCE_DIR "/docs/examples/cart.py"));
    folder.put("map", "1239\n4561\n7891\n");
    EXPECT_EQ(run("searchlight render map -o grid.gif --seconds 1 --size 320x320 -- python3 cart.py && "
                  "searchlight render -o graph.gif --seconds 1 --size 320x320 -- sh -c 'python3 cart.py <map'"),
              0)
        << errors;
    for (const char* name : {"grid.gif", "graph.gif"}) EXPECT_GT(file_text(folder / name).size(), 5000U) << name;
}

} // namespace
} // namespace searchlight::test
