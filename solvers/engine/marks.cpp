#include "solvers/engine/marks.hpp"

namespace searchlight {

// It goes through millions of cells, so it is kept among the optimised code.
std::int32_t Numbers::top() const {
    if (highest > 0) return highest;
    std::int32_t greatest = 1;
    for (Place place = 0; place < values.size(); ++place) {
        const std::int32_t value = values[place];
        greatest = value != none && value > greatest ? value : greatest;
    }
    return greatest;
}

} // namespace searchlight
