#include "app/ui/shapes.hpp"
#include "app/views/racetrack/picture.hpp"

#include <algorithm>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

// The border of the cells within reach: a staircase close up, and four straight sides from afar.
void draw_reach(const MapBoard& board, Cell from, int length) {
    const bool stairs = board.scale >= px(7) && length <= 100;
    const float radius = static_cast<float>(length) + 0.5F;
    std::vector<Vec> side;
    if (!stairs) side.emplace_back(0, -radius - 0.5F);
    for (int i = 0; stairs && i <= length; ++i) {
        const auto along = static_cast<float>(i);
        side.emplace_back(along + 0.5F, along - radius);
        if (i < length) side.emplace_back(along + 0.5F, along + 1 - radius);
    }
    std::vector<Vec> border;
    for (int turn = 0; turn < 4; ++turn) {
        for (Vec& point : side) {
            border.push_back(board.centre(from) + point * board.scale);
            point = {-point.y, point.x};
        }
    }
    border.push_back(border[0]);
    const Clip clip(board.whole().inset(-px(2)));
    board.canvas.polyline(border, theme().current, px(1.6F));
}

} // namespace

void draw_passing_diamond(const Frame& frame, const MapBoard& board, const SearchState& scan) {
    constexpr double most_starts = 45; // a second, that the eye can follow
    constexpr float crossings = 4;
    Vec at = board.centre(scan.from);
    if (starts_a_second(frame, scan) > most_starts) {
        // The scan crosses the map many times a second. Of the starts that it has just passed, this one moves calmly.
        const float done = static_cast<float>(board.map().place(scan.from)) / static_cast<float>(board.map().count());
        const float across = 1 - std::abs(std::fmod(done * crossings, 2.0F) - 1);
        at = board.whole().point(across, done);
    }
    const Clip clip(board.whole().inset(-px(6)));
    board.canvas.line({board.whole().min.x, at.y}, {board.whole().max.x, at.y}, fade(theme().current, 0.6F), px(1.5F));
    const float radius =
        std::max(scan.opens_walls ? 0 : (static_cast<float>(Rules::of(frame.task).length) + 0.7F) * board.scale, px(9));
    const std::array corners{at - Vec{0, radius}, at + Vec{radius, 0}, at + Vec{0, radius}, at - Vec{radius, 0},
                             at - Vec{0, radius}};
    paint_diamond(board.canvas, at, radius, fade(theme().current, 0.16F));
    board.canvas.polyline(corners, theme().current, px(2));
    board.canvas.disc(at, px(3.5F), theme().current);
}

void Diamond::draw(const MapBoard& board, Cell from, const Rules& rules, std::optional<Cell> until) {
    // Only what is in view is drawn, and a huge diamond is sampled.
    constexpr int most_samples = 160; // along a side
    const Cell near = board.cell_at(board.canvas.area.min);
    const Cell far = board.cell_at(board.canvas.area.max);
    const Cell first(std::max<int>(near.x, from.x - rules.length), std::max<int>(near.y, from.y - rules.length));
    const Cell span =
        Cell(std::min<int>(far.x, from.x + rules.length), std::min<int>(far.y, from.y + rules.length)) - first;
    if (span.x < 0 || span.y < 0) return;
    const int stride = std::max(span.x, span.y) / most_samples | 1; // odd, or it could hit only walls
    const int width = span.x / stride + 1;
    const int height = span.y / stride + 1;
    const auto cell = [&](int sample) { return first + Cell(sample % width * stride, sample / width * stride); };

    std::vector<int> savings(static_cast<std::size_t>(width) * height);
    for (int i = 0; i < width * height; ++i) {
        if (board.measured.counts(from, cell(i), rules)) savings[i] = board.measured.cheat(from, cell(i)).saving;
    }
    const int greatest = std::ranges::max(savings);
    const auto colour = [&](int i) -> Colour {
        if (manhattan(from, cell(i)) > rules.length) return 0;
        if (board.map().is_wall(cell(i))) return mix(cell_colour::wall(), theme().current, 0.1F);
        if (until && *until < cell(i)) return cell_colour::unknown();
        return cell_colour::shade(savings[i] > 0 ? shade_of(savings[i], greatest) : blank_shade);
    };
    std::vector<Colour> pixels(savings.size());
    for (int i = 0; i < width * height; ++i) pixels[i] = colour(i);
    texture_.upload(width, height, gfx::Format::rgba8, pixels.data());
    board.canvas.image({board.corner(first), board.corner(first + span + Cell(1, 1))}, texture_);
    draw_reach(board, from, rules.length);

    // Close up, each landing cell says what it saves. The sign tells that from a distance.
    const float size =
        std::min(px(body_text), board.scale * 1.5F / (static_cast<float>(grouped(greatest).size()) + 1.3F));
    for (int i = 0; i < width * height && size >= px(10); ++i) {
        if (savings[i] == 0 || (until && *until < cell(i))) continue;
        board.canvas.text(board.corner(cell(i)) + Vec(board.scale * 0.07F, 0), "-" + grouped(savings[i]),
                          {text_colour_on(pixels[i]), align::top_left, size, Face::strong});
    }
}

} // namespace searchlight::racetrack
