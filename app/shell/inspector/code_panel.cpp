#include "app/shell/inspector/code_panel.hpp"

#include <fmt/format.h>

#include <optional>

#include "app/ui/widgets.hpp"

namespace searchlight::shell {
namespace {

constexpr float line_height = 16;

// At speed a line glows by how often it runs, since lighting one each frame would flash.
float next_glow(float glow, bool is_lit, bool fast) {
    const float target = is_lit ? 1 : 0;
    return fast ? std::lerp(glow, target, std::min(1.0F, 2 * ImGui::GetIO().DeltaTime)) : target;
}

// A row of code, with a gutter for its number or its breakpoint.
struct CodeRow {
    int number = 0; // from 1
    std::string_view text;
    float glow = 0;
    std::optional<Breakpoint> breakpoint; // none if the search cannot stop there
    bool is_muted = false;
    float size = body_text;
    float gutter = 12;

    Rect draw(const Frame& frame) const {
        const Painter painter;
        const Row line = row(fmt::format("Line {}", number), false, px(line_height));
        painter.fill(line.rect.inset(-px(5), 0), fade(theme().current, 0.24F * glow), px(4));
        const auto& breakpoints = frame.session.playback.breakpoints();
        const auto set = std::ranges::find_if(
            breakpoints, [&](const Breakpoint& other) { return breakpoint && other.same_as(*breakpoint); });
        const Vec edge = line.rect.point(0, 0.5F) + Vec{px(gutter), 0};
        if (set != breakpoints.end() || (breakpoint && ImGui::IsItemHovered())) {
            painter.disc(edge - Vec{px(6), 0}, px(4.5F),
                         fade(theme().cut, set != breakpoints.end() && set->enabled ? 1 : 0.4F));
        } else {
            painter.text(edge, std::to_string(number), {fade(theme().muted, 0.7F), align::right, px(11), Face::mono});
        }
        const TextStyle mono{is_muted ? theme().muted : theme().text, align::left, px(size), Face::mono};
        const std::string shown = elided(text, line.rect.width() - px(gutter + 6), mono);
        painter.text(edge + Vec{px(8), 0}, shown, mono);
        const char* offer = !breakpoint                ? ""
                            : set == breakpoints.end() ? "Click to break on this line"
                                                       : "Click to remove the breakpoint";
        if (shown != text || breakpoint) tooltip(shown != text ? trim(text) : offer);
        if (breakpoint && line.clicked)
            frame.act([here = *breakpoint](Session& open) { open.playback.toggle_breakpoint(here); });
        return line.rect;
    }
};

} // namespace

float CodePanel::whole_height(const Frame& frame) const {
    const std::size_t lines = frame.run != nullptr ? frame.run->search().info().code.size() : glow_.size();
    return std::round(px(line_height)) * static_cast<float>(lines) + px(8);
}

void CodePanel::draw(const Frame& frame, Rect area) {
    // The line is scrolled to again after anything that may have left it out of view.
    if (std::exchange(height_, area.height()) != area.height() || frame.run == nullptr) followed_ = -1;
    if (frame.run == nullptr) return;
    const bool fast = !frame.readable();
    const SearchInfo& info = frame.run->search().info();
    const int lit = frame.solved || frame.run->position() == 0 ? -1 : info.line_of(frame.run->step().kind);
    glow_.resize(info.code.size());
    const float width = room_across();
    const float size = width > px(284) ? body_text : width > px(225) ? small_text : 12;
    for (int number = 0; number < std::ssize(info.code); ++number) {
        const CodeLine& code = info.code[number];
        glow_[number] = next_glow(glow_[number], number == lit, fast);
        const bool breakable = !code.kinds.empty() && frame.side == 0; // breakpoints follow the first run
        const Rect line =
            CodeRow{number + 1,         code.text,
                    glow_[number],      breakable ? std::optional(Breakpoint::at_line(number)) : std::nullopt,
                    code.kinds.empty(), size}
                .draw(frame);
        if (number == lit && lit != followed_ && !fast && !area.inset(0, px(8)).contains(line.centre()))
            ImGui::SetScrollHereY();
    }
    followed_ = fast ? -1 : lit;
}

const SourceFile* SourcePanel::follow(const Frame& frame, SourceWalk& walk) {
    if (frame.run == nullptr || !frame.algorithm_run.is_log()) return nullptr;
    if (std::exchange(revision_, frame.search_revision) != frame.search_revision) name_.clear();
    const SourceLine at = frame.run->position() > 0 ? frame.run->search().source_of(frame.run->step()) : SourceLine();
    const bool is_known = !at.file.empty() && walk.file(at.file) != nullptr;
    // At speed the file stays, since a change in every frame would flash.
    if (is_known && (frame.readable() || name_.empty())) name_ = at.file;
    lit_ = is_known && at.file == name_ ? at.number : 0;
    return name_.empty() ? nullptr : walk.file(name_);
}

void SourcePanel::draw(const Frame& frame, const SourceFile& file, Rect area) {
    const float height = std::round(px(line_height));
    const int count = static_cast<int>(file.lines.size());
    const int visible = std::max(1, static_cast<int>(area.height() / height));
    const float top = ImGui::GetCursorPosY();
    const bool fast = !frame.readable();
    if (const Followed now{name_, lit_, visible}; !fast && lit_ > 0 && std::exchange(followed_, now) != now) {
        const float above = static_cast<float>(lit_ - 1) * height - ImGui::GetScrollY();
        if (above < height || above > area.height() - 3 * height)
            ImGui::SetScrollY(static_cast<float>(std::max(0, lit_ - visible / 2 - 1)) * height);
    }
    glow_.resize(file.lines.size() + 1);
    const int first = std::clamp(static_cast<int>(ImGui::GetScrollY() / height), 0, count - 1);
    ImGui::SetCursorPosY(top + static_cast<float>(first) * height);
    for (int number = first + 1; number <= std::min(count, first + visible + 2); ++number) {
        // Half the indentation leaves more of a long line in view.
        std::string_view text = file.lines[number - 1];
        const std::size_t indent = text.find_first_not_of(' ');
        text.remove_prefix(indent == std::string_view::npos ? 0 : indent / 2);
        glow_[number] = next_glow(glow_[number], number == lit_, fast);
        const bool is_remark = trim(text).empty() || trim(text).starts_with("# ") || trim(text).starts_with("//");
        const auto breakpoint = is_remark ? std::nullopt : std::optional(Breakpoint::at_source({name_, number}));
        CodeRow{number,     text.substr(0, 400),         glow_[number], breakpoint, is_remark,
                small_text, count < 1000 ? 20.0F : 28.0F}
            .draw(frame);
    }
    ImGui::SetCursorPosY(top + static_cast<float>(count) * height);
    ImGui::Dummy({1, 1});
}

} // namespace searchlight::shell
