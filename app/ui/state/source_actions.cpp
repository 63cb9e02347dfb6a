#include "app/ui/state/source_actions.hpp"
#include "app/platform/browser.hpp"

#include "app/launch/parse_numbers.hpp"
#include "app/platform/files.hpp"
#include "app/scene/text_encoding.hpp"
#include "app/sources/source_files.hpp"
#include "app/ui/state/actions.hpp"

namespace gridscope {
namespace {

namespace fs = std::filesystem;

// The path by which the code includes a header of this name. A browser does not tell its folder.
std::string includedAs(const std::vector<SourceFile>& files, const std::string& name) {
  for (const SourceFile& file : files) {
    for (size_t at = file.text.find(name); at != std::string::npos; at = file.text.find(name, at + 1)) {
      const size_t quote = file.text.find_last_of("\"<\n", at);
      if (quote != std::string::npos && file.text[quote] != '\n' && file.text[at - 1] == '/')
        return file.text.substr(quote + 1, at - quote - 1) + name;
    }
  }
  return name;
}

Sources withHeaders(std::vector<SourceFile> files, const std::vector<fs::path>& headers) {
  for (const fs::path& header : headers) {
    std::string text = withPlainNewlines(toUtf8(std::string_view(readFile(header, 2 * kMostSourceBytes))));
    const auto known = std::ranges::find(files, header.filename(),
                                         [](const SourceFile& file) { return toPath(file.name).filename(); });
    if (known != files.end()) {
      known->text = std::move(text);
    } else {
      files.push_back({includedAs(files, toUtf8(header.filename())), std::move(text)});
    }
  }
  Sources sources(std::move(files));
  if (sources.bytes() > kMostSourceBytes)
    throw InputError("the code and its headers are over the limit of 1 MiB");
  return sources;
}

void openSource(Session& session, const fs::path& file, const std::vector<fs::path>& headers) {
  std::vector<fs::path> folders;
  for (const fs::path& header : headers) {
    if (header.parent_path() != file.parent_path()) folders.push_back(header.parent_path());
  }
  Deck deck;
  Scene& scene = deck.step().scene;
  scene = sceneOfSources(readSources(file, folders));
  std::vector<SourceFile> files = scene.code.sources.files();
  // A browser cannot look for them again, so a new version of a file keeps the headers of the last.
  if (const auto& before = session.scene().code.sources.files();
      kInBrowser && !before.empty() && before[0].name == files[0].name) {
    for (const SourceFile& old : before) {
      if (std::ranges::count(files, old.name, &SourceFile::name) == 0) files.push_back(old);
    }
  }
  scene.code.sources = withHeaders(std::move(files), headers);
  scene.theme = session.settings.theme;
  SourceOrigin origin(file, folders, scene.code.sources);
  if (session.editing_deck && !session.show) {
    session.scene() = scene;
    session.workspace.addOrigin(std::move(origin));
    session.notice = {toUtf8(file.filename()) + " is now this step's code. Undo brings back what it had."};
  } else {
    Workspace workspace(deck, {});
    workspace.addOrigin(std::move(origin));
    replaceWorkspace(session, std::move(workspace));
  }
  session.settings.addRecentFile(toUtf8(fs::absolute(file)));
}

}  // namespace

void openFiles(Session& session, const std::vector<fs::path>& files) {
  std::vector<fs::path> sources;
  std::vector<fs::path> headers;
  for (const fs::path& file : files) {
    if (isSourceFile(file)) (extensionOf(file) == ".cu" ? sources : headers).push_back(file);
  }
  if (sources.empty() && headers.empty()) {
    if (!files.empty()) openFile(session, files.front());
    return;
  }
  attempt(session, [&] {
    Scene& scene = session.scene();
    if (sources.empty() && scene.tab == Tab::Code && !scene.code.sources.empty()) {
      scene.code.sources = withHeaders(scene.code.sources.files(), headers);
      session.notice = {"Added " + toUtf8(headers.front().filename()) +
                        (headers.size() > 1 ? " and the rest" : "") + " to the code."};
      return;
    }
    // Of several, the one with main includes the others, if any does.
    std::ranges::stable_partition(sources, [](const fs::path& file) {
      return readFile(file, 2 * kMostSourceBytes).find(" main") != std::string::npos;
    });
    sources.insert(sources.end(), headers.begin(), headers.end());
    openSource(session, sources.front(), {sources.begin() + 1, sources.end()});
  });
}

void followDisk(Session& session) {
  Workspace& workspace = session.workspace;
  for (SourceOrigin& origin : workspace.origins) {
    const std::optional<Sources> before = origin.refresh();
    if (!before) continue;
    workspace.replaceSources(*before, origin.onDisk());
    Sources& shown = session.scene().code.sources;
    if (shown == *before) shown = origin.onDisk();  // the presenter has a copy
    origin.awaits_reload = std::ranges::any_of(workspace.deck.steps, [&](const Step& step) {
      const Sources& own = step.scene.code.sources;
      return origin.namesTheFileOf(own) && own != origin.onDisk();
    });
    if (origin.awaits_reload && workspace.origin() == &origin)
      session.notice = {toUtf8(origin.file().filename()) +
                        " changed on disk. Your edits here are kept; Reload replaces them."};
  }
}

void reloadSource(Session& session) {
  Workspace& workspace = session.workspace;
  SourceOrigin& origin = *workspace.origin();
  workspace.history.commit(workspace.deck);
  session.scene().code.sources = origin.onDisk();
  origin.awaits_reload = false;
  session.notice = {kInBrowser ? "This is the file as it was opened. Undo brings your edits back."
                               : "Reloaded. Undo brings your edits back."};
}

void saveSourceAs(Session& session, const fs::path& file) {
  attempt(session, [&] {
    writeAtomically(file, sourcesOf(session.scene()).files().front().text);
    session.notice = {savedMessage(file)};
  });
}

}  // namespace gridscope
