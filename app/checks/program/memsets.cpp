// A memset is given a number, as if it set elements and not bytes.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {
namespace {

// Those that people mean: zero, minus one, and the very large and very small.
bool isBytePattern(i32 value) {
  return value == 0 || value == -1 || value == -127 || value == -128 || value == 0x3F ||
         (value >= 0x7F && value <= 0xFF);
}

}  // namespace

void checkMemsets(WatchedProgram& program) {
  program.events.on_memset.listen([&program](const Call& call, const lang::Type& pointer, i32 value) {
    const lang::Type* element = pointer.is(lang::Kind::Pointer) ? pointer.element->innermost() : nullptr;
    if (element == nullptr || !element->isArithmetic() || element->size() == 1 || isBytePattern(value) ||
        lowercase(program.run.text(call.where)).find("0x") != std::string::npos)
      return;
    const u64 bits = u64{u8(value)} * 0x0101'0101'0101'0101;
    Finding* finding = program.find(
        FindingKind::MemsetValue, call.where,
        fmt::format("{} sets every byte, not every element, so each {} becomes {} and not {}. Fill "
                    "it with a loop or a kernel.",
                    call.function, element->plain->name, valueText(bits, *element), value));
    if (finding == nullptr) return;
    finding->sketch = {
        "memory",
        {{"one " + std::string(element->plain->name), valueText(bits, *element), 0, Sketch::kWidth, true}}};
    const auto bytes = u8(std::min<u64>(element->size(), 4));
    for (u8 byte = 0; byte < bytes; ++byte) {
      finding->sketch.bars.push_back(
          {"its bytes", byte == 2 && element->size() > 4 ? "..." : fmt::format("{:#04x}", u8(value)),
           u8(byte * Sketch::kWidth / bytes), u8((byte + 1) * Sketch::kWidth / bytes)});
    }
  });
}

}  // namespace gridscope::checks
