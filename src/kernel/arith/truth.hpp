// Three-valued truth.
#pragma once

#include <cstdint>

namespace bnv {

// The answer to a question about enclosed numbers. It has no conversion to bool: say which way
// "unknown" falls by asking `certainly` or `possibly`.
enum class Truth : std::uint8_t { no, yes, unknown };

constexpr Truth known(bool value) { return value ? Truth::yes : Truth::no; }
constexpr bool certainly(Truth truth) { return truth == Truth::yes; }
constexpr bool possibly(Truth truth) { return truth != Truth::no; }

constexpr Truth negated(Truth truth) { return truth == Truth::unknown ? truth : known(truth == Truth::no); }

constexpr Truth both(Truth a, Truth b) {
  if (a == Truth::no || b == Truth::no) return Truth::no;
  return a == Truth::yes && b == Truth::yes ? Truth::yes : Truth::unknown;
}

}  // namespace bnv
