// Plain text for a terminal.
#pragma once

#include <string>
#include <vector>

namespace bnv {

using Row = std::vector<std::string>;
using Lines = std::vector<std::string>;

std::size_t screen_width();  // $COLUMNS, or else that of the terminal, or else 80

Lines lines_of(const std::string& text);  // without their ends

// Columns as wide as their cells, which are cut at `widest` characters.
std::string aligned(std::vector<Row> rows, const std::vector<std::size_t>& widest);

// A table that fits the screen, with nothing cut. A first cell that is too long gets a line of its own. If
// that is not enough, each row becomes a sentence. The first `header_rows` name the columns.
std::string fitted(const std::vector<Row>& rows, const std::string& indent = "", std::size_t header_rows = 1);

// Breaks at spaces; later lines start with `indent`. Control characters are made visible.
std::string wrapped(const std::string& text, const std::string& indent = "  ",
                    std::size_t width = screen_width());

}  // namespace bnv
