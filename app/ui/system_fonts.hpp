// Installed fonts, for the characters that the embedded ones lack.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace searchlight::ui {

using Codes = std::set<char16_t>;

struct SystemFont {
    std::string bytes;
    int index = 0; // within a collection
    Codes codes;   // those that it is to draw
};

// Those of the codes that a font file has glyphs for.
Codes codes_in_font(std::string_view file, Codes codes);

// The system's choice among the fonts that ImGui can read. A character that none has is left out.
std::vector<SystemFont> system_fonts_for(Codes wanted);

} // namespace searchlight::ui
