#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::events {

// The claims of a question, and on demand those of its other part.
class PartClaims {
public:
    PartClaims(Question question, std::shared_ptr<const Claims> claims)
        : question_(std::move(question)), own_(std::move(claims)) {}

    [[nodiscard]] const Question& question() const { return question_; }
    [[nodiscard]] int part() const { return question_.task.part; }
    [[nodiscard]] const std::shared_ptr<const Claims>& own() const { return own_; }
    // The other part's task, with the parameters that the user changed.
    [[nodiscard]] Task other_task() const {
        Parameters changed = question_.task.parameters;
        const Parameters presets = question_.puzzle->task(part()).parameters;
        std::erase_if(changed, [&](const auto& entry) { return presets.at(entry.first) == entry.second; });
        return question_.puzzle->task(3 - part(), changed);
    }
    // Null if the limits expire first.
    const Claims* other(const Limits& limits) {
        if (!other_) other_ = question_.puzzle->claims(question_.input, other_task(), limits);
        return other_.get();
    }

private:
    Question question_;
    std::shared_ptr<const Claims> own_;
    std::shared_ptr<const Claims> other_;
};

} // namespace searchlight::events
