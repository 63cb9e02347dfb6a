#include "app/ui/state/exercise_actions.hpp"

#include <fmt/format.h>

#include "app/figure/packing.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/browser.hpp"
#include "app/platform/files.hpp"
#include "app/recording/run_code.hpp"
#include "app/report/wire.hpp"
#include "app/scene/code_run.hpp"
#include "app/ui/kit/widgets.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/source_files.hpp"

namespace gridscope {
namespace {

// By its starter, so that a file, a link and the built-in list all lead to the same work.
std::optional<std::filesystem::path> progressFile(const Exercise& exercise) {
  const auto folder = configFolder();
  if (!folder) return std::nullopt;
  return *folder / fmt::format("exercise-{:08x}-{}.cu", crcOf(exercise.starter), exercise.starter.size());
}

void startAuthoring(Session& session, const Code& solution, std::string name) {
  const Request request{.files = solution.sources.files(),
                        .defines = splitArguments(solution.defines),
                        .data_files = solution.data_files.files(),
                        .is_solution = true};
  session.coming_exercise.reset();
  session.coming_exercise = {solution, std::move(name),
                             std::make_unique<BackgroundJob>(checkOnWire, toWire(request))};
}

void openStudentsCopy(Session& session, const ComingExercise& coming) {
  const Report report = reportFromWire(coming.job->take());
  const SourceOrigin* origin = kInBrowser || !coming.name.empty() ? nullptr : session.workspace.origin();
  if (Code supplied = coming.solution;
      origin != nullptr && addMissingData(supplied, report, origin->folder()))
    return startAuthoring(session, supplied, coming.name);
  if (!report.exercise) {
    const Diagnostic& problem = report.diagnostics.at(0);
    throw InputError((problem.where.line == 0 ? "" : fmt::format("line {}: ", problem.where.line)) +
                     problem.message);
  }
  Exercise exercise = *report.exercise;
  exercise.name = coming.name;
  std::vector<SourceFile> files = coming.solution.sources.files();
  if (coming.name.empty()) files[0].name = "exercise.cu";
  Scene scene = sceneOfExercise(SharedExercise(std::move(exercise)), std::move(files));
  scene.theme = session.workspace.deck.step().scene.theme;
  scene.code.defines = coming.solution.defines;
  for (const SourceFile& file : coming.solution.data_files.files()) {
    if (std::ranges::count(report.files_read, file.name) > 0) addDataFile(scene.code, file);
  }
  replaceWorkspace(session, Workspace({.steps = {{.scene = scene}}}, {}), !coming.name.empty());
  if (coming.name.empty() && !session.notice.is_error)
    session.notice = {
        "This is the student's copy, without the solution or the hidden cases. Save it or share it."};
}

void keepProgress(Session& session, const CodeRun& run) {
  const Exercise& exercise = *run.query.request.exercise;
  const std::string& text = run.query.sources.files()[0].text;
  if (!exercise.name.empty() && run.report.grade && run.report.grade->passed() == exercise.cases.size())
    session.settings.exercises_done.insert(exercise.name);
  const auto file = progressFile(exercise);
  // Only edits count, so that looking at someone's finished file does not replace one's own work.
  if (!file || !session.workspace.hasUnsavedEdits() || std::exchange(session.kept_progress, text) == text)
    return;
  std::error_code ignored;
  std::filesystem::create_directories(file->parent_path(), ignored);
  writeAtomically(*file, text);
}

}  // namespace

void startExercise(Session& session, const BuiltInExercise& exercise) {
  session.settings.welcomed = true;
  startAuthoring(session, {.sources = Sources({exercise.solution()})}, std::string(exercise.name));
}

void makeStudentsCopy(Session& session) { startAuthoring(session, session.scene().code, ""); }

bool hasMarkedSolution(const Scene& scene) {
  const Sources& sources = scene.code.sources;
  return !sources.empty() && sources.files()[0].text.find("BEGIN SOLUTION") != std::string::npos;
}

void followExercise(Session& session) {
  if (session.coming_exercise && session.coming_exercise->job->finished()) {
    const ComingExercise coming = *std::exchange(session.coming_exercise, std::nullopt);
    try {
      attempt(session, [&] { openStudentsCopy(session, coming); });
    } catch (const JobError& error) {
      session.notice = {asSentence(error.what()), true};
    }
    session.wakeIn(0);
  }
  const std::shared_ptr<const CodeRun> run = session.runner.latest();
  if (run && run->query.request.exercise && !session.show &&
      run->query.sources == session.scene().code.sources)
    attempt(session, [&] { keepProgress(session, *run); });
}

void resumeExercise(Session& session) {
  Code& code = session.workspace.deck.step().scene.code;
  const auto file = code.exercise ? progressFile(*code.exercise) : std::nullopt;
  std::error_code ignored;
  if (!file || code.sources.empty() || !code.exercise->isUntouched(code.sources.files()[0].text) ||
      !std::filesystem::exists(*file, ignored))
    return;
  attempt(session, [&] {
    std::string text = readFile(*file, kMostSourceBytes);
    if (code.exercise->isUntouched(text)) return;
    code.sources = code.sources.withText(0, std::move(text));
    session.notice = {"This is where you left off. Start again brings back the blank exercise."};
  });
}

void restartExercise(Session& session) {
  session.workspace.history.commit(session.workspace.deck);
  Code& code = session.scene().code;
  code.sources = sourcesOf(session.scene()).withText(0, code.exercise->starter);
  std::error_code ignored;
  if (const auto file = progressFile(*code.exercise)) std::filesystem::remove(*file, ignored);
  session.kept_progress.clear();
  session.notice = {"The exercise is blank again. Undo brings your code back."};
}

}  // namespace gridscope
