// A comment ends in a backslash, and swallows the next line.
#include "app/checks/checks.hpp"
#include "app/lang/lexer.hpp"

namespace gridscope::checks {

void checkComments(WatchedProgram& program) {
  constexpr size_t kMostWarnings = 20;
  const std::vector<SourceFile>& files = program.run.request.files;
  for (u32 file = 0; file < files.size(); ++file) {
    for (const Span& where : lang::swallowingComments(files[file].text, file)) {
      if (program.run.report.findings.size() == kMostWarnings) return;
      program.find(
          FindingKind::SwallowedLine, where,
          "This // comment ends in a backslash, so the next line is part of it and is not compiled. Take the "
          "backslash away. Text saved as Shift-JIS or Big5 can end in one that its editor does not show.");
    }
  }
}

}  // namespace gridscope::checks
