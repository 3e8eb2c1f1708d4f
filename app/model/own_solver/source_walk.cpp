#include "app/model/own_solver/source_walk.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/io/files.hpp"
#include "app/io/folders.hpp"
#include "app/model/model.hpp"
#include "solvers/recording/search.hpp"

namespace searchlight {

std::optional<SourceFile> read_source(const std::filesystem::path& folder, std::string_view name) {
    constexpr std::uintmax_t largest_source = 1 << 20;
    constexpr auto endings = std::to_array<std::string_view>(
        {".py",  ".c",   ".cc",  ".cpp", ".cxx", ".h",   ".hpp",   ".rs", ".go",   ".java", ".kt", ".kts", ".scala",
         ".js",  ".mjs", ".cjs", ".ts",  ".cs",  ".fs",  ".swift", ".rb", ".pl",   ".lua",  ".hs", ".ml",  ".ex",
         ".exs", ".erl", ".clj", ".jl",  ".r",   ".zig", ".nim",   ".d",  ".dart", ".php",  ".rkt"});
    std::error_code error;
    const std::filesystem::path root = real_path(folder);
    const std::filesystem::path file = real_path(root / path_named(name));
    const auto is_hidden = [](const std::filesystem::path& part) { return part.string().starts_with('.'); };
    if (root.empty() || !is_within(file, root) || std::ranges::any_of(file.lexically_relative(root), is_hidden) ||
        std::ranges::count(endings, lower_case(file.extension().string())) == 0 ||
        std::filesystem::file_size(file, error) > largest_source)
        return std::nullopt;
    const auto text = read_file(file);
    return text ? std::optional(SourceFile(std::string(name), *text)) : std::nullopt;
}

const SourceFile* SourceWalk::file(std::string_view name) {
    constexpr std::size_t most_files = 200;
    const Session& session = *model_.session();
    if (shows_recording(session) && recording_) {
        const auto found = std::ranges::find(recording_->files, name, &SourceFile::name);
        return found != recording_->files.end() ? &*found : nullptr;
    }
    if (std::exchange(files_revision_, session.search_revision()) != session.search_revision() ||
        files_.size() > most_files)
        files_.clear();
    auto known = files_.find(name);
    if (known == files_.end()) known = files_.emplace(name, read_source(test_.folder(), name)).first;
    return known->second ? &*known->second : nullptr;
}

void SourceWalk::open(std::size_t suspect) {
    if (!is_available()) return;
    Session& session = *model_.session();
    const Selection selection = session.selection();
    session.set_mode(Mode::watch);
    if (!shows_recording(session)) {
        session.set_stand_in(
            [&workers = model_.workers(), recording = recording_, finds = test_.failure()->recorded.suspects](
                const Question& question, const SearchBudget& budget) {
                const auto make = [=] {
                    return std::make_shared<const recording::RecordedSearch>(
                        recording, question.puzzle->places(question.input, question.task), finds);
                };
                return std::make_unique<AlgorithmRun>(workers, make, budget);
            });
        model_.report(session.set_compared(""));
    }
    session.select(selection);
    session.playback.go_to(suspect < suspects().size() ? suspects()[suspect].tick + 1 : 1);
}

void SourceWalk::ask(const Selection& selection) {
    asked_ = selection;
    const TestFailure& failure = *test_.failure();
    job_.cancel();
    if (selection.place == nowhere) {
        answer_ = {"", failure.recorded.suspects};
        return;
    }
    const auto inquire = failure.question.puzzle->testing->inquire;
    job_.start(model_.workers(),
               [inquire, selection, recording = recording_, observed = failure.recorded.observed](auto& out) {
                   recording::Inquiry inquiry(*recording, observed);
                   inquiry.asked = selection;
                   if (inquire != nullptr) inquire(inquiry, {.cancel = out.stop()});
                   out.send({inquiry.question, inquiry.suspects()});
               });
}

void SourceWalk::update() {
    Session* session = model_.session();
    const auto latest = test_.failure() != nullptr ? test_.failure()->recorded.recording : nullptr;
    const bool is_new = latest != recording_;
    if (is_new) {
        model_.workers().discard(std::exchange(recording_, latest));
        job_.cancel();
        if (recording_) ask({});
    }
    if (session == nullptr) return;
    if (shows_recording(*session) && (is_new || !is_available())) session->set_stand_in(nullptr);
    if (!is_available()) return;
    const bool is_asked = session->mode() == Mode::test || walks_source(*session);
    if (is_asked && session->selection() != asked_) ask(session->selection());
    if (auto findings = job_.take(); findings && !findings->question.empty() && is_asked) {
        answer_ = std::move(*findings);
        if (!suspects().empty() || session->mode() == Mode::test) open(0);
    }
}

} // namespace searchlight
