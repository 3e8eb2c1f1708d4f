// What is hashed, its digest, and the digest's first four digits wired to the doors.
#pragma once

#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

// At a scale of 1, the height that it needs and the least width.
inline constexpr ui::Vec hash_strip_size{270, 124};

void paint_hash_strip(const ViewModel& model, ui::Rect area);

} // namespace searchlight::vault
