// The model of Lemma C.1: step t is one pair of sequences a[i], b[i], of fixed length.
#pragma once

#include "check/dynamics/model_kind.hpp"

namespace bnv {

const ModelKind& sequences_kind();

// `a` is strictly increasing, `b` strictly decreasing and positive, with gaps that vary
// over many orders of magnitude.
struct MonotonePair {
  RationalVector a;
  RationalVector b;
};
MonotonePair monotone_pair(std::size_t length, std::uint64_t seed, std::uint64_t which);

}  // namespace bnv
