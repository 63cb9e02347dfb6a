#include "app/ui/dialogs/export_dialog.hpp"

#include <fmt/format.h>

#include "app/launch/parse_numbers.hpp"
#include "app/platform/browser.hpp"
#include "app/platform/clipboard.hpp"
#include "app/platform/files.hpp"
#include "app/ui/code/report_panes.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

constexpr double kOptionsWidth = 400;
constexpr double kBodyHeight = 520;
constexpr NumberRange kSides{16, 30000};

// The Code tab has one figure, which shows what the tab does.
void styleOptions(Painter& ui, FigureStyle& style, bool of_code) {
  if (!of_code) {
    choiceItems(ui, style.kind);
    separator(ui);
  }
  Rect row = nextRow(controlHeight());
  choiceButtons(ui, row, style.crop);
  row = nextRow(controlHeight(), 6);
  choiceButtons(ui, row, style.paper);
  textField(ui, "Figure title", nextRow(controlHeight(), 6), style.title, {.hint = "Title, if any"});
  const auto pair = [&](const char* left, bool& left_value, const char* right, bool& right_value) {
    row = nextRow(controlHeight());
    checkbox(ui, takeLeft(row, 160), left, left_value);
    checkbox(ui, row, right, right_value);
  };
  nextRow(6);
  if (!of_code) {
    pair("Launch code", style.code, "Memory strip", style.memory);
    pair("Legend", style.legend, "The selection's formula", style.formula);
  }
  checkbox(ui, nextRow(controlHeight()), "Blank, for an exam", style.blank);
}

}  // namespace

ExportOptions ExportDialog::options(const Deck& deck) const {
  if (!width_ && !height_) return {format_};
  const Vec2 natural = naturalSize(deck, format_);
  const double width = width_ ? double(*width_) : natural.x;
  return {format_, glm::ivec2(width, height_ ? double(*height_)
                                             : std::max(1.0, std::round(width * natural.y / natural.x)))};
}

void ExportDialog::preview(Painter& ui, const Deck& deck, const Rect& area) {
  const Vec2 wanted = options(deck).size.value_or(naturalSize(deck, format_));
  const Rect rect = Rect::around(area.center(), wanted * smaller(area.size() / wanted));
  const glm::ivec2 pixels = glm::max(glm::round(rect.size() * ui.density()), 1.0);
  if (const std::pair key{deck, pixels}; key != previewed_) {
    previewed_ = key;
    preview_error_.clear();
    try {
      const Image image = previewFigure(deck, pixels);
      uploadTexture(texture_, 0, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, image.width, image.height,
                    image.pixels.data());
    } catch (const InputError& error) {
      preview_error_ = asSentence(error.what());
    }
  }
  ui.draw(Box{area.grown(8), ui.theme().line, {}, 0, 6});
  if (!preview_error_.empty()) {
    label(ui, area, preview_error_, ui.theme().bad, Face::Sans, 0, Align::Center);
    return;
  }
  const Vec2 corner = glm::round(rect.min * ui.density()) / ui.density();
  ui.probe().noteControl("Preview", rect);
  Painter::drawTexture(texture_.name(), {corner, corner + Vec2(pixels) / ui.density()}, 1, false);
}

void ExportDialog::outputOptions(Painter& ui, Session& session) {
  const Deck& deck = session.workspace.deck;
  separator(ui);
  Rect row = nextRow(controlHeight());
  choiceButtons(ui, row, format_);
  const glm::ivec2 size = options(deck).size.value_or(naturalSize(deck, format_));
  if (auto height = u64(size.y);
      numberField(ui, session.numbers, "Height", takeRight(row, 72, 0), height, kSides))
    height_ = height;
  label(ui, takeRight(row, 20, 0), "×", ui.theme().muted, Face::Sans, 0, Align::Center);
  if (auto width = u64(size.x); numberField(ui, session.numbers, "Width", takeRight(row, 72), width, kSides))
    width_ = width;
  if (deck.steps.size() == 1) {
    whole_deck_ = false;
  } else {
    checkbox(ui, nextRow(controlHeight(), 4),
             format_ == Format::Pdf ? "Every step, a page each" : "Every step, as numbered images",
             whole_deck_);
  }
}

bool ExportDialog::finishButtons(Painter& ui, Session& session) {
  const Deck& deck = session.workspace.deck;
  const Vec2 size = options(deck).size.value_or(naturalSize(deck, format_));
  if (format_ == Format::Png && size.x * size.y > double(kMostImagePixels)) {
    paragraph(ui,
              fmt::format("That is {:.0f} megapixels, and the most is {}.", std::ceil(size.x * size.y / 1e6),
                          kMostImagePixels / 1'000'000),
              ui.theme().bad, 12);
    return true;
  }
  if (kInBrowser && format_ == Format::Pdf) {
    paragraph(ui, "A browser cannot make the PDF. Save an SVG, or use the desktop program.",
              ui.theme().caution, 12);
    return true;
  }
  if (whole_deck_ && !runs_.update(session.workspace.deck, ImGui::GetTime())) {
    paragraph(ui,
              runs_.whyHalted().empty() ? fmt::format("Running the code of step {}…", runs_.done() + 1)
                                        : runs_.whyHalted(),
              ui.theme().ink, 12);
    session.wakeIn(0.1);
    return true;
  }
  Rect row = nextRow(controlHeight() + 4, 10);
  const bool entered = ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !ImGui::GetIO().WantTextInput;
  if (button(ui, takeLeft(row, 150), "Save…", Look::On, "Save figure") || entered) {
    const auto suggestion = std::filesystem::path(last_file_).replace_extension(choiceOf(format_).name);
    picker_ = FilePicker::toSave(
        suggestion, {".png", ".svg", ".pdf"},
        [&, this](const std::filesystem::path& file) { return filesFor(session.workspace.deck, file); });
  }
  if (!nextButton(ui, row, "Copy as PNG")) return true;
  attempt(session, [&] {
    copyPngToClipboard(exportFigure(deck, {Format::Png, options(deck).size}));
    session.notice = {"Copied the figure to the clipboard."};
  });
  return false;
}

std::vector<std::filesystem::path> ExportDialog::filesFor(const Deck& deck,
                                                          const std::filesystem::path& file) const {
  if (!whole_deck_ || extensionOf(file) == ".pdf") return {file};
  std::vector<std::filesystem::path> files(countPages(deck));
  for (size_t i = 0; i < files.size(); ++i) files[i] = numberedPath(file, i, files.size());
  return files;
}

void ExportDialog::write(Session& session, const std::filesystem::path& file) {
  const Deck& deck = session.workspace.deck;
  last_file_ = file;
  format_ = choiceNamed<Format>(extensionOf(file).substr(1)).value_or(format_);
  attempt(session, [&] {
    if (!whole_deck_ || format_ == Format::Pdf) {
      writeAtomically(
          file, whole_deck_ ? exportDeckPdf(deck, options(deck).size) : exportFigure(deck, options(deck)));
      session.notice = {savedMessage(file)};
      return;
    }
    const std::vector<std::string> images = exportDeckImages(deck, options(deck));
    for (size_t i = 0; i < images.size(); ++i)
      writeAtomically(numberedPath(file, i, images.size()), images[i]);
    session.notice = {fmt::format("{}, the first of {} images",
                                  savedMessage(numberedPath(file, 0, images.size())), images.size())};
  });
}

bool ExportDialog::draw(Painter& ui, Session& session) {
  // Under one title, so that the picker takes this dialog's place.
  constexpr const char* kTitle = "Export a figure";
  if (picker_)
    return picker_->draw(ui, kTitle, [&](const std::filesystem::path& file) { write(session, file); });
  bool open = true;
  const Popup dialog = Popup::dialog(ui, kTitle, 1300, open);
  if (!dialog) return open;
  if (ImGui::IsWindowAppearing()) runs_ = {};
  // A figure would wait for the run, and the window with it.
  if (session.runner.isRunning() || !session.runner.whyHalted().empty()) {
    runStatus(ui, session, nextRow(controlHeight()));
    return open;
  }
  Deck& deck = session.workspace.deck;
  const Vec2 corner = fromImGui(ImGui::GetCursorScreenPos());
  const Vec2 body{rowWidth(), std::clamp(screenRect().max.y - 110, 60.0, kBodyHeight)};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {2, 0});
  ImGui::BeginChild("Options", toImGui(Vec2(std::min(kOptionsWidth, body.x), body.y)),
                    ImGuiChildFlags_AlwaysUseWindowPadding, ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleVar();
  const Crop crop = deck.figure.crop;
  styleOptions(ui, deck.figure, deck.step().scene.runsCode());
  if (deck.figure.crop != crop) height_.reset();
  outputOptions(ui, session);
  open &= finishButtons(ui, session);
  if (!missingCharacters(whole_deck_ ? deck : Deck{.steps = {deck.step()}, .figure = deck.figure}).empty()) {
    paragraph(ui, "The built-in fonts lack some characters in your text. They are drawn as boxes.",
              ui.theme().caution, 8, Face::Sans, 14.5);
  }
  ImGui::EndChild();
  if (body.x < kOptionsWidth + 120) return open;  // no room for a preview
  const Vec2 start = corner + Vec2(kOptionsWidth + 24, 8);
  Deck page{.steps = {deck.step()}, .figure = deck.figure};
  if (whole_deck_ && page.figure.title.empty()) page.figure.title = deck.title;
  preview(ui, page, {start, glm::max(corner + body - 8.0, start + 16.0)});
  return open;
}

}  // namespace gridscope
