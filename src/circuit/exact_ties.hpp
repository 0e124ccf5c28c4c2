// An orbit can stay exactly on a kink although its numbers are inexact: if w only moves along x[1], then
// dot(w, x[0]) stays 0 for an orthogonal x[0]. Balls can never show that, so this follows the run again in
// traced numbers, which keep the linear relations among the entries of the state.
#pragma once

#include <deque>

#include "circuit/traced.hpp"

namespace bnv {

class ExactTies {
 public:
  explicit ExactTies(std::shared_ptr<const CertifiedValues::Run> run) : plain_(std::move(run)) {}

  // Whether the two gates are certainly equal at step t. A traced step is dear, and a tie of this kind shows
  // early. So it gives up for good once it fails to show one, and if the first question comes late.
  bool are_equal(Step t, GateId a, GateId b);

 private:
  using Values = CircuitValues<TracedRules>;

  void advance();

  std::shared_ptr<const CertifiedValues::Run> plain_;
  std::shared_ptr<Values::Run> run_;
  std::deque<Values> last_steps_;
  bool has_given_up_ = false;
};

}  // namespace bnv
