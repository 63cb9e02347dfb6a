// A run's findings, in the order and the words in which the window and figures give them.
#pragma once

#include "app/report/verdict.hpp"
#include "app/scene/code_run.hpp"

namespace gridscope {

enum class Tone : u8 { Good, Caution, Bad };

// A mistake, or why the code could not run.
struct Remark {
  Tone tone = Tone::Bad;
  std::string title;  // "Out of bounds"
  Span where;         // the line to change
  std::string message;
  const Finding* finding = nullptr;  // in the run
  std::optional<u32> launch;
  std::string also;  // what follows from it
};

struct CodeVerdict {
  Tone tone = Tone::Good;
  std::string headline;
  std::string caveat;              // to be said before all else
  std::vector<Remark> remarks;     // errors first
  std::vector<std::string> notes;  // what qualifies it
};

CodeVerdict verdictOf(const CodeRun& run);

// "line 6", or "util.h, line 6". Empty for no place.
std::string placeOf(const CodeRun& run, const Span& where);
// With its launch, if there are several.
std::string placeOf(const CodeRun& run, const Remark& remark);

// "Before the launch: in[] = 0, 1, 2, ...; out[] = zeros." Empty if main filled them.
std::string fillsOf(const LaunchReport& launch);

// "4 sectors", or "1.5 wavefronts": `total` over the access's requests.
std::string costPerRequest(const LaunchReport& launch, const AccessReport& access, u64 total);

}  // namespace gridscope
