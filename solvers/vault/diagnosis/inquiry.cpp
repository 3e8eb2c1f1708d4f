// Follows the right path through a program's recording, or finds the first path in it that is not legal.
#include "solvers/recording/inquiry.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "solvers/text/text.hpp"
#include "solvers/vault/diagnosis/mistakes.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {
namespace {

using recording::Column;
using recording::no_tick;
using recording::Table;
using recording::Tick;

// A path is a text, with or without the passcode, or a list of letters.
std::optional<std::string> path_in(const recording::Value& value, const Maze& maze) {
    std::string path = value.is_text() ? value.text : "";
    for (const recording::Value* item : value.items)
        path += item->is_text() && item->text.size() == 1 ? item->text : "?";
    if (!value.is_text() && value.text != "list" && value.text != "tuple") return std::nullopt;
    if (path.starts_with(maze.passcode)) path.erase(0, maze.passcode.size());
    return path.find_first_not_of(door_letters) == std::string::npos ? std::optional(path) : std::nullopt;
}

// The line at which one search takes up its paths.
struct PathSearch {
    const Table* table = nullptr;
    std::vector<std::pair<Tick, std::string>> rows;

    [[nodiscard]] std::vector<Tick> rows_of(std::string_view path) const {
        std::vector<Tick> ticks;
        for (const auto& [tick, its] : rows) {
            if (its == path) ticks.push_back(tick);
        }
        return ticks;
    }
};

// Many programs check themselves on the puzzle's examples first.
bool is_of_an_example(const recording::Recording& recording, Tick tick, const Maze& maze) {
    const auto is_example = [&](const recording::Value& value) {
        constexpr std::array examples{"hijkl", "ihgpwlah", "kglvqrro", "ulqzkmiv"};
        return !value.is(maze.passcode) &&
               std::ranges::any_of(examples, [&](const char* any) { return value.is(any); });
    };
    return std::ranges::any_of(recording.variables(tick), [&](const recording::Variable& variable) {
        return recording::holds(*variable.value, is_example, variable.value->labels.empty() ? 0 : 1);
    });
}

// A search begins with the empty path. Where there are several, part 1 comes first and part 2 last.
std::optional<PathSearch> search_in(const recording::Inquiry& inquiry, const Maze& maze) {
    std::vector<PathSearch> searches;
    for (const Table& table : inquiry.tables) {
        for (const Column& column : table.columns) {
            if (column.origin != table.line || path_in(column.at(table.rows[0]), maze) != "" ||
                table.share([&](Tick row) { return path_in(column.at(row), maze).has_value(); }) < 0.9)
                continue;
            // The first item of a list of paths is not the path in hand.
            const recording::Value& whole = *inquiry.recording.variable(table.rows[0], column.name)->value;
            if (!column.path.empty() && whole.text == "list" && whole.items.size() == 1) continue;
            const bool is_whole_text = column.at(table.rows[0]).is(maze.passcode);
            if (!column.varies && (!is_whole_text || inquiry.recording.entry(table.rows[0]) != table.rows[0]) &&
                !table.line->passes_on)
                continue;
            std::vector<PathSearch> own;
            for (const Tick row : table.rows) {
                const auto path = path_in(column.at(row), maze);
                if (path == "") own.push_back({&table});
                if (path) own.back().rows.emplace_back(row, *path);
            }
            // A list of the open doors also looks like a path, but is empty again and again.
            std::erase_if(own, [&](const PathSearch& any) {
                return is_of_an_example(inquiry.recording, any.rows[0].first, maze);
            });
            if (own.size() <= 4) std::ranges::move(own, std::back_inserter(searches));
            break;
        }
    }
    if (std::ranges::any_of(searches, [](const PathSearch& any) { return any.rows.size() > 1; }))
        std::erase_if(searches, [](const PathSearch& any) { return any.rows.size() == 1; });
    std::ranges::stable_sort(searches, {}, [](const PathSearch& any) { return any.rows[0].first; });
    // The helpers of a search have the same paths, a little later.
    std::vector<PathSearch> outer;
    for (PathSearch& search : searches) {
        if (outer.empty() || search.rows[0].first > outer.back().rows.back().first + 1) {
            outer.push_back(std::move(search));
        } else if (outer.back().rows.size() == 1) {
            outer.back() = std::move(search);
        }
    }
    if (outer.empty()) return std::nullopt;
    return inquiry.failure.task.part == 1 ? outer.front() : outer.back();
}

class PathInquiry {
public:
    PathInquiry(recording::Inquiry& inquiry, const Maze& maze, PathSearch search)
        : inquiry_(inquiry), maze_(maze), search_(std::move(search)) {}

    void run(const std::string* right) {
        for (const auto& [tick, path] : search_.rows) {
            const Walk walk = replay(maze_, path);
            if (walk.moves() < path.size()) return explain_illegal(path.substr(0, walk.moves() + 1), walk);
        }
        if (right == nullptr) return;
        std::size_t moves = 0;
        while (moves < right->size() && !search_.rows_of(right->substr(0, moves + 1)).empty()) ++moves;
        const std::string path = right->substr(0, moves);
        const std::string whole = inquiry_.failure.task.part == 1 ? "shortest" : "longest";
        // Many searches see an arrival as they make its move, and never take that path up.
        const bool takes_arrivals = std::ranges::any_of(
            search_.rows, [&](const auto& row) { return replay(maze_, row.second).end == Walk::End::arrived; });
        if (moves == right->size()) {
            const std::vector<Tick> visit = inquiry_.visit(search_.rows_of(path)[0]);
            const std::string so_far =
                fmt::format("Your search reaches the vault by the {} path, {}", whole, abridged(path));
            const auto test = std::ranges::find_if(visit | std::views::reverse,
                                                   [&](Tick tick) { return recording_.line(tick).branches; });
            inquiry_.accuse_answer(so_far, search_.rows[0].first);
            if (test != visit.rend())
                inquiry_.accuse(*test, fmt::format("This is its last test of {}:", abridged(path)));
            for (const Tick tick : visit | std::views::drop(1)) {
                if (!recording_.line(tick).branches && !recording_.line(tick).reads.empty())
                    inquiry_.accuse(tick, "This is what it does with that path:");
            }
            return inquiry_.accuse(visit[0], "It takes its paths in this order:");
        }
        if (!recording_.is_whole) return;
        const char door = (*right)[moves];
        const std::vector<Tick> rows = search_.rows_of(path);
        accuse_wrong_hash(path, rows[0]);
        inquiry_.accuse_of_losing(
            {rows,
             moves == 0 ? fmt::format("The {} path begins with {}. Your search starts", whole, door)
                        : fmt::format("Your search follows the {} path as far as {}", whole, abridged(path)),
             fmt::format("the door {}", door), [&](Tick tick) { return takes_up(tick, path, door); }});
        if (!takes_arrivals && moves + 1 == right->size())
            inquiry_.accuse_answer("It comes to the last door", search_.rows[0].first);
    }

private:
    // Whether the line assigns the door's letter or the longer path, or tests the door that the next line names.
    [[nodiscard]] bool takes_up(Tick tick, const std::string& path, char door) const {
        const recording::CodeLine& line = recording_.line(tick);
        const auto names_door = [&](int number) {
            const std::string_view code =
                number <= std::ssize(line.file->lines) ? line.file->lines[number - 1] : std::string_view();
            const auto names = [&](char any) {
                return code.contains(fmt::format("'{}'", any)) || code.contains(fmt::format("\"{}\"", any));
            };
            return names(door) && std::ranges::count_if(door_letters, names) == 1;
        };
        if (line.branches && !line.loops &&
            (names_door(line.number) || (line.code().ends_with(':') && names_door(line.number + 1))))
            return true;
        const auto is_move = [&](const recording::Value& value) {
            return value.is(std::string(1, door)) || path_in(value, maze_) == path + door;
        };
        for (const recording::Variable& variable : recording_.variables(tick)) {
            const bool is_index =
                line.loops && variable.value->is(door_of(door)) && !recording_.line(tick).code().contains(" in [");
            if (variable.assigned == tick && variable.name != recording::Recording::returned &&
                (is_move(*variable.value) ||
                 (line.loops &&
                  recording::holds(*variable.value,
                                   [&](const recording::Value& item) { return item.is(std::string(1, door)); })) ||
                 (is_index && line.code().contains("range("))))
                return true;
        }
        return false;
    }

    void accuse_wrong_hash(const std::string& path, Tick row) {
        const std::string right = maze_.hash(path).head();
        const auto later = std::ranges::upper_bound(search_.rows, row, {}, &std::pair<Tick, std::string>::first);
        Tick wrong = no_tick;
        std::string theirs;
        for (Tick tick = row;
             tick < (later != search_.rows.end() ? later->first : std::min(row + 50, recording_.size())); ++tick) {
            for (const recording::Variable& variable : recording_.variables(tick)) {
                const std::string text = lower_case(variable.value->text);
                const bool is_hash = variable.value->is_text() && (text.size() == 4 || text.size() > 24) &&
                                     text.find_first_not_of("0123456789abcdef") == std::string::npos;
                if (variable.assigned != tick || !is_hash) continue;
                if (text.starts_with(right)) return void(inquiry_.cleared.insert(&recording_.line(tick)));
                if (wrong == no_tick) std::tie(wrong, theirs) = std::pair(tick, text.substr(0, right.size()));
            }
        }
        if (wrong == no_tick) return;
        inquiry_.accuse(
            wrong, fmt::format("The hash for {} begins {}, but here it begins {}:", abridged(path), right, theirs));
        inquiry_.accuse_origins(wrong, row);
    }

    void explain_illegal(const std::string& path, const Walk& walk) {
        const std::string before = path.substr(0, path.size() - 1);
        const char door = path.back();
        const std::vector<Tick> rows = search_.rows_of(before);
        if (rows.empty()) return;
        const std::string where = before.empty() ? "at the start" : "after " + abridged(before);
        const std::string fault =
            walk.end == Walk::End::locked ? fmt::format("{}, {}", where, describe_doors(maze_, walk.digest))
            : walk.end == Walk::End::wall ? fmt::format("{} that leads into the outer wall", where)
                                          : abridged(before) + " has already reached the vault";
        if (walk.end == Walk::End::locked) accuse_wrong_hash(before, rows[0]);
        inquiry_.accuse_of_making(
            {rows, fmt::format("Your search goes {}, though {}", door, fault), "",
             [&](Tick tick) { return walk.end != Walk::End::past_vault && takes_up(tick, before, door); }});
    }

    recording::Inquiry& inquiry_;
    const recording::Recording& recording_ = inquiry_.recording;
    const Maze& maze_;
    PathSearch search_;
};

} // namespace

void inquire(recording::Inquiry& inquiry, const Limits& limits) {
    if (!inquiry.asked.empty()) return;
    const auto& [input, task, given] = inquiry.failure;
    const Maze maze = Maze::of(*input, task);
    auto search = search_in(inquiry, maze);
    if (!search) return;
    const Traversal right = traverse(maze, goal_of(task.part), with_little_memory(limits));
    const auto& path = task.part == 1 ? right.shortest : right.longest;
    PathInquiry(inquiry, maze, std::move(*search)).run(path ? &*path : nullptr);
}

} // namespace searchlight::vault
