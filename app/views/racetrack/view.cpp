#include "app/views/racetrack/view.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/tree_view.hpp"

namespace searchlight::racetrack {
namespace {

using namespace ui;

class RacetrackView final : public View {
public:
    RacetrackView()
        : View({.has_table = true,
                .result_animation = "Race it",
                .export_views = {{"map", "Whole map"}, {"close-up", "Close-up"}}}) {}

    void prepare(const Frame& frame) override {
        const bool jumps = frame.solved ? layers_.all_cheats && frame.mode == Mode::watch && !frame.result_progress
                                        : !is_other_search(frame);
        model_.update(frame, histogram_.brush,
                      {.best = layers_.best && !histogram_.brush,
                       .heat = shown_layers().tint == Tint::heat,
                       .jumps = jumps && !frame.spoilers.hidden()});
    }
    void picture(const Frame& frame, Rect area) override { picture_.draw(frame, area, model_, shown_layers()); }
    [[nodiscard]] Legend legend(const Frame& frame) const override { return legend_of(frame, model_, shown_layers()); }
    [[nodiscard]] Sentence caption(const Frame& frame) const override {
        return caption_of(frame, model_, histogram_.brush);
    }

    [[nodiscard]] Counter counter(const Frame& frame) const override {
        const SearchState* scan = frame.spoilers.allow(frame.state<SearchState>());
        if (frame.solved && frame.solution() != nullptr) return {frame.solution()->text(), "cheats"};
        if (scan == nullptr || frame.solved) return {};
        if (scan->phase == phase::scan) return {grouped(scan->tally.count), "cheats"};
        return {grouped(scan->flood.current.distance),
                scan->phase == phase::from_end ? "moves from E" : "moves from S"};
    }

    std::vector<Tab> tabs(const Frame& frame, Rect /*picture*/) override {
        if (const CheatEvidence* shown = evidence_of(frame); shown != nullptr && !shown->by_offset.empty())
            return {{"By offset", [&frame, shown](Rect area) { draw_offsets(frame, area, *shown); }}};
        if (frame.mode != Mode::watch && frame.mode != Mode::edit) return {};
        std::vector<Tab> tabs{{"Savings", [&](Rect area) { draw_savings(frame, area); }}};
        tree_.offer_tab(frame, tabs);
        return tabs;
    }

    void layers(const Frame& frame) override {
        checkbox("Zoom in on slow steps", picture_.camera.follows_steps);
        if (frame.log != nullptr && !frame.solved) return;
        Layers chosen = shown_layers();
        layers_panel(frame, chosen);
        // A brushed range of savings is shown as a heat map, so choosing another tint clears the brush.
        if (histogram_.brush && chosen.tint == Tint::heat) {
            chosen.tint = layers_.tint;
        } else {
            histogram_.brush.reset();
        }
        layers_ = chosen;
    }
    void selection(const Frame& frame) override { selection_panel(frame, model_, picture_); }
    void tools(const Frame& /*frame*/) override {
        text("Drag from track to paint walls, and from a wall to paint track. Drag S or E to move it.");
        hint("The right button pans, and the wheel zooms.");
    }
    bool key(const Frame& /*frame*/, Chord chord) override { return table_.key(chord); }

    [[nodiscard]] std::optional<Vec> locate(Place place) const override { return picture_.locate(place); }
    [[nodiscard]] FileWriter table_writer(const Frame& frame, const std::filesystem::path& path) const override {
        return csv_writer(as_map(frame.input), filter_of(frame, histogram_.brush), path);
    }

    void fit() override {
        picture_.camera.fit();
        tree_.fit();
    }

    void persist(const ViewStore& store) override {
        picture_.camera.persist(store, "map");
        store.keep("tint", layers_.tint, Tint::from_start, Tint::heat);
        store.keep("best", layers_.best);
        store.keep("all-cheats", layers_.all_cheats);
        store.keep("close-up", picture_.camera.follows_steps);
        store.keep("numbers", layers_.numbers);
        if (store.saving && !histogram_.brush) return;
        SavingRange brush = store.saving ? *histogram_.brush : SavingRange{0, 0};
        store.keep("brush.lowest", brush.lowest, 0, max_saving);
        store.keep("brush.highest", brush.highest, 0, max_saving);
        histogram_.brush = brush.lowest >= 1 && brush.lowest <= brush.highest ? std::optional(brush) : std::nullopt;
    }

private:
    void draw_savings(const Frame& frame, Rect area) {
        const SavingsHistogramPtr whole = model_.last_savings();
        if (!whole) return say(area, "Counting the savings…");
        const SavingsHistogramPtr shown = scan_under_way(frame) != nullptr ? model_.scanned(frame) : whole;
        const std::optional<Cheat> cheat = model_.cheat();
        const Rect list = area.cut_right(std::clamp(area.width() * 0.42F, px(190), px(420))).inset(px(4));
        histogram_.draw(frame, area, *whole, shown.get(), cheat ? std::optional(cheat->saving) : std::nullopt);
        if (frame.spoilers.hidden()) return say(list, "The table is hidden: no spoilers.");
        if (!shown || shown->table.count == 0)
            return say(list, shown == whole ? "No cheats to list." : "The scan has found no cheats yet.");
        table_.draw(frame, list, model_, shown);
    }

    [[nodiscard]] Layers shown_layers() const {
        Layers shown = layers_;
        if (histogram_.brush) shown.tint = Tint::heat;
        return shown;
    }

    ViewModel model_;
    Layers layers_;
    Picture picture_;
    HistogramView histogram_;
    TableView table_;
    TreeView tree_{TreeView::Mode::whole};
};

} // namespace

std::unique_ptr<ui::View> make_view() { return std::make_unique<RacetrackView>(); }

} // namespace searchlight::racetrack
