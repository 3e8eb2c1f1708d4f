// How states are read, placed and linked.
#include <gmock/gmock.h>

#include "solvers/engine/run.hpp"
#include "solvers/events/states/branch.hpp"
#include "solvers/events/states/state_links.hpp"
#include "solvers/registry.hpp"
#include "tests/support/toy_searches.hpp"

namespace searchlight::test {
namespace {

using testing::ElementsAre;

std::vector<std::string_view> texts_of(const events::CheckedLog& log, std::span<const Node> nodes) {
    std::vector<std::string_view> texts;
    for (const Node node : nodes) texts.push_back(log.graph->state_of(node).text);
    return texts;
}

TEST(States, AnInputBesideEventsIsAPuzzlesOrAGridOrNeither) {
    for (const Puzzle* puzzle : all_puzzles()) EXPECT_EQ(question_beside(puzzle->info.example).puzzle, puzzle);
    for (const char* grid : {"2413\n3215\n3255\n", "Sab\nacE\n", "\xEF\xBB\xBF..#\r\n#..\r\n"})
        EXPECT_EQ(question_beside(grid).puzzle->info.name, "grid") << grid;
    for (const char* other : {"", "start-A\nA-end\nb-A\n", "1,2\n3,4\n5,6\n", "depth: 510\ntarget: 10,10\n", "1350\n"})
        EXPECT_EQ(question_beside(other).puzzle, &events::any_search()) << other;
    // As a grid, a damaged racetrack would have no claim checked.
    EXPECT_FALSE(events::load_beside_events("#####\n#S.E#\n#.@.#\n#####\n", all_puzzles()));
}

TEST(States, AreTuplesWordsOrQuotedText) {
    const auto log = checked(question_beside(""),
                             "@visit (1, ('a b', 2)) cost=0\n@queue AA cost=1.5 parent=(1,('a b',2))\n"
                             "@queue \"x = %s -- y\" parent=AA\n@queue [1, 2, 3] parent='x = %s -- y'\n"
                             "@queue State { x: 1, y: 2 } parent=(1, 2, 3)\n");
    EXPECT_EQ(log->unread, 0);
    ASSERT_EQ(log->graph->states.size(), 5U);
    EXPECT_THAT(texts_of(*log, log->graph->way_to(4)),
                ElementsAre("(1, ('a b', 2))", "AA", "\"x = %s -- y\"", "[1, 2, 3]", "State { x: 1, y: 2 }"));
    EXPECT_EQ(log->graph->arrivals[1].cost, 1.5);
}

// Prints a walk round the inside of a map that is wider than it is high.
template <class Write>
std::string walk_log(const Write& write) {
    std::string text;
    std::string parent;
    std::array cell{0, 0};
    for (const int heading : {0, 0, 0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 3}) {
        const std::array step{std::array{1, 0, -1, 0}[heading], std::array{0, 1, 0, -1}[heading]};
        cell = {cell[0] + step[0], cell[1] + step[1]};
        const std::string state = write(cell[0], cell[1], heading, step[0], step[1]);
        text += fmt::format("@visit {}{}\n", state, std::exchange(parent, " parent=" + state));
    }
    return text;
}

constexpr std::string_view wide_map = "......\n.####.\n......\n";

TEST(States, TheCellAndTheHeadingAreFoundAmongTheFields) {
    const auto expect = [](std::string_view fields, std::string_view form) {
        const auto log = checked(question_beside(wide_map), walk_log([&](int x, int y, int heading, int dx, int dy) {
                                     return fmt::format(fmt::runtime(form), x, y, heading, dx, dy, "ESWN"[heading]);
                                 }));
        EXPECT_EQ(log->states->fields(), fields) << form;
        EXPECT_EQ(log->events[5].place, 11U) << form;
        searchlight::Run run(std::make_shared<const events::LogSearch>(log));
        while (run.position() < 6) run.advance();
        EXPECT_EQ(run.marks().places.at(0).heading, fields.contains("heading") ? 1 : no_heading) << form;
    };
    expect("x,y,heading", "({0}, {1}, {2})");
    expect("y,x,heading", "({1}, {0}, '{5}')");
    expect("_,y,x,heading,heading", "(99, ({1}, {0}), ({4}, {3}))");
    expect("heading,x,y", "State(facing=Dir.{5}, x={0}, y={1})");
    expect("x,y,heading,heading", "(({0}+{1}j), ({3}{4:+}j))");
    expect("x,y", "({0}, {1}, {{'a', 'b'}})");
}

TEST(States, TheUserCanNameTheFields) {
    const std::string text =
        walk_log([](int x, int y, int heading, int, int) { return fmt::format("({}, {}, {})", x, y, heading); });
    const auto read = [&](std::string_view fields) {
        return checked(question_beside(wide_map), text, {.fields = events::FieldRoles::parse(fields).value()});
    };
    EXPECT_EQ(read("_,y,x")->events[5].place, 7U);
    EXPECT_EQ(read("x, y")->events[5].heading_bit, 0);
    EXPECT_FALSE(read("none")->graph->last_search.is_on_map);
    for (const char* bad : {"", "x", "x,y,x", "x,y,z", "heading,x,y,heading"})
        EXPECT_FALSE(events::FieldRoles::parse(bad)) << bad;
}

TEST(States, ACellShowsItsCheapestState) {
    searchlight::Run run(std::make_shared<const events::LogSearch>(
        checked(question_beside(wide_map),
                "@visit (1, 0, 'E') cost=3\n@queue (1, 0, 'W') cost=8\n@visit (2, 0, 'N') cost=9\n")));
    while (run.position() < 3) run.advance();
    EXPECT_EQ(run.marks().numbers.values[1], 3);
    EXPECT_EQ(run.marks().roles[1], Role::done);
    EXPECT_EQ(run.marks().headings[1], 1 << 3);
}

TEST(States, SeveralSearchesAreToldApart) {
    Random random(1);
    CartSearch search{digit_grid(random, 6, 5)};
    const std::string first = search.log();
    search.start = {2, 0, 0};
    const auto log = checked(question_beside(search.grid), first + search.log() + search.log());
    ASSERT_EQ(log->graph->searches(), 3U);
    EXPECT_EQ(log->graph->search(1).first_event, std::ranges::count(first, '\n'));
}

TEST(States, ALimitKeepsTheStatesThatCameBefore) {
    const std::string text = "@visit a\n@visit b parent=a\n@visit '" + std::string(5000, 'c') + "' parent=b\n";
    for (const auto& [limits, cause] :
         {std::pair{events::LogLimits{.events = 2}, "limit of 2 events"}, {{}, "limit of 4,096 bytes"}}) {
        const auto log = checked(question_beside(""),
                                 log_text(limits.events == 2 ? "@visit a\n@visit b\n@visit c\n" : text, limits));
        EXPECT_EQ(log->graph->states.size(), 2U);
        EXPECT_THAT(log->text.ending->cause, testing::HasSubstr(cause));
    }
}

constexpr std::string_view diamond =
    "@queue a cost=0\n@visit a\n@queue b cost=1 parent=a\n@queue c cost=5 parent=a\n@visit b\n"
    "@queue c cost=2 parent=b\n@cut e parent=b\n@visit c cost=2\n@queue d cost=3 parent=c\n@found d\n";

TEST(States, LinksGiveEachStatesMovesAndStanding) {
    const auto log = checked(question_beside(""), diamond);
    const events::StateLinks links(*log);
    EXPECT_THAT(texts_of(*log, links.moves_from(0)), ElementsAre("b", "c"));
    EXPECT_EQ(links.moves_into(2).size(), 2U);
    EXPECT_EQ(log->graph->arrivals[links.cheapest_arrival(2, 5)].cost, 5);
    EXPECT_EQ(log->graph->arrivals[links.cheapest_arrival(2, 6)].cost, 2);
    EXPECT_THAT((std::array{links.role_of(2, 7), links.role_of(2, 8), links.role_of(3, 7), links.role_of(4, 10)}),
                ElementsAre(Role::frontier, Role::done, Role::cut, Role::found));
}

TEST(States, ABranchIsALogOfOneWay) {
    const auto whole = checked(question_beside(""), diamond);
    events::LiveLog branch;
    events::write_branch(*whole, whole->events[9].node, branch);
    const auto log = checked(question_beside(""), branch.text());
    EXPECT_EQ(log->events.size(), 9U);
    ASSERT_EQ(log->graph->arrivals.size(), 4U);
    EXPECT_THAT(texts_of(*log, log->graph->way_to(3)), ElementsAre("a", "b", "c", "d"));
}

TEST(States, PrintedEventsReplaceRecordedOnes) {
    events::LiveLog writer;
    const Question question = question_beside("");
    events::Reader reader(question, question.puzzle->claims(question.input, question.task, {}), {});
    writer.append_recorded("@search by=recorder\n@visit a\n@visit b parent=a\n");
    writer.append("hello\n");
    EXPECT_TRUE(reader.read(writer.text(), {})->is_recorded());
    writer.append("@visit mine\n");
    writer.append_recorded("@visit c parent=b\n");
    writer.end({});
    const auto log = reader.read(writer.text(), {});
    EXPECT_FALSE(log->is_recorded());
    EXPECT_EQ(log->events.size(), 1U);
    EXPECT_EQ(log->lines(), 2U);
}

TEST(SavedLogs, OfEachVersionOpenWhole) {
    const events::LogText cut = log_text(case_text("stored/cut-short-1.log"));
    EXPECT_EQ(cut.ending->kind, events::Ending::Kind::stopped);
    EXPECT_EQ(cut.ending->cause, "the program was still running");
    EXPECT_EQ(checked(question_beside("...\n...\n...\n"), cut)->events.size(), 2U);
    for (const int version : {1, 2}) {
        const events::LogText trace = log_text(case_text(fmt::format("stored/saved-trace-{}.log", version)));
        const events::LogText unsaved = log_text(case_text(fmt::format("stored/trace-{}.jsonl", version)));
        EXPECT_TRUE(trace.is_trace);
        EXPECT_EQ(trace.origin ? trace.origin->json_text() : "", unsaved.origin ? unsaved.origin->json_text() : "");
        const Loaded vault = load("ihgpwlah", all_puzzles()).value();
        EXPECT_EQ(checked({vault.puzzle, vault.input, vault.puzzle->task(version)}, trace)->events.size(), 5U);
    }
}

TEST(States, ASavedRecordingOpensWhole) {
    const auto log = checked(question_beside(case_text("stored/recorded-1.txt")), case_text("stored/recorded-1.log"));
    EXPECT_TRUE(log->is_recorded() && log->correct());
    EXPECT_EQ(log->states->fields(), "x,y,heading,heading");
    EXPECT_EQ(log->events.size(), 47U);
}

} // namespace
} // namespace searchlight::test
