// What every reader of a data file is told, and what it hands back.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kernel/arith/rational.hpp"

namespace bnv {

constexpr std::size_t max_samples = 1'000'000;
constexpr std::size_t max_row_length = 1'000'000;
constexpr std::size_t max_entries = 50'000'000;
constexpr std::size_t max_span = 5'000;  // the smaller of n P and d, which is the size of the exact solve

// What the user of the data asks of their size, beyond the limits above.
struct DataNeeds {
  bool span = true;  // false if no descent will run on the data, so that max_span does not apply
  // If set, it gets the samples, patches and numbers in a row before any is made, and may refuse them.
  std::function<void(std::size_t, std::size_t, std::size_t)> check_size;
};

// The flags of the same names. What is left empty is recognised, or refused if the file leaves it open.
struct DataOptions {
  std::string label;  // a column's name, or its number from 1
  std::vector<std::string> classes;
  std::vector<std::string> ignore;  // columns, or "none"
  std::optional<bool> header;
  std::optional<bool> labels_header;
  std::optional<char> decimal;
  std::optional<std::pair<std::size_t, std::size_t>> indices;  // the first and last of a libsvm file
  std::optional<std::size_t> per_class;
  std::optional<std::size_t> patches;
  std::optional<std::string> encoding;
  DataNeeds needs;
};

struct Label {
  std::string text;
  std::size_t line = 0;  // 0 in a binary file
};

struct Labels {
  std::string source;
  std::string where;  // completes "the labels in ..."
  std::vector<Label> values;
  bool guessed = false;  // nothing said that these are the labels
};

// Rows are converted on demand, so that limits are checked first and rows that are left out cost little.
struct DataSource {
  std::size_t rows = 0;
  std::size_t width = 0;
  std::optional<std::size_t> patches;  // if the file says
  std::optional<Labels> labels;        // if the file holds them
  std::string layout;                  // for the report: "a header"
  std::string remarks;                 // likewise, each after "; "
  std::function<RationalVector(std::size_t)> row;
};

}  // namespace bnv
