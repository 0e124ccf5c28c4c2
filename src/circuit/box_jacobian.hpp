// Encloses the derivatives of gates by the state, over a whole box of states. It works in forward mode and in
// doubles, since a Jacobian only multiplies errors.
#pragma once

#include "circuit/certified_rules.hpp"
#include "numerics/jacobian/ellipsoid.hpp"

namespace bnv {

class BoxJacobian {
 public:
  // The derivative by each entry of the state, times that entry's unit, is within `envelope.error` of its
  // double. It is not finite unless the gate is smooth on the box.
  struct Row {
    DoubleBound envelope;
    std::size_t first = 0;  // the doubles are 0 outside these entries
    std::size_t count = 0;
    std::size_t offset = 0;
  };

  BoxJacobian(const Circuit& circuit, std::size_t size);

  void move_to(CertifiedValues& box, const Ellipsoid& units);
  Row row(GateId id);
  std::span<const double> doubles(const Row& row) const {
    return std::span(doubles_).subspan(row.offset, row.count);
  }  // until the next row

 private:
  struct Term {
    DoubleBall factor;
    Row row;
  };

  Row compute(GateId id);
  Row combined(std::span<const Term> terms);
  DoubleBall partial(GateId id, std::size_t k);
  DoubleBall value(GateId id);

  const Circuit& circuit_;
  std::size_t size_;
  CertifiedValues* box_ = nullptr;
  const Ellipsoid* units_ = nullptr;
  std::vector<std::optional<Row>> rows_;            // by slot
  std::vector<std::optional<DoubleBall>> varying_;  // likewise
  std::vector<std::optional<DoubleBall>> constants_;
  std::vector<double> doubles_;
  std::vector<Term> terms_;
};

}  // namespace bnv
