#include "app/tester/mend.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "app/tester/edited_runs.hpp"

namespace searchlight {
namespace {

using recording::Suspect;

constexpr double most_mending_seconds = 8; // on the clock
// Edits of this much processor time are tried all the same, so that a busy machine finds what an idle one does.
constexpr double least_processor_seconds = 6;
constexpr std::size_t most_mends = 2;

// An edit, and how it has fared so far.
struct Candidate {
    EditedRuns::Edit edit = nullptr;
    Suspect suspect;
    int rank = 0;             // the lower, the likelier
    int right = 0;            // the inputs on which it was right
    int mended = 0;           // of those, the ones on which the unchanged program is not
    bool mends_both = true;   // or the other part is still wrong somewhere
    bool is_too_slow = false; // on the last input that it was tried on
};
using Candidates = std::vector<Candidate>;

// Keeps the best few, and only one for each line.
void keep_best(Candidates& candidates, std::size_t most) {
    std::ranges::stable_sort(candidates, {}, [](const Candidate& any) {
        return std::tuple(any.is_too_slow, !any.mends_both, any.rank, any.suspect.edit.size());
    });
    std::set<recording::Tick> lines;
    std::erase_if(candidates,
                  [&](const Candidate& any) { return lines.size() == most || !lines.insert(any.suspect.tick).second; });
}

// None if the recording has no run of the edit's line, or of the statement that this continues.
std::optional<Candidate> candidate_of(const EditedRuns::Edit& edit, const recording::Inquiry& inquiry) {
    // Ranks are doubled, so that a head start can be half of one.
    constexpr int head_start_of_a_suspect = 5;
    constexpr int head_start_of_part_2 = 3; // if that fails, for a line that part 1 does not run
    const recording::Recording& recording = inquiry.recording;
    const auto file = std::ranges::find(recording.files, edit.at("name").get<std::string>(), &SourceFile::name);
    if (file == recording.files.end() || edit.at("lines").empty()) return std::nullopt;
    Candidate candidate{edit, {recording::no_tick}, 2 * edit.at("rank").get<int>()};
    for (const auto& line : edit.at("lines"))
        candidate.suspect.edit.push_back({recording.own_number(*file, line.at("number")), line.at("new")});
    if (edit.at("late") == true) candidate.rank -= head_start_of_part_2;
    int nearest = 0;
    for (const recording::CodeLine& line : recording.lines) {
        if (line.file != &*file || line.ticks.empty() || line.number < nearest ||
            line.number > candidate.suspect.edit[0].number)
            continue;
        nearest = line.number;
        candidate.suspect.tick = line.ticks[0];
    }
    if (nearest == 0) return std::nullopt;
    const auto is_there = [&](const Suspect& any) { return recording.share_a_line(any.tick, candidate.suspect.tick); };
    if (std::ranges::any_of(inquiry.suspects(), is_there)) candidate.rank -= head_start_of_a_suspect;
    return candidate;
}

class Mender {
public:
    Mender(Trials& trials, const Fault& fault) : trials_(trials), fault_(fault) {}

    Candidates run(const recording::Inquiry& inquiry) {
        const EditedRuns::Survey survey = runs_.survey();
        seconds_ = survey.seconds;
        for (const EditedRuns::Edit& edit : survey.edits) {
            if (auto candidate = candidate_of(edit, inquiry)) waiting_.push_back(std::move(*candidate));
        }
        std::ranges::stable_sort(waiting_, {}, &Candidate::rank);
        choose_inputs();
        std::vector<std::future<void>> workers(trials_.jobs());
        for (auto& worker : workers) worker = std::async(std::launch::async, [this] { work(); });
        for (auto& worker : workers) worker.get();
        keep_best(found_, most_mends);
        return found_;
    }

private:
    [[nodiscard]] bool is_right(const TrialPtr& trial, int part) const {
        const PrintedValue* printed = trials_.reader.read(*trial, part);
        if (printed != nullptr && trial->is_right(part, printed->value)) return true;
        return trial->exited() && is_nothing(trial->answer(part)) && trials_.faults(trial).empty();
    }

    // Failing and passing inputs in turn, of all the sizes that are quick to run, and last the user's own.
    void choose_inputs() {
        constexpr std::size_t most_of_a_kind = 6;
        constexpr double longest_own_run = 2; // seconds
        std::array<std::vector<TrialPtr>, 2> kinds;
        for (const TrialPtr& trial : trials_.all()) {
            const bool is_quick = trial->exited() && trial->run.seconds < 0.1 + 2 * fault_.trial->run.seconds;
            if (is_quick && trial->input != fault_.trial->input)
                kinds[is_right(trial, fault_.part) ? 1 : 0].push_back(trial);
        }
        for (auto& kind : kinds) std::ranges::stable_sort(kind, {}, &Trial::size);
        for (std::size_t i = 1; i <= most_of_a_kind; ++i) {
            for (const auto& kind : kinds) {
                const std::size_t count = std::min(kind.size(), most_of_a_kind);
                if (i <= count) inputs_.push_back(kind[i * kind.size() / count - 1]);
            }
        }
        const TrialPtr& own = trials_.own();
        if (own && own->input != fault_.trial->input && own->exited() && own->run.seconds < longest_own_run)
            inputs_.push_back(own);
        // One failure is easily mended by chance.
        enough_mended_ = kinds[0].size() > 1 ? 3 : 2;
    }

    // Keeps the candidates that are right in the failing part, and in the other if the program is. Those that run out
    // of time move to `slow`.
    void sift(Candidates& candidates, const TrialPtr& model, double seconds, Candidates& slow) const {
        std::vector<EditedRuns::Edit> edits(candidates.size());
        std::ranges::transform(candidates, edits.begin(), &Candidate::edit);
        const int other = 3 - fault_.part;
        const bool judges_other = model != fault_.trial && trials_.reader.knows(other);
        Candidates kept;
        for (std::size_t i = 0; const TrialPtr& trial : runs_.run(edits, model, seconds)) {
            Candidate& candidate = candidates[i++];
            const bool fails_other = judges_other && !is_right(trial, other);
            if (is_right(trial, fault_.part) && !(fails_other && is_right(model, other))) {
                ++candidate.right;
                candidate.mended += is_right(model, fault_.part) ? 0 : 1;
                candidate.mends_both &= !fails_other;
                kept.push_back(std::move(candidate));
            } else if (!trial->exited() &&
                       std::ranges::count(trials_.faults(trial), FailureKind::wrong, &Fault::kind) == 0) {
                candidate.is_too_slow = true;
                slow.push_back(std::move(candidate));
            }
        }
        candidates = std::move(kept);
    }

    // Empty once the search is over.
    Candidates next_batch() {
        constexpr double seconds_of_a_batch = 0.6;
        constexpr double seconds_to_start_a_run = 0.004;
        const std::scoped_lock lock(mutex_);
        const double seconds_of_a_run = seconds_ + seconds_to_start_a_run;
        const bool tried_enough = static_cast<double>(next_) * seconds_of_a_run >= least_processor_seconds;
        const bool is_late = (tried_enough ? budget_ : trials_.limits).expired();
        if (is_late || std::ranges::count(found_, false, &Candidate::is_too_slow) > 0) return {};
        const auto count = static_cast<std::size_t>(seconds_of_a_batch / seconds_of_a_run) + 2;
        const auto batch = std::span(waiting_).subspan(next_, std::min(count, waiting_.size() - next_));
        next_ += batch.size();
        return {batch.begin(), batch.end()};
    }

    // Many edits are right on one input by chance, and few on several. Only the best of those go on to the rest.
    void work() {
        constexpr std::size_t first_inputs = 3;
        for (Candidates batch = next_batch(); !batch.empty(); batch = next_batch()) {
            Candidates slow;
            sift(batch, fault_.trial, 0.04 + 3 * seconds_, slow);
            for (std::size_t i = 0; i < inputs_.size() && !batch.empty(); ++i) {
                if (i == first_inputs) keep_best(batch, most_mends);
                sift(batch, inputs_[i], 0.2 + 3 * inputs_[i]->run.seconds, slow);
            }
            std::ranges::move(slow, std::back_inserter(batch));
            const std::scoped_lock lock(mutex_);
            std::ranges::copy_if(batch, std::back_inserter(found_), [&](const Candidate& any) {
                return any.mended >= enough_mended_ && 2 * any.right > std::ssize(inputs_);
            });
        }
    }

    Trials& trials_;
    const Fault& fault_;
    EditedRuns runs_{trials_, fault_};
    Limits budget_ = trials_.limits.within(most_mending_seconds);
    double seconds_ = 0; // as in the survey
    std::vector<TrialPtr> inputs_;
    int enough_mended_ = 0;
    Candidates waiting_;

    std::mutex mutex_;
    std::size_t next_ = 0;
    Candidates found_;
};

} // namespace

std::vector<Suspect> find_mends(Trials& trials, const Fault& fault, const recording::Inquiry& inquiry) {
    if (!fault.trial->exited() || !trials.reader.knows(fault.part)) return {};
    std::vector<Suspect> suspects;
    try {
        for (const Candidate& mend : Mender(trials, fault).run(inquiry)) {
            // Each was tried alone, and two together may undo each other.
            const char* opening = suspects.empty() ? "With this change" : "With this change instead";
            suspects.emplace_back(mend.suspect).why =
                fmt::format("{}, part {} is right on {} inputs, of which {} had failed{}:", opening, fault.part,
                            mend.right, mend.mended, mend.is_too_slow ? ", though it ran out of time on one more" : "");
        }
    } catch (const Json::exception&) {
        return {};
    }
    return suspects;
}

} // namespace searchlight
