// Reads a list of valves in two passes: first each valve's name and rate, then, with all names known, its tunnels.
#include "solvers/valves/cave.hpp"
#include "solvers/valves/puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <tuple>
#include <utility>

#include "solvers/text/event_line.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

constexpr std::string_view model_line = "Valve BB has flow rate=13; tunnels lead to valves CC, AA";

// Walks along a line, and always stands after any spaces.
class Scanner {
public:
    explicit Scanner(const Line& line) : line_(line), text_(line.text) {}

    [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
    [[nodiscard]] std::size_t offset() const { return at_; }

    // Takes a lower-case word in any case.
    bool take(std::string_view expected) {
        if (text_.size() - at_ < expected.size()) return false;
        for (std::size_t i = 0; i < expected.size(); ++i) {
            if ((text_[at_ + i] | 0x20) != expected[i]) return false;
        }
        const std::size_t end = at_ + expected.size();
        if (end < text_.size() && is_letter_or_digit(text_[end])) return false;
        move_to(end);
        return true;
    }

    // Takes a phrase spelled exactly so. For words, this is a short cut to the usual spelling.
    // Inlined, it compares with a constant instead of calling memcmp.
    [[gnu::always_inline]] bool take_exactly(std::string_view phrase) {
        if (text_.size() - at_ < phrase.size() || std::memcmp(&text_[at_], phrase.data(), phrase.size()) != 0)
            return false;
        move_to(at_ + phrase.size());
        return true;
    }

    // Takes letters and digits, if there are any.
    [[gnu::always_inline]] std::string_view word() {
        std::size_t end = at_;
        while (end < text_.size() && is_letter_or_digit(text_[end])) ++end;
        const std::string_view found(text_.data() + at_, end - at_);
        move_to(end);
        return found;
    }

    [[nodiscard]] std::unexpected<Diagnostic> expected(std::string_view what) const {
        return line_.refuse(at_, fmt::format("expected {} but found {}; a valve's line reads like \"{}\"", what,
                                             quoted_character(text_, at_), model_line));
    }

private:
    void move_to(std::size_t offset) {
        while (offset < text_.size() && (text_[offset] == ' ' || text_[offset] == '\t')) ++offset;
        at_ = offset;
    }

    const Line& line_;
    std::string_view text_;
    std::size_t at_ = 0;
};

std::size_t offset_in(const Line& line, std::string_view part) {
    return static_cast<std::size_t>(part.data() - line.text.data());
}

// A valve's line, read as far as its list of tunnels.
struct Entry {
    Line line;
    std::string_view name;
    std::string_view digits;
    std::int64_t rate = 0;
    std::string_view tunnels;
    std::vector<Line> wrapped; // the rest of that list, from the lines that follow
    bool comma = false;        // a comma follows the last name
};

Result<Entry> read_entry(const Line& line) {
    Scanner scanner(line);
    Entry entry; // braces would clear all its bytes first, which is slow
    entry.line = line;
    if (!scanner.take_exactly("Valve ") && !scanner.take("valve")) return scanner.expected("'Valve'");
    entry.name = scanner.word();
    if (entry.name.empty()) return scanner.expected("a name of letters and digits");
    if (!scanner.take_exactly("has flow rate=")) {
        if (!scanner.take("has")) return scanner.expected("'has'");
        if (!scanner.take("flow")) return scanner.expected("'flow'");
        if (!scanner.take("rate")) return scanner.expected("'rate'");
        if (!scanner.take_exactly("=")) return scanner.expected("'='");
    }

    const std::size_t rate_offset = scanner.offset();
    if (scanner.take_exactly("-"))
        return line.refuse(rate_offset, "a flow rate cannot be negative; use 0 for a dry valve");
    entry.digits = scanner.word();
    if (entry.digits.empty()) return scanner.expected("a flow rate");
    for (const char digit : entry.digits) {
        if (!is_digit(digit)) return line.refuse(rate_offset, "this flow rate is not a whole number; use digits only");
        entry.rate = entry.rate * 10 + (digit - '0');
        if (entry.rate > max_rate) {
            return line.refuse(rate_offset, fmt::format("this flow rate is over the limit of {}", grouped(max_rate)));
        }
    }
    if (!scanner.take_exactly("; tunnels lead to valves ") && !scanner.take_exactly("; tunnel leads to valve ")) {
        if (!scanner.take_exactly(";")) return scanner.expected("';'");

        const bool none = scanner.take("no");
        if (!scanner.take("tunnels") && !scanner.take("tunnel")) return scanner.expected("'tunnels'");
        if (none) return scanner.at_end() ? Result<Entry>(entry) : scanner.expected("the end of the line");
        if (!scanner.take("lead") && !scanner.take("leads")) return scanner.expected("'lead'");
        if (!scanner.take("to")) return scanner.expected("'to'");
        if (!scanner.take("valves") && !scanner.take("valve")) return scanner.expected("'valves'");
    }
    if (scanner.at_end()) return scanner.expected("a valve's name");
    entry.tunnels = line.text.substr(scanner.offset());
    return entry;
}

template <class Use>
Result<void> read_list(const Line& list, const Use& use) {
    Scanner scanner(list);
    do {
        const std::string_view name = scanner.word();
        if (name.empty()) return scanner.expected("a valve's name");
        if (!use(list.with(name))) {
            return list.refuse(offset_in(list, name),
                               fmt::format("this tunnel leads to {}, but no line defines that valve; add its line "
                                           "or correct the name",
                                           brief(name)));
        }
    } while (scanner.take_exactly(","));
    if (!scanner.at_end()) return scanner.expected("a comma or the end of the line");
    return {};
}

// Calls `use` with each name in an entry's list of tunnels.
template <class Use>
Result<void> read_tunnels(const Entry& entry, const Use& use) {
    if (entry.tunnels.empty()) return {};
    Result<void> read = read_list(entry.line.with(entry.tunnels), use);
    for (const Line& more : entry.wrapped) {
        if (read) read = read_list(more, use);
    }
    return read;
}

// Finds entries by name, without case.
class NameIndex {
public:
    explicit NameIndex(const std::vector<Entry>& entries)
        : entries_(entries), slots_(std::bit_ceil(entries.size() * 4), nowhere) {}

    // Holds `nowhere` until the name is defined.
    Place& operator[](std::string_view name) {
        std::uint64_t hash = 0;
        for (const char c : name) hash = (hash + static_cast<unsigned char>(c | 0x20)) * 0x9E3779B97F4A7C15ULL;
        for (std::size_t at = hash >> 40;; ++at) {
            Place& slot = slots_[at & (slots_.size() - 1)];
            if (slot == nowhere || same_name(entries_[slot].name, name)) return slot;
        }
    }

private:
    const std::vector<Entry>& entries_;
    std::vector<Place> slots_;
};

bool looks_like_valve(const Line& line) {
    if (Scanner scanner(line); scanner.take("valve")) {
        const std::string_view name = scanner.word();
        if (scanner.take("has")) return true;
        // A line that was cut short, unlike the title "Valve puzzle".
        const std::string_view rest = line.text.substr(scanner.offset());
        if (!name.empty() && (rest.empty() ? name.size() <= 3 : same_name(rest, "h") || same_name(rest, "ha")))
            return true;
    }
    if (!line.text.contains(' ') && !line.text.contains('\t')) return false;
    std::string without_spaces = lower_case(line.text);
    std::erase_if(without_spaces, [](char c) { return c == ' ' || c == '\t'; });
    return without_spaces.contains("rate=") || without_spaces.contains("tunnelsleadtovalve") ||
           without_spaces.contains("tunnelleadstovalve");
}

// A note may quote a few words of a valve's line.
bool is_valve(const Piece& piece) { return looks_like_valve(piece) && (piece.alone || piece.text.contains('=')); }

Result<std::vector<Entry>> read_entries(const InputText& text) {
    std::vector<Entry> entries;
    entries.reserve(std::min<std::size_t>(text.pieces.size(), max_valves));
    int flowing = 0;
    for (const Piece& line : text.pieces) {
        if (!is_valve(line)) continue;
        auto entry = read_entry(line);
        if (!entry) return std::unexpected(entry.error());
        if (entries.size() == max_valves) {
            return line.refuse(0, fmt::format("this valve is over the limit of {} valves", grouped(max_valves)));
        }
        if (entry->rate > 0 && ++flowing > max_flowing) {
            return line.refuse(offset_in(line, entry->digits),
                               fmt::format("this valve is over the limit of {} valves with flow", max_flowing));
        }
        entries.push_back(std::move(*entry));
    }
    if (entries.empty()) {
        return text.lines[0].refuse(0, fmt::format("there are no valves here; a line reads like \"{}\"", model_line));
    }
    return entries;
}

// Whether the piece is nothing but names of valves.
bool lists_valves(const Line& line, NameIndex& names) {
    for (Scanner scanner(line); !scanner.at_end(); scanner.take_exactly(",")) {
        const std::string_view name = scanner.word();
        if (name.empty() || names[name] == nowhere) return false;
    }
    return true;
}

// Reads the pieces between the entries. A piece that continues a list after a comma joins the entry before it. Any
// other piece that could be part of a valve's line is refused.
Result<void> join_wrapped_lines(const InputText& text, std::vector<Entry>& entries, NameIndex& names) {
    auto next = entries.begin();
    Entry* joinable = nullptr; // the entry that the last piece belonged to
    for (const Piece& piece : text.pieces) {
        if (next != entries.end() && next->line.text.data() == piece.text.data()) {
            joinable = next->tunnels.empty() ? nullptr : &*next;
            (next++)->comma = piece.comma;
            continue;
        }
        Scanner scanner(piece);
        const bool leads_with_comma = scanner.take_exactly(",");
        const Line list = piece.with(piece.text.substr(scanner.offset()));
        const std::string_view name = scanner.word();
        const bool starts_list =
            !name.empty() && (names[name] != nowhere || scanner.at_end() || scanner.take_exactly(","));
        if (joinable != nullptr && (joinable->comma || leads_with_comma) && starts_list) {
            joinable->wrapped.push_back(list);
            joinable->comma = piece.comma;
            continue;
        }
        const bool may_continue = std::exchange(joinable, nullptr) != nullptr || leads_with_comma;
        const bool beside_entry = (next != entries.end() && next->line.number == piece.number) ||
                                  (next != entries.begin() && next[-1].line.number == piece.number);
        if (!piece.alone && !beside_entry) continue;
        if (looks_like_valve(piece)) return std::unexpected(read_entry(piece).error());
        if (may_continue && starts_list && lists_valves(list, names)) {
            return list.refuse(0,
                               "this looks like the rest of a list of tunnels, but the line before does not end in "
                               "a comma; put it on its valve's line, or remove it");
        }
    }
    return {};
}

// Lines copied from source code all end in a comma, except the last. If only some do, their lists were cut short.
Result<void> check_commas(const std::vector<Entry>& entries) {
    const auto cut = std::ranges::find_if(entries, &Entry::comma);
    if (cut == entries.end() || std::all_of(entries.begin(), entries.end() - 1, std::mem_fn(&Entry::comma))) return {};
    const Line& last = cut->wrapped.empty() ? cut->line : cut->wrapped.back();
    return last.refuse(last.text.size(),
                       "this list of tunnels ends in a comma, but does not go on in the next line; "
                       "add the rest, or remove the comma");
}

void warn_of_skipped_lines(const InputText& text, const std::vector<Entry>& entries, Warnings& warnings) {
    std::vector<bool> used(text.lines.back().number + 1);
    for (const Entry& entry : entries) {
        used[entry.line.number] = true;
        for (const Line& more : entry.wrapped) used[more.number] = true;
    }
    for (const Line& line : text.lines) {
        if (!used[line.number]) warn_skipped(line, "a valve", warnings);
    }
}

void warn_of_one_way_tunnels(const Cave& cave, const std::vector<Entry>& entries, NameIndex& names,
                             Warnings& warnings) {
    constexpr int most = 100;
    const std::size_t size = cave.size();
    std::vector<bool> leads(size * size);
    for (Place from = 0; from < size; ++from) {
        for (const Place to : cave[from].tunnels) leads[from * size + to] = true;
    }
    int count = 0;
    for (Place from = 0; from < size && count <= most; ++from) {
        const auto one_way = [&](Place to) { return !leads[to * size + from]; };
        if (std::ranges::none_of(cave[from].tunnels, one_way)) continue;
        const Entry& entry = entries[from];
        std::ignore = read_tunnels(entry, [&](const Line& name) {
            if (count > most || !one_way(names[name.text])) return true;
            auto cause =
                fmt::format("the tunnel from {0} to {1} is one-way, since {1} does not list {0}{2}", brief(entry.name),
                            brief(name.text), ++count > most ? "; any more are not listed" : "");
            warnings.push_back(name.at(0, std::move(cause)));
            return true;
        });
    }
}

} // namespace

int resemblance(const InputText& text) {
    int highest = 0;
    for (const Piece& piece : text.pieces) {
        if (!is_valve(piece)) continue;
        if (lower_case(piece.text).contains("flow")) return 80;
        highest = 30;
    }
    return highest;
}

Result<InputPtr> parse(const InputText& text, bool /*named*/, Warnings& warnings) {
    auto entries = read_entries(text);
    if (!entries) return std::unexpected(entries.error());

    Cave cave;
    cave.valves.reserve(entries->size());
    NameIndex names(*entries);
    for (const Entry& entry : *entries) {
        Place& slot = names[entry.name];
        if (slot != nowhere) {
            return entry.line.refuse(offset_in(entry.line, entry.name),
                                     fmt::format("valve {} is already defined on line {}; remove or rename one of them",
                                                 brief(entry.name), (*entries)[slot].line.number));
        }
        slot = cave.size();
        cave.valves.push_back({.name = std::string(entry.name), .rate = entry.rate});
    }

    if (const auto joined = join_wrapped_lines(text, *entries, names); !joined) return std::unexpected(joined.error());
    if (const auto whole = check_commas(*entries); !whole) return std::unexpected(whole.error());
    warn_of_skipped_lines(text, *entries, warnings);

    std::vector<Place> listed_by(cave.size(), nowhere);
    std::vector<Place> tunnels;
    for (Place from = 0; from < cave.size(); ++from) {
        tunnels.clear();
        const auto read = read_tunnels((*entries)[from], [&](const Line& name) {
            const Place to = names[name.text];
            if (to != nowhere && std::exchange(listed_by[to], from) != from) tunnels.push_back(to);
            return to != nowhere;
        });
        if (!read) return std::unexpected(read.error());
        cave.valves[from].tunnels = tunnels;
    }
    warn_of_one_way_tunnels(cave, *entries, names, warnings);
    return std::make_shared<const Cave>(std::move(cave));
}

} // namespace searchlight::valves
