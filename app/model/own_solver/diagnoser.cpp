#include "app/model/own_solver/diagnoser.hpp"

#include "app/io/files.hpp"

#include "solvers/text/text.hpp"

namespace searchlight {

void Diagnoser::opened(const Document& /*document*/) {
    question_ = {};
    work_loader_.cancel();
    diagnose("");
    check("");
}

void Diagnoser::follow_question() {
    if (model_.session() == nullptr) return;
    const Question& question = model_.session()->question();
    if (question == question_) return;
    const bool same_part = question.puzzle == question_.puzzle && question.task.part == question_.task.part;
    const bool same_puzzle = question.puzzle == question_.puzzle;
    question_ = question;
    diagnose(same_part ? answer_ : "");
    check(same_puzzle ? work_ : "", reading_);
}

void Diagnoser::diagnose(std::string answer) {
    follow_question();
    answer_ = std::move(answer);
    diagnoses_.clear();
    diagnosis_job_.cancel();
    choose_guess(0);
    guesses_.clear();
    for (std::string_view piece : split(answer_, ';')) {
        if (const std::string_view typed = trim(piece); !typed.empty()) guesses_.push_back(parse_answer(typed));
    }
    if (guesses_.empty() || !question_.input) return;
    diagnosis_job_.start(model_.workers(),
                         [asked = question_, guesses = guesses_, budget = model_.session()->budget()](auto& out) {
                             out.send(searchlight::diagnose(asked, guesses, budget.from_now(out.stop())));
                         });
}

void Diagnoser::choose_guess(std::size_t index) {
    chosen_guess_ = index < diagnoses_.size() ? index : 0;
    pointed_ = 0;
}

void Diagnoser::check(std::string work, std::optional<int> reading) {
    follow_question();
    work_ = std::move(work);
    reading_ = work_.empty() ? std::nullopt : reading;
    review_.reset();
    review_job_.cancel();
    pointed_finding_ = 0;
    if (work_.empty() || !question_.input) return;
    review_job_.start(model_.workers(), [asked = question_, bytes = work_, way = reading_,
                                         budget = model_.session()->budget()](auto& out) {
        const auto text = read_text(bytes);
        if (!text) return out.send(std::unexpected(text.error()));
        out.send(review_work(asked, *text, way, budget.from_now(out.stop())));
    });
}

void Diagnoser::load_work(const std::filesystem::path& path) {
    work_loader_.start(model_.workers(), [path](auto& out) {
        auto bytes = read_file(path, {.cancel = out.stop()});
        bytes ? out.send(std::move(*bytes)) : out.send(std::unexpected(Refusal{name_of_file(path), bytes.error()}));
    });
}

std::optional<std::string> Diagnoser::take_loaded_work() {
    auto work = work_loader_.take();
    if (work && !*work) model_.raise("Cannot read your work", work->error());
    return work && *work ? std::optional(std::move(**work)) : std::nullopt;
}

void Diagnoser::update() {
    follow_question();
    if (auto diagnoses = diagnosis_job_.take()) diagnoses_ = std::move(*diagnoses);
    if (auto review = review_job_.take()) review_ = std::move(review);
}

void Diagnoser::stop_work() {
    diagnosis_job_.request_stop();
    review_job_.request_stop();
}

std::optional<Exhibit> Diagnoser::exhibit() const {
    const Session& session = *model_.session();
    if (session.question() != question_) return std::nullopt; // until the next update
    if (session.mode() == Mode::check && review_ && *review_)
        return Exhibit{&(*review_)->findings.at(pointed_finding_), (*review_)->notation.value_or(CellNotation())};
    if (session.mode() != Mode::diagnose || diagnosis() == nullptr) return std::nullopt;
    const std::size_t mistakes = diagnosis()->mistakes.size();
    if (pointed_ < mistakes) return Exhibit{&diagnosis()->mistakes[pointed_].witness};
    if (pointed_ - mistakes < diagnosis()->hints.size()) return Exhibit{&diagnosis()->hints[pointed_ - mistakes]};
    return std::nullopt;
}

} // namespace searchlight
