// A reader for each format of data. data_file.cpp chooses among them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "input/readers/data_source.hpp"

namespace bnv {

// One sample a row. Unless `options` names the label column, it is the one called label, class, target or
// y, or else the last. Without `has_labels`, every column is a feature.
DataSource csv_source(std::string text, const std::string& source, const DataOptions& options,
                      bool has_labels);

// By content, since these files seldom have an extension.
bool is_libsvm(std::string_view text);

// Indices count from 1 unless 0 occurs, and end at the largest that occurs, unless `options` gives them.
DataSource libsvm_source(std::string text, const std::string& source, const DataOptions& options);

// NumPy's .npy format, versions 1 to 3, as numpy.lib.format describes it.
bool is_npy(std::string_view bytes);

// An array of shape n x d or n x P x d. A float is read as the exact fraction that it is.
DataSource npy_source(std::string bytes, const std::string& source);

// A vector, row or column of numbers, booleans or strings.
Labels npy_labels(std::string bytes, const std::string& source);

// One label a line, perhaps under a header, or all on one line. Unless `header` says, `samples` helps to tell
// one.
Labels text_labels(std::string_view text, const std::string& source, std::size_t samples,
                   std::optional<bool> header);

struct Classes {
  std::vector<int> signs;   // for each label; 0 if it is of neither class
  std::string description;  // for the report
};

// `chosen` is empty or names two labels. The greater, as a number or else as text, becomes +1.
Classes choose_classes(const Labels& labels, const std::vector<std::string>& chosen);

// Splits CSV and TSV text into cells. What the cells mean is for csv.cpp to say.
struct Record {
  std::size_t line = 0;
  std::vector<std::string_view> cells;  // unquoted and trimmed
};

struct Delimited {
  char delimiter = ',';         // ' ' stands for any run of blanks
  std::vector<Record> records;  // without blank rows and # comments
  std::size_t comments = 0;
  std::vector<Record> top_comments;  // those above the first number, each as one cell without its "#"
};

// The cells point into `text`, which is unquoted in place: a large table is never copied.
Delimited split_delimited(std::string& text, const std::string& source);

// Finds the table in a delimited file: below its titles, inside its margins, with or without a header.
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
