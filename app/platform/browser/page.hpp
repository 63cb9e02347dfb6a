// The way from C++ to the page. app/web/page/types.d.ts lists what each side offers the other.
#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <string_view>

namespace gridscope {

// Files under it stay in the browser, and any other that is written is a download.
constexpr std::string_view kPrivateFolder = "/private/";

inline emscripten::val page() { return emscripten::val::module_property("page"); }

// A Uint8Array over the bytes themselves, good only until the next allocation.
inline emscripten::val viewOf(const void* bytes, size_t count) {
  return emscripten::val(emscripten::typed_memory_view(count, static_cast<const std::uint8_t*>(bytes)));
}

inline emscripten::val viewOf(std::string_view bytes) { return viewOf(bytes.data(), bytes.size()); }

}  // namespace gridscope
