#include "app/ui/system_fonts.hpp"

#if __has_include(<imstb_truetype.h>) // Dear ImGui's own copy, whose functions it does not export
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <imstb_truetype.h>
#else
#include <stb_truetype.h>
#endif

#include <algorithm>
#include <optional>

#include "app/io/files.hpp"
#include "app/io/installed_fonts.hpp"

namespace searchlight::ui {
namespace {

std::optional<stbtt_fontinfo> open_font(std::string_view file, int index) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    const int offset = file.empty() ? -1 : stbtt_GetFontOffsetForIndex(bytes, index);
    stbtt_fontinfo info{};
    if (offset < 0 || stbtt_InitFont(&info, bytes, offset) == 0) return std::nullopt;
    return info;
}

} // namespace

Codes codes_in_font(std::string_view file, Codes codes) {
    const auto info = open_font(file, 0);
    std::erase_if(codes, [&](char16_t code) { return !info || stbtt_FindGlyphIndex(&*info, code) == 0; });
    return codes;
}

std::vector<SystemFont> system_fonts_for(Codes wanted) {
    if (wanted.empty()) return {};
    std::vector<SystemFont> chosen;
    for (const InstalledFont& installed : installed_fonts_with(wanted)) {
        SystemFont font{.index = installed.index};
        std::ranges::set_intersection(installed.codes, wanted, std::inserter(font.codes, font.codes.end()));
        if (font.codes.empty()) continue;
        font.bytes = read_file(installed.file).value_or("");
        // ImGui aborts on a font that its rasteriser cannot open, such as a bitmap or CFF2 one.
        if (!open_font(font.bytes, font.index)) continue;
        for (const char16_t code : font.codes) wanted.erase(code);
        chosen.push_back(std::move(font));
    }
    return chosen;
}

} // namespace searchlight::ui
