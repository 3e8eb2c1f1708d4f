#include "app/model/own_solver/diagnoser.hpp"

#include <ranges>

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
    diagnoses_.clear();
    diagnosis_job_.cancel();
    choose_guess(0);
    guesses_.clear();
    for (const auto& piece : std::views::split(answer_, ';')) {
        if (const std::string_view typed = trim({piece.begin(), piece.end()}); !typed.empty())
            guesses_.push_back(parse_answer(typed));
    }
    if (guesses_.empty() || !question_.input) return;
    diagnosis_job_.start(workers_, [asked = question_, guesses = guesses_, budget = budget_](auto& out) {
        out.send(searchlight::diagnose(asked, guesses, budget.from_now(out.stop())));
    });
}

void Diagnoser::choose_guess(std::size_t index) {
    chosen_guess_ = index < diagnoses_.size() ? index : 0;
    pointed_ = 0;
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
        out.send(review_work(asked, *text, way, budget.from_now(out.stop())));
    });
}

void Diagnoser::point_at(std::size_t index) { pointed_ = index; }

void Diagnoser::update() {
    if (auto diagnoses = diagnosis_job_.take()) diagnoses_ = std::move(*diagnoses);
    if (auto review = review_job_.take()) review_ = std::move(review);
}

void Diagnoser::stop() {
    diagnosis_job_.request_stop();
    review_job_.request_stop();
}

const Witness* Diagnoser::witness() const {
    if (diagnosis() == nullptr) return nullptr;
    const std::size_t mistakes = diagnosis()->mistakes.size();
    if (pointed_ < mistakes) return &diagnosis()->mistakes[pointed_].witness;
    return pointed_ - mistakes < diagnosis()->hints.size() ? &diagnosis()->hints[pointed_ - mistakes] : nullptr;
}

} // namespace searchlight
