#include "app/shell/own_solver/program_panel.hpp"

#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/shell/own_solver/report_widgets.hpp"
#include "app/ui/icons.hpp"

namespace searchlight::shell {
namespace {

using events::CheckedLog;
using events::Ending;

void draw_status(Shell& shell, const CheckedLog& log) {
    const std::string count = counted(static_cast<std::int64_t>(log.events.size()), "event");
    if (!log.ended) {
        const bool runs = shell.model.feed.working() && shell.model.feed.file().empty();
        return text(fmt::format("{}: {} so far.", runs ? "Running" : "Reading", count), theme().current);
    }
    const Ending& ending = *log.text.ending;
    if (ending.kind == Ending::Kind::finished)
        return text(count + (shell.model.feed.file().empty() ? ", and exit status 0." : "."));
    const std::string line = ending.line > 0 ? fmt::format("line {}: ", grouped(ending.line)) : "";
    text(as_sentence(line + ending.cause), ending.kind == Ending::Kind::stopped ? theme().current : theme().cut);
    if (!log.events.empty()) hint(fmt::format("What came before is kept: {}.", count));

    // A crash's last lines are repeated here, since the Output tab stands at the first false claim, before them.
    constexpr std::size_t last_lines = 4;
    std::string tail;
    const std::size_t others = ending.kind == Ending::Kind::crashed ? log.others.size() : 0;
    for (std::size_t i = others - std::min(others, last_lines); i < others; ++i) {
        if (log.others[i].events_before + 1 >= log.events.size())
            tail += printable(log.text.line_at(log.others[i].offset).substr(0, 160)) + '\n';
    }
    if (!tail.empty()) draw_output(tail);
}

void draw_contradictions(const Frame& frame, const CheckedLog& log) {
    for (const events::Contradiction& found : log.contradictions) {
        Row line = row(found.title, !frame.solved && frame.position() == found.event + 1);
        tooltip(found.witness.caption.full);
        if (line.clicked) frame.act([step = found.event + 1](Session& open) { open.playback.go_to(step); });
        Painter().take_label(line.rect, "step " + grouped(found.event + 1), small(theme().accent, align::right), px(8));
        Painter().label(line.rect, fmt::format("{}  {}", icon::warning, found.title),
                        strong(found.is_fault ? theme().cut : theme().current));
    }
}

void draw_claims(Shell& shell, const CheckedLog& log) {
    const Frame frame = shell.scene.frame();
    const bool falls_short = log.unread > 0 || (log.is_whole() && !log.events.empty() && !log.correct());
    if (frame.states() != nullptr) {
        text(as_sentence(log.verdict()), log.unread > 0 ? theme().current : theme().text, Face::strong);
    } else if (log.claims_made > 0 || (falls_short && log.contradictions.empty())) {
        const Colour if_none_false = falls_short ? theme().current : theme().found;
        text(as_sentence(log.verdict()), log.false_claims.empty() ? if_none_false : theme().cut, Face::strong);
    }
    draw_contradictions(frame, log);
    if (log.correct() && shell.model.test.shows_failing_input()) {
        text(
            "Yet the test found its answer wrong on this input. The fault is in what it does not print, or these "
            "events are the other part's.",
            theme().current);
    }
    if (!log.false_claims.empty()) command_button(shell, "First false claim", "First false claim");
    if (log.false_claims.size() > 1) {
        same_line_if_fits(button_width("Next"));
        command_button(shell, "Next false claim", "Next");
    }
    if (log.unclaimed.count > 0) {
        const Sentence some = secret(counted(log.unclaimed.count, log.unclaimed.noun), "Some");
        text(frame.spoilers.text(some + " never claimed."), theme().cut, Face::strong);
    } else if (const Sentence& caption = log.unclaimed.shown.caption; !caption.full.empty()) {
        text(frame.spoilers.text(caption), log.unclaimed.shown.has_picture() ? theme().current : theme().text);
    }
    if (log.unclaimed.shown.has_picture()) {
        if (button("Show what is missing")) command("Last step").queue(shell);
        tooltip("It is drawn at the last step (End)");
    }
    if (log.left_out > 0) {
        const int other = 3 - frame.task.part;
        text(fmt::format("Part {0} has {1}; press {0} to check that.", other, counted(log.left_out, "event")),
             theme().current);
    }
    for (const std::string& remark : events::remarks_on(log, frame.task.part)) hint(remark);
    if (log.text.origin && log.text.origin->puzzle == frame.session.puzzle().info.name &&
        log.text.origin->task != frame.task) {
        caution(fmt::format("This is a trace of part {}, under other rules than those set here.",
                            log.text.origin->task.part));
    }
}

void draw_warnings(const CheckedLog& log) {
    constexpr std::size_t most_shown = 3;
    for (const Diagnostic& warning : log.warnings | std::views::take(most_shown))
        caution(fmt::format("Line {}: {}.", grouped(warning.line), warning.cause));
    if (const std::int64_t more = log.warning_count - std::int64_t{most_shown}; more > 0)
        hint(fmt::format("And {}; see Output.", counted(more, "more warning")));
}

void draw_read_options(Shell& shell) {
    const Frame frame = shell.scene.frame();
    events::ReadOptions options = shell.model.feed.read_options();
    std::vector<std::string> names{"", std::string(events::by_order), std::string(events::by_count)};
    if (frame.log != nullptr) names.insert(names.end(), frame.log->numbers.begin(), frame.log->numbers.end());
    if (std::ranges::count(names, options.colour) == 0) names.push_back(options.colour);
    std::vector<std::string> labels{"Automatic"};
    for (const std::string& name : names | std::views::drop(1)) labels.push_back(events::colour_label(name));
    heading("Colour by");
    const auto chosen = static_cast<int>(std::ranges::find(names, options.colour) - names.begin());
    if (const auto picked = dropdown("Colour by", {labels.begin(), labels.end()}, chosen))
        options.colour = names[*picked];

    if (frame.states() != nullptr && frame.log->claims->places.is_grid()) {
        heading("Fields of a state");
        if (const auto typed = value_box("Fields of a state", frame.log->states->fields(), -1)) {
            const auto roles = events::FieldRoles::parse(*typed);
            if (roles || trim(*typed).empty()) options.fields = roles ? std::optional(*roles) : std::nullopt;
            if (!roles && !trim(*typed).empty()) frame.notify(roles.error().cause, true);
        }
        hint("Write x, y, heading or _ for each. With none, the states are a graph. Leave it empty to go by the log.");
    } else if (!frame.places.open.empty() && (frame.log == nullptr || !frame.log->text.is_trace)) {
        heading("Cells are written as");
        const int order = options.order ? 1 + static_cast<int>(*options.order) : 0;
        if (const auto picked = segmented("Cell order", {"Auto", "x,y", "row,col"}, order))
            options.order = *picked == 0 ? std::nullopt : std::optional(static_cast<CellOrder>(*picked - 1));
    }
    if (options != shell.model.feed.read_options())
        shell.act([&shell, options](Session&) { shell.model.feed.set_read_options(options); });
}

} // namespace

void ProgramPanel::draw_snippets(Shell& shell) {
    if (const auto picked = dropdown("Language", {events::language_names.begin(), events::language_names.end()},
                                     static_cast<int>(language_)))
        language_ = static_cast<events::Language>(*picked);
    for (const SampleEvent& sample : shell.session().puzzle().info.sample_events) {
        const std::string statement = events::print_statement(sample, language_);
        const std::string kind(sample.line.substr(0, sample.line.find(' ')));
        gap(2);
        hint(capitalised(std::string(sample.where)) + ":");
        draw_output(statement);
        if (button("Copy the " + kind + " line", Look::plain, 0, icon::copy))
            shell.copy(statement, "the " + kind + " line");
    }
}

void ProgramPanel::draw(Shell& shell) {
    const CheckedLog* log = shell.scene.frame().log;
    if (const auto& file = shell.model.feed.file(); !file.empty())
        field("Log", file == "-" ? "standard input" : name_of_file(file));
    if (shell.model.feed.shows_branch()) {
        text("This is one way through the search, by itself.", theme().current);
        return command_button(shell, "Only the way to the selection", "Back to the whole search", Look::plain, 0,
                              icon::undo);
    }
    if (log == nullptr) return;
    if (!log->is_blank()) {
        draw_status(shell, *log);
        draw_claims(shell, *log);
        draw_warnings(*log);
    }
    if (log->events.empty() && log->left_out == 0) {
        gap();
        text(log->is_blank()
                 ? "Run your program here. In Python it needs no change; in any other language it prints its steps."
             : log->ended ? "There are no events. Add these lines, with your own variables' names."
                          : "No events yet. It needs lines like these.");
        return draw_snippets(shell);
    }
    const bool has_options = shell.scene.frame().places.count > 0;
    if (has_options && fold_button("How it is read", reading_open_)) draw_read_options(shell);
    if (log->text.is_trace) return;
    if (has_options && !reading_open_) same_line_if_fits(button_width("Lines to add", icon::down));
    if (fold_button("Lines to add", snippets_open_)) draw_snippets(shell);
}

} // namespace searchlight::shell
