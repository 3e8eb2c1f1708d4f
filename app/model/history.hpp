#pragma once

#include <cstddef>
#include <deque>
#include <utility>
#include <vector>

namespace searchlight {

// Undo and redo over whole values, which are cheap because what is large in them is shared and immutable.
template <class T>
class History {
public:
    explicit History(T initial = {}) : now_(std::move(initial)) {}

    [[nodiscard]] const T& now() const { return now_; }
    [[nodiscard]] bool can_undo() const { return !past_.empty(); }
    [[nodiscard]] bool can_redo() const { return !future_.empty(); }

    // With `merge`, the change continues the last one, as a drag does, and is undone with it.
    void change(T next, bool merge = false, std::size_t most_steps = 10'000) {
        if (!merge || past_.empty()) past_.push_back(std::move(now_));
        while (past_.size() > most_steps) past_.pop_front();
        now_ = std::move(next);
        future_.clear();
    }
    void undo() {
        if (!can_undo()) return;
        future_.push_back(std::exchange(now_, std::move(past_.back())));
        past_.pop_back();
    }
    void redo() {
        if (!can_redo()) return;
        past_.push_back(std::exchange(now_, std::move(future_.back())));
        future_.pop_back();
    }

private:
    T now_;
    std::deque<T> past_;
    std::vector<T> future_;
};

} // namespace searchlight
