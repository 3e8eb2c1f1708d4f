#include "app/ui/fonts.hpp"

#include <unicode/unistr.h>

#include <algorithm>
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

ImFont* add(std::string_view file, float pixels, const ImWchar* ranges, bool merge, int index = 0) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = index;
    config.MergeMode = merge;
    config.OversampleH = pixels > 30 ? 1 : 2;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                                      pixels, &config, ranges);
}

// Merges those of the wanted glyphs that a font has into the font that was added last.
void add_glyphs(std::string_view file, float pixels, Codes& wanted, const Codes& offered, int index = 0) {
    Codes taken;
    for (const char16_t code : offered) taken.insert(wanted.extract(code));
    // ImGui copies a font for each use, and some are huge.
    if (!taken.empty()) add(file, pixels, ranges_of(taken), true, index);
}

void build() {
    auto& fonts = gui_state().fonts;
    ImGui::GetIO().Fonts->Clear();
    fonts.ranges.clear();
    fonts.styles.resize(face_files.size() * sizes.size());
    const std::string_view body = gfx::asset(face_files[0]);
    Codes beyond_body;
    for (const auto& style : fonts.styles) beyond_body.insert(style.extra.begin(), style.extra.end());
    for (const char16_t code : codes_in_font(body, beyond_body)) beyond_body.erase(code);
    fonts.system = system_fonts_for(beyond_body);
    Codes icons;
    for (const char* glyph : icon::all) icons.merge(codes_of(glyph));
    const ImWchar* icon_ranges = ranges_of(icons);

    for (std::size_t index = 0; auto& style : fonts.styles) {
        const std::string_view face = gfx::asset(face_files[index / sizes.size()]);
        const float pixels = std::round(px(sizes[index % sizes.size()]));
        style.font = add(face, pixels, common_ranges, false);
        if (index < sizes.size()) add(gfx::asset("fonts/icons"), std::round(pixels * 0.82F), icon_ranges, true);
        Codes wanted = style.extra;
        for (const std::string_view file : {face, body}) add_glyphs(file, pixels, wanted, codes_in_font(file, wanted));
        for (const SystemFont& found : fonts.system) add_glyphs(found.bytes, pixels, wanted, found.codes, found.index);
        ++index;
    }
    ImGui::GetIO().FontDefault = font(Face::body, px(body_text));
    compat::upload_fonts();
}

} // namespace

void prepare_fonts() {
    auto& fonts = gui_state().fonts;
    if (fonts.scale == px(1) && !fonts.lack_glyphs) return;
    fonts.scale = px(1);
    fonts.lack_glyphs = false;
    build();
}

void request_glyphs(ImFont* font, std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return;
    auto& fonts = gui_state().fonts;
    const auto style = std::ranges::find(fonts.styles, font, &GuiState::Fonts::Style::font);
    for (const char16_t code : codes_of(text)) {
        if (!compat::has_glyph(font, code) && style->extra.insert(code).second) fonts.lack_glyphs = true;
    }
}

ImFont* font(Face face, float pixels) {
    const auto& fonts = gui_state().fonts;
    std::size_t size = 0;
    while (size + 1 < sizes.size() && std::round(fonts.scale * sizes[size]) < pixels - 0.6F) ++size;
    return fonts.styles[static_cast<std::size_t>(face) * sizes.size() + size].font;
}

UsingFont::UsingFont(Face face, float size) { compat::push_font(font(face, px(size)), std::round(px(size))); }

UsingFont::~UsingFont() { ImGui::PopFont(); }

} // namespace searchlight::ui
