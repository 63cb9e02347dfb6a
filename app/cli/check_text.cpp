#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "app/cli/check_report.hpp"
#include "app/cli/output.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope {
namespace {

using Files = std::vector<std::string>;

class Writer {
 public:
  Writer(const Report& report, const Files& files) : report_(report), files_(files) {}

  std::string write() {
    output();
    for (size_t i = 0, end = 0; i < report_.launches.size(); i = end) {
      const LaunchReport& first = report_.launches[i];
      for (end = i + 1; end < report_.launches.size() && repeats(report_.launches[end], first);) ++end;
      launch(first, end - i);
    }
    for (const LaunchReport& one : report_.launches) findings(one.findings, &one);
    findings(report_.findings, nullptr);
    for (const std::string& note : report_.notes) text_ += "note: " + note + "\n";
    if (report_.exit_status.value_or(0) != 0)
      text_ += fmt::format("note: The program's exit status is {}.\n", *report_.exit_status);
    text_ += errors_ + warnings_ == 0 ? "no problems found"
                                      : counted(errors_, "error") + ", " + counted(warnings_, "warning");
    text_ += report_.complete ? "\n" : " in the part that was run\n";
    return forTerminal(text_);
  }

 private:
  static bool repeats(const LaunchReport& a, const LaunchReport& b) {
    return a.where == b.where && a.grid == b.grid && a.block == b.block && a.complete == b.complete;
  }

  void output() {
    if (report_.output.empty()) return;
    text_ += "output:\n";
    for (const Printed& printed : report_.output) {
      for (const char c : printed.text) {
        if (text_.back() == '\n') text_ += printed.doubtful ? "? " : "  ";
        if (c != '\r') text_ += c;
      }
    }
    if (text_.back() != '\n') text_ += '\n';
    if (std::ranges::any_of(report_.output, &Printed::doubtful))
      text_ += "(Lines marked ? depend on work that was skipped, and may be wrong.)\n";
    if (std::ranges::count_if(report_.output,
                              [](const Printed& printed) { return printed.thread.has_value(); }) > 1) {
      text_ += "(A GPU does not guarantee the order of its threads' lines.)\n";
    }
    text_ += '\n';
  }

  void launch(const LaunchReport& launch, size_t times) {
    const auto shape = [](Dim3 size) {
      return size.y == 1 && size.z == 1 ? std::to_string(size.x) : tuple(size, size.z == 1 ? 2 : 3);
    };
    text_ += fmt::format("{}{}<<<{}, {}>>>, {}{}\n", placePrefix(launch.where, files_), launch.kernel,
                         shape(launch.grid), shape(launch.block),
                         launch.valid ? counted(volume(launch.grid * launch.block), "thread") : "refused",
                         times > 1 ? fmt::format(", {} times", grouped(times)) : "");
    for (const Parameter& parameter : launch.parameters) {
      if (!parameter.is_buffer)
        text_ += fmt::format("  {} = {}{}\n", parameter.name, parameter.value.empty() ? "?" : parameter.value,
                             tie(parameter));
    }
    for (const BufferReport& buffer : launch.buffers) {
      if (!buffer.is_parameter) continue;
      const auto parameter = std::ranges::find(launch.parameters, buffer.name, &Parameter::name);
      text_ +=
          fmt::format("  {}: {}{}, {} read, {} written{}\n", buffer.name, counted(buffer.elements, "element"),
                      tie(*parameter), grouped(buffer.read_elements), grouped(buffer.written_elements),
                      buffer.contents.empty() ? "" : "; filled with " + buffer.contents);
    }
    if (const Traffic& traffic = launch.traffic; traffic.global_loads > 0) {
      text_ += fmt::format("  {} ({:.3g} of each element), {} ({:.3g} a byte loaded)\n",
                           counted(traffic.global_loads, "global load"), traffic.loadsOfEachElement(),
                           counted(traffic.flops, "FLOP"), traffic.flopsPerByte());
    }
    if (!launch.caveat.empty()) text_ += "  " + launch.caveat + "\n";
    text_ += '\n';
  }

  static std::string tie(const Parameter& parameter) {
    return parameter.tie.empty() ? "" : " (" + parameter.tie + ")";
  }

  // One that a loop of launches repeats is said once.
  void findings(const std::vector<Finding>& found, const LaunchReport* launch) {
    const auto is_another = [&](const LaunchReport& other) {
      return other.kernel == launch->kernel && other.where.line != launch->where.line;
    };
    const std::string which =
        launch != nullptr && !found.empty() && std::ranges::any_of(report_.launches, is_another)
            ? fmt::format("In the launch on line {}: ", launch->where.line)
            : "";
    for (const Finding& finding : found) {
      const std::string place = placePrefix(finding.where, files_);
      if (!said_.emplace(place + which, finding.kind, finding.buffer).second) continue;
      ++(isError(finding.kind) ? errors_ : warnings_);
      text_ += fmt::format("{}{}: {}{} [{}]\n", place, isError(finding.kind) ? "error" : "warning",
                           which.empty() || finding.where == launch->where ? "" : which, finding.message,
                           name(finding.kind));
      for (const Cause& cause : finding.causes)
        text_ +=
            fmt::format("  {}cause: {} {}\n", placePrefix(cause.where, files_), cause.message, cause.fix);
      if (launch == nullptr || finding.kind != FindingKind::OutOfBounds || finding.element < 0) continue;
      const auto parameter = std::ranges::find(launch->parameters, finding.buffer, &Parameter::name);
      if (parameter != launch->parameters.end() && !parameter->tie.empty())
        text_ += fmt::format("  The size of {0} is a guess. If it is larger, give --buffer {0}=ELEMENTS.\n",
                             finding.buffer);
    }
  }

  const Report& report_;
  const Files& files_;
  std::string text_;
  std::set<std::tuple<std::string, FindingKind, std::string>> said_;
  u64 errors_ = 0;
  u64 warnings_ = 0;
};

}  // namespace

std::string placePrefix(Span where, const Files& files) {
  return where.line == 0 ? "" : fmt::format("{}:{}: ", files[where.file], where.line);
}

std::string checkText(const Report& report, const Files& files) { return Writer(report, files).write(); }

}  // namespace gridscope
