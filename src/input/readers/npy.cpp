#include "input/readers/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <memory>
#include <set>
#include <utility>

#include "kernel/diagnostics/input_error.hpp"
#include "kernel/diagnostics/text.hpp"
#include "support/io/files.hpp"

namespace bnv {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

std::uint64_t unsigned_in(std::string_view bytes, bool big_endian) {
  std::uint64_t value = 0;
  for (std::size_t k = 0; k < bytes.size(); ++k)
    value = value << 8U | static_cast<unsigned char>(bytes[big_endian ? k : bytes.size() - 1 - k]);
  return value;
}

Rational scaled(std::uint64_t mantissa, long power_of_two) {
  Rational value;
  fmpz_set_ui(fmpq_numref(value.raw()), mantissa);
  if (power_of_two > 0) fmpq_mul_2exp(value.raw(), value.raw(), static_cast<unsigned long>(power_of_two));
  if (power_of_two < 0) fmpq_div_2exp(value.raw(), value.raw(), static_cast<unsigned long>(-power_of_two));
  return value;
}

// IEEE 754 binary16, binary32 or binary64. Empty for an infinity or a NaN.
std::optional<Rational> float_value(std::uint64_t bits, std::size_t size) {
  const unsigned exponent_bits = size == 2 ? 5 : size == 4 ? 8 : 11;
  const auto fraction_bits = static_cast<unsigned>(8 * size - 1 - exponent_bits);
  const std::uint64_t hidden_bit = std::uint64_t{1} << fraction_bits;
  const long all_ones = (1L << exponent_bits) - 1;
  const long exponent = static_cast<long>(bits >> fraction_bits) & all_ones;
  if (exponent == all_ones) return std::nullopt;
  const std::uint64_t mantissa = (bits & (hidden_bit - 1)) | (exponent > 0 ? hidden_bit : 0);
  const Rational value = scaled(mantissa, std::max(exponent, 1L) - all_ones / 2 - fraction_bits);
  return bits >> (8 * size - 1) != 0 ? -value : value;
}

struct NpyHeader {
  std::string descr;
  bool fortran_order = false;
  std::vector<std::size_t> shape;
};

// The header is a Python literal: {'descr': '<f8', 'fortran_order': False, 'shape': (3, 2), }
class NpyHeaderParser {
 public:
  NpyHeaderParser(std::string_view text, std::string source) : rest_(text), source_(std::move(source)) {}

  NpyHeader parse() {
    NpyHeader header;
    std::set<std::string> missing{"descr", "fortran_order", "shape"};
    expect("{");
    while (!take("}")) {
      const std::string key = quoted();
      if (missing.erase(key) == 0) malformed();
      expect(":");
      if (key == "descr") header.descr = descr();
      if (key == "fortran_order") header.fortran_order = boolean();
      if (key == "shape") header.shape = shape();
      if (!take(",") && !rest_.starts_with('}')) malformed();
    }
    if (!missing.empty() || !rest_.empty()) malformed();
    return header;
  }

 private:
  [[noreturn]] void malformed() const {
    throw InputError({source_}, "the .npy header is malformed " +
                                    (rest_.empty() ? "at its end" : "before " + in_quotes(rest_)));
  }

  bool take(std::string_view token) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) malformed();
  }

  std::string quoted() {
    const bool single = take("'");
    if (!single) expect("\"");
    std::string text(rest_.substr(0, rest_.find(single ? '\'' : '"')));
    rest_.remove_prefix(text.size());
    expect(single ? "'" : "\"");
    return text;
  }

  std::string descr() {
    if (take("[")) throw InputError({source_}, "this is an array of records; save a plain array of numbers");
    return quoted();
  }

  bool boolean() {
    if (take("True")) return true;
    expect("False");
    return false;
  }

  std::vector<std::size_t> shape() {
    constexpr std::size_t most_axes = 64;  // as in NumPy
    std::vector<std::size_t> sizes;
    expect("(");
    while (!take(")")) {
      const char* end = rest_.data() + rest_.size();
      const auto [stop, error] = std::from_chars(rest_.data(), end, sizes.emplace_back());
      if (error != std::errc() || sizes.size() > most_axes) malformed();
      rest_ = {stop, end};
      take("L");  // of Python 2
      if (!take(",") && !rest_.starts_with(')')) malformed();
    }
    return sizes;
  }

  std::string_view rest_;
  std::string source_;
};

class NpyArray {
 public:
  NpyArray(std::string bytes, std::string source) : bytes_(std::move(bytes)), source_(std::move(source)) {
    read_header();
    read_type();
    check_length();
  }

  const std::vector<std::size_t>& shape() const { return header_.shape; }
  std::size_t count() const { return (bytes_.size() - start_) / size_; }
  bool holds_text() const { return kind_ == 'U' || kind_ == 'S'; }

  std::string shape_text() const {
    std::vector<std::string> sizes;
    for (const std::size_t size : shape()) sizes.push_back(std::to_string(size));
    return "(" + joined(sizes, ", ") + ")";
  }

  std::string description() const {
    return fmt::format("a NumPy array of shape {} and type {}", shape_text(), header_.descr);
  }

  [[noreturn]] void fail(const std::string& cause) const { throw InputError({source_}, cause); }

  // Positions count with the last axis fastest, whatever the order in the file.
  Rational number(std::size_t position) const {
    const std::uint64_t bits = unsigned_in(element(position), big_endian_);
    if (kind_ == 'b') return bits != 0 ? 1 : 0;
    if (kind_ == 'i' && bits >> (8 * size_ - 1) != 0)
      return scaled(bits, 0) - scaled(1, static_cast<long>(8 * size_));
    if (kind_ != 'f') return scaled(bits, 0);
    std::optional<Rational> value = float_value(bits, size_);
    if (!value) fail(fmt::format("the element {} is NaN or infinite", subscripts(position)));
    return *std::move(value);
  }

  std::string text(std::size_t position) const {
    if (!holds_text()) return fraction_text(number(position));
    const char* wide = big_endian_ ? "UTF-32BE" : "UTF-32LE";
    Decoded decoded = to_utf8(element(position), kind_ == 'U' ? wide : "UTF-8").value();
    if (!decoded.is_whole)
      fail(fmt::format("the element {} is not valid text; save the labels as an array of str",
                       subscripts(position)));
    std::string bytes = std::move(decoded.text);
    bytes.erase(bytes.find_last_not_of('\0') + 1);
    return bytes;
  }

 private:
  void read_header() {
    const std::string_view bytes = bytes_;
    constexpr std::size_t length_at = magic.size() + 2;
    if (bytes.size() < length_at + 4) fail("the file ends within its .npy header");
    const std::uint64_t version = unsigned_in(bytes.substr(magic.size(), 1), false);
    if (version < 1 || version > 3)
      fail(fmt::format("this is version {} of the .npy format, and bnverify reads 1 to 3", version));
    const std::size_t text_at = length_at + (version == 1 ? 2 : 4);
    start_ = text_at + unsigned_in(bytes.substr(length_at, text_at - length_at), false);
    if (start_ > bytes.size()) fail("the file ends within its .npy header");
    header_ = NpyHeaderParser(bytes.substr(text_at, start_ - text_at), source_).parse();
  }

  // Such as "<f8": byte order, kind and size. The layout of a long double depends on who wrote it.
  void read_type() {
    const std::string& descr = header_.descr;
    const char* end = descr.data() + descr.size();
    std::uint16_t count = 0;
    if (descr.size() >= 3 && std::from_chars(descr.data() + 2, end, count).ptr == end) kind_ = descr[1];
    size_ = kind_ == 'U' ? 4 * std::size_t{count} : count;
    const bool is_word = size_ == 2 || size_ == 4 || size_ == 8;
    const bool known = (kind_ == 'f' && is_word) ||
                       ((kind_ == 'i' || kind_ == 'u') && (is_word || size_ == 1)) ||
                       (kind_ == 'b' && size_ == 1) || (holds_text() && size_ > 0);
    if (!known || !(descr[0] == '<' || descr[0] == '>' || (descr[0] == '|' && (size_ == 1 || kind_ == 'S'))))
      fail("cannot read the type " + in_quotes(descr) +
           "; convert the array with astype(float), or labels with astype(str)");
    big_endian_ = descr[0] == '>';
  }

  void check_length() const {
    if (std::ranges::count(shape(), 0U) > 0) fail("the array is empty: its shape is " + shape_text());
    const std::size_t present = bytes_.size() - start_;
    std::size_t needed = size_;
    for (const std::size_t size : shape()) {
      if (size > present / needed) fail("the file is too short for an array of shape " + shape_text());
      needed *= size;
    }
    if (needed != present)
      fail(fmt::format("the array takes {} bytes, but {} follow the header", needed, present));
  }

  std::string_view element(std::size_t position) const {
    std::size_t stored = position;
    if (header_.fortran_order) {
      stored = 0;
      for (std::size_t axis = shape().size(); axis-- > 0; position /= shape()[axis])
        stored = stored * shape()[axis] + position % shape()[axis];
    }
    return std::string_view(bytes_).substr(start_ + stored * size_, size_);
  }

  std::string subscripts(std::size_t position) const {
    std::vector<std::string> parts(shape().size());
    for (std::size_t axis = shape().size(); axis-- > 0; position /= shape()[axis])
      parts[axis] = std::to_string(position % shape()[axis]);
    return "[" + joined(parts, ", ") + "]";
  }

  std::string bytes_;
  std::string source_;
  NpyHeader header_;
  std::size_t start_ = 0;  // of the elements
  char kind_ = '?';
  std::size_t size_ = 0;  // of one element
  bool big_endian_ = false;
};

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with(magic); }

DataSource npy_source(std::string bytes, const std::string& source) {
  const auto array = std::make_shared<const NpyArray>(std::move(bytes), source);
  const std::vector<std::size_t>& shape = array->shape();
  if (shape.size() != 2 && shape.size() != 3)
    array->fail("the array has shape " + array->shape_text() + "; reshape it to (n, d) or (n, P, d)");
  if (array->holds_text()) array->fail("the array holds text; convert it with astype(float)");
  DataSource input{.rows = shape[0], .width = array->count() / shape[0], .layout = array->description()};
  if (shape.size() == 3) input.patches = shape[1];
  input.row = [array, width = input.width](std::size_t index) {
    RationalVector numbers;
    numbers.reserve(width);
    for (std::size_t k = 0; k < width; ++k) numbers.push_back(array->number(index * width + k));
    return numbers;
  };
  return input;
}

Labels npy_labels(std::string bytes, const std::string& source) {
  const NpyArray array(std::move(bytes), source);
  if (std::ranges::count(array.shape(), array.count()) == 0)
    array.fail("the labels have shape " + array.shape_text() +
               ", not (n); if they are one-hot, save their argmax");
  if (array.count() > max_samples)
    array.fail(fmt::format("this file is above the limit of {} samples", max_samples));
  Labels labels{source};
  for (std::size_t k = 0; k < array.count(); ++k) labels.values.push_back({array.text(k)});
  return labels;
}

}  // namespace bnv
