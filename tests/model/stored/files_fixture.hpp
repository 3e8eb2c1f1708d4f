#pragma once

#include "tests/model/fixture.hpp"

namespace searchlight::test {

struct Files : ModelTest {
    void edit_to(std::string_view passcode) { ASSERT_TRUE(session().edit(parsed(session().puzzle(), passcode))); }
    [[nodiscard]] std::string cause() const {
        if (model.lesson.input_request) return model.lesson.input_request->missing().cause;
        return model.alert() ? model.alert()->refusal.diagnostic.cause : "";
    }

    const std::filesystem::path input = folder.put("день 17 日.txt", "ihgpwlah\n");
};

} // namespace searchlight::test
