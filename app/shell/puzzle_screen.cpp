
#include "app/shell/puzzle_screen.hpp"

#include "app/shell/captions.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/inspector/algorithm_table.hpp"
#include "app/shell/inspector/best_chart.hpp"
#include "app/shell/lesson/lesson_bars.hpp"
#include "app/shell/notices.hpp"
#include "app/ui/icons.hpp"

namespace searchlight::shell {
namespace {

constexpr std::string_view both_tab = "Code and state";

struct ModeTab {
    std::string_view label;
    std::string_view command;
};
constexpr std::array<ModeTab, 7> modes{{{"Watch", "Watch the search"},
                                        {"Test", "Test my solver"},
                                        {"Step", "Step through my solver"},
                                        {"Diagnose", "Why is my answer wrong?"},
                                        {"Check", "Check my work"},
                                        {"Play", "Play by hand"},
                                        {"Edit", "Edit the input"}}};

// Two algorithms need the whole width, so what the right panel holds goes under them.
bool watches_two(Shell& shell) { return shell.scene.sides() > 1 && shell.session().mode() == Mode::watch; }

// Draws the line between two panels, and gives where it is being dragged to.
std::optional<Vec> splitter(const char* name, Rect line) {
    const bool upright = line.height() > line.width();
    const Canvas grip(name, upright ? line.inset(-px(3), 0) : line.inset(0, -px(3)));
    grip.fill(line, grip.hovered || grip.held ? theme().accent : theme().border);
    if (grip.hovered || grip.held)
        ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    return grip.dragging ? std::optional(grip.mouse) : std::nullopt;
}

// Draws a word in a row of tabs, and gives whether it was clicked.
bool tab_word(std::string_view label, bool chosen, Rect& strip, float padding, float size, std::string_view tip = {}) {
    const Canvas tab(std::string(label).c_str(), strip.cut_left(measure(label, {.size = size}).x + 2 * padding));
    tab.text(tab.area.centre(), label, {chosen || tab.hovered ? theme().text : theme().muted, align::centre, size});
    if (chosen) tab.fill(tab.area.inset(padding * 0.6F, 0).cut_bottom(px(2)), theme().accent);
    if (tab.hovered && !chosen) show_tooltip(tip);
    return tab.clicked;
}

void draw_toolbar(Shell& shell, Rect strip) {
    const Settings& settings = shell.model.settings;
    strip = strip.inset(px(4), 0);
    place_at(strip.cut_left(icon_slot()));
    command_icon(shell, "Left panel", settings.left_open ? icon::left : icon::right);
    if (!watches_two(shell)) command_icon(shell, strip, "Right panel", settings.right_open ? icon::right : icon::left);
    command_icon(shell, strip, "Fit the view", icon::fit);
    command_icon(shell, strip, "Export picture or animation…", icon::video);
    const Mode mode = shell.session().mode();
    const float padding = px(strip.width() < px(480) ? 6 : 10);
    for (const ModeTab& tab : modes) {
        const Command& entry = command(tab.command);
        if (entry.available(shell) &&
            tab_word(tab.label, entry.is_checked(shell), strip, padding, px(body_text), entry.tip()))
            entry.queue(shell);
    }
    if ((mode == Mode::play || mode == Mode::edit) && strip.width() >= 2 * icon_slot()) {
        command_icon(shell, strip, "Redo", icon::redo);
        command_icon(shell, strip, "Undo", icon::undo);
    }
    const std::string_view result = shell.scene.view().traits.result_animation;
    if (mode != Mode::watch || result.empty() || shows_log(shell.session()) || settings.no_spoilers) return;
    if (const float width = button_width(result, icon::play) + px(4); strip.width() >= width) {
        place_right(strip, width);
        command_button(shell, "Animate the result", result, Look::plain, 0, icon::play);
    } else if (strip.width() >= icon_slot()) {
        command_icon(shell, strip, "Animate the result", icon::play);
    }
}

void mark_breakpoints(Shell& shell, Rect area) {
    const Clip clip(area);
    for (const Breakpoint& breakpoint : shell.session().playback.breakpoints()) {
        if (breakpoint.on != Breakpoint::On::place || !breakpoint.enabled) continue;
        if (const auto at = shell.scene.view().locate(static_cast<Place>(breakpoint.target))) {
            const Vec badge = *at + Vec{px(9), -px(9)};
            Painter().line(*at + Vec{px(3), -px(3)}, badge, theme().cut, px(1.5F));
            Painter().disc(badge, px(6), theme().canvas);
            Painter().disc(badge, px(4.5F), theme().cut);
        }
    }
}

} // namespace

void PuzzleScreen::update(Shell& shell, double now) {
    if (!shell.model.test.working()) return test_preview_.reset();
    if (!test_preview_) test_preview_.emplace(shell);
    test_preview_->update(shell.model, now);
}

void PuzzleScreen::draw(Shell& shell, Rect area) {
    Settings& settings = shell.model.settings;
    const Painter painter;
    const Mode mode = shell.session().mode();
    const bool testing = mode == Mode::test && test_preview_;
    const Rect foot = area.cut_bottom(testing ? 0 : px(76));
    painter.fill(foot, theme().panel);
    painter.fill(area.cut_bottom(1), theme().border);
    draw_note_bar(shell, area);
    draw_prediction_bar(shell, area);
    const Rect body = area;

    // The picture keeps most of a small window: the side panels shrink, and then go.
    diagnosis_panel_.follow(mode);
    const bool right_shown =
        (settings.right_open || mode != Mode::watch) && body.width() > px(560) && !watches_two(shell);
    const bool left_shown = settings.left_open && body.width() > px(right_shown ? 860 : 560);
    const auto side_width = [&](double wanted, float usual, float least) {
        const float squeeze = std::min(1.0F, body.width() / px(1180));
        return std::clamp(px(static_cast<float>(wanted)) * squeeze, px(least),
                          std::max(px(usual), body.width() * 0.34F));
    };
    const Rect left = area.cut_left(left_shown ? side_width(settings.left_width, 232, 180) : 0);
    const Rect right = area.cut_right(right_shown ? side_width(settings.right_width, 316, 230) : 0);
    const Rect toolbar = area.cut_top(px(36));
    const bool bottom_shown = settings.bottom_open && area.height() > px(260);
    const float share = std::clamp(static_cast<float>(settings.bottom_share), 0.15F, 0.7F);
    const Rect bottom = area.cut_bottom(bottom_shown ? body.height() * share - px(30) : 0);
    const Rect tabs = area.cut_bottom(px(30));
    for (const Rect& panel : {left, right, toolbar, tabs, bottom}) painter.fill(panel, theme().panel);

    draw_toolbar(shell, toolbar);
    if (testing) {
        test_preview_->draw(left, {area.min, bottom.max});
    } else {
        shell.scene.pictures(area);
        mark_breakpoints(shell, area);
        mark_prediction(shell, area);
        draw_tabs(shell, area, tabs, bottom);
        if (left_shown) sidebar_.draw(shell, left.inset(px(2), 0));
        player_bar_.draw(shell, foot);
    }
    if (right_shown) draw_right(shell, right.inset(px(2), 0));

    const float unsqueeze = std::max(1.0F, px(1180) / std::max(body.width(), 1.0F)) / px(1);
    if (const auto to = splitter("Left splitter", Rect::at(left.point(1, 0), {left_shown ? 1.0F : 0, left.height()}));
        to && left_shown) {
        settings.left_width = std::clamp((to->x - body.min.x) * unsqueeze, 180.0F, 1000.0F);
    }
    if (const auto to = splitter("Right splitter", Rect::at(right.min, {right_shown ? 1.0F : 0, right.height()}));
        to && right_shown) {
        settings.right_width = std::clamp((body.max.x - to->x) * unsqueeze, 230.0F, 1000.0F);
    }
    if (const auto to = splitter("Bottom splitter", Rect::at(tabs.min, {testing ? 0 : tabs.width(), 1}));
        to && bottom_shown) {
        settings.bottom_share = std::clamp((body.max.y - to->y) / body.height(), 0.15F, 0.7F);
    }
    // The card lies mostly over the tabs, so that it hides little of the picture.
    paint_phase_card(shell.scene.frame(), Rect{area.min, tabs.max}.cut_bottom(px(54)));
    // Notices keep clear of the picture, where someone may be playing.
    draw_notices(shell, right_shown ? right : body);
}

void PuzzleScreen::draw_right(Shell& shell, Rect area) {
    const Mode mode = shell.session().mode();
    if (mode == Mode::watch) return inspector_.draw(shell, area);
    const auto is_chosen = [&](const ModeTab& tab) { return command(tab.command).checked(shell); };
    const std::string title(std::ranges::find_if(modes, is_chosen)->command);
    const Region region(title.c_str(), area, Region::Kind::scrolling, {px(12), px(10)});
    headline(title);
    if (mode == Mode::test) return test_panel_.draw(shell);
    if (mode == Mode::diagnose) return diagnosis_panel_.diagnose(shell);
    if (mode == Mode::check) return diagnosis_panel_.check(shell);
    shell.scene.view().tools(shell.scene.frame());
    if (mode != Mode::edit) return;
    gap();
    command_button(shell, "Save input as…", "Save as…", shell.model.edited() ? Look::primary : Look::plain, -1);
}

void PuzzleScreen::draw_tabs(Shell& shell, Rect picture, Rect strip, Rect area) {
    const Frame frame = shell.scene.frame();
    std::vector<Tab> tabs = shell.scene.view().tabs(frame, shell.scene.picture_area(picture, 0));
    const bool logged = frame.mode == Mode::watch && shows_log(frame.session);
    if (logged) tabs.insert(tabs.begin(), {"Output", [&](Rect room) { output_.draw(shell, room); }});
    if (frame.mode == Mode::watch || tabs.empty()) {
        tabs.push_back({"Best so far", [&](Rect room) { draw_best_chart(shell, room); }});
        if (!logged) tabs.push_back({"Algorithms", [&](Rect room) { draw_algorithm_table(shell, room); }});
        tabs.push_back({"Step list", [&](Rect room) { steps_.draw(shell, room); }});
        tabs.push_back({"Breakpoints", [&](Rect room) { breakpoints_.draw(shell, room); }});
    }
    if (watches_two(shell)) {
        tabs.insert(tabs.begin(), {both_tab, [&](Rect room) { inspector_.draw_both(shell, room); }});
        tabs.push_back({"Selection", [&](Rect room) {
                            const Region region("Selection panel", room.cut_left(px(380)));
                            Inspector::draw_selection(shell);
                        }});
    }
    const auto choose = [&](std::string_view name) {
        shell.act([name = std::string(name)](Session& open) { open.tab = name; });
    };
    const bool began_comparing = std::exchange(sides_, shell.scene.sides()) == 1U && shell.scene.sides() > 1;
    if (began_comparing) choose(both_tab);
    const auto chosen = std::ranges::find(tabs, began_comparing ? both_tab : frame.session.tab, &Tab::name);
    const Tab& shown = chosen != tabs.end() ? *chosen : tabs[0];

    strip = strip.inset(px(4), 0);
    command_icon(shell, strip, "Bottom panel", area.empty() ? icon::up : icon::down);
    const auto padding_at = [&](float size) {
        float words = 0;
        for (const auto& [name, draw] : tabs) words += measure(name, {.size = size}).x;
        return std::clamp((strip.width() - words) / static_cast<float>(2 * tabs.size()) - 1, px(3), px(10));
    };
    const float size = px(padding_at(px(body_text)) < px(6) ? small_text : body_text);
    const float padding = padding_at(size);
    std::optional<std::string_view> clicked;
    for (const auto& [name, draw] : tabs) {
        if (tab_word(name, name == shown.name && !area.empty(), strip, padding, size)) clicked = name;
    }
    if (area.width() > px(80) && area.height() > px(30)) {
        const Region region("tab", area, Region::Kind::fixed);
        shown.draw(area);
    }
    if (!clicked) return;
    choose(*clicked);
    shell.model.settings.bottom_open = true;
}

} // namespace searchlight::shell
