// What the compiler makes of C++'s rules, without running anything.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/lang/compile.hpp"
#include "app/lang/dump.hpp"

namespace gridscope::lang {
namespace {

using testing::HasSubstr;

std::string lowered(const std::string& parameters, const std::string& body, const std::string& before = "") {
  const auto program =
      compile({{"a.cu", before + "\n__global__ void k(" + parameters + ") { " + body + " }"}});
  const Function& kernel = *std::ranges::find(program->functions, "k", &Function::name);
  const std::vector<Diagnostic> problems = problemsUnder(kernel);
  return problems.empty() ? dump(kernel) : problems[0].message;
}

TEST(Lang, FollowsPrecedenceAndGroupsToTheLeft) {
  EXPECT_EQ(lowered("int a, int b, int c", "a = a - b - c * a;"),
            "(set a (sub.i32 (sub.i32 a b) (mul.i32 c a)))\n");
}

TEST(Lang, AppliesTheUsualArithmeticConversions) {
  EXPECT_THAT(lowered("int a, bool b", "b = a < threadIdx.x;"), HasSubstr("(lt.u32 a threadIdx.x)"));
  EXPECT_THAT(lowered("short a, int b", "b = a / a;"), HasSubstr("div.i32"));
  EXPECT_THAT(lowered("float a", "a = a / 2.5;"), HasSubstr("div.f64"));
}

TEST(Lang, ScalesAnIndexByItsElement) {
  EXPECT_EQ(lowered("double* p, int i", "p[i] = *p;"),
            "(store.f64 (offset.8 p (widen.i32 i)) (load.f64 p))\n");
}

TEST(Lang, FusesAProductWithItsSumOnlyForFloats) {
  EXPECT_EQ(lowered("float a, float b, float c", "a = a * b + c;"), "(set a (fma.f32 a b c))\n");
  EXPECT_EQ(lowered("int a, int b, int c", "a = a * b + c;"), "(set a (add.i32 (mul.i32 a b) c))\n");
}

TEST(Lang, ExpandsMacrosAsTextAndFoldsConstants) {
  EXPECT_EQ(lowered("int a", "a = N * 3;", "#define N 1 + 2"), "(set a 7)\n");
}

TEST(Lang, ChoosesAmongOverloadsAndTemplates) {
  const std::string both = "__device__ void f(int) {} template <class T> __device__ void f(T) {}";
  EXPECT_EQ(lowered("int a", "f(a);", both), "(call f a)\n");
  EXPECT_EQ(lowered("float a", "f(a);", both), "(call f<float> a)\n");
}

TEST(Lang, AnElseBelongsToTheNearestIf) {
  EXPECT_EQ(lowered("bool a, bool b, int c", "if (a) if (b) c = 1; else c = 2;"),
            "if a\n  if b\n    (set c 1)\n  else\n    (set c 2)\n");
}

TEST(Lang, NamesWhatIsUndeclared) { EXPECT_THAT(lowered("", "missing = 1;"), HasSubstr("missing")); }

}  // namespace
}  // namespace gridscope::lang
