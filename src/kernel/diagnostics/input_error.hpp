// Errors in what the user gave, and their places.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bnv {

// A file or a flag, and where in it. Lines and columns count from 1; 0 means "not known".
struct Place {
  std::string source;
  std::size_t line = 0;
  std::size_t column = 0;

  // Inside a string with escapes: the line and column of each of its bytes, and which byte this is.
  using ByteMap = std::vector<std::pair<std::size_t, std::size_t>>;
  std::shared_ptr<const ByteMap> byte_map;
  std::size_t byte = 0;

  // The place of whatever follows `text`, if `text` starts here.
  Place after(std::string_view text) const;
  std::string str() const;
};

// The user's mistake, as opposed to ours: it ends the run with exit status 2.
class InputError : public std::runtime_error {
 public:
  InputError(const Place& place, const std::string& cause);
};

// A mistake that shows only as a run proceeds. A search must not take it for a fault of the point at hand.
class AmbiguousInput : public InputError {
 public:
  using InputError::InputError;
};

// Users' text in a message: quoted, shortened if long, and free of control characters.
std::string in_quotes(std::string_view text);

// `; did you mean "gamma"?`, or nothing if no candidate is close.
std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace bnv
