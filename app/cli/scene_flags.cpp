#include "app/cli/scene_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <sstream>

#include "app/cli/flag_values.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/problems.hpp"
#include "app/scene/reshape.hpp"

namespace gridscope {
namespace {

constexpr u64 kMostAmount = 0xFFFF'FFFF;  // far past any limit, so that illegal amounts can be explained
constexpr auto kElementSizes = std::to_array<std::string_view>({"1", "2", "4", "8", "16"});

struct SceneFlag {
  Flag flag;
  std::function<void(Scene&, std::string_view)> apply;
};

template <class Enum>
SceneFlag choiceFlag(const char* name, Enum Scene::* member, const char* help) {
  const std::vector<std::string_view> names = choiceNames<Enum>();
  const Flag flag =
      names.size() <= 3
          ? Flag{name, alternatives(names), help, "Appearance"}
          : Flag{name, "NAME", fmt::format("{}: {}", help, fmt::join(names, ", ")), "Appearance"};
  return {flag, [member](Scene& scene, std::string_view text) { scene.*member = parseChoice<Enum>(text); }};
}

const Architecture* parseArchitecture(std::string_view text) {
  if (const Architecture* arch = findArchitecture(text)) return arch;
  std::vector<std::string_view> names;
  for (const Architecture& arch : architectures()) names.push_back(arch.name);
  throw InputError(fmt::format("\"{}\" is not one of {}", text, fmt::join(names, ", ")));
}

const GpuModel& parseGpu(std::string_view text) {
  if (const GpuModel* gpu = findGpuModel(text)) return *gpu;
  std::vector<std::string_view> names;
  for (const GpuModel& gpu : gpuModels()) names.push_back(gpu.name);
  throw InputError(fmt::format("\"{}\" is not one of {}; for another, give --arch and --sms", text,
                               fmt::join(names, ", ")));
}

u32 parseSms(std::string_view text) {
  const auto sms = u32(parseWhole(text, kMostSms));
  if (sms == 0) throw InputError("a GPU has at least 1");
  return sms;
}

double parseFraction(std::string_view text) {
  std::istringstream stream{std::string(text)};
  double value = 0;
  if (stream >> value && stream.eof() && value >= 0 && value <= 1) return value;
  throw InputError(fmt::format("\"{}\" is not a number from 0 to 1", text));
}

std::vector<SceneFlag> sceneFlags() {
  using Text = std::string_view;
  return {
      {{"--grid", "D", "Blocks along x, y and z, as in 3,2 or 3x2", "Launch"},
       [](Scene& scene, Text text) { scene.launch.grid = parseDim3(text, 1, kMaxDim3Component); }},
      {{"--block", "D", "Threads of a block along x, y and z", "Launch"},
       [](Scene& scene, Text text) { scene.launch.block = parseDim3(text, 1, kMaxDim3Component); }},
      {{"--data", "D", "The data's width, height and depth; without --grid, the grid is fitted to it",
        "Launch"},
       [](Scene& scene, Text text) { scene.launch.data = parseDim3(text, 1, kMaxDataExtent); }},
      {{"--order", alternatives(choiceNames<Order>()), "Row-major or column-major data", "Launch"},
       [](Scene& scene, Text text) { scene.launch.order = parseChoice<Order>(text); }},
      {{"--at", "X,Y,Z", "Select the thread at these global coordinates", "Launch"},
       [](Scene& scene, Text text) { scene.selection = parseDim3(text, 0, kMaxDataExtent); }},
      {{"--shared", "BYTES", "Dynamic shared memory of a block", "Launch"},
       [](Scene& scene, Text text) { scene.launch.shared_bytes = u64(parseWhole(text, kMostAmount)); }},
      {{"--regs", "N", "Registers of a thread (default 32)", "Launch"},
       [](Scene& scene, Text text) { scene.launch.registers = u64(parseWhole(text, kMostAmount)); }},
      {{"--arch", "CC", "Compute capability, as in 8.6 or sm_86 (default 9.0)", "Launch"},
       [](Scene& scene, Text text) { scene.launch.choose(*parseArchitecture(text)); }},
      {{"--gpu", "NAME", "A GPU, as in t4 or rtx3080, for its capability and its number of SMs", "Launch"},
       [](Scene& scene, Text text) {
         scene.launch.choose(parseGpu(text));
         scene.shows_waves = true;
       }},
      {{"--sms", "N", "The number of SMs", "Launch"},
       [](Scene& scene, Text text) {
         scene.launch.sms = parseSms(text);
         scene.shows_waves = true;
       }},
      {{"--shared-opt-in", "", "Allow as much shared memory as a kernel can opt in to", "Launch"},
       [](Scene& scene, Text) { scene.launch.shared_opt_in = true; }},
      {{"--element-bytes", alternatives(kElementSizes), "The size of one element (default 4)", "Launch"},
       [](Scene& scene, Text text) { scene.element_bytes = 1U << parseName(text, kElementSizes); }},
      {{"--no-guard", "", "Let threads outside the data write too", "Launch"},
       [](Scene& scene, Text) { scene.guard = false; }},
      choiceFlag("--view", &Scene::view, "A flat or a solid lattice"),
      choiceFlag("--color-by", &Scene::color_by, "What a cell's color shows"),
      choiceFlag("--label", &Scene::label, "What a cell's text shows"),
      choiceFlag("--theme", &Scene::theme, "The window's colors"),
      choiceFlag("--tab", &Scene::tab, "The open tab"),
      choiceFlag("--scope", &Scene::scope, "How much the selection takes in"),
      choiceFlag("--tuple-order", &Scene::tuple_order, "How coordinates are written"),
      choiceFlag("--x-is", &Scene::x_role, "Whether x counts columns or rows"),
      {{"--outline-warps", "", "Outline each warp", "Appearance"},
       [](Scene& scene, Text) { scene.outline_warps = true; }},
      {{"--no-levels", "", "Draw a large launch as one lattice, with no block opened beside it",
        "Appearance"},
       [](Scene& scene, Text) { scene.levels = false; }},
      {{"--spread", "0..1", "How far apart blocks are in 3D", "Appearance"},
       [](Scene& scene, Text text) { scene.spread = parseFraction(text); }},
  };
}

Sizing sizingOf(const Arguments& arguments) {
  if (arguments.has("--data")) return arguments.has("--grid") ? Sizing::Free : Sizing::GridFits;
  return Sizing::DataFollows;
}

bool changesShape(const Arguments& arguments) {
  return arguments.has("--grid") || arguments.has("--block") || arguments.has("--data");
}

void applyFlags(Scene& scene, const Arguments& arguments) {
  for (const SceneFlag& entry : sceneFlags()) {
    arguments.read(entry.flag.name, [&](std::string_view text) {
      entry.apply(scene, text);
      return true;
    });
  }
  const Architecture* asked = arguments.read("--arch", parseArchitecture).value_or(scene.launch.arch);
  if (asked != scene.launch.arch) {
    throw InputError(fmt::format("--arch: the {} has compute capability {}, not {}", scene.launch.gpu->name,
                                 scene.launch.arch->name, asked->name));
  }
}

bool selectsNoThread(const Scene& scene) {
  return scene.selection && hasLegalShape(scene.launch) && !scene.launch.hasThread(*scene.selection);
}

void checkSelection(const Scene& scene) {
  if (!selectsNoThread(scene)) return;
  throw InputError(fmt::format("--at: there is no thread at {}; the launch's last is at {}",
                               tuple(*scene.selection), tuple(scene.launch.extent() - kOnes)));
}

}  // namespace

std::vector<Flag> withSceneFlags(std::vector<Flag> flags) {
  flags.push_back(backendFlag());
  for (const SceneFlag& entry : sceneFlags()) flags.push_back(entry.flag);
  return flags;
}

Scene readScene(const Arguments& arguments) {
  Scene scene;
  if (changesShape(arguments)) {
    scene.sizing = sizingOf(arguments);
    scene.selection.reset();  // the default thread belongs to the default launch
  }
  applyFlags(scene, arguments);
  applySizing(scene);
  checkSelection(scene);
  return scene;
}

Scene overrideScene(Scene scene, const Arguments& arguments) {
  const Scene before = scene;
  applyFlags(scene, arguments);
  // The shape changes as it would under the sliders.
  const Launch asked = scene.launch;
  std::tie(scene.launch.grid, scene.launch.block, scene.launch.data) =
      std::tie(before.launch.grid, before.launch.block, before.launch.data);
  if (arguments.has("--block")) resize(scene, Extent::Block, asked.block);
  if (arguments.has("--grid")) resize(scene, Extent::Grid, asked.grid);
  if (arguments.has("--data")) {
    resize(scene, Extent::Data, asked.data);
    chooseSizing(scene, sizingOf(arguments));
  }
  if (scene.showsOwnCode() && before.tab == Tab::Code && scene.tab == Tab::Warps &&
      !arguments.has("--color-by")) {
    scene.tab = Tab::Code;
    openTab(scene, Tab::Warps);
  }

  const bool launch_unknown = scene.runsCode() && scene.code.runs_main && !scene.code.sources.empty();
  if (arguments.has("--at") && !launch_unknown) checkSelection(scene);
  if (changesShape(arguments) && selectsNoThread(scene)) scene.selection.reset();
  return scene;
}

}  // namespace gridscope
