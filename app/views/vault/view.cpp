// The vault's picture: the rooms, the hash and the search tree, all showing one path.
#include "app/views/vault/view.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/default_editor.hpp"
#include "app/views/common/ranking_view.hpp"
#include "app/views/common/tree_view.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

// An area that has no room is empty.
struct Panes {
    Rect rooms;
    Rect hash;
    Rect tree;
    float hash_scale = 1;
};

Panes divide(Rect area, bool with_rooms, bool with_hash, bool with_tree) {
    if (!with_hash && !with_tree) return {.rooms = area};
    const Vec strip = hash_strip_size * px(1);
    const float margin = px(10);
    Panes panes;
    const auto centred_strip = [&](Rect room) {
        room = room.inset(margin);
        panes.hash_scale =
            std::min({room.width() / strip.x, room.height() / strip.y, with_tree ? 1 : large_text / body_text});
        if (panes.hash_scale > 0.7F)
            panes.hash = Rect::around(room.centre(), {room.width(), strip.y * panes.hash_scale});
    };
    if (with_rooms && area.width() < area.height() * (with_tree ? 0.95F : 1.5F)) {
        Rect upper = area.cut_top(with_tree ? area.height() * 0.5F
                                            : area.height() - std::min(area.height() * 0.35F, strip.y + 3 * margin));
        if (!with_tree) {
            centred_strip(area);
        } else {
            panes.tree = area.inset(margin / 2);
            const float spare = upper.width() - std::min(upper.height(), upper.width() / 2);
            if (with_hash && spare > 0.7F * strip.x + 2 * margin) centred_strip(upper.cut_right(spare));
        }
        panes.rooms = upper;
        return panes;
    }
    // The tree gets the whole height, and the hash stands under the rooms whose doors it opens.
    if (with_rooms && with_tree) {
        Rect left = area.cut_left(std::min(area.width() * 0.44F, area.height() - strip.y));
        const float hash_height = with_hash ? std::min(strip.y + 2 * margin, left.height() * 0.3F) : 0;
        left = Rect::around(left.centre(), {left.width(), std::min(left.height(), left.width() + hash_height)});
        if (with_hash) centred_strip(left.cut_bottom(hash_height));
        panes.rooms = left;
        panes.tree = area.inset(margin / 2, 0);
        return panes;
    }
    if (with_rooms) panes.rooms = area.cut_left(std::min(area.height(), area.width() * 0.47F));
    area.min.x -= margin / 2;
    if (!with_tree) {
        centred_strip(area);
        return panes;
    }
    if (with_hash && area.width() > 0.7F * strip.x + 2 * margin && area.height() > 1.7F * strip.y) {
        centred_strip(area.cut_top(std::min(strip.y, area.height() * 0.36F) + 2 * margin));
        area.min.y -= margin / 2;
    }
    panes.tree = area.inset(margin, margin / 4);
    return panes;
}

Marks tree_marks(const Frame& frame, const ViewModel& model) {
    Marks marks{.paths = model.bests, .node = model.search.node};
    if (frame.task.part == 1) std::erase_if(marks.paths, std::not_fn(is_shortest));
    const bool whole_best =
        model.source == ViewModel::Source::best && model.mark.until >= model.path.size() && !frame.result_progress;
    if (!whole_best && model.source != ViewModel::Source::nothing)
        marks.paths.emplace_back(model.mark).role = Role::current;
    return marks;
}

// A poster ends by lighting both paths, from the root outwards.
Marks poster_marks(const Frame& frame, const ViewModel& model) {
    if (!frame.solved && !frame.algorithm_run.finished()) return {};
    Marks marks{.paths = model.bests};
    std::ranges::stable_partition(marks.paths, std::not_fn(is_shortest));
    for (PathMark& path : marks.paths)
        path.until =
            std::floor(frame.result_progress.value_or(1) *
                       static_cast<float>(path.duration() * (is_shortest(path) && marks.paths.size() > 1 ? 4 : 1)));
    return marks;
}

class VaultView final : public View {
public:
    VaultView()
        : View({.playable_by_hand = true,
                .poster_part = 2,
                .result_animation = "Walk it",
                .export_views = {{"rooms", "Rooms"}, {"hash", "Hash"}, {"tree", "Tree"}}}) {}

    void prepare(const Frame& frame) override {
        tree_.prepare(frame);
        notice_changes(frame);
    }

    void picture(const Frame& frame, Rect area) override {
        const ViewModel model = view_model_of(frame, choices_);
        if (frame.poster) return tree_.draw(frame, poster_marks(frame, model), area.inset(px(6)));
        // The tree would give the way through to someone who walks by hand, and a recording has none.
        const bool by_hand = frame.mode == Mode::play;
        const bool with_tree = frame.allows("tree") && !by_hand && !frame.algorithm_run.is_recording();
        Panes panes = divide(area, frame.allows("rooms"), frame.allows("hash"), with_tree);
        if (!model.search.ranking.title.empty() && !frame.solved && !frame.is_compared() && !panes.tree.empty()) {
            draw_ranking(frame, model.search.ranking,
                         panes.tree.cut_top(std::min(ranking_height(), panes.tree.height() * 0.45F)));
        }
        if (!panes.rooms.empty()) draw_rooms(frame, model, panes.rooms);
        if (!panes.hash.empty()) {
            const Rescaled scale(panes.hash_scale);
            paint_hash_strip(model, panes.hash);
        }
        if (!panes.tree.empty()) tree_.draw(frame, tree_marks(frame, model), panes.tree);
    }

    [[nodiscard]] Legend legend(const Frame& frame) const override {
        return legend_of(frame, view_model_of(frame, choices_), choices_);
    }

    [[nodiscard]] Sentence caption(const Frame& frame) const override {
        return caption_of(frame, view_model_of(frame, choices_), choices_);
    }

    [[nodiscard]] Counter counter(const Frame& frame) const override {
        const std::string* path = frame.solved ? path_of(frame.solution()) : nullptr;
        return path != nullptr ? Counter{grouped(std::ssize(*path)),
                                         frame.task.part == 1 ? "moves at the least" : "moves at the most"}
                               : Counter();
    }

    std::vector<Tab> tabs(const Frame& frame, Rect /*picture*/) override {
        const Tab moves{"Moves", [&](Rect area) {
                            if (const auto held = draw_moves(frame, view_model_of(frame, choices_), area))
                                choices_.cursor = held;
                        }};
        const Tab lengths{"Lengths", [&](Rect area) {
                              draw_lengths(frame, view_model_of(frame, choices_), tree_.layout(frame), area);
                          }};
        if (frame.mode != Mode::watch && frame.mode != Mode::edit)
            return frame.mode == Mode::play || frame.evidence != nullptr ? std::vector{moves} : std::vector<Tab>();
        return frame.task.part == 1 ? std::vector{moves, lengths} : std::vector{lengths, moves};
    }

    void layers(const Frame& frame) override {
        const int part = frame.task.part;
        checkbox("Move numbers", choices_.numbers);
        if (frame.mode != Mode::watch && frame.mode != Mode::edit) return;
        checkbox("Visits per room", choices_.heat);
        const Disabled hidden(frame.spoilers.hidden());
        checkbox(part == 1 ? "Longest path too" : "Shortest path too", choices_.other_path[part - 1]);
    }

    void selection(const Frame& frame) override { describe_selection(frame, view_model_of(frame, choices_)); }

    void tools(const Frame& frame) override {
        frame.mode == Mode::play ? draw_hand_tools(frame, view_model_of(frame, {})) : editor_.draw_tools(frame);
    }

    bool key(const Frame& frame, Chord chord) override {
        if (chord.key == ui::key::escape && std::exchange(choices_.cursor, std::nullopt)) return true;
        return frame.mode == Mode::play && walk_by_key(frame, chord);
    }

    [[nodiscard]] std::optional<Vec> locate(Place place) const override { return rooms_.locate(place); }

    void fit() override {
        rooms_.camera.fit();
        tree_.fit();
    }

    void persist(const ViewStore& store) override {
        rooms_.camera.persist(store, "rooms");
        tree_.persist(store);
        store.keep("heat", choices_.heat);
        store.keep("numbers", choices_.numbers);
        store.keep("longest-too", choices_.other_path[0]);
        store.keep("shortest-too", choices_.other_path[1]);
        store.keep("selection-leads", choices_.selection_leads);
        int cursor = choices_.cursor ? static_cast<int>(*choices_.cursor) : -1;
        if (!store.saving || choices_.cursor) store.keep("cursor", cursor, -1, 1'000'000'000);
        if (cursor >= 0) choices_.cursor = cursor;
    }

private:
    // What the path shown depends on.
    struct Situation {
        std::uint64_t revision;
        Mode mode;
        Selection selection;
        std::size_t moves_by_hand;
        const Evidence* evidence;
        bool operator==(const Situation&) const = default;
    };

    void draw_rooms(const Frame& frame, const ViewModel& model, Rect area) {
        const bool heat = shows_heat(frame, model, choices_);
        Marks marks{.numbers = heat ? model.search.numbers : Numbers(), .paths = {model.mark}};
        if (!frame.solved) marks.places = model.search.places;
        // The shortest path is lost under the longest, so it always goes on top.
        if (model.aside && is_shortest(*model.aside)) marks.paths.push_back(*model.aside);
        if (model.aside && !is_shortest(*model.aside))
            marks.paths.insert(marks.paths.begin(), *model.aside)->faint = true;

        const Canvas canvas("picture", area);
        const Place room = rooms_.draw(frame, canvas, marks,
                                       {.move_numbers = choices_.numbers && model.steady,
                                        .steady = model.steady || frame.result_progress,
                                        .jumped_from = choices_.cursor ? nowhere : model.jumped_from});
        if (model.steady) paint_doors(canvas, rooms_, model);
        if (room == nowhere) return;
        show_tooltip("Room " + frame.as_written(frame.places.label(room)) +
                     (heat ? ": " + counted(marks.numbers.values[room], "visit") : ""));
        if (canvas.clicked) frame.mode == Mode::play ? walk_into(frame, room) : frame.select({.place = room});
    }

    // The rooms follow whichever came last, a selection or a step; either ends a look at one move.
    void notice_changes(const Frame& frame) {
        const Playback& playback = frame.session.playback;
        const Situation now{frame.revision, frame.mode, frame.selection, frame.moves.size(), frame.evidence};
        if (const auto before = std::exchange(situation_, now); before && before != now) {
            choices_.cursor.reset();
            choices_.selection_leads = true;
        }
        // While a stored step is still being indexed, the position moves by itself.
        const std::int64_t position = playback.solved() ? never : playback.position();
        const bool own_move = frame.index != nullptr && (frame.index->ended || position != frame.index->total);
        const auto before = own_move ? std::exchange(position_, position) : std::nullopt;
        if (before && before != position) {
            choices_.cursor.reset();
            choices_.selection_leads = false;
        }
    }

    Choices choices_;
    RoomsView rooms_;
    TreeView tree_{TreeView::Mode::whole};
    DefaultEditor editor_;
    std::optional<Situation> situation_;
    std::optional<std::int64_t> position_;
};

} // namespace

std::unique_ptr<View> make_view() { return std::make_unique<VaultView>(); }

} // namespace searchlight::vault
