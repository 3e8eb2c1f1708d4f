#include "app/views/valves/view.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/marks.hpp"
#include "app/views/common/ranking_view.hpp"
#include "app/views/common/tree_view.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

// `follow` collapses the cave when the search does.
enum class Form { follow, tunnels, collapsed };

// The window has tabs for what stands beside the cave, so there the cave gives up room only if it has plenty.
bool has_room_beside(const Frame& frame, Rect picture) {
    return picture.width() > px(frame.standalone ? 620 : 1300) && picture.width() > picture.height() * 1.35F;
}

// Once the distances are known, the search takes the matrix's place beside the graph.
bool is_searching(const Frame& frame) {
    if (frame.log != nullptr) return !frame.solved && frame.log->tree.opened_by(frame.position()) > 0;
    const auto* state = frame.state<SearchState>();
    return !frame.solved && frame.mode == Mode::watch && state != nullptr && state->phase >= Phase::search;
}

class ValvesView final : public View {
public:
    ValvesView()
        : View({.playable_by_hand = true,
                .result_animation = "Walk the plan",
                .export_views = {{"cave", "Cave"}, {"matrix", "Matrix"}, {"tree", "Tree"}, {"schedule", "Schedule"}}}) {
    }

    void prepare(const Frame& frame) override {
        if (frame.solved) options_.cursor.reset();
        graph_.prepare(frame);
        collapsed_.get(frame.workers, frame.revision,
                       [cave = cave_of(frame.input), rules = rules_of(frame.input->as<Cave>(), frame.task)](
                           const std::stop_token& stop) { return collapse_for_drawing(*cave, rules, stop); });
    }

    void picture(const Frame& frame, Rect area) override {
        const ViewModel model = model_of(frame);
        const bool measuring = model.state != nullptr && model.state->phase < Phase::search;
        const bool chosen = !frame.views.empty();
        const bool beside = chosen ? frame.asks_for("matrix") || frame.asks_for("tree")
                                   : shows_beside_ && frame.mode == Mode::watch && !frame.poster;
        const bool only_schedule = !beside && !frame.allows("cave");
        if (only_schedule || (frame.standalone && !frame.poster && frame.allows("schedule") &&
                              (chosen || area.height() > px(380)) && !measuring)) {
            Rect strip = area.cut_bottom(area.height() * (only_schedule ? 1 : 0.3F));
            Painter().fill(strip, theme().panel, px(8));
            draw_schedule(model, strip, options_);
        }
        if (!frame.allows("cave")) return beside ? draw_beside(model, area) : void();
        if (beside && (chosen || has_room_beside(frame, area)))
            draw_beside(model, area.cut_right(std::min(area.width() * 0.38F, area.height() * 1.1F)));
        const Canvas canvas("picture", area);
        auto collapsed = static_cast<float>(form_ == Form::collapsed ? frame.places.count : 0);
        if (form_ == Form::follow && model.state != nullptr && !frame.poster)
            collapsed =
                static_cast<float>(model.state->judged) - (model.state->phase == Phase::collapse ? 1 - frame.ease : 0);
        if (frame.mode == Mode::edit) collapsed = 0;
        if (!graph_.draw(frame, canvas, model.marks, {collapsed_.current().get(), collapsed, model.cursor}))
            return say(area, "Laying out the cave…");
        if (graph_.hovered() != nowhere && !canvas.held) show_tooltip(valve_tip(model, graph_.hovered()));
        if (frame.mode == Mode::play && !frame.standalone) return hand_.overlay(model, canvas, graph_);
        if (frame.mode == Mode::edit) return editor_.overlay(model, canvas, graph_);
        if (canvas.clicked) frame.select({.place = graph_.hovered()});
    }

    [[nodiscard]] Legend legend(const Frame& frame) const override {
        if (frame.allows("cave")) return graph_legend(model_of(frame));
        return frame.asks_for("tree") ? legend_of(frame, {}) : Legend();
    }

    [[nodiscard]] Sentence caption(const Frame& frame) const override {
        if (!frame.solved) return {};
        const ViewModel model = model_of(frame);
        if (frame.mode == Mode::play && !model.cursor) return HandPlay::caption(model);
        return caption_of(model);
    }

    [[nodiscard]] Counter counter(const Frame& frame) const override {
        const ViewModel model = model_of(frame);
        if (!frame.solved || !model.front) return {};
        return {grouped(model.cursor ? model.front->released_by(model.cave, static_cast<int>(*model.cursor))
                                     : model.front->plan.pressure),
                "pressure released"};
    }

    std::vector<Tab> tabs(const Frame& frame, Rect picture) override {
        if (frame.mode != Mode::watch && frame.mode != Mode::play && frame.mode != Mode::edit &&
            frame.evidence == nullptr)
            return {};
        std::vector<Tab> tabs{{"Schedule", [&](Rect area) { draw_schedule(model_of(frame), area, options_); }}};
        if (frame.mode != Mode::watch) return tabs;
        const bool beside = shows_beside_ && has_room_beside(frame, picture);
        tree_.offer_tab(frame, tabs, beside && is_searching(frame));
        if (!beside && !frame.solved && !frame.marks().ranking.title.empty())
            tabs.insert(tabs.begin(),
                        {"Choices", [&](Rect area) { draw_ranking(frame, frame.marks().ranking, area.inset(px(6))); }});
        if (frame.task.number("agents") > 1 && frame.log == nullptr)
            tabs.push_back({"Basket", [&](Rect area) { basket_.draw(model_of(frame), area); }});
        if (!beside || is_searching(frame)) {
            // Until the search begins there is no schedule, and the matrix is what changes.
            const bool measuring = frame.state<SearchState>() != nullptr && !frame.solved && !is_searching(frame);
            tabs.insert(
                measuring ? tabs.begin() : tabs.end(),
                {"Distances", [&](Rect area) { matrix_.draw(model_of(frame), area, collapsed_.current().get()); }});
        }
        return tabs;
    }

    void layers(const Frame& frame) override {
        const Disabled editing(frame.mode == Mode::edit);
        if (const auto form = segmented("form", {"Auto", "Tunnels", "Collapsed"}, static_cast<int>(form_))) {
            form_ = static_cast<Form>(*form);
        }
        tooltip("Show every tunnel, or only the ways between the valves that matter. Auto follows the search.");
        if (frame.mode == Mode::watch) checkbox("Matrix and tree, in a wide window", shows_beside_);
    }

    void selection(const Frame& frame) override { draw_details(model_of(frame)); }

    void tools(const Frame& frame) override {
        const ViewModel model = model_of(frame);
        frame.mode == Mode::play ? hand_.panel(model, options_) : editor_.panel(model, graph_.positions);
    }

    [[nodiscard]] std::optional<Vec> locate(Place place) const override { return graph_.locate(place); }

    void fit() override {
        graph_.fit();
        tree_.fit();
    }

    void persist(const ViewStore& store) override {
        graph_.persist(store);
        tree_.persist(store);
        store.keep("form", form_, Form::follow, Form::collapsed);
        store.keep("matrix", shows_beside_);
    }

private:
    void draw_beside(const ViewModel& model, Rect area) {
        const Frame& frame = model.frame;
        if (frame.asks_for("matrix") && frame.asks_for("tree")) {
            const bool wide = area.width() > area.height();
            matrix_.draw(model, wide ? area.cut_left(area.width() / 2) : area.cut_top(area.height() / 2),
                         collapsed_.current().get());
        } else if (frame.allows("matrix") && !(frame.allows("tree") && is_searching(frame))) {
            return matrix_.draw(model, area, collapsed_.current().get());
        }
        area = area.inset(px(8), px(6));
        if (!model.marks.ranking.title.empty() && !frame.is_compared())
            draw_ranking(frame, model.marks.ranking, area.cut_top(std::min(ranking_height(), area.height() * 0.5F)));
        tree_.prepare(frame);
        tree_.draw_whole(frame, model.marks, area);
    }

    [[nodiscard]] ViewModel model_of(const Frame& frame) const { return view_model_of(frame, graph_.ways(), options_); }

    AsyncValue<std::uint64_t, CollapsedCave> collapsed_;
    ViewOptions options_;
    bool shows_beside_ = true;

    Form form_ = Form::follow;
    GraphView graph_{"valve"};
    MatrixView matrix_;
    TreeView tree_{TreeView::Mode::folded, "The tree grows once the distances are known and the search begins."};
    BasketView basket_;
    HandPlay hand_;
    Editor editor_;
};

} // namespace

std::unique_ptr<View> make_view() { return std::make_unique<ValvesView>(); }

} // namespace searchlight::valves
