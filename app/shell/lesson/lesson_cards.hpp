// A bookmark's note and a prediction, as the window and the presentation show them.
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Whether the bookmark is a moment of the search on show.
bool is_of_this_search(const Bookmark& bookmark, const Session& session);
// "3 of 8"; there must be a current bookmark.
std::string bookmark_number(const BookmarkList& bookmarks);

struct PredictionText {
    std::string lead; // the question or the verdict
    Colour colour = 0;
    std::string rest;
};
PredictionText prediction_text(const Shell& shell);
// Points at the guess and the answer, over the picture.
void mark_prediction(Shell& shell, Rect area);

// Each adds its card to the panel, if there is anything to show.
void draw_note_card(Shell& shell);
void draw_prediction_card(Shell& shell);

} // namespace searchlight::shell
