#include "app/io/installed_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <memory>
#include <span>

namespace searchlight {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

} // namespace

std::vector<InstalledFont> installed_fonts_with(const std::set<char16_t>& wanted) {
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

    std::vector<InstalledFont> fonts;
    for (FcPattern* candidate : std::span(best_first->fonts, best_first->nfont)) {
        FcCharSet* has = nullptr;
        FcChar8* path = nullptr;
        if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &has) != FcResultMatch ||
            FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch) {
            continue;
        }
        InstalledFont font{reinterpret_cast<const char*>(path)};
        std::ranges::copy_if(wanted, std::inserter(font.codes, font.codes.end()),
                             [&](char16_t code) { return FcCharSetHasChar(has, code) == FcTrue; });
        FcPatternGetInteger(candidate, FC_INDEX, 0, &font.index);
        font.index &= 0xFFFF; // the rest picks an instance of a variable font
        if (!font.codes.empty()) fonts.push_back(std::move(font));
    }
    return fonts;
}

} // namespace searchlight
