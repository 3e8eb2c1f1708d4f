#include "app/shell/player/player_bar.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/lesson/lesson_cards.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/recorder.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

void go_to(Shell& shell, std::int64_t position) {
    shell.act([position](Session& open) {
        open.set_mode(Mode::watch);
        open.playback.go_to(position);
    });
}

void draw_buttons(Shell& shell, Rect area) {
    const Playback& playback = shell.session().playback;
    const bool backwards = playback.motion() == Playback::Motion::back;
    const bool forwards = (playback.playing() && !backwards) || playback.animating_result();
    const auto add = [&](std::string_view name, const char* glyph, Look look = Look::quiet) {
        command_icon(shell, name, glyph, look);
        ImGui::SameLine(0, px(1));
    };
    place_at(area);
    add("First step", icon::first);
    add("Previous find", icon::find_back);
    add("Step back", icon::step_back);
    add("Play backwards", backwards ? icon::pause : icon::backward);
    add("Play or pause", forwards ? icon::pause : icon::play, Look::primary);
    add("Step on", icon::step_on);
    add("Next find", icon::find_on);
    add("Last step", icon::last);
    add("Show the solved picture", icon::flag, playback.solved() ? Look::plain : Look::quiet);
}

void draw_speed(Shell& shell, Rect area) {
    const Playback& playback = shell.session().playback;
    const double decades = std::log10(Playback::fastest);
    const double speed = playback.speed();
    const std::string figure = speed >= Playback::fastest
                                   ? "Top speed"
                                   : abbreviated(std::round(speed)) + (speed < 1.5 ? " step/s" : " steps/s");
    Rect top = area.cut_top(area.height() / 2);
    {
        const Canvas fit("Fit into 20 seconds", top.cut_right(px(32)));
        fit.text(fit.area.point(1, 0.5F), "auto",
                 small(playback.fitted() ? theme().accent
                       : fit.hovered     ? theme().text
                                         : theme().done,
                       align::right));
        if (fit.hovered) show_tooltip("Fit the search into about 20 seconds");
        if (fit.clicked) command("Fit into 20 seconds").queue(shell);
    }
    Painter().text(top.point(0, 0.5F), figure, small(theme().muted));
    ImGui::SetCursorScreenPos(area.min);
    if (const auto slide = slider("Speed", std::log10(speed) / decades, area.width())) {
        shell.act(
            [wanted = std::pow(10, slide->fraction * decades)](Session& open) { open.playback.set_speed(wanted); });
    }
    tooltip("Speed (Up, Down)");
}

// The counter counts steps, or work if two algorithms are compared.
void draw_counter(Shell& shell, Rect& area) {
    const Playback& playback = shell.session().playback;
    const bool compared = playback.runs().size() > 1;
    const std::string_view unit = shell.session().puzzle().info.work_unit;
    const std::int64_t total = compared ? playback.total_work() : playback.total();
    // The box is as wide as the widest digits need, so that the timeline keeps its width.
    std::string widest = grouped(std::max<std::int64_t>(total, 99'999));
    std::ranges::replace_if(widest, is_digit, '0');
    const bool complete = std::ranges::all_of(
        playback.runs(), [](const auto& run) { return run->index() != nullptr && run->index()->complete(); });
    const std::string of = complete ? "of " : "of at least ";
    const std::string below = compared ? "\n" + std::string(unit) : "";
    const TextStyle style = small(theme().muted);
    const Rect label = area.cut_right(measure(of + widest + below, style).x + px(14));
    Painter().text(label.point(0, 0.5F) + Vec{px(7), 0}, of + grouped(total) + below, style);

    const Rect box = area.cut_right(measure(widest).x + px(20));
    place_at(box);
    const auto typed =
        value_box(compared ? "Work" : "Step", grouped(compared ? playback.work() : playback.position()), box.width());
    tooltip(compared ? fmt::format("Type a number of {}", unit) : "Type a step");
    if (!typed) return;
    const auto number = parse_number(trim(*typed));
    if (!number)
        return shell.scene.frame().notify(compared ? "work is a whole number" : "a step is a whole number", true);
    if (!compared) return go_to(shell, *number);
    shell.act([number](Session& open) {
        open.set_mode(Mode::watch);
        open.playback.go_to_work(*number);
    });
}

// Paints a mark for each pixel that holds finds, taller where there are more.
template <class ToPixel>
void paint_finds(const Canvas& canvas, Rect strip, const Index& index, const ToPixel& x_of) {
    std::vector<double> columns(static_cast<std::size_t>(strip.width()) + 1);
    for (std::size_t i = 0; i < index.finds.size(); ++i) {
        if (index.finds[i] == 0) continue;
        const std::int64_t before = static_cast<std::int64_t>(i) * index.stretch;
        const float left = std::max(x_of(static_cast<double>(before + 1)) - strip.min.x, 0.0F);
        const float right = std::min(x_of(static_cast<double>(before + index.stretch)) - strip.min.x, strip.width());
        if (right < left) continue;
        for (auto column = static_cast<std::size_t>(left); column <= static_cast<std::size_t>(right); ++column) {
            columns[column] += index.finds[i];
        }
    }
    const double most = std::ranges::max(columns);
    for (double& column : columns)
        column = column == 0 ? 0 : std::round(strip.height() * (0.35 + 0.65 * column / most));
    // Neighbours of one height are one rectangle.
    for (auto first = columns.begin(), end = first; first != columns.end(); first = end) {
        end = std::find_if(first, columns.end(), [&](double height) { return height != *first; });
        if (*first == 0) continue;
        const float x = strip.min.x + static_cast<float>(first - columns.begin());
        const float width = static_cast<float>(end - first - 1) + std::round(px(1.4F));
        canvas.fill({{x, std::round(strip.max.y) - static_cast<float>(*first)}, {x + width, strip.max.y}},
                    theme().found);
    }
}

// Paints a mark for each pixel that holds a false claim, and a pointer at the first.
template <class ToPixel>
void paint_false_claims(const Canvas& canvas, Rect bar, const events::CheckedLog& log, const ToPixel& x_of) {
    const auto& claims = log.false_claims;
    const auto x_at = [&](std::size_t index) { return x_of(claims[index].event + 1.0); };
    const auto first_from = [&](float x) {
        return claims.count_while([&](std::size_t index) { return x_at(index) < x; });
    };
    for (std::size_t index = first_from(bar.min.x); index < claims.size() && x_at(index) <= bar.max.x;) {
        const float x = std::floor(x_at(index));
        Rect mark{{x, bar.min.y}, {x + std::round(px(2)), bar.max.y}};
        canvas.fill(mark.cut_bottom(px(4)), theme().cut);
        canvas.fill(mark, fade(theme().cut, 0.3F));
        if (index == 0) canvas.arrowhead({x + px(1), bar.min.y}, {0, 1}, px(9), theme().cut);
        index = first_from(x + std::round(px(2)));
    }
}

// Draws a numbered flag for each bookmark of this search.
template <class ToPixel>
void draw_bookmark_flags(Shell& shell, Rect bar, const ToPixel& x_of) {
    const BookmarkList& list = shell.model.lesson.bookmarks;
    const auto total = shell.session().playback.total();
    std::vector<std::pair<float, std::size_t>> positions; // and the bookmark's index
    for (std::size_t index = 0; index < list.all().size(); ++index) {
        const Bookmark& bookmark = list.all()[index];
        if (!is_of_this_search(bookmark, shell.session())) continue;
        const float x = std::round(x_of(static_cast<double>(std::min(bookmark.moment.step.value_or(total), total))));
        if (x >= bar.min.x - 1 && x <= bar.max.x + 1) positions.emplace_back(x, index);
    }
    std::ranges::sort(positions);
    // Flags that are close stand side by side, and leave room for those to come.
    const Vec size{px(list.all().size() < 100 ? 18 : 24), px(13)};
    float left = bar.min.x - size.x - 1;
    for (auto to_come = static_cast<float>(positions.size()); const auto& [x, index] : positions) {
        const Bookmark& bookmark = list.all()[index];
        left = std::min(std::max(x - size.x / 2, left + size.x + 1), bar.max.x - to_come-- * (size.x + 1));
        const Rect place = Rect::at({left, bar.min.y - px(11)}, size);
        const std::string number = std::to_string(index + 1);
        const TextStyle style{text_colour_on(theme().accent), align::centre, px(11), Face::strong};
        Painter().fill({{x - px(1), place.min.y}, {x + px(1), bar.max.y}}, theme().accent);
        if (left < bar.min.x - px(1)) continue;
        const Canvas flag(("Flag " + number).c_str(), place);
        flag.fill(place, flag.hovered || index == list.current() ? theme().text : theme().accent, px(2));
        flag.text(place.centre(), number, style);
        if (flag.hovered) show_tooltip(bookmark.annotation.title);
        if (flag.clicked) shell.later([&shell, index] { shell.model.lesson.go_to_bookmark(index); });
    }
}

// Cuts the picture's tools from the right of the strip.
void draw_tools(Shell& shell, const Frame& frame, Rect& strip) {
    command_icon(shell, strip, "Export picture or animation…", icon::video);
    command_icon(shell, strip, "Fit the view", icon::fit);
    place_right(strip, button_width("Layers", icon::up) + px(2));
    if (button("Layers", Look::quiet, 0, icon::up)) ImGui::OpenPopup("layers");
    if (ImGui::IsPopupOpen("layers")) {
        ImGui::SetNextWindowPos(last_item().point(1, 0) - Vec{0, px(4)}, ImGuiCond_Always, {1, 1});
        ImGui::SetNextWindowSize({px(270), 0});
    }
    if (ImGui::BeginPopup("layers")) {
        shell.scene.view().layers(frame);
        end_popup();
    }
    const std::string_view result = shell.scene.view().traits.result_animation;
    if (frame.mode == Mode::watch && !result.empty() && !frame.algorithm_run.is_log() && !frame.spoilers.hidden()) {
        place_right(strip, button_width(result, icon::play) + px(2));
        command_button(shell, "Animate the result", result, Look::quiet, 0, icon::play);
    }
    strip.cut_right(px(8));
}

} // namespace

void PlayerBar::draw(Shell& shell, Rect area) {
    const Region region("player bar", area, Region::Kind::fixed, {0, 0});
    const Frame frame = shell.scene.frame();
    area = area.inset(px(12), px(4));
    Rect line = area.cut_top(px(32));
    draw_tools(shell, frame, line);
    std::string words = frame.is_compared() ? comparison_text(frame) : caption_text(frame, shell.scene.view());
    float start = line.min.x;
    if (const std::string& remark = frame.session.playback.remark(); !remark.empty()) {
        start = Painter().text(line.point(0, 0.5F), remark, {theme().current, align::left}).max.x + px(10);
    }
    TextStyle style{theme().text, align::left};
    if (measure(words, style).x > line.max.x - start) {
        style = small(theme().text).wrapped(line.max.x - start);
        words = elided(words, 1.85F * style.wrap, style);
    }
    Painter().text({start, line.centre().y}, words, style);

    draw_buttons(shell, area.cut_left(9 * (ImGui::GetFrameHeight() + px(1)) + px(8)));
    draw_speed(shell, area.cut_right(px(124)));
    area.cut_right(px(6));
    draw_counter(shell, area);
    area.cut_right(px(10));
    if (area.width() > px(30)) draw_timeline(shell, area);
}

void PlayerBar::draw_timeline(Shell& shell, Rect area) {
    const Playback& playback = shell.session().playback;
    if (std::exchange(revision_, shell.session().search_revision()) != shell.session().search_revision()) {
        from_ = 0;
        to_ = 1;
    }
    const Canvas canvas("Timeline", area);
    Rect bar = area.inset(px(5), px(2));
    const Rect above = bar.cut_top(px(9));
    canvas.fill(bar, theme().raised, px(4));
    if (playback.total() == 0) return;

    const std::vector<std::int64_t> lengths = playback.outline().phase_lengths;
    const Pace pace = pace_by_phase(lengths);
    const double under_mouse =
        std::lerp(from_, to_, std::clamp((canvas.mouse.x - bar.min.x) / bar.width(), 0.0F, 1.0F));
    const double narrowest = std::min(1.0, 20.0 / static_cast<double>(playback.total()));
    const double span = std::clamp((to_ - from_) * std::pow(0.7, canvas.wheel), narrowest, 1.0);
    if (canvas.wheel != 0) from_ = under_mouse - (under_mouse - from_) * span / (to_ - from_);
    if (canvas.panning) from_ -= ImGui::GetIO().MouseDelta.x / bar.width() * span;
    const double cursor = pace.fraction_at(static_cast<double>(playback.position()));
    if (playback.playing() && (cursor < from_ || cursor > from_ + span)) from_ = cursor - span / 2;
    from_ = std::clamp(from_, 0.0, 1 - span);
    to_ = from_ + span;
    const auto x_of = [&](double position) {
        return bar.point(static_cast<float>(std::clamp((pace.fraction_at(position) - from_) / span, -0.1, 1.1)), 0).x;
    };

    const float now = x_of(static_cast<double>(playback.position()));
    if (!playback.solved() && now > bar.min.x)
        canvas.fill({bar.min, {std::min(now, bar.max.x), bar.max.y}}, fade(theme().accent, 0.3F), px(4));
    const auto& phases = playback.first_run()->search()->info().phases;
    const events::CheckedLog* log = playback.log();
    // The marks of false claims would run through the titles.
    const bool has_false_claims = log != nullptr && !log->false_claims.empty();
    double start = 0;
    for (std::size_t phase = 0; phase < lengths.size(); ++phase) {
        if (lengths[phase] == 0) continue;
        const float left = std::max(x_of(start), bar.min.x);
        if (left > bar.min.x)
            canvas.fill({{std::round(left), bar.min.y}, {std::round(left) + px(2), bar.max.y}}, theme().panel);
        start += static_cast<double>(lengths[phase]);
        const float width = std::min(x_of(start), bar.max.x) - left;
        const TextStyle style{theme().muted, align::centre, px(small_text)};
        const std::string title = phase < phases.size() ? std::string(phases[phase].title)
                                                        : fmt::format("{} alone", playback.runs()[1]->algorithm().name);
        if (width > px(34) && !(has_false_claims && phase < phases.size())) {
            canvas.text({left + width / 2, bar.centre().y}, elided(title, width - px(8), style), style);
        }
    }
    paint_finds(canvas, {above.min, above.max - Vec{0, px(1)}}, *playback.first_run()->index(), x_of);
    if (has_false_claims) paint_false_claims(canvas, bar, *log, x_of);
    if (span < 1) {
        canvas.fill(
            {bar.point(static_cast<float>(from_), 1), bar.point(static_cast<float>(to_), 1) + Vec{px(3), px(2)}},
            theme().accent);
    }
    draw_bookmark_flags(shell, bar, x_of);
    if (!playback.solved())
        canvas.fill(Rect::around({now, bar.centre().y}, {px(4), bar.height() + px(4)}), theme().text, px(2));

    const std::int64_t pointed = std::llround(pace.position_at(under_mouse));
    if (canvas.held) go_to(shell, pointed);
    if (canvas.hovered && !canvas.held && playback.runs().size() == 1) show_tooltip("Step " + grouped(pointed));
}

} // namespace searchlight::shell
