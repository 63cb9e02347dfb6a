#include "app/figure/formula_cards.hpp"

#include "app/figure/shapes.hpp"

#include "app/launch/working.hpp"
#include "app/layout/labels.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

constexpr double kCardText = 14;
constexpr double kCardLine = 18;
constexpr double kCardPadding = 6;
constexpr size_t kColumns = 28;

class Cards {
 public:
  explicit Cards(const Theme& theme) : theme_(theme) {}

  void write(std::string_view code, Color color, Face face = Face::Mono, size_t indent = 2) {
    for (std::string& line : wrapCode(code, kColumns, indent)) write({{std::move(line), color}}, face);
  }

  void write(const std::vector<TextRun>& line, Face face = Face::Mono) {
    const double size =
        std::min(kCardText, kCardText * kColumns / double(std::max<size_t>(lengthOf(line), 1)));
    drawing_.runs({kCardPadding + 3, bottom_ + kCardPadding + kCardLine / 2}, line, size, Align::Left, face);
    bottom_ += kCardLine;
  }

  void endCard() {
    bottom_ += 2 * kCardPadding;
    drawing_.add(Box{{{0, top_}, {monoWidth(kColumns, kCardText) + 2 * (kCardPadding + 3), bottom_}},
                     {},
                     theme_.line,
                     1.2,
                     6});
    top_ = bottom_ += 6;
  }

  Drawing finish() { return std::move(drawing_); }

 private:
  const Theme& theme_;
  Drawing drawing_;
  double top_ = 0;
  double bottom_ = 0;
};

void addFormulas(Cards& cards, const Subject& subject, const ThreadRecord& thread) {
  const Scene& scene = subject.scene;
  const Theme& theme = themeOf(scene.theme);
  const auto addWorking = [&](const Working& working, Color color) {
    cards.write(working.name + " = " + working.formula, theme.muted);
    const size_t indent = working.name.size() + 1;
    cards.write(std::string(indent, ' ') + "= " + (subject.blank ? "____________" : working.sum), color,
                Face::MonoBold, indent);
    cards.endCard();
  };
  cards.write(coloredCoordinates(scene, thread.block_idx, "blockIdx  "));
  cards.write(coloredCoordinates(scene, thread.thread_idx, "threadIdx "));
  cards.endCard();
  for (int axis = 0; axis < scene.launch.rank(); ++axis)
    addWorking(coordinateWorking(scene.launch, thread, axis), theme.axis[size_t(axis)]);
  if (scene.runsCode()) return;  // the rest is the built-in kernel's
  if (scene.guard) {
    const Working guard = guardWorking(scene.launch, thread);
    cards.write(guard.formula, theme.muted);
    if (subject.blank) {
      cards.write("____________", theme.ink, Face::MonoBold);
    } else {
      cards.write(guard.sum + (thread.active ? ": does work" : ": stopped"),
                  thread.active ? theme.good : theme.bad, Face::MonoBold);
    }
    cards.endCard();
  }
  addWorking(indexWorking(scene.launch, thread, scene.launch.order), theme.ink);
}

}  // namespace

Drawing drawFormulaCards(const Subject& subject) {
  const Scene& scene = subject.scene;
  Cards cards(themeOf(scene.theme));
  if (scene.selection && scene.launch.hasThread(*scene.selection))
    addFormulas(cards, subject, threadAt(scene.launch, *scene.selection));
  return cards.finish();
}

}  // namespace gridscope
