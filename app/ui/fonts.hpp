#pragma once

#include <string_view>

struct ImFont;

namespace searchlight::ui {

// Inter, Inter SemiBold and JetBrains Mono.
enum class Face { body, strong, mono };

// Heights of a line of text, at a scale of 1.
inline constexpr float small_text = 14;
inline constexpr float body_text = 16;
inline constexpr float large_text = 21;
inline constexpr float title_text = 32;

// Between frames: builds the fonts again if the theme's scale has changed or glyphs were requested.
void prepare_fonts();
// From the next frame on, the font has this text's glyphs; what the embedded fonts lack comes from the installed ones.
// The painter and the text boxes call it for all that they draw.
void request_glyphs(ImFont* font, std::string_view text);

// The font that looks best at this height in pixels. The four sizes above are the sharpest.
ImFont* font(Face face, float pixels);

// Sets the font of the widgets in its scope.
class UsingFont {
public:
    explicit UsingFont(Face face, float size = body_text);
    UsingFont(const UsingFont&) = delete;
    UsingFont& operator=(const UsingFont&) = delete;
    ~UsingFont();
};

} // namespace searchlight::ui
