// The vault's picture: the rooms, the hash and the search tree, all showing one path.
#include "app/views/vault/view.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/rooms_view.hpp"
#include "app/views/common/whole_tree.hpp"
#include "app/views/vault/editor.hpp"
#include "app/views/vault/hand_play.hpp"
#include "app/views/vault/hash_strip.hpp"
#include "app/views/vault/tabs.hpp"
#include "app/views/vault/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

constexpr std::string_view moves_tab = "Moves";
constexpr std::string_view lengths_tab = "Lengths";

// An area that has no room is empty.
struct Panes {
    Rect rooms;
    Rect hash;
    Rect tree;
    float hash_scale = 1;
};

Panes divide(Rect area, bool with_tree) {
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
    if (area.width() < area.height() * 1.2F) {
        Rect upper = area.cut_top(area.height() * (with_tree ? 0.55F : 0.65F));
        if (!with_tree) {
            centred_strip(area);
        } else {
            panes.tree = area.inset(margin / 2);
            const float spare = upper.width() - std::min(upper.height(), upper.width() / 2);
            if (spare > 0.7F * strip.x + 2 * margin) centred_strip(upper.cut_right(spare));
        }
        panes.rooms = upper;
        return panes;
    }
    panes.rooms = area.cut_left(std::min(area.height(), area.width() * 0.47F));
    area.min.x -= margin / 2;
    if (!with_tree) {
        centred_strip(area);
        return panes;
    }
    if (area.width() > 0.7F * strip.x + 2 * margin && area.height() > 1.7F * strip.y) {
        centred_strip(area.cut_top(std::min(strip.y, area.height() * 0.36F) + 2 * margin));
        area.min.y -= margin / 2;
    }
    panes.tree = area.inset(margin, margin / 4);
    return panes;
}

class VaultView final : public View {
public:
    void prepare(const Frame& frame) override {
        tree_.prepare(frame);
        notice_changes(frame);
    }

    void picture(const Frame& frame, Rect area) override {
        const ViewModel model = view_model_of(frame, choices_);
        // The tree would give the way through to someone who walks by hand.
        const bool by_hand = frame.session.mode() == Mode::play;
        const Panes panes = divide(area, !by_hand);
        if (const auto room = rooms_.draw(frame, model, choices_, panes.rooms)) {
            by_hand ? walk_into(frame, *room) : frame.select({.place = *room});
        }
        if (!panes.hash.empty()) {
            const Rescaled scale(panes.hash_scale);
            paint_hash_strip(model, panes.hash);
        }
        if (!panes.tree.empty()) tree_.draw(frame, model, panes.tree);
    }

    [[nodiscard]] Legend legend(const Frame& frame) const override {
        return legend_of(frame, view_model_of(frame, choices_), choices_);
    }

    [[nodiscard]] std::string caption(const Frame& frame) const override {
        return caption_of(frame, view_model_of(frame, choices_), choices_);
    }

    [[nodiscard]] std::vector<std::string_view> tabs(const Frame& frame) const override {
        const Mode mode = frame.session.mode();
        if (mode != Mode::watch && mode != Mode::edit) return {moves_tab};
        if (frame.session.task().part == 1) return {moves_tab, lengths_tab};
        return {lengths_tab, moves_tab};
    }

    void tab(const Frame& frame, std::string_view name, Rect area) override {
        const ViewModel model = view_model_of(frame, choices_);
        if (name == lengths_tab) return draw_lengths(frame, model, tree_.layout(frame), area);
        if (const auto moves = draw_moves(frame, model, area)) choices_.cursor = moves;
    }

    void layers(const Frame& frame) override {
        const int part = frame.session.task().part;
        checkbox("Move numbers", choices_.numbers);
        if (frame.session.mode() != Mode::watch && frame.session.mode() != Mode::edit) return;
        checkbox("Visits per room", choices_.heat);
        const Disabled hidden(!frame.spoilers);
        checkbox(part == 1 ? "Longest path too" : "Shortest path too", choices_.other_path[part - 1]);
    }

    void selection(const Frame& frame) override { describe_selection(frame, view_model_of(frame, choices_)); }

    void tools(const Frame& frame) override {
        frame.session.mode() == Mode::play ? draw_hand_tools(frame, view_model_of(frame, {})) : editor_.draw(frame);
    }

    bool key(const Frame& frame, Chord chord) override {
        if (chord.key == ui::key::escape && std::exchange(choices_.cursor, std::nullopt)) return true;
        return frame.session.mode() == Mode::play && walk_by_key(frame, chord);
    }

    [[nodiscard]] bool playable_by_hand() const override { return true; }
    [[nodiscard]] std::string_view result_animation_name() const override { return "Walk it"; }
    [[nodiscard]] std::optional<Vec> locate(Place place) const override { return rooms_.locate(place); }

    void fit() override {
        rooms_.camera.fit();
        tree_.camera.fit();
    }

    void save(ViewState& state) const override {
        rooms_.camera.save(state, "rooms");
        tree_.camera.save(state, "tree");
        for (const auto& [name, flag] : flags(choices_)) state[name] = *flag ? 1 : 0;
        if (choices_.cursor) state["cursor"] = static_cast<double>(*choices_.cursor);
    }

    void restore(const ViewState& state) override {
        rooms_.camera.restore(state, "rooms");
        tree_.camera.restore(state, "tree");
        for (const auto& [name, flag] : flags(choices_)) *flag = stored(state, name, *flag ? 1 : 0) != 0;
        const double cursor = stored(state, "cursor", -1);
        if (cursor >= 0) choices_.cursor = static_cast<std::size_t>(std::min(cursor, 1e9));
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

    template <class Owner>
    static auto flags(Owner& choices) -> std::array<std::pair<const char*, decltype(&choices.heat)>, 5> {
        return {{{"heat", &choices.heat},
                 {"numbers", &choices.numbers},
                 {"longest-too", &choices.other_path[0]},
                 {"shortest-too", &choices.other_path[1]},
                 {"selection-leads", &choices.selection_leads}}};
    }

    // The rooms follow whichever came last, a selection or a step; either ends a look at one move.
    void notice_changes(const Frame& frame) {
        const Session& session = frame.session;
        const Situation now{session.revision(), session.mode(), session.selection(), session.moves().size(),
                            frame.evidence};
        if (const auto before = std::exchange(situation_, now); before && before != now) {
            choices_.cursor.reset();
            choices_.selection_leads = true;
        }
        // While a stored step is still being indexed, the position moves by itself.
        const std::int64_t position = session.playback.solved() ? never : session.playback.position();
        const bool own_move = frame.index != nullptr && (frame.index->ended || position != frame.index->total);
        const auto before = own_move ? std::exchange(position_, position) : std::nullopt;
        if (before && before != position) {
            choices_.cursor.reset();
            choices_.selection_leads = false;
        }
    }

    Choices choices_;
    RoomsView rooms_;
    TreeView tree_;
    Editor editor_;
    std::optional<Situation> situation_;
    std::optional<std::int64_t> position_;
};

} // namespace

std::unique_ptr<View> make_view() { return std::make_unique<VaultView>(); }

} // namespace searchlight::vault
