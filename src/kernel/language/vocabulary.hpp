// The names that formulas may use. Each model declares its own quantities and index sets, and a vocabulary is
// their union.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bnv {

using Step = long;

// What an index runs over, known by its usual letter.
enum class Range : char {};

// A vector is a quantity whose last index, never written, runs over these.
constexpr Range coordinate_range{'#'};

struct IndexSet {
  Range range;
  std::string_view element;   // "sample"
  std::string_view elements;  // "samples"
  std::string_view size;      // the quantity that counts them
  std::string_view letters;   // in a model file, an index that starts with one runs over this set
  bool nested = false;        // it counts the few parts of each element of another set
};

// The size of each index set in one scenario; 1 if it is not listed.
struct Extents {
  std::vector<std::pair<Range, std::size_t>> sizes;

  std::size_t of(Range range) const {
    for (const auto& [listed, size] : sizes) {
      if (listed == range) return size;
    }
    return 1;
  }
  std::size_t points() const;  // the product of all but the coordinates
};

// The FNV-1a hash of the parts, one after another. It is the same on every platform.
constexpr std::uint64_t text_hash(std::initializer_list<std::string_view> parts) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::string_view part : parts) {
    for (const char letter : part) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
  return hash;
}

// The hash of a name and its ranges. So models can share a name and switch on it without a common list.
using QuantityId = std::size_t;

constexpr QuantityId quantity_id(std::string_view name, std::string_view ranges) {
  return text_hash({name, "[", ranges});
}

enum class Varies : std::uint8_t { no, yes };  // with t

struct QuantitySpec {
  std::string_view name;
  std::string_view ranges;  // a letter for each index: "ip" for u[i, p], and "#" for a vector
  Varies varies = Varies::yes;
  std::string_view latex;
  std::string_view meaning;
  // Bounds that hold by definition. A claim that is weaker says nothing.
  std::optional<long> floor;
  std::optional<long> ceiling;
  bool clustered = false;  // its entries may draw so close that only their deviations tell them apart
  QuantityId id = quantity_id(name, ranges);

  constexpr operator QuantityId() const { return id; }
  std::size_t subscripts() const { return ranges.size() - (ranges.ends_with('#') ? 1 : 0); }
  std::string written_name() const;  // "u[i, p]"
};

class Vocabulary {
 public:
  // Models may repeat a name, with the same indices and the same dependence on t.
  void add(std::span<const IndexSet> index_sets, std::span<const QuantitySpec> quantities);

  const std::vector<QuantitySpec>& quantities() const { return quantities_; }
  const QuantitySpec& operator[](QuantityId id) const { return quantities_[positions_.at(id)]; }
  const QuantitySpec* find(std::string_view name, std::size_t subscripts) const;
  std::vector<QuantitySpec> in_order(const std::set<QuantityId>& ids) const;

  const std::vector<IndexSet>& index_sets() const { return index_sets_; }
  const IndexSet& index_set(Range range) const;
  std::optional<Range> range_by_letter(const std::string& index) const;

 private:
  std::vector<IndexSet> index_sets_;
  std::vector<QuantitySpec> quantities_;
  std::map<QuantityId, std::size_t> positions_;
};

// The index set that most models have, with its size.
inline constexpr IndexSet sample_set{Range{'i'}, "sample", "samples", "n", "ij"};

namespace quantity {
inline constexpr QuantitySpec n{"n", "", Varies::no, "n", "the number of samples"};
}

}  // namespace bnv
