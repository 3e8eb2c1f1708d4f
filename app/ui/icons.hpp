// Font Awesome glyphs that versions 4 and 6 both have, which the body face holds at every size.
#pragma once

namespace searchlight::ui::icon {

inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* stop = "\uf04d";
inline constexpr const char* backward = "\uf04a";
inline constexpr const char* first = "\uf049";
inline constexpr const char* last = "\uf050";
inline constexpr const char* step_back = "\uf048";
inline constexpr const char* step_on = "\uf051";
inline constexpr const char* find_back = "\uf100";
inline constexpr const char* find_on = "\uf101";
inline constexpr const char* left = "\uf053";
inline constexpr const char* right = "\uf054";
inline constexpr const char* up = "\uf077";
inline constexpr const char* down = "\uf078";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* fit = "\uf0b2";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* file = "\uf0f6";
inline constexpr const char* video = "\uf008";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* hidden = "\uf070";
inline constexpr const char* flag = "\uf11e";
inline constexpr const char* star = "\uf005";
inline constexpr const char* car = "\uf1b9";
inline constexpr const char* search = "\uf002";
inline constexpr const char* edit = "\uf040";
inline constexpr const char* screen = "\uf108";
inline constexpr const char* code = "\uf121";
inline constexpr const char* compare = "\uf0db";

// Only these are put in the font.
inline constexpr const char* all[] = {play,    pause, stop,   backward, first,  last,  step_back, step_on, find_back,
                                      find_on, left,  right,  up,       down,   undo,  redo,      fit,     folder,
                                      file,    video, copy,   close,    check,  trash, warning,   hidden,  flag,
                                      star,    car,   search, edit,     screen, code,  compare};

} // namespace searchlight::ui::icon
