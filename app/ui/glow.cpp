// Painter::glow: sparks, as the glow shaders take them.
#include <memory>

#include "app/ui/changed_tiles.hpp"
#include "app/ui/gui_state.hpp"
#include "app/ui/painter.hpp"

namespace searchlight::ui {
namespace {

// The sparks of one call, sorted into bands of the screen, since an animation asks about each tile by itself.
class Sparks {
public:
    Sparks(std::vector<Spark> sparks, Rect clip)
        : sparks_(std::move(sparks)), clip_(clip), bands_(band_of(clip.max.y) + 1) {
        for (const Spark& spark : sparks_) {
            const Vec along = spark.to - spark.from;
            const Rect reach =
                Rect::around(spark.from + along / 2, {std::abs(along.x), std::abs(along.y)}).inset(-spark.radius);
            if (spark.age >= 1 || spark.radius <= 0 || !reach.overlaps(clip)) continue;
            all_.push_back({reach, &spark});
            for (std::size_t band = band_of(reach.min.y); band <= band_of(reach.max.y); ++band)
                bands_[band].push_back(all_.back());
        }
    }
    Sparks(const Sparks&) = delete;
    Sparks& operator=(const Sparks&) = delete;

    [[nodiscard]] std::uint64_t hash_of(Rect part) const {
        std::uint64_t hash = 0;
        for (const auto& [reach, spark] : near(part)) {
            if (reach.overlaps(part))
                hash = hash_in(hash_in(hash_in(hash_in(hash, spark->colour), spark->from), spark->to),
                               Vec{spark->radius, spark->age});
        }
        return hash;
    }

    // The rectangle round each spark that touches the part.
    [[nodiscard]] std::vector<gfx::Vertex> triangles_in(Rect part) const {
        constexpr std::array<Vec, 6> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}};
        constexpr float extent = 0.82F; // of the radius, beyond which the shader gives no light
        std::vector<gfx::Vertex> triangles;
        for (const auto& [reach, spark] : near(part)) {
            if (!reach.overlaps(part)) continue;
            const auto& [from, to, radius, colour, age] = *spark;
            const Vec along = (to - from).unit() * radius;
            const float half_length = (to - from).length() / 2 / radius;
            const ImVec4 tint = ImGui::ColorConvertU32ToFloat4(colour);
            for (const Vec corner : corners) {
                const Vec offset{corner.x * (half_length + extent), corner.y * extent};
                const Vec at = (from + to) / 2 + along * offset.x + Vec{-along.y, along.x} * offset.y;
                triangles.push_back({at.x, at.y, offset.x, offset.y, half_length, std::max(age, 0.0F), 0, 0, tint.x,
                                     tint.y, tint.z, tint.w});
            }
        }
        return triangles;
    }

private:
    struct Entry {
        Rect reach;
        const Spark* spark;
    };

    [[nodiscard]] std::size_t band_of(float y) const {
        return static_cast<std::size_t>(std::clamp(y, 0.0F, std::max(clip_.max.y, 0.0F))) / tile_side;
    }
    [[nodiscard]] const std::vector<Entry>& near(Rect part) const {
        return band_of(part.min.y) == band_of(part.max.y - 1) ? bands_[band_of(part.min.y)] : all_;
    }

    std::vector<Spark> sparks_;
    Rect clip_;
    std::vector<std::vector<Entry>> bands_;
    std::vector<Entry> all_;
};

} // namespace

void Painter::glow(std::vector<Spark> sparks) const {
    if (sparks.empty()) return;
    const Rect clip{list_.GetClipRectMin(), list_.GetClipRectMax()};
    const auto sorted = std::make_shared<const Sparks>(std::move(sparks), clip);
    GuiState& state = gui_state();
    if (!state.glow_shader) state.glow_shader.emplace("shaders/glow.frag", "", "shaders/glow.vert");
    // On white, a white core would be a hole.
    const Colour hottest = theme().light ? fade(theme().text, 0.25F) : fade(rgb(0xFFFFFF), 0.9F);
    shade(
        clip, *state.glow_shader, [hottest](gfx::Shader& shader) { shader.set_colour("hottest", hottest); },
        std::bind_front(&Sparks::hash_of, sorted));
    state.shader_fills.back().triangles_in = std::bind_front(&Sparks::triangles_in, sorted);
}

} // namespace searchlight::ui
