// A TOML file as a plain tree in which every value knows its place and every number keeps its text.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/arith/rational.hpp"
#include "kernel/diagnostics/input_error.hpp"

namespace bnv {

// Each accessor throws an InputError that names the key and its place if the value is of another kind.
class ConfigNode {
 public:
  enum class Kind : std::uint8_t { text, number, flag, list, table, other };

  ConfigNode(Kind kind, std::string key, Place place, std::string text = {},
             std::vector<ConfigNode> children = {});

  Kind kind() const { return kind_; }
  const std::string& key() const { return key_; }
  const Place& place() const { return place_; }  // of a string, that of its first character

  const std::string& text() const;
  Rational number() const;  // exactly as typed, quoted or not
  Rational positive_number() const;
  long integer(long least, long most) const;
  bool flag() const;
  const std::vector<ConfigNode>& list() const;
  std::vector<Rational> numbers() const;
  std::vector<ConfigNode> one_or_list() const;

  const std::vector<ConfigNode>& entries() const;  // of a table, in the order of the file
  const ConfigNode* find(std::string_view key) const;
  const ConfigNode& get(std::string_view key) const;
  std::string text_or(std::string_view key, const std::string& fallback) const;
  long integer_or(std::string_view key, long least, long most, long fallback) const;
  void allow_only(const std::vector<std::string>& keys) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  void expect(Kind kind, const std::string& description) const;

  Kind kind_;
  std::string key_;
  Place place_;
  std::string text_;
  std::vector<ConfigNode> children_;
};

ConfigNode parse_document(const std::string& text, const std::string& source);
ConfigNode read_document(const std::filesystem::path& path);

// Refuses a file whose optional `format` key is newer than `newest`.
void check_format(const ConfigNode& document, long newest);

}  // namespace bnv
