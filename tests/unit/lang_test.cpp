// What the compiler makes of C++'s rules, read from the flat code without running anything.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/lang/compile.hpp"
#include "app/lang/dump.hpp"

namespace gridscope::lang {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string lowered(const std::string& parameters, const std::string& body, const std::string& before = "") {
  const auto program =
      compile({{"a.cu", before + "\n__global__ void k(" + parameters + ") { " + body + " }"}});
  const Function& kernel = *std::ranges::find(program->functions, "k", &Function::name);
  const std::vector<Diagnostic> problems = problemsUnder(kernel);
  return problems.empty() ? dump(flatten(kernel, true)) : problems[0].message;
}

TEST(Lang, FollowsPrecedenceAndGroupsToTheLeft) {
  EXPECT_THAT(lowered("int a, int b, int c", "a = a - b - c * a;"),
              ContainsRegex("0: r. = a - b .i32.\n1: r. = c . a .i32.\n2: a = r. - r. .i32.\n"));
}

TEST(Lang, AppliesTheUsualArithmeticConversions) {
  EXPECT_THAT(lowered("int a, bool b", "b = a < threadIdx.x;"), ContainsRegex("a < r. .u32."));
  EXPECT_THAT(lowered("short a, int b", "b = a / a;"), HasSubstr("a / a (i32)"));
  EXPECT_THAT(lowered("float a", "a = a / 2.5;"), ContainsRegex(" / [0-9]+ .f64."));
}

TEST(Lang, ScalesAnIndexByItsElement) {
  EXPECT_THAT(lowered("double* p, int i", "p[i] = *p;"), ContainsRegex("store .p . i . 8. = r. .f64."));
}

TEST(Lang, FusesAProductWithItsSumOnlyForFloats) {
  EXPECT_THAT(lowered("float a, float b, float c", "a = a * b + c;"), HasSubstr("a = a * b + c (f32)"));
  EXPECT_THAT(lowered("int a, int b, int c", "a = a * b + c;"), HasSubstr("= a * b (i32)"));
}

TEST(Lang, ExpandsMacrosAsTextAndFoldsConstants) {
  EXPECT_EQ(lowered("int a", "a = N * 3;", "#define N 1 + 2"), "0: a = 7\n1: return\n");
}

TEST(Lang, ChoosesAmongOverloadsAndTemplates) {
  const std::string both = "__device__ void f(int) {} template <class T> __device__ void f(T) {}";
  EXPECT_THAT(lowered("int a", "f(a);", both), HasSubstr("f(a)"));
  EXPECT_THAT(lowered("float a", "f(a);", both), HasSubstr("f<float>(a)"));
}

TEST(Lang, AnElseBelongsToTheNearestIf) {
  EXPECT_EQ(lowered("int a, int b, int c", "if (a < 1) if (b < 1) c = 1; else c = 2;"),
            "0: unless a < 1 (i32), go to 5\n1: unless b < 1 (i32), go to 4\n2: c = 1\n3: go to 5\n4: c = "
            "2\n5: return\n");
}

TEST(Lang, NamesWhatIsUndeclared) { EXPECT_THAT(lowered("", "missing = 1;"), HasSubstr("missing")); }

TEST(FlatCode, TellsALoadThatOnlyGuardsAnAtomicFromOneWhoseValueMatters) {
  EXPECT_THAT(lowered("int* p, int v", "if (v > *p) atomicMax(p, v);"), HasSubstr("seed"));
  EXPECT_THAT(lowered("int* p, int* q", "atomicAdd(p, 1); *q = *p;"), Not(HasSubstr("seed")));
}

TEST(FlatCode, TellsALookAtAFlagFromAWaitForIt) {
  EXPECT_THAT(lowered("volatile int* p", "while (*p == 0) {}"), HasSubstr("spin"));
  EXPECT_THAT(lowered("volatile int* p, int v", "if (*p == 0) v = 1;"), HasSubstr("poll"));
  EXPECT_THAT(lowered("int* p, int v", "if (*p == 0) v = 1;"), Not(HasSubstr("poll")));
}

TEST(FlatCode, AlwaysEndsInAReturn) { EXPECT_THAT(lowered("", "for (;;) {}"), EndsWith("return\n")); }

}  // namespace
}  // namespace gridscope::lang
