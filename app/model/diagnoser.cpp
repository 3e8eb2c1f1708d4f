#include "app/model/diagnoser.hpp"

namespace searchlight {

void Diagnoser::set_question(const Question& question, const SearchBudget& budget) {
    if (question == question_) return;
    const bool same_part = question.puzzle == question_.puzzle && question.task.part == question_.task.part;
    const bool same_puzzle = question.puzzle == question_.puzzle;
    question_ = question;
    budget_ = budget;
    diagnose(same_part ? answer_ : "");
    check(same_puzzle ? work_ : "", reading_);
}

void Diagnoser::diagnose(std::string answer) {
    answer_ = std::move(answer);
    diagnosis_.reset();
    diagnosis_job_.cancel();
    pointed_ = 0;
    if (trim(answer_).empty() || !question_.input) return;
    diagnosis_job_.start(workers_, [asked = question_, given = parse_answer(answer_), budget = budget_](auto& out) {
        out.send(asked.puzzle->explain(asked.input, asked.task, given, budget.from_now(out.stop())));
    });
}

void Diagnoser::check(std::string work, std::optional<int> reading) {
    work_ = std::move(work);
    reading_ = work_.empty() ? std::nullopt : reading;
    review_.reset();
    review_job_.cancel();
    pointed_finding_ = 0;
    if (work_.empty() || !question_.input) return;
    review_job_.start(workers_, [asked = question_, bytes = work_, way = reading_, budget = budget_](auto& out) {
        const auto text = read_text(bytes);
        if (!text) return out.send(std::unexpected(text.error()));
        out.send(asked.puzzle->review(asked.input, asked.task, *text, way, budget.from_now(out.stop())));
    });
}

void Diagnoser::point_at(std::size_t index) { pointed_ = index; }

void Diagnoser::update() {
    if (auto diagnosis = diagnosis_job_.take()) diagnosis_ = std::move(diagnosis);
    if (auto review = review_job_.take()) review_ = std::move(review);
}

void Diagnoser::stop() {
    diagnosis_job_.request_stop();
    review_job_.request_stop();
}

const Witness* Diagnoser::witness() const {
    if (!diagnosis_) return nullptr;
    const std::size_t mistakes = diagnosis_->mistakes.size();
    if (pointed_ < mistakes) return &diagnosis_->mistakes[pointed_].witness;
    return pointed_ - mistakes < diagnosis_->hints.size() ? &diagnosis_->hints[pointed_ - mistakes] : nullptr;
}

} // namespace searchlight
