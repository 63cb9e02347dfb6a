#include "app/scene/go_to.hpp"

#include <gtest/gtest.h>

#include "app/launch/parse_numbers.hpp"
#include "tests/support/launches.hpp"

namespace gridscope {
namespace {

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
