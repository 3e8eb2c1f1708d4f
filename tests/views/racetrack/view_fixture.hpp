#pragma once

#include "app/views/racetrack/picture.hpp"
#include "solvers/racetrack/algorithms/search.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::racetrack {

using namespace ui;
using testing::HasSubstr;
using testing::Not;

class RacetrackView : public testing::Test {
protected:
    void open(std::int64_t minimum = 2, int part = 1, const std::string& algorithm = {},
              std::string_view text = example_map) {
        ui.open(std::string(text), {.part = part, .overrides = {{"min-saving", minimum}}, .algorithm = algorithm});
    }
    void open_generated(int size, int part) { open(100, part, {}, puzzle().generate({1, size, "corridor"})); }
    Session& session() { return *ui.model.session(); }
    const Map& map() { return session().input()->as<Map>(); }
    const Answer& answer() { return session().answers.of(session().task().part)->answer; }
    Vec at(Cell cell) { return ui.locate(map().place(cell)); }
    float scale() { return at({1, 0}).x - at({0, 0}).x; }
    // The cell's own colour, in a corner that lines and numbers leave free.
    Colour ground(Cell cell) { return ui.pixel(at(cell) + Vec(0.4F, 0.4F) * scale()); }
    bool has(Cell cell, Colour colour) {
        return ui.count(Rect::around(at(cell), Vec(0.9F, 0.9F) * scale()), colour) > 8;
    }
    Selection pair(Cell from, Cell to) { return {map().place(from), map().place(to)}; }
    void look_away() { ui.hover({1, 1}); }
    void go_to(std::int64_t step) {
        session().playback.go_to(step);
        ui.settle();
    }
    void go_to_discovery(const Selection& selection) {
        session().playback.jump_to_discovery(selection);
        ui.settle();
    }
    void enter_mode(Mode mode) {
        session().set_mode(mode);
        ui.settle();
    }

    test::Driver ui{1440, 880};
};

} // namespace searchlight::racetrack
