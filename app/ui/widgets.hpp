// Controls and text that flow down a panel. No text given to them is markup. Tests find each control by its label.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "app/ui/painter.hpp"

namespace searchlight::ui {

// A child window that covers a rectangle, in its scope.
class Region {
public:
    enum class Kind { fixed, scrolling };

    Region(const char* id, Rect rect, Kind kind = Kind::scrolling, Vec padding = {px(12), px(8)});
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;
    ~Region();
};

// Greys out the controls in its scope.
class Disabled {
public:
    explicit Disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
    Disabled(const Disabled&) = delete;
    Disabled& operator=(const Disabled&) = delete;
    ~Disabled() { ImGui::EndDisabled(); }
};

// Keeps the mouse from the pictures in its scope, without greying them out.
class ViewOnly {
public:
    ViewOnly() { ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1); }
    ViewOnly(const ViewOnly&) = delete;
    ViewOnly& operator=(const ViewOnly&) = delete;
    ~ViewOnly() { ImGui::PopStyleVar(); }

private:
    Disabled disabled_{true};
};

float room_across();
// The width itself or, if it is negative, the room that is left.
float width_or_rest(float width);
// Takes a strip of the panel's full width, to paint in.
Rect reserve(float height);
// Puts the next control at the left of a rectangle, halfway down.
void place_at(Rect slot);
// Cuts a slot off the right of the strip, and puts the next control there.
void place_right(Rect& strip, float width);
// The room that an icon button takes in a strip.
float icon_slot();
void gap(float size = 4);
// Keeps the next control on this line if that much room is left.
void same_line_if_fits(float width);

// Each of these adds a paragraph, which wraps.
void headline(std::string_view words, Colour colour = theme().text);
void heading(std::string_view title);
void text(std::string_view words, Colour colour = theme().text, Face face = Face::body, float size = body_text);
void hint(std::string_view words);
void caution(std::string_view words);
// Puts the name on the left and the value on the right, or below it if it is long.
void field(std::string_view name, std::string_view value, Colour colour = theme().text);
// Gives the last control a tooltip.
void tooltip(std::string_view words);
// Shows a tooltip now, wherever the mouse is.
void show_tooltip(std::string_view words);

enum class Look { plain, primary, quiet };
// A width of 0 fits the label, and a negative one fills the panel.
bool button(std::string_view label, Look look = Look::plain, float width = 0, const char* icon = nullptr);
float button_width(std::string_view label, const char* icon = nullptr);
// `name` is its tooltip; `keys`, if any, are added to it.
bool icon_button(const char* icon, std::string_view name, Look look = Look::quiet, std::string_view keys = {});
// Puts Cancel and a main button on the right. Once one is clicked, it gives whether that was the main one.
std::optional<bool> confirm_buttons(std::string_view main, bool enabled = true);
bool checkbox(std::string_view label, bool& checked);
// These two offer a choice of one label, and give the index that was clicked.
std::optional<int> segmented(const char* id, const std::vector<std::string_view>& labels, int chosen, float width = -1);
std::optional<int> dropdown(const char* id, const std::vector<std::string_view>& labels, int chosen,
                            const std::vector<std::string_view>& details = {}, float width = -1);
// Ends a menu, which Esc closes.
void end_popup();
// A button that opens or folds what follows it. It gives whether that is open.
bool fold_button(std::string_view label, bool& open);
// A clickable strip of a list, for the caller to paint in. Its name is only for tests.
struct Row {
    Rect rect;
    bool clicked = false;
};
Row row(std::string_view name, bool selected, float height = px(22));

struct Typing {
    bool changed = false;
    bool entered = false;
    bool active = false;
};
Typing text_box(const char* id, std::string& value, const char* placeholder = "", float width = -1);
Typing text_area(const char* id, std::string& value, float height);
// Grows with its text. Enter submits it, and Shift+Enter starts a new line.
Typing prompt_box(const char* id, std::string& value, std::string_view placeholder);
// Edits one paragraph, which wraps to the box.
Typing paragraph_box(const char* id, std::string& value, float height);
// Shows `shown` until it is clicked; gives what was typed, on Enter or on leaving it changed.
std::optional<std::string> value_box(const char* id, const std::string& shown, float width);

struct Slide {
    double fraction = 0;
    bool continued = false; // the drag began in an earlier frame
};
// Draws a bare track, and gives where it is held.
std::optional<Slide> slider(const char* id, double fraction, float width = -1);

struct NumberChange {
    std::int64_t value = 0;
    bool continued = false;
};
// A labelled slider with a box for typing, which may go past the slider's end: the caller checks the value.
std::optional<NumberChange> number_control(std::string_view label, std::int64_t value, std::int64_t lowest,
                                           std::int64_t slider_highest);

} // namespace searchlight::ui
