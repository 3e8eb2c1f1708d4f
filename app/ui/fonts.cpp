#include "app/ui/fonts.hpp"

#include <unicode/unistr.h>

#include <cmath>

#include "app/gfx/assets.hpp"
#include "app/ui/gui_state.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/imgui_compat.hpp"

namespace searchlight::ui {
namespace {

constexpr std::array<const char*, 3> face_files{"fonts/body", "fonts/strong", "fonts/mono"};
constexpr std::array<float, 6> sizes{11, small_text, body_text, large_text, title_text, 52};
// Latin, then dashes, quotes, the bullet, the ellipsis, arrows, minus, infinity and comparisons.
constexpr ImWchar common_ranges[] = {0x20,   0x7E,   0xA0,   0xFF,   0x2013, 0x2014, 0x2018,
                                     0x201D, 0x2022, 0x2022, 0x2026, 0x2026, 0x2190, 0x2193,
                                     0x2212, 0x2212, 0x221E, 0x221E, 0x2260, 0x2265, 0};

Codes codes_of(std::string_view text) {
    Codes codes;
    const auto decoded = icu::UnicodeString::fromUTF8(text);
    for (std::int32_t at = 0; at < decoded.length(); ++at) {
        if (decoded[at] > 0xFF && !U16_IS_SURROGATE(decoded[at])) codes.insert(decoded[at]);
    }
    return codes;
}

const ImWchar* ranges_of(const Codes& codes) {
    auto& ranges = gui_state().fonts.ranges.emplace_back();
    for (const ImWchar code : codes) ranges.insert(ranges.end(), {code, code});
    ranges.push_back(0);
    return ranges.data();
}

struct Fallback {
    std::string_view file;
    const ImWchar* ranges;
    int index = 0;
};

ImFont* add(std::string_view file, float pixels, const ImWchar* ranges, bool merge, int index = 0) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = index;
    config.MergeMode = merge;
    config.OversampleH = pixels > 30 ? 1 : 2;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                                      pixels, &config, ranges);
}

void build(const Codes& missing) {
    auto& fonts = gui_state().fonts;
    ImGui::GetIO().Fonts->Clear();
    fonts.baked.assign(face_files.size(), {});
    fonts.ranges.clear();
    fonts.system = system_fonts_for(missing);
    Codes icons;
    for (const char* glyph : icon::all) icons.merge(codes_of(glyph));
    const ImWchar* icon_ranges = ranges_of(icons);
    std::vector<Fallback> fallbacks;
    fallbacks.reserve(fonts.system.size());
    const ImWchar* extra_ranges = ranges_of(fonts.extra);
    for (const SystemFont& found : fonts.system)
        fallbacks.push_back({found.bytes, ranges_of(found.codes), found.index});

    for (std::size_t face = 0; face < face_files.size(); ++face) {
        for (const float size : sizes) {
            const float pixels = std::round(px(size));
            fonts.baked[face].push_back(add(gfx::asset(face_files[face]), pixels, common_ranges, false));
            if (face == 0) add(gfx::asset("fonts/icons"), std::round(pixels * 0.82F), icon_ranges, true);
            // ImGui copies a font for each use, and some are huge, so only the styles that show a user's text get them.
            const bool shows_names =
                size == body_text ||
                (static_cast<Face>(face) == Face::mono ? size < body_text
                                                       : size == large_text || (size == small_text && face == 0));
            if (!shows_names) continue;
            const bool strong = static_cast<Face>(face) == Face::strong;
            if (!fonts.extra.empty()) add(gfx::asset(face_files[strong ? face : 0]), pixels, extra_ranges, true);
            for (const Fallback& fallback : fallbacks)
                add(fallback.file, pixels, fallback.ranges, true, fallback.index);
        }
    }
    ImGui::GetIO().FontDefault = font(Face::body, px(body_text));
    compat::upload_fonts();
}

} // namespace

void prepare_fonts(std::string_view names) {
    auto& fonts = gui_state().fonts;
    const std::size_t known = fonts.extra.size();
    fonts.extra.merge(codes_of(names));
    if (fonts.scale == px(1) && fonts.extra.size() == known) return;
    fonts.scale = px(1);
    build({});
    Codes missing = fonts.extra;
    std::erase_if(missing, [](ImWchar code) { return compat::has_glyph(ImGui::GetIO().FontDefault, code); });
    if (!missing.empty()) build(missing);
}

ImFont* font(Face face, float pixels) {
    const auto& fonts = gui_state().fonts;
    std::size_t size = 0;
    while (size + 1 < sizes.size() && std::round(fonts.scale * sizes[size]) < pixels - 0.6F) ++size;
    return fonts.baked[static_cast<std::size_t>(face)][size];
}

UsingFont::UsingFont(Face face, float size) { compat::push_font(font(face, px(size)), std::round(px(size))); }

UsingFont::~UsingFont() { ImGui::PopFont(); }

} // namespace searchlight::ui
