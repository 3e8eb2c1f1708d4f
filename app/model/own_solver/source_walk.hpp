#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/model/own_solver/program_test.hpp"
#include "solvers/recording/inquiry.hpp"

namespace searchlight {

inline bool shows_recording(const Session& session) { return session.playback.first_run()->is_recording(); }
inline bool walks_source(const Session& session) { return session.mode() == Mode::watch && shows_recording(session); }

// Steps through the user's source: it shows the recording of a failed test, answers what the user asks of that, and
// finds the files that a log's events name.
class SourceWalk : public Feature {
public:
    SourceWalk(Model& model, const ProgramTest& test) : Feature(model), test_(test) {}

    // Whether the open input is the one on which the program was recorded.
    [[nodiscard]] bool is_available() const { return recording_ && test_.shows_failing_input(); }
    // Shows the recording at one of the suspects, or else at its start.
    void open(std::size_t suspect);

    // The test's suspects, or the answer to the question if there is one.
    [[nodiscard]] const std::vector<recording::Suspect>& suspects() const { return answer_.suspects; }
    [[nodiscard]] const std::string& question() const { return answer_.question; }
    // That of the last test; null if it has none.
    [[nodiscard]] const recording::Recording* recording() const { return recording_.get(); }

    // A file of the recording on show, or else a source file within the program's folder. Null for any other.
    const SourceFile* file(std::string_view name);

private:
    struct Findings {
        std::string question;
        std::vector<recording::Suspect> suspects;
    };

    void opened(const Document& /*document*/) override {}
    void update() override;
    [[nodiscard]] bool working() const override { return job_.running(); }
    void ask(const Selection& selection);

    const ProgramTest& test_;
    std::shared_ptr<const recording::Recording> recording_;
    Selection asked_;
    Findings answer_;
    Job<Findings> job_;
    std::map<std::string, std::optional<SourceFile>, std::less<>> files_;
    std::uint64_t files_revision_ = 0; // of the search for which they were read
};

// A log may come from someone else. So a name in it leads only to source code within the folder, and not to a hidden
// file or through a link to the outside.
std::optional<SourceFile> read_source(const std::filesystem::path& folder, std::string_view name);

} // namespace searchlight
