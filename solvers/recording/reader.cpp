// Reads what app/tester/python/_searchlight/recorder.py writes. Each line is a record. The first five define something,
// in JSON, and the things of each kind are numbered from 0.
//
//   F [name, text]                                                   a source file
//   L [file, number, function, branches, loops, passes on, [names]]  a line, and the names that it reads
//   N name
//   V number | text | [description] | [type, [values]] | [type, [values], [labels]]
//   C caller                                                         a call; its caller is a call, or -1
//   CALL s LINE                                                      the call runs a line
//   CALL = NAME VALUE                                                that line has assigned a variable
//   CALL ~ NAME VALUE                                                a variable may have changed in another way
//   X exception                                                      the last line ended the program
//   E                                                                the recording is whole
#include <algorithm>
#include <charconv>
#include <map>
#include <stdexcept>
#include <utility>

#include <nlohmann/json.hpp>

#include "solvers/engine/solution.hpp"
#include "solvers/recording/recording.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {

// Reads one process. It throws at a damaged record.
class Reader {
public:
    Reader(Recording& into, const Recording::OwnText& own_text) : into_(into), own_text_(own_text) {}

    void read(std::string_view text) {
        bool ended = false;
        // A last line without its end was cut off.
        for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
            if (text[0] == 'E') {
                ended = true;
            } else if (is_digit(text[0])) {
                read_change(text.substr(0, end));
            } else {
                define(text[0], Json::parse(text.substr(0, end).substr(1)));
            }
        }
        into_.is_whole = into_.is_whole && ended;
    }

private:
    static std::size_t take_number(std::string_view& record) {
        std::size_t number = 0;
        const auto [end, error] = std::from_chars(record.data(), record.data() + record.size(), number);
        if (error != std::errc()) throw std::invalid_argument("no number");
        record.remove_prefix(std::min<std::size_t>(end - record.data() + 1, record.size()));
        return number;
    }

    // The recorder writes none, and a huge one could not be converted to an index.
    static bool holds_float(const Json& content) {
        return content.is_array() ? std::ranges::any_of(content, holds_float) : content.is_number_float();
    }

    void read_change(std::string_view record) {
        const std::uint32_t number = calls_.at(take_number(record));
        Recording::Call& call = into_.calls_[number];
        const char sign = record.at(0);
        record = record.substr(2);
        if (sign == 's') {
            const Tick tick = into_.size();
            const std::uint32_t line = lines_.at(take_number(record));
            into_.ticks_.push_back({.line = line, .call = number, .previous = call.last});
            into_.lines[line].ticks.push_back(tick);
            (call.last == no_tick ? call.entry : into_.ticks_[call.last].next) = tick;
            call.last = tick;
            return;
        }
        const Name name = names_.at(take_number(record));
        into_.ticks_.at(call.last).assigns |= sign == '=' && name != Recording::returned;
        call.changes.push_back({name, call.last, sign == '=' ? call.last : no_tick, values_.at(take_number(record))});
    }

    void define(char kind, const Json& content) {
        if (holds_float(content)) throw std::invalid_argument("no whole number");
        if (kind == 'F') define_file(content.at(0), content.at(1).get<std::string>());
        if (kind == 'L') define_line(content);
        if (kind == 'V') define_value(content);
        if (kind == 'N') {
            const auto known = std::ranges::find(into_.names, content.get<std::string>());
            names_.push_back(static_cast<Name>(known - into_.names.begin()));
            if (known == into_.names.end()) into_.names.push_back(content);
        }
        if (kind == 'C') {
            const int caller = content;
            into_.calls_.push_back({.caller = caller < 0 ? no_tick : into_.calls_[calls_.at(caller)].last});
            calls_.push_back(static_cast<std::uint32_t>(into_.calls_.size() - 1));
        }
        if (kind == 'X' && into_.size() > 0) {
            into_.crash = into_.size() - 1;
            into_.exception = content;
        }
    }

    void define_file(const std::string& name, const std::string& text) {
        const SourceFile recorded(name, text);
        const auto own_text = own_text_ ? own_text_(name) : std::nullopt;
        const SourceFile& own = into_.files.emplace_back(name, own_text.value_or(text));
        const auto first_change = std::ranges::mismatch(recorded.lines, own.lines).in1;
        files_.push_back(&own);
        into_.shifts_[&own] = {static_cast<int>(first_change - recorded.lines.begin()) + 2,
                               static_cast<int>(std::ssize(own.lines) - std::ssize(recorded.lines))};
    }

    void define_line(const Json& content) {
        const SourceFile* file = files_.at(content.at(0));
        const auto count = static_cast<int>(file->lines.size());
        int number = into_.own_number(*file, content.at(1));
        // Python puts the start of a function at its first decorator.
        while (number < count && trim(file->lines[number - 1]).starts_with('@')) ++number;
        const auto first_line = static_cast<int>(into_.lines.size());
        CodeLine line{file,          number,        functions_.try_emplace(content.at(2), first_line).first->second,
                      content.at(3), content.at(4), content.at(5)};
        // A comprehension of several lines has its loop on the first, and the loop's variables on the line that names
        // them.
        line.loops |= line.code().starts_with("for ");
        for (const std::size_t name : content.at(6)) line.reads.push_back(names_.at(name));
        lines_.push_back(first_line);
        into_.lines.push_back(std::move(line));
    }

    void define_value(const Json& content) {
        Value value;
        if (content.is_number_integer()) {
            value = {Value::Kind::number, content};
        } else if (content.is_string()) {
            value = {.kind = Value::Kind::text, .text = content};
        } else {
            value = {.kind = content.size() > 1 ? Value::Kind::group : Value::Kind::other, .text = content.at(0)};
            for (std::size_t i = 0; content.size() > 1 && i < content.at(1).size(); ++i) {
                value.items.push_back(values_.at(content.at(1).at(i)));
                if (content.size() > 2) value.labels.push_back(content.at(2).at(i));
            }
        }
        values_.push_back(&into_.values_.emplace_back(std::move(value)));
    }

    Recording& into_;
    const Recording::OwnText& own_text_;
    // What this process's numbers stand for.
    std::vector<const SourceFile*> files_;
    std::vector<std::uint32_t> lines_;
    std::vector<Name> names_;
    std::vector<const Value*> values_;
    std::vector<std::uint32_t> calls_;
    std::map<int, int> functions_;
};

Result<Recording> Recording::read(std::span<const std::string> texts, const OwnText& own_text) {
    Recording recording;
    try {
        for (const std::string& text : texts) Reader(recording, own_text).read(text);
    } catch (const Json::exception&) {
        return refuse("the recording is damaged");
    } catch (const std::logic_error&) {
        return refuse("the recording is damaged");
    }
    for (Call& call : recording.calls_) {
        std::ranges::stable_sort(call.changes, {}, &Variable::name);
        for (std::size_t i = 1; i < call.changes.size(); ++i) {
            Variable& change = call.changes[i];
            if (change.assigned == no_tick && change.name == call.changes[i - 1].name)
                change.assigned = call.changes[i - 1].assigned;
        }
    }
    return recording;
}

} // namespace searchlight::recording
