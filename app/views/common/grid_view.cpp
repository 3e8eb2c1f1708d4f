#include "app/views/common/grid_view.hpp"

#include "app/ui/changed_tiles.hpp"
#include "app/views/common/marks.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::ui {

Colour cell_colour::wall() { return theme().light ? theme().panel : mix(theme().canvas, theme().panel, 0.8F); }
Colour cell_colour::blank() { return mix(theme().raised, theme().done, 0.2F); }
Colour cell_colour::unknown() { return mix(theme().raised, theme().done, 0.6F); }
Colour cell_colour::ground(float weight) { return mix(blank(), rgb(theme().light ? 0x8A6238 : 0xB08050), weight); }
Colour cell_colour::before() { return mix(theme().highlight, rgb(0xFFFFFF), 0.4F); }
Colour cell_colour::after() { return category(3); }

Colour cell_colour::shade(int shade) {
    if (shade < first_shade) return shade == wall_shade ? wall() : blank();
    if (shade > last_shade) return fill_colour(filling_roles[shade - last_shade - 1]);
    return magnitude(static_cast<float>(shade - first_shade) / (last_shade - first_shade));
}

// One end of the ramp would be lost against the walls.
Colour cell_colour::magnitude(float along) { return ramp(theme().light ? along * 0.88F : 0.12F + along * 0.88F); }

namespace {

// At a multiple of half a pixel for a cell, all corridors are equally wide and the grid shows no moiré.
float snapping_margin(Rect area, const Grid& grid) {
    const Vec cells(grid.width, grid.height);
    const float least = px(grid.height < 50 ? 14 : 1);
    const Vec room = area.inset(least).size();
    const float scale = std::min(room.x / cells.x, room.y / cells.y);
    if (scale < 1.5F) return least;
    const Vec spare = area.size() - cells * (std::floor(scale * 2) / 2);
    return std::min(spare.x, spare.y) / 2;
}

void write_numbers(const Board& board, const Colouring& colouring) {
    const Grid& grid = board.grid;
    const auto widest = static_cast<float>(grouped(colouring.widest_number).size());
    // The route's line runs through the middle of a cell, so the number keeps to the top left.
    const float size = std::min(px(small_text), board.scale * std::min(0.38F, 1.7F / widest));
    if (size < px(10)) return;
    const Cell first = board.cell_at(board.canvas.area.min);
    const Cell last = board.cell_at(board.canvas.area.max);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Place place = grid.place({x, y});
            if (!colouring.numbers.has(place)) continue;
            if (place == board.places.start || place == board.places.goal) continue; // under a flag
            const int shade = colouring.shades->levels[0].bytes[place];
            const int part = colouring.route ? colouring.route->levels[0].bytes[place] >> 4 : off_route;
            const bool driven = part > skipped;
            Colour ground =
                static_cast<int>(place) < colouring.known_before ? cell_colour::shade(shade) : cell_colour::unknown();
            if (!driven && shade > colouring.lit)
                ground = mix(ground, theme().canvas, part == skipped ? colouring.skipped_dimming : colouring.dimming);
            const Vec at = (board.corner({x, y}) + Vec(board.scale * 0.05F, 1)).rounded();
            const std::string number = grouped(colouring.numbers.values[place]);
            const TextStyle style{fade(text_colour_on(ground), driven ? 1 : 0.8F), align::top_left, size};
            if (driven) board.canvas.fill(Rect::at(at, measure(number, style)), ground);
            board.canvas.text(at, number, style);
        }
    }
}

void write_characters(const Board& board, const Colouring& colouring) {
    if (board.scale < px(11)) return;
    // With room for a number above it, a character moves down.
    const bool low = board.scale >= px(26) && !colouring.numbers.values.empty();
    // The larger fonts have only the common characters.
    const float size =
        std::min(board.scale * (low ? 0.6F : 0.95F), px(board.places.alphabet.empty() ? title_text : body_text));
    const Cell first = board.cell_at(board.canvas.area.min);
    const Cell last = board.cell_at(board.canvas.area.max);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Place place = board.grid.place({x, y});
            const int shade = colouring.shades->levels[0].bytes[place];
            const Colour ink = shade == wall_shade ? theme().done : text_colour_on(cell_colour::shade(shade));
            board.canvas.text(board.centre(place) + Vec(0, low ? board.scale * 0.14F : 0),
                              from_code_points(board.places.characters.substr(place, 1)),
                              {ink, align::centre, size, Face::mono});
        }
    }
}

CellBytesPtr weights_of(const Places& places) {
    if (places.heaviest < 2) return nullptr;
    std::vector<std::uint8_t> bytes(places.count);
    for (Place place = 0; place < places.count; ++place)
        bytes[place] = std::max<std::int64_t>(places.weight(place) - 1, 0) * 255 / (places.heaviest - 1);
    return std::make_shared<const CellBytes>(places.columns, Grid::of(places).height, std::move(bytes));
}

Cell nearest_cell(const Grid& grid, Vec at) {
    return {static_cast<int>(std::clamp<float>(at.x, 0, grid.width - 1)),
            static_cast<int>(std::clamp<float>(at.y, 0, grid.height - 1))};
}

// From 0, where the route fills its cells, to 1, where it is a line through them.
float closeness(float scale) { return std::clamp((scale - px(7)) / px(4), 0.0F, 1.0F); }

// Of the cheapest shader that can draw it.
std::string shader_defines(const Colouring& colouring, float scale) {
    std::string flood = colouring.numbers.known.empty() ? "" : "#define FLOOD\n";
    if (colouring.weights) flood += "#define WEIGHTS\n";
    if (!colouring.route) return flood;
    return flood + "#define ROUTE\n" + (closeness(scale) > 0 || !flood.empty() ? "#define CLOSE\n" : "");
}

// Of all that the shader reads for the pixels in a part of the screen, when no cell is smaller than a pixel.
std::uint64_t hash_of_cells(const Grid& grid, const Colouring& colouring, Vec origin, float scale, Rect part) {
    std::uint64_t hash = hash_in(hash_in(0, origin), Vec{scale, colouring.dimming});
    hash = hash_in(hash, Vec{colouring.before_strength, colouring.after_strength});
    hash = hash_in(hash, Vec{colouring.skipped_dimming, 0});
    const auto& known = colouring.numbers.known;
    hash = hash_in(hash, (colouring.route ? 2 : 0) + (known.empty() ? 1 : 0));
    const Cell first = nearest_cell(grid, (part.min - origin) / scale);
    const Cell last = nearest_cell(grid, (part.max - origin) / scale);
    for (int y = first.y; y <= last.y; ++y) {
        for (Place place = grid.place({first.x, y}); place <= grid.place({last.x, y}); ++place) {
            const bool coloured = known.empty() ? static_cast<int>(place) < colouring.known_before
                                                : (known[place / 64] >> place % 64 & 1) != 0;
            const unsigned route = colouring.route ? colouring.route->levels[0].bytes[place] : 0;
            const unsigned weight = colouring.weights ? colouring.weights->levels[0].bytes[place] : 0;
            const unsigned shade = colouring.shades->levels[0].bytes[place];
            const unsigned lit = std::cmp_less_equal(shade, colouring.lit) ? 1 : 0;
            hash = hash_in(hash, lit << 25 | weight << 17 | route << 9 | shade << 1 | (coloured ? 1 : 0));
        }
    }
    return hash;
}

} // namespace

Camera::Subject Board::subject(Cell from, Cell to, int margin) {
    const Rect cells{Vec(std::min(from.x, to.x), std::min(from.y, to.y)),
                     Vec(std::max(from.x, to.x) + 1, std::max(from.y, to.y) + 1)};
    return {cells.inset(-static_cast<float>(margin)), readable_scale()};
}

Board Board::arrange(const Frame& frame, const Canvas& canvas, Camera& camera,
                     const std::optional<Camera::Subject>& subject, bool left_pans) {
    const Places& places = frame.places;
    const Grid grid = Grid::of(places);
    camera.set_area(canvas.area, {{0, 0}, Vec(grid.width, grid.height)},
                    {.margin = snapping_margin(canvas.area, grid)});
    camera.handle_mouse(canvas, left_pans);
    camera.follow(frame, subject);
    // Just short of a whole pixel, the odd half pixel goes to the odd rows and columns: usually the track.
    return {canvas, places, camera.to_screen({0, 0}).rounded() - Vec(0.2F, 0.2F), camera.scale().x};
}

Cell Board::cell_at(Vec pixel) const { return nearest_cell(grid, (pixel - origin) / scale); }

std::optional<Cell> Board::pointed() const {
    if (!canvas.hovered || !whole().contains(canvas.mouse)) return std::nullopt;
    const Cell under = cell_at(canvas.mouse);
    if (is_open(under) || scale >= px(8)) return under;
    const auto away = [&](Cell move) {
        return is_open(under + move) ? (centre(under + move) - canvas.mouse).length() : 1e9F;
    };
    const Cell nearest = under + std::ranges::min(directions, {}, away);
    return is_open(nearest) ? nearest : under;
}

void GridView::upload_seen(std::span<const std::uint64_t> seen, const Grid& grid) {
    constexpr std::size_t row = 256; // words of 32 bits, as the shader has it
    const std::size_t rows = (grid.count() + grid.width) / (32 * row) + 1;
    seen_words_.resize(rows * row / 2);
    std::fill(std::ranges::copy(seen, seen_words_.begin()).out, seen_words_.end(), 0);
    seen_.upload(row, static_cast<int>(rows), gfx::Format::r32ui, seen_words_.data());
}

void GridView::upload_palette() {
    if (std::exchange(palette_wall_, cell_colour::wall()) == cell_colour::wall()) return;
    std::array<Colour, shade_count> colours{};
    for (int shade = 0; shade < shade_count; ++shade) colours[shade] = cell_colour::shade(shade);
    palette_.upload(colours.size(), 1, gfx::Format::rgba8, colours.data());
}

Colouring GridView::colouring_of(const Frame& frame, const Marks& marks) {
    // The same step has other marks, or none, on the solved picture and beside a witness.
    const bool has_numbers = !marks.numbers.values.empty();
    const std::tuple step(frame.search_revision, frame.run != nullptr && has_numbers ? frame.run->position() : -1,
                          marks.numbers.highest);
    if (marks.numbers.values.tiled != nullptr || marks.roles.tiled != nullptr) {
        shaded_ = {};
        of_marks_.widest_number = marks.numbers.top();
        of_marks_.shades = tiles_.of(frame.places, marks, frame.search_revision, of_marks_.widest_number);
    } else if (std::exchange(shaded_, step) != step || (!has_numbers && !marks.roles.empty())) {
        of_marks_.widest_number = marks.numbers.top();
        of_marks_.shades = shade(Grid::of(frame.places), frame.places.open, marks.numbers.values.array,
                                 marks.numbers.none, of_marks_.widest_number, marks.roles.array);
    }
    if (std::exchange(weighed_, frame.revision) != frame.revision) of_marks_.weights = weights_of(frame.places);
    of_marks_.numbers = marks.numbers;
    of_marks_.dimming = frame.discrepancy == nullptr ? 0 : theme().light ? 0.3F : 0.55F;
    return of_marks_;
}

void GridView::draw(const Board& board, const Colouring& colouring) {
    const Rect whole = board.whole();
    const Rect& area = board.canvas.area;
    // However thin the grid, it gets a pixel.
    const Rect shown{{std::max(whole.min.x, area.min.x), std::max(whole.min.y, area.min.y)},
                     {std::min(std::max(whole.max.x, whole.min.x + 1), area.max.x),
                      std::min(std::max(whole.max.y, whole.min.y + 1), area.max.y)}};
    upload_palette();
    const int level = colouring.shades->level_for(board.scale);
    const int top = board.cell_at(shown.min).y;
    const int bottom = board.cell_at(shown.max).y;
    const gfx::Texture* shades = &shades_.of(colouring.shades, level, top, bottom);
    // A sampler that is not read still needs a texture of its type.
    const gfx::Texture* route = colouring.route ? &route_.of(colouring.route, level, top, bottom) : shades;
    const gfx::Texture* weights = colouring.weights ? &weights_.of(colouring.weights, level, top, bottom) : shades;
    if (!colouring.numbers.known.empty()) upload_seen(colouring.numbers.known, board.grid);

    const std::string defines = shader_defines(colouring, board.scale);
    gfx::Shader& chosen = shaders_.try_emplace(defines, "shaders/grid.frag", defines).first->second;
    const int flooding = colouring.numbers.known.empty() ? 0 : level == 0 ? 1 : 2;
    const Cell size(board.grid.width, board.grid.height);
    const auto set_uniforms = [=, this, origin = board.origin, scale = board.scale,
                               close = closeness(board.scale)](gfx::Shader& shader) {
        shader.set("close", close);
        shader.set("origin", origin.x, origin.y);
        shader.set("scale", scale);
        shader.set("size", int{size.x}, int{size.y});
        shader.set("level", level);
        shader.set("shades", *shades);
        shader.set("palette", palette_);
        shader.set("known_before", colouring.known_before);
        shader.set("flooding", flooding);
        shader.set("dimming", colouring.dimming);
        shader.set("skipped_dimming", colouring.skipped_dimming);
        shader.set("lit", colouring.lit);
        shader.set("routed", colouring.route ? 1 : 0);
        shader.set("route", *route);
        shader.set("seen", flooding > 0 ? seen_ : *shades);
        shader.set("weights", *weights);
        shader.set_colour("heaviest", cell_colour::ground(1));
        shader.set_colour("unknown", cell_colour::unknown());
        shader.set_colour("backdrop", theme().canvas);
        shader.set_colour("before_colour", mix(theme().canvas, cell_colour::before(), colouring.before_strength));
        shader.set_colour("after_colour", mix(theme().canvas, cell_colour::after(), colouring.after_strength));
        shader.set_colour("skipped_colour", mix(theme().muted, theme().text, 0.5F));
    };
    std::function<std::uint64_t(Rect)> hash_of;
    if (level == 0) hash_of = std::bind_front(hash_of_cells, board.grid, colouring, board.origin, board.scale);
    board.canvas.shade(shown, chosen, set_uniforms, std::move(hash_of));
    if (!colouring.numbers.values.empty()) write_numbers(board, colouring);
    if (!board.places.characters.empty()) write_characters(board, colouring);
}

} // namespace searchlight::ui
