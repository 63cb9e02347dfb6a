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
#include "app/ui/state/exercise_progress.hpp"
#include "app/ui/state/source_files.hpp"

namespace gridscope {
namespace {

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
  const SourceOrigin* origin = kInBrowser || !coming.name.empty() ? nullptr : session.workspace().origin();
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
  scene.theme = session.workspace().deck.step().scene.theme;
  scene.code.defines = coming.solution.defines;
  for (const SourceFile& file : coming.solution.data_files.files()) {
    if (std::ranges::count(report.files_read, file.name) > 0) addDataFile(scene.code, file);
  }
  if (replaceWorkspace(session, Workspace({.steps = {{.scene = scene}}}, {}), !coming.name.empty()) &&
      coming.name.empty())
    session.notice = {
        "This is the student's copy, without the solution or the hidden cases. Save it or share it.", false,
        true};
}

}  // namespace

void startExercise(Session& session, const BuiltInExercise& exercise) {
  session.settings.welcomed = true;
  startAuthoring(session, {.sources = Sources({exercise.solution()})}, std::string(exercise.name));
}

void makeStudentsCopy(Session& session) { startAuthoring(session, session.scene().code, ""); }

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
  const Exercise* exercise = run && run->query.request.exercise ? &*run->query.request.exercise : nullptr;
  if (exercise != nullptr && !exercise->name.empty() && run->report.grade &&
      run->report.grade->passed() == exercise->cases.size())
    session.settings.exercises_done.insert(exercise->name);
}

void restartExercise(Session& session) {
  session.work.replaceInStep([](Step& step) {
    step.scene.code.sources = sourcesOf(step.scene).withText(0, step.scene.code.exercise->starter);
  });
  forgetProgress(*session.scene().code.exercise);
  session.notice = {session.presents() ? "The exercise is blank again."
                                       : "The exercise is blank again. Undo brings your code back."};
}

void useEarlierAnswer(Session& session) {
  const std::string code = *session.work.earlierAnswer();
  session.work.replaceInStep(
      [&](Step& step) { step.scene.code.sources = sourcesOf(step.scene).withText(0, code); });
  session.notice = {"This is your code for the earlier version. The task and the cases are the new ones.",
                    false, true};
}

}  // namespace gridscope
