// A grid of cells. app/views/common/cell_bytes.hpp says what the bytes mean.
// A software renderer runs both sides of every branch, so FLOOD, WEIGHTS, ROUTE and CLOSE are defined only if needed.

in vec2 pixel;
out vec4 colour;

uniform vec2 origin; // the pixel of the grid's top left corner
uniform float scale; // pixels for a cell
uniform ivec2 size;

uniform int level; // how many times the bytes were halved
uniform usampler2D shades;
uniform sampler2D palette;

// What the search has not come to yet: the places from `known_before` on, and those that a flood has not seen.
uniform int known_before;
uniform int flooding;
uniform usampler2D seen; // a bit for each place, in rows of 256 words
uniform vec4 unknown;

// An open cell recedes by `dimming`, unless the route takes it or its shade is at most `lit`.
uniform float dimming;
uniform float skipped_dimming;
uniform int lit;
uniform vec4 backdrop;

// What a cell costs to enter, from 0 to 255, and the colour of the dearest.
uniform usampler2D weights;
uniform vec4 heaviest;

uniform int routed;
uniform float close; // from 0, where the route fills its cells, to 1, where it is a line through them
uniform usampler2D route;
uniform vec4 before_colour;
uniform vec4 after_colour;
uniform vec4 skipped_colour;

bool is_seen(int place, uint bits) {
    uint word = texelFetch(seen, ivec2((place >> 5) & 255, place >> 13), 0).r;
    return ((word >> uint(place & 31)) & bits) != 0u;
}

// How far, in cells, a point is from the route's line through a cell. The point is relative to the cell's centre.
float from_line(vec2 at, uint links) {
    vec2 low = -vec2(links & 4u, links & 1u);
    vec2 high = vec2(links & 8u, links & 2u);
    vec2 beyond = at - clamp(at, low, high);
    return min(length(vec2(beyond.x, at.y)), length(vec2(at.x, beyond.y)));
}

float inside(float distance, float half_width) { return clamp((half_width - distance) * scale + 0.5, 0.0, 1.0); }

void main() {
    vec2 world = (pixel - origin) / scale;
    ivec2 cell = clamp(ivec2(world), ivec2(0), size - 1);
    int shade = int(texelFetch(shades, cell >> level, 0).r);
    colour = texelFetch(palette, ivec2(shade, 0), 0);
    if (shade == 0) return;

    int place = cell.y * size.x + cell.x;
    bool known = place < known_before;
#ifdef FLOOD
    // Far out a pixel's own cell may be a wall, so it looks at a block of four.
    if (flooding > 0) known = is_seen(place, flooding > 1 ? 3u : 1u) || (flooding > 1 && is_seen(place + size.x, 3u));
#endif
    if (!known) colour = unknown;

#ifdef WEIGHTS
    // Under the colours of the search, dear ground still shows as a shadow.
    float weight = float(texelFetch(weights, cell >> level, 0).r) / 255.0;
    colour = shade == 1 ? mix(colour, heaviest, weight) : vec4(colour.rgb * (1.0 - 0.45 * weight), 1.0);
#endif

    vec4 plain = colour;
    if (shade > lit) colour = mix(colour, backdrop, dimming);
#ifdef ROUTE
    if (routed == 0) return;
    uint mark = texelFetch(route, cell >> level, 0).r;
    uint stretch = mark >> 4u;
    if (stretch == 1u && shade > lit) colour = mix(plain, backdrop, skipped_dimming);
    vec4 ink = stretch == 2u ? before_colour : after_colour;
#ifdef CLOSE
    vec2 at = fract(world) - 0.5;
    float distance = from_line(at, mark & 15u);
    if (stretch == 1u) colour = mix(colour, skipped_colour, close * inside(length(at), 0.04 + 1.0 / scale));
    vec4 cased = mix(plain, backdrop, 0.8 * inside(distance, 0.085 + 2.2 / scale));
    ink = mix(ink, mix(cased, ink, inside(distance, 0.085 + 0.8 / scale)), close);
#endif
    if (stretch >= 2u) colour = ink;
#endif
}
