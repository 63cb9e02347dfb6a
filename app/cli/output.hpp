#pragma once

#include <string_view>

namespace gridscope {

// Writes and flushes, so that a full disk is noticed. Throws FileError.
void writeOut(std::string_view text);

// "gridscope: MESSAGE" on stderr. A message may quote any bytes; those that are not text become \xNN.
void writeError(std::string_view message);

// With "?" for each control character and each byte that is not text, so that it cannot steer a terminal.
std::string forTerminal(std::string_view text);

}  // namespace gridscope
