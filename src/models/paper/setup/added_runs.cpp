#include "models/paper/setup/data_scenarios.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "models/paper/batch_norm.hpp"
#include "support/threads/parallel.hpp"

namespace bnv {
namespace {

constexpr Step longest_added_run = 100;
constexpr std::size_t most_equations = 32;  // one for each patch of each row kept

using SharedGeometry = std::shared_ptr<const Geometry>;

SharedGeometry geometry_of(const Samples& all, const std::vector<std::size_t>& rows, std::size_t patches,
                           const std::string& origin = "") {
  Samples kept{.patches = patches, .origin = all.origin + origin};
  for (const std::size_t row : rows) {
    kept.rows.push_back(all.rows[row]);
    kept.labels.push_back(all.labels[row]);
  }
  const auto is_zero = [](const RationalVector& row) { return std::ranges::all_of(row, &Rational::is_zero); };
  return std::ranges::all_of(kept.rows, is_zero) ? nullptr
                                                 : std::make_shared<const Geometry>(std::move(kept));
}

// With one direction only, all margins are equal from the start, and the lemmas would compare 0 with 0.
bool is_of_use(const SharedGeometry& geometry) {
  return geometry && geometry->w_star() && geometry->rank() > 1;
}

std::vector<std::size_t> first_of_each_class(const Samples& all, std::size_t count) {
  std::vector<std::size_t> rows;
  std::map<int, std::size_t> seen;
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (seen[all.labels[row]]++ < count) rows.push_back(row);
  }
  return rows;
}

// Some rows that have a w*; null if none are found. Well under d equations keep them far from singular. Where
// the first rows contradict each other, as a row of zeros does by itself, those that do are passed over.
SharedGeometry subset_with_w_star(const Samples& all, std::size_t patches) {
  constexpr std::size_t most_rows_tried = 30;
  const std::size_t dimension = all.rows.front().size() / patches;
  const std::size_t most =
      std::max<std::size_t>(std::min(most_equations, 2 * dimension / 3) / (2 * patches), 1);
  for (std::size_t count = most; count > 0; count /= 2) {
    SharedGeometry first = geometry_of(all, first_of_each_class(all, count), patches,
                                       fmt::format("; the first {} of each class", count));
    if (is_of_use(first)) return first;
  }
  std::vector<std::size_t> rows;
  std::vector<std::string> numbers;
  std::map<int, std::size_t> taken;
  for (const std::size_t row : first_of_each_class(all, most_rows_tried)) {
    if (taken[all.labels[row]] == std::max<std::size_t>(most, 2)) continue;
    rows.push_back(row);
    const SharedGeometry more = geometry_of(all, rows, patches);
    if (more && more->w_star()) {
      ++taken[all.labels[row]];
      numbers.push_back(std::to_string(row + 1));
    } else {
      rows.pop_back();
    }
  }
  const SharedGeometry chosen = geometry_of(all, rows, patches, "; samples " + joined(numbers, ", "));
  return is_of_use(chosen) ? chosen : nullptr;
}

class Additions {
 public:
  Additions(const Suite& suite, const Scenario& first, std::uint64_t seed)
      : suite_(suite),
        own_(dynamic_cast<const BatchNorm&>(*first.model).problem()),
        request_{.seed = seed, .steps = std::min(first.steps, longest_added_run)} {}

  // The linear model, on rows that have a w*.
  AddedRuns linear() const {
    AddedRuns added;
    const bool serves = own_.geometry->patches() == 1 && own_.geometry->w_star();
    constexpr std::size_t most_rows_in_regime = 100;
    const SharedGeometry rows = serves && all().size() <= most_rows_in_regime ? own_.geometry : nullptr;
    SharedGeometry geometry = rows ? rows : subset_with_w_star(all(), 1);
    if (!geometry && serves) geometry = own_.geometry;
    if (!geometry) {
      added.notes.emplace_back(
          "No run on a subset was added, as no two of the first rows have a uniform margin.");
      return added;
    }
    const std::string about =
        geometry == own_.geometry ? "" : fmt::format(", on {} of the rows", geometry->samples().size());
    if (!serves)
      add_both_starts("subset", "A subset with a uniform margin" + about, geometry, {"lemma-*"}, added);
    const std::optional<RunRequest> inside = request_in_regime(suite_, geometry, request_);
    if (!inside) {
      added.notes.emplace_back(
          "No run inside the hypotheses of Lemmas 4.5 and 4.6 was added, as no power of ten "
          "for eta and the norm of w0 meets them.");
      return added;
    }
    // The printed theorems are left to --in-regime. They fail at once, and confirming that doubles the time.
    add_both_starts("in-regime", "Inside the hypotheses of Lemmas 4.5 and 4.6" + about, geometry,
                    {"lemma-4.5*", "lemma-4.6*", "thm-*-repaired", "thm-*-arrival*", "thm-*-settling*"},
                    added, *inside);
    added.notes.push_back(
        fmt::format("With eta = {}, the in-regime runs hardly move. {} flags --in-regime --steps all follow "
                    "them to the end, with the printed theorems too.",
                    approximate_text(Ball(inside->eta.value(), 64), 1),
                    serves ? "The" : "On rows with a uniform margin, the"));
    return added;
  }

  AddedRuns with_patches() const {
    constexpr std::size_t most_patches = 8;
    AddedRuns added;
    const std::size_t asked = own_.geometry->patches();
    if (asked > 1 && own_.geometry->w_star()) return added;
    const std::size_t width = all().rows.front().size();
    std::size_t patches = std::max<std::size_t>(asked, 2);
    while (patches <= most_patches && width % patches != 0) ++patches;
    const SharedGeometry geometry =
        width % patches == 0 && width / patches >= patches ? subset_with_w_star(all(), patches) : nullptr;
    if (geometry) {
      add_both_starts(
          "patches",
          fmt::format("Each row cut into {} patches, on {} of the rows", patches, geometry->samples().size()),
          geometry, {"lemma-C.1*", "lemma-D.*"}, added);
    } else {
      added.notes.push_back(fmt::format(
          "No run with patches was added, as rows of {} numbers {}. Lemmas D.1 to D.4 ran with one patch; "
          "--ignore or --indices can change the length of a row.",
          width,
          width % patches == 0 ? "give none with a uniform margin" : "do not split into 2 to 8 equal parts"));
    }
    return added;
  }

  // The proof of Lemma 4.6 applies Lemma C.2 to gamma, with c = eta/8 from below and c = 4 eta from above.
  AddedRuns recurrences() const {
    AddedRuns added;
    for (const auto& [name, factor] : {std::pair("low", Rational(1, 8)), std::pair("high", Rational(4))}) {
      const std::string text = fmt::format(
          "name = 'recurrence-{}'\ntitle = 'Lemma C.2 with a0 = gamma0 and c = {} eta'\nmodel = "
          "'recurrence'\n"
          "a0 = '{}'\nc = '{}'\nsteps = {}\n",
          name, fraction_text(factor), fraction_text(own_.start.gamma), fraction_text(own_.eta * factor),
          request_.steps);
      added.scenarios.push_back(make_scenarios(suite_.models(), parse_document(text, "--data"), "").front());
      added.scenarios.back().is_added = true;
      added.scenarios.back().bundled_claims = {"lemma-C.2*"};
    }
    return added;
  }

 private:
  const Samples& all() const { return own_.geometry->samples(); }

  void add_both_starts(const std::string& name, const std::string& title, const SharedGeometry& geometry,
                       const std::vector<std::string>& claims, AddedRuns& added,
                       const std::optional<RunRequest>& fixed = std::nullopt) const {
    RunRequest request = fixed.value_or(request_);
    for (const bool warm : {false, true}) {
      request.warm = warm;
      added.scenarios.push_back({.name = name + (warm ? "-warm" : "-cold"),
                                 .title = title + (warm ? "; a start near w*" : "; a random start"),
                                 .model = std::make_shared<BatchNorm>(stable_problem(geometry, request)),
                                 .steps = request.steps,
                                 .is_added = true,
                                 .bundled_claims = claims});
    }
  }

  const Suite& suite_;
  const Problem& own_;
  RunRequest request_;
};

}  // namespace

AddedRuns added_runs(const Suite& suite, const ConfigNode& table, const std::vector<Scenario>& own,
                     bool claims_are_chosen, int jobs) {
  if (!suite.paper().is_shipped) return {};
  const auto is_given = [&](const char* key) { return table.find(key) != nullptr; };
  const bool is_specific = claims_are_chosen || wants_all_steps(table) ||
                           std::ranges::any_of(std::array{"eta", "w0_norm", "start", "in_regime"}, is_given);
  if (is_specific && !is_given("add_runs"))
    return {.notes = {"No runs were added, as a flag says which runs or claims to check. --add-runs adds "
                      "those that the other lemmas need."}};
  const Additions additions(suite, own.front(), read_seed(table));
  const std::array kinds{&Additions::linear, &Additions::with_patches, &Additions::recurrences};
  AddedRuns all;
  for (AddedRuns& added :
       map_in_parallel(kinds.size(), jobs, [&](std::size_t k) { return (additions.*kinds.at(k))(); })) {
    std::ranges::move(added.scenarios, std::back_inserter(all.scenarios));
    std::ranges::move(added.notes, std::back_inserter(all.notes));
  }
  return all;
}

}  // namespace bnv
