#include "app/scene/go_to.hpp"

#include <gtest/gtest.h>

#include "app/launch/parse_numbers.hpp"
#include "tests/support/launches.hpp"

namespace gridscope {
namespace {

TEST(GoTo, SaysHowItReadsANumberWithAComma) {
  const Scene image{.launch = {{120, 68, 1}, {16, 16, 1}, {1920, 1080, 1}}};
  EXPECT_EQ(findCell(image, "9,700"), (Dim3{9, 700, 0}));
  EXPECT_EQ(noteOnReading(image, "9,700"), "9,700 is read as x = 9, y = 700. For the index, type 9700.");
  EXPECT_EQ(noteOnReading(image, "9,70"), "");
  EXPECT_EQ(findCell(image, "9,070"), (Dim3{9070 % 1920, 9070 / 1920, 0}));
  EXPECT_EQ(findCell(image, "1,920,000"), (Dim3{0, 1000, 0}));
  const Scene flat{.launch = {{120, 1, 1}, {16, 16, 1}, {1920, 16, 1}}};
  EXPECT_EQ(findCell(flat, "9,700"), (Dim3{100, 5, 0}));
  EXPECT_EQ(noteOnReading(flat, "9,700"), "9,700 is read as the index 9700.");
}

TEST(GoTo, TakesAThreadAsPeopleWriteIt) {
  Scene scene{.launch = {{120, 68, 1}, {16, 16, 1}, {1920, 1080, 1}}, .tuple_order = TupleOrder::Zyx};
  // Block 6 starts at x = 96, and place 84 in it is (4, 5).
  for (const char* typed :
       {"x=100, y=5", "Y = 5; X = 100", "(x: 100, y: 5)", "x100 y5", "5,100", "ID 1620", "id=1620",
        "Thread id: 1,620", "9700", "Index 9700", "data index = 9700", "idx 9700"})
    EXPECT_EQ(findCell(scene, typed), (Dim3{100, 5, 0})) << typed;
  for (const char* typed : {"x=1, x=2", "x=", "w=3", "x=1920", "x=1, 2", "id", "="})
    EXPECT_THROW(findCell(scene, typed), InputError) << typed;
}

}  // namespace
}  // namespace gridscope
