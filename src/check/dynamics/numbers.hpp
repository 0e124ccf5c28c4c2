// Claims about plain numbers have a model too: one point, which never moves.
#pragma once

#include <map>
#include <string>

#include "check/dynamics/model_kind.hpp"

namespace bnv {

const ModelKind& numbers_kind();

class Numbers final : public Model {
 public:
  explicit Numbers(std::map<std::string, Rational> values) : values_(std::move(values)) {}

  // Whether these are exactly the form's variables.
  bool fits(const Form& form) const;

  const ModelKind& kind() const override { return numbers_kind(); }
  bool has_dynamics() const override { return false; }
  Extents extents() const override { return {}; }
  Description setup() const override;
  std::unique_ptr<Trajectory> trajectory(Bits precision) const override;

 private:
  std::map<std::string, Rational> values_;
};

}  // namespace bnv
