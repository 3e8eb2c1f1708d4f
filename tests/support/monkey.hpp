// What the model's monkey and the window's share.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "app/model/app_model.hpp"
#include "solvers/kit/random.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {

// MONKEY_ACTIONS and MONKEY_SEED lengthen and vary a run.
inline int monkey_setting(const char* name, int usual) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoi(value) : usual;
}

inline std::filesystem::path random_case(Random& random) {
    constexpr std::array names{"examples/racetrack.txt",
                               "examples/racetrack-no-route.txt",
                               "examples/racetrack-no-border.txt",
                               "examples/valves.txt",
                               "forms/valves-title.txt",
                               "examples/vault-hijkl.txt",
                               "examples/vault-ihgpwlah.txt",
                               "stored/workspace-1.searchlight",
                               "bad/racetrack-ragged.txt",
                               "bad/git-crypt.txt",
                               "no such file"};
    return case_path(names[random.below(names.size())]);
}

// Every exact answer that the session holds must be the one that its input, saved and read afresh, gives.
class AnswerAudit {
public:
    void check(const Session& session) {
        if (lacks_puzzle(session)) return;
        for (const int part : {1, 2}) {
            const Solution* held = session.answers.of(part);
            if (held == nullptr || !held->exact) continue;
            const Question question{&session.puzzle(), session.input(),
                                    session.puzzle().task(part, session.overrides()[part - 1])};
            auto& [asked, fresh] = known_[part - 1];
            if (asked != question) {
                asked = question;
                const InputPtr reread = parsed(session.puzzle(), session.input()->text());
                fresh = session.puzzle().solve(reread, {&question.task, 1}, Limits().within(5))[0];
                ++audits;
            }
            if (fresh.exact) {
                ASSERT_EQ(held->answer, fresh.answer) << "part " << part << " of\n" << session.input()->text();
            }
        }
    }

    int audits = 0;

private:
    std::array<std::pair<Question, Solution>, 2> known_;
};

} // namespace searchlight::test
