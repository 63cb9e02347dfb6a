#include "app/figure/zip_writer.hpp"

#include <zip.h>

#include <cstdio>
#include <stdexcept>

namespace gridscope {
namespace {

// minizip's file, in memory.
struct Archive {
  std::string bytes;
  size_t at = 0;
};

Archive& archiveAt(voidpf stream) { return *static_cast<Archive*>(stream); }

zlib_filefunc_def functionsFor(Archive& archive) {
  return {.zopen_file = [](voidpf own, const char*, int) { return own; },
          .zwrite_file =
              [](voidpf, voidpf stream, const void* bytes, uLong size) {
                auto& [all, at] = archiveAt(stream);
                all.replace(at, size, static_cast<const char*>(bytes), size);
                at += size;
                return size;
              },
          .ztell_file = [](voidpf, voidpf stream) { return long(archiveAt(stream).at); },
          .zseek_file =
              [](voidpf, voidpf stream, uLong offset, int origin) {
                auto& [all, at] = archiveAt(stream);
                at = offset + (origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                               : origin == ZLIB_FILEFUNC_SEEK_END ? all.size()
                                                                  : at);
                return 0L;
              },
          .zclose_file = [](voidpf, voidpf) { return 0; },
          .zerror_file = [](voidpf, voidpf) { return 0; },
          .opaque = &archive};
}

}  // namespace

std::string writeZip(std::span<const ZipEntry> entries) {
  Archive archive;
  zlib_filefunc_def functions = functionsFor(archive);
  zipFile zip = zipOpen2("", APPEND_STATUS_CREATE, nullptr, &functions);
  const zip_fileinfo undated{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  bool worked = zip != nullptr;
  for (const auto& [name, bytes] : entries) {
    const int level = name.ends_with(".png") ? Z_NO_COMPRESSION : Z_DEFAULT_COMPRESSION;
    worked = worked &&
             zipOpenNewFileInZip(zip, name.c_str(), &undated, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                 level) == ZIP_OK &&
             zipWriteInFileInZip(zip, bytes.data(), unsigned(bytes.size())) == ZIP_OK &&
             zipCloseFileInZip(zip) == ZIP_OK;
  }
  if (zipClose(zip, nullptr) != ZIP_OK || !worked) throw std::runtime_error("could not write the archive");
  return std::move(archive.bytes);
}

}  // namespace gridscope
