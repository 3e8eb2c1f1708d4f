#include "app/shell/tabs.hpp"

#include "app/shell/inspector/algorithm_table.hpp"
#include "app/shell/inspector/best_chart.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::shell {

std::vector<Tab> Tabs::on_offer(Shell& shell, const Frame& frame, Rect picture) {
    std::vector<Tab> tabs = shell.scene.view().tabs(frame, picture);
    if (frame.mode != Mode::watch) return tabs;
    if (frame.algorithm_run.is_log()) {
        if (frame.log == nullptr || frame.log->lines() == 0) return {};
        tabs.insert(tabs.begin(), {"Output", [&](Rect room) { output_.draw(shell, room); }});
    }
    tabs.push_back({"Step list", [&](Rect room) { steps_.draw(shell, room); }});
    if (frame.states() == nullptr) tabs.push_back({"Best so far", [&](Rect room) { draw_best_chart(shell, room); }});
    if (frame.log == nullptr) tabs.push_back({"Algorithms", [&](Rect room) { draw_algorithm_table(shell, room); }});
    tabs.push_back({"Breakpoints", [&](Rect room) { breakpoints_.draw(shell, room); }});
    return tabs;
}

void Tabs::draw(Shell& shell, const std::vector<Tab>& tabs, Rect area) {
    const auto chosen = std::ranges::find(tabs, shell.session().tab, &Tab::name);
    const Tab& shown = chosen != tabs.end() ? *chosen : tabs[0];
    Rect strip;
    for (const Tab& tab : tabs) {
        const float width = measure(tab.name, small(0)).x + px(14);
        if (strip.width() < width) strip = area.cut_top(px(26)).inset(px(4), 0);
        const Canvas word(std::string(tab.name).c_str(), strip.cut_left(width));
        word.text(word.area.centre(), tab.name,
                  small(&tab == &shown || word.hovered ? theme().text : theme().muted, align::centre));
        if (&tab == &shown) word.fill(word.area.inset(px(5), 0).cut_bottom(px(2)), theme().accent);
        if (word.clicked) shell.act([name = std::string(tab.name)](Session& open) { open.tab = name; });
    }
    if (area.width() < px(80) || area.height() < px(30)) return;
    const Region region("tab", area, Region::Kind::fixed);
    shown.draw(area);
}

} // namespace searchlight::shell
