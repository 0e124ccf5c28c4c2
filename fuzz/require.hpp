// What the fuzz targets demand, beyond the absence of crashes and of exceptions other than InputError.
#pragma once

#include <cstdlib>
#include <string_view>

inline void require(bool condition) {
  if (!condition) std::abort();
}

inline void require_one_line(std::string_view message) {
  require(!message.empty() && message.find_first_of("\n\r\x1b") == std::string_view::npos);
}
