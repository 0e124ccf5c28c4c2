// The models that the program has.
#pragma once

#include "check/dynamics/model_kind.hpp"

namespace bnv {

const ModelRegistry& builtin_models();

// The model of Lemma C.2: a' = a + c exp(-a).
const ModelKind& recurrence_kind();

// Examples 3.1 and 3.2 as models without dynamics: step t is the training sample of seed first_seed + t.
const ModelKind& example_3_1_kind();
const ModelKind& example_3_2_kind();

// The probabilities of Theorems 3.3 and 3.4 as models: step t stands for all training samples of size n + t.
const ModelKind& sizes_3_1_kind();
const ModelKind& sizes_3_2_kind();

// The model of Lemma C.1: step t is one pair of sequences a[i], b[i], of fixed length.
const ModelKind& sequences_kind();

}  // namespace bnv
