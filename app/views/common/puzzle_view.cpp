#include "app/views/common/puzzle_view.hpp"

#include "app/ui/shapes.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight {
namespace {

using namespace ui;

constexpr Place most_places = 2500;

class PlainView final : public View {
public:
    void prepare(const Frame& frame) override {
        const Place count = std::min(frame.session.places().count, most_places);
        points_.get(
            frame.workers, frame.session.revision(), [question = frame.session.question(), count](const auto& stop) {
                const auto position_of = question.puzzle->positions(question.input, question.task, {.cancel = stop}).of;
                std::vector<Vec> points;
                points.reserve(count);
                for (Place place = 0; place < count; ++place)
                    points.emplace_back(position_of(place).x, position_of(place).y);
                return points;
            });
    }

    void picture(const Frame& frame, Rect area) override {
        const Canvas canvas("picture", area);
        const auto* points = points_.current();
        if (points == nullptr || points->empty()) return;
        camera_.set_area(area, bounds_of(*points).inset(-0.5F), {});
        camera_.handle_mouse(canvas);
        const float radius = camera_.scale().x * 0.4F;
        for (Place place = 0; place < points->size(); ++place) {
            const Vec centre = camera_.to_screen((*points)[place]);
            const bool lit = !frame.solved && !frame.too_fast() && frame.run->step().place == place;
            const Colour colour = lit ? theme().current : theme().raised;
            canvas.disc(centre, radius, colour);
            if (radius > px(16))
                canvas.text(centre, frame.session.places().name(place), {text_colour_on(colour), align::centre});
            if (place == frame.session.selection().place) canvas.ring(centre, radius, theme().text, px(2));
            if (canvas.clicked && (canvas.mouse - centre).length() < radius) frame.select({.place = place});
        }
    }

    [[nodiscard]] Legend legend(const Frame& /*frame*/) const override {
        return {{"This step", theme().current, Swatch::disc}, {"Selected", theme().text, Swatch::ring}};
    }

    void selection(const Frame& frame) override {
        const Place place = frame.session.selection().place;
        place == nowhere ? hint("Click to select.") : text(frame.session.places().name(place));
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
    AsyncValue<std::uint64_t, std::vector<Vec>> points_;
    Camera camera_;
};

} // namespace

std::unique_ptr<View> make_plain_view() { return std::make_unique<PlainView>(); }

} // namespace searchlight
