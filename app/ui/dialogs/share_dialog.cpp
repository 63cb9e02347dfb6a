#include "app/ui/dialogs/share_dialog.hpp"

#include <fmt/format.h>

#include "app/figure/link.hpp"
#include "app/figure/qr_code.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/scene/writing.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/exercise_actions.hpp"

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
  modules_.clear();
  problem_.clear();
  try {
    link_ = makeLink(order.site, order.deck, order.embed);
  } catch (const InputError& error) {
    problem_ = asSentence(error.what());
  }
  made_ = std::move(order);
}

void ShareDialog::drawQrCode(Painter& ui) {
  constexpr double kQuietZone = 4;
  if (modules_.empty()) modules_ = qrCode(link_);
  const double count = double(modules_.size()) + 2 * kQuietZone;
  const double room = std::min(rowWidth(), screenRect().max.y - 2 * controlHeight() - 76);
  // Whole pixels, or a camera would see modules of two sizes.
  const double module = std::max(1.0, std::floor(room * ui.density() / count)) / ui.density();
  const Rect paper = Rect::around(nextRow(module * count).center(), Vec2(module * count));
  const Vec2 corner = glm::round(paper.min * ui.density()) / ui.density() + kQuietZone * module;
  ui.draw(Box{paper, rgb(0xffffff)});
  for (size_t y = 0; y < modules_.size(); ++y) {
    for (size_t x = 0; x < modules_.size(); ++x) {
      if (modules_[y][x])
        ui.draw(Box{{corner + module * Vec2(x, y), corner + module * Vec2(x + 1, y + 1)}, rgb(0)});
    }
  }
}

bool ShareDialog::draw(Painter& ui, Session& session) {
  as_qr_ |= std::exchange(session.requests.show_qr, false);
  bool open = true;
  const Popup dialog = Popup::dialog(ui, "Share a link", 680, open);
  if (!dialog) return open;
  const Theme& theme = ui.theme();
  Deck deck = session.work.deck();
  deck.step() = session.step();
  if (std::ranges::any_of(deck.steps, hasAnswer, &Step::scene)) {
    checkbox(ui, nextRow(controlHeight()), "Share my answer too", with_answer_);
    paragraph(ui,
              with_answer_ ? "This holds the code that was written in the exercise."
                           : "This holds the blank exercise, without the code that was written in it.",
              with_answer_ ? theme.bad : theme.ink, 0, Face::SansBold);
    nextRow(8);
    if (!with_answer_) deck = withoutAnswers(std::move(deck));
  }
  const auto makeLinkNow = [&] {
    make({{deck.title, whole_deck_ ? deck.steps : std::vector{deck.step()}, 0, deck.figure},
          session.settings.site,
          embed_ && !as_qr_});
  };
  makeLinkNow();
  if (std::ranges::any_of(made_->deck.steps, hasMarkedSolution, &Step::scene)) {
    checkbox(ui, nextRow(controlHeight()), "Share the solution", with_answer_);
    paragraph(
        ui,
        "This holds the solution and its hidden cases. For students, choose File, Make the student's copy.",
        theme.bad, 0, Face::SansBold);
    nextRow(8);
    if (!with_answer_) return open;
  }
  const bool too_long = as_qr_ && link_.size() > kMostQrBytes;
  as_qr_ &= !link_.empty() && open;
  if (as_qr_) {
    if (too_long) {
      paragraph(ui,
                fmt::format("The link has {} characters, and a QR code holds {}.", grouped(link_.size()),
                            grouped(kMostQrBytes)),
                theme.bad, 0);
    } else {
      drawQrCode(ui);
    }
    Rect row = nextRow(controlHeight(), 6);
    if (nextButton(ui, row, "Show the link")) as_qr_ = false;
    if (deck.steps.size() > 1) checkbox(ui, row, fmt::format("All {} steps", deck.steps.size()), whole_deck_);
    return true;
  }
  paragraph(ui, "Anyone can open it in a browser. The scene is inside the link, so nothing is uploaded.",
            theme.ink, 0);
  Rect row = nextRow(controlHeight(), 12);
  label(ui, takeLeft(row, 44), "Site", theme.muted);
  textField(ui, "Site", row, session.settings.site,
            {.hint = "Where the browser version of gridscope is published"});
  nextRow(8);
  if (deck.steps.size() > 1)
    checkbox(ui, nextRow(controlHeight()), fmt::format("All {} steps", deck.steps.size()), whole_deck_);
  checkbox(ui, nextRow(controlHeight()), "Embed in a course page, with no menus or panels", embed_);

  makeLinkNow();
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
  row = nextRow(controlHeight() + 4, 10);
  const Look look = link_.empty() ? Look::Disabled : Look::On;
  if (!embed_ && button(ui, takeRight(row, 110), "QR code", enabledIf(!link_.empty()))) as_qr_ = true;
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
