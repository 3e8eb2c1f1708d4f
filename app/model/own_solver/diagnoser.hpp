#pragma once

#include "app/model/model.hpp"
#include "solvers/engine/review.hpp"

namespace searchlight {

// Diagnoses the user's answer and checks their work, again whenever the question changes.
class Diagnoser : public Feature {
public:
    using Feature::Feature;

    // An empty text withdraws the answer or the work. Several guesses at the answer are parted by semicolons.
    void diagnose(std::string answer);
    void check(std::string work, std::optional<int> reading = {});
    // Reads a file in the background. Its text can then be taken, once.
    void load_work(const std::filesystem::path& path);
    std::optional<std::string> take_loaded_work();
    void choose_guess(std::size_t index);
    // Picks the mistake, or else the hint, whose witness the picture shows.
    void point_at(std::size_t index) { pointed_ = index; }
    // Picks the finding of the check that the picture shows.
    void point_at_finding(std::size_t index) { pointed_finding_ = index; }

    [[nodiscard]] const std::string& answer() const { return answer_; }
    [[nodiscard]] const std::string& work() const { return work_; }
    [[nodiscard]] const std::vector<Answer>& guesses() const { return guesses_; }
    // There is a diagnosis for each guess, once they are known.
    [[nodiscard]] const std::vector<Diagnosis>& diagnoses() const { return diagnoses_; }
    [[nodiscard]] std::size_t chosen_guess() const { return chosen_guess_; }
    // The chosen guess's diagnosis is null until it is known.
    [[nodiscard]] const Diagnosis* diagnosis() const {
        return chosen_guess_ < diagnoses_.size() ? &diagnoses_[chosen_guess_] : nullptr;
    }
    [[nodiscard]] const std::optional<Result<Review>>& review() const { return review_; }
    [[nodiscard]] bool diagnosing() const { return diagnosis_job_.running(); }
    [[nodiscard]] bool checking() const { return review_job_.running(); }
    [[nodiscard]] std::size_t pointed() const { return pointed_; }
    [[nodiscard]] std::size_t pointed_finding() const { return pointed_finding_; }

private:
    void opened(const Document& document) override;
    void update() override;
    void stop_work() override;
    [[nodiscard]] bool working() const override { return diagnosing() || checking(); }
    [[nodiscard]] std::optional<Exhibit> exhibit() const override;
    void follow_question();

    Question question_;
    std::string answer_;
    std::string work_;
    std::optional<int> reading_;
    std::vector<Answer> guesses_;
    std::vector<Diagnosis> diagnoses_;
    std::size_t chosen_guess_ = 0;
    std::optional<Result<Review>> review_;
    std::size_t pointed_ = 0;
    std::size_t pointed_finding_ = 0;
    Job<std::vector<Diagnosis>> diagnosis_job_;
    Job<Result<Review>> review_job_;
    Job<std::expected<std::string, Refusal>> work_loader_;
};

} // namespace searchlight
