#include "app/web/tab_state.hpp"

#include <nlohmann/json.hpp>

#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/scene/deck_file.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::ordered_json;

Deck deckAt(const Json& json, const char* key) { return readDeck(json.at(key).get<std::string>()); }

Json describeShow(const Show& show) {
  const std::optional<Deck> typed = show.withTypedCode();
  return {{"typed", typed ? writeDeck(*typed) : ""},
          {"copy", toUtf8(show.copy.file().value_or(""))},
          {"kind", int(show.kind())},
          {"deck", writeDeck(show.deck())},
          {"live", writeDeck({.steps = {show.live}})},
          {"linked", show.linked},
          {"topic", choiceOf(show.topic()).name},
          {"revealed", show.live.asks && !show.hidesAnswer()}};
}

Show restoreShow(const Json& json) {
  const auto kind = Show::Kind(json.at("kind").get<int>());
  const Step live = deckAt(json, "live").step();
  if (kind == Show::Kind::Practice)
    return Show::practice(live.scene.theme, choiceNamed<Topic>(json.value("topic", "")).value_or(Topic::All));
  Show show(kind, deckAt(json, "deck"), live.scene.theme);
  if (json.at("revealed").get<bool>()) show.forward();
  show.live = live;
  show.linked = json.value("linked", false);
  if (json.value("typed", "").empty()) return show;
  show.restoreTypedCode(deckAt(json, "typed"));
  if (const std::filesystem::path copy = toPath(json.value("copy", "")); fileExists(copy))
    show.copy = Workspace::recover(copy).copy;
  return show;
}

// Each file as it was opened, which is what tells the edits.
Json describeOrigins(const Workspace& workspace) {
  Json origins = Json::array();
  for (const SourceOrigin& origin : workspace.origins) {
    Deck holder;
    holder.step().scene.code.sources = origin.onDisk();
    origins.push_back({{"file", toUtf8(origin.file())}, {"code", writeDeck(holder)}});
  }
  return origins;
}

Workspace restoreWorkspace(const Json& json) {
  const Deck deck = deckAt(json, "deck");
  const auto file = json.at("file").get<std::string>();
  const std::filesystem::path copy = toPath(json.at("copy").get<std::string>());
  const bool unsaved = json.at("unsaved").get<bool>();
  Workspace workspace = unsaved && fileExists(copy) ? Workspace::recover(copy, {file})
                                                    : Workspace(unsaved ? Deck{} : deck, toPath(file));
  workspace.deck = deck;
  workspace.history = History(deck);
  for (const Json& origin : json.value("origins", Json::array()))
    workspace.addOrigin(
        {toPath(origin.at("file").get<std::string>()), {}, deckAt(origin, "code").step().scene.code.sources});
  return workspace;
}

}  // namespace

std::string describeTab(const Session& session) {
  const Workspace& workspace = session.work.workspace();
  try {
    const Json json{{"deck", writeDeck(workspace.deck)},
                    {"file", toUtf8(workspace.file().value_or(""))},
                    {"unsaved", workspace.hasUnsavedEdits()},
                    {"copy", toUtf8(workspace.copy.file().value_or(""))},
                    {"origins", describeOrigins(workspace)},
                    {"editing_deck", session.editing_deck},
                    {"show", session.presents() ? describeShow(*session.work.show()) : Json()}};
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
    session.work.open(restoreWorkspace(json));
    if (show) session.work.present(std::move(*show));
    session.editing_deck = editing_deck;
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace gridscope
