// The racetrack's view, and the panels and words that it is made of.
#pragma once

#include <filesystem>

#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

std::unique_ptr<ui::View> make_view();

// How many cheats save how much. Dragging across it brushes a range of savings.
class HistogramView {
public:
    // `whole` sets the axes, and is drawn faintly behind `shown`. That is all or part of it, or null.
    void draw(const ui::Frame& frame, ui::Rect area, const SavingsHistogram& whole, const SavingsHistogram* shown,
              std::optional<int> selected_saving);

    std::optional<SavingRange> brush;

private:
    double anchor_ = 0;
};

// The cheats, best first. There may be billions, so it scrolls by row number and fetches a page at a time.
class TableView {
public:
    // While the rows that the parameters ask for are being found, older ones stand in, greyed out.
    void draw(const ui::Frame& frame, ui::Rect area, const ViewModel& model, const SavingsHistogramPtr& savings);
    // The arrow and page keys are the table's from a click in it until a click elsewhere.
    bool key(ui::Chord chord);

private:
    struct Page {
        SavingsHistogramPtr savings;
        std::int64_t first = 0;
        std::vector<Cheat> cheats;

        [[nodiscard]] const Cheat* at(std::int64_t row) const {
            return row >= first && row < first + std::ssize(cheats) ? &cheats[row - first] : nullptr;
        }
    };

    // Goes, once, to the row of a cheat that was picked elsewhere.
    void follow(const ui::Frame& frame, const SavingsHistogramPtr& savings, const std::optional<Cheat>& selected);
    void scroll(const ui::Canvas& canvas, ui::Rect track, std::int64_t count);

    AsyncValue<std::pair<SavingsHistogramPtr, std::int64_t>, Page> page_;
    AsyncValue<std::pair<SavingsHistogramPtr, Cheat>, std::optional<std::int64_t>> row_of_selection_;
    std::optional<Cheat> followed_; // the selected cheat that the table last went to
    std::int64_t top_ = 0;
    std::int64_t visible_ = 1;
    std::int64_t row_ = -1; // the row that was last chosen, by a click or a key
    bool waiting_ = false;  // its cheat is to be selected once its page is here
    bool focused_ = false;
    bool scrubbing_ = false;
    int drawn_in_ = -2;
};

void draw_offsets(const ui::Frame& frame, ui::Rect area, const CheatEvidence& shown);

// Writes the cheats within a filter, best first.
FileWriter csv_writer(const MapPtr& map, const CheatFilter& filter, const std::filesystem::path& path);

Sentence caption_of(const ui::Frame& frame, const ViewModel& model, const std::optional<SavingRange>& brush);
void selection_panel(const ui::Frame& frame, const ViewModel& model, Picture& picture);
void layers_panel(const ui::Frame& frame, Layers& layers);

} // namespace searchlight::racetrack
