#include "app/ui/dialogs/share_dialog.hpp"

#include <fmt/format.h>

#include "app/figure/link.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

constexpr size_t kSafeLength = 2000;  // mail and chat programs pass on this many characters
constexpr double kSmallPrint = 14.5;

void preview(Painter& ui, std::string_view text) {
  constexpr size_t kLines = 4;
  constexpr double kSize = 14;
  const auto per_line = size_t(std::max(8.0, (rowWidth() - 28) / monoWidth(1, kSize)));
  std::vector<CodeLine> lines(kLines, {"", ui.theme().ink});
  for (size_t i = 0; i < kLines && i * per_line < text.size(); ++i)
    lines[i].text = text.substr(i * per_line, per_line);
  if (text.size() > kLines * per_line) lines.back().text.replace(per_line - 1, 1, "…");
  codeCard(ui, lines, 10, kSize);
}

}  // namespace

void ShareDialog::make(Order order) {
  if (made_ == order) return;
  link_.clear();
  problem_.clear();
  try {
    link_ = makeLink(order.site, order.deck, order.embed);
  } catch (const InputError& error) {
    problem_ = asSentence(error.what());
  }
  made_ = std::move(order);
}

bool ShareDialog::draw(Painter& ui, Session& session) {
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "Share a link", 680, open);
  if (!dialog) return open;
  const Theme& theme = ui.theme();
  const Deck& deck = session.workspace.deck;
  paragraph(ui, "Anyone can open it in a browser. The scene is inside the link, so nothing is uploaded.",
            theme.ink, 0);
  Rect row = nextRow(kControlHeight, 12);
  label(ui, takeLeft(row, 44), "Site", theme.muted);
  textField(ui, "Site", row, session.settings.site,
            {.hint = "Where the browser version of gridscope is published"});
  nextRow(8);
  if (deck.steps.size() > 1)
    checkbox(ui, nextRow(kControlHeight), fmt::format("All {} steps", deck.steps.size()), whole_deck_);
  checkbox(ui, nextRow(kControlHeight), "Embed in a course page, with no menus or panels", embed_);

  make({{deck.title, whole_deck_ ? deck.steps : std::vector{deck.step()}, 0, deck.figure},
        session.settings.site,
        embed_});
  preview(ui, embed_ && !link_.empty() ? embedCode(link_) : link_);
  if (link_.empty()) {
    paragraph(ui, problem_, session.settings.site.empty() ? theme.muted : theme.bad, 8, Face::Sans,
              kSmallPrint);
  } else {
    const bool risky = link_.size() > kSafeLength && !embed_;
    paragraph(
        ui,
        counted(link_.size(), "character") +
            (risky ? ". Some mail and chat programs cut a link this long; a course page does not." : ""),
        risky ? theme.caution : theme.muted, 8, Face::Sans, kSmallPrint);
  }
  row = nextRow(kControlHeight + 4, 10);
  const Look look = link_.empty() ? Look::Disabled : Look::On;
  if (embed_ && button(ui, takeLeft(row, 150), "Copy the HTML", look)) {
    copyText(session, embedCode(link_));
    return false;
  }
  if (!button(ui, takeLeft(row, 150), "Copy the link", embed_ ? enabledIf(!link_.empty()) : look))
    return open;
  copyText(session, link_);
  return false;
}

}  // namespace gridscope
