#include "app/cli/grade_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/cli/output.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

using GradeJson = nlohmann::ordered_json;

std::string dumped(const GradeJson& json) {
  return json.dump(2, ' ', false, GradeJson::error_handler_t::replace) + "\n";
}

// "case 100", or "hidden case 2", counted among the hidden.
std::string nameOfCase(const Exercise& exercise, size_t index) {
  const ExerciseCase& each = exercise.cases[index];
  if (!each.is_hidden) return each.arguments.empty() ? "case with no arguments" : "case " + each.arguments;
  const auto number = std::ranges::count_if(std::span(exercise.cases).first(index), &ExerciseCase::is_hidden);
  return fmt::format("hidden case {}", char('A' + number % 26)) + std::string(size_t(number / 26), '\'');
}

std::string noteOnRestored(const Grade& grade) {
  if (grade.restored.empty()) return "";
  return fmt::format("The changes to {} were left out: that is the exercise's own code.",
                     fmt::join(grade.restored, ", "));
}

std::string firstReason(const Grade& grade) {
  const auto failed = std::ranges::find_if_not(grade.cases, &CaseResult::passed);
  if (failed == grade.cases.end()) return "";
  return grade.restored.empty() ? failed->reason : failed->reason + " " + noteOnRestored(grade);
}

GradeJson jsonOf(const Exercise& exercise, const Graded& graded) {
  GradeJson cases = GradeJson::array();
  for (size_t i = 0; i < exercise.cases.size(); ++i) {
    const CaseResult& result = graded.grade.cases[i];
    cases.push_back({{"arguments", exercise.cases[i].arguments},
                     {"hidden", exercise.cases[i].is_hidden},
                     {"passed", result.passed()},
                     {"reason", result.reason}});
  }
  return {{"submission", graded.name},
          {"passed", graded.grade.passed() == cases.size()},
          {"score", graded.grade.passed()},
          {"max_score", cases.size()},
          {"cases", cases},
          {"restored", graded.grade.restored}};
}

// A spreadsheet would run a cell that starts like a formula.
std::string csvText(std::string_view text) {
  const std::string plain = forTerminal(text);
  const size_t first = plain.find_first_not_of(' ');
  std::string cell =
      first != std::string::npos && std::string_view("=+-@").find(plain[first]) != std::string::npos ? "\"'"
                                                                                                     : "\"";
  for (const char c : plain) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string gradesText(const Exercise& exercise, std::span<const Graded> all, bool is_class) {
  std::string text;
  size_t perfect = 0;
  for (const auto& [name, grade] : all) {
    perfect += grade.passed() == grade.cases.size() ? 1 : 0;
    const std::string why = is_class ? firstReason(grade) : "";
    text += forTerminal(fmt::format("{}: {} of {} passed{}{}", name, grade.passed(),
                                    counted(grade.cases.size(), "case"), why.empty() ? "" : ". ", why)) +
            "\n";
    if (is_class) continue;
    for (size_t i = 0; i < grade.cases.size(); ++i) {
      const CaseResult& result = grade.cases[i];
      text += forTerminal(fmt::format("  {}  {}{}{}", result.passed() ? "pass" : "FAIL",
                                      nameOfCase(exercise, i), result.passed() ? "" : ": ", result.reason)) +
              "\n";
    }
    if (!grade.restored.empty()) text += forTerminal(noteOnRestored(grade)) + "\n";
  }
  return is_class ? text + fmt::format("{} of {} passed every case\n", grouped(perfect),
                                       counted(all.size(), "submission"))
                  : text;
}

std::string gradesJson(const Exercise& exercise, std::span<const Graded> all, bool is_class) {
  if (!is_class) return dumped(jsonOf(exercise, all[0]));
  GradeJson list = GradeJson::array();
  for (const Graded& graded : all) list.push_back(jsonOf(exercise, graded));
  return dumped({{"submissions", list}});
}

std::string gradesCsv(const Exercise& exercise, std::span<const Graded> all) {
  std::string text = "submission,score,max_score";
  for (size_t i = 0; i < exercise.cases.size(); ++i) text += "," + csvText(nameOfCase(exercise, i));
  text += ",reason\r\n";
  for (const auto& [name, grade] : all) {
    text += fmt::format("{},{},{}", csvText(name), grade.passed(), grade.cases.size());
    for (const CaseResult& result : grade.cases) text += result.passed() ? ",1" : ",0";
    text += "," + csvText(firstReason(grade)) + "\r\n";
  }
  return text;
}

std::string gradescopeJson(const Exercise& exercise, const Graded& graded) {
  GradeJson tests = GradeJson::array();
  for (size_t i = 0; i < exercise.cases.size(); ++i) {
    const CaseResult& result = graded.grade.cases[i];
    tests.push_back({{"name", nameOfCase(exercise, i)},
                     {"score", result.passed() ? 1 : 0},
                     {"max_score", 1},
                     {"status", result.passed() ? "passed" : "failed"},
                     {"output", result.reason},
                     {"visibility", exercise.cases[i].is_hidden ? "hidden" : "visible"}});
  }
  return dumped({{"output", noteOnRestored(graded.grade)},
                 {"output_format", "text"},
                 {"test_output_format", "text"},
                 {"test_name_format", "text"},
                 {"stdout_visibility", "hidden"},
                 {"tests", tests}});
}

}  // namespace gridscope
