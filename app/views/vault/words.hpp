// What the vault's view says in words.
#pragma once

#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

std::string caption_of(const ui::Frame& frame, const ViewModel& model, const Choices& choices);
ui::Legend legend_of(const ui::Frame& frame, const ViewModel& model, const Choices& choices);
void describe_selection(const ui::Frame& frame, const ViewModel& model);

} // namespace searchlight::vault
