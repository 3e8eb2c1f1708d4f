// What a steppable algorithm yields, and the tables that let shared code read it without knowing the puzzle.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace searchlight {

// A cell of a grid or a vertex of a graph.
using Place = std::uint32_t;
inline constexpr Place nowhere = ~Place{0};

// A node of the search tree. Nodes are numbered from 0 in the order in which they open.
using Node = std::uint32_t;
inline constexpr Node no_node = ~Node{0};

struct Step {
    // Clang reads the kind as a whole word to test its bit, which stalls if only a byte was just written.
    std::uint32_t kind = 0; // indexes SearchInfo::kinds
    std::uint8_t phase = 0; // indexes SearchInfo::phases, and never goes down
    Place place = nowhere;  // where the step happens
    Place other = nowhere;  // where it came from, or the other of a pair
    Node node = no_node;    // the node that the step concerns
    Node parent = no_node;  // of that node, when the step opens it
    std::int64_t value = 0; // named by the step's kind
    std::int64_t extra = 0; // likewise
    std::int64_t best = 0;  // the best so far, after this step

    bool operator==(const Step&) const = default;
};
static_assert(std::is_trivially_copyable_v<Step>, "g++ 12 miscompiles co_yield of anything else");

// Each role has one colour, in every view.
enum class Role : std::uint8_t { frontier, current, done, found, cut };

// A `leaf` opens and closes a node in one step.
enum class TreeAction { none, open, close, leaf };

// Of a step in which the search picks its place, which a learner may be asked to predict.
struct Choice {
    std::string_view question; // "Which cell leaves the queue next?"
    std::string_view reason;   // the rule by which it is picked
};

struct KindInfo {
    std::string_view name; // in traces and the step list's filter
    Role role = Role::current;
    bool item = false; // begins an item
    bool find = false; // worth stopping for, as a new best is
    bool work = false; // one unit of the puzzle's work
    bool key = false;  // the algorithm's idea shows in it, so paced playback slows for the first
    TreeAction tree = TreeAction::none;
    std::string_view value; // one word that names Step::value in breakpoints and traces; empty if unused
    std::string_view extra; // likewise for Step::extra
    Choice choice;          // empty unless it is one

    [[nodiscard]] bool opens_node() const { return tree == TreeAction::open || tree == TreeAction::leaf; }
};

inline constexpr std::size_t max_kinds = 32;

struct CodeLine {
    std::string_view text;           // at most 36 characters, indented by two spaces a level
    std::vector<std::uint8_t> kinds; // the steps that light this line; a kind has one line
};

// A line of pseudocode, and the steps that light it.
template <class... Kind>
CodeLine code_line(std::string_view text, Kind... kinds) {
    return {text, {static_cast<std::uint8_t>(kinds)...}};
}

// Which of two numbers is the better answer.
enum class Aim { most, least };

struct PhaseInfo {
    std::string_view title;
    std::string_view purpose;    // one sentence, true of this algorithm and part
    std::string_view trace_name; // only where traces do not use the title, as when several algorithms share a name
};

// How an algorithm presents itself.
struct SearchInfo {
    std::vector<PhaseInfo> phases;
    std::vector<KindInfo> kinds;
    std::vector<CodeLine> code;
    std::string_view item; // "cell", "level", "route"
    std::string_view best; // what Step::best counts
    Aim aim = Aim::most;
    std::string_view node = "node";   // what a node of its tree is
    std::string_view depth = "depth"; // what the tree's levels count
    std::string_view cut;             // for a search that prunes: what it calls the nodes that it rules out
    bool secret_branches = false;     // a branch of its tree may spell an answer, or be as long as one

    // Of a search whose steps come from the user's program, as a log or a recording. It has no pseudocode.
    bool is_log = false;
    bool has_own_tree = false;                   // see Search::own_tree
    std::vector<std::string_view> named_numbers; // see Search::named_numbers

    [[nodiscard]] bool has_tree() const {
        return has_own_tree ||
               std::ranges::any_of(kinds, [](const KindInfo& kind) { return kind.tree != TreeAction::none; });
    }
    // Whether a find outdoes the earlier ones, of which the best had the value `record`.
    [[nodiscard]] bool is_record(const Step& step, std::optional<std::int64_t> record) const {
        return kinds[step.kind].find && (!record || (aim == Aim::most ? step.value > *record : step.value < *record));
    }
    // The line that a kind lights, or -1 if this algorithm never yields it.
    [[nodiscard]] int line_of(std::uint32_t kind) const {
        const auto line =
            std::ranges::find_if(code, [&](auto& any) { return std::ranges::count(any.kinds, kind) > 0; });
        return line == code.end() ? -1 : static_cast<int>(line - code.begin());
    }
};

// A set of step kinds, one bit each.
using Kinds = std::uint32_t;
inline constexpr Kinds every_kind = ~Kinds{0};
constexpr Kinds only(std::uint32_t kind) { return Kinds{1} << kind; }

// The kinds that have a flag or pass a test: kinds_with(info, &KindInfo::find).
template <class Test>
Kinds kinds_with(const SearchInfo& info, const Test& test) {
    Kinds kinds = 0;
    for (std::size_t kind = 0; kind < info.kinds.size(); ++kind) {
        if (std::invoke(test, info.kinds[kind])) kinds |= only(kind);
    }
    return kinds;
}

inline Kinds kinds_that_choose(const SearchInfo& info) {
    return kinds_with(info, [](const KindInfo& kind) { return !kind.choice.question.empty(); });
}

} // namespace searchlight
