#include <fmt/format.h>
#include <gmock/gmock.h>

#include "solvers/engine/indexer.hpp"
#include "solvers/engine/timeline.hpp"
#include "solvers/events/log_search.hpp"
#include "solvers/events/snippets.hpp"
#include "solvers/kit/random.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "solvers/registry.hpp"
#include "tests/support/logs.hpp"

namespace searchlight::test {
namespace {

using events::Ending;
using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

Question small_grid() {
    const Puzzle& grid = *find_puzzle(all_puzzles(), "grid");
    return {&grid, parsed(grid, "abcde\nfg#ij\nklmno\n"), grid.task(1)};
}

std::vector<std::string> lines_of(const events::LogText& text) {
    std::vector<std::string> lines;
    for (events::LogText::Offset at = 0; at < text.end();) lines.emplace_back(text.take_line(at));
    return lines;
}

TEST(EventLine, TakesWhatLanguagesPrint) {
    EventLine event;
    ASSERT_TRUE(event.parse("  @visit: (3, 7) d= 5, open={'AA', 'BB'} e= f = -1.5 s=\"a b\" -- x=1 -- y"));
    EXPECT_EQ(event.kind, "visit");
    EXPECT_EQ(event.places, "(3, 7)");
    EXPECT_EQ(event.note, "x=1 -- y");
    std::vector<std::string> fields;
    fields.reserve(event.fields.size());
    for (const EventField& field : event.fields) fields.push_back(fmt::format("{}:{}", field.name, field.value));
    EXPECT_THAT(fields, ElementsAre("d:5", "open:{'AA', 'BB'}", "e:", "f:-1.5", "s:a b"));
    EXPECT_EQ(event.field("f")->number, -1.5);
    for (const char* cell : {"3,1", "3 1", "3, 1", "(3, 1)", "[3,1]", "[ 3, 1 ]", "{3 1}", "Point[x=3, y=1]",
                             "P { x: 3, y: 1 }", "(3+1j)", "(np.int64(3), np.int64(1))", "3,1 -> 0,0"})
        EXPECT_EQ(checked(small_grid(), "@visit "s + cell + "\n")->events[0].place, 8U) << cell;
}

TEST(LiveLog, GivesTheSameLinesHoweverTheyWereSavedOrCut) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : "@a 1\r\n\r\nb\r\n"s) utf16 += {c, '\0'};
    for (const std::string& bytes : {"@a 1\n\nb\n"s, "@a 1\r\n\r\nb"s, "@a 1\r\r\n\r\r\nb\r\r\n"s,
                                     "\xEF\xBB\xBF@a \x1B[33m1\x1B[39m\n\nb\n"s, utf16}) {
        for (std::size_t cut = 4; cut < bytes.size(); ++cut) {
            events::LiveLog writer;
            writer.append(bytes.substr(0, cut));
            writer.append(bytes.substr(cut));
            writer.end({});
            EXPECT_THAT(lines_of(writer.text()), ElementsAre("@a 1", "", "b")) << printable(bytes) << cut;
        }
    }
}

TEST(LiveLog, KeepsWhatCameBeforeALimitOrBinaryOutput) {
    const std::string endless(10'000, 'x');
    const events::LogLimits limits{.events = 2, .other_lines = 2, .other_bytes = 15'000};
    for (const auto& [rest, cause, line] :
         std::vector<std::tuple<std::string, std::string, int>>{{"@b\n@c\n", "limit of 2 events", 3},
                                                                {"\n\n\n", "2 lines other than events", 4},
                                                                {endless + endless, "output other than events", 2},
                                                                {"@" + endless + "\n", "4,096 bytes", 2},
                                                                {"ELF\0\1\n@b\n"s, "binary", 2}}) {
        const auto text = log_text("@a\n" + rest, limits);
        EXPECT_THAT(text.ending->cause, HasSubstr(cause));
        EXPECT_EQ(text.ending->line, line) << cause;
        EXPECT_EQ(std::ssize(lines_of(text)), line - 1) << cause;
    }
    EXPECT_THAT(lines_of(log_text(endless + "\n@a\n")), ElementsAre(endless.substr(0, 4096), "@a"));
}

TEST(LogText, IsSavedWithHowItEnded) {
    const auto saved = [](const events::LogText& text) {
        std::string bytes;
        text.save([&](std::string_view piece) { return !bytes.append(piece).empty(); });
        return log_text(bytes);
    };
    const auto crashed = saved(log_text("@a\n@b", {}, {Ending::Kind::crashed, "it crashed"}));
    EXPECT_THAT(lines_of(crashed), ElementsAre("@a"));
    EXPECT_TRUE(crashed.ending->kind == Ending::Kind::stopped && crashed.ending->cause == "it crashed");
    EXPECT_TRUE(saved(log_text("@a\n@b")).last_line_open);
    EXPECT_TRUE(saved(log_text(R"({"step":1,"kind":"visit"})")).is_trace);
    const auto trace = saved(saved(log_text(case_text("stored/trace-2.jsonl"))));
    ASSERT_TRUE(trace.origin);
    EXPECT_EQ(trace.origin->task, (Task{2, {{"width", 3}, {"height", 4}}}));
}

TEST(Reader, WarnsOfEachBadLineAndGoesOn) {
    const auto log =
        checked(small_grid(),
                "hello\n@ visit\n@visit 1,2,3\n@visit 1,1 a=1 stray\n@visit 9,9\n@visit 0,0 id=a parent=b\n"
                "@visit 1,0\n@visit 1,");
    std::vector<std::string> messages;
    for (const Diagnostic& warning : log->warnings) messages.push_back(warning.message("log"));
    EXPECT_THAT(
        messages,
        ElementsAre(HasSubstr("log:2:1: a word must follow"), HasSubstr("3:1: '1,2,3' is not a cell"),
                    HasSubstr("4:1: 'stray' is not NAME=VALUE"), HasSubstr("5:1: (9, 9) is off the map"),
                    HasSubstr("6:1: no earlier event has the id 'b'"), HasSubstr("8:1: this last line is cut off")));
    ASSERT_EQ(log->events.size(), 3U);
    EXPECT_EQ(log->line_of(2), 7);
}

TEST(Reader, RefusesWhatOnlyLooksLikeACellOrAnEvent) {
    for (const char* line : {"@visit 1.0,2.0", "@visit 1,2 here", "@visit ?", "@part 3", "DEBUG:root:@visit 1,1"}) {
        const auto log = checked(small_grid(), line + "\n"s);
        EXPECT_TRUE(log->events.empty() && log->warning_count == 1) << line;
    }
    EXPECT_EQ(checked(small_grid(), "    print(\"@visit 1,1\")\nme@example\n")->warning_count, 0);
}

TEST(Reader, NeverBlamesALineThatWasCutOff) {
    const Question question = example_question(racetrack::puzzle());
    EXPECT_TRUE(checked(question, "@visit 5,7 from_start=8")->events.empty());
    EXPECT_EQ(checked(question, "@visit 5,7 from_start=84")->claims_made, 1);
    EXPECT_EQ(checked(question, "@visit 5,7 from_start=7")->false_claims.size(), 1U);
    EXPECT_TRUE(checked(question, log_text("@visit 5,7 from_start=7", {}, {Ending::Kind::crashed}))->events.empty());
}

TEST(Reader, NeverCallsALogCorrectThatHasAnUnreadEventOrNoClaim) {
    const Question question = example_question(racetrack::puzzle());
    const std::string right = "@visit 1,3 from_start=0\n";
    EXPECT_TRUE(checked(question, right)->correct());
    for (const char* line : {"@visit 1,2 from_start=77 oops\n", "@visit 1,2 from_start=x\n", "50%@visit 1,2\n"}) {
        const auto log = checked(question, right + line);
        EXPECT_TRUE(log->unread == 1 && !log->correct() && !log->has_fault()) << line;
    }
    EXPECT_FALSE(checked(question, "@visit 1,3 fromStrat=0\n")->correct());
    EXPECT_TRUE(checked(small_grid(), "@visit 0,0\n")->correct());
}

TEST(Reader, GoesByTheWallsWhereNothingIsClaimed) {
    EXPECT_EQ(checked(small_grid(), "@visit 0,4\n")->notation, CellNotation{CellOrder::rc});
    EXPECT_EQ(checked(small_grid(), "@visit 1,1\n@visit 5,1\n@visit 5,2\n@visit 5,3\n")->notation,
              (CellNotation{CellOrder::xy, {1, 1}}));
    EXPECT_EQ(checked(small_grid(), "@visit 2,1\n@visit 4,0\n")->notation, CellNotation());
}

TEST(Reader, BuildsATreeFromIdsOrFromPlaces) {
    const auto by_id = checked(small_grid(), "@queue 0,0 id=r parent=None\n@queue 1,0 id=c parent=r\n@cut id=c\n");
    EXPECT_THAT(by_id->tree.places_to(1), ElementsAre(0, 1));
    EXPECT_EQ(by_id->tree[0].closed, never);
    EXPECT_EQ(by_id->tree[1].closed, 3);
    const auto by_place = checked(
        small_grid(), "@queue (1, 0) parent=(0, 0)\n@queue 1,1 parent=1,0\n@queue 1,1 parent=0,0\n@visit 1,1\n");
    EXPECT_THAT(by_place->tree.places_to(by_place->events[3].node), ElementsAre(0, 6));
    EXPECT_TRUE(by_id->warnings.empty() && by_place->warnings.empty());
}

TEST(Reader, CountsKindsPastItsLimitAsOther) {
    std::string text;
    for (int kind = 0; kind < 40; ++kind) text += fmt::format("@kind{}\n", kind);
    const auto log = checked(small_grid(), text);
    EXPECT_EQ(log->events.size(), 40U);
    EXPECT_EQ(log->kinds[log->events[39].kind].name, "other");
    EXPECT_EQ(log->warning_count, 1);
}

TEST(LogSearch, ColoursByTheNewestNumberUnlessOneIsChosen) {
    const auto at_end = [](const std::string& colour) {
        const auto log =
            checked(small_grid(), "@visit 0,0 g=1 h=7\n@visit 1,0 g=2\n@visit 1,0 back=5\n", {.colour = colour});
        searchlight::Run run(std::make_shared<events::LogSearch>(log));
        run_to_end(run, {});
        const Numbers numbers = run.marks().numbers;
        return fmt::format("{} {} {}", numbers.label, numbers.has(0) ? numbers.values[0] : 0,
                           numbers.has(1) ? numbers.values[1] : 0);
    };
    EXPECT_EQ(at_end(""), "back 0 5");
    EXPECT_EQ(at_end("h"), "h 7 0");
    EXPECT_EQ(at_end("(count)"), "Number of events 1 2");
    EXPECT_EQ(at_end("(order)"), "Order of events 1 3");
}

TEST(LogSearch, SeeksAlikeWhetherItGrewOrCameWhole) {
    const Question question = small_grid();
    Random random(1);
    events::LiveLog writer;
    events::Reader reader(question, question.puzzle->claims(question.input, question.task, {}), {CellOrder::xy});
    auto search = std::make_shared<const events::LogSearch>(reader.read(writer.text(), {}));
    Indexer indexer(search, {.spacing = 8});
    Timeline timeline(search, indexer.snapshot());
    std::vector<std::tuple<std::int64_t, Step, std::unique_ptr<State>>> seen;
    for (int round = 0; round < 200; ++round) {
        for (int line = random.below(6); line >= 0; --line) {
            constexpr std::array kinds{"queue", "visit", "cut", "found"};
            const char* kind = kinds[random.below(1 + round / 50)];
            const int x = random.below(5);
            writer.append(fmt::format("@{} {},{} n{}={}\nnoise\n", kind, x, random.below(3), round / 70, round));
        }
        search = std::make_shared<const events::LogSearch>(reader.read(writer.text(), {}));
        indexer.carry_on(search);
        EXPECT_FALSE(indexer.advance(100));
        timeline.extend(search, indexer.snapshot());
        timeline.seek(1 + random.below(static_cast<int>(timeline.index()->total)));
        timeline.work();
        seen.emplace_back(timeline.run().position(), timeline.run().step(), timeline.run().state().clone());
    }
    const auto whole = std::make_shared<const events::LogSearch>(checked(question, writer.text(), {CellOrder::xy}));
    for (const auto& [position, step, state] : seen) {
        searchlight::Run run(whole);
        while (run.position() < position) ASSERT_TRUE(run.advance());
        EXPECT_TRUE(run.step() == step && run.state().equals(*state)) << position;
    }
}

TEST(Snippets, PrintTheSameLineInEachLanguage) {
    std::vector<std::string> statements;
    statements.reserve(events::language_names.size());
    for (std::size_t language = 0; language < events::language_names.size(); ++language)
        statements.push_back(events::print_statement({"", "@a {x} n={y}"}, static_cast<events::Language>(language)));
    EXPECT_THAT(
        statements,
        ElementsAre(
            R"x(print(f'@a {x} n={y} at="{__file__}:{__import__("sys")._getframe().f_lineno}"'))x",
            R"x(std::cout << "@a " << x << " n=" << y << " at=\"" __FILE__ ":" << __LINE__ << "\"\n";)x",
            R"x(println!("@a {x} n={y} at='{}:{}'", file!(), line!());)x",
            R"x({ _, file, line, _ := runtime.Caller(0); fmt.Printf("@a %v n=%v at='%s:%d'\n", x, y, file, line) })x",
            R"x({ var here = new Throwable().getStackTrace()[0]; )x"
            R"x(System.out.printf("@a %s n=%s at=%s:%d\n", x, y, here.getFileName(), here.getLineNumber()); })x",
            R"x(console.log(`@a ${x} n=${y} at='${new Error().stack.match(/([^\/\\(]+:\d+):\d+/)[1]}'`);)x"));
}

} // namespace
} // namespace searchlight::test
