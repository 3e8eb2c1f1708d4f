// Measures seeking, indexing, memory and frame times on generated inputs. docs/performance.md gives the method.
#include <fmt/format.h>

#include "app/platform/window.hpp"
#include "solvers/engine/timeline.hpp"
#include "solvers/kit/random.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/toy_puzzle.hpp"

namespace searchlight::test {
namespace {

struct Case {
    std::string_view name;
    std::string_view puzzle;
    GeneratorOptions options;
    OpenOptions open_options;
};

std::string text_of(const Case& chosen) { return find_puzzle(all_puzzles(), chosen.puzzle)->generate(chosen.options); }

Task task_of(const Case& chosen) {
    return find_puzzle(all_puzzles(), chosen.puzzle)->task(*chosen.open_options.part, chosen.open_options.overrides);
}

// From the text to one part's answer, under the default limits.
void measure_solver(const Case& chosen) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), chosen.puzzle);
    const std::string text = text_of(chosen);
    const Task task = task_of(chosen);
    Solution solution;
    const double solving = milliseconds(CLOCK_MONOTONIC, [&] {
        solution = puzzle.solve(parsed(puzzle, text), {&task, 1}, SearchBudget().from_now())[0];
    });
    fmt::print("{}: read and solved in {:.1f} ms: {}\n", chosen.name, solving, solution.text());
}

void measure_timeline(const Case& chosen) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), chosen.puzzle);
    const auto search = puzzle.search(parsed(puzzle, text_of(chosen)), task_of(chosen), chosen.open_options.algorithm);
    IndexPtr index;
    const double indexing = milliseconds(CLOCK_MONOTONIC, [&] { index = build_index(search, Limits().within(20)); });
    Timeline timeline(search, index);
    Random random(1);
    Samples seeks;
    Samples backs;
    const auto go_to = [&](std::int64_t position) {
        timeline.seek(position);
        return milliseconds(CLOCK_MONOTONIC, [&] { timeline.work(); });
    };
    for (int trial = 0; trial < 300; ++trial) {
        const std::int64_t target = 1 + random.below(index->total);
        seeks.push_back(go_to(target));
        backs.push_back(go_to(target - 1));
    }
    fmt::print("{}: {} steps indexed at {:.1f} M/s in {:.1f} MB; p99 seek {:.2f} ms, step back {:.2f} ms\n",
               chosen.name, index->total, static_cast<double>(index->total) / indexing / 1e3,
               static_cast<double>(index->bytes()) / 1e6, percentile(seeks, 99), percentile(backs, 99));
}

// With a display, frames go to a real window, and showing them counts.
std::unique_ptr<platform::Window> window;

// What ImGui costs with nothing to show: three blank panels that fill the window.
void compose_blank(Driver& ui) {
    ui.app().shell().gui.compose({1600, 900, 1, false}, 0.016F, [](ui::Rect area) {
        for (const ui::Rect& panel : {area.cut_left(232), area.cut_right(316), area.cut_left(1052)}) {
            ImGui::GetWindowDrawList()->AddRectFilled(panel.min, panel.max, ui::theme().panel);
        }
    });
}

// Real and blank frames take turns, so that both meet the same load on the machine.
std::string whole_frame(Driver& ui) {
    if (!window) std::ignore = ui.image(); // binds the target
    Samples real;
    Samples blank;
    for (int frame = 0; frame < 200; ++frame) {
        const bool is_blank = frame / 10 % 2 == 0;
        (is_blank ? blank : real).push_back(milliseconds(CLOCK_MONOTONIC, [&] {
            is_blank ? compose_blank(ui) : ui.frame(0.016);
            ui.app().render();
            if (window) window->swap();
            gfx::finish();
        }));
    }
    return fmt::format("{:.1f} ms ({:.2f} blank)", percentile(real, 50), percentile(real, 50) / percentile(blank, 50));
}

// Opens, plays at speeds from slowest to fastest in both directions, zooms and pans, without waiting for any worker.
void measure_window(const Case& chosen) {
    Driver ui(1600, 900);
    ui.model.budget.seconds = 5;
    OpenOptions options = chosen.open_options;
    options.puzzle = find_puzzle(all_puzzles(), chosen.puzzle);
    ui.model.open(InputSource::named("bench", text_of(chosen)), options);
    Samples own;
    const auto frames = [&](int count) {
        for (; count > 0; --count) {
            own.push_back(milliseconds(CLOCK_THREAD_CPUTIME_ID, [&] { ui.frame(0.016); }));
            std::this_thread::sleep_for(std::chrono::milliseconds(4));
        }
    };
    while (ui.model.session() == nullptr || (ui.playback().total() == 0 && ui.playback().indexing())) frames(1);
    Playback& playback = ui.model.session()->playback;
    for (const PlayDirection direction : {PlayDirection::forward, PlayDirection::back}) {
        for (const double speed : {1e0, 1e2, 1e4, 1e6, 1e7, 1e9}) {
            playback.go_to(playback.total() / 2);
            playback.set_speed(speed);
            playback.play(direction);
            frames(40);
        }
    }
    playback.pause();
    ui.settle();
    playback.go_to(playback.total() * 2 / 3);
    ui.settle();
    const std::string midway = whole_frame(ui);
    playback.set_speed(static_cast<double>(playback.total()) / 20);
    playback.play(PlayDirection::forward);
    const std::string playing = whole_frame(ui);
    playback.show_solved();
    ui.settle();
    const std::string solved = whole_frame(ui);
    const ui::Vec centre = ui.find("picture").point(0.3F, 0.5F);
    ui.app().post(ui::MouseMove{centre.x, centre.y});
    ui.app().post(ui::MouseButton{1, true});
    for (int move = 0; move < 60; ++move) {
        if (move % 6 == 0) ui.app().post(ui::Wheel{1});
        ui.app().post(ui::MouseMove{centre.x + static_cast<float>(move), centre.y});
        frames(1);
    }
    fmt::print(
        "{}: UI thread p99 {:.2f} ms, worst {:.1f} ms; whole frame {} midway, {} playing, {} solved; process {} MB "
        "so far\n",
        chosen.name, percentile(own, 99), percentile(own, 100), midway, playing, solved, peak_megabytes());
}

void measure(std::string_view word) {
    if (auto opened = platform::Window::open(1600, 900)) window = std::move(*opened);
    const std::array<Case, 8> cases{{
        {"141x141 all-pairs", "racetrack", {1, 141, "corridor"}, {.part = 2, .algorithm = "all-pairs"}},
        {"4x4 vault bfs",
         "vault",
         {1, 8, std::string(all_puzzles()[1]->info.generator.styles[0])},
         {.part = 2, .algorithm = "bfs"}},
        {"60 valves branch-and-bound", "valves", {1, 60, "official"}, {.part = 2, .algorithm = "branch-and-bound"}},
        {"6x6 vault",
         "vault",
         {1, 8, std::string(all_puzzles()[1]->info.generator.styles[0])},
         {.part = 2, .overrides = {{"width", 6}, {"height", 6}}}},
        {"2000 valves", "valves", {1, 2000, "large"}, {.part = 1}},
        {"4093x4093 diamond", "racetrack", {1, 4093, "maze"}, {.part = 1, .algorithm = "diamond"}},
        {"141x141 grid",
         "grid",
         {1, 141, "maze"},
         {.part = 2, .overrides = {{"turn-cost", 1000}}, .algorithm = "dijkstra"}},
        {"4096x4096 grid", "grid", {1, 4096, "digits"}, {.part = 1}},
    }};
    {
        Driver ui(1600, 900, {&coins::puzzle()});
        ui.open("Coins: 1");
        fmt::print("a toy puzzle of one coin: whole frame {}\n", whole_frame(ui));
    }
    for (const Case& chosen : cases) {
        if (!chosen.name.contains(word)) continue;
        if (chosen.puzzle == "grid") measure_solver(chosen);
        if (!chosen.open_options.algorithm.empty()) measure_timeline(chosen);
        measure_window(chosen);
        std::fflush(stdout);
    }
}

} // namespace
} // namespace searchlight::test

// A word keeps only the cases whose name holds it.
int main(int argc, char** argv) { searchlight::test::measure(argc > 1 ? argv[1] : ""); }
