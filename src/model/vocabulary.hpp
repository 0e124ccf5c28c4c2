#pragma once

#include <cstdint>
#include <string>

#include "claims/quantities.hpp"

namespace bnv {

// Everything that a formula may name, for all models. vocabulary.cpp defines each.
enum class Quantity : std::uint8_t {
  n,
  patches,
  dimension,
  rank,
  eta,
  gamma0,
  lambda_min,
  lambda_max,
  radius,
  w_star_norm,
  w0_norm,
  gamma,
  w_norm,
  s,
  discrepancy,
  loss,
  align,
  residual,
  sigma_residual,
  gain,
  growth,
  gamma_step,
  residual_drop,
  u_sample,
  u_patch,
  slope,
  sample_loss,
  w,
  w_step,
  w_star,
  z_sample,
  z_patch,
  sequence_a,
  sequence_b,
  recurrence_a,
  recurrence_a0,
  recurrence_c,
};

Vocabulary vocabulary();

constexpr QuantityId id_of(Quantity quantity) { return static_cast<QuantityId>(quantity); }
constexpr bool belongs_to_batch_norm(Quantity quantity) { return quantity < Quantity::sequence_a; }
bool needs_w_star(Quantity quantity);
std::string written_name(const QuantitySpec& spec);  // with its subscripts: "u[i, p]"

inline Real scalar(const State& state, Quantity quantity) { return state.quantity(id_of(quantity)).front(); }

}  // namespace bnv
