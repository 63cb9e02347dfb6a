#include <algorithm>

#include "app/cli/check_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/output.hpp"
#include "app/cli/program_flags.hpp"
#include "app/recording/check.hpp"

namespace gridscope {
namespace {

int runCheck(const Arguments& arguments) {
  if (!arguments.file) throw InputError("check needs a .cu file; see gridscope check --help");
  const Request request = readRequest(arguments);
  const Report report = check(request).value();
  requireRun(arguments, request, report);
  const std::vector<std::string> files = fileNames(arguments, request);
  writeOut(arguments.has("--json") ? checkJson(report, files) : checkText(report, files));
  const auto has_error = [](const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, isError, &Finding::kind);
  };
  return has_error(report.findings) ||
                 std::ranges::any_of(report.launches, has_error, &LaunchReport::findings)
             ? kExitFinding
             : kExitSuccess;
}

}  // namespace

Command checkCommand() {
  return {"check",
          "Run a .cu file or one of its kernels, with no GPU, and report its mistakes",
          withProgramFlags({}),
          {"check homework.cu", "check homework.cu --json -- 1000",
           "check scale.cu --grid 6 --block 128 --arg n=700 --buffer samples=700"},
          runCheck,
          true,
          true};
}

}  // namespace gridscope
