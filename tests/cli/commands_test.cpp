// The commands, run in this process.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "app/cli/cli.hpp"
#include "app/cli/request.hpp"
#include "app/export/trace.hpp"
#include "solvers/engine/run.hpp"
#include "solvers/registry.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/pattern.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/toy_puzzle.hpp"

namespace searchlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const char* const racetrack = "examples/racetrack.txt";
const char* const vault = "examples/vault-ihgpwlah.txt";
const char* const valves = "examples/valves.txt";

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

struct Reply {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] Json json() const { return Json::parse(out); }
};

Puzzles puzzles() {
    Puzzles all = all_puzzles();
    all.push_back(&coins::puzzle());
    return all;
}

Reply run(const std::vector<std::string>& arguments, const std::vector<cli::Command>& extra = {}) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run_cli(arguments, puzzles(), {out, err}, extra);
    return {status, out.str(), err.str()};
}

// The file is under tests/cases unless its path is absolute.
Reply run(const std::string& command, const std::filesystem::path& file, const std::string& options = "") {
    std::vector<std::string> arguments{command, case_path(file.string()).string()};
    for (const auto& word : split(options, ' ')) arguments.push_back(word);
    return run(arguments);
}

void expect_refusal(const Reply& reply, int status, const std::string& message) {
    EXPECT_EQ(reply.status, status) << reply.err;
    EXPECT_THAT(reply.err, HasSubstr(message));
    EXPECT_EQ(reply.out, "");
}

TEST(Solve, PassesEveryCaseInTheTable) {
    const auto rows = split(case_text("cases.tsv"), '\n');
    ASSERT_GT(rows.size(), 50U);
    for (const auto& row : std::span(rows).subspan(1)) {
        SCOPED_TRACE(row);
        const auto cells = split(row, '\t');
        const Reply reply = run("solve", cells.at(0), "--json " + cells.at(1));
        const bool refused = cells.at(2) == "refused";
        ASSERT_EQ(reply.status, refused ? 1 : 0) << reply.err;
        // The file's name must not be what matches.
        std::string message = reply.err;
        const std::string name = case_path(cells[0]).string();
        while (message.contains(name)) message.erase(message.find(name), name.size());
        if (!cells.at(4).empty()) {
            EXPECT_THAT(message, HasPattern("(?i-m)" + cells[4]));
        }
        for (const int part : {1, 2}) {
            if (refused || cells[part + 1].empty()) continue;
            const Json answer = reply.json().at("part" + std::to_string(part)).at("answer");
            EXPECT_EQ(answer.is_string() ? answer.get<std::string>() : answer.dump(), cells[part + 1]);
        }
    }
}

TEST(Solve, PrintsAnswersThatCanBePasted) {
    const Reply reply = run("solve", valves);
    EXPECT_THAT(reply.out, testing::AllOf(HasSubstr("\nPart 1: 1651\n"), HasSubstr("\nPart 2: 1707\n")));
    EXPECT_EQ(reply.err, "");
}

TEST(Solve, NamesThePasscodeThatItUsed) {
    EXPECT_THAT(run("solve", "forms/vault-sentence.txt").out,
                testing::StartsWith("Vault, 8-byte passcode \"ihgpwlah\"\n"));
    EXPECT_EQ(run("solve", "forms/vault-sentence.txt", "--json").json().at("passcode"), "ihgpwlah");
}

TEST(Solve, JsonHasOnlyWhatWasAskedFor) {
    const Json json = run("solve", valves, "--json --part 2").json();
    EXPECT_EQ(json.at("puzzle"), "valves");
    EXPECT_FALSE(json.contains("part1") || json.contains("median_us") || json.at("part2").contains("steps"));
    EXPECT_EQ(json.at("part2").at("exact"), true);
    EXPECT_EQ(json.at("part2").at("parameters"), Json::parse(R"({"agents":2,"minutes":26,"start":"AA"})"));
    EXPECT_EQ(json.at("part2").at("routes").size(), 2U);
}

TEST(Solve, RepeatsOnAnyNumberOfThreads) {
    for (const std::string threads : {"1", "3"}) {
        const Reply reply = run("solve", "forms/valves-title.txt", "--json --repeat 4 --threads " + threads);
        EXPECT_EQ(reply.json().at("runs"), 4);
        EXPECT_TRUE(reply.json().at("median_us").is_number());
        EXPECT_EQ(reply.json().at("part2").at("answer"), 1707);
        EXPECT_EQ(reply.err, run("solve", "forms/valves-title.txt").err) << "warnings are printed once";
    }
}

TEST(Solve, LabelsAnInexactAlgorithm) {
    const Json part = run("solve", valves, "--json --algorithm leftovers").json().at("part2");
    EXPECT_EQ(part.at("answer"), 1327);
    EXPECT_EQ(part.at("exact"), false);
    EXPECT_EQ(part.at("true_answer"), 1707);
    EXPECT_GT(part.at("steps"), 0);
    const Reply reply = run("solve", valves, "--algorithm leftovers");
    EXPECT_EQ(reply.status, 0);
    EXPECT_THAT(reply.out, HasSubstr("Part 2: 1327 (not exact; the true answer is 1707)"));
}

TEST(Solve, LeavesOutAPartThatTheAlgorithmCannotDo) {
    const Reply reply = run("solve", racetrack, "--json --algorithm remove-wall --min-saving 1");
    EXPECT_EQ(reply.json().at("part1").at("answer"), 44);
    EXPECT_FALSE(reply.json().contains("part2"));
    EXPECT_THAT(reply.err, HasSubstr("part 2 is left out"));
    EXPECT_EQ(run("solve", racetrack, "--algorithm remove-wall --part 2").status, 2);
    EXPECT_EQ(run("solve", racetrack, "--algorithm remove-wall --cheat-length 3").status, 2);
}

TEST(Usage, EachLimitHoldsOnBothSides) {
    const std::vector<std::tuple<std::string, std::string, std::int64_t, std::int64_t>> limits{
        {racetrack, "--cheat-length", 1, 8190}, {racetrack, "--min-saving", 1, 100'000'000},
        {vault, "--height 2 --width", 1, 16},   {vault, "--width 2 --height", 1, 16},
        {valves, "--minutes", 0, 10'000},       {valves, "--agents", 1, 8},
        {valves, "--threads", 1, 1024},         {valves, "--part", 1, 2},
        {valves, "--memory-limit", 16, 1 << 20}};
    for (const auto& [file, option, lowest, highest] : limits) {
        const auto with = [&, &name = file, &start = option](std::int64_t value) {
            return run("solve", name, "--part 1 " + start + ' ' + std::to_string(value));
        };
        for (const auto inside : {lowest, highest}) EXPECT_EQ(with(inside).status, 0) << option << ' ' << inside;
        for (const auto outside : {lowest - 1, highest + 1}) expect_refusal(with(outside), 2, std::to_string(highest));
    }
}

TEST(Usage, MistakesAreNamed) {
    expect_refusal(run("solve", vault, "--width 1 --height 1"), 2, "two rooms");
    expect_refusal(run("solve", vault, "--minutes 5"), 2, "--minutes is for valves");
    expect_refusal(run("solve", vault, "--algorithm diamond"), 2, "bfs, dfs");
    expect_refusal(run("solve", vault, "--puzzle maze"), 2, "racetrack, vault, valves");
    expect_refusal(run("solve", vault, "--colour"), 2, "searchlight solve --help");
    expect_refusal(run("explain", vault), 2, "--answer");
    expect_refusal(run({"solve"}), 2, "FILE");
    expect_refusal(run({}), 2, "--help");
    for (const std::string bad : {"0", "-1", "nan", "inf", "1e10", "soon", "5s"}) {
        expect_refusal(run("solve", vault, "--time-limit " + bad), 2, "--time-limit");
    }
    for (const std::string bad : {"0", "1.5", "1000001", "99999999999999999999", "0x10"}) {
        expect_refusal(run("solve", "not read before the options are checked", "--repeat " + bad), 2, "--repeat");
    }
}

TEST(Usage, ATraceKeepsToTheMemoryLimitLikeASolve) {
    const Scratch folder;
    const std::string cave = folder.put("cave.txt", run({"generate", "valves"}).out).string();
    for (const char* command : {"solve", "trace"}) {
        std::vector<std::string> words{command, cave, "--part=2", "--algorithm=memo", "--memory-limit=16"};
        if (words[0] == "trace") words.emplace_back("--from=9000000");
        EXPECT_EQ(run(words).status, 3) << command;
    }
}

TEST(Usage, AnOptionThatWouldDoNothingIsRefused) {
    expect_refusal(run("explain", valves, "--answer 1 --algorithm memo"), 2, "--algorithm would do nothing");
    expect_refusal(run("explain", valves, "--answer 1 --beam-width 3"), 2, "--beam-width would do nothing");
    for (const char* command : {"solve", "trace"}) {
        expect_refusal(run(command, valves, "--beam-width 3"), 2, "--beam-width would do nothing");
        expect_refusal(run(command, valves, "--beam-width 3 --algorithm memo"), 2, "--beam-width would do nothing");
        EXPECT_EQ(run(command, valves, "--beam-width 3 --algorithm beam").status, 0);
    }
}

TEST(Usage, HelpAndVersionGoToStandardOutput) {
    EXPECT_THAT(run({"--version"}).out, HasPattern(R"(\Asearchlight \d+\.\d+\.\d+\n\z)"));
    for (const std::string command : {"solve", "trace", "explain", "test", "generate", "list"}) {
        EXPECT_THAT(run({"--help"}).out, HasSubstr("  " + command));
        const Reply reply = run({command, "--help"});
        EXPECT_EQ(reply.status, 0);
        EXPECT_THAT(reply.out, HasSubstr("searchlight " + command + " [OPTIONS]"));
    }
}

TEST(Usage, TheDefaultCommandSeesOnlyWhatWasGiven) {
    const std::vector<cli::Command> extra{{"", "", cli::TakesFile::optional, {}, [](const cli::Call& call) {
                                               const cli::Request request(call);
                                               call.streams.out << request.file.value_or("none") << ' '
                                                                << request.part.value_or(0) << ' '
                                                                << request.overrides.size();
                                               return cli::Exit::done;
                                           }}};
    EXPECT_EQ(run({}, extra).out, "none 0 0");
    EXPECT_EQ(run({"--part", "2", "-", "--minutes=9"}, extra).out, "- 2 1");
    expect_refusal(run({"--part", "2", "solve", "x"}, extra), 2, "the command comes first");
    expect_refusal(run({"solve", "list"}, extra), 1, "list: there is no such file");
}

TEST(Input, FaultsExitWithOne) {
    expect_refusal(run("solve", "missing.txt"), 1, "missing.txt: there is no such file");
    expect_refusal(run("solve", "examples"), 1, "folder");
    expect_refusal(run({"solve", SEARCHLIGHT_SOURCE_DIR "/assets/tours/racetrack.searchlight"}), 1, "is a workspace");
    expect_refusal(run("solve", valves, "--start QQ"), 1, "QQ");
    expect_refusal(run("trace", "bad/racetrack-stray.txt"), 1, "racetrack-stray.txt:8:7: ");
}

TEST(Input, MayFillItsLimitButNotPassIt) {
    const Scratch scratch;
    std::string text = case_text(valves);
    text.resize(max_input_bytes, ' ');
    EXPECT_THAT(run("solve", scratch.put("full", text)).out, HasSubstr("1651"));
    std::filesystem::resize_file(scratch / "full", max_input_bytes + 1);
    expect_refusal(run("solve", scratch / "full"), 1, "64 MiB");
}

TEST(Explain, NamesEveryMistakeThatGivesTheAnswer) {
    const Json json = run("explain", valves, "--json --part 2 --answer 1,327").json();
    EXPECT_EQ(json.at("correct"), false);
    EXPECT_EQ(json.at("direction"), "low");
    std::set<std::string> ids;
    for (const Json& mistake : json.at("mistakes")) {
        ids.insert(mistake.at("id").get<std::string>());
        EXPECT_NE(mistake.at("summary"), "");
        EXPECT_NE(mistake.at("test").at("right"), mistake.at("test").at("wrong"));
    }
    EXPECT_THAT(ids, ElementsAre("elephant-gets-leftovers", "no-elephant"));
    EXPECT_THAT(run("explain", racetrack, "--min-saving 2 --answer 127").out,
                HasPattern("127 is too high.*cheat-is-free.*In your code: .*To test for it"));
}

TEST(Explain, TakesSeveralGuesses) {
    const Json json = run("explain", valves, "--json --part 2 --answer 1381 --answer 1630 --answer 1707").json();
    EXPECT_EQ(json.at("common"), Json::array({"valve-cap"}));
    const Json& second = json.at("guesses").at(1).at("mistakes").at(0);
    EXPECT_TRUE(second.at("value") == 4 && second.at("strength") == "weak") << second;
    EXPECT_EQ(json.at("guesses").at(2).at("correct"), true);
    EXPECT_EQ(run("explain", valves, "--json --part 2 --answer 1381 --answer 1,381").json().at("common"),
              Json::array());
    EXPECT_THAT(run("explain", valves, "--part 2 --answer 1381").out,
                testing::AllOf(HasSubstr("may well be chance"), HasSubstr("Possibly valve-cap")));
}

TEST(Explain, SaysWhenItIsRightOrUnexplained) {
    EXPECT_EQ(run("explain", vault, "--json --answer DDRRRD").json(),
              Json::parse(R"({"correct":true,"direction":null,"mistakes":[],"hints":[]})"));
    const Reply reply = run("explain", valves, "--answer 99999");
    EXPECT_EQ(reply.status, 0);
    EXPECT_THAT(reply.out, testing::AllOf(HasSubstr("too high"), HasSubstr("No known mistake")));
    EXPECT_EQ(run("explain", vault, "--json --answer \xff\"%s").json().at("correct"), false);
}

TEST(Generate, MakesInputsThatAreDetected) {
    const Scratch scratch;
    const Json listed = run({"list", "--json"}).json();
    for (const Json& puzzle : listed.at("puzzles")) {
        const std::string name = puzzle.at("name");
        const std::string file = (scratch / name).string();
        ASSERT_EQ(run({"generate", name, "--seed", "5", "-o", file}).status, 0);
        EXPECT_EQ(run({"generate", name, "--seed", "5"}).out, file_text(file));
        EXPECT_NE(run({"generate", name}).out, file_text(file));
        EXPECT_EQ(run("solve", file, name == grid_name ? "--json --puzzle grid" : "--json").json().at("puzzle"), name);
        const int lowest = puzzle.at("generator").at("lowest");
        const int highest = puzzle.at("generator").at("highest");
        EXPECT_EQ(run({"generate", name, "--size", std::to_string(lowest)}).status, 0);
        for (const int size : {lowest - 1, highest + 1}) {
            expect_refusal(run({"generate", name, "--size", std::to_string(size)}), 2, "--size");
        }
    }
    EXPECT_NE(run({"generate", "racetrack", "--style", "maze"}).out, run({"generate", "racetrack"}).out);
    expect_refusal(run({"generate", "racetrack", "--style", "round"}), 2, "corridor, maze, loops");
}

TEST(AFourthPuzzle, IsPickedUpByEveryCommand) {
    const Scratch scratch;
    const std::string file = scratch.put("coins", "Coins: 5 1 9 10 6\n").string();
    EXPECT_EQ(run("solve", file).out, "Coins, 5 coins\nPart 1: 20\nPart 2: 15\n");
    EXPECT_EQ(run("solve", file, "--json --gap 1 --algorithm table").json().at("part2").at("answer"), 31);
    expect_refusal(run("solve", file, "--gap 101"), 2, "1 to 100");
    expect_refusal(run("solve", scratch.put("bad", "Coins: 5 x")), 1, "bad:1:10: ");
    EXPECT_THAT(run("explain", file, "--answer 21").out, HasSubstr("too high"));
    EXPECT_THAT(run({"solve", "--help"}).out, HasSubstr("--gap N"));
    EXPECT_THAT(run({"list"}).out, HasPattern("coins.*table +\\(default\\).*--gap.*2 in part 1, 3 in part 2"));
    EXPECT_EQ(
        run("trace", file, "--from 4 --limit 1").out,
        R"({"step":4,"kind":"take","text":"Coin #2 brings the total to 14, a new best.","phase":"fill",)"
        R"("place":"#2","node":3,"parent":1,"best":14,"values":{"total":14},"puzzle":"coins","part":1,)"
        R"("parameters":{"gap":2},"input_sha256":"6b4d93ee620ee85d882579d3fb77bcbf268556d7f024896ffdea8952dd70b88d"})"
        "\n");
}

// Calls `check` with each algorithm's name on its puzzle's example.
void for_each_algorithm(const std::function<void(const Puzzle&, const std::string&, const std::string&)>& check) {
    const Scratch scratch;
    for (const Puzzle* puzzle : puzzles()) {
        const std::string file = scratch.put("example", puzzle->info.example).string();
        for (const auto& algorithm : puzzle->info.algorithms) {
            SCOPED_TRACE(algorithm.name);
            check(*puzzle, file, std::string(algorithm.name));
        }
    }
}

TEST(Trace, HasTheWindowsSentenceForEachStep) {
    for_each_algorithm([](const Puzzle& puzzle, const std::string& file, const std::string& algorithm) {
        const std::string options = fmt::format("--puzzle {} --algorithm {}", puzzle.info.name, algorithm);
        searchlight::Run search(puzzle.search(parsed(puzzle, file_text(file)), puzzle.task(1), algorithm));
        for (const auto& line : split(run("trace", file, options).out, '\n')) {
            ASSERT_TRUE(search.advance());
            const Json step = Json::parse(line);
            ASSERT_EQ(step.at("step"), search.position());
            ASSERT_EQ(step.at("kind"), search.kind().name);
            ASSERT_EQ(step.at("text"), search.sentence().full);
        }
        EXPECT_FALSE(search.advance());
        const Json solved = run("solve", file, "--json --part 1 " + options).json();
        EXPECT_EQ(solved.at("part1").at("steps"), search.position());
    });
}

TEST(Trace, CutsOutARange) {
    const auto all = split(run("trace", valves).out, '\n');
    // The first step that is written says what the trace was made of.
    const std::string origin = all[0].substr(all[0].find(R"(,"puzzle":"valves","part":1,)"));
    EXPECT_THAT(split(run("trace", valves, "--from 7 --limit 2").out, '\n'),
                ElementsAre(all.at(6).substr(0, all.at(6).size() - 1) + origin, all.at(7)));
    EXPECT_EQ(run("trace", valves, "--from 0 --limit 1").out, all[0] + '\n');
    EXPECT_EQ(run("trace", valves, "--limit 0").out, "");
    expect_refusal(run("trace", valves, "--from 999999"), 0, "ends at step " + std::to_string(all.size()));
    EXPECT_EQ(run("trace", valves, "--format posthoc --limit 0").json().at("events"), Json::array());
}

// What Posthoc needs of a trace: a parent has been seen before, and an id keeps its parent.
void expect_lineage(const Json& events) {
    std::map<int, Json> parents;
    for (const Json& event : events) {
        const int id = event.at("id");
        const Json& parent = event.at("pId");
        ASSERT_GE(id, 1);
        ASSERT_TRUE(parent.is_null() || (parents.contains(parent.get<int>()) && parent < id)) << event;
        ASSERT_EQ(parents.try_emplace(id, parent).first->second, parent) << event;
        ASSERT_EQ(event.contains("x"), event.contains("place"));
        ASSERT_THAT(event.at("type").get<std::string>(),
                    testing::AnyOf("generating", "expanding", "closing", "solution"));
    }
}

TEST(Trace, PosthocGetsAnEventForEachStepWithItsParent) {
    for_each_algorithm([](const Puzzle& puzzle, const std::string& file, const std::string& algorithm) {
        const std::string options = fmt::format("--limit 3000 --puzzle {} --algorithm {}", puzzle.info.name, algorithm);
        const Json trace = run("trace", file, options + " --format posthoc").json();
        EXPECT_EQ(trace.at("version"), "1.4.0");
        EXPECT_EQ(trace.at("views").at("main").at(0).at("$"),
                  puzzle.info.place == "cell" || puzzle.info.place == "room" ? "rect" : "circle");
        EXPECT_GT(trace.at("views").at("main").at(1).at("lineWidth"), 0);
        const Json& events = trace.at("events");
        EXPECT_EQ(events.size(), split(run("trace", file, options).out, '\n').size());
        EXPECT_TRUE(std::ranges::any_of(events, [](const Json& event) { return !event.at("pId").is_null(); }));
        expect_lineage(events);
        expect_lineage(run("trace", file, options + " --format posthoc --from 20").json().at("events"));
    });
}

TEST(Trace, AUsersTextNeverReachesAView) {
    const Scratch scratch;
    const std::string file = scratch.put("passcode", "${{ 6 * 7 }} \"é\\\n").string();
    EXPECT_EQ(run("trace", file, "--puzzle vault --format posthoc").json().at("views"),
              run("trace", vault, "--format posthoc").json().at("views"));
}

TEST(Trace, SavesWholeOrNotAtAll) {
    const Scratch scratch;
    const std::string path = (scratch / "a.trace.json").string();
    ASSERT_EQ(run({"trace", case_path(valves).string(), "-o", path}).status, 0);
    const std::string saved = file_text(path);
    EXPECT_EQ(saved, run("trace", valves, "--format posthoc").out);

    if (Reply full;
        with_full_disk(1000, [&] { full = run({"trace", case_path(racetrack).string(), "--output", path}); }))
        expect_refusal(full, 1, "a.trace.json: cannot write");

    const Puzzle& puzzle = coins::puzzle();
    std::stop_source stop;
    const TraceJob job{.question = {&puzzle, parsed(puzzle, puzzle.generate({.size = 1000})), puzzle.task(1)},
                       .limits = {.cancel = stop.get_token()},
                       .progress = [&](std::int64_t) { stop.request_stop(); }};
    EXPECT_FALSE(save_trace(job, path));
    expect_refusal(run({"trace", path, "-o", path}), 2, "which this command reads");
    EXPECT_EQ(file_text(path), saved);
    EXPECT_THAT(scratch.names(), ElementsAre("a.trace.json"));
}

TEST(Trace, IsWellFormedWhenItStopsAtTheLimit) {
    const Reply reply = run("trace", vault, "--part 2 --width 6 --height 6 --format posthoc --time-limit 0.01");
    EXPECT_EQ(reply.status, 3);
    EXPECT_THAT(reply.err, HasSubstr("time limit of 0.01 s"));
    EXPECT_FALSE(reply.json().at("events").empty());
    EXPECT_THAT(reply.err, Not(HasSubstr("\r"))) << "progress is for terminals";
}

TEST(Commands, CheckRefusesAPuzzleThatHasNothingToCheck) {
    const Scratch scratch;
    const std::string input = scratch.put("input", coins::puzzle().info.example).string();
    expect_refusal(run({"check", input, scratch.put("log", "@visit 1\n").string()}), 2, "no events to check");
    expect_refusal(run({"check", input, scratch.put("work", "1 3\n").string()}), 1, "no work to check");
}

} // namespace
} // namespace searchlight::test
