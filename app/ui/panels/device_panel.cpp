// The chosen GPU, with its limits beside the launch's own values.
#include <fmt/format.h>
#include <ranges>

#include "app/launch/numbers.hpp"
#include "app/launch/occupancy.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {
namespace {

void limitRow(Painter& ui, std::string_view name, Wide value, Wide limit, Wide least = 1) {
  const bool broken = value < least || value > limit;
  const char* sign = value < least ? "<" : value > limit ? ">" : "of";
  fact(ui, name, fmt::format("{} {} {}", grouped(value), sign, grouped(value < least ? least : limit)),
       broken ? ui.theme().bad : ui.theme().ink);
}

void presentGpuItem(Painter& ui, Session& session) {
  const auto gpu = session.recording.recorders().gpu();
  const Architecture* arch = gpu ? findArchitecture(fmt::format("{}.{}", gpu->major, gpu->minor)) : nullptr;
  const std::string note = !gpu              ? "none in use"
                           : arch == nullptr ? gpu->name + ", newer than this list"
                                             : gpu->name;
  if (!listItem(ui, "This computer's GPU", enabledIf(arch != nullptr), note) || arch == nullptr) return;
  session.scene().launch.choose(*arch);
  session.scene().launch.sms = u32(gpu->sm_count);
  Popup::close();
}

}  // namespace

std::string deviceName(const Launch& launch, bool in_full) {
  const Architecture& arch = *launch.arch;
  if (launch.gpu != nullptr)
    return fmt::format("{}{}{}", launch.gpu->name, in_full ? ", compute capability " : ": ", arch.name);
  return in_full ? fmt::format("compute capability {} ({})", arch.name, arch.cards)
                 : fmt::format("capability {}", arch.name);
}

void deviceMenu(Painter& ui, Session& session, bool open_now, const Rect& anchor) {
  constexpr double kMostRows = 11.5;
  const Popup menu = Popup::menu("Devices", open_now, anchor, 420);
  if (!menu) return;
  Launch& launch = session.scene().launch;
  std::string& wanted = session.gpu_search;
  if (open_now) wanted.clear();
  // On a phone the keyboard would cover the list.
  const bool entered =
      textField(ui, "Search GPUs", nextRow(controlHeight()), wanted,
                {.hint = "A GPU or a capability, as in T4 or 8.6",
                 .focus_now = !usesFingers() && !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()})
          .entered;
  nextRow(4);
  ImGui::BeginChild(
      "GPUs",
      {0, float(std::min(kMostRows * controlHeight(), screenRect().max.y - anchor.max.y < 200
                                                          ? anchor.min.y - 90
                                                          : screenRect().max.y - anchor.max.y - 90))});
  if (wanted.empty()) presentGpuItem(ui, session);
  bool first = !wanted.empty();
  for (const GpuModel* gpu : searchGpuModels(wanted)) {
    const bool clicked = listItem(ui, gpu->name, onIf(gpu == launch.gpu),
                                  fmt::format("{}, capability {}", counted(gpu->sms, "SM"), gpu->capability));
    const bool is_typed = std::exchange(first, false) && entered && findArchitecture(wanted) == nullptr;
    if (!is_typed && !clicked) continue;
    launch.choose(*gpu);
    Popup::close();
  }
  for (const Architecture& arch : architectures() | std::views::reverse) {
    if (!wanted.empty() && !arch.name.starts_with(wanted) && findArchitecture(wanted) != &arch) continue;
    const bool clicked = listItem(ui, fmt::format("capability {}", arch.name),
                                  onIf(&arch == launch.arch && launch.gpu == nullptr), arch.cards, arch.name);
    const bool is_typed = entered && findArchitecture(wanted) == &arch;
    if (!is_typed && !clicked) continue;
    launch.choose(arch);
    Popup::close();
  }
  ImGui::EndChild();
}

void devicePanel(Painter& ui, Session& session) {
  const Launch launch = session.launch();
  heading(ui, "Device", 4);
  const Rect anchor = nextRow(controlHeight());
  const std::string title =
      fmt::format("{}: {}", launch.arch->name, launch.gpu != nullptr ? launch.gpu->name : launch.arch->cards);
  deviceMenu(ui, session, button(ui, anchor, title, Look::Menu, "Choose device"), anchor);
  const Architecture& arch = *launch.arch;
  if (!arch.confirmed)
    paragraph(ui, "These limits are not from a current NVIDIA source.", ui.theme().caution, 6, Face::Sans,
              14);
  resourceSliders(ui, session);
  // A program with main opts in by itself.
  if (arch.mostSharedBytes() > arch.limits.shared_bytes && !session.scene().followsMain())
    checkbox(ui, nextRow(controlHeight(), 2), "Opt in above 48 KiB", session.scene().launch.shared_opt_in);

  heading(ui, "This launch, and the limits", 18);
  for (int axis = 0; axis < 3; ++axis)
    limitRow(ui, fmt::format("gridDim.{}", "xyz"[axis]), launch.grid[axis], arch.limits.grid[axis]);
  for (int axis = 0; axis < 3; ++axis)
    limitRow(ui, fmt::format("blockDim.{}", "xyz"[axis]), launch.block[axis], arch.limits.block[axis]);
  limitRow(ui, "threads a block", volume(launch.block), arch.limits.block_threads);
  limitRow(ui, "shared bytes", launch.allSharedBytes(), launch.static_shared_bytes + launch.sharedLimit(), 0);
  if (launch.static_shared_bytes > 0) fact(ui, "static, of those", grouped(launch.static_shared_bytes));
  if (launch.registers > 0) limitRow(ui, "registers a thread", launch.registers, arch.thread_registers, 0);
  if (!arch.sm) return;
  if (volume(launch.block) <= arch.limits.block_threads && launch.registers > 0)
    limitRow(ui, "registers a block", blockRegisterNeed(launch), arch.sm->block_registers, 0);
  heading(ui, "Each SM has", 18);
  fact(ui, "block slots", grouped(arch.sm->blocks));
  fact(ui, "warp slots", grouped(arch.sm->warps));
  fact(ui, "registers", grouped(arch.sm->registers));
  fact(ui, "shared memory", grouped(arch.sm->shared_kib) + " KiB");
  fact(ui, "reserved of it, a block", counted(arch.sm->reserved_shared_bytes, "byte"));
}

}  // namespace gridscope
