#pragma once

#include "app/ui/view.hpp"

namespace searchlight::valves {

std::unique_ptr<ui::View> make_view();

} // namespace searchlight::valves
