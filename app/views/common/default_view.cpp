#include "app/views/common/default_view.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/default_editor.hpp"
#include "app/views/common/graph_view.hpp"
#include "app/views/common/grid_marks.hpp"
#include "app/views/common/ranking_view.hpp"
#include "app/views/common/rooms_view.hpp"
#include "app/views/common/states/cell_states.hpp"
#include "app/views/common/states/state_graph_view.hpp"
#include "app/views/common/tree_view.hpp"
#include "solvers/space/space.hpp"

namespace searchlight::ui {
namespace {

bool has_ended(const Frame& frame) { return frame.log == nullptr && frame.algorithm_run.finished(); }

bool has_tree(const Frame& frame) { return frame.run != nullptr && frame.run->search().info().has_tree(); }

// Null unless the solution has a way.
const space::Way* way_of(const Solution* solution) {
    return solution != nullptr ? dynamic_cast<const space::Way*>(solution->evidence.get()) : nullptr;
}

// The fast solver's way, if the solved picture would otherwise lack it: the search may be inexact, or too big to end.
const space::Way* better_way(const Frame& frame) {
    const Solution* right = frame.solved && frame.evidence_caption.full.empty() ? frame.solution() : nullptr;
    const space::Way* way = way_of(right);
    return way != nullptr && (!has_ended(frame) || frame.run->step().best != way->cost) ? way : nullptr;
}

Marks marks_on_show(const Frame& frame) {
    Marks marks = frame.solved && !has_ended(frame) && frame.evidence_caption.full.empty() ? Marks() : frame.marks();
    if (const space::Way* way = better_way(frame)) {
        PathMark best = PathMark::through(way->places, Role::found);
        best.label = "Best way";
        best.category = marks.paths.empty() ? 0 : 3;
        marks.paths.insert(marks.paths.begin(), std::move(best));
    }
    if (!marks.tiles.empty()) marks.numbers = {};
    // A poster keeps one scale of costs throughout, so that only the frontier changes.
    if (const space::Way* way = way_of(frame.secret_solution()); frame.poster && frame.log == nullptr && way != nullptr)
        marks.numbers.highest = static_cast<std::int32_t>(std::clamp<std::int64_t>(way->cost, 1, INT32_MAX));
    // The two sides of a comparison have one legend, so they need one scale.
    for (const auto& side : frame.session.playback.runs()) {
        const Numbers other = frame.is_compared() && side->run() != nullptr ? side->run()->marks().numbers : Numbers();
        if (!other.values.empty() && other.label == marks.numbers.label)
            marks.numbers.highest = std::max(marks.numbers.top(), other.top());
    }
    if (const auto* states = frame.states(); states != nullptr && frame.selection.node < states->arrivals.size()) {
        PathMark way = states->path_along(states->way_to(frame.selection.node), Role::current);
        way.label = "Way to the selection";
        way.category = 3;
        if (way.waypoints.size() > 1) marks.paths.push_back(std::move(way));
    }
    for (PathMark& path : marks.paths) {
        if (frame.result_progress) path.until = *frame.result_progress * static_cast<float>(path.duration());
    }
    return marks;
}

class DefaultView final : public View {
public:
    explicit DefaultView(const Puzzle& puzzle)
        : View({.result_animation = "Walk it"}), place_(puzzle.info.place), graph_(place_) {}

    void prepare(const Frame& frame) override {
        if (!frame.places.is_grid() && !frame.is_off_map()) graph_.prepare(frame);
        states_.prepare(frame);
        cell_states_.prepare(frame);
        if (frame.poster && frame.is_off_map()) tree_.prepare(frame);
    }

    void picture(const Frame& frame, Rect area) override {
        const Marks marks = marks_on_show(frame);
        if (frame.is_off_map()) return draw_states(frame, marks, area);
        if (shows_tree(frame) && has_tree(frame)) {
            const bool beside = frame.places.is_grid() && area.width() > 1.5F * area.height();
            const Rect room = beside ? area.cut_right(area.width() * 0.55F) : area.cut_bottom(area.height() * 0.45F);
            tree_.draw(frame, marks, room.inset(px(10), px(3)));
        }
        const Canvas canvas("picture", area);
        Place pointed = nowhere;
        if (!frame.places.is_grid()) {
            if (!graph_.draw(frame, canvas, marks, {})) say(area, "Laying out the graph…");
            pointed = graph_.hovered();
            locate_ = [this](Place place) { return graph_.locate(place); };
        } else if (!frame.places.is_map()) {
            // Tiles show the state itself, and the costs and the ways would only cover them.
            pointed = rooms_.draw(frame, canvas, marks.tiles.empty() ? marks : Marks{.places = marks.places},
                                  {.steady = !frame.too_fast()});
            for (Place room = 0; room < std::min<std::size_t>(marks.tiles.size(), frame.places.count); ++room)
                canvas.text(*rooms_.locate(room), marks.tiles.substr(room, 1),
                            {theme().text, align::centre, px(title_text), Face::strong});
            locate_ = [this](Place place) { return rooms_.locate(place); };
        } else {
            pointed = draw_cells(frame, canvas, marks);
        }
        if (frame.mode == Mode::edit) return;
        if (canvas.clicked) frame.select({.place = pointed});
        if (canvas.clicked && pointed != nowhere && CellStates::has_states(frame))
            frame.act([](Session& open) { open.tab = CellStates::tab_name; });
        if (pointed != nowhere && !canvas.held)
            show_tooltip(frame.as_written(frame.places.label(pointed)) +
                         (marks.numbers.has(pointed)
                              ? fmt::format("\n{}: {}", marks.numbers.label, grouped(marks.numbers.values[pointed]))
                              : ""));
    }

    [[nodiscard]] Legend legend(const Frame& frame) const override {
        if (frame.is_off_map()) return StateGraphView::legend(frame);
        Legend legend = legend_of(frame, marks_on_show(frame));
        if (frame.places.is_grid() && frame.places.heaviest > 0)
            legend.push_back(ramp_entry("Cost to enter", "1", grouped(frame.places.heaviest), cell_colour::ground));
        return legend;
    }

    [[nodiscard]] Sentence caption(const Frame& frame) const override {
        if (!frame.solved || !frame.evidence_caption.full.empty()) return frame.evidence_caption;
        const space::Way* way = better_way(frame);
        const std::string best = way != nullptr ? fmt::format("The best way costs {}.", grouped(way->cost)) : "";
        return has_ended(frame) ? secret(fmt::format("{} {}", frame.run->sentence().full, best), "") : best;
    }

    [[nodiscard]] Counter counter(const Frame& frame) const override {
        const space::Way* way = frame.solved ? way_of(frame.solution()) : nullptr;
        return way != nullptr ? Counter{grouped(way->cost), "cost of the best way"} : Counter();
    }

    std::vector<Tab> tabs(const Frame& frame, Rect /*picture*/) override {
        std::vector<Tab> tabs;
        if (frame.mode != Mode::watch) return tabs;
        if (!frame.solved && !frame.marks().ranking.title.empty()) {
            tabs.push_back(
                {"Queue", [&frame](Rect area) { draw_ranking(frame, frame.marks().ranking, area.inset(px(6))); }});
        }
        cell_states_.offer_tab(frame, tabs);
        if (!shows_tree(frame)) tree_.offer_tab(frame, tabs);
        return tabs;
    }

    void layers(const Frame& frame) override {
        if (bool shown = shows_tree(frame); checkbox("Search tree", shown)) shows_tree_ = shown;
        if (frame.places.is_map()) checkbox("Zoom in on slow steps", camera_.follows_steps);
    }

    void selection(const Frame& frame) override {
        const Place place = frame.selection.place;
        if (const auto* states = frame.states(); states != nullptr && frame.selection.node < states->arrivals.size())
            return text(events::describe_arrival(*states, frame.selection.node));
        if (frame.node(frame.selection.node) != nullptr) return text(describe_node(frame, frame.selection.node));
        if (place == nowhere) return hint(fmt::format("Click a {} to select it.", place_));
        text(fmt::format("{} {}", place_, frame.as_written(frame.places.label(place))), theme().text, Face::strong);
        const Numbers numbers = frame.marks().numbers;
        if (numbers.has(place)) field(numbers.label, grouped(numbers.values[place]));
    }

    void tools(const Frame& frame) override { editor_.draw_tools(frame); }
    [[nodiscard]] std::optional<Vec> locate(Place place) const override {
        return locate_ ? locate_(place) : std::nullopt;
    }

    void fit() override {
        camera_.fit();
        rooms_.camera.fit();
        graph_.fit();
        tree_.fit();
    }

    void persist(const ViewStore& store) override {
        camera_.persist(store, "map");
        store.keep("close-up", camera_.follows_steps);
        rooms_.camera.persist(store, "rooms");
        graph_.persist(store);
        tree_.persist(store);
        if (store.saving ? shows_tree_.has_value() : store.state.contains("tree"))
            store.keep("tree", shows_tree_.emplace(shows_tree_.value_or(false)));
    }

private:
    [[nodiscard]] bool shows_tree(const Frame& frame) const {
        return !frame.poster && shows_tree_.value_or(!frame.places.is_map() || frame.is_off_map());
    }

    // A poster has one subject. That is the graph if it can be seen whole, and otherwise the tree.
    void draw_states(const Frame& frame, const Marks& marks, Rect area) {
        locate_ = nullptr;
        if (frame.poster && has_tree(frame) && !states_.holds_all(frame, area)) return tree_.draw(frame, marks, area);
        if (shows_tree(frame) && has_tree(frame))
            tree_.draw(frame, marks, area.cut_bottom(area.height() * 0.42F).inset(px(10), px(3)));
        states_.draw(frame, marks, area);
    }

    Place draw_cells(const Frame& frame, const Canvas& canvas, const Marks& marks) {
        const bool paints = frame.mode == Mode::edit && !frame.places.characters.empty();
        const Board board = Board::arrange(frame, canvas, camera_, subject_of(frame, marks), !paints);
        grid_.draw(board, grid_.colouring_of(frame, marks));
        draw_marks(frame, board, steady(frame, marks));
        // A program has its own start and goal, unless the map marks them.
        const auto is_marked = [&](Place end, char32_t mark) {
            return end >= frame.places.characters.size() || frame.places.characters[end] == mark;
        };
        if (frame.states() == nullptr || (is_marked(frame.places.start, U'S') && is_marked(frame.places.goal, U'E')))
            draw_flags(board);
        if (paints) editor_.use(frame, board);
        if (frame.selection.place != nowhere) draw_cursor(board, board.centre(frame.selection.place), theme().accent);
        locate_ = [grid = board.grid, origin = board.origin, scale = board.scale](Place place) {
            return origin + (Vec(grid.cell(place).x, grid.cell(place).y) + Vec(0.5F, 0.5F)) * scale;
        };
        return board.pointed() ? board.grid.place(*board.pointed()) : nowhere;
    }

    std::string_view place_;
    GraphView graph_;
    StateGraphView states_;
    CellStates cell_states_;
    RoomsView rooms_;
    Camera camera_;
    GridView grid_;
    TreeView tree_{TreeView::Mode::whole};
    DefaultEditor editor_;
    std::optional<bool> shows_tree_; // in the picture rather than in a tab, once the user has chosen
    std::function<std::optional<Vec>(Place)> locate_;
};

} // namespace

std::unique_ptr<View> make_default_view(const Puzzle& puzzle) { return std::make_unique<DefaultView>(puzzle); }

} // namespace searchlight::ui
