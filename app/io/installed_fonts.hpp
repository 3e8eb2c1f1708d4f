#pragma once

#include <filesystem>
#include <set>
#include <vector>

namespace searchlight {

struct InstalledFont {
    std::filesystem::path file;
    int index = 0;            // within a collection
    std::set<char16_t> codes; // those of the wanted characters that it has
};

// The fonts that have any of the characters, with the best for plain text first.
std::vector<InstalledFont> installed_fonts_with(const std::set<char16_t>& wanted);

} // namespace searchlight
