// What the vault's view says in words.
#pragma once

#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

std::string caption_of(const ui::Stage& stage, const Subject& subject, const Choices& choices);
ui::Legend legend_of(const ui::Stage& stage, const Subject& subject, const Choices& choices);
void describe_selection(const ui::Stage& stage, const Subject& subject);

} // namespace searchlight::vault
