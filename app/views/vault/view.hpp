#pragma once

#include <memory>

#include "app/ui/view.hpp"

namespace searchlight::vault {

std::unique_ptr<ui::View> make_view();

} // namespace searchlight::vault
