#include "app/views/registry.hpp"

#include "app/views/common/default_view.hpp"
#include "app/views/racetrack/view.hpp"
#include "app/views/valves/view.hpp"
#include "app/views/vault/view.hpp"

namespace searchlight {

std::unique_ptr<ui::View> make_view(const Puzzle& puzzle) {
    const std::string_view name = puzzle.info.name;
    if (name == "racetrack") return racetrack::make_view();
    if (name == "vault") return vault::make_view();
    if (name == "valves") return valves::make_view();
    return ui::make_default_view(puzzle);
}

} // namespace searchlight
