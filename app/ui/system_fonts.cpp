#include "app/ui/system_fonts.hpp"

#include <fontconfig/fontconfig.h>
#if __has_include(<imstb_truetype.h>) // Dear ImGui's own copy, whose functions it does not export
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <imstb_truetype.h>
#else
#include <stb_truetype.h>
#endif

#include <algorithm>
#include <memory>
#include <optional>
#include <span>

#include "app/io/files.hpp"

namespace searchlight::ui {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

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
    const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
    const Owned<FcPattern> pattern(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:color=false")),
                                   FcPatternDestroy);
    if (!config || !pattern) return {};
    FcConfigSubstitute(config.get(), pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const Owned<FcFontSet> best_first(FcFontSort(config.get(), pattern.get(), FcFalse, nullptr, &result),
                                      FcFontSetDestroy);
    if (!best_first) return {};

    std::vector<SystemFont> chosen;
    for (FcPattern* candidate : std::span(best_first->fonts, best_first->nfont)) {
        FcCharSet* has = nullptr;
        FcChar8* path = nullptr;
        if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &has) != FcResultMatch ||
            FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch) {
            continue;
        }
        SystemFont font;
        std::ranges::copy_if(wanted, std::inserter(font.codes, font.codes.end()),
                             [&](char16_t code) { return FcCharSetHasChar(has, code) == FcTrue; });
        if (font.codes.empty()) continue;
        FcPatternGetInteger(candidate, FC_INDEX, 0, &font.index);
        font.index &= 0xFFFF; // the rest picks an instance of a variable font
        font.bytes = read_file(reinterpret_cast<const char*>(path)).value_or("");
        // ImGui aborts on a font that its rasteriser cannot open, such as a bitmap or CFF2 one.
        if (!open_font(font.bytes, font.index)) continue;
        for (const char16_t code : font.codes) wanted.erase(code);
        chosen.push_back(std::move(font));
    }
    return chosen;
}

} // namespace searchlight::ui
