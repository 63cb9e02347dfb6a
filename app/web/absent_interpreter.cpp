// Stands in for app/recording in the page, which leaves all running of code to the worker.
#include "app/launch/parse_numbers.hpp"
#include "app/recording/run_code.hpp"
#include "app/runner/check.hpp"

namespace gridscope {

// A page has no folders to look in: every header comes with the code.
void addHeaders(std::vector<SourceFile>& /*files*/, const FileReader& /*read*/,
                const std::vector<std::string>& /*defines*/) {}

std::string checkOnWire(std::string_view /*request*/, const KeepGoing& /*keep_going*/) {
  throw std::logic_error("only the worker runs code");
}

std::shared_ptr<const CodeRun> runToEnd(Scene& scene, std::shared_ptr<const CodeRun> known) {
  if (!known) throw InputError("the code has not run yet");
  followRun(scene, *known);
  return known;
}

}  // namespace gridscope
