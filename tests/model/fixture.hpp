#pragma once

#include <gmock/gmock.h>

#include "app/model/app_model.hpp"
#include "solvers/registry.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {

// A model with a fake clock.
struct ModelTest : testing::Test {
    void open(const std::filesystem::path& path, const OpenOptions& open_options = {}) {
        model.open(InputSource::file(path), open_options);
        model.settle();
    }
    void open_case(std::string_view name, const OpenOptions& open_options = {}) { open(case_path(name), open_options); }
    void pass(double seconds) {
        for (long frames = std::lround(seconds * 20); frames > 0; --frames) {
            model.update(model.now() + 0.05);
            model.settle();
        }
    }
    // The position once all work is done.
    std::int64_t shown() {
        model.settle();
        return run().position();
    }

    Session& session() { return *model.session(); }
    Playback& playback() { return session().playback; }
    const searchlight::Run& run() { return *playback().first_run()->run(); }
    Answer answer(int part) {
        model.settle();
        return session().answers.of(part)->answer;
    }

    Scratch folder;
    Workers workers;
    AppModel model{workers, all_puzzles()};
};

} // namespace searchlight::test
