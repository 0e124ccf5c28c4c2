#include "claims/claim.hpp"

#include <array>

namespace bnv {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> names{"untested", "holds", "proved", "undecided", "refuted"};
  return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace bnv
