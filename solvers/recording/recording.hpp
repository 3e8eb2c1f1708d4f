// A run of the user's program, line by line, with the values of its variables.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/engine/source.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight::recording {

// One run of one line. Ticks are numbered from 0, in the order in which they begin.
using Tick = std::uint32_t;
inline constexpr Tick no_tick = ~Tick{0};

// The number of a variable's name.
using Name = std::uint32_t;

struct Value {
    enum class Kind : std::uint8_t { number, text, group, other };

    Kind kind = Kind::other;
    std::int64_t number = 0;
    std::string text; // of a group, the name of its type
    std::vector<const Value*> items;
    std::vector<std::string> labels; // of the items, if they are an object's fields

    [[nodiscard]] bool is_number() const { return kind == Kind::number; }
    [[nodiscard]] bool is_text() const { return kind == Kind::text; }
    [[nodiscard]] bool is(std::int64_t wanted) const { return is_number() && number == wanted; }
    [[nodiscard]] bool is(std::string_view wanted) const { return is_text() && text == wanted; }
    [[nodiscard]] bool is_true() const { return is_number() ? number != 0 : kind != Kind::other || text != "False"; }
    // As Python would write it, cut short after about `most` bytes. It is safe to print.
    [[nodiscard]] std::string written(std::size_t most = 60) const;
};

// A line of one function. A comprehension is a function of its own.
struct CodeLine {
    const SourceFile* file = nullptr;
    int number = 0;
    int function = 0;
    bool branches = false;
    bool loops = false;     // it has a `for`
    bool passes_on = false; // it changes a collection, yields, or calls its own function
    std::vector<Name> reads;
    std::vector<Tick> ticks;

    [[nodiscard]] std::string_view code() const;
    [[nodiscard]] std::size_t indent() const;
    [[nodiscard]] bool starts_with_word(std::string_view word) const;
    [[nodiscard]] bool is_loop() const { return loops || starts_with_word("while"); }
    [[nodiscard]] bool is_test() const { return branches && !starts_with_word("while"); }
    [[nodiscard]] bool leaves() const {
        return starts_with_word("continue") || starts_with_word("break") || starts_with_word("return");
    }
    // A line that only takes or copies values cannot have made them wrong.
    [[nodiscard]] bool computes() const;
};

struct Variable {
    Name name = 0;
    Tick changed = 0;        // in any way
    Tick assigned = no_tick; // none if this call only reads it
    const Value* value = nullptr;
};

class Recording {
public:
    // Gives a file's text as the user has it, if that is known. The program may have run with another input in it.
    using OwnText = std::function<std::optional<std::string>(const std::string& name)>;

    // Each text is the recording of one process.
    static Result<Recording> read(std::span<const std::string> texts, const OwnText& own_text = {});

    Recording() = default;
    Recording(Recording&&) noexcept = default;

    [[nodiscard]] Tick size() const { return static_cast<Tick>(ticks_.size()); }
    [[nodiscard]] const CodeLine& line(Tick tick) const { return lines[ticks_[tick].line]; }
    [[nodiscard]] bool assigns(Tick tick) const { return ticks_[tick].assigns; }
    [[nodiscard]] bool share_a_line(Tick one, Tick other) const {
        return line(one).file == line(other).file && line(one).number == line(other).number;
    }
    // The number that a line of the program that ran has in the user's own file.
    [[nodiscard]] int own_number(const SourceFile& file, int number) const;

    // These five follow the call that the tick is in. A call's first tick is its `def` line.
    [[nodiscard]] Tick next(Tick tick) const { return ticks_[tick].next; }
    [[nodiscard]] Tick previous(Tick tick) const { return ticks_[tick].previous; }
    [[nodiscard]] Tick entry(Tick tick) const { return calls_[ticks_[tick].call].entry; }
    [[nodiscard]] Tick last(Tick tick) const { return calls_[ticks_[tick].call].last; }
    [[nodiscard]] Tick caller(Tick tick) const { return calls_[ticks_[tick].call].caller; }

    // The call's variables, as the line leaves them. What a line returns or yields is named `returned`.
    [[nodiscard]] std::vector<Variable> variables(Tick tick) const;
    [[nodiscard]] const Variable* variable(Tick tick, Name name) const;
    // Those that the line assigns or reads.
    [[nodiscard]] std::vector<Variable> mentioned(Tick tick) const;

    static constexpr Name returned = 0;

    std::deque<SourceFile> files;
    std::vector<CodeLine> lines;
    std::vector<std::string> names{"return"};
    bool is_whole = true; // or it stopped at the cap, or the program was killed
    Tick crash = no_tick;
    std::string exception; // that ended the program

private:
    friend class Reader;

    struct TickRow {
        std::uint32_t line = 0;
        std::uint32_t call = 0;
        Tick previous = no_tick;
        Tick next = no_tick;
        bool assigns = false;
    };

    struct Call {
        Tick caller = no_tick;
        Tick entry = no_tick;
        Tick last = no_tick;
        std::vector<Variable> changes; // by name, and then by tick
    };

    // From the line `from` on, the recorded file's lines lie `by` further down in the user's own.
    struct Shift {
        int from = 0;
        int by = 0;
    };

    std::map<const SourceFile*, Shift> shifts_;
    std::vector<TickRow> ticks_;
    std::vector<Call> calls_;
    std::deque<Value> values_;
};

} // namespace searchlight::recording
