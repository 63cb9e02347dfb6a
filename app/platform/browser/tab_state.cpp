#include "app/platform/browser/tab_state.hpp"

#include <nlohmann/json.hpp>

#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/scene/deck_file.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::ordered_json;

Deck deckAt(const Json& json, const char* key) { return readDeck(json.at(key).get<std::string>()); }

Json describeShow(const Show& show) {
  return {{"kind", int(show.kind())},
          {"deck", writeDeck(show.deck())},
          {"live", writeDeck({.steps = {show.live}})},
          {"revealed", show.live.asks && !show.hidesAnswer()}};
}

Show restoreShow(const Json& json) {
  const auto kind = Show::Kind(json.at("kind").get<int>());
  const Step live = deckAt(json, "live").step();
  if (kind == Show::Kind::Practice) return Show::practice(live.scene.theme);
  Show show(kind, deckAt(json, "deck"), live.scene.theme);
  if (json.at("revealed").get<bool>()) show.forward();
  show.live = live;
  return show;
}

Workspace restoreWorkspace(const Json& json) {
  const Deck deck = deckAt(json, "deck");
  const auto file = json.at("file").get<std::string>();
  const std::filesystem::path copy = toPath(json.at("copy").get<std::string>());
  const bool unsaved = json.at("unsaved").get<bool>();
  std::error_code ignored;
  Workspace workspace = unsaved && std::filesystem::exists(copy, ignored)
                            ? Workspace::recover(copy, file)
                            : Workspace(unsaved ? Deck{} : deck, toPath(file));
  workspace.deck = deck;
  return workspace;
}

}  // namespace

std::string describeTab(const Session& session) {
  const Workspace& workspace = session.workspace;
  try {
    const Json json{{"deck", writeDeck(workspace.deck)},
                    {"file", toUtf8(workspace.file().value_or(""))},
                    {"unsaved", workspace.hasUnsavedEdits()},
                    {"copy", session.settings.unsaved_copy},
                    {"editing_deck", session.editing_deck},
                    {"show", session.show ? describeShow(*session.show) : Json()}};
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  } catch (const InputError&) {
    return "";
  }
}

bool restoreTab(Session& session, const std::string& text) {
  try {
    const Json json = Json::parse(text);
    const bool editing_deck = json.at("editing_deck").get<bool>();
    auto show = json.at("show").is_null() ? std::nullopt : std::optional(restoreShow(json.at("show")));
    session.workspace = restoreWorkspace(json);
    session.show = std::move(show);
    session.editing_deck = editing_deck;
    session.workspace.keepUnsaved(session.settings);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace gridscope
