// Finds the table in a delimited file: below its titles, inside its margins, with or without a header.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "input/readers/data_source.hpp"
#include "input/readers/formats.hpp"

namespace bnv {

struct CellTable {
  std::vector<std::string> header;  // empty if there is none
  std::vector<Record> rows;         // at least one, and all equally wide
  std::size_t margin = 0;           // the empty columns that were cut off at the left
  std::string remarks;

  std::size_t width() const { return rows.front().cells.size(); }

  // Up to three of a column's values, each as it first appears.
  std::vector<std::string_view> first_values(std::size_t column, std::size_t from_row = 0) const;

  bool has_distinct_cells(std::size_t column) const;
  bool counts_rows(std::size_t column) const;  // whole numbers, each one more than the last
};

CellTable find_cell_table(Delimited table, const std::string& source, const DataOptions& options);

}  // namespace bnv
