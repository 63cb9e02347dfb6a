#include "app/recording/run_code.hpp"

#include <mutex>

#include "app/recording/recorded_run.hpp"
#include "app/report/wire.hpp"

namespace gridscope {

std::string checkOnWire(std::string_view request, const KeepGoing& keep_going) {
  // It outlasts the job, in the worker's memory or the program's, so that the next pick can use it.
  static RecordedRun kept;
  static std::mutex in_use;
  const std::scoped_lock lock(in_use);
  std::optional<Report> report = kept.answer(requestFromWire(request), keep_going);
  for (SourceFile& file : report ? std::span(report->written_files) : std::span<SourceFile>())
    file.text.clear();
  return report ? toWire(*report) : "";
}

std::shared_ptr<const CodeRun> runToEnd(Scene& scene, std::shared_ptr<const CodeRun> known) {
  constexpr int kMostRounds = 4;  // the launch, then the picks in it
  RecordedRun recorded;
  for (int round = 0; round < kMostRounds; ++round) {
    CodeQuery query = queryFor(scene, known.get());
    if (!known || !known->answers(query)) {
      Report report = *recorded.answer(query.whole());
      known = std::make_shared<const CodeRun>(std::move(query), std::move(report));
    }
    followRun(scene, *known);
  }
  return known;
}

}  // namespace gridscope
