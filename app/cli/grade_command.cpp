#include <atomic>
#include <list>
#include <set>
#include <thread>

#include "app/cli/commands.hpp"
#include "app/cli/grade_report.hpp"
#include "app/cli/output.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/solution.hpp"
#include "app/platform/desktop/deep_thread.hpp"
#include "app/platform/files.hpp"
#include "app/scene/deck_file.hpp"
#include "app/ui/state/source_files.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

// Each may take 1.5 GiB.
constexpr unsigned kMostUsualJobs = 8;

// A folder stands for the .cu and .gridscope files under it, but for the solution.
std::vector<fs::path> submissionsIn(const std::vector<std::string>& names, const fs::path& solution,
                                    bool may_be_none) {
  std::vector<fs::path> files;
  std::set<std::string> left_out;
  std::error_code error;
  for (const std::string& name : names) {
    const fs::path path = toPath(name);
    if (!fs::exists(fs::symlink_status(path, error)))
      throw InputError(fmt::format("there is no submission named {}", name));
    if (!fs::is_directory(path, error)) {
      files.push_back(path);
      continue;
    }
    const auto first = std::ssize(files);
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied)) {
      const std::string extension = extensionOf(entry.path());
      const bool is_solution = !entry.is_symlink(error) && fs::equivalent(entry.path(), solution, error);
      const std::string file_name = toUtf8(entry.path().filename());
      if (entry.is_directory(error) || is_solution || file_name.starts_with("._")) continue;
      if (extension == ".cu" || extension == ".gridscope")
        files.push_back(entry.path());
      else if (!file_name.starts_with('.'))
        left_out.insert(toUtf8(entry.path()));
    }
    if (std::ssize(files) == first && !may_be_none)
      throw InputError(name + " holds no .cu or .gridscope file");
    std::sort(files.begin() + first, files.end());
  }
  for (const std::string& name : left_out)
    writeError("warning: " + name + " is not a .cu or .gridscope file, so it was not graded");
  return files;
}

// Throws InputError or FileError.
std::string codeOfSubmission(const fs::path& file) {
  // An archive can hold a link, which could lead to the solution or to a classmate's work.
  if (std::error_code ignored; !fs::is_regular_file(fs::symlink_status(file, ignored)))
    throw InputError("it is a link or a device, and not a plain file");
  std::string text;
  if (extensionOf(file) == ".gridscope") {
    const Deck deck = readDeck(readFile(file, kMostDeckBytes));
    const auto worked =
        std::ranges::find_if(deck.steps, [](const Step& step) { return bool(step.scene.code.exercise); });
    const Sources& sources = (worked == deck.steps.end() ? deck.step() : *worked).scene.code.sources;
    if (!sources.empty()) text = sources.files()[0].text;
  } else {
    text = readSourceText(file);
  }
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) throw InputError("it holds no code");
  return withPlainNewlines(text);
}

Grade gradeFile(const fs::path& file, const Solution& solution, const SharedExercise& exercise) {
  try {
    Request request{
        .files = solution.request.files, .defines = solution.request.defines, .exercise = exercise};
    request.files[0].text = codeOfSubmission(file);
    return gradeOf(request, {}, &solution.made.data_files);
  } catch (const std::bad_alloc&) {
    return gradeOfRefused(*exercise, "It was not run: there is not enough memory.");
  } catch (const std::exception& error) {
    return gradeOfRefused(*exercise, fmt::format("It was not run: {}.", error.what()));
  }
}

std::vector<Graded> gradeAll(const std::vector<fs::path>& files, const Solution& solution, size_t jobs) {
  const SharedExercise exercise(solution.made.exercise);
  std::vector<Graded> all(files.size());
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  const auto work = [&] {
    for (size_t i = next++; i < files.size(); i = next++) {
      all[i] = {toUtf8(files[i]), gradeFile(files[i], solution, exercise)};
      for (CaseResult& result : all[i].grade.cases) result = {result.reason};
      ++done;
    }
  };
  std::list<DeepThread> threads;
  while (threads.size() < std::min(jobs, files.size())) threads.emplace_back(work);
  for (Progress progress(true); done < files.size();
       std::this_thread::sleep_for(std::chrono::milliseconds(5)))
    progress.show(double(done) / double(files.size()),
                  fmt::format("{} of {} graded", done.load(), files.size()));
  threads.clear();
  return all;
}

void refuseToOverwrite(const Arguments& arguments, const std::vector<fs::path>& inputs) {
  for (const std::string flag : {"--csv", "--gradescope"}) {
    for (const fs::path& input : inputs) {
      if (std::error_code ignored;
          arguments.has(flag) && fs::equivalent(toPath(arguments.given.at(flag)), input, ignored))
        throw InputError(
            fmt::format("{}: {} is a submission or the solution, which would be lost", flag, toUtf8(input)));
    }
  }
}

int runGrade(const Arguments& arguments) {
  // With its name forgotten, a flag takes the first submission for it.
  for (const std::string flag : {"--csv", "--gradescope"}) {
    const std::string ending = extensionOf(arguments.read(flag, toPath).value_or(""));
    if (ending == ".cu" || ending == ".gridscope")
      throw InputError(
          fmt::format("{}: {} is named like a submission or the solution, which would be lost; give the name "
                      "of a file to write",
                      flag, arguments.given.at(flag)));
  }
  if (!arguments.file || !arguments.has("--solution"))
    throw InputError("give the submissions and --solution SOLUTION.cu; see gridscope grade --help");
  std::vector<std::string> names = arguments.more_files;
  names.insert(names.begin(), *arguments.file);
  const std::string& solution_name = arguments.given.at("--solution");
  const bool for_gradescope = arguments.has("--gradescope");
  if (for_gradescope && names.size() > 1)
    throw InputError(fmt::format("--gradescope is for one submission, and there are {}", names.size()));
  const std::vector<fs::path> files = submissionsIn(names, toPath(solution_name), for_gradescope);
  refuseToOverwrite(arguments, files);
  refuseToOverwrite(arguments, {toPath(solution_name)});
  if (const auto path = arguments.read("--csv", toPath)) requireReplaceable(arguments, *path, Output::Grades);
  if (const auto path = arguments.read("--gradescope", toPath))
    requireReplaceable(arguments, *path, Output::Gradescope);
  const size_t jobs =
      arguments.read("--jobs", [](std::string_view text) { return size_t(parseWhole(text, 256)); })
          .value_or(std::min(std::thread::hardware_concurrency(), kMostUsualJobs));
  const Solution solution(solution_name, arguments);
  const Exercise& exercise = solution.made.exercise;
  std::vector<Graded> all = gradeAll(files, solution, std::max<size_t>(jobs, 1));
  if (all.empty()) all = {{names[0], gradeOfRefused(exercise, "No .cu or .gridscope file was handed in.")}};
  const bool is_class = files.size() != 1 || files[0] != toPath(names[0]);
  writeOut((arguments.has("--json") ? gradesJson : gradesText)(exercise, all, is_class));
  if (const auto path = arguments.read("--csv", toPath))
    writeOutput(arguments, *path, Output::Grades, gradesCsv(exercise, all));
  // There, a folder is what one student uploaded, perhaps with the handout beside the work.
  const auto best = std::ranges::max_element(all, {}, [](const Graded& each) { return each.grade.passed(); });
  if (const auto path = arguments.read("--gradescope", toPath))
    writeOutput(arguments, *path, Output::Gradescope, gradescopeJson(exercise, *best));
  const auto passes = [](const Graded& graded) { return graded.grade.passed() == graded.grade.cases.size(); };
  return std::ranges::all_of(all, passes) ? kExitSuccess : kExitFinding;
}

}  // namespace

Command gradeCommand() {
  return {.name = "grade",
          .summary = "Run submissions through an exercise's cases, hidden ones too",
          .flags = withSolutionFlags(
              {{"--solution", "FILE", "The marked-up solution, or a built-in exercise's name"},
               {"--json", "", "Print JSON"},
               {"--csv", "FILE", "Also write a row for each submission"},
               {"--gradescope", "FILE", "Also write Gradescope's results.json, for one student's best file"},
               forceFlag(),
               {"--jobs", "N", "How many to grade at once; by default one for each core, up to 8"}}),
          .examples = {"grade lab.cu --solution solution.cu",
                       "grade submissions/ --solution solution.cu --csv grades.csv"},
          .run = runGrade,
          .takes_file = true,
          .files_usage = "SUBMISSION..."};
}

}  // namespace gridscope
