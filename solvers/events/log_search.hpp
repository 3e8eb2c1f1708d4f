// A log as a search like any other: step N is its Nth event, and one more step states how it ended.
#pragma once

#include "solvers/engine/search.hpp"
#include "solvers/events/checked_log.hpp"

namespace searchlight::events {

// The state is at a checkpoint after every step, so a longer snapshot of the log can carry on from it.
struct LogState {
    std::uint32_t taken = 0; // events
    bool finished = false;
    std::int64_t best = 0;
    std::optional<std::uint32_t> best_event;
    std::uint8_t colour = 0;
    Tiled<std::int32_t> numbers;
    Tiled<Role> roles;
    Tiled<std::uint8_t> headings;

    [[nodiscard]] std::size_t bytes() const {
        return sizeof(*this) + numbers.bytes() + roles.bytes() + headings.bytes();
    }
    bool operator==(const LogState&) const = default;
};

class LogSearch final : public SearchOf<LogState> {
public:
    explicit LogSearch(std::shared_ptr<const CheckedLog> log);

    [[nodiscard]] const CheckedLog& log() const { return *log_; }
    [[nodiscard]] const SearchInfo& info() const override { return info_; }
    [[nodiscard]] const SearchTree* own_tree() const override { return &log_->tree; }
    [[nodiscard]] std::vector<NamedNumber> named_numbers(const Step& step) const override;
    [[nodiscard]] SourceLine source_of(const Step& step) const override;
    [[nodiscard]] std::string node_name(const TreeNode& node) const override;
    [[nodiscard]] Sentence describe_node(const SearchTree& tree, Node number, std::int64_t position) const override;
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;

    // What is wrong at a step: its false claim, a contradiction or, at the end, what was never claimed.
    [[nodiscard]] std::optional<Discrepancy> discrepancy(std::int64_t position) const;

private:
    [[nodiscard]] LogState initial() const override;
    [[nodiscard]] Steps run(LogState& state) const override;
    [[nodiscard]] Sentence describe(const LogState& state, const Step& step) const override;
    [[nodiscard]] Inspection show(const LogState& state) const override;
    [[nodiscard]] Marks mark(const LogState& state, const Step* step) const override;
    [[nodiscard]] Solution result(const LogState& state) const override { return {.answer = state.best}; }

    void paint(LogState& state, const StoredEvent& event) const;
    void add_path(Marks& marks, std::uint32_t event, Role role) const;
    [[nodiscard]] std::string place_text(const ReadEvent& event) const;
    [[nodiscard]] Sentence describe_end() const;

    std::shared_ptr<const CheckedLog> log_;
    std::vector<std::unique_ptr<const std::string>> texts_; // the strings that info_ points into
    std::vector<std::string_view> colour_labels_;
    int states_cost_ = -1; // the colour scale that shows the costs of states, if there is one
    SearchInfo info_;
};

// "Order of events", for the legend and the choice of colours.
std::string colour_label(std::string_view name);

} // namespace searchlight::events
