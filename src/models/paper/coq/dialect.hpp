// Batch normalization in Coq: coq/model/BatchNorm.v defines these names.
#pragma once

#include "coq/dialect.hpp"
#include "models/paper_engine/geometry.hpp"

namespace bnv {

const CoqDialect& batch_norm_dialect();

// Rational coefficients that give the projection of a vector on the span, as the model's `combination` takes
// them.
std::string combination_text(const Geometry& geometry, const RationalVector& vector);

// The lemma "lambda_min_known" or "lambda_max_known", with its proof.
std::string eigenvalue_lemma(const Geometry& geometry, bool least, Bits accuracy);

}  // namespace bnv
