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
    void prepare(const Frame& frame) override {
        if (const CavePtr cave = cave_of(frame.session.input()); cave != cave_) {
            ways_ = std::make_unique<Ways>(*cave);
            cave_ = cave;
        }
        if (frame.solved) choices_.cursor.reset();
        graph_.positions.prepare(frame, cave_);
        outline_.get(frame.workers, frame.session.revision(),
                     [cave = cave_, rules = rules_of(*cave_, frame.session.task())](const std::stop_token& stop) {
                         return collapse_for_drawing(*cave, rules, stop);
                     });
    }

    void picture(const Frame& frame, Rect area) override {
        const ViewModel model = model_of(frame);
        if (frame.standalone && area.height() > px(380)) {
            Rect strip = area.cut_bottom(area.height() * 0.3F);
            Painter().fill(strip, theme().panel, px(8));
            draw_schedule(model, strip, choices_);
        }
        matrix_has_room_ = area.width() > px(680) && area.width() > area.height() * 1.35F;
        if (matrix_has_room_ && shows_matrix_ && model.mode() == Mode::watch) {
            matrix_.draw(model, area.cut_right(std::min(area.width() * 0.33F, area.height())), outline_.current());
        }

        const Canvas canvas("picture", area);
        drawn_ = graph_.positions.points().size() == model.cave.size();
        if (!drawn_) return say(canvas, area, "Laying out the cave…");
        graph_.arrange(model, canvas, outline_.current());
        graph_.paint(model, canvas, outline_.current());
        if (graph_.hovered() != nowhere && !canvas.held) show_tooltip(valve_tip(model, graph_.hovered()));
        if (model.mode() == Mode::play && !frame.standalone) return hand_.overlay(model, canvas, graph_);
        if (model.mode() == Mode::edit) return editor_.overlay(model, canvas, graph_);
        if (canvas.clicked) frame.select({.place = graph_.hovered()});
    }

    [[nodiscard]] Legend legend(const Frame& frame) const override { return graph_legend(model_of(frame)); }

    [[nodiscard]] std::string caption(const Frame& frame) const override {
        if (!frame.solved) return {};
        const ViewModel model = model_of(frame);
        if (model.mode() == Mode::play && !model.cursor) return HandPlay::caption(model);
        return caption_of(model);
    }

    [[nodiscard]] std::vector<std::string_view> tabs(const Frame& frame) const override {
        std::vector names{schedule_tab};
        if (frame.session.mode() != Mode::watch) return names;
        names.push_back(tree_tab);
        if (frame.session.task().number("agents") > 1) names.push_back(basket_tab);
        if (!matrix_has_room_ && shows_matrix_) names.push_back(matrix_tab);
        return names;
    }

    void tab(const Frame& frame, std::string_view name, Rect area) override {
        const ViewModel model = model_of(frame);
        if (name == schedule_tab) draw_schedule(model, area, choices_);
        if (name == tree_tab) tree_.draw(model, area);
        if (name == basket_tab) basket_.draw(model, area);
        if (name == matrix_tab) matrix_.draw(model, area, outline_.current());
    }

    void layers(const Frame& frame) override {
        const Disabled editing(frame.session.mode() == Mode::edit);
        if (const auto form = segmented("form", {"Auto", "Tunnels", "Collapsed"}, static_cast<int>(graph_.form))) {
            graph_.form = static_cast<GraphView::Form>(*form);
        }
        tooltip("Show every tunnel, or only the ways between the valves that matter. Auto follows the search.");
        if (frame.session.mode() == Mode::watch) checkbox("Distance matrix", shows_matrix_);
    }

    void selection(const Frame& frame) override { draw_details(model_of(frame)); }

    void tools(const Frame& frame) override {
        const ViewModel model = model_of(frame);
        model.mode() == Mode::play ? hand_.panel(model, choices_) : editor_.panel(model, graph_.positions);
    }

    [[nodiscard]] bool playable_by_hand() const override { return true; }
    [[nodiscard]] std::string_view result_animation_name() const override { return "Walk the plan"; }
    [[nodiscard]] bool animating() const override { return drawn_ && graph_.morphing(); }

    [[nodiscard]] std::optional<Vec> locate(Place place) const override {
        if (!drawn_ || place >= graph_.spots().size()) return std::nullopt;
        return graph_.spots()[place].at;
    }

    void fit() override {
        graph_.positions.fit();
        graph_.camera.fit();
    }

    void save(ViewState& state) const override {
        graph_.camera.save(state, "picture");
        graph_.positions.save(state);
        state["form"] = static_cast<int>(graph_.form);
        state["matrix"] = shows_matrix_ ? 1 : 0;
    }

    void restore(const ViewState& state) override {
        graph_.camera.restore(state, "picture");
        graph_.positions.restore(state);
        graph_.form = static_cast<GraphView::Form>(static_cast<int>(std::clamp(stored(state, "form", 0), 0.0, 2.0)));
        shows_matrix_ = stored(state, "matrix", 1) != 0;
    }

private:
    [[nodiscard]] ViewModel model_of(const Frame& frame) const { return view_model_of(frame, *ways_, choices_); }

    CavePtr cave_;
    std::unique_ptr<Ways> ways_; // a cache
    AsyncValue<std::uint64_t, CollapsedCave> outline_;
    Choices choices_;
    bool shows_matrix_ = true;
    bool matrix_has_room_ = true; // beside the graph; otherwise it is a tab
    bool drawn_ = false;

    GraphView graph_;
    MatrixView matrix_;
    TreeView tree_;
    BasketView basket_;
    HandPlay hand_;
    Editor editor_;
};

} // namespace

std::unique_ptr<View> make_view() { return std::make_unique<ValvesView>(); }

} // namespace searchlight::valves
