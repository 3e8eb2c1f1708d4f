#include "app/shell/commands.hpp"

#include <stdexcept>

#include "app/shell/captions.hpp"
#include "app/shell/dialogs.hpp"
#include "app/shell/export/export_dialogs.hpp"
#include "app/shell/file_dialogs.hpp"
#include "app/shell/help.hpp"
#include "app/shell/lesson/lesson_dialogs.hpp"

namespace searchlight::shell {
namespace {

using enum PlayDirection;

constexpr std::optional<Chord> no_key;
constexpr Chord plain(int key) { return {key}; }
constexpr Chord shift(int key) { return {key, false, true}; }
constexpr Chord ctrl(int key) { return {key, true, false}; }
constexpr Chord ctrl_shift(int key) { return {key, true, true}; }

bool is_open(const Shell& s) { return s.model.session() != nullptr; }
bool has_puzzle(const Shell& s) { return is_open(s) && !lacks_puzzle(s.session()); }
bool shows_map(const Shell& s) { return is_open(s) && !s.session().places().open.empty(); }
bool shows_grid(const Shell& s) { return is_open(s) && s.session().puzzle().info.name == grid_name; }
bool takes_events(const Shell& s) { return is_open(s) && s.session().puzzle().claims != nullptr; }
bool watches_log(const Shell& s) { return is_open(s) && shows_log(s.session()); }
bool can_compare(const Shell& s) { return has_puzzle(s) && !shows_recording(s.session()); }
// A recording holds the program's values, and never leaves the window.
bool can_export(const Shell& s) {
    return is_open(s) && !shows_recording(s.session()) &&
           (!watches_log(s) || s.session().playback.first_run()->total() > 0);
}
bool has_selection(const Shell& s) { return is_open(s) && !s.session().selection().empty(); }
bool has_place(const Shell& s) { return is_open(s) && s.session().selection().place != nowhere; }
bool has_breakpoints(const Shell& s) { return is_open(s) && !s.session().playback.breakpoints().empty(); }
BookmarkList& bookmarks(const Shell& s) { return s.model.lesson.bookmarks; }
Prediction& prediction(const Shell& s) { return s.model.lesson.prediction; }
bool has_bookmarks(const Shell& s) { return !bookmarks(s).all().empty(); }
bool watches_algorithm(const Shell& s) { return is_open(s) && !watches_log(s) && s.session().mode() == Mode::watch; }
bool is_asking(const Shell& s) { return prediction(s).stage() == Prediction::Stage::asking; }

Session& session(Shell& s) { return *s.model.session(); }

// Moving through the search is watching it, whatever the mode was.
Playback& watch(Shell& s) {
    session(s).set_mode(Mode::watch);
    return session(s).playback;
}

EventFeed& watch_feed(Shell& s) {
    watch(s);
    return s.model.feed;
}

void toggle_play(Shell& s, PlayDirection direction) {
    Playback& playback = session(s).playback;
    const bool stops = direction == forward ? playback.playing() || playback.animating_result()
                                            : playback.motion() == Playback::Motion::back;
    stops ? playback.pause() : watch(s).play(direction);
}

void scale_speed(Shell& s, double factor) { session(s).playback.set_speed(session(s).playback.speed() * factor); }

void zoom(Shell& s, double by) {
    double& value = s.model.settings.zoom;
    value = std::clamp(std::round((value + by) * 10) / 10, Settings::least_zoom, Settings::most_zoom);
}

void paste(Shell& s) {
    std::string text = s.gui.clipboard.get();
    if (takes_work(s)) {
        s.model.box.set_text(std::move(text));
        return s.model.box.judge();
    }
    s.model.open(InputSource::named("Pasted text", std::move(text)));
}

void toggle_compare(Shell& s) {
    Session& open = session(s);
    open.set_mode(Mode::watch);
    if (!open.compared().empty()) return s.model.report(open.set_compared(""));
    for (const AlgorithmInfo& algorithm : open.puzzle().info.algorithms) {
        if ((algorithm.name != open.algorithm() || shows_log(open)) && open.set_compared(algorithm.name)) return;
    }
}

void add_bookmark(Shell& s) {
    if (s.session().mode() == Mode::edit) session(s).set_mode(Mode::watch);
    if (!watches_algorithm(s))
        return s.model.notify("a bookmark holds a moment of one of the algorithms under Watch", true);
    const Frame frame = s.scene.frame();
    // The frame still shows the solved picture until a step that was asked for has arrived.
    const std::string_view phase = frame.solved ? "The search" : phase_of(frame).title;
    s.model.lesson.add_bookmark(s.view_state(),
                                std::string(s.session().playback.solved() ? "The solved picture" : phase));
}

// A clicker has only these two keys, so they also give away a prediction's answer, and step if there are no bookmarks.
template <bool after>
void on_page_key(Shell& s) {
    if (after && is_asking(s)) return prediction(s).answer(nowhere);
    if (!has_bookmarks(s)) return watch(s).step(after ? forward : back);
    if (const auto index = bookmarks(s).neighbour(after)) return s.model.lesson.go_to_bookmark(*index);
    if (s.model.lesson.shown_bookmark() == nullptr) return s.model.lesson.go_to_bookmark(*bookmarks(s).current());
    if (!s.presentation.on()) s.model.notify(after ? "That was the last bookmark" : "This is the first bookmark");
}

template <bool after>
bool takes_page_key(const Shell& s) {
    return has_bookmarks(s) || (s.presentation.on() && is_open(s)) || (after && is_asking(s));
}

template <Mode mode>
Command mode_command(std::string_view name, Chord chord) {
    return {
        "View",
        name,
        chord,
        [](Shell& s) { session(s).set_mode(mode); },
        [](const Shell& s) { return has_puzzle(s) && (mode != Mode::play || s.scene.view().traits.playable_by_hand); },
        [](const Shell& s) { return s.session().mode() == mode; }};
}

void watch_search(Shell& s) {
    session(s).set_mode(Mode::watch);
    s.model.feed.set_shown(false);
}

void visit_own_solver(Shell& s) {
    s.model.box.visit();
    if (s.session().mode() != Mode::watch) s.focus_solver_box();
}

// Goes to one report of My solver.
template <Mode mode>
void recall(Shell& s) {
    s.model.box.recall(mode);
    if (mode != Mode::watch || !s.model.feed.log()->has_events()) s.focus_solver_box();
}

bool can_run(const Shell& s) {
    if (!is_open(s) || !is_at_own_solver(s.session()) || s.model.test.working()) return false;
    const bool reads_log = s.session().mode() == Mode::watch && !s.model.feed.file().empty();
    return reads_log ? s.model.feed.file() != "-" : !trim(s.model.box.text()).empty();
}

template <Panel panel>
Command panel_command(std::string_view name, Chord chord) {
    return {"View",  name,
            chord,   [](Shell& s) { s.panels.toggle(panel); },
            nullptr, [](const Shell& s) { return s.panels.is_open(panel); }};
}

void ask_for_log(Shell& s) {
    ask_for_file(s, {"Open a log of events", "", [&s](const auto& path) { s.model.feed.open_log(path); }});
}

template <bool Settings::* member>
Command switch_command(std::string_view name, Chord chord) {
    return {"View",  name,
            chord,   [](Shell& s) { s.model.settings.*member = !(s.model.settings.*member); },
            nullptr, [](const Shell& s) { return s.model.settings.*member; }};
}

template <int part>
Command part_command(std::string_view name) {
    return {"Search",          name,
            plain('0' + part), [](Shell& s) { session(s).set_part(part); },
            has_puzzle,        [](const Shell& s) { return s.session().task().part == part; }};
}

Command group(Command first) {
    first.starts_group = true;
    return first;
}

std::vector<Command> make_commands() {
    return {
        {"File", "Open…", ctrl('O'), ask_to_open},
        {"File", "Paste an input", ctrl('V'), paste},
        {"File", "Generate an input…", ctrl('G'), [](Shell& s) { s.show(generate_dialog(s)); }},
        {"File", "Read the map as a grid", no_key,
         [](Shell& s) { s.model.read_again_as(shows_grid(s) ? nullptr : find_puzzle(s.model.puzzles(), grid_name)); },
         shows_map, shows_grid},
        {"File", "Open a log of events…", no_key, ask_for_log, takes_events},
        group({"File", "Save input as…", ctrl('S'), ask_to_save_input, has_puzzle}),
        {"File", "Save workspace…", ctrl_shift('S'), [](Shell& s) { s.show(workspace_dialog(s)); },
         [](const Shell& s) { return has_puzzle(s) || has_bookmarks(s); }},
        group({"File", "Export picture or animation…", ctrl('E'), [](Shell& s) { s.show(picture_dialog(s)); },
               can_export}),
        {"File", "Export trace…", no_key, ask_to_save_trace, can_export},
        {"File", "Export table as CSV…", no_key, ask_to_save_table,
         [](const Shell& s) { return is_open(s) && s.scene.view().traits.has_table; }},
        {"File", "Save the log of events…", no_key, ask_to_save_log,
         [](const Shell& s) { return is_open(s) && s.model.feed.log()->has_events(); }},
        group({"File", "Close", ctrl('W'), [](Shell& s) { s.model.close(); }, is_open}),
        {"File", "Quit", ctrl('Q'), [](Shell& s) { s.model.quit(); }},

        {"Edit", "Undo", ctrl('Z'), [](Shell& s) { s.model.lesson.undo(); },
         [](const Shell& s) { return s.model.lesson.can_undo(); }},
        {"Edit", "Redo", ctrl_shift('Z'), [](Shell& s) { s.model.lesson.redo(); },
         [](const Shell& s) { return s.model.lesson.can_redo(); }},
        group({"Edit", "Copy the input", no_key, [](Shell& s) { s.copy(s.session().input()->text(), "the input"); },
               has_puzzle}),
        {"Edit", "Reset the parameters", no_key, [](Shell& s) { session(s).reset_parameters(); },
         [](const Shell& s) { return is_open(s) && s.session().overrides() != Overrides(); }},
        {"Edit", "Clear the selection", plain(key::escape), [](Shell& s) { session(s).select({}); }, has_selection},

        {"Search", "Play or pause", plain(' '), [](Shell& s) { toggle_play(s, forward); }, is_open},
        {"Search", "Play backwards", shift(' '), [](Shell& s) { toggle_play(s, back); }, is_open},
        {"Search", "Step on", plain(key::right), [](Shell& s) { watch(s).step(forward); }, is_open},
        {"Search", "Step back", plain(key::left), [](Shell& s) { watch(s).step(back); }, is_open},
        {"Search", "Next item", shift(key::right), [](Shell& s) { watch(s).jump_to_item(forward); }, is_open},
        {"Search", "Previous item", shift(key::left), [](Shell& s) { watch(s).jump_to_item(back); }, is_open},
        {"Search", "Next find", plain('N'), [](Shell& s) { watch(s).jump_to_find(forward); }, is_open},
        {"Search", "Previous find", shift('N'), [](Shell& s) { watch(s).jump_to_find(back); }, is_open},
        {"Search", "First step", plain(key::home), [](Shell& s) { watch(s).go_to(0); }, is_open},
        {"Search", "Last step", plain(key::end), [](Shell& s) { watch(s).go_to(never); }, is_open},
        {"Search", "Show the solved picture", plain('S'), [](Shell& s) { watch(s).show_solved(); }, is_open},
        {"Search", "Animate the result", plain('A'), [](Shell& s) { watch(s).animate_result(); }, is_open},
        group({"Search", "Faster", plain(key::up), [](Shell& s) { scale_speed(s, 2); }, is_open}),
        {"Search", "Slower", plain(key::down), [](Shell& s) { scale_speed(s, 0.5); }, is_open},
        {"Search", "Fit into 20 seconds", no_key, [](Shell& s) { session(s).playback.set_speed({}); }, is_open,
         [](const Shell& s) { return s.session().playback.fitted(); }},
        group({"Search", "Go to the step that found it", plain('G'),
               [](Shell& s) {
                   const Selection selection = s.session().selection();
                   watch(s).jump_to_discovery(selection);
                   session(s).select(selection);
               },
               has_selection}),
        {"Search", "Only the way to the selection", plain('W'), [](Shell& s) { s.model.feed.toggle_branch(); },
         [](const Shell& s) {
             return watches_log(s) && (s.model.feed.shows_branch() || s.model.feed.can_show_branch());
         },
         [](const Shell& s) { return s.model.feed.shows_branch(); }},
        {"Search", "Break at the selection", ctrl('B'),
         [](Shell& s) { session(s).playback.toggle_breakpoint(Breakpoint::at_place(s.session().selection().place)); },
         has_place},
        {"Search", "Next breakpoint", plain('B'), [](Shell& s) { watch(s).jump_to_breakpoint(forward); },
         has_breakpoints},
        {"Search", "Previous breakpoint", shift('B'), [](Shell& s) { watch(s).jump_to_breakpoint(back); },
         has_breakpoints},
        group({"Search", "First false claim", plain('X'), [](Shell& s) { watch_feed(s).jump_to_first_false_claim(); },
               watches_log}),
        {"Search", "Next false claim", shift('X'), [](Shell& s) { watch_feed(s).jump_to_next_false_claim(); },
         watches_log},
        {"Search", "Run my program", ctrl(key::enter), [](Shell& s) { s.model.box.run(); }, can_run},
        group(part_command<1>("Part 1")),
        part_command<2>("Part 2"),
        {"Search", "Compare two algorithms", plain('C'), toggle_compare, can_compare,
         [](const Shell& s) { return !s.session().compared().empty(); }},
        {"Search", "Stop working", ctrl('.'), [](Shell& s) { s.model.stop_work(); },
         [](const Shell& s) { return s.model.working(); }},

        {"View", "Watch the search", ctrl('1'), watch_search, has_puzzle, watches_algorithm},
        {"View", "My solver", ctrl('2'), visit_own_solver, is_open,
         [](const Shell& s) { return is_at_own_solver(s.session()); }},
        mode_command<Mode::edit>("Edit the input", ctrl('5')),
        mode_command<Mode::play>("Play by hand", ctrl('4')),
        group({"View", "My work", ctrl('3'), recall<Mode::check>,
               [](const Shell& s) { return is_open(s) && !s.session().puzzle().info.work_help.empty(); }}),
        {"View", "Test my program", ctrl('6'), recall<Mode::test>,
         [](const Shell& s) { return is_open(s) && s.session().puzzle().testing != nullptr; }},
        {"View", "Step through my program", ctrl('7'), recall<Mode::watch>, takes_events},
        group({"View", "Fit the view", plain('F'),
               [](Shell& s) {
                   for (std::size_t side = 0; side < s.scene.sides(); ++side) s.scene.view(side).fit();
               },
               is_open}),
        panel_command<Panel::controls>("Algorithm and parameters", ctrl('L')),
        panel_command<Panel::code>("Code and state", ctrl('R')),
        panel_command<Panel::tabs>("Tabs", ctrl('J')),
        group(switch_command<&Settings::no_spoilers>("No spoilers", ctrl('H'))),
        switch_command<&Settings::light_theme>("Light theme", ctrl('T')),
        {"View", "Larger interface", ctrl('='), [](Shell& s) { zoom(s, 0.1); }},
        {"View", "Smaller interface", ctrl('-'), [](Shell& s) { zoom(s, -0.1); }},
        {"View", "Normal size", ctrl('0'), [](Shell& s) { s.model.settings.zoom = 1; }},

        {"Teach", "Add a bookmark", plain('M'), add_bookmark, has_puzzle},
        {"Teach", "Edit the bookmarks…", shift('M'), [](Shell& s) { s.show(bookmark_dialog(s)); },
         [](const Shell& s) { return has_bookmarks(s) || bookmarks(s).can_undo() || bookmarks(s).can_redo(); }},
        {"Teach", "Next bookmark", plain(key::page_down), on_page_key<true>, takes_page_key<true>},
        {"Teach", "Previous bookmark", plain(key::page_up), on_page_key<false>, takes_page_key<false>},
        {"Teach", "Show the bookmark again", plain('R'),
         [](Shell& s) { s.model.lesson.go_to_bookmark(*bookmarks(s).current()); },
         [](const Shell& s) { return bookmarks(s).current().has_value(); }},
        group({"Teach", "Predict at each pause", plain('P'),
               [](Shell& s) { prediction(s).set_on(!prediction(s).on()); }, watches_algorithm,
               [](const Shell& s) { return prediction(s).on(); }}),
        {"Teach", "Another question", plain(key::enter), [](Shell& s) { prediction(s).ask_again(); },
         [](const Shell& s) { return prediction(s).stage() == Prediction::Stage::answered; }},
        group({"Teach", "Present", plain(key::f11),
               [](Shell& s) {
                   s.presentation.set_on(!s.presentation.on());
                   session(s).set_mode(Mode::watch);
               },
               is_open, [](const Shell& s) { return s.presentation.on(); }}),
        {"Teach", "Present with the code", plain('K'),
         [](Shell& s) { s.presentation.with_code = !s.presentation.with_code; }, is_open,
         [](const Shell& s) { return s.presentation.with_code; }},

        {"Help", "Rules of this puzzle", shift(key::f1), [](Shell& s) { s.show(rules_dialog(s)); },
         [](const Shell& s) { return is_open(s) && !s.session().puzzle().info.rules.empty(); }},
        {"Help", "Tour of this puzzle", no_key, [](Shell& s) { open_tour(s, s.session().puzzle()); },
         [](const Shell& s) { return is_open(s) && has_tour(s.session().puzzle()); }},
        {"Help", "Shortcuts", plain(key::f1), [](Shell& s) { s.show(shortcuts_dialog()); }},
        {"Help", "Command palette", ctrl_shift('P'), [](Shell& s) { s.show(palette_dialog()); }},
    };
}

} // namespace

bool takes_work(const Shell& shell) {
    return is_open(shell) && (shell.session().mode() == Mode::check || shell.session().mode() == Mode::diagnose);
}

void Command::queue(Shell& shell) const {
    shell.later([this, &shell] {
        if (available(shell)) run(shell);
    });
}

const std::vector<Command>& commands() {
    static const std::vector<Command> table = make_commands();
    return table;
}

const Command& command(std::string_view name) {
    const auto found = std::ranges::find(commands(), name, &Command::name);
    if (found == commands().end()) throw std::logic_error("no command is named " + std::string(name));
    return *found;
}

const Command* command_for(Chord chord) {
    if (chord == ctrl('Y')) chord = ctrl_shift('Z');
    if (chord.key == key::f5) chord = plain(key::f11); // a clicker's key for the slide show
    if (chord == ctrl_shift('=')) chord = ctrl('=');   // where plus is a shifted key
    const auto found = std::ranges::find(commands(), chord, &Command::chord);
    return found == commands().end() ? nullptr : &*found;
}

void command_button(Shell& shell, std::string_view name, std::string_view label, Look look, float width,
                    const char* icon) {
    if (button(label, look, width, icon)) command(name).queue(shell);
    tooltip(command(name).tip());
}

void command_icon(Shell& shell, Rect& strip, std::string_view name, const char* icon, Look look) {
    place_right(strip, icon_slot());
    command_icon(shell, name, icon, look);
}

void command_icon(Shell& shell, std::string_view name, const char* icon, Look look) {
    const Command& chosen = command(name);
    const Disabled disabled(!chosen.available(shell));
    if (icon_button(icon, name, look, chosen.keys())) chosen.queue(shell);
}

} // namespace searchlight::shell
