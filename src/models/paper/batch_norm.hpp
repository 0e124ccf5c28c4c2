// Gradient descent on the paper's batch-normalised patch model. The linear model is the case P = 1.
#pragma once

#include "check/dynamics/model_kind.hpp"
#include "input/readers/data_source.hpp"
#include "models/paper_engine/position.hpp"

namespace bnv {

const ModelKind& batch_norm_kind();

class BatchNorm final : public Model {
 public:
  // With a rule of its own, the model never uses deviation coordinates, which have theirs built in.
  explicit BatchNorm(Problem problem, std::optional<GradientRule> rule = std::nullopt);

  const Problem& problem() const { return problem_; }

  const ModelKind& kind() const override { return batch_norm_kind(); }
  Extents extents() const override { return problem_.geometry->extents(); }
  Description setup() const override;
  std::string data_digest() const override;
  std::string presupposition() const override { return "w* exists"; }
  std::string absence() const override;
  bool is_absent(QuantityId id) const override;
  bool is_large() const override {
    return problem_.geometry->z().rows() * problem_.geometry->z().columns() > 100;
  }
  std::unique_ptr<Trajectory> trajectory(Bits precision) const override;
  std::unique_ptr<Trajectory> fast_trajectory(Bits precision) const override;
  std::unique_ptr<Trajectory> reference(Bits precision) const override;
  Step reference_reach() const override;
  std::vector<QuantitySpec> cross_checked() const override { return {quantity::u_patch, quantity::gamma}; }
  std::vector<Track> tracks() const override;
  std::optional<TrackSide> track_in(const Formula& side, bool bounded_above) const override;
  std::shared_ptr<ModelRecord> new_record() const override;

 private:
  Problem problem_;
  ExactStart start_;
  std::optional<GradientRule> rule_;
};

// Passes the size of the data on to `check`, which may be empty, before they are converted and solved.
DataNeeds checking_size(const SizeCheck& check, const std::string& scenario);

}  // namespace bnv
