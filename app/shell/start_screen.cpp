#include "app/shell/start_screen.hpp"

#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/shell/file_dialogs.hpp"
#include "app/shell/help.hpp"
#include "app/ui/icons.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::shell {
namespace {

// A thumbnail plays once, and again when the mouse comes, so that the window can go idle.
constexpr double thumbnail_seconds = 8;

void draw_recent(Shell& shell, Rect area) {
    const auto& recent = shell.model.settings.recent;
    if (recent.empty() || area.height() < px(48)) return;
    const Region region("recent", area, Region::Kind::scrolling, {px(8), 0});
    heading("Recent");
    for (const std::string& path : recent) {
        const InputSource source = InputSource::file(path);
        ImGui::PushID(path.c_str());
        Row line = row(source.name, false, px(23));
        ImGui::PopID();
        Painter().take_label(line.rect, source.name, {theme().text, align::left}, px(12));
        Painter().label(line.rect, printable(source.path.parent_path().string()), small(theme().muted));
        if (line.clicked) shell.later([&shell, source] { shell.model.open(source); });
    }
}

struct WayIn {
    std::string_view title;
    std::string_view about;
    std::string_view label;
    std::string_view then; // the command that runs once the input is open
};

constexpr std::array<WayIn, 3> ways_in{
    {{"Watch my input", "Drop it here, paste it or open it. The puzzle is recognised from the text.", "Open…",
      "Watch the search"},
     {"My answer is wrong", "Give your input, and then your answer or your program. Searchlight looks for the cause.",
      "Find out why…", "My solver"},
     {"My own search", "Step through your own program's search on your map. Python needs no changes.",
      "Step through it…", "Step through my program"}}};

void draw_way_in(Shell& shell, const WayIn& way, Rect area) {
    Painter().outline(area, theme().border, 1, px(10));
    const Region region(std::string(way.title).c_str(), area, Region::Kind::fixed, {px(14), px(10)});
    headline(way.title);
    hint(way.about);
    place_at(area.inset(px(14), px(10)).cut_bottom(ImGui::GetFrameHeight()));
    const auto open = [&shell, then = way.then](InputSource source) {
        shell.model.open(std::move(source), {}, [&shell, then] { command(then).queue(shell); });
    };
    if (button(way.label, Look::primary, 0, icon::folder)) {
        shell.later([&shell, open] {
            ask_for_file(shell,
                         {"Open your puzzle input", "", [open](const auto& path) { open(InputSource::file(path)); }});
        });
    }
    ImGui::SameLine();
    if (button("Paste"))
        shell.later([&shell, open] { open(InputSource::named("Pasted text", shell.gui.clipboard.get())); });
    tooltip("Take your puzzle input from the clipboard");
}

} // namespace

StartScreen::StartScreen(Shell& shell) {
    for (const Puzzle* puzzle : shell.model.puzzles()) cards_.emplace_back(shell, *puzzle);
}

void StartScreen::update(double now) {
    const double elapsed = std::clamp(now - last_update_.value_or(now), 0.0, 0.1);
    last_update_ = now;
    for (Card& card : cards_) {
        if (Session* session = card.model.session(); session != nullptr && card.played < thumbnail_seconds) {
            card.played += elapsed;
            const double position =
                pace_by_phase(session->playback.outline().phase_lengths).position_at(card.played / thumbnail_seconds);
            card.played < thumbnail_seconds ? session->playback.go_to(std::llround(position))
                                            : session->playback.show_solved();
        }
        card.update(now);
    }
}

bool StartScreen::animating() const {
    return std::ranges::any_of(cards_, [](const Card& card) {
        const Session* session = card.model.session();
        return session != nullptr && (card.played < thumbnail_seconds || !session->playback.settled());
    });
}

void StartScreen::draw(Shell& shell, Rect area) {
    const auto count = static_cast<float>(cards_.size());
    const float width = std::min(area.width() - px(48), px(368) * count);
    const float recent_height = px(24) * static_cast<float>(shell.model.settings.recent.size() + 1);
    const float card_height = std::clamp(area.height() - px(310), px(230), px(390));
    const float height = std::min(area.height() - px(24), card_height + px(236) + recent_height);
    Rect page = Rect::around(area.point(0.5F, 0.49F), {std::max(width, 0.0F), std::max(height, 0.0F)});
    page = {page.min.rounded(), page.max.rounded()};

    const Painter painter;
    const Rect head = page.cut_top(px(80));
    painter.text(head.min, "Searchlight", {theme().text, align::top_left, px(title_text), Face::strong});
    painter.text(head.min + Vec{0, px(40)},
                 "Watch a search think, forwards and back. Find out why your answer is wrong.", {theme().muted});
    Rect card_row = page.cut_top(card_height);
    const float card_width = (card_row.width() - px(16) * (count - 1)) / count;
    for (Card& card : cards_) {
        draw_card(shell, card, card_row.cut_left(card_width));
        card_row.cut_left(px(16));
    }
    page.cut_top(px(18));
    Rect way_row = page.cut_top(px(122));
    const float way_width = (way_row.width() - px(32)) / 3;
    for (const WayIn& way : ways_in) {
        draw_way_in(shell, way, way_row.cut_left(way_width));
        way_row.cut_left(px(16));
    }
    page.cut_top(px(14));
    draw_recent(shell, page);
}

void StartScreen::draw_card(Shell& shell, Card& card, Rect area) {
    if (area.width() < px(90) || area.height() < px(150)) return;
    const PuzzleInfo& info = card.puzzle.info;
    const Puzzle& puzzle = card.puzzle;
    const Painter painter;
    painter.fill(area, theme().panel, px(10));
    const bool hovered = area.contains(ImGui::GetMousePos()) && ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows);
    if (!std::exchange(card.hovered, hovered) && hovered && card.played >= thumbnail_seconds) card.played = 0;
    painter.outline(area, hovered ? theme().accent : theme().border, 1, px(10));

    Rect inner = area.inset(px(10));
    Rect buttons = inner.cut_bottom(ImGui::GetFrameHeight() + px(4)).inset(px(4), 0);
    const Rect words = inner.cut_bottom(px(74)).inset(px(4), 0);
    ImGui::PushID(&card);
    painter.fill(inner, theme().canvas, px(6));
    if (card.scene.sides() > 0) {
        const ViewOnly view_only;
        // The views are laid out for a large picture, so they are drawn at a smaller scale.
        const Rescaled smaller(0.72F);
        card.scene.pictures(inner.inset(px(2)), [&](Frame& frame) {
            frame.ease = 1;
            frame.rate = frame.solved ? 0 : static_cast<double>(frame.algorithm_run.total()) / thumbnail_seconds;
        });
    }
    // This comes after the picture, whose canvases would otherwise take the mouse.
    bool example = Canvas(fmt::format("{} card", info.title).c_str(), {inner.min, words.max}).clicked;
    painter.text(words.min + Vec{0, px(9)}, info.title, large(theme().text, align::top_left));
    painter.text({words.max.x, words.min.y + px(13)}, info.origin, {theme().muted, {1, 0}, px(small_text)});
    painter.text(words.min + Vec{0, px(35)}, info.about,
                 {theme().muted, align::top_left, px(small_text), Face::body, words.width()});

    // The buttons share what their words leave of the width.
    const bool toured = has_tour(puzzle);
    const float words_width = measure(toured ? "TourExampleFull size" : "ExampleFull size").x;
    const float padding = (buttons.width() - words_width - px(toured ? 12 : 6)) / (toured ? 3.0F : 2.0F);
    const auto add = [&](std::string_view label, Look look) {
        return button(label, look, std::max(1.0F, measure(label).x + padding));
    };
    place_at(buttons);
    if (toured) {
        if (add("Tour", Look::primary)) shell.later([&shell, &puzzle] { open_tour(shell, puzzle); });
        tooltip("The rules and the methods, one picture at a time");
        ImGui::SameLine();
    }
    example = add("Example", Look::plain) || example;
    ImGui::SameLine();
    if (add("Full size", Look::plain)) shell.later([&shell, &puzzle] { open_full_size(shell, puzzle); });
    tooltip("A generated input, like the official ones");
    if (example) shell.later([&shell, &puzzle] { shell.model.open_example(puzzle); });
    ImGui::PopID();
}

} // namespace searchlight::shell
