// A state as a program writes it: a bracketed tuple, a word or quoted text.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace searchlight::events {

// Whether an event's PLACE is one state that is more than a cell.
bool is_state(std::string_view text);
// Whether a `parent=` says that there is none.
bool means_no_parent(std::string_view value);

// The same for two texts that differ only in their outer brackets or quotes, or in the spaces between their fields.
std::uint64_t state_key(std::string_view text);

// A state's text, safe and short enough for a sentence. Its middle is left out, since states often differ at an end.
std::string state_name(std::string_view text, std::size_t longest = 64);

// The first fields of a state, however they are nested. A set is one field, and a complex number is two.
class StateFields {
public:
    static constexpr std::size_t most = 16;

    struct Field {
        std::string_view text;
        std::optional<std::int32_t> number;
    };

    explicit StateFields(std::string_view text);

    [[nodiscard]] std::span<const Field> all() const { return {fields_.data(), count_}; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] const Field& operator[](std::size_t index) const { return fields_[index]; }
    // A key of so many fields. It is 0 if there are none, or too few.
    [[nodiscard]] std::uint64_t key_of(int first, int count) const;
    // States have the same shape if they have numbers in the same positions, among their first few fields.
    [[nodiscard]] std::uint32_t shape() const;

private:
    void add(Field field);
    void add_word(std::string_view word);

    std::array<Field, most> fields_;
    std::size_t count_ = 0;
};

} // namespace searchlight::events
