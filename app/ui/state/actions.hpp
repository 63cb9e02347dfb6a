// What both a button and a key can do.
#pragma once

#include "app/ui/state/session.hpp"

namespace gridscope {

// Runs `action`, and turns bad input or a failed write into a notice. True if it worked.
bool attempt(Session& session, const std::function<void()>& action);

// A file that cannot be opened gives a notice, and changes nothing.
void openFile(Session& session, const std::filesystem::path& file);
void showLinkedDeck(Session& session, const Deck& deck);
void followLink(Session& session, std::string_view link);
// A link, or code.
void openCopied(Session& session);
void recoverCopy(Session& session, const std::filesystem::path& copy);
// As Work::open does, and false if that refuses. With `resumes`, a blank exercise gets the code that was last
// written for it.
bool replaceWorkspace(Session& session, Workspace workspace, bool resumes = true);
void startAfresh(Session& session);
// Asks for a name if there is none yet, and what to do if the file is not as it was left.
void save(Session& session);
void saveAs(Session& session, const std::filesystem::path& file);

void present(Session& session);
void startLesson(Session& session, const Deck& lesson);
void startPractice(Session& session, Topic topic = Topic::All);
void leaveShow(Session& session);
// A course page stays as it is, and the whole program opens beside it.
void openInWholeProgram(Session& session);

// These bring an edit to code into sight.
void undo(Session& session);
void redo(Session& session);

void fitViews(Scene& scene);
void setTheme(Session& session, ThemeName theme);
void zoomInterface(Session& session, int steps);
void copyText(Session& session, const std::string& text);

}  // namespace gridscope
