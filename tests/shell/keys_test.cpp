#include "app/platform/keys.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

namespace searchlight::test {
namespace {

using platform::chord_as_labelled;

TEST(Keys, FollowTheLabelsOfAFrenchKeyboard) {
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_Q, "a", GLFW_MOD_CONTROL), (ui::Chord{'A', true}));
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_6, "-", GLFW_MOD_CONTROL), (ui::Chord{'-', true}));
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_6, "-", GLFW_MOD_SHIFT), ui::Chord{'6'});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_1, "&", 0), ui::Chord{'1'});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_2, "é", GLFW_MOD_SHIFT), ui::Chord{'2'});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_M, ",", 0), ui::Chord{','});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_COMMA, ";", GLFW_MOD_SHIFT), ui::Chord{'.'});
}

TEST(Keys, KeepTheirPlacesWhereTheLabelsAreNotLatin) {
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_S, "ы", GLFW_MOD_CONTROL), (ui::Chord{'S', true}));
}

TEST(Keys, OfTheKeypadFollowNumLock) {
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_KP_6, "6", 0), ui::Chord{ui::key::right});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_KP_1, "1", 0), ui::Chord{ui::key::end});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_KP_1, "1", GLFW_MOD_NUM_LOCK), ui::Chord{'1'});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_KP_ADD, "+", 0), ui::Chord{'='});
    EXPECT_EQ(chord_as_labelled(GLFW_KEY_KP_ENTER, "", 0), ui::Chord{ui::key::enter});
}

TEST(Keys, WithAltAreTheDesktops) {
    EXPECT_FALSE(chord_as_labelled(GLFW_KEY_S, "s", GLFW_MOD_ALT));
    EXPECT_FALSE(chord_as_labelled(GLFW_KEY_LEFT_SHIFT, "", GLFW_MOD_SHIFT));
}

} // namespace
} // namespace searchlight::test
