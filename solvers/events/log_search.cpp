#include "solvers/events/log_search.hpp"

#include <fmt/format.h>

#include <bit>
#include <ranges>

#include "solvers/text/encoding.hpp"

namespace searchlight::events {
namespace {

// A Step's `extra` is the number of its event.
std::uint32_t event_of(const Step& step) { return static_cast<std::uint32_t>(step.extra); }

constexpr std::uint8_t end_kind = 0;
constexpr std::string_view source_field = "at";

// A source line has its own panel. Its path may name the user, so it stays out of captions and pictures.
bool is_shown(const EventField& field) {
    if ((field.name == "by" && field.value == "recorder") || (field.name == "partial" && field.value == "yes"))
        return false;
    return field.name != source_field || SourceLine::named_by(field.value).file.empty();
}

} // namespace

std::string colour_label(std::string_view name) {
    return name == by_order ? "Order of events" : name == by_count ? "Number of events" : brief(name);
}

LogSearch::LogSearch(std::shared_ptr<const CheckedLog> log) : log_(std::move(log)) {
    const auto keep = [&](std::string text) -> std::string_view {
        return *texts_.emplace_back(std::make_unique<const std::string>(std::move(text)));
    };
    const Claims& claims = *log_->claims;
    info_ = {.item = "visit",
             .best = claims.best_name,
             .aim = claims.aim,
             .node = claims.node,
             .depth = claims.depth,
             .cut = claims.cut,
             .is_log = true,
             .has_own_tree = log_->tree.size() > 0};
    for (const CheckedLog::Kind& kind : log_->kinds) info_.kinds.emplace_back(kind.info).name = keep(brief(kind.name));
    info_.kinds[end_kind].name = "end-of-log";
    for (const std::string& name : log_->numbers) info_.named_numbers.push_back(keep(printable(name)));
    for (const ColourScale& scale : log_->colours) colour_labels_.push_back(keep(colour_label(scale.name)));
    if (log_->states && !log_->states->is_bare_cells)
        states_cost_ =
            static_cast<int>(std::ranges::find(log_->colours, "cost", &ColourScale::name) - log_->colours.begin());
    for (const std::string& name : log_->phases)
        info_.phases.push_back({keep(capitalised(brief(name))), "The steps of a saved trace.", keep(brief(name))});
    if (info_.phases.empty())
        info_.phases.push_back({"Your program's events",
                                log_->is_recorded() ? "Each step is a push, a pop or a call that your program made."
                                                    : "Each step is a line that your program printed.",
                                "events"});
}

LogState LogSearch::initial() const {
    const Place count = log_->claims->places.count;
    const Place columns = log_->claims->places.columns;
    return {.numbers = {count, columns, StoredEvent::no_number},
            .roles = {count, columns, Role::done},
            .headings = {count, columns, 0}};
}

void LogSearch::paint(LogState& state, const StoredEvent& event) const {
    const bool has_number = event.number != StoredEvent::no_number;
    const Role role = info_.kinds[event.kind].role;
    // A cell that holds several states shows the cheapest.
    const bool is_dearer = event.colour == states_cost_ && has_number &&
                           state.numbers[event.place] != StoredEvent::no_number &&
                           event.number > state.numbers[event.place];
    if (is_dearer && role != Role::found) return;
    if (event.heading_bit != 0) state.headings.set(event.place, event.heading_bit, state.taken + 1);
    if (has_number) state.numbers.set(event.place, event.number, state.taken + 1);
    // A find keeps its colour. Cutting a pair of places does not cut the first of them.
    const Role fill = role == Role::current ? Role::done : role;
    const Role shown = state.roles[event.place];
    if (shown != fill && shown != Role::found && !(event.has_other && role == Role::cut))
        state.roles.set(event.place, fill, state.taken + 1);
}

Steps LogSearch::run(LogState& state) const {
    ReadEvent read;
    while (state.taken < log_->events.size()) {
        co_yield checkpoint;
        const StoredEvent& event = log_->events[state.taken];
        if (event.has_other || event.changes_best) log_->read_event(state.taken, read);
        if (event.changes_best) {
            state.best = log_->best_after(state.best, read);
            state.best_event = state.taken;
        }
        if (std::exchange(state.colour, event.colour) != event.colour) state.numbers.clear();
        if (event.begins_search) {
            state.numbers.clear();
            state.roles.clear();
            state.headings.clear();
            if (!event.changes_best) state.best_event.reset();
        }
        if (event.place != nowhere) paint(state, event);
        co_yield Step{.kind = event.kind,
                      .phase = event.phase,
                      .place = event.place,
                      .other = event.has_other ? read.where.other : nowhere,
                      .node = event.node,
                      .parent = event.node < log_->tree.size() ? log_->tree[event.node].parent : no_node,
                      .value = state.best,
                      .extra = state.taken++,
                      .best = state.best};
    }
    if (!log_->ended || log_->events.empty() || log_->text.is_trace || log_->is_branch() || state.finished) co_return;
    state.finished = true;
    co_yield Step{.kind = end_kind, .best = state.best};
}

std::vector<NamedNumber> LogSearch::named_numbers(const Step& step) const {
    std::vector<NamedNumber> numbers;
    if (step.kind == end_kind) return numbers;
    EventLine line;
    std::ignore = line.parse(log_->text.line_at(log_->events[event_of(step)].offset));
    for (const EventField& field : line.fields) {
        if (field.number) numbers.push_back({field.name, *field.number});
    }
    return numbers;
}

SourceLine LogSearch::source_of(const Step& step) const {
    if (step.kind == end_kind) return {};
    EventLine line;
    std::ignore = line.parse(log_->text.line_at(log_->events[event_of(step)].offset));
    const EventField* at = line.field(source_field);
    return at != nullptr ? SourceLine::named_by(at->value) : SourceLine();
}

std::string LogSearch::node_name(const TreeNode& node) const {
    constexpr std::size_t longest = 24;
    return log_->graph ? state_name(log_->graph->state_of(node.extra).text, longest) : log_->claims->node_name(node);
}

Sentence LogSearch::describe_node(const SearchTree& /*tree*/, Node number, std::int64_t /*position*/) const {
    return log_->graph ? describe_arrival(*log_->graph, number) : "";
}

bool LogSearch::discovers(const Step& step, const Selection& selection) const {
    if (log_->graph && selection.node < log_->graph->arrivals.size())
        return event_of(step) == log_->graph->arrivals[selection.node].event;
    if (selection.node < log_->tree.size()) return event_of(step) + 1 == log_->tree[selection.node].opened;
    return step.place == selection.place && (selection.other == nowhere || step.other == selection.other);
}

std::optional<Discrepancy> LogSearch::discrepancy(std::int64_t position) const {
    if (position == 0) return std::nullopt;
    if (std::cmp_greater(position, log_->events.size()))
        return log_->unclaimed.shown.has_picture() ? std::optional(Discrepancy{log_->unclaimed.shown}) : std::nullopt;
    if (const Contradiction* found = log_->contradiction_at(position - 1)) return Discrepancy{found->witness};
    const FalseClaim* claim = log_->false_claim_at(position - 1);
    return claim != nullptr ? std::optional(log_->explain(*claim)) : std::nullopt;
}

std::string LogSearch::place_text(const ReadEvent& event) const {
    const Places& places = log_->claims->places;
    const Location& where = event.where;
    if (where.is_state) return state_name(event.line.places);
    if (!where.route.empty() || !where.stray.empty() || where.place == nowhere) return brief(event.line.places);
    return log_->notation
        .rewrite(places.label(where.place) + (where.other != nowhere ? " " + places.label(where.other) : ""))
        .full;
}

Sentence LogSearch::describe_end() const {
    const Ending& ending = *log_->text.ending;
    const std::string events = counted(static_cast<std::int64_t>(log_->events.size()), "event");
    const std::string verdict = log_->claims_made > 0 || log_->unread > 0 ? ": " + log_->verdict() : "";
    if (ending.kind != Ending::Kind::finished) return fmt::format("After {}, {}.", events, ending.cause);
    const Sentence& unclaimed = log_->unclaimed.shown.caption;
    if (log_->unclaimed.shown.has_picture()) return unclaimed;
    return compose("The end, after {}{}. {}", events, verdict, unclaimed);
}

Sentence LogSearch::describe(const LogState& /*state*/, const Step& step) const {
    if (step.kind == end_kind) return describe_end();
    const std::uint32_t number = event_of(step);
    if (const FalseClaim* claim = log_->false_claim_at(number)) return log_->explain(*claim).witness.caption;
    if (const Contradiction* found = log_->contradiction_at(number)) return found->witness.caption;
    const ReadEvent event = log_->read_event(number);
    if ((log_->text.is_trace || (event.line.kind == search_kind && event.line.places.empty())) &&
        !event.line.note.empty())
        return printable(event.line.note);
    std::string text = brief(event.line.kind);
    if (!event.line.places.empty()) text += " " + place_text(event);
    for (const char* separator = ": "; const EventField& field : event.line.fields | std::views::filter(is_shown))
        text += fmt::format("{}{} = {}", std::exchange(separator, ", "), brief(field.name), brief(field.value));
    return event.line.note.empty() ? text : text + ". " + printable(event.line.note);
}

Inspection LogSearch::show(const LogState& state) const {
    Inspection inspection;
    if (state.taken > 0 && !state.finished) {
        const ReadEvent event = log_->read_event(state.taken - 1);
        inspection.add(fmt::format("Line {}", grouped(log_->line_of(state.taken - 1))),
                       fmt::format("{}{} {}", event_mark, brief(event.line.kind), brief(event.line.places)));
        for (const EventField& field : event.line.fields | std::views::filter(is_shown))
            inspection.add(brief(field.name), printable(field.value));
        if (!event.line.note.empty() && !log_->text.is_trace) inspection.add("Note", printable(event.line.note));
    }
    if (state.best_event && !log_->names_states())
        inspection.add(capitalised(std::string(info_.best)) + " so far", secret(state.best));
    return inspection;
}

void LogSearch::add_path(Marks& marks, std::uint32_t event, Role role) const {
    const Node node = log_->events[event].node;
    if (log_->graph) {
        // All of a long way back would cover the colours of the cells.
        constexpr std::size_t most_shown = 200;
        PathMark path = log_->graph->path_along(
            log_->graph->way_to(node, role == Role::found || log_->is_branch() ? SIZE_MAX : most_shown), role);
        if (role == Role::found) path.label = "Way to the find";
        if (path.waypoints.size() > 1) marks.paths.push_back(std::move(path));
        return;
    }
    const std::vector<Place> branch = node != no_node ? log_->tree.places_to(node) : std::vector<Place>();
    if (auto path = log_->claims->path_of(log_->read_event(event).where, branch, role))
        marks.paths.push_back(std::move(*path));
}

Marks LogSearch::mark(const LogState& state, const Step* step) const {
    const std::optional<Discrepancy> wrong = discrepancy(state.taken + (state.finished ? 1 : 0));
    Marks marks = wrong ? wrong->witness.marks : Marks();
    if (log_->events.empty()) return marks;
    const std::uint8_t colour = state.taken == 0 ? log_->events[0].colour : state.colour;
    if (!log_->colours[colour].name.empty()) {
        marks.numbers = {.label = colour_labels_[colour],
                         .values = state.numbers,
                         .none = StoredEvent::no_number,
                         .highest = log_->claims->revisits_places ? 0 : log_->colours[colour].highest};
    }
    if (log_->graph && log_->graph->searches() > 1) marks.numbers.highest = log_->graph->search_at(state.taken).highest;
    if (!wrong) marks.roles = state.roles;
    if (log_->states &&
        std::ranges::any_of(log_->states->layouts, [](const StateLayout& any) { return any.roles.heading_width > 0; }))
        marks.headings = state.headings;
    if (step == nullptr) return marks;
    const bool explained = wrong && wrong->witness.has_picture();
    marks.node = step->node;
    if (state.best_event && log_->graph) marks.best = log_->events[*state.best_event].node;
    if (state.best_event && !explained) add_path(marks, *state.best_event, Role::found);
    if (state.finished || explained) return marks;

    add_path(marks, event_of(*step), Role::current);
    const Role role = wrong ? Role::cut : info_.kinds[step->kind].role;
    if (step->place != nowhere) {
        const unsigned bit = log_->events[event_of(*step)].heading_bit;
        marks.places.push_back({step->place, role, {}, bit != 0 ? std::countr_zero(bit) : no_heading});
    }
    if (step->place != nowhere && step->other != nowhere) {
        marks.pairs.push_back(role == Role::frontier ? PairMark{step->other, step->place, role}
                                                     : PairMark{step->place, step->other, role});
    }
    return marks;
}

} // namespace searchlight::events
