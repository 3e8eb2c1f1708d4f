#include "app/shell/start_screen.hpp"

#include <fmt/format.h>

#include "app/shell/commands.hpp"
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
        const Source source = Source::file(path);
        ImGui::PushID(path.c_str());
        Row line = row(source.name, false, px(23));
        ImGui::PopID();
        Painter().take_label(line.rect, source.name, {theme().text, align::left}, px(12));
        Painter().label(line.rect, printable(source.path.parent_path().string()), small(theme().muted));
        if (line.clicked) shell.later([&shell, source] { shell.model.open(source); });
    }
}

void draw_drop_area(Shell& shell, Rect area) {
    const Painter painter;
    painter.outline(area, theme().border, px(1.5F), px(10));
    area = area.inset(px(18), 0);
    place_right(area, px(100));
    command_button(shell, "Open…", "Open…", Look::primary, px(100), icon::folder);
    place_right(area, px(88));
    command_button(shell, "Paste an input", "Paste", Look::plain, px(80));
    painter.label({area.min, area.point(1, 0.72F)}, "Drop or paste your input", large(theme().text));
    painter.label({area.point(0, 0.4F), area.max}, "The puzzle is recognised from the text.",
                  {theme().muted, align::left});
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
    const float card_height = std::clamp(area.height() - px(270), px(230), px(390));
    const float height = std::min(area.height() - px(24), card_height + px(200) + recent_height);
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
    draw_drop_area(shell, page.cut_top(px(76)));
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

    const bool toured = has_tour(puzzle);
    const float width = (buttons.width() - px(toured ? 12 : 6)) / (toured ? 3.0F : 2.0F);
    place_at(buttons);
    if (toured) {
        if (button("Tour", Look::primary, width - px(24))) shell.later([&shell, &puzzle] { open_tour(shell, puzzle); });
        tooltip("The rules and the methods, one picture at a time");
        ImGui::SameLine();
    }
    example = button("Small example", Look::plain, width + px(toured ? 24 : 0)) || example;
    ImGui::SameLine();
    if (button("Full size", Look::plain, width)) {
        const GeneratorOptions options{1, info.generator.size, std::string(info.generator.styles[0])};
        shell.later([&shell, &puzzle, options] { shell.model.generate(puzzle, options); });
    }
    tooltip("A generated input, like the official ones");
    if (example) shell.later([&shell, &puzzle] { shell.model.open_example(puzzle); });
    ImGui::PopID();
}

} // namespace searchlight::shell
