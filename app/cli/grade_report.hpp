// Grades as text, JSON, CSV and Gradescope's results.json. Only the JSON names a hidden case's arguments.
#pragma once

#include <span>
#include <string>

#include "app/report/exercise.hpp"

namespace gridscope {

struct Graded {
  std::string name;
  Grade grade;
};

std::string gradesText(const Exercise& exercise, std::span<const Graded> all, bool is_class);
std::string gradesJson(const Exercise& exercise, std::span<const Graded> all, bool is_class);
std::string gradesCsv(const Exercise& exercise, std::span<const Graded> all);
std::string gradescopeJson(const Exercise& exercise, const Graded& graded);

}  // namespace gridscope
