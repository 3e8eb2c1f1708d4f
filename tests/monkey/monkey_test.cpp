// Random commands, keys, clicks, resizes, edits, loads and cancels through the real interface.
#include "tests/support/monkey.hpp"

#include "app/shell/commands.hpp"
#include "tests/driver/driver.hpp"
#include "tests/monkey/situations.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using namespace ui;

class Monkey {
public:
    explicit Monkey(Driver& driver) : ui_(driver), app_(driver.app()), random_(monkey_setting("MONKEY_SEED", 1)) {}

    void act() {
        constexpr int actions_in_a_situation = 100;
        if (++actions_ % actions_in_a_situation == 0) return enter_situation(actions_ / actions_in_a_situation);
        const int roll = random_.below(100);
        if (roll < 34) return click(somewhere(), random_.chance(85) ? 0 : random_.between(1, 2));
        if (roll < 44) return drag();
        if (roll < 50) return wheel();
        if (roll < 68) return app_.post(Chord{random_key(), random_.chance(10), random_.chance(15)});
        if (roll < 86) return command();
        if (roll < 94) return type();
        if (roll < 97) return resize();
        if (roll < 99) return app_.post(Drop{random_case(random_)});
        if (random_.chance(70)) return app_.post(Drop{random_log()});
        ui_.model.stop_work();
    }

    // Takes all the input, and now and then lets a worker finish or draws the frame.
    void watch() {
        do {
            ui_.frame(0.03);
        } while (app_.shell().gui.has_input());
        if (random_.chance(30)) ui_.workers.wait_for_update(ui_.workers.updates());
        if (random_.chance(1)) {
            EXPECT_FALSE(ui_.image().rgba.empty());
        }
    }

private:
    void enter_situation(int number) {
        using enum Situation;
        constexpr std::array all{bookmarks, log, states, running_program, running_test, failed_test};
        app_.apply_changes(); // they belong to what is open now
        situations_.enter(all[number % all.size()], ui_.model, random_);
    }

    std::filesystem::path random_log() {
        constexpr std::array names{"racetrack.log", "vault.log", "valves.log", "trace.jsonl"};
        return case_path("../fuzz/seeds/events") / names[random_.below(names.size())];
    }

    Vec somewhere() {
        const auto& areas = ui_.recorder().areas;
        Rect area{{0, 0}, ImGui::GetIO().DisplaySize};
        if (!areas.empty() && random_.chance(90)) area = areas[random_.below(areas.size())].rect;
        // What is drawn last is a dialog or a menu, if there is one.
        if (!areas.empty() && random_.chance(15))
            area = areas[areas.size() - 1 - random_.below(std::min<std::size_t>(8, areas.size()))].rect;
        if (ui_.has("picture") && random_.chance(30)) area = ui_.find("picture");
        const float x = static_cast<float>(random_.below(1000)) / 1000;
        return area.point(x, static_cast<float>(random_.below(1000)) / 1000);
    }

    void click(Vec at, int button) {
        app_.post(MouseMove{at.x, at.y});
        app_.post(MouseButton{button, true, random_.chance(10)});
        app_.post(MouseButton{button, false});
    }

    void drag() {
        const int button = random_.chance(80) ? 0 : 1;
        const Vec from = somewhere();
        app_.post(MouseMove{from.x, from.y});
        app_.post(MouseButton{button, true});
        for (int move = 0; move < 2; ++move) {
            watch();
            const Vec to = somewhere();
            app_.post(MouseMove{to.x, to.y});
            if (random_.chance(10)) command();
        }
        app_.post(MouseButton{button, false});
    }

    void wheel() {
        const Vec at = somewhere();
        app_.post(MouseMove{at.x, at.y});
        app_.post(Wheel{static_cast<float>(random_.between(-8, 12))});
    }

    int random_key() {
        if (random_.chance(25)) return key::escape;
        return random_.chance(60) ? random_.between(key::escape, key::end) : "UDLR 12NBGFSACMPKXW"[random_.below(19)];
    }

    void command() {
        const shell::Command& chosen = shell::commands()[random_.below(shell::commands().size())];
        // Rebuilding the fonts is slow, so the scale changes seldom.
        if (chosen.chord && chosen.chord->ctrl &&
            std::string_view("=-0").contains(static_cast<char>(chosen.chord->key)) && random_.chance(95))
            return;
        chosen.queue(app_.shell());
    }

    void type() {
        constexpr std::array texts{"7",       "0",        "-1",           "99999999999999999999",
                                   "1,651",   "DDRRRD",   "saving >= 20", "best > 3",
                                   "%s%n##x", "AA",       "1 1 3 1",      "DD BB JJ",
                                   "none",    "ihgpwlah", "#S.#E#"};
        ui_.clipboard = texts[random_.below(texts.size())];
        for (const char letter : ui_.clipboard) app_.post(Character{static_cast<unsigned>(letter)});
        if (random_.chance(70)) app_.post(Chord{key::enter});
    }

    void resize() {
        const bool tiny = random_.chance(25);
        const int width = tiny ? random_.between(1, 300) : random_.between(700, 1500);
        const int height = tiny ? random_.between(1, 300) : random_.between(480, 900);
        random_.chance(4) ? ui_.set_screen(1, 1) : ui_.set_screen(width, height);
    }

    Driver& ui_;
    shell::App& app_;
    Random random_;
    Situations situations_;
    int actions_ = 0;
};

TEST(Monkey, BreaksNothingAndEveryAnswerBelongsToItsInput) {
    Driver ui;
    Monkey monkey(ui);
    AnswerAudit audit;
    ui.model.budget.seconds = 0.2;
    // The monkey may open the dialogs that lead to a file, but must not roam the disk: it gets a file chosen for it.
    const Scratch folder;
    ui.app().shell().desktop = {.program = folder.put_script("render", "exit 1", "exit 1"),
                                .choose_file = [&folder](const FileRequest& question, const auto&) {
                                    return folder /
                                           (question.suggested_name.empty() ? "vault.txt" : question.suggested_name);
                                }};
    for (int left = monkey_setting("MONKEY_ACTIONS", 2500); left > 0 && !HasFailure(); --left) {
        monkey.act();
        monkey.watch();
        if (ui.model.session() != nullptr) audit.check(ui.session());
    }
    EXPECT_GT(audit.audits, 0);
}

TEST(Memory, IsFlatOverAThousandLoads) {
    Driver ui(640, 480);
    const std::array texts{case_text("examples/racetrack.txt"), case_text("examples/valves.txt"), std::string("hijkl"),
                           case_text("bad/racetrack-ragged.txt")};
    const auto bytes_after = [&](int loads) {
        for (int load = 0; load < loads; ++load) {
            ui.model.open(InputSource::named("text", texts[load % texts.size()]));
            EXPECT_TRUE(ui.app().shell().scene.settle());
            ui.frame(0.02);
        }
        ui.settle();
        return heap_in_use();
    };
    const std::size_t warm = bytes_after(40);
    EXPECT_LT(bytes_after(1000), warm + (std::size_t{1} << 20));
}

} // namespace
} // namespace searchlight::test
