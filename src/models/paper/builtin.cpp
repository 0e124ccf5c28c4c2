#include "models/paper/builtin.hpp"

#include "models/paper/batch_norm.hpp"
#include "models/paper/experiments/plain_descent.hpp"

namespace bnv {

const ModelRegistry& builtin_models() {
  static const ModelRegistry models({&batch_norm_kind(), &sequences_kind(), &recurrence_kind(),
                                     &plain_descent_kind(), &example_3_1_kind(), &example_3_2_kind(),
                                     &sizes_3_1_kind(), &sizes_3_2_kind()});
  return models;
}

}  // namespace bnv
