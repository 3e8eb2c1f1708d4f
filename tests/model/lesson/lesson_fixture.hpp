#pragma once

#include "tests/model/fixture.hpp"

namespace searchlight::test {

// A model, an input of the user's own, and a place for a lesson.
struct LessonTest : ModelTest {
    void add(const char* title) {
        model.settle();
        model.lesson.add_bookmark({}, title);
        model.settle();
    }
    void go_to(std::size_t index) {
        model.lesson.go_to_bookmark(index);
        model.settle();
    }
    void save(bool embed_own) {
        model.lesson.save_workspace(lesson, {}, embed_own);
        model.settle();
    }
    [[nodiscard]] std::vector<std::string> titles() const {
        std::vector<std::string> all;
        all.reserve(model.lesson.bookmarks.all().size());
        for (const Bookmark& bookmark : model.lesson.bookmarks.all()) all.push_back(bookmark.annotation.title);
        return all;
    }
    [[nodiscard]] bool asks_about_bookmarks() const {
        return model.unsaved_prompt() && model.unsaved_prompt()->holder != nullptr;
    }

    const std::filesystem::path input = folder.put("in.txt", "ihgpwlah\n");
    const std::filesystem::path lesson = folder / "lesson.searchlight";
};

} // namespace searchlight::test
