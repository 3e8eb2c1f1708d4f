#include "app/views/racetrack/view.hpp"

#include "app/views/racetrack/csv.hpp"
#include "app/views/racetrack/histogram.hpp"
#include "app/views/racetrack/table.hpp"
#include "app/views/racetrack/words.hpp"

namespace searchlight::racetrack {
namespace {

using namespace ui;

class RacetrackView final : public View {
public:
    void prepare(const Frame& frame) override {
        model_.update(frame, histogram_.brush, layers_.best && !histogram_.brush, shown_layers().tint == Tint::heat);
    }
    void picture(const Frame& frame, Rect area) override { picture_.draw(frame, area, model_, shown_layers()); }
    [[nodiscard]] Legend legend(const Frame& frame) const override { return legend_of(frame, model_, shown_layers()); }
    [[nodiscard]] std::string caption(const Frame& frame) const override {
        return caption_of(frame, model_, histogram_.brush);
    }

    [[nodiscard]] std::vector<std::string_view> tabs(const Frame& /*frame*/) const override { return {"Savings"}; }

    void tab(const Frame& frame, std::string_view /*name*/, Rect area) override {
        const auto notice = [](Rect where, std::string_view words) {
            Painter().text(where.centre(), words,
                           {theme().muted, align::centre, px(small_text), Face::body, where.width() - px(16)});
        };
        const SavingsHistogramPtr whole = model_.last_savings();
        if (!whole) return notice(area, "Counting the savings…");
        const bool fresh = whole == model_.savings();
        const SavingsHistogramPtr shown = fresh                              ? model_.scanned(frame)
                                          : scan_under_way(frame) == nullptr ? whole
                                                                             : nullptr;
        const std::optional<Cheat> cheat = model_.cheat();
        const Rect list = area.cut_right(std::clamp(area.width() * 0.42F, px(190), px(420))).inset(px(4));
        histogram_.draw(frame, area, *whole, shown.get(), cheat ? std::optional(cheat->saving) : std::nullopt);
        if (!frame.spoilers) return notice(list, "The table is hidden: no spoilers.");
        if (!shown) return notice(list, "The scan has found no cheats yet.");
        if (shown->table.count == 0)
            return notice(list, shown == whole ? "No cheats to list." : "The scan has found no cheats yet.");
        table_.draw(frame, list, shown, fresh, model_.is_quick(), cheat);
    }

    void layers(const Frame& frame) override {
        Layers chosen = shown_layers();
        layers_panel(frame, chosen);
        // A brush shows as heat, so choosing another tint lets go of it.
        if (histogram_.brush && chosen.tint == Tint::heat) {
            chosen.tint = layers_.tint;
        } else {
            histogram_.brush.reset();
        }
        layers_ = chosen;
    }
    void selection(const Frame& frame) override { selection_panel(frame, model_, picture_); }
    void tools(const Frame& /*frame*/) override { Editor::explain(); }
    bool key(const Frame& /*frame*/, Chord chord) override { return table_.key(chord); }

    [[nodiscard]] bool square() const override { return true; }
    [[nodiscard]] std::string_view result_animation_name() const override { return "Race it"; }

    [[nodiscard]] std::optional<Vec> locate(Place place) const override { return picture_.locate(place); }
    [[nodiscard]] bool has_table() const override { return true; }
    [[nodiscard]] FileWork table_writer(const Frame& frame, const std::filesystem::path& path) const override {
        return csv_writer(as_map(frame.session.input()), filter_of(frame, histogram_.brush), path);
    }

    void fit() override { picture_.camera.fit(); }

    void save(ViewState& state) const override {
        picture_.camera.save(state, "map");
        state["tint"] = static_cast<int>(layers_.tint);
        state["best"] = layers_.best ? 1 : 0;
        state["close-up"] = layers_.close_up ? 1 : 0;
        state["numbers"] = layers_.numbers ? 1 : 0;
        if (!histogram_.brush) return;
        state["brush.lowest"] = histogram_.brush->lowest;
        state["brush.highest"] = histogram_.brush->highest;
    }

    void restore(const ViewState& state) override {
        const auto whole_number = [&](std::string_view name, int highest) {
            return static_cast<int>(std::clamp<double>(stored(state, name, 0), 0, highest));
        };
        picture_.camera.restore(state, "map");
        layers_ = {.tint = static_cast<Tint>(whole_number("tint", static_cast<int>(Tint::heat))),
                   .best = stored(state, "best", 1) != 0,
                   .numbers = stored(state, "numbers", 1) != 0,
                   .close_up = stored(state, "close-up", 1) != 0};
        const SavingRange brush{whole_number("brush.lowest", max_saving), whole_number("brush.highest", max_saving)};
        histogram_.brush = brush.lowest >= 1 && brush.lowest <= brush.highest ? std::optional(brush) : std::nullopt;
    }

private:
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
};

} // namespace

std::unique_ptr<ui::View> make_view() { return std::make_unique<RacetrackView>(); }

} // namespace searchlight::racetrack
