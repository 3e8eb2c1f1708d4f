#include "app/views/common/puzzle_view.hpp"

#include "app/ui/shapes.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight {
namespace {

using namespace ui;

constexpr Place most_places = 2500;

class PlainView final : public View {
public:
    void prepare(const Stage& stage) override {
        const Place count = std::min(stage.session.places().count, most_places);
        points_.get(
            stage.workers, stage.session.revision(), [question = stage.session.question(), count](const auto& stop) {
                const auto position_of = question.puzzle->positions(question.input, question.task, {.cancel = stop}).of;
                std::vector<Vec> points;
                points.reserve(count);
                for (Place place = 0; place < count; ++place)
                    points.emplace_back(position_of(place).x, position_of(place).y);
                return points;
            });
    }

    void picture(const Stage& stage, Rect area) override {
        const Canvas canvas("picture", area);
        const auto* points = points_.current();
        if (points == nullptr || points->empty()) return;
        camera_.frame(area, bounds_of(*points).inset(-0.5F), {});
        camera_.steer(canvas);
        const float radius = camera_.scale().x * 0.4F;
        for (Place place = 0; place < points->size(); ++place) {
            const Vec centre = camera_.to_screen((*points)[place]);
            const bool lit = !stage.solved && !stage.blurred() && stage.run->step().place == place;
            const Colour colour = lit ? theme().current : theme().raised;
            canvas.disc(centre, radius, colour);
            if (radius > px(16))
                canvas.text(centre, stage.session.places().name(place), {ink_on(colour), align::centre});
            if (place == stage.session.selection().place) canvas.ring(centre, radius, theme().text, px(2));
            if (canvas.clicked && (canvas.mouse - centre).length() < radius) stage.select({.place = place});
        }
    }

    [[nodiscard]] Legend legend(const Stage& /*stage*/) const override {
        return {{"This step", theme().current, Swatch::disc}, {"Selected", theme().text, Swatch::ring}};
    }

    void selection(const Stage& stage) override {
        const Place place = stage.session.selection().place;
        place == nowhere ? hint("Click to select.") : text(stage.session.places().name(place));
    }

    [[nodiscard]] std::optional<Vec> locate(Place place) const override {
        const auto* points = points_.current();
        if (points == nullptr || place >= points->size()) return std::nullopt;
        return camera_.to_screen((*points)[place]);
    }

    void fit() override { camera_.fit(); }
    void save(ViewState& state) const override { camera_.save(state, "picture"); }
    void restore(const ViewState& state) override { camera_.restore(state, "picture"); }

private:
    Derived<std::uint64_t, std::vector<Vec>> points_;
    Camera camera_;
};

} // namespace

std::unique_ptr<View> make_plain_view() { return std::make_unique<PlainView>(); }

} // namespace searchlight
