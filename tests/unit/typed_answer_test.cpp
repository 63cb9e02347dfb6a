#include "app/scene/typed_answer.hpp"

#include <gtest/gtest.h>

namespace gridscope {
namespace {

TEST(TypedAnswer, NumbersCountHoweverTheyAreSetOff) {
  for (const char* typed : {"16064", "16,064", " 16064 threads", "16064.0"})
    EXPECT_TRUE(isAccepted(typed, "16,064")) << typed;
  for (const char* typed : {"63x63", "63, 63", "(63,63)", "63 by 63"})
    EXPECT_TRUE(isAccepted(typed, "63×63")) << typed;
  EXPECT_TRUE(isAccepted("1 1 2 0", "(1,1) (2,0)"));
  EXPECT_TRUE(isAccepted("3 125", "(3,125)"));
  for (const char* typed : {"50", "50 %", "0.5"}) EXPECT_TRUE(isAccepted(typed, "50%")) << typed;
  EXPECT_FALSE(isAccepted("0.5%", "50%"));
  EXPECT_TRUE(isAccepted("Four times", "4"));
  EXPECT_TRUE(isAccepted("none", "0 warps"));
  EXPECT_FALSE(isAccepted("fourteen", "4"));
  for (const char* typed : {"", "8 sectors or 4", "80", "-8", "0.8", "sectors"})
    EXPECT_FALSE(isAccepted(typed, "8 sectors")) << typed;
  EXPECT_FALSE(isAccepted("6 12", "12×6"));
}

TEST(TypedAnswer, WordsCountWholeAndInAnyCase) {
  EXPECT_TRUE(isAccepted("No, it races", "no"));
  EXPECT_TRUE(isAccepted("ALL", "4|all"));
  for (const char* typed : {"", "nothing", "yes, no doubt"}) EXPECT_FALSE(isAccepted(typed, "no")) << typed;
  EXPECT_FALSE(isAccepted("?", "?"));
}

}  // namespace
}  // namespace gridscope
