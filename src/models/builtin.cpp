#include "models/builtin.hpp"

#include "models/batch_norm/batch_norm.hpp"
#include "models/batch_norm/experiments/plain_descent.hpp"
#include "models/sequences/sequences.hpp"

namespace bnv {

const ModelRegistry& builtin_models() {
  static const ModelRegistry models({&batch_norm_kind(), &sequences_kind(), &recurrence_kind(),
                                     &plain_descent_kind(), &example_3_1_kind(), &example_3_2_kind(),
                                     &sizes_3_1_kind(), &sizes_3_2_kind()});
  return models;
}

}  // namespace bnv
