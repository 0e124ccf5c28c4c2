// Balls side by side in memory, as Arb's vector functions want them, changed in place.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kernel/arith/ball.hpp"

namespace bnv::bench {

class BallArray {
 public:
  BallArray() = default;
  BallArray(std::size_t size, Bits precision);  // zeros
  BallArray(std::span<const Ball> balls, Bits precision);
  BallArray(const BallArray& other);
  BallArray(BallArray&& other) noexcept = default;
  BallArray& operator=(BallArray other) noexcept;
  ~BallArray();

  std::size_t size() const { return entries_.size(); }
  Bits precision() const { return precision_; }

  const arb_struct* raw(std::size_t k = 0) const { return &entries_[k]; }
  arb_struct* raw(std::size_t k = 0) { return &entries_[k]; }

  void add(const Ball& term);  // to each entry
  void add_multiple(const Ball& factor, const BallArray& other);

  void strip_radii();

 private:
  std::vector<arb_struct> entries_;
  Bits precision_ = 0;
};

Ball sum(const BallArray& array);
Ball dot(const BallArray& a, const BallArray& b);

}  // namespace bnv::bench
