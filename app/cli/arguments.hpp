// A command's flags, and what was typed for them.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "app/launch/parse_numbers.hpp"

namespace gridscope {

struct Flag {
  std::string name;   // "--grid"
  std::string value;  // what the help calls its value; empty for a switch
  std::string help;
  std::string group = "Options";
  std::string alias{};
};

struct Arguments {
  std::map<std::string, std::string> given;
  std::map<std::string, std::vector<std::string>> repeated;  // every value of a flag, in order
  std::optional<std::string> file;
  std::vector<std::string> more_files;
  std::vector<std::string> passed_on;  // what follows "--"

  [[nodiscard]] bool has(const std::string& flag) const { return given.contains(flag); }

  // Empty if the flag was not given. An InputError from `parse` gets the flag's name put in front.
  template <class Parse>
  std::optional<std::invoke_result_t<Parse, std::string_view>> read(const std::string& flag,
                                                                    Parse parse) const {
    if (!has(flag)) return std::nullopt;
    try {
      return parse(given.at(flag));
    } catch (const InputError& error) {
      throw InputError(flag + ": " + error.what());
    }
  }
};

struct Command {
  std::string name;  // empty for the window
  std::string summary;
  std::vector<Flag> flags;
  std::vector<std::string> examples;
  int (*run)(const Arguments&) = nullptr;
  bool takes_file = false;
  bool runs_program = false;  // its file is a .cu file, whose own arguments follow "--"
  std::string (*json_of_failure)(const std::string& message) = nullptr;  // what --json prints even then
  const char* files_usage = nullptr;  // if it takes any number of files, and they are not scenes
};

// The first of `commands` is the default. Answers --help and --version itself. Throws InputError.
int runCommandLine(std::span<const Command> commands, int argc, char** argv);

}  // namespace gridscope
