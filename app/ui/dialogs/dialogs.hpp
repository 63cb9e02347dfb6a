// Each dialog is drawn for as long as it is the session's, and returns false when it is done.
#pragma once

#include "app/ui/dialogs/export_dialog.hpp"
#include "app/ui/dialogs/file_picker.hpp"
#include "app/ui/dialogs/share_dialog.hpp"

namespace gridscope {

class Dialogs {
 public:
  void draw(Painter& ui, Session& session);

 private:
  bool pickDeckFile(Painter& ui, Session& session);
  bool pickSourceFile(Painter& ui, Session& session);

  Dialog shown_ = Dialog::None;
  std::optional<FilePicker> picker_;
  ExportDialog export_;
  ShareDialog share_;
  std::filesystem::path about_to_delete_;
  size_t lesson_cursor_ = 0;
  bool numba_ = false;
};

bool launchDialog(Painter& ui, Session& session, bool& numba);
bool conflictDialog(Painter& ui, Session& session);
bool copiesDialog(Painter& ui, Session& session, std::filesystem::path& about_to_delete);
bool keysDialog(Painter& ui);
bool lessonsDialog(Painter& ui, Session& session, size_t& cursor);

}  // namespace gridscope
