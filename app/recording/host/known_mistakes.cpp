// The mistakes in host code that people really make, each named only when a finding fits it.
#include <fmt/format.h>

#include <algorithm>

#include "app/launch/numbers.hpp"
#include "app/launch/problems.hpp"
#include "app/recording/host/origins.hpp"

namespace gridscope::trace {
namespace {

using namespace lang;
using enum FindingKind;

class Explainer {
 public:
  Explainer(const Run& run, LaunchReport& launch, const LaunchOrigins& origins)
      : run_(run), launch_(launch), origins_(origins) {}

  void explain() {
    if (origins_.grid.empty() || origins_.block.empty()) return;
    if (swappedArguments() || commaLists()) return;
    if (!swappedAxes()) roundedDown();
    bytesForCount();
  }

 private:
  bool has(FindingKind kind) const { return std::ranges::count(launch_.findings, kind, &Finding::kind) > 0; }
  std::string textOf(const Origin& origin) const { return run_.text(origin.definition->where); }

  const BufferReport& bufferOf(const Finding& finding) const {
    return *std::ranges::find(launch_.buffers, finding.buffer, &BufferReport::name);
  }

  // Gaps from the first element on are a border that the kernel leaves alone, unless threads are short too.
  bool mayComeFromShape(const Finding& finding) const {
    if (finding.kind != Unwritten || finding.element != 0) return true;
    const Wide threads = volume(launch_.grid * launch_.block);
    return threads < bufferOf(finding).elements && bufferOf(finding).written_elements <= threads;
  }

  // There are threads enough, yet the first gap starts just where the launch ends along x or y.
  bool endsAtAnEdge(const Finding& finding) const {
    const Dim3 extent = launch_.grid * launch_.block;
    if (finding.kind != Unwritten || volume(extent) < bufferOf(finding).elements) return false;
    const auto gap = u64(finding.element.value_or(0));
    const auto is = [&](u64 value) {
      return std::ranges::count(launch_.parameters, std::to_string(value), &Parameter::value) > 0;
    };
    return (gap == extent.x && !is(gap) && !is(gap + 1)) ||
           (gap > 0 && gap % extent.y == 0 && is(gap / extent.y) && !is(extent.y));
  }

  bool blame(std::initializer_list<FindingKind> kinds, const Cause& cause) {
    bool any = false;
    for (Finding& finding : launch_.findings) {
      if (std::ranges::count(kinds, finding.kind) == 0 || !mayComeFromShape(finding)) continue;
      any = true;
      if (std::ranges::count(finding.causes, cause.message, &Cause::message) == 0)
        finding.causes.push_back(cause);
    }
    return any;
  }

  // The line that works the grid out, not the one that only names it.
  const Origin& gridFormula() const {
    const auto found = std::ranges::find_if(origins_.grid, [&](const Origin& origin) {
      return textOf(origin).find_first_of("/,") != std::string::npos;
    });
    return found != origins_.grid.end() ? *found : origins_.grid[0];
  }

  bool swappedArguments() {
    const std::string grid = textOf(origins_.grid[0]);
    const std::string block = textOf(origins_.block[0]);
    const auto says = [](const std::string& text, std::string_view word) {
      return lowercase(text).find(word) != std::string::npos;
    };
    const auto counts_blocks = [&](const std::string& text) {
      return says(text, "grid") || says(text, "blocks") != says(text, "blocksize");
    };
    const bool by_names = counts_blocks(block) && !counts_blocks(grid) &&
                          (says(grid, "thread") || says(grid, "block")) && !says(grid, "/");
    const bool by_values =
        !launch_.valid && !says(block, "thread") && !says(grid, "/") &&
        cureBySwapping({.grid = launch_.grid, .block = launch_.block, .arch = &run_.arch}) &&
        volume(launch_.grid) % kWarpSize == 0 && !counts_blocks(grid);
    return (by_names || by_values) &&
           blame({IllegalLaunch, OutOfBounds, Unwritten, WriteCollision, UninitializedShared, IdleBlocks},
                 {launch_.where,
                  "The grid and the block seem to be swapped: <<< >>> takes the number of blocks first, and "
                  "then the threads in each.",
                  fmt::format("Write <<<{}, {}>>>.", block, grid)});
  }

  bool commaLists() {
    bool any = false;
    for (const auto* origins : {&origins_.grid, &origins_.block}) {
      for (const Origin& origin : *origins) {
        const Definition& definition = *origin.definition;
        if (!definition.type->is(Kind::Struct) ||
            std::ranges::count(definition.suspects, Suspect::Kind::CommaList, &Suspect::kind) == 0)
          continue;
        std::string list = textOf(origin);
        while (list.starts_with("((") && list.ends_with("))")) list = list.substr(1, list.size() - 2);
        any |= blame(
            {IllegalLaunch, OutOfBounds, Unwritten, WriteCollision, UninitializedShared, IdleBlocks},
            {definition.where,
             fmt::format("{} is not a pair: the comma operator keeps only the last value, so {} becomes {}.",
                         list, definition.name, tuple(origin.dim3)),
             definition.subject < kFirstVariableId ? fmt::format("Write dim3{}.", list)
                                                   : fmt::format("Write dim3 {}{};", definition.name, list)});
      }
    }
    return any;
  }

  bool swappedAxes() {
    const Dim3 grid = launch_.grid;
    const auto is_gap = [&](const Finding& finding) {
      return finding.kind == Unwritten && mayComeFromShape(finding) &&
             (has(IdleBlocks) || endsAtAnEdge(finding));
    };
    const bool fits = std::ranges::any_of(launch_.findings, is_gap) && !has(WriteCollision) &&
                      grid.x != grid.y && grid.y > 1;
    return fits &&
           blame({Unwritten, IdleBlocks}, {gridFormula().definition->where,
                                           fmt::format("The grid is {}, with spare blocks one way and too "
                                                       "few the other: its x and y seem to be swapped.",
                                                       tuple(grid, 2)),
                                           "x counts columns and y counts rows, so work the first value out "
                                           "from the width, and the second from the height."});
  }

  void roundedDown() {
    if (!launch_.valid && volume(launch_.grid) != 0) return;
    for (const Origin& origin : origins_.grid) {
      // A later `if (n % size) blocks++` mends it.
      const auto mends = [&](const Origin& other) {
        return other.definition->subject == origin.definition->subject && &other > &origin &&
               other.definition->type->isScalar();
      };
      if (!origin.left_remainder || std::ranges::any_of(origins_.grid, mends)) continue;
      for (const Suspect& suspect : origin.definition->suspects) {
        if (suspect.kind == Suspect::Kind::CommaList) continue;
        const std::string whole = run_.text(suspect.where);
        const std::string count = run_.text(suspect.left);
        const std::string size = run_.text(suspect.right);
        const std::string message =
            suspect.kind == Suspect::Kind::RoundedQuotient
                ? fmt::format(
                      "In {}, the integer division rounds down before ceil sees it, so the last block is "
                      "missing.",
                      whole)
                : fmt::format("{} is an integer division, which rounds down, so the last block is missing.",
                              whole);
        blame({Unwritten, IllegalLaunch},
              {suspect.where, message,
               count == size ? "Round up, as in (n + size - 1) / size."
                             : fmt::format("Round up: ({0} + {1} - 1) / {1}.", count, size)});
      }
    }
  }

  void bytesForCount() {
    const auto sized = std::ranges::find_if(origins_.grid, [&](const Origin& origin) {
      return origin.definition->uses_sizeof && textOf(origin).find("/ sizeof") == std::string::npos &&
             textOf(origin).find("/sizeof") == std::string::npos;
    });
    if (sized == origins_.grid.end() || (has(IdleBlocks) && 3 * launch_.idle_blocks < launch_.blocks_run))
      return;
    blame({IdleBlocks, OutOfBounds},
          {gridFormula().definition->where,
           fmt::format("The grid is worked out from {}, which is a size in bytes, not a count of elements.",
                       textOf(*sized)),
           "Divide the number of elements by the block's size."});
  }

  const Run& run_;
  LaunchReport& launch_;
  const LaunchOrigins& origins_;
};

}  // namespace

void Origins::explain(LaunchReport& launch, const LaunchOrigins& origins) const {
  if (!launch.findings.empty()) return Explainer(run_, launch, origins).explain();
  // Gaps in a buffer that a copy filled are no finding, yet a known mistake may have left them.
  const auto is_short = [&](const BufferReport& buffer) {
    return buffer.written_elements == volume(launch.grid * launch.block) &&
           buffer.written_elements < buffer.elements;
  };
  const auto buffer = std::ranges::find_if(launch.buffers, is_short);
  if (buffer == launch.buffers.end() || launch.where != run_.report.launches.back().where) return;
  LaunchReport trial = launch;
  trial.findings = {{.kind = Unwritten, .buffer = buffer->name, .element = i64(buffer->written_elements)}};
  Explainer(run_, trial, origins).explain();
  for (const Cause& cause : trial.findings[0].causes) {
    run_.note(fmt::format("Line {} may be why part of {} is left as it was. {} {}", cause.where.line,
                          buffer->name, cause.message, cause.fix));
  }
}

}  // namespace gridscope::trace
