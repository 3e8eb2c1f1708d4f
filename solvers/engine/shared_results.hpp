#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "solvers/engine/limits.hpp"

namespace searchlight {

// Lets workers that need the same large result of an input at the same time compute it once. It keeps nothing alive.
class SharedResults {
public:
    // `compute` gives a shared_ptr<const T> that keeps the input alive, or null if the limits expire. An input has one
    // type of result.
    template <class T, class Compute>
    static std::shared_ptr<const T> get(const void* input, const Limits& limits, const Compute& compute) {
        if (!limits.shared) return compute();
        SharedResults& shared = *limits.shared;
        // Polls, so that waiting for another worker can be cancelled too.
        std::unique_lock lock(shared.computing_, std::defer_lock);
        while (!lock.try_lock()) {
            if (limits.expired()) return nullptr;
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
        std::erase_if(shared.results_, [](const auto& entry) { return entry.second.expired(); });
        auto result = shared.results_[input].lock();
        if (!result) shared.results_[input] = result = compute();
        return std::static_pointer_cast<const T>(result);
    }

private:
    std::mutex computing_;
    std::map<const void*, std::weak_ptr<const void>> results_;
};

} // namespace searchlight
