// Building blocks of Markdown in which users' text stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/text/wording.hpp"

namespace bnv {

std::string markdown_text(std::string_view text);
std::string markdown_code(std::string_view text);

std::string markdown_bullets(const Lines& lines);  // of plain text

// Every cell is plain text, which this escapes. The first row is the header.
std::string markdown_table(const std::vector<Row>& rows);

}  // namespace bnv
