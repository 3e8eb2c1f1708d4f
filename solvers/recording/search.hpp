// A recording as a search like any other: step N is the Nth line that the program ran.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "solvers/engine/places.hpp"
#include "solvers/recording/inquiry.hpp"

namespace searchlight::recording {

struct Position {
    Tick taken = 0;

    [[nodiscard]] static std::size_t bytes() { return sizeof(Position); }
    bool operator==(const Position&) const = default;
};

class RecordedSearch final : public SearchOf<Position> {
public:
    // The suspects are its finds.
    RecordedSearch(std::shared_ptr<const Recording> recording, Places places, std::span<const Suspect> suspects);

    [[nodiscard]] const SearchInfo& info() const override { return info_; }
    [[nodiscard]] SourceLine source_of(const Step& step) const override;

private:
    [[nodiscard]] Position initial() const override { return {}; }
    [[nodiscard]] Steps run(Position& position) const override;
    [[nodiscard]] Sentence describe(const Position& position, const Step& step) const override;
    [[nodiscard]] Inspection show(const Position& position) const override;
    [[nodiscard]] Marks mark(const Position& position, const Step* step) const override;
    [[nodiscard]] Solution result(const Position& /*position*/) const override { return {}; }

    void find_cells();
    void mark_value(Marks& marks, const Variable& variable) const;

    std::shared_ptr<const Recording> recording_;
    Places places_;
    std::map<Tick, Suspect> suspects_;
    std::map<int, std::vector<ColumnPair>> cells_; // by function
    std::map<std::string, Place> by_name_;         // in a graph
    SearchInfo info_;
};

} // namespace searchlight::recording
