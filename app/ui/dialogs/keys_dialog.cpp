#include "app/platform/browser.hpp"
#include "app/ui/dialogs/dialogs.hpp"

namespace gridscope {
namespace {

struct Binding {
  std::string_view keys;  // empty for a heading
  std::string_view action;
};

constexpr auto kBindings = std::to_array<Binding>({
    {"", "Lattice"},
    {"click, arrows", "select a thread; Page Up and Page Down move along z"},
    {"Ctrl+arrows", "the same thread in the next block"},
    {"drag, Shift+arrows", "pan; in 3D, orbit, and pan with the right button"},
    {"wheel, pinch, +, -", "zoom"},
    {"double click, Z", "zoom to the selected thread"},
    {"F, G", "fit the view; go to a thread"},
    {"2, 3, R", "2D; 3D; replay what the GPU did"},
    {"", "Sliders"},
    {"arrows, wheel", "step by one; in a panel that scrolls, the wheel scrolls"},
    {"Tab", "type in the next field"},
    {"Ctrl+Z, Ctrl+Y", "undo; redo"},
    {"", "Code"},
    {"Tab, Shift+Tab", "indent; outdent"},
    {"Ctrl+X, C, V", "cut; copy; paste"},
    {"Ctrl+F, Ctrl+/, Esc", "find; comment out; leave the editor"},
    {"Space, Left, Right", "play the timeline; step a phase, or with Shift a line"},
    {"", "Window"},
    kInBrowser ? Binding{"Ctrl+O, S, E", "open; save; export"}
               : Binding{"Ctrl+N, O, S, E, Q", "new; open; save; export; quit"},
    {"Ctrl+V", "open a copied link, or code"},
    {"Ctrl and +, -, 0", "text size"},
    {"L, F5, F11", "lessons; present; full screen"},
    {"", "Presenting"},
    {"arrows, Page keys", "next and previous step; so does a clicker"},
    {"Tab, + and -", "choose a slider, and step it"},
    {". or B, Esc", "blank the screen; leave"},
    {"Ctrl+E, Ctrl+S", "export the deck; save the code"},
});

}  // namespace

bool keysDialog(Painter& ui) {
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "Keys and mouse", 660, open);
  if (!dialog) return open;
  for (const auto& [keys, action] : kBindings) {
    if (keys.empty()) {
      heading(ui, action, 8);
      continue;
    }
    Rect row = nextRow(24);
    label(ui, takeLeft(row, 190), keyName(keys), ui.theme().ink, Face::Mono, 15);
    label(ui, row, action, ui.theme().muted);
  }
  return open;
}

}  // namespace gridscope
