#include "app/views/vault/view.hpp"

#include <fmt/format.h>

#include "app/ui/recorder.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

TextStyle mono(Colour colour, float size = body_text) { return {colour, align::left, px(size), Face::mono}; }

// md5(passcode path), keeping the path's end in view.
void paint_message(const Painter& painter, const ViewModel& model, Rect line) {
    Vec at = line.point(0, 0.5F);
    const auto write = [&](std::string_view words, Colour colour) {
        at.x = painter.text(at, words, mono(colour)).max.x;
    };
    const float letter_width = measure("D", mono(0)).x;
    std::string_view passcode = model.maze.passcode;
    const bool newline = passcode.ends_with('\n');
    if (newline) passcode.remove_suffix(1);

    write("md5(", theme().muted);
    write(elided(passcode, line.width() * 0.4F, mono(0)), theme().text);
    if (newline) write("\\n", theme().cut);
    at.x += px(2);
    const auto room = static_cast<std::size_t>(std::max(2.0F, (line.max.x - at.x) / letter_width - 1));
    const std::string& path = model.hashed;
    const Colour colour = model.steady ? colour_of(model.mark) : theme().muted;
    if (model.path_hidden) write("•••", colour);
    write(path.size() <= room ? path : "…" + path.substr(path.size() - room + 1), colour);
    write(")", theme().muted);
}

void paint_tile(const Painter& painter, const ViewModel& model, Door door, Rect tile) {
    const bool live = model.steady && model.has_doors();
    const DoorState state = model.door(door);
    painter.fill(tile, live ? mix(theme().panel, door_colour(state), 0.16F) : theme().raised, px(6));
    if (live && model.tried == door) painter.outline(tile, theme().text, px(1.5F), px(6));
    const std::string name(1, letter(door));
    TextStyle strong{theme().text, align::centre, px(body_text), Face::strong};
    if (!live) {
        painter.text(tile.centre(), name, strong);
        return;
    }
    record_area(fmt::format("digit {} {}", name, name_of(state)), tile);
    const TextStyle word{door_colour(state), align::left, px(small_text)};
    const bool worded = tile.width() > px(46) + measure("locked", word).x;
    const float left_edge = tile.centre().x - (px(32) + (worded ? px(5) + measure(name_of(state), word).x : 0)) / 2;
    painter.text({left_edge + px(6), tile.centre().y}, name, strong);
    paint_door(painter, {left_edge + px(24), tile.centre().y}, px(7.5F), door, state);
    if (worded) painter.text({left_edge + px(37), tile.centre().y}, name_of(state), word);
}

} // namespace

void paint_hash_strip(const ViewModel& model, Rect area) {
    const Painter painter;
    const Clip clip(area);
    record_area("hash", area);
    painter.fill(area, theme().panel, px(8));
    area = area.inset(px(10), px(7));
    paint_message(painter, model, area.cut_top(px(22)));

    const Rect line = area.cut_top(px(30));
    const Rect wires = area.cut_top(px(26));
    const Rect tiles = area.cut_top(px(30));
    const std::string hex = model.digest.hex();
    const float digit_width = px(20);
    const float first_digit = painter.text(line.point(0, 0.5F), "= ", mono(theme().muted)).max.x;
    const float tile_width = tiles.width() / 4;
    for (const Door door : all_doors) {
        const auto index = static_cast<float>(door);
        const Colour colour = model.steady && model.has_doors() ? door_colour(model.door(door)) : theme().muted;
        const Vec digit{first_digit + (index + 0.5F) * digit_width, line.centre().y};
        painter.text(digit, hex.substr(door, 1), {colour, align::centre, px(title_text), Face::mono});

        // A wire to a farther tile turns sooner, so that none cross.
        const Rect tile =
            Rect::at(tiles.min + Vec{index * tile_width, 0}, {tile_width, tiles.height()}).inset(px(2), 0);
        const float turn = std::round(wires.min.y + px(20) - index * px(5));
        const float from = std::round(digit.x);
        const float to = std::round(door == up ? std::min(from, tile.max.x - px(8)) : tile.centre().x);
        const std::array corners{Vec{from, wires.min.y}, Vec{from, turn}, Vec{to, turn}, Vec{to, tile.min.y}};
        if (from == to) {
            painter.line(corners.front(), corners.back(), fade(colour, 0.8F), px(1.5F));
        } else {
            painter.polyline(corners, fade(colour, 0.8F), px(1.5F));
        }
        paint_tile(painter, model, door, tile);
    }
    const Vec rest{first_digit + 4 * digit_width + px(4), line.centre().y + px(2)};
    const float room = line.max.x - rest.x;
    const TextStyle style = mono(theme().muted, measure(hex.substr(4), mono(0)).x <= room ? body_text : small_text);
    painter.text(rest, elided(hex.substr(4), room, style), style);
}

} // namespace searchlight::vault
