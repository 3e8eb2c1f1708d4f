// Colours and scale. One colour has one meaning everywhere.
#pragma once

#include <cstddef>
#include <cstdint>

#include "solvers/engine/step.hpp"

namespace searchlight::ui {

using Colour = std::uint32_t; // as ImGui packs it

constexpr Colour rgb(std::uint32_t hex) { return 0xFF000000 | (hex & 0xFF) << 16 | (hex & 0xFF00) | hex >> 16; }

struct Theme {
    bool light;
    Colour canvas; // behind the pictures
    Colour panel;
    Colour raised; // controls, cards, and what recedes in a picture
    Colour border;
    Colour text;
    Colour muted;
    Colour accent;
    Colour frontier; // waiting its turn
    Colour current;  // what this step is about
    Colour done;
    Colour found;     // a find, or the best so far
    Colour cut;       // ruled out, locked, wrong, missed
    Colour highlight; // the one find that the picture is about; no ramp comes near it
};

// The theme of the frame being drawn, or of the last one. Without a Gui it is dark. Workers may not call this.
const Theme& theme();
// Sizes in the code are for a scale of 1; this gives pixels.
float px(float size);
// Sets the theme and the scale, for ImGui's own controls too.
void apply_theme(bool light, float scale);

// Multiplies the scale in its scope.
class Rescaled {
public:
    explicit Rescaled(float factor);
    Rescaled(const Rescaled&) = delete;
    Rescaled& operator=(const Rescaled&) = delete;
    ~Rescaled();

private:
    float before_;
};

Colour colour_of(Role role);
// Okabe-Ito colours, for agents and other series, starting with those that no role uses.
Colour category(std::size_t index);
// Viridis, from 0 to 1, for magnitudes.
Colour ramp(float magnitude);
Colour mix(Colour from, Colour to, float t);
Colour fade(Colour colour, float opacity);
// Black or white, whichever reads on the colour.
Colour text_colour_on(Colour colour);

} // namespace searchlight::ui
