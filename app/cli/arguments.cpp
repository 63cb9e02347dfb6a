// The only file that includes CLI11, which is slow to compile. Values pass through it as plain text.
#include "app/cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/cli/output.hpp"
#include "app/platform/files.hpp"
#include "app/ui/state/source_files.hpp"

namespace gridscope {
namespace {

const Command* findCommand(std::span<const Command> commands, std::string_view name) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  return name.empty() || found == commands.end() ? nullptr : &*found;
}

std::string invocation(const Command& command) {
  return command.name.empty() ? "gridscope" : "gridscope " + command.name;
}

// CLI11 would reflow these lines as one paragraph.
std::string helpFooter(std::span<const Command> commands, const Command& command) {
  std::string text;
  if (command.name.empty()) {
    text += "\nCommands, each with its own --help:\n";
    for (const Command& other : commands.subspan(1))
      text += fmt::format("  {:10}{}\n", other.name, other.summary);
  }
  if (command.takes_file && !command.runs_program && command.files_usage == nullptr)
    text +=
        "\nFILE is a .cu file, a .gridscope file, an exported figure or a link. Flags override what it "
        "holds.\n";
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += fmt::format("  gridscope {}\n", example);
  return text;
}

std::string whyUnexpected(std::span<const Command> commands, const Command& command, const std::string& word,
                          bool first) {
  if (word.size() > 1 && word[0] == '-') {
    return fmt::format("unknown flag {}; see {} --help", word.substr(0, word.find('=')), invocation(command));
  }
  if (command.name.empty() && findCommand(commands, word) != nullptr) {
    return fmt::format("the command comes before its flags: gridscope {} [FLAGS]", word);
  }
  if (first) {
    std::string names;
    for (const Command& other : commands.subspan(1)) names += (names.empty() ? "" : ", ") + other.name;
    return fmt::format("\"{}\" is not a command; the commands are {}", word, names);
  }
  if (word.find_first_of("0123456789,x") == 0) {
    return fmt::format(
        R"(unexpected argument "{}"; put a value with spaces in quotes, as in --block "16 16")", word);
  }
  return fmt::format("unexpected argument \"{}\"; see {} --help", word, invocation(command));
}

// Any other stray word is more likely a mistyped command or value, and gets a message that says so.
bool namesFile(std::span<const Command> commands, const std::string& word) {
  if (word.starts_with('-') || findCommand(commands, word) != nullptr) return false;
  std::error_code ignored;
  return word.find_first_of("./\\") != std::string::npos || std::filesystem::exists(toPath(word), ignored);
}

Arguments collect(const CLI::App& app, const Command& command) {
  Arguments arguments;
  for (const Flag& flag : command.flags) {
    const CLI::results_t& values = app.get_option(flag.name)->results();
    // CLI11 takes the next word as the value even if it is another flag.
    if (std::ranges::any_of(values, [](const std::string& value) { return value.starts_with("--"); })) {
      throw InputError(fmt::format("{} needs a value: {}", flag.name, flag.value));
    }
    if (!values.empty()) arguments.given[flag.name] = values.back();
    arguments.repeated[flag.name] = values;
  }
  return arguments;
}

int parseAndRun(std::span<const Command> commands, const Command* named, int argc, char** argv) {
  CLI::App app;
  argv = app.ensure_utf8(argv);
  const Command& command = named != nullptr ? *named : commands.front();
  const int skipped = named != nullptr ? 1 : 0;

  app.name(invocation(command))->description(command.summary)->allow_extras();
  const bool takes_any = command.files_usage != nullptr;
  if (command.takes_file)
    app.usage(fmt::format("Usage: {} {} [OPTIONS]", invocation(command),
                          takes_any ? command.files_usage : "[FILE]"));
  std::vector<std::string> passed_on;
  if (command.runs_program) {
    app.usage("Usage: " + invocation(command) + " FILE... [OPTIONS] [-- ARGUMENTS FOR MAIN]");
    char** dashes = std::find(argv, argv + argc, std::string_view("--"));
    if (dashes != argv + argc) passed_on.assign(dashes + 1, argv + argc);
    argc = int(dashes - argv);
  }
  app.option_defaults()->group("Options");
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", GRIDSCOPE_VERSION, "Print the version");
  for (const Flag& flag : command.flags) {
    const std::string names = flag.alias.empty() ? flag.name : flag.name + "," + flag.alias;
    CLI::Option* option = flag.value.empty() ? app.add_flag(names)->disable_flag_override()
                                             : app.add_option(names)->type_name(flag.value)->take_last();
    option->description(flag.help)->group(flag.group);
  }

  try {
    app.parse(argc - skipped, argv + skipped);
  } catch (const CLI::CallForHelp&) {
    writeOut(app.help() + helpFooter(commands, command));
    return kExitSuccess;
  } catch (const CLI::CallForVersion&) {
    writeOut("gridscope " GRIDSCOPE_VERSION "\n");
    return kExitSuccess;
  } catch (const CLI::ParseError& error) {
    const std::string_view last = argv[argc - 1];
    for (const Flag& flag : command.flags) {
      const auto gives_value = [&](std::string_view word) { return word.starts_with(flag.name + "="); };
      if (flag.value.empty() && std::any_of(argv + 1, argv + argc, gives_value)) {
        throw InputError(flag.name + " takes no value");
      }
      if (!flag.value.empty() && (last == flag.name || last == flag.name + "=")) {
        throw InputError(fmt::format("{} needs a value: {}", flag.name, flag.value));
      }
    }
    throw InputError(error.what());
  }

  Arguments arguments = collect(app, command);
  arguments.passed_on = std::move(passed_on);
  std::vector<std::string> extra = app.remaining();
  if (command.takes_file && !extra.empty() &&
      (takes_any ? !extra.front().starts_with('-') : namesFile(commands, extra.front()))) {
    arguments.file = extra.front();
    extra.erase(extra.begin());
    const auto is_another = [&](const std::string& word) {
      return !word.starts_with('-') && (command.runs_program || takes_any || isSourceFile(toPath(word)));
    };
    for (; !extra.empty() && is_another(extra.front()); extra.erase(extra.begin()))
      arguments.more_files.push_back(extra.front());
  }
  if (!extra.empty()) {
    const bool first = named == nullptr && extra.front() == argv[1];
    throw InputError(whyUnexpected(commands, command, extra.front(), first));
  }
  return command.run(arguments);
}

}  // namespace

int runCommandLine(std::span<const Command> commands, int argc, char** argv) {
  const Command* named = argc > 1 ? findCommand(commands, argv[1]) : nullptr;
  try {
    return parseAndRun(commands, named, argc, argv);
  } catch (const std::exception& error) {
    char** end = std::find(argv, argv + argc, std::string_view("--"));
    if (named != nullptr && named->json_of_failure != nullptr &&
        std::find(argv, end, std::string_view("--json")) != end)
      writeOut(named->json_of_failure(error.what()));
    throw;
  }
}

}  // namespace gridscope
