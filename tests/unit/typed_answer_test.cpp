#include "app/scene/typed_answer.hpp"

#include <gtest/gtest.h>

namespace gridscope {
namespace {

// The step's thread has blockIdx (2,1) and threadIdx (1,0), in a 3x2 grid of 4x3 blocks.
bool isRight(std::string_view typed, std::string accepts, TupleOrder order = TupleOrder::Xyz) {
  return isAccepted(
      typed, {.scene = {.selection = Dim3{9, 3, 0}, .tuple_order = order}, .accepts = std::move(accepts)});
}

TEST(TypedAnswer, NamedNumbersCountUnderTheirNames) {
  const std::string accepts = "{blockIdx} {threadIdx}";
  for (const char* typed :
       {"blockIdx (2,1) threadIdx (1,0)", "threadIdx (1,0), blockIdx (2,1)", "(2,1,0) (1,0,0)", "2 1 1 0",
        "2,1,1,0", "thread 1,0 of block 2,1", "t=(1,0) b=(2,1)", "(2,1) and threadIdx (1,0)",
        "(1,0) thread, (2,1) block", "blockIdx.y = 1, blockIdx.x = 2, threadIdx.x = 1, threadIdx.y = 0",
        "Block (x=2, y=1) Thread (y=0, x=1)"})
    EXPECT_TRUE(isRight(typed, accepts)) << typed;
  for (const char* typed :
       {"threadIdx (2,1), blockIdx (1,0)", "(1,0) (2,1)", "(2,1,1) (1,0,0)", "blockIdx (2,1)",
        "(2,1) thread, (1,0) block", "block (y=2, x=1) thread (1,0)", "thread (2,1) (1,0)"})
    EXPECT_FALSE(isRight(typed, accepts)) << typed;
  EXPECT_TRUE(isRight("(0,1,2) (0,0,1)", accepts, TupleOrder::Zyx));
  EXPECT_TRUE(isRight("lane 1, warp 0", "{warp} {lane}"));
  EXPECT_FALSE(isRight("lane 0, warp 1", "{warp} {lane}"));
  for (const char* typed : {"dim3(3, 2, 1)", "3×2", "3 x 2 x 1", "y: 2, x: 3"})
    EXPECT_TRUE(isRight(typed, "{grid}")) << typed;
  for (const char* typed : {"3 2 0", "x: 2, y: 3", "6"}) EXPECT_FALSE(isRight(typed, "{grid}")) << typed;
}

TEST(TypedAnswer, AnAnswerThatIsWrittenOutHasPartsToo) {
  const std::string accepts = "blockIdx (2,1), threadIdx (1,0)";
  EXPECT_TRUE(isRight("thread (1,0) block (2,1)", accepts));
  EXPECT_FALSE(isRight("threadIdx=(2,1), blockIdx=(1,0)", accepts));
  for (const char* typed : {"y=4, x=5", "dim3(5,4)", "5 4"}) EXPECT_TRUE(isRight(typed, "(5,4)")) << typed;
  EXPECT_FALSE(isRight("y=5, x=4", "(5,4)"));
}

TEST(TypedAnswer, WordsAreTakenForWhatTheyMean) {
  EXPECT_TRUE(isRight("the height", "height"));
  EXPECT_TRUE(isRight("it's not safe", "no"));
  EXPECT_TRUE(isRight("0", "no|none"));
  for (const char* typed : {"no idea", "not sure"}) EXPECT_FALSE(isRight(typed, "no")) << typed;
  EXPECT_FALSE(isRight("not 72", "{threads}"));
}

TEST(TypedAnswer, WorkingIsPassedOver) {
  for (const char* typed :
       {"8*9=72", "6 x 12 = 72 threads", "(3*2)*(4*3) = 6*12 = 72", "72 = 6×12", "3*2*4*3", "60 + 12"})
    EXPECT_TRUE(isRight(typed, "{threads}")) << typed;
  for (const char* typed : {"72*1=73", "8*8", "72*2", "72 or 73", "=", "*=*"})
    EXPECT_FALSE(isRight(typed, "{threads}")) << typed;
  EXPECT_TRUE(isRight("1,008*1,008 - 1,000*1,000 = 16,064", "16064"));
}

TEST(TypedAnswer, NumbersCountHoweverTheyAreSetOff) {
  for (const char* typed : {"16064", "16,064", " 16064 threads", "16064.0"})
    EXPECT_TRUE(isRight(typed, "16,064")) << typed;
  for (const char* typed : {"63x63", "63, 63", "(63,63)", "63 by 63"})
    EXPECT_TRUE(isRight(typed, "63×63")) << typed;
  EXPECT_TRUE(isRight("1 1 2 0", "(1,1) (2,0)"));
  EXPECT_TRUE(isRight("3 125", "(3,125)"));
  for (const char* typed : {"50", "50 %", "0.5"}) EXPECT_TRUE(isRight(typed, "50%")) << typed;
  EXPECT_FALSE(isRight("0.5%", "50%"));
  EXPECT_TRUE(isRight("Four times", "4"));
  EXPECT_TRUE(isRight("none", "0 warps"));
  EXPECT_FALSE(isRight("fourteen", "4"));
  for (const char* typed : {"", "8 sectors or 4", "80", "-8", "0.8", "sectors"})
    EXPECT_FALSE(isRight(typed, "8 sectors")) << typed;
  EXPECT_FALSE(isRight("6 12", "12×6"));
}

TEST(TypedAnswer, WordsCountWholeAndInAnyCase) {
  EXPECT_TRUE(isRight("No, it races", "no"));
  EXPECT_TRUE(isRight("ALL", "4|all"));
  for (const char* typed : {"", "nothing", "yes, no doubt"}) EXPECT_FALSE(isRight(typed, "no")) << typed;
  EXPECT_FALSE(isRight("?", "?"));
}

}  // namespace
}  // namespace gridscope
