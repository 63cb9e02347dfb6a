// Two extern __shared__ names are used as if they were separate arrays.
#include <fmt/format.h>

#include <algorithm>

#include "app/checks/checks.hpp"

namespace gridscope::checks {
namespace {

struct NamedWord {
  const lang::Variable* written_as = nullptr;
  const lang::Variable* overwritten = nullptr;  // the name under which it held a value that nobody had read
  bool is_read = false;
};

}  // namespace

void checkSharedAliases(WatchedLaunch& launch) {
  if (std::ranges::count(launch.facts.shared, lang::Storage::ExternShared, &lang::Variable::storage) < 2)
    return;
  auto& words = launch.keep<std::map<i64, NamedWord>>();
  launch.on_block_end.listen([&words]() { words.clear(); });
  launch.on_block_pause.listen([&words]() { words.clear(); });
  launch.on_access.listen([&](const Access& access, const Buffer& buffer) {
    const auto named = launch.facts.extern_names.find(access.site);
    if (named == launch.facts.extern_names.end() || launch.report.blocks_run >= 8) return;
    const lang::Variable* name = named->second;
    for (size_t i = 0; i < access.lanes.size(); ++i) {
      NamedWord& word = words[access.offsets[i]];
      if (access.use == Use::Store) {
        word = {name, word.written_as == name ? word.overwritten : word.is_read ? nullptr : word.written_as};
        continue;
      }
      word.is_read = true;
      if (word.overwritten != name) continue;
      const ThreadPlace thread{launch.block, access.lanes[i]};
      launch.mark_thread(thread, mark::kFaulty);
      const lang::Variable* first = name->id < word.written_as->id ? name : word.written_as;
      const lang::Variable* second = first == name ? word.written_as : name;
      Finding* finding = launch.find(FindingKind::SharedAlias, second->where, thread, buffer.report.name);
      if (finding == nullptr) continue;
      finding->element = access.offsets[i] / buffer.report.element_bytes;
      finding->sketch = {"memory",
                         {{"meant", std::string(first->name), 0, 6},
                          {"meant", std::string(second->name), 6, 12},
                          {"in fact", fmt::format("{} and {}", first->name, second->name), 0, 6, true}}};
      finding->message = fmt::format(
          "{0} and {1} are one array: every extern __shared__ name starts at the same address. So on line "
          "{2}, thread "
          "{3} reads {4} after a write to {5} has replaced it. Declare only {0}, and make {1} a pointer to "
          "just past "
          "its end.",
          first->name, second->name, access.where.line, launch.spoken(thread), launch.run.text(access.where),
          word.written_as->name);
    }
  });
}

}  // namespace gridscope::checks
