#include "app/ui/fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "app/gfx/assets.hpp"
#include "app/io/files.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/imgui_compat.hpp"
#include "app/ui/theme.hpp"

namespace searchlight::ui {
namespace {

constexpr std::array<const char*, 3> face_files{"fonts/body", "fonts/strong", "fonts/mono"};
constexpr std::array<float, 6> sizes{11, small_text, body_text, large_text, title_text, 52};
// Latin, then dashes, quotes, the bullet, the ellipsis, arrows, minus, infinity and comparisons.
constexpr ImWchar common_ranges[] = {0x20,   0x7E,   0xA0,   0xFF,   0x2013, 0x2014, 0x2018,
                                     0x201D, 0x2022, 0x2022, 0x2026, 0x2026, 0x2190, 0x2193,
                                     0x2212, 0x2212, 0x221E, 0x221E, 0x2260, 0x2265, 0};

using Codes = std::set<ImWchar>;

struct Fonts {
    float scale = 0;
    Codes extra; // glyphs of names, beyond the common ranges
    std::array<std::array<ImFont*, sizes.size()>, face_files.size()> baked{};
    // ImGui keeps pointers into these.
    std::list<std::vector<ImWchar>> ranges;
    std::list<std::string> files;
};
Fonts fonts;

Codes codes_of(std::string_view text) {
    Codes codes;
    while (!text.empty()) {
        FcChar32 code = 0;
        const int length =
            FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &code, static_cast<int>(text.size()));
        if (length > 0 && code > 0xFF && code <= 0xFFFF) codes.insert(static_cast<ImWchar>(code));
        text.remove_prefix(std::max(length, 1));
    }
    return codes;
}

const ImWchar* ranges_of(const Codes& codes) {
    auto& ranges = fonts.ranges.emplace_back();
    for (const ImWchar code : codes) ranges.insert(ranges.end(), {code, code});
    ranges.push_back(0);
    return ranges.data();
}

struct Fallback {
    std::string_view file;
    const ImWchar* ranges;
};

// Outline fonts that ImGui can read; it aborts on others, such as bitmap and variable CFF fonts.
bool is_plain_outline(FcPattern* pattern) {
    const auto is = [&](const char* property) {
        FcBool value = FcFalse;
        return FcPatternGetBool(pattern, property, 0, &value) == FcResultMatch && value == FcTrue;
    };
    int index = 0;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    return is(FC_OUTLINE) && !is(FC_COLOR) && !is(FC_VARIABLE) && index == 0;
}

std::vector<Fallback> system_fallbacks(Codes missing) {
    std::vector<Fallback> fallbacks;
    static const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(),
                                                                              FcConfigDestroy);
    const FcFontSet* installed = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
    for (int i = 0; installed != nullptr && i < installed->nfont && !missing.empty(); ++i) {
        FcCharSet* has = nullptr;
        FcChar8* path = nullptr;
        if (!is_plain_outline(installed->fonts[i]) ||
            FcPatternGetCharSet(installed->fonts[i], FC_CHARSET, 0, &has) != FcResultMatch ||
            FcPatternGetString(installed->fonts[i], FC_FILE, 0, &path) != FcResultMatch) {
            continue;
        }
        Codes covered;
        std::ranges::copy_if(missing, std::inserter(covered, covered.end()),
                             [&](ImWchar code) { return FcCharSetHasChar(has, code) == FcTrue; });
        if (covered.empty()) continue;
        auto bytes = read_file(reinterpret_cast<const char*>(path));
        const std::string_view start = bytes ? std::string_view(*bytes).substr(0, 4) : "";
        if (start != std::string_view("\0\1\0\0", 4) && start != "OTTO" && start != "ttcf") continue;
        fallbacks.push_back({fonts.files.emplace_back(std::move(*bytes)), ranges_of(covered)});
        std::erase_if(missing, [&](ImWchar code) { return covered.contains(code); });
    }
    return fallbacks;
}

ImFont* add(std::string_view file, float pixels, const ImWchar* ranges, bool merge) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge;
    config.OversampleH = pixels > 30 ? 1 : 2;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                                      pixels, &config, ranges);
}

void build(const Codes& missing) {
    ImGui::GetIO().Fonts->Clear();
    fonts.ranges.clear();
    fonts.files.clear();
    Codes icons;
    for (const char* glyph : icon::all) icons.merge(codes_of(glyph));
    const ImWchar* icon_ranges = ranges_of(icons);
    std::vector<Fallback> fallbacks = missing.empty() ? std::vector<Fallback>() : system_fallbacks(missing);
    if (!fonts.extra.empty()) fallbacks.insert(fallbacks.begin(), {gfx::asset(face_files[0]), ranges_of(fonts.extra)});

    for (std::size_t face = 0; face < face_files.size(); ++face) {
        for (std::size_t size = 0; size < sizes.size(); ++size) {
            const float pixels = std::round(px(sizes[size]));
            fonts.baked[face][size] = add(gfx::asset(face_files[face]), pixels, common_ranges, false);
            if (face == 0) add(gfx::asset("fonts/icons"), std::round(pixels * 0.82F), icon_ranges, true);
            // ImGui copies a font for each use, and some are huge, so only the styles that show names get them.
            if (sizes[size] != body_text && !(sizes[size] == small_text && face == 0)) continue;
            for (const Fallback& fallback : fallbacks) add(fallback.file, pixels, fallback.ranges, true);
        }
    }
    ImGui::GetIO().FontDefault = font(Face::body, px(body_text));
    compat::upload_fonts();
}

} // namespace

void prepare_fonts(std::string_view names) {
    const std::size_t known = fonts.extra.size();
    fonts.extra.merge(codes_of(names));
    if (fonts.scale == px(1) && fonts.extra.size() == known) return;
    fonts.scale = px(1);
    build({});
    Codes missing = fonts.extra;
    std::erase_if(missing, [](ImWchar code) { return compat::has_glyph(ImGui::GetIO().FontDefault, code); });
    if (!missing.empty()) build(missing);
}

void forget_fonts() { fonts = {}; }

ImFont* font(Face face, float pixels) {
    std::size_t size = 0;
    while (size + 1 < sizes.size() && std::round(fonts.scale * sizes[size]) < pixels - 0.6F) ++size;
    return fonts.baked[static_cast<std::size_t>(face)][size];
}

UsingFont::UsingFont(Face face, float size) { compat::push_font(font(face, px(size)), std::round(px(size))); }

UsingFont::~UsingFont() { ImGui::PopFont(); }

} // namespace searchlight::ui
