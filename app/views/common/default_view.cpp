#include "app/views/common/default_view.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/graph_view.hpp"
#include "app/views/common/grid_marks.hpp"
#include "app/views/common/ranking_view.hpp"
#include "app/views/common/rooms_view.hpp"
#include "app/views/common/tree_view.hpp"

namespace searchlight::ui {
namespace {

class DefaultView final : public View {
public:
    explicit DefaultView(const Puzzle& puzzle)
        : View({}), place_(puzzle.info.place), graph_(place_), shows_tree_(puzzle.has_solver()) {}

    void prepare(const Frame& frame) override {
        if (!frame.places.is_grid()) graph_.prepare(frame);
    }

    void picture(const Frame& frame, Rect area) override {
        constexpr Place most_rooms = 1024;
        const Marks marks = frame.marks();
        if (!marks.ranking.title.empty() && area.width() > px(640))
            draw_ranking(frame, marks.ranking, area.cut_right(px(320)).inset(px(6)).cut_top(ranking_height()));
        if (shows_tree_ && frame.run != nullptr && frame.run->search().info().has_tree()) {
            tree_.draw(frame, marks, area.cut_bottom(area.height() * 0.45F).inset(px(10), px(3)));
        }
        const Canvas canvas("picture", area);
        Place pointed = nowhere;
        if (!frame.places.is_grid()) {
            if (!graph_.draw(frame, canvas, marks, {})) say(area, "Laying out the graph…");
            pointed = graph_.hovered();
            locate_ = [this](Place place) { return graph_.locate(place); };
        } else if (frame.places.open.empty() && frame.places.count <= most_rooms) {
            pointed = rooms_.draw(frame, canvas, marks, {.steady = !frame.too_fast()});
            locate_ = [this](Place place) { return rooms_.locate(place); };
        } else {
            pointed = draw_cells(frame, canvas, marks);
        }
        if (canvas.clicked) frame.select({.place = pointed});
        if (pointed != nowhere && !canvas.held)
            show_tooltip(frame.as_written(frame.places.label(pointed)) +
                         (marks.numbers.has(pointed)
                              ? fmt::format("\n{}: {}", marks.numbers.label, grouped(marks.numbers.values[pointed]))
                              : ""));
    }

    [[nodiscard]] Legend legend(const Frame& frame) const override { return legend_of(frame, frame.marks()); }

    std::vector<Tab> tabs(const Frame& frame, Rect /*picture*/) override {
        std::vector<Tab> tabs;
        if (!shows_tree_) tree_.offer_tab(frame, tabs);
        return tabs;
    }

    void layers(const Frame& /*frame*/) override { checkbox("Search tree", shows_tree_); }

    void selection(const Frame& frame) override {
        const Place place = frame.selection.place;
        if (frame.node(frame.selection.node) != nullptr) return text(describe_node(frame, frame.selection.node));
        if (place == nowhere) return hint(fmt::format("Click a {} to select it.", place_));
        text(fmt::format("{} {}", place_, frame.as_written(frame.places.label(place))), theme().text, Face::strong);
        const Numbers numbers = frame.marks().numbers;
        if (numbers.has(place)) field(numbers.label, grouped(numbers.values[place]));
    }

    [[nodiscard]] bool animating() const override { return graph_.animating(); }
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
        rooms_.camera.persist(store, "rooms");
        graph_.persist(store);
        tree_.persist(store);
        store.keep("tree", shows_tree_);
    }

private:
    Place draw_cells(const Frame& frame, const Canvas& canvas, const Marks& marks) {
        const Board board = Board::arrange(canvas, camera_, frame.places, true);
        grid_.draw(board, grid_.colouring_of(frame, marks));
        grid_marks_.draw(frame, board, steady(frame, marks));
        draw_flags(board);
        if (frame.selection.place != nowhere) draw_cursor(board, board.centre(frame.selection.place), theme().accent);
        locate_ = [grid = board.grid, origin = board.origin, scale = board.scale](Place place) {
            return origin + (Vec(grid.cell(place).x, grid.cell(place).y) + Vec(0.5F, 0.5F)) * scale;
        };
        return board.pointed() ? board.grid.place(*board.pointed()) : nowhere;
    }

    std::string_view place_;
    GraphView graph_;
    RoomsView rooms_;
    Camera camera_;
    GridView grid_;
    GridMarks grid_marks_;
    TreeView tree_{TreeView::Mode::whole};
    bool shows_tree_; // in the picture, and otherwise in a tab
    std::function<std::optional<Vec>(Place)> locate_;
};

} // namespace

std::unique_ptr<View> make_default_view(const Puzzle& puzzle) { return std::make_unique<DefaultView>(puzzle); }

} // namespace searchlight::ui
