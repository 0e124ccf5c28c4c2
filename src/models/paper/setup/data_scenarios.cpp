#include "models/paper/setup/data_scenarios.hpp"

#include "models/paper/batch_norm.hpp"
#include "models/paper/setup/problem_fields.hpp"
#include "support/threads/parallel.hpp"

namespace bnv {
namespace {

RunRequest read_request(const ConfigNode& table) {
  RunRequest request{.seed = read_seed(table)};
  if (const ConfigNode* eta = table.find("eta")) request.eta = eta->positive_number();
  if (const ConfigNode* norm = table.find("w0_norm")) request.w0_norm = norm->positive_number();
  request.steps = read_steps(table);
  return request;
}

void move_into_regime(const ModelRegistry& models, const ConfigNode& flag,
                      const std::shared_ptr<const Geometry>& geometry, RunRequest& request) {
  if (!geometry->w_star())
    flag.fail(
        "Lemmas 4.5 and 4.6 need a uniform-margin solution, and these data have none; keep fewer rows, as "
        "with --per-class");
  const std::optional<RunRequest> inside = request_in_regime(Suite(models), geometry, request);
  if (!inside)
    flag.fail(request.eta || request.w0_norm
                  ? "the hypotheses cannot be met with this --eta or --w0-norm; leave it out"
                  : "no power of ten for eta and the norm of w0 meets the hypotheses on these data");
  request = *inside;
}

}  // namespace

std::vector<Scenario> data_scenarios(const ModelRegistry& models, const ConfigNode& table,
                                     const SizeCheck& check_size, int jobs) {
  RunRequest request = read_request(table);
  const std::string start = table.text_or("start", "both");
  if (start != "cold" && start != "warm" && start != "both")
    table.get("start").fail("expected cold, warm or both, not " + in_quotes(start));
  const std::shared_ptr<const Geometry> geometry =
      read_geometry(table, {}, checking_size(check_size, start == "warm" ? start : "cold"));

  if (const ConfigNode* flag = table.find("in_regime")) move_into_regime(models, *flag, geometry, request);

  // Without w* there is nothing to start near; the report says so.
  std::vector<std::string> starts;
  if (start != "warm" || !geometry->w_star()) starts.emplace_back("cold");
  if (start != "cold" && geometry->w_star()) starts.emplace_back("warm");

  return map_in_parallel(starts.size(), jobs, [&](std::size_t k) {
    RunRequest own = request;
    own.warm = starts[k] == "warm";
    return Scenario{.name = starts[k],
                    .title = own.warm ? "A start just inside the cone of Lemma 4.5" : "A random start",
                    .model = std::make_shared<BatchNorm>(stable_problem(geometry, own)),
                    .steps = own.steps,
                    .all_steps = wants_all_steps(table)};
  });
}

}  // namespace bnv
