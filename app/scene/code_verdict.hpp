// A run's findings, in the order and the words in which the window and figures give them.
#pragma once

#include "app/scene/code_run.hpp"

namespace gridscope {

enum class Tone : u8 { Good, Caution, Bad };

// A finding, or why the code could not run.
struct Remark {
  Tone tone = Tone::Bad;
  std::string title;  // "Out of bounds"
  Span where;
  std::string message;
  const Finding* finding = nullptr;  // in the run
  std::optional<u32> launch;
};

struct CodeVerdict {
  Tone tone = Tone::Good;
  std::string headline;
  std::vector<Remark> remarks;     // errors first; one that several launches share is given once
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
