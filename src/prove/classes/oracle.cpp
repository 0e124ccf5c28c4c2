#include "prove/classes/oracle.hpp"

#include <algorithm>

#include "prove/work.hpp"

namespace bnv::classes {
namespace {

constexpr std::size_t most_samples = 80;

Linear halved(const Linear& x) { return Linear(Rational(1, 2)) * x; }

// The curvature of the parabola that lies below a function.
Fraction least_curvature(const Member& member, const std::map<std::string, Fraction>& constants) {
  if (member.has("strongly_convex")) return constants.at("strongly_convex");
  return member.is_monotone() ? Fraction() : -constants.at("smooth");
}

// Whether any table that meets the inequalities extends to a member of the class. For functions and sets this
// is by Taylor, Hendrickx and Glineur; for operators with one property by Minty and by Kirszbraun. Through
// two points there is an operator that turns and stretches, with any of the properties.
bool extends(const Member& member, std::ptrdiff_t samples) {
  if (member.kind != Member::Kind::map)
    return !member.has("pl") && (member.is_monotone() || !member.has("lipschitz"));
  const bool is_only_monotone =
      member.has("strongly_monotone") || (member.has("monotone") && !member.has("cocoercive"));
  return samples <= 2 ||
         std::ranges::count(std::array{is_only_monotone, member.has("lipschitz"), member.has("cocoercive")},
                            true) <= 1;
}

}  // namespace

Linear Oracle::fresh(std::string name, bool is_vector, long last_draw) {
  facts_.unknowns.push_back({std::move(name), is_vector, last_draw});
  return Linear::of({facts_.unknowns.size() - 1, none});
}

long Oracle::last_draw_in(const Linear& x) const {
  long last = -1;
  for (const auto& term : x.terms) {
    for (const std::size_t id : {term.first.first, term.first.second})
      last = std::max(last, id == none ? -1 : facts_.unknowns[id].last_draw);
  }
  return last;
}

template <class Test>
std::size_t Oracle::find(std::size_t member, Test test) const {
  for (std::size_t k = 0; k < samples_.size(); ++k) {
    if (samples_[k].member == member && test(samples_[k])) return k;
  }
  return none;
}

// The unknowns of a sample have no names; the written proofs name them after it.
std::size_t Oracle::add(Sample sample) {
  if (samples_.size() == most_samples)
    throw Intractable("it asks about its functions at more than 80 points");
  sample.point = facts_.simplified(sample.point);
  const std::size_t twin =
      find(sample.member, [&](const Sample& other) { return is_same(other.point, sample.point); });
  if (method_.members[sample.member].kind == Member::Kind::function)
    sample.value = twin != none ? samples_[twin].value : fresh("", false, last_draw_in(sample.point));
  samples_.push_back(std::move(sample));
  return samples_.size() - 1;
}

std::size_t Oracle::value_at(std::size_t member, const Linear& point) {
  const std::size_t known = find(member, [&](const Sample& sample) { return is_same(sample.point, point); });
  return known != none ? known : slope_at(member, point);
}

// Where there are several subgradients, grad need not choose the one that prox or argmin has shown to exist.
std::size_t Oracle::slope_at(std::size_t member, const Linear& point) {
  const std::size_t known = find(member, [&](const Sample& sample) {
    return (sample.source == "grad" || method_.members[member].has_one_slope()) &&
           is_same(sample.point, point);
  });
  return known != none ? known : add({member, "grad", point, fresh("", true, last_draw_in(point))});
}

std::size_t Oracle::prox(std::size_t member, const Fraction& size, const Linear& input) {
  const std::size_t known = find(member, [&](const Sample& sample) {
    return sample.source == "prox" && sample.size == size &&
           is_same(sample.point + size * sample.slope, input);
  });
  if (known != none) return known;
  const Linear slope = fresh("", true, last_draw_in(input));
  return add({member, "prox", input - size * slope, slope, {}, size});
}

std::size_t Oracle::linear_minimiser(std::size_t set, const Linear& direction) {
  const Linear normal = Linear() - direction;
  const std::size_t known = find(
      set, [&](const Sample& sample) { return sample.source == "lmo" && is_same(sample.slope, normal); });
  return known != none ? known : add({set, "lmo", fresh("", true, last_draw_in(direction)), normal});
}

// At a minimum of a sum, its parts have slopes that add up to zero. That needs all parts but one to be finite
// everywhere, or all to be sets; Lifting::require_a_meaning sees to it.
std::size_t Oracle::solution(const std::string& source, const std::vector<std::size_t>& members) {
  const auto [entry, is_new] = solutions_.try_emplace({source, members}, samples_.size());
  if (!is_new) return entry->second;
  const Linear point = fresh("", true);
  facts_.unknowns.back().is_solution = true;
  Linear rest = source == "fixed_point" ? point : Linear();
  for (const std::size_t member : members) {
    const Linear slope = member == members.back() ? rest : fresh("", true);
    add({member, source, point, slope});
    rest = rest - slope;
  }
  return entry->second;
}

void Oracle::state(const Linear& form, const char* rule, std::size_t first, std::size_t second,
                   const Fraction& low, const Fraction& high) {
  facts_.facts.push_back({facts_.simplified(form),
                          Is::nonnegative,
                          {.rule = rule, .first = first, .second = second, .constants = {low, high}}});
}

void Oracle::state_pair(const Member& member, const Constants& constants, std::size_t i, std::size_t j) {
  const Linear step = samples_[i].point - samples_[j].point;
  const Linear change = samples_[i].slope - samples_[j].slope;
  const auto constant = [&](const char* property) {
    return member.has(property) ? constants.at(property) : Fraction();
  };
  if (i < j) hints_.push_back(step);
  if (member.kind == Member::Kind::map) {
    if (i > j) return;
    if (member.has("monotone") || member.has("strongly_monotone"))
      state((change - constant("strongly_monotone") * step) * step, "monotone", i, j,
            constant("strongly_monotone"));
    if (member.has("cocoercive"))
      state((step - constant("cocoercive") * change) * change, "cocoercive", i, j, constant("cocoercive"));
    if (member.has("lipschitz"))
      state(pow(constant("lipschitz"), 2) * step * step - change * change, "lipschitz", i, j,
            constant("lipschitz"));
    return;
  }
  if (member.has("diameter") && i < j)
    state(pow(constant("diameter"), 2) - step * step, "diameter", i, j, constant("diameter"));
  const Fraction low = least_curvature(member, constants);
  const Linear above =
      samples_[i].value - samples_[j].value - samples_[j].slope * step - halved(low * step) * step;
  for (std::size_t id = 0; member.has("smooth") && constant("smooth") == low && id < facts_.unknowns.size();
       ++id) {
    if (i < j && facts_.unknowns[id].is_vector)
      facts_.facts.push_back(
          {facts_.simplified((change - low * step) * Linear::of({id, none})), Is::zero, {"parabola"}});
  }
  if (!member.has("smooth") || constant("smooth") == low)
    return state(above, member.kind == Member::Kind::set ? "normal" : "convex", i, j, low);
  const Linear rest = change - low * step;
  state(above - halved(1 / (constant("smooth") - low) * rest) * rest, "smooth", i, j, low,
        constant("smooth"));
  if (i < j) hints_.insert(hints_.end(), {rest, change - constant("smooth") * step});
}

// Of convex parts, the pairs already say that the minimum is one.
void Oracle::state_minimum(const std::vector<std::size_t>& members, std::size_t first,
                           const std::vector<Constants>& constants) {
  const Member& only = method_.members[members.front()];
  const bool is_convex =
      std::ranges::all_of(members, [&](std::size_t k) { return method_.members[k].is_monotone(); });
  facts_.are_sufficient = facts_.are_sufficient && (is_convex || members.size() == 1);
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    if (samples_[i].member != members.front() || i == first) continue;
    Linear excess;
    bool is_known = true;
    for (std::size_t k = 0; k < members.size() && is_known; ++k) {
      const std::size_t at =
          find(members[k], [&](const Sample& other) { return is_same(other.point, samples_[i].point); });
      is_known = at != none;
      if (is_known) excess = excess + samples_[at].value - samples_[first + k].value;
    }
    const Linear steepness = halved(samples_[i].slope) * samples_[i].slope;
    const Constants& own = constants[members.front()];
    if (members.size() == 1 && only.has("pl") && (only.has_one_slope() || samples_[i].source == "grad"))
      state(steepness - own.at("pl") * excess, "pl", i, first, own.at("pl"));
    if (members.size() == 1 && !is_convex)
      state(excess - 1 / own.at("smooth") * steepness, "minimum", i, first, own.at("smooth"));
    if (members.size() > 1 && !is_convex && is_known) state(excess, "least", i, first, 0);
  }
}

void Oracle::state_choices(std::size_t member) {
  // Whoever writes A(x) may think of an operator with one value at each point, so no example has two.
  const bool is_applied = method_.members[member].kind == Member::Kind::map &&
                          (method_.members[member].has_one_slope() || find(member, [](const Sample& sample) {
                                                                        return sample.source == "grad";
                                                                      }) != none);
  auto& chosen = facts_.choices.emplace_back();
  for (const Sample& sample : samples_) {
    if (sample.member != member) continue;
    if (sample.source == "grad" || is_applied) chosen.emplace_back(sample.point, sample.slope);
    if (sample.source == "lmo") chosen.emplace_back(sample.slope, sample.point);
  }
}

void Oracle::state_classes(const ConstantOf& constant_of, const RequireSign& require) {
  std::vector<Constants> constants(method_.members.size());
  for (std::size_t k = 0; k < constants.size(); ++k) {
    const Member& member = method_.members[k];
    Constants& own = constants[k];
    for (const auto& [property, formula] : member.properties) {
      if (formula) own[property] = constant_of(*formula);
    }
    if (member.has("cocoercive"))
      require(own["cocoercive"], Is::positive, "the constant of cocoercive is positive");
    if (member.has("smooth") && !(member.has("strongly_convex") && own["smooth"] == own["strongly_convex"]))
      require(own["smooth"] - least_curvature(member, own), Is::positive,
              member.has("strongly_convex")
                  ? "the constant of strongly_convex is less than that of smooth, as in mu < L"
                  : "the constant of smooth is positive");
    // Otherwise the class is empty.
    if (member.has("strongly_monotone") && member.has("lipschitz"))
      require(own["lipschitz"] - own["strongly_monotone"], Is::nonnegative,
              "mu <= L, for these constants of its class");
    if (member.has("strongly_monotone") && member.has("cocoercive"))
      require(1 - own["cocoercive"] * own["strongly_monotone"], Is::nonnegative,
              "mu*beta <= 1, for these constants of its class");
  }
  for (std::size_t k = 0; k < constants.size(); ++k) {
    const Member& member = method_.members[k];
    facts_.are_sufficient =
        facts_.are_sufficient && extends(member, std::ranges::count(samples_, k, &Sample::member));
    state_choices(k);
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      if (samples_[i].member != k) continue;
      for (std::size_t j = 0; j < samples_.size(); ++j) {
        if (samples_[j].member == k && j != i) state_pair(member, constants[k], i, j);
      }
      if (member.kind == Member::Kind::function && member.has("lipschitz"))
        state(pow(constants[k]["lipschitz"], 2) - samples_[i].slope * samples_[i].slope, "bounded", i, none,
              constants[k]["lipschitz"]);
    }
  }
  for (const auto& [what, first] : solutions_) {
    if (what.first == "argmin") state_minimum(what.second, first, constants);
  }
}

}  // namespace bnv::classes
