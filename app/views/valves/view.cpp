#include "app/views/valves/view.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/folded_tree.hpp"
#include "app/views/common/graph_painter.hpp"
#include "app/views/valves/basket.hpp"
#include "app/views/valves/editor.hpp"
#include "app/views/valves/hand_play.hpp"
#include "app/views/valves/matrix.hpp"
#include "app/views/valves/schedule.hpp"
#include "app/views/valves/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

constexpr std::string_view schedule_tab = "Schedule";
constexpr std::string_view tree_tab = "Tree";
constexpr std::string_view basket_tab = "Basket";
constexpr std::string_view matrix_tab = "Distances";

class ValvesView final : public View {
public:
    void prepare(const Stage& stage) override {
        if (const CavePtr cave = cave_of(stage.session.input()); cave != cave_) {
            ways_ = std::make_unique<Ways>(*cave);
            cave_ = cave;
        }
        if (stage.solved) choices_.cursor.reset();
        graph_.atlas.prepare(stage, cave_);
        outline_.get(stage.workers, stage.session.revision(),
                     [cave = cave_, rules = rules_of(*cave_, stage.session.task())](const std::stop_token& stop) {
                         return outline_of(*cave, rules, stop);
                     });
    }

    void picture(const Stage& stage, Rect area) override {
        const Sight sight = look_at(stage);
        if (stage.poster && area.height() > px(380)) {
            Rect strip = area.cut_bottom(area.height() * 0.3F);
            Painter().fill(strip, theme().panel, px(8));
            draw_schedule(sight, strip, choices_);
        }
        matrix_has_room_ = area.width() > px(680) && area.width() > area.height() * 1.35F;
        if (matrix_has_room_ && shows_matrix_ && sight.mode() == Mode::watch) {
            matrix_.draw(sight, area.cut_right(std::min(area.width() * 0.33F, area.height())), outline_.current());
        }

        const Canvas canvas("picture", area);
        drawn_ = graph_.atlas.points().size() == sight.cave.size();
        if (!drawn_) return say(canvas, area, "Laying out the cave…");
        graph_.arrange(sight, canvas, outline_.current());
        graph_.paint(sight, canvas, outline_.current());
        if (graph_.hovered() != nowhere && !canvas.held) show_tooltip(valve_tip(sight, graph_.hovered()));
        if (sight.mode() == Mode::play && !stage.poster) return hand_.overlay(sight, canvas, graph_);
        if (sight.mode() == Mode::edit) return editor_.overlay(sight, canvas, graph_);
        if (canvas.clicked) stage.select({.place = graph_.hovered()});
    }

    [[nodiscard]] Legend legend(const Stage& stage) const override { return graph_legend(look_at(stage)); }

    [[nodiscard]] std::string caption(const Stage& stage) const override {
        if (!stage.solved) return {};
        const Sight sight = look_at(stage);
        if (sight.mode() == Mode::play && !sight.cursor) return Hand::caption(sight);
        return caption_of(sight);
    }

    [[nodiscard]] std::vector<std::string_view> tabs(const Stage& stage) const override {
        std::vector names{schedule_tab};
        if (stage.session.mode() != Mode::watch) return names;
        names.push_back(tree_tab);
        if (stage.session.task().number("agents") > 1) names.push_back(basket_tab);
        if (!matrix_has_room_ && shows_matrix_) names.push_back(matrix_tab);
        return names;
    }

    void tab(const Stage& stage, std::string_view name, Rect area) override {
        const Sight sight = look_at(stage);
        if (name == schedule_tab) draw_schedule(sight, area, choices_);
        if (name == tree_tab) tree_.draw(sight, area);
        if (name == basket_tab) basket_.draw(sight, area);
        if (name == matrix_tab) matrix_.draw(sight, area, outline_.current());
    }

    void layers(const Stage& stage) override {
        const Disabled editing(stage.session.mode() == Mode::edit);
        if (const auto form = segmented("form", {"Auto", "Tunnels", "Collapsed"}, static_cast<int>(graph_.form))) {
            graph_.form = static_cast<Graph::Form>(*form);
        }
        tooltip("Show every tunnel, or only the ways between the valves that matter. Auto follows the search.");
        if (stage.session.mode() == Mode::watch) checkbox("Distance matrix", shows_matrix_);
    }

    void selection(const Stage& stage) override { draw_details(look_at(stage)); }

    void tools(const Stage& stage) override {
        const Sight sight = look_at(stage);
        sight.mode() == Mode::play ? hand_.panel(sight, choices_) : editor_.panel(sight, graph_.atlas);
    }

    [[nodiscard]] bool playable_by_hand() const override { return true; }
    [[nodiscard]] std::string_view tour_name() const override { return "Walk the plan"; }
    [[nodiscard]] bool animating() const override { return drawn_ && graph_.morphing(); }

    [[nodiscard]] std::optional<Vec> locate(Place place) const override {
        if (!drawn_ || place >= graph_.spots().size()) return std::nullopt;
        return graph_.spots()[place].at;
    }

    void fit() override {
        graph_.atlas.fit();
        graph_.camera.fit();
    }

    void save(ViewState& state) const override {
        graph_.camera.save(state, "picture");
        graph_.atlas.save(state);
        state["form"] = static_cast<int>(graph_.form);
        state["matrix"] = shows_matrix_ ? 1 : 0;
    }

    void restore(const ViewState& state) override {
        graph_.camera.restore(state, "picture");
        graph_.atlas.restore(state);
        graph_.form = static_cast<Graph::Form>(static_cast<int>(std::clamp(stored(state, "form", 0), 0.0, 2.0)));
        shows_matrix_ = stored(state, "matrix", 1) != 0;
    }

private:
    [[nodiscard]] Sight look_at(const Stage& stage) const { return look(stage, *ways_, choices_); }

    CavePtr cave_;
    std::unique_ptr<Ways> ways_; // a cache
    Derived<std::uint64_t, Outline> outline_;
    Choices choices_;
    bool shows_matrix_ = true;
    bool matrix_has_room_ = true; // beside the graph; otherwise it is a tab
    bool drawn_ = false;

    Graph graph_;
    MatrixView matrix_;
    TreeView tree_;
    BasketView basket_;
    Hand hand_;
    Editor editor_;
};

} // namespace

std::unique_ptr<View> make_view() { return std::make_unique<ValvesView>(); }

} // namespace searchlight::valves
