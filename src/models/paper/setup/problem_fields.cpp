#include "models/paper/setup/problem_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "check/dynamics/model_kind.hpp"
#include "input/readers/data_file.hpp"
#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "models/paper/setup/stable_run.hpp"
#include "support/random/random.hpp"

namespace bnv {
namespace {

Start listed_start(const ConfigNode& w0, const Geometry& geometry) {
  Start start{w0.numbers()};
  const std::size_t d = geometry.z().columns();
  if (start.direction.size() != d)
    w0.fail(fmt::format("w0 has {} numbers, but a patch has {}", start.direction.size(), d));
  if (std::ranges::all_of(geometry.z() * start.direction, &Rational::is_zero))
    w0.fail("w0 is orthogonal to the data, so batch normalization divides by zero");
  std::vector<std::string> entries;
  for (const Rational& entry : start.direction) entries.push_back(exact_text(entry));
  start.origin = shortened("w0 = (" + joined(entries, ", ") + ")", 200);
  return start;
}

Start drawn_start(const ConfigNode& document, const Geometry& geometry) {
  if (document.find("w0_norm") == nullptr) document.fail("there is no start; give w0, or w0_norm and a seed");
  const std::string kind = document.text_or("start", "cold");
  const std::uint64_t seed = read_seed(document);
  if (kind == "cold" || kind == "warm") refuse(document, "tilt", R"(needs start = "w_star" or "-w_star")");
  if (kind == "cold") return cold_start(geometry, seed);
  if (kind != "warm" && kind != "w_star" && kind != "-w_star")
    document.get("start").fail("unknown start " + in_quotes(kind) +
                               "; there are cold, warm, w_star and -w_star");
  if (!geometry.w_star())
    document.get("start").fail("this start needs a uniform-margin solution, and these data have none");
  if (kind == "warm") return warm_start(geometry, document.get("w0_norm").positive_number(), seed);
  const ConfigNode* tilt = document.find("tilt");
  return tilted_start(geometry, kind == "w_star" ? 1 : -1, tilt != nullptr ? tilt->number() : 0, seed);
}

}  // namespace

std::vector<std::string> problem_keys() {
  std::vector<std::string> keys{"x",    "y",    "eta",    "gamma0",         "w0",         "w0_norm", "start",
                                "tilt", "seed", "varies", "bundled_claims", "proof_steps"};
  keys.insert(keys.end(), data_keys.begin(), data_keys.end());
  return keys;
}

Samples generated_samples(const ConfigNode& generator, std::size_t patches, const DataNeeds& needs) {
  if (generator.get("kind").text() == "example-3.2") {
    generator.allow_only({"kind", "n", "seed", "reading"});
    if (patches != 2) generator.get("kind").fail("Example 3.2 needs patches = 2");
    return draw_example(read_example_3_2(generator), read_seed(generator)).samples;
  }
  generator.allow_only({"kind", "n", "d", "seed", "sigma"});
  const Shape shape{size_of(generator.get("n")), patches, size_of(generator.get("d"))};
  check_data_size(shape.samples, patches * shape.dimension, patches, generator.place());
  if (needs.check_size) needs.check_size(shape.samples, patches, patches * shape.dimension);
  const ConfigNode& kind = generator.get("kind");
  if (kind.text() == "example-3.1")
    return example_3_1(shape, generator.get("sigma").positive_number(), read_seed(generator));
  if (kind.text() != "gaussian")
    kind.fail("unknown generator " + in_quotes(kind.text()) +
              "; there are gaussian, example-3.1 and example-3.2");
  refuse(generator, "sigma", "belongs to example-3.1; use scale");
  return gaussian_samples(shape, read_seed(generator));
}

Example read_example_3_2(const ConfigNode& table) {
  const long n = table.get("n").integer(Example::least_weak_n, Example::most_n);
  const std::string name = table.text_or("reading", "printed");
  for (const ExampleReading& reading : readings) {
    if (reading.name == name) return example_3_2(n, reading);
  }
  table.get("reading").fail("unknown reading " + in_quotes(name) +
                            "; there are printed, quarter, projected and both");
}

std::optional<Example> known_distribution(const ConfigNode& document) {
  const ConfigNode* generator = document.find("generator");
  const ConfigNode* centred = document.find("center");
  // Centring moves the data off the distribution. Scaling both alike changes no prediction.
  if (generator == nullptr || (centred != nullptr && centred->flag())) return std::nullopt;
  const std::string& kind = generator->get("kind").text();
  if (kind == "example-3.2") return read_example_3_2(*generator);
  if (kind != "example-3.1") return std::nullopt;
  return Example{generator->get("n").integer(1, max_data_size), static_cast<long>(read_patches(document)),
                 generator->get("d").integer(1, max_data_size), generator->get("sigma").positive_number()};
}

std::shared_ptr<const Geometry> read_geometry(const ConfigNode& table, const std::filesystem::path& directory,
                                              const DataNeeds& needs) {
  Samples samples = read_samples(table, directory, generated_samples, needs);
  const auto is_zero = [](const RationalVector& row) { return std::ranges::all_of(row, &Rational::is_zero); };
  if (std::ranges::all_of(samples.rows, is_zero))
    data_source(table).fail("every input is zero, so batch normalization divides by zero");
  return std::make_shared<const Geometry>(std::move(samples));
}

Problem read_problem(const ConfigNode& document, const std::filesystem::path& directory,
                     const DataNeeds& needs) {
  Problem problem{.eta = document.get("eta").positive_number()};
  problem.geometry = read_geometry(document, directory, needs);
  if (const ConfigNode* w0 = document.find("w0")) {
    for (const std::string_view key : {"start", "tilt", "seed"})
      refuse(document, key, "cannot stand beside \"w0\"");
    problem.start = listed_start(*w0, *problem.geometry);
  } else {
    problem.start = drawn_start(document, *problem.geometry);
  }
  if (const ConfigNode* norm = document.find("w0_norm")) problem.start.norm = norm->positive_number();
  if (const ConfigNode* gamma = document.find("gamma0")) problem.start.gamma = gamma->number();
  return problem;
}

Samples gaussian_samples(const Shape& shape, std::uint64_t seed) {
  Random random(seed);
  Samples samples{.patches = shape.patches,
                  .origin = fmt::format("Gaussian inputs and random labels, seed {}", seed)};
  for (std::size_t i = 0; i < shape.samples; ++i) {
    samples.labels.push_back(random.sign());
    samples.rows.push_back(random.normals(shape.patches * shape.dimension));
  }
  return samples;
}

Samples example_3_1(const Shape& shape, const Rational& sigma, std::uint64_t seed) {
  Samples samples = gaussian_samples(shape, seed);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    RationalVector& row = samples.rows[i];
    for (std::size_t k = 0; k < row.size(); ++k)
      row[k] = k % shape.dimension == 0 ? samples.labels[i] : sigma * row[k];
  }
  samples.origin = fmt::format("Example 3.1 with u = e1 and sigma = {}, seed {}", exact_text(sigma), seed);
  return samples;
}

}  // namespace bnv
