#include "solvers/engine/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace searchlight {
namespace {

constexpr std::array<CellNotation, 4> pasted_notations{
    {{CellOrder::xy}, {CellOrder::rc}, {CellOrder::xy, {1, 1}}, {CellOrder::rc, {1, 1}}}};

// Judges the events of pasted work, in order, under one notation.
struct WorkJudge {
    static constexpr std::size_t most_explained = 3;

    const Claims& claims;
    CellNotation notation;
    std::unique_ptr<Checker> checker = claims.checker();
    EventLine event;
    Location where;
    std::int64_t best = 0;
    std::int64_t true_claims = 0;
    std::int64_t on_open_cells = 0;
    std::vector<Review::FirstWrong> false_claims; // only the first few

    Result<void> add(const PastedWork::Event& pasted) {
        where.clear();
        Result<void> read = event.parse(pasted.text);
        if (read) read = claims.locate(event, notation, where);
        if (!read) return std::unexpected(Diagnostic{.line = pasted.line, .cause = read.error().cause});
        const auto is_open = [&](Place place) {
            return place == nowhere || claims.places.open.empty() || claims.places.open[place] != 0;
        };
        if (where.stray.empty() && is_open(where.place) && is_open(where.other)) ++on_open_cells;
        const Judgement judgement = checker->check(event, where, pasted.line);
        if (judgement.outcome == Judgement::Outcome::holds) {
            ++true_claims;
            best = claims.best_after(best, event, where);
        } else if (judgement.outcome == Judgement::Outcome::fails && false_claims.size() < most_explained) {
            const std::string subject = pasted.line > 0 ? "Line " + grouped(pasted.line) : "Your work";
            false_claims.emplace_back(pasted.line,
                                      claims.explain_as(subject, event, where, notation, {judgement.earlier_line}));
        }
        return {};
    }
};

// The best notation makes the most claims true, and then puts the most events on open cells.
Readings detect_notation(const Claims& claims, const PastedWork& work, const ChosenReading& chosen) {
    constexpr std::size_t most_sampled = 2000;
    const auto sample = work.events | std::views::take(most_sampled);
    Readings readings;
    std::vector<std::pair<std::int64_t, std::int64_t>> fits;
    for (const CellNotation& notation : pasted_notations) {
        const int index = static_cast<int>(fits.size());
        const bool is_allowed = !chosen || chosen == ChosenReading(index) || chosen == ChosenReading(notation.order);
        WorkJudge judge{claims, notation};
        for (const PastedWork::Event& event : sample) std::ignore = judge.add(event);
        fits.emplace_back(is_allowed ? judge.true_claims : -1, judge.on_open_cells);
        readings.names.push_back(notation.name());
    }
    const auto best = std::ranges::max_element(fits);
    readings.used = static_cast<int>(best - fits.begin());
    readings.is_guess = chosen != ChosenReading(readings.used) &&
                        (std::ranges::count(fits, *best) > 1 || 2 * best->second < std::ssize(sample));
    return readings;
}

// The verdict on a legal route whose puzzle gives none of its own.
void compare_with_solver(const Question& question, const WorkJudge& judge, Appraisal& appraisal, const Limits& limits) {
    const Claims& claims = judge.claims;
    const Solution right = question.puzzle->solve(question.input, {&question.task, 1}, limits)[0];
    const bool is_beaten = right.beats({.answer = judge.best});
    appraisal.stop = is_beaten ? Stop::none : right.stop;
    appraisal.is_answer = !is_beaten && right.stop == Stop::none;
    const char* verdict = is_beaten             ? "but it is not"
                          : appraisal.is_answer ? "and it is"
                                                : "but the search stopped before it could tell whether it is";
    appraisal.verdict.caption = fmt::format("Your {} is legal, {} the {}.", claims.node, verdict, claims.best_name);
    if (appraisal.verdict.has_picture()) return;
    if (auto path = claims.path_of(judge.where, judge.where.route, Role::current))
        appraisal.verdict.marks.paths.push_back(std::move(*path));
}

} // namespace

Result<Review> review_work(const Question& question, const Text& text, ChosenReading reading, const Limits& limits) {
    constexpr int events_between_checks = 4096;
    const auto too_slow = [] { return refuse("the check ran out of time"); };
    if (question.puzzle->claims == nullptr) return refuse("this puzzle has no work to check");
    const auto claims = question.puzzle->claims(question.input, question.task, limits);
    if (!claims) return too_slow();
    if (!claims->checker()) return refuse("this puzzle has no work to check");
    const int* index = reading ? std::get_if<int>(&*reading) : nullptr;
    const auto work = claims->read_work(text, index != nullptr ? std::optional(*index) : std::nullopt);
    if (!work) return std::unexpected(work.error());

    Review review{.readings = work->names_cells ? detect_notation(*claims, *work, reading) : work->readings};
    if (work->names_cells) review.notation = pasted_notations[review.readings.used];
    WorkJudge judge{*claims, review.notation.value_or(CellNotation())};
    for (int count = 0; const PastedWork::Event& event : work->events) {
        if (const auto added = judge.add(event); !added) return std::unexpected(added.error());
        if (++count % events_between_checks == 0 && limits.expired()) return too_slow();
    }
    const bool is_legal = judge.false_claims.empty();
    if (is_legal && judge.true_claims == 0) return refuse(fmt::format("there is no {} here to check", claims->node));
    Appraisal appraisal = judge.checker->appraise(limits);
    if (is_legal && appraisal.verdict.caption.full.empty()) compare_with_solver(question, judge, appraisal, limits);

    const auto add_finding = [&](Witness finding) {
        finding.caption = judge.notation.rewrite(finding.caption);
        review.findings.push_back(std::move(finding));
    };
    if (!appraisal.verdict.caption.full.empty()) add_finding(appraisal.verdict);
    for (const auto& claim : judge.false_claims) review.findings.push_back(claim.discrepancy.witness);
    std::ranges::for_each(appraisal.details, add_finding);
    review.correct = is_legal && appraisal.is_answer;
    review.missing = appraisal.missing;
    if (!review.correct && judge.notation != CellNotation()) review.findings.emplace_back(judge.notation.remark());
    for (const std::string& remark : work->remarks) review.findings.emplace_back(remark);

    if (!is_legal) {
        review.first_wrong = judge.false_claims[0];
    } else if (appraisal.stop != Stop::none) {
        review.stop = appraisal.stop;
    } else if (!review.correct && review.missing == 0) {
        review.first_wrong = {.discrepancy = {review.findings[0]}};
    }
    if (review.first_wrong && review.first_wrong->line == 0) review.first_wrong->line = text.lines[0].number;
    return review;
}

} // namespace searchlight
