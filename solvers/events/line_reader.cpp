#include "solvers/events/line_reader.hpp"

#include <fmt/format.h>

#include <cmath>

#include "solvers/events/states/contradictions.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::events {
namespace {

constexpr std::size_t most_numbers = 64;
constexpr std::size_t most_phases = 16;

constexpr std::array<KindInfo, 6> usual_kinds{{{.name = search_kind, .role = Role::done},
                                               {.name = "queue", .role = Role::frontier},
                                               {.name = "visit", .role = Role::current, .item = true, .work = true},
                                               {.name = "done", .role = Role::done},
                                               {.name = "cut", .role = Role::cut, .key = true},
                                               {.name = "found", .role = Role::found, .find = true}}};

const KindInfo* kind_named(std::span<const KindInfo> kinds, std::string_view name) {
    const auto found = std::ranges::find(kinds, name, &KindInfo::name);
    return found == kinds.end() ? nullptr : &*found;
}

Act act_named(std::string_view kind) {
    constexpr std::array<std::string_view, 4> names{search_kind, "queue", "visit", "found"};
    const auto* found = std::ranges::find(names, kind);
    return found != names.end() ? static_cast<Act>(1 + found - names.begin()) : Act::other;
}

// These fields place an event in the tree or the timeline, so they are no use as colours.
bool is_bookkeeping(std::string_view name) { return name == "id" || name == "parent" || name == "best"; }

} // namespace

LineReader::LineReader(PartClaims& claims, LogReading reading, std::string colour)
    : claims_(claims),
      question_(claims.question()),
      reading_(std::move(reading)),
      log_{.claims = reading_.states && !reading_.states->is_bare_cells
                         ? std::make_shared<const StateClaims>(claims.own()->places, *reading_.states)
                         : claims.own(),
           .notation = reading_.notation,
           .names_parts = !reading_.division.empty(),
           .kinds = {{"", {.role = Role::done}}},
           .states = reading_.states,
           .passes_puzzle_by = reading_.states && claims.own()->checker()},
      checker_(log_.claims->checker()),
      other_part_checker_(log_.claims->checker()),
      distances_(checker_ ? log_.claims->places.count : 0),
      tree_(*log_.claims, reading_.notation),
      chooses_colour_(colour.empty() && log_.claims->places.is_grid() && !log_.claims->revisits_places) {
    if (colour.empty() && log_.claims->places.is_grid()) colour = log_.claims->revisits_places ? by_count : by_order;
    if (colour == by_count) visits_.resize(log_.claims->places.count);
    log_.colours.push_back({std::move(colour)});
    if (reading_.states) graph_.emplace(dynamic_cast<const StateClaims*>(log_.claims.get()));
}

void LineReader::read(const LogText& text, LogText::Offset until, const Limits& limits) {
    constexpr int lines_between_checks = 256;
    log_.text = text;
    for (int lines = 0; offset_ < until; ++lines) {
        if (lines % lines_between_checks == 0 && limits.expired()) return;
        LogText::Offset next = offset_;
        const std::string_view line = text.take_line(next);
        read_line(line, text.last_line_open && next == text.end(), limits);
        offset_ = next;
    }
}

void LineReader::read_line(std::string_view line, bool is_open, const Limits& limits) {
    const auto leave_out = [&](std::string_view cause) {
        warn(is_open ? "this last line is cut off, so it is left out" : fmt::format("{}; the line is left out", cause));
        ++log_.unread;
        add_other(OtherLine::Kind::malformed);
    };
    if (!is_event_line(line)) {
        // Posthoc's first line is no step.
        if (log_.text.is_trace && line.starts_with('{') && !line.ends_with('['))
            return leave_out("this is no step of a trace");
        if (hides_event(line)) return leave_out("the @ of an event must come first");
        return add_other(OtherLine::Kind::output);
    }
    follow_division();
    // A program that was killed did not finish its line.
    if (is_open && log_.text.ending->kind != Ending::Kind::finished) return leave_out({});
    auto& [event, where] = event_;
    if (const auto parsed = event.parse(line); !parsed) return leave_out(parsed.error().cause);
    if (event.kind == "part") {
        if (event.places != "1" && event.places != "2") return leave_out("a part is @part 1 or @part 2");
        log_.names_parts = true;
        in_other_part_ = checker_ && event.places[0] - '0' != question_.task.part;
        return add_other(OtherLine::Kind::output);
    }
    if (in_other_part_) return skip_other_part();
    where.clear();
    // The steps of a trace make no claims, so they need not have a claim's form.
    if (const auto located = log_.claims->locate(event, log_.notation, where);
        !located && !(log_.text.is_trace && where.place != nowhere))
        return leave_out(located.error().cause);

    const bool checked = checker_ && !log_.text.is_trace;
    const Judgement judgement =
        checked ? checker_->check(event, where, static_cast<int>(log_.lines() + 1)) : Judgement();
    if (is_open && is_cut_short(judgement)) return leave_out({});
    if (is_open && !log_.text.is_trace)
        warn("this last line has no line end, so it may be cut off; it is read as it is");
    add_claims(judgement, limits);
    add_event(limits);
}

void LineReader::follow_division() {
    const Division& division = reading_.division;
    for (; next_stretch_ < division.size() && division[next_stretch_].from <= event_lines_; ++next_stretch_)
        in_other_part_ = division[next_stretch_].part == 3 - question_.task.part;
    ++event_lines_;
}

void LineReader::skip_other_part() {
    ++log_.left_out;
    add_other(OtherLine::Kind::other_part);
    // A `Part 1` line that comes early or late may put a tentative distance in one part, and its last value in the
    // other.
    const bool may_improve = !reading_.division.empty() && distances_.any_too_high();
    const bool is_early = log_.left_out <= stream_lag;
    if (!may_improve && !is_early) return;
    auto& [event, where] = event_;
    where.clear();
    if (!log_.claims->locate(event, log_.notation, where)) return;
    const auto events = static_cast<std::uint32_t>(log_.events.size());
    for (const StatedDistance& distance : other_part_checker_->check(event, where, 1).distances) {
        if (distance.origin == nowhere) continue;
        distances_.see_in_other_part(distance);
        if (may_improve) distances_.improve(distance, is_early ? 0 : events - std::min(events, 2 * stream_lag));
    }
}

// Whether an event follows other text, such as a logger's prefix. An @ after a quote is source code in a traceback.
bool LineReader::hides_event(std::string_view line) const {
    const std::size_t mark = line.find(event_mark);
    if (mark == std::string_view::npos || std::string_view("\"'`").contains(line[mark - 1])) return false;
    const std::string_view word = line.substr(mark, line.find(' ', mark) - mark);
    return kind_named(usual_kinds, word.substr(1)) != nullptr ||
           std::ranges::any_of(question_.puzzle->info.sample_events, [&](const SampleEvent& sample) {
               return sample.line.substr(0, sample.line.find(' ')) == word;
           });
}

// Whether the line may have lost its last digits: it claims 69, say, where 699 is right.
bool LineReader::is_cut_short(const Judgement& judgement) const {
    const auto& [event, where] = event_;
    const auto lacks_digits = [](const Discrepancy& found) {
        const auto* claimed = std::get_if<std::int64_t>(&found.claimed);
        const auto* right = std::get_if<std::int64_t>(&found.right);
        return claimed != nullptr && right != nullptr && *claimed != *right &&
               std::to_string(*right).starts_with(std::to_string(*claimed));
    };
    for (const StatedDistance& distance : judgement.distances) {
        if (distance.origin != nowhere &&
            lacks_digits(log_.claims->explain_distance(event, where, distance.origin, distances_.first())))
            return true;
    }
    return judgement.outcome == Judgement::Outcome::fails && where.stray.empty() &&
           lacks_digits(log_.claims->explain(event, where, judgement.earlier_line));
}

void LineReader::add_claims(const Judgement& judgement, const Limits& limits) {
    const auto number = static_cast<std::uint32_t>(log_.events.size());
    for (const StatedDistance& distance : judgement.distances) {
        if (distance.origin != nowhere) distances_.state(distance, number);
    }
    if (judgement.outcome != Judgement::Outcome::no_claim) ++log_.claims_made;
    if (judgement.outcome != Judgement::Outcome::fails) return;
    const Claims* other = log_.false_claims.empty() && judgement.earlier_line == 0 ? claims_.other(limits) : nullptr;
    if (other != nullptr && other->checker()->check(event_.line, event_.where, 0).outcome == Judgement::Outcome::holds)
        log_.holds_in_other_part = true;
    log_.false_claims.push_back({number, judgement.earlier_line});
}

void LineReader::add_event(const Limits& limits) {
    const auto& [event, where] = event_;
    const auto number = static_cast<std::uint32_t>(log_.events.size());
    if (!where.stray.empty()) warn(where.stray);
    if (log_.claims->places.is_grid() && where.route.empty() && (where.place != nowhere || !where.stray.empty()))
        log_.names_cells = !log_.text.is_trace;

    const std::int64_t best = log_.best_after(best_, event_);
    StoredEvent stored{.offset = offset_,
                       .place = where.place,
                       .kind = kind_of(event.kind, limits),
                       .phase = phase_of_event(),
                       .has_other = where.other != nowhere,
                       .changes_best = std::exchange(best_, best) != best};
    const Role role = log_.kinds[stored.kind].info.role;
    const Step step{.kind = stored.kind, .place = where.place, .value = best, .best = best};
    if (graph_) {
        const auto [node, begins_search] = graph_->add(event_, step, log_.kinds[stored.kind]);
        stored.node = node;
        stored.begins_search = begins_search;
        stored.heading_bit = where.heading != no_heading ? 1 << where.heading : 0;
        if (begins_search && chooses_colour_) choose_colour(by_order);
    } else {
        const auto [node, unknown_parent] = tree_.add(event_, step, log_.kinds[stored.kind], number + 1);
        stored.node = node;
        if (unknown_parent != nullptr) {
            warn(fmt::format("no earlier event has the id {}, so this one starts a tree of its own",
                             quoted_briefly(unknown_parent->value)));
        }
    }
    note_numbers(stored, role);
    log_.events.push_back(stored);
}

void LineReader::add_other(OtherLine::Kind kind) {
    log_.others.push_back({offset_, static_cast<std::uint32_t>(log_.events.size()), kind});
}

void LineReader::warn(std::string cause) {
    ++log_.warning_count;
    if (log_.warnings.size() < CheckedLog::most_warnings)
        log_.warnings.push_back({.line = static_cast<int>(log_.lines() + 1), .column = 1, .cause = std::move(cause)});
}

std::uint8_t LineReader::kind_of(std::string_view name, const Limits& limits) {
    auto& kinds = log_.kinds;
    const auto known = std::ranges::find(kinds, name, &CheckedLog::Kind::name);
    if (known != kinds.end()) return known - kinds.begin();
    if (kinds.size() == max_kinds) return max_kinds - 1;
    if (kinds.size() == max_kinds - 1) {
        warn(fmt::format("only {} kinds are told apart, so this and any further ones count as 'other'", max_kinds - 2));
        name = "other";
    }
    if (log_.text.is_trace && !built_in_ &&
        (!log_.text.origin || log_.text.origin->puzzle == question_.puzzle->info.name))
        built_in_ = question_.puzzle->search(question_.input, question_.task, {}, limits);
    const KindInfo* traced = built_in_ ? kind_named(built_in_->info().kinds, name) : nullptr;
    const KindInfo* like = traced != nullptr ? traced : kind_named(log_.claims->kinds, name);
    if (like == nullptr) like = kind_named(usual_kinds, name);
    if (like == nullptr) like = kind_named(usual_kinds, "visit");
    kinds.push_back({std::string(name),
                     {.role = like->role, .item = like->item, .find = like->find, .work = like->work, .key = like->key},
                     traced != nullptr ? traced->tree == TreeAction::close || traced->tree == TreeAction::leaf
                                       : like->role != Role::frontier,
                     act_named(name)});
    return kinds.size() - 1;
}

std::uint8_t LineReader::phase_of_event() {
    auto& phases = log_.phases;
    const EventField* named = log_.text.is_trace ? event_.line.field("phase") : nullptr;
    if (named != nullptr && phases.size() < most_phases && (phases.empty() || phases.back() != named->value)) {
        phases.emplace_back(named->value);
        // Each of a trace's floods starts on a clean map.
        if (chooses_colour_) {
            log_.colours.push_back({log_.colours[colour_].name});
            colour_ = log_.colours.size() - 1;
        }
    }
    return phases.empty() ? 0 : phases.size() - 1;
}

void LineReader::choose_colour(std::string_view name) {
    colour_ = std::ranges::find(log_.colours, name, &ColourScale::name) - log_.colours.begin();
    if (colour_ == log_.colours.size()) log_.colours.push_back({std::string(name)});
}

void LineReader::note_numbers(StoredEvent& stored, Role role) {
    std::optional<double> number;
    const EventField* newcomer = nullptr;
    for (const EventField& field : event_.line.fields) {
        if (!field.number) continue;
        if (field.name == log_.colours[colour_].name) number = field.number;
        // Each search of many starts with no colour of its own, and takes up the cost.
        if (graph_ && field.name == "cost" && log_.colours[colour_].name == by_order) newcomer = &field;
        if (log_.numbers.size() == most_numbers || std::ranges::count(log_.numbers, field.name) > 0) continue;
        log_.numbers.emplace_back(field.name);
        if (newcomer == nullptr && !is_bookkeeping(field.name)) newcomer = &field;
    }
    // A find or a cut has numbers of its own. Switching the colours to those would wipe the picture of the search.
    const bool measures_place = stored.place != nowhere && role != Role::found && role != Role::cut;
    if (chooses_colour_ && !number && newcomer != nullptr && measures_place) {
        choose_colour(newcomer->name);
        number = newcomer->number;
    }
    stored.colour = colour_;
    if (stored.place == nowhere) return;
    ColourScale& scale = log_.colours[colour_];
    const std::size_t first_event = graph_ ? graph_->graph().last_search.first_event : 0;
    if (scale.name == by_order) number = static_cast<double>(log_.events.size() - first_event + 1);
    if (scale.name == by_count) number = ++visits_[stored.place];
    // So large a number stands for "not reached".
    if (!number || std::abs(*number) >= 1e9) return;
    stored.number = static_cast<std::int32_t>(std::lround(*number));
    scale.highest = std::max(scale.highest, stored.number);
    if (graph_) graph_->note_number(stored.number);
}

CheckedLog LineReader::snapshot(const Limits& limits) {
    log_.tree = graph_ ? graph_->tree() : tree_.snapshot();
    if (graph_) log_.graph = graph_->graph();
    const bool ends_now = !log_.ended && log_.text.ending && offset_ == log_.text.end();
    if (ends_now) log_.ended = true;
    if (ends_now && graph_) log_.contradictions = find_contradictions(log_, limits);
    CheckedLog log = log_;
    distances_.judge(log);
    if (ends_now && log.is_whole() && log.claims_made > 0) {
        log_.unclaimed = checker_->unclaimed(limits);
        Sentence& caption = log_.unclaimed.shown.caption;
        caption = log_.notation.rewrite(caption);
        log.unclaimed = log_.unclaimed;
    }
    if (!log.false_claims.empty() && log.false_claims[0].origin != nowhere) log.holds_in_other_part = false;
    return log;
}

} // namespace searchlight::events
