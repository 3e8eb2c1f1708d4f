#include "solvers/recording/recording.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {

std::string Value::written(std::size_t most) const {
    if (kind == Kind::number) return std::to_string(number);
    if (kind == Kind::other) return printable(text);
    if (kind == Kind::text) {
        // The end of a long path tells more than its start.
        std::size_t from = text.size() - std::min(most, text.size());
        while (from < text.size() && continues_character(text[from])) ++from;
        return fmt::format("'{}{}'", from > 0 ? "..." : "", printable(text.substr(from)));
    }
    if (text == "complex" && items.size() == 2 && items[0]->is_number() && items[1]->is_number())
        return fmt::format("{}{:+}j", items[0]->written(), items[1]->number);
    const bool is_dict = text == "dict";
    const char* brackets = text == "list" || text == "deque" ? "[]" : is_dict || text.ends_with("set") ? "{}" : "()";
    std::string whole = (labels.empty() ? "" : printable(text)) + brackets[0];
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) whole += is_dict && i % 2 == 1 ? ": " : ", ";
        if (whole.size() >= most) return whole + "..." + brackets[1];
        whole += (labels.empty() ? "" : printable(labels[i]) + "=") + items[i]->written(most - 1 - whole.size() / 2);
    }
    return whole + brackets[1];
}

std::string_view CodeLine::code() const { return trim(file->lines[number - 1]); }

std::size_t CodeLine::indent() const { return file->lines[number - 1].find_first_not_of(' '); }

bool CodeLine::starts_with_word(std::string_view word) const {
    const std::string_view rest = code().substr(std::min(word.size(), code().size()));
    return code().starts_with(word) && (rest.empty() || (!is_letter_or_digit(rest[0]) && rest[0] != '_'));
}

bool CodeLine::computes() const {
    const std::string_view statement = code().substr(0, code().find(" #"));
    const std::size_t sign = statement.find(loops ? " in " : "=");
    const std::size_t from = sign == std::string_view::npos || sign == 0 ? 0 : sign - 1;
    return statement.find_first_of("+-*/<>|&^%,0123456789", from) != std::string_view::npos;
}

int Recording::own_number(const SourceFile& file, int number) const {
    const auto [from, by] = shifts_.at(&file);
    number = std::clamp(number, 1, 1 << 30);
    return std::clamp(number + (number >= from ? by : 0), 1, static_cast<int>(file.lines.size()));
}

const Variable* Recording::variable(Tick tick, Name name) const {
    const std::vector<Variable>& changes = calls_[ticks_[tick].call].changes;
    const auto after = std::ranges::upper_bound(changes, std::pair(name, tick), {},
                                                [](const Variable& any) { return std::pair(any.name, any.changed); });
    return after != changes.begin() && after[-1].name == name ? &after[-1] : nullptr;
}

std::vector<Variable> Recording::variables(Tick tick) const {
    std::vector<Variable> found;
    const std::vector<Variable>& changes = calls_[ticks_[tick].call].changes;
    for (auto first = changes.begin(); first != changes.end();) {
        const Variable* now = variable(tick, first->name);
        if (now != nullptr && (now->name != returned || now->changed == tick)) found.push_back(*now);
        first = std::ranges::upper_bound(first, changes.end(), first->name, {}, &Variable::name);
    }
    return found;
}

std::vector<Variable> Recording::mentioned(Tick tick) const {
    std::vector<Variable> found = variables(tick);
    std::erase_if(found, [&](const Variable& any) {
        return any.assigned != tick && std::ranges::count(line(tick).reads, any.name) == 0;
    });
    std::ranges::stable_sort(found, {}, [&](const Variable& any) { return any.assigned != tick; });
    return found;
}

} // namespace searchlight::recording
