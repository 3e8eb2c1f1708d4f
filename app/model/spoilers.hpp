// Decides what "No spoilers" hides. Sentences and paths come tagged; a view asks `hidden` about a whole picture.
#pragma once

#include "solvers/engine/run.hpp"
#include "solvers/engine/step_finder.hpp"

namespace searchlight {

class Spoilers {
public:
    explicit Spoilers(bool hidden) : hidden_(hidden) {}

    [[nodiscard]] bool hidden() const { return hidden_; }

    [[nodiscard]] std::string text(const Sentence& sentence) const {
        return hidden_ ? sentence.redacted() : sentence.full;
    }
    // Gives null in place of a secret that is hidden.
    template <class T>
    [[nodiscard]] const T* allow(const T* secret) const {
        return hidden_ ? nullptr : secret;
    }
    // The branch to a node that was found spells out an answer.
    [[nodiscard]] bool hides(const TreeNode& node, const SearchInfo& info) const {
        return hidden_ && !info.is_log && info.kinds[node.kind].role == Role::found;
    }
    // Whether to hide the names and depths of all nodes, and with them the queue or the stack.
    [[nodiscard]] bool hides_branches(const SearchInfo& info) const { return hidden_ && info.secret_branches; }
    // Whether to hide all that the search has in hand. A log's is never hidden, since the user printed it.
    [[nodiscard]] bool hides_step(const Run& run) const {
        const Search& search = run.search();
        return hidden_ && run.position() > 0 && !search.info().is_log && search.holds_answer(run.state(), run.step());
    }
    [[nodiscard]] Inspection inspect(const Run& run) const {
        Inspection inspection = run.search().inspect(run.state());
        if (hides_branches(run.search().info())) inspection = {.fields = std::move(inspection.fields)};
        if (!hides_step(run)) return inspection;
        for (auto& field : inspection.fields) field.value = secret(field.value.full);
        for (Sentence& entry : inspection.entries) entry = secret(entry.full);
        return inspection;
    }
    [[nodiscard]] Marks filter(Marks marks) const {
        if (hidden_) std::erase_if(marks.paths, [](const PathMark& path) { return path.secret; });
        return marks;
    }
    // A find and the last step are secret as a whole.
    [[nodiscard]] std::string text(const DescribedStep& described, const SearchInfo& info, const Index& index) const {
        if (!hidden_ || described.position == 0) return described.sentence.full;
        if (info.is_log) return described.sentence.redacted(); // the user has printed these
        if (index.complete() && described.position == index.total) return "The search is over. Its answer is hidden.";
        return info.kinds[described.step.kind].find ? "A find; its details are hidden." : described.sentence.redacted();
    }

private:
    bool hidden_;
};

} // namespace searchlight
