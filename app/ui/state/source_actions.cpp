#include "app/ui/state/source_actions.hpp"

#include "app/figure/exercise_file.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/platform/browser.hpp"
#include "app/platform/files.hpp"
#include "app/scene/text_encoding.hpp"
#include "app/ui/state/actions.hpp"
#include "app/ui/state/source_files.hpp"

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

// Under the names that `sources` knows them by.
std::vector<SourceFile> readHeaders(const Sources& sources, const std::vector<fs::path>& paths) {
  const std::vector<SourceFile>& files = sources.files();
  std::vector<SourceFile> headers;
  for (const fs::path& path : paths) {
    const auto known = std::ranges::find(files, path.filename(),
                                         [](const SourceFile& file) { return toPath(file.name).filename(); });
    const std::vector<SourceFile> so_far = withHeaders(sources, headers).files();
    headers.push_back({known != files.end() ? known->name : includedAs(so_far, toUtf8(path.filename())),
                       withPlainNewlines(toUtf8(std::string_view(readFile(path, 2 * kMostSourceBytes)))),
                       !isHeaderName(path)});
  }
  if (withHeaders(sources, headers).bytes() > kMostSourceBytes)
    throw InputError("the code and its headers are over the limit of 1 MiB");
  return headers;
}

// While a deck is being built, code goes into the current step.
void showCode(Session& session, Scene scene, std::optional<SourceOrigin> origin) {
  scene.theme = session.settings.theme;
  if (session.editing_deck && !session.show) {
    session.scene() = scene;
    if (origin) session.workspace.addOrigin(std::move(*origin));
    session.notice = {scene.code.sources.files()[0].name +
                      " is now this step's code. Undo brings back what it had."};
    return;
  }
  // Code that is in no file is unsaved from the start.
  Workspace workspace({.steps = {{.scene = origin ? scene : Scene{.theme = scene.theme}}}}, {});
  workspace.deck.step().scene = scene;
  if (origin) workspace.addOrigin(std::move(*origin));
  replaceWorkspace(session, std::move(workspace));
}

// A scene from a link may call a header anything, so it is kept under the folder and gets a header's
// extension.
fs::path placeOfHeader(const fs::path& folder, const std::string& name) {
  const fs::path path = toPath(name).lexically_normal();
  const auto is_plain = [](const fs::path& part) {
    const std::string text = toUtf8(part);
    return !text.starts_with('.') && text == safeFileName(text);
  };
  std::error_code ignored;
  const bool stays = !kInBrowser && std::ranges::all_of(path, is_plain) &&
                     fs::is_directory(folder / path.parent_path(), ignored);
  fs::path place = folder / (stays ? path : toPath(safeFileName(toUtf8(path.filename()))));
  if (!isHeaderName(place) && extensionOf(place) != ".cu") place += ".h";
  return place;
}

bool holdsText(const fs::path& file, const std::string& text) {
  try {
    return withPlainNewlines(toUtf8(std::string_view(readFile(file, 2 * kMostSourceBytes)))) == text;
  } catch (const std::runtime_error&) {
    return false;
  }
}

std::vector<std::pair<fs::path, std::string>> filesToSave(Session& session, const fs::path& file) {
  const std::vector<SourceFile> files = sourcesOf(session.scene()).files();
  const SourceOrigin* origin = session.workspace.origin();
  std::error_code ignored;
  const bool at_home =
      origin != nullptr && fs::equivalent(origin->file().parent_path(), file.parent_path(), ignored);
  std::vector<std::pair<fs::path, std::string>> saved{{file, files[0].text}};
  for (const SourceFile& header : std::span(files).subspan(1)) {
    fs::path place = placeOfHeader(file.parent_path(), header.name);
    const bool unedited = at_home && std::ranges::count(origin->onDisk().files(), header) > 0;
    if (unedited || holdsText(place, header.text)) continue;
    while (std::ranges::count(saved, place, &std::pair<fs::path, std::string>::first) > 0)
      place = numberedPath(place, 1, 2);
    saved.emplace_back(place, header.text);
  }
  return saved;
}

void openSource(Session& session, const fs::path& file, const std::vector<fs::path>& headers) {
  SourceOptions options;
  for (const fs::path& header : headers) {
    if (header.parent_path() != file.parent_path()) options.include_folders.push_back(header.parent_path());
    if (!isHeaderName(header)) options.other_units.push_back(header);
  }
  const EmbeddedCode code = readSources(file, options);
  Scene scene = sceneOfSources(code.files);
  takeUpExercise(scene);
  std::vector<SourceFile> files = scene.code.sources.files();
  // A browser cannot look for them again, so a new version of a file keeps the headers of the last.
  if (const auto& before = session.scene().code.sources.files();
      kInBrowser && !before.empty() && before[0].name == files[0].name) {
    for (const SourceFile& old : before) {
      if (std::ranges::count(files, old.name, &SourceFile::name) == 0) files.push_back(old);
    }
  }
  const Sources read(std::move(files));
  const std::vector<SourceFile> brought = readHeaders(read, headers);
  SourceOrigin origin(file, options, read);
  origin.addHeaders(brought);
  scene.code.sources = origin.onDisk();
  showCode(session, scene, std::move(origin));
  if (!code.note.empty()) session.notice = {code.note};
  session.settings.addRecentFile(toUtf8(fs::absolute(file)));
}

// A browser does not tell a file's folder, so one stands for any path that ends in its name.
void bringData(Session& session, const std::vector<fs::path>& files) {
  for (const fs::path& file : files)
    addDataFile(session.scene().code, {toUtf8(file.filename()), readFile(file, kMostDataBytes)});
  if (!files.empty())
    session.notice = {"The program can now read " + toUtf8(files[0].filename()) +
                      (files.size() > 1 ? " and the rest." : ".")};
}

bool isData(const fs::path& file) {
  return std::ranges::count(std::array{".gridscope", ".png", ".svg", ".pdf"}, extensionOf(file)) == 0;
}

}  // namespace

void openFiles(Session& session, const std::vector<fs::path>& files) {
  std::vector<fs::path> sources;
  std::vector<fs::path> headers;
  std::vector<fs::path> data;
  for (const fs::path& file : files) {
    if (isSourceFile(file))
      (isHeaderName(file) ? headers : sources).push_back(file);
    else if (isData(file))
      data.push_back(file);
  }
  if (sources.empty() && headers.empty()) {
    if (const auto& run = session.runner.latest();
        !data.empty() && session.scene().runsCode() && run &&
        (!run->report.missing_files.empty() || !run->report.files_read.empty()))
      return (void)attempt(session, [&] { bringData(session, data); });
    if (!files.empty()) openFile(session, files.front());
    return;
  }
  attempt(session, [&] {
    Scene& scene = session.scene();
    if (sources.empty() && scene.runsCode() && !scene.code.sources.empty()) {
      const Sources before = scene.code.sources;
      const std::vector<SourceFile> added = readHeaders(before, headers);
      Workspace& workspace = session.workspace;
      workspace.history.commit(workspace.deck);
      if (SourceOrigin* origin = session.show ? nullptr : workspace.origin()) {
        const Sources on_disk = origin->onDisk();
        origin->addHeaders(added);
        workspace.replaceSources(on_disk, origin->onDisk());
      }
      scene.code.sources = withHeaders(before, added);
      session.notice = {"Added " + toUtf8(headers.front().filename()) +
                        (headers.size() > 1 ? " and the rest" : "") + " to the code."};
      return;
    }
    // Of several, the one with main comes first.
    std::ranges::stable_partition(sources, [](const fs::path& file) {
      return embedsCode(file) || readFile(file, 2 * kMostSourceBytes).find(" main") != std::string::npos;
    });
    sources.insert(sources.end(), headers.begin(), headers.end());
    openSource(session, sources.front(), {sources.begin() + 1, sources.end()});
    bringData(session, data);
  });
}

void openPastedCode(Session& session, const std::string& text) {
  attempt(session, [&] {
    if (text.size() > kMostSourceBytes) throw InputError("the copied code is over the limit of 1 MiB");
    showCode(session, sceneOfSources({{"pasted.cu", text}}), std::nullopt);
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

void supplyData(Session& session) {
  const std::shared_ptr<const CodeRun> run = session.runner.latest();
  const SourceOrigin* origin = kInBrowser ? nullptr : session.workspace.origin();
  if (!run || origin == nullptr || run->query.sources != session.scene().code.sources) return;
  attempt(session, [&] {
    session.workspace.amend([&](Code& code) {
      if (code.sources == run->query.sources) addMissingData(code, run->report, origin->folder());
    });
  });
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

void applyEdit(Session& session, const Edit& edit) {
  session.workspace.history.commit(session.workspace.deck);
  const Sources sources = sourcesOf(session.scene());
  std::string text = sources.files()[edit.where.file].text;
  text.replace(edit.where.begin, edit.where.end - edit.where.begin, edit.text);
  session.scene().code.sources = sources.withText(edit.where.file, std::move(text));
  session.requests.reveal = {edit.where.file, edit.where.line, edit.where.begin,
                             u32(edit.where.begin + edit.text.size())};
  session.notice = {"The fix is in the code. Undo takes it back."};
}

std::vector<fs::path> sourceTargets(Session& session, const fs::path& file) {
  std::vector<fs::path> paths;
  for (const auto& [path, text] : filesToSave(session, file)) paths.push_back(path);
  return paths;
}

void saveSourceAs(Session& session, const fs::path& file) {
  attempt(session, [&] {
    std::string headers;
    for (const auto& [path, text] : filesToSave(session, file)) {
      writeAtomically(path, text);
      if (path != file) headers += (headers.empty() ? ", and beside it " : ", ") + toUtf8(path.filename());
    }
    session.notice = {savedMessage(file) + headers, false, true};
  });
}

}  // namespace gridscope
