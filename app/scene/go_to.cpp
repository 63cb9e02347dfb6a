#include "app/scene/go_to.hpp"

#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/launch/parse_numbers.hpp"

namespace gridscope {
namespace {

Wide parseBelow(std::string_view text, Wide count, std::string_view what) {
  const Wide value = parseWhole(text, ~Wide(0));
  if (count == 0) throw InputError("the data is empty");
  if (value >= count) throw InputError(fmt::format("the last {} is {}", what, decimal(count - 1)));
  return value;
}

// In lowercase, with "=" for each sign that may follow a name, and no spaces at the ends.
std::string tidied(std::string_view typed) {
  typed.remove_prefix(std::min(typed.find_first_not_of(' '), typed.size()));
  std::string text(typed.substr(0, typed.find_last_not_of(' ') + 1));
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c == ':' || c == '#' ? '=' : c;
  return text;
}

// What follows "id", "id =" or "id:".
std::optional<std::string_view> after(std::string_view text, std::string_view name) {
  if (!text.starts_with(name)) return std::nullopt;
  return text.substr(std::min(text.find_first_not_of(" =", name.size()), text.size()));
}

// "x=100, y=5", in any order.
Dim3 parseNamed(std::string_view text) {
  constexpr std::string_view kAxes = "xyz";
  constexpr std::string_view kPunctuation = " ,;()";
  Dim3 global;
  std::string seen;
  text.remove_prefix(std::min(text.find_first_not_of(kPunctuation), text.size()));
  while (!text.empty()) {
    const size_t axis = kAxes.find(text[0]);
    if (axis == std::string_view::npos) throw InputError("name each coordinate, as in x=100, y=5");
    if (seen.find(text[0]) != std::string::npos) throw InputError(fmt::format("{} is given twice", text[0]));
    seen += text[0];
    text = *after(text, text.substr(0, 1));
    const std::string_view number = text.substr(0, text.find_first_of(kAxes));
    global[int(axis)] =
        u64(parseWhole(number.substr(0, number.find_last_not_of(kPunctuation) + 1), kMaxDataExtent));
    text.remove_prefix(number.size());
  }
  return global;
}

Dim3 parseTuple(const Scene& scene, std::string_view text) {
  const Dim3 written = parseDim3(text, 0, kMaxDataExtent);
  Dim3 global = written;
  for (int position = 0; position < scene.launch.rank(); ++position)
    global[axisAt(scene, position)] = written[position];
  return global;
}

// The index, if the text is one with commas between its thousands.
std::optional<Wide> groupedIndex(const Launch& launch, std::string_view text) try {
  if (text.find(',') == std::string::npos || text.find_first_not_of("0123456789,") != std::string::npos)
    return std::nullopt;
  return parseBelow(text, volume(launch.data), "index");
} catch (const InputError&) {
  return std::nullopt;
}

// As coordinates, it would have a leading zero, too many axes, or no cell.
bool cannotBeTuple(const Scene& scene, std::string_view text) {
  if (text.find(",0") != std::string::npos || std::ranges::count(text, ',') >= scene.launch.rank())
    return true;
  const Dim3 global = parseTuple(scene, text);
  return !scene.launch.hasThread(global) && !inside(global, scene.launch.data);
}

Dim3 existing(const Scene& scene, Dim3 global) {
  const Launch& launch = scene.launch;
  if (launch.hasThread(global) || inside(global, launch.data)) return global;
  throw InputError("there is no thread there; the last one is at " +
                   coordinates(scene, launch.extent() - kOnes));
}

// In the user's code, an index is the element that a thread's cell shows.
std::optional<Dim3> threadThatTouched(const CodeRun& run, Wide element) {
  if (!run.hasThreads()) return std::nullopt;
  const LaunchReport& launch = *run.launch();
  for (const BlockDetail& block : run.report.detail->blocks) {
    const auto found =
        std::ranges::find_if(block.elements, [&](i64 own) { return own >= 0 && u64(own) == element; });
    if (found == block.elements.end()) continue;
    const Dim3 thread_idx = unflatten(u64(found - block.elements.begin()), launch.block);
    return globalPosition(unflatten(block.block, launch.grid), launch.block, thread_idx);
  }
  return std::nullopt;
}

Dim3 cellOfIndex(const Scene& scene, std::string_view text, const CodeRun* run) {
  if (run == nullptr)
    return positionOfIndex(scene.launch, parseBelow(text, volume(scene.launch.data), "index"));
  if (const auto thread = threadThatTouched(*run, parseWhole(text, ~Wide(0)))) return *thread;
  throw InputError("no thread is known to have that index; give its coordinates, or id N");
}

}  // namespace

Dim3 findCell(const Scene& scene, std::string_view as_typed, const CodeRun* run) {
  const Launch& launch = scene.launch;
  const std::string text = tidied(as_typed);
  const std::string_view typed = text.starts_with("thread ") || text.starts_with("data ")
                                     ? *after(text, text.substr(0, text.find(' ')))
                                     : text;
  if (const auto index = after(typed, typed.starts_with("idx") ? "idx" : "index"))
    return cellOfIndex(scene, *index, run);
  if (const auto id = after(typed, "id"))
    return positionOfThreadId(launch, parseBelow(*id, volume(launch.extent()), "thread id"));
  if (typed.find('=') != std::string_view::npos || typed.find_first_of("xyz") == 0)
    return existing(scene, parseNamed(typed));
  // In 1D the index is x, which stopped threads have too.
  if (launch.rank() == 1 && !typed.starts_with('(')) {
    if (const auto thread =
            run != nullptr ? threadThatTouched(*run, parseWhole(typed, ~Wide(0))) : std::nullopt)
      return *thread;
    return {u64(parseBelow(typed, std::max(launch.extent().x, launch.data.x), "x")), 0, 0};
  }
  if (const auto index = groupedIndex(launch, typed); index && cannotBeTuple(scene, typed))
    return cellOfIndex(scene, typed, run);
  if (typed.find_first_not_of("0123456789") != std::string_view::npos)
    return existing(scene, parseTuple(scene, typed));
  return cellOfIndex(scene, typed, run);
}

std::string noteOnReading(const Scene& scene, std::string_view typed) {
  const std::string text = tidied(typed);
  const auto index = scene.launch.rank() > 1 ? groupedIndex(scene.launch, text) : std::nullopt;
  if (!index) return "";
  if (cannotBeTuple(scene, text)) return fmt::format("{} is read as the index {}.", text, decimal(*index));
  const Dim3 global = parseTuple(scene, text);
  std::string note = text + " is read as";
  for (int axis = 0; axis < scene.launch.rank(); ++axis)
    note += fmt::format("{} {} = {}", axis == 0 ? "" : ",", "xyz"[axis], global[axis]);
  return fmt::format("{}. For the index, type {}.", note, decimal(*index));
}

}  // namespace gridscope
