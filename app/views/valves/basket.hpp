// The basket of the exhaustive search: a row for each set of valves, and a column for each valve.
#pragma once

#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

class BasketView {
public:
    void draw(const ViewModel& model, ui::Rect area);

private:
    std::int64_t scroll_ = 0; // rows
    std::int64_t position_ = 0;
};

} // namespace searchlight::valves
