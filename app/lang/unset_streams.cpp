#include "app/lang/unset_streams.hpp"

namespace gridscope::lang {

bool spoilStreams(Builder& build, Variable* variable, Steps& steps) {
  constexpr u64 kNoStream = UINT32_MAX;
  constexpr u64 kMostBytes = 2048;
  const Type* item = variable->type->innermost();
  if (!variable->inFrame() || !item->is(Kind::Pointer) || item->is_const ||
      item->element->name != "CUstream_st")
    return false;
  const u64 size = variable->type->size();
  if (size == 0 || size > kMostBytes) return false;
  for (u64 offset = 0; offset < size; offset += item->size()) {
    Node* handle = build.constant(kNoStream);
    steps.push_back(variable->storage == Storage::Register
                        ? build.write(Op::Declare, variable, handle)
                        : build.store(build.offset(build.addressOf(variable), offset), handle, item, {}));
  }
  return true;
}

}  // namespace gridscope::lang
