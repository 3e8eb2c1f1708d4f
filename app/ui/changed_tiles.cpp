#include "app/ui/changed_tiles.hpp"

#include "app/ui/gui_state.hpp"
#include "app/ui/imgui_compat.hpp"

namespace searchlight::ui {
namespace {

Rect clip_of(const ImDrawCmd& command) {
    return {{command.ClipRect.x, command.ClipRect.y}, {command.ClipRect.z, command.ClipRect.w}};
}

struct Triangle {
    std::array<const ImDrawVert*, 3> corners{};

    Triangle(const ImDrawList& list, const ImDrawCmd& command, const ImDrawIdx* indices) {
        for (int i = 0; i < 3; ++i) corners[i] = list.VtxBuffer.Data + command.VtxOffset + indices[i];
    }
    [[nodiscard]] Rect box() const {
        const auto [left, right] = std::minmax({corners[0]->pos.x, corners[1]->pos.x, corners[2]->pos.x});
        const auto [top, bottom] = std::minmax({corners[0]->pos.y, corners[1]->pos.y, corners[2]->pos.y});
        return {{left, top}, {right, bottom}};
    }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const {
        for (const ImDrawVert* corner : corners)
            seed = hash_in(hash_in(hash_in(seed, corner->pos), corner->uv), corner->col);
        return seed;
    }
};

struct Tiling {
    Vec screen = ImGui::GetIO().DisplaySize;
    int across = (static_cast<int>(screen.x) + tile_side - 1) / tile_side;
    int down = (static_cast<int>(screen.y) + tile_side - 1) / tile_side;

    [[nodiscard]] Rect rect(int tile) const {
        const int row = tile / across;
        const Vec corner(tile % across * tile_side, row * tile_side);
        return {corner, {std::min(corner.x + tile_side, screen.x), std::min(corner.y + tile_side, screen.y)}};
    }

    // Calls visit(index) for each tile that the box may touch within the clip, which GL rounds to whole pixels.
    template <class Visit>
    void for_each_under(Rect box, Rect clip, const Visit& visit) const {
        // In this order of arguments, a coordinate that is not a number gives the screen's edge.
        const float left = std::max({0.0F, clip.min.x - 1, box.min.x});
        const float top = std::max({0.0F, clip.min.y - 1, box.min.y});
        const float right = std::min({screen.x - 1, clip.max.x + 1, box.max.x});
        const float bottom = std::min({screen.y - 1, clip.max.y + 1, box.max.y});
        if (left > right + 1 || top > bottom + 1) return;
        for (int y = static_cast<int>(top) / tile_side; y <= static_cast<int>(bottom) / tile_side; ++y) {
            for (int x = static_cast<int>(left) / tile_side; x <= static_cast<int>(right) / tile_side; ++x)
                visit(y * across + x);
        }
    }
};

std::span<ImDrawList* const> draw_lists() {
    const ImDrawData& data = *ImGui::GetDrawData();
    return data.CmdListsCount == 0 ? std::span<ImDrawList* const>() : std::span(&data.CmdLists[0], data.CmdListsCount);
}

const GuiState::ShaderFill* shader_fill_of(const ImDrawCmd& command) {
    for (const auto& fill : gui_state().shader_fills) {
        if (&fill == command.UserCallbackData) return &fill;
    }
    return nullptr;
}

// What cannot be known, such as the content of a picture's texture, hashes as the frame's number.
std::vector<std::uint64_t> hash_tiles(const Tiling& tiling, std::uint64_t frame) {
    std::vector<std::uint64_t> hashes(static_cast<std::size_t>(tiling.across) * tiling.down, theme().canvas);
    for (const ImDrawList* list : draw_lists()) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const Rect clip = clip_of(command);
            const std::uint64_t seed = hash_in(hash_in(0, clip.min), clip.max);
            const auto add = [&](int tile, std::uint64_t hash) { hashes[tile] = hash_in(hashes[tile], hash); };
            if (const auto* fill = shader_fill_of(command)) {
                const std::uint64_t placed = hash_in(hash_in(seed, fill->rect.min), fill->rect.max);
                tiling.for_each_under(fill->rect, clip, [&](int tile) {
                    add(tile, hash_in(placed, fill->hash_of ? fill->hash_of(tiling.rect(tile)) : frame));
                });
            } else if (command.UserCallback != nullptr) {
                const std::uint64_t hash = hash_in(seed, reinterpret_cast<std::uintptr_t>(command.UserCallbackData));
                tiling.for_each_under(clip, clip, [&](int tile) { add(tile, hash); });
            }
            const bool known = compat::uses_font_texture(command);
            for (unsigned i = 0; i < command.ElemCount; i += 3) {
                const Triangle triangle(*list, command, list->IdxBuffer.Data + command.IdxOffset + i);
                const std::uint64_t hash = known ? triangle.hash(seed) : frame;
                tiling.for_each_under(triangle.box(), clip, [&](int tile) { add(tile, hash); });
            }
        }
    }
    return hashes;
}

void drop_triangles_outside(const Tiling& tiling, const std::vector<std::uint8_t>& changed) {
    for (ImDrawList* list : draw_lists()) {
        for (ImDrawCmd& command : list->CmdBuffer) {
            ImDrawIdx* const indices = list->IdxBuffer.Data + command.IdxOffset;
            unsigned kept = 0;
            for (unsigned i = 0; i < command.ElemCount; i += 3) {
                bool needed = false;
                tiling.for_each_under(Triangle(*list, command, indices + i).box(), clip_of(command),
                                      [&](int tile) { needed = needed || changed[tile] != 0; });
                for (unsigned corner = 0; needed && corner < 3; ++corner) indices[kept++] = indices[i + corner];
            }
            command.ElemCount = kept;
        }
    }
}

// Neighbours in a row are joined.
std::vector<Rect> as_rectangles(const Tiling& tiling, const std::vector<std::uint8_t>& changed) {
    std::vector<Rect> rectangles;
    for (int tile = 0; tile < std::ssize(changed); ++tile) {
        if (changed[tile] == 0) continue;
        if (tile % tiling.across == 0 || changed[tile - 1] == 0) rectangles.push_back(tiling.rect(tile));
        rectangles.back().max = tiling.rect(tile).max;
    }
    return rectangles;
}

} // namespace

void read_pixels(Rect part, int width, int height, std::span<std::uint8_t> rgba) {
    const auto whole = [](float pixels) { return static_cast<int>(pixels); };
    gfx::read_pixels({whole(part.min.x), whole(part.min.y), whole(part.width()), whole(part.height())}, width, height,
                     rgba);
}

std::vector<Rect> ChangedTiles::keep_only_changes() {
    const Tiling tiling;
    const auto before = std::exchange(hashes_, hash_tiles(tiling, ++frames_));
    std::vector<std::uint8_t> changed(hashes_.size(), 1);
    if (before.size() == hashes_.size()) std::ranges::transform(before, hashes_, changed.begin(), std::not_equal_to());
    drop_triangles_outside(tiling, changed);
    return gui_state().parts_to_draw = as_rectangles(tiling, changed);
}

} // namespace searchlight::ui
