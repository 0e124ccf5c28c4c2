#include "models/paper/batch_norm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "kernel/arith/decimal.hpp"
#include "models/paper/coq/dialect.hpp"
#include "models/paper/fast/switching_orbit.hpp"
#include "models/paper/identities.hpp"
#include "models/paper/record/training_record.hpp"
#include "models/paper/reference.hpp"
#include "models/paper/search/descent_space.hpp"
#include "models/paper/setup/problem_fields.hpp"
#include "models/paper_engine/orbit.hpp"

namespace bnv {

BatchNorm::BatchNorm(Problem problem, std::optional<GradientRule> rule)
    : problem_(std::move(problem)), start_(*problem_.geometry, problem_.start), rule_(std::move(rule)) {}

bool BatchNorm::is_absent(QuantityId id) const {
  return !problem_.geometry->w_star() &&
         std::ranges::count(quantity::needing_w_star, id, &QuantitySpec::id) > 0;
}

Description BatchNorm::setup() const {
  const Shape sizes = shape_of(extents());
  return {{"data", problem_.geometry->samples().origin},
          {"n", std::to_string(sizes.samples)},
          {"d", std::to_string(sizes.dimension)},
          {"P", std::to_string(sizes.patches)},
          {"rank", std::to_string(problem_.geometry->rank())},
          {"start", problem_.start.origin},
          {"gamma0", exact_text(problem_.start.gamma)},
          {"eta", exact_text(problem_.eta)}};
}

// A sum, so that the order of the rows does not count. Hashing the text of large numbers would take too long.
std::string BatchNorm::data_digest() const {
  constexpr unsigned long prime = (1UL << 61U) - 1;
  const Samples& samples = problem_.geometry->samples();
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    std::uint64_t hash = text_hash({samples.labels[i] > 0 ? "+" : "-"});
    for (const Rational& entry : samples.rows[i]) {
      for (const fmpz* part : {fmpq_numref(entry.raw()), fmpq_denref(entry.raw())})
        hash = std::rotl((hash ^ fmpz_fdiv_ui(part, prime)) * 0x9e3779b97f4a7c15U, 29);
    }
    total += hash;
  }
  return fmt::format("{:016x}", total);
}

std::string BatchNorm::absence() const {
  const Geometry& geometry = *problem_.geometry;
  if (geometry.w_star()) return {};
  const std::size_t per_class = geometry.rank() / (2 * geometry.patches());
  return fmt::format(
      "no uniform-margin solution exists: its {} equations have rank {} and are inconsistent; keep fewer "
      "rows, as with --per-class {}{}",
      geometry.z().rows(), geometry.rank(), std::max<std::size_t>(per_class, 1),
      geometry.samples().origin.find("; centred") != std::string::npos
          ? ", since centred data need classes of equal size"
          : "");
}

std::unique_ptr<Trajectory> BatchNorm::trajectory(Bits precision) const {
  return std::make_unique<Orbit>(problem_, start_, rule_.value_or(loss_gradient), precision);
}

std::unique_ptr<Trajectory> BatchNorm::fast_trajectory(Bits precision) const {
  if (rule_ || start_.is_stationary()) return trajectory(precision);
  return std::make_unique<SwitchingOrbit>(problem_, start_, precision);
}

std::unique_ptr<Trajectory> BatchNorm::reference(Bits precision) const {
  return normalised_reference(problem_, precision);
}

Step BatchNorm::reference_reach() const { return reach_of_reference(*problem_.geometry); }
std::shared_ptr<ModelRecord> BatchNorm::new_record() const { return std::make_shared<TrainingRecord>(); }

DataNeeds checking_size(const SizeCheck& check, const std::string& scenario) {
  if (!check) return {};
  return {.check_size = [check, scenario](std::size_t samples, std::size_t patches, std::size_t width) {
    check(scenario, extents_of(Shape{samples, patches, width / patches}), [](QuantityId id) {
      return batch_norm_kind().has(id) &&
             std::ranges::count(quantity::needing_w_star, id, &QuantitySpec::id) == 0;
    });
  }};
}

const ModelKind& batch_norm_kind() {
  using namespace quantity;
  static const ModelKind kind{
      .name = "batch_norm",
      .index_sets = samples_and_patches,
      .quantities = of_batch_norm,
      .keys = problem_keys(),
      .read =
          [](const ConfigNode& document, Scenario scenario, const std::filesystem::path& directory) {
            scenario.model = std::make_shared<BatchNorm>(
                read_problem(document, directory, checking_size(scenario.check_size, scenario.name)));
            if (const ConfigNode* globs = document.find("bundled_claims")) {
              for (const ConfigNode& glob : globs->list()) scenario.bundled_claims.push_back(glob.text());
            }
            if (const ConfigNode* steps = document.find("proof_steps"))
              scenario.checks_proof_steps = steps->flag();
            scenario.varies = document.text_or("varies", "");
            if (std::ranges::count(std::array{"", "n", "d", "P", "conditioning"}, scenario.varies) == 0)
              document.get("varies").fail("a series varies n, d, P or conditioning");
            return std::vector{scenario};
          },
      .certifies_all_steps = true,
      .search_space = [](const Form&, const SearchLimits& limits) { return descent_space(true, limits); },
      .sweeps = descent_sweeps(),
      .prove_identity = identity_proof,
      .coq = &batch_norm_dialect(),
      .reported = {lambda_min, lambda_max, radius, w_star_norm, w0_norm, quantity::gamma, loss, discrepancy,
                   w_norm},
      .sizes = {"n", "d", "P", "rank"},
      .describe = describe_training};
  return kind;
}

}  // namespace bnv
