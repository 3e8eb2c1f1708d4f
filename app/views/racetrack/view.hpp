#pragma once

#include "app/ui/view.hpp"

namespace searchlight::racetrack {

std::unique_ptr<ui::View> make_view();

} // namespace searchlight::racetrack
