#include "prove/classes/certificate_search.hpp"

#include "prove/classes/multipliers.hpp"
#include "prove/classes/sample_points.hpp"
#include "prove/classes/units.hpp"
#include "prove/semidefinite/echelon.hpp"

namespace bnv::classes {
namespace {

constexpr long work_on_a_sign = 150'000;
constexpr long work_on_shortening = 300'000;
constexpr std::size_t few_facts = 32;
constexpr std::array<Degree, 8> degrees{{{0, 0}, {1, 0}, {2, 0}, {1, 1}, {3, 0}, {2, 1}, {4, 0}, {2, 2}}};

using Outcome = ConePoint::Outcome;
using Support = std::set<std::size_t>;  // facts that have unknowns

// The form as a sum of squares and a number, whatever their signs.
std::optional<std::vector<Summand>> completed_squares(Linear form, const Facts& facts, Work& work) {
  std::vector<Summand> squares;
  while (!form.is_plain()) {
    const auto pivot = std::ranges::min_element(form.terms, {}, [](const auto& term) {
      return std::pair(term.first.first != term.first.second || term.first == key_of_one, term.second.size());
    });
    const auto [id, other] = pivot->first;
    if (id != other || id == none) return std::nullopt;
    Summand square{pivot->second};
    const Fraction inverse = facts.simplified(1 / square.weight);
    for (const auto& [key, coefficient] : form.terms) {
      if (key.second != none && (key.first == id || key.second == id))
        square.vector.add({key.first + key.second - id, none},
                          coefficient * inverse / (key.first == key.second ? 1 : 2));
    }
    square.vector = facts.simplified(square.vector);
    work.spend(square.vector.size() * square.vector.size() / 8);
    form = facts.simplified(form - facts.simplified(square.vector * square.weight) * square.vector);
    squares.push_back(std::move(square));
  }
  if (!form.is_zero()) squares.push_back({form.plain()});
  return squares;
}

class Search {
 public:
  Search(Facts& facts, const Fact& goal, const Lifted* run, Work& work)
      : whole_(facts),
        stated_(goal),
        run_(run),
        work_(work),
        facts_(without_others(facts, run)),
        units_(facts_, goal.form, work),
        reduced_(units_.without_unit(facts_)),
        goal_{units_.without_unit(goal.form), goal.is} {
    for (std::size_t k = 0; k < facts_.facts.size(); ++k) {
      if (!facts_.facts[k].form.is_plain()) all_.insert(k);
    }
    for (std::size_t k = 0; run != nullptr && k < run->hints.size(); ++k)
      hints_.push_back(units_.without_unit(run->hints[k]));
  }

  // At a few values of the parameters the problem is small. If it has no certificate there, it has none at
  // all; and if it has, that shows which facts are needed.
  std::optional<Certificate> run() {
    std::vector<SamplePoint> points = sample_points(reduced_, 24, work_);
    const bool has_symbols = reduced_.numeric_roots().count() < reduced_.symbols.size();
    std::ranges::stable_sort(
        points, {}, [](const SamplePoint& point) { return std::pair(!point.is_exact, !point.is_inside); });
    std::set<Support> seen;
    Support needed;
    for (const SamplePoint& point : points) {
      if (has_symbols && !point.is_exact) break;
      const Multipliers there = at(point, !has_symbols);
      if (there.outcome == Outcome::there_is_none) return std::nullopt;
      if (!there.certificate) continue;
      if (!has_symbols)
        return point.is_exact ? checked(*there.certificate) : by_identity(*there.certificate, points);
      if (!seen.insert(support_of(*there.certificate)).second) continue;
      needed.merge(support_of(*there.certificate));
      if (std::optional<Certificate> found = from_one_point(point, *there.certificate, points)) return found;
    }
    if (!has_symbols && !points.empty()) return std::nullopt;
    return by_degrees(needed.empty() || needed == all_ ? std::vector{all_} : std::vector{needed, all_});
  }

 private:
  static Facts without_others(Facts facts, const Lifted* run) {
    for (Fact& fact : facts.facts) {
      if (run == nullptr && !fact.form.is_plain()) fact.form = Linear();
    }
    return facts;
  }

  Support support_of(const Certificate& certificate) const {
    Support support;
    for (const Summand& summand : certificate.right)
      std::ranges::copy_if(summand.facts, std::inserter(support, support.end()),
                           [&](std::size_t k) { return all_.contains(k) || squared_.contains(k); });
    return support;
  }

  // Most proofs compare each point only with the one before it and with the solution.
  Support near_facts() const {
    const std::vector<Sample>& samples = run_->samples;
    const auto is_step = [&](const Sample& sample) {
      return sample.source == "grad" || sample.source == "prox" || sample.source == "lmo";
    };
    Support near = all_;
    std::erase_if(near, [&](std::size_t k) {
      const Origin& origin = facts_.facts[k].origin;
      if (origin.second == none || !origin.is_of_a_class()) return false;
      const auto [first, last] = std::minmax(origin.first, origin.second);
      long between = 0;
      for (std::size_t i = first + 1; i < last; ++i)
        between += samples[i].member == samples[first].member && is_step(samples[i]) ? 1 : 0;
      return between > 0 && is_step(samples[first]) && is_step(samples[last]);
    });
    return near;
  }

  // The certificate with these facts at one point. Without `has_squares` it has only the squares among them.
  Multipliers at(const SamplePoint& point, const Support& allowed, Precision highest,
                 bool has_squares = true) {
    const auto there = [&](const Fact& fact) {
      return Fact{fact.form.changed([&](const Fraction& x) { return point.of(x); }), fact.is};
    };
    Facts numbers{{}, reduced_.unknowns, std::vector<Fact>(reduced_.facts.size())};
    for (const std::size_t k : allowed) numbers.facts[k] = there(reduced_.facts[k]);
    const auto seek = [&](const Support& some, Precision precision) {
      return seek_multipliers(numbers, there(goal_), some, {}, {.has_squares = has_squares}, precision,
                              work_);
    };
    Multipliers found = seek(allowed, highest);
    // To shorten it, leave out each fact that it can do without.
    work_.attempt(found.certificate && all_.size() <= few_facts ? work_on_shortening : 0, [&] {
      for (auto k = allowed.rbegin(); k != allowed.rend() && found.certificate; ++k) {
        Support fewer = support_of(*found.certificate);
        if (fewer.erase(*k) == 0) continue;
        if (Multipliers shorter = seek(fewer, Precision::doubles); shorter.certificate)
          found = std::move(shorter);
      }
      return true;
    });
    return found;
  }

  Multipliers at(const SamplePoint& point, bool in_earnest) {
    if (run_ == nullptr) {
      const int sign = point.of(goal_.form.plain()).scale().sign();
      return {sign < 0 || (sign == 0 && goal_.is == Is::positive) ? Outcome::there_is_none : Outcome::stuck};
    }
    if (all_.size() <= few_facts)
      return at(point, all_, in_earnest ? Precision::quadrupled : Precision::doubled);
    const Multipliers near = at(point, near_facts(), Precision::doubles);
    Multipliers found = near.certificate ? near : at(point, all_, Precision::doubles);
    if (found.outcome != Outcome::stuck || !in_earnest) return found;
    if (near.outcome == Outcome::stuck) found = at(point, near_facts(), Precision::quadrupled);
    return found.certificate ? found : at(point, all_, Precision::quadrupled);
  }

  std::optional<Certificate> from_one_point(const SamplePoint& point, const Certificate& there,
                                            const std::vector<SamplePoint>& points) {
    std::optional<Certificate> found = by_identity(there, points);
    if (!found && all_.size() <= few_facts) found = by_hinted_squares(point, points);
    for (const std::size_t end : {0UL, 1UL}) {
      if (!found) found = by_identity(there, points, on_a_parabola(end));
    }
    return found;
  }

  // Where a bound is tight, the vectors that are squared vanish in the worst case, and are often among those
  // of the inequalities. Their squares then serve as further facts.
  std::optional<Certificate> by_hinted_squares(const SamplePoint& point,
                                               const std::vector<SamplePoint>& points) {
    std::vector<Linear> vectors = hints_;
    for (std::size_t id = 0; id < reduced_.unknowns.size(); ++id) {
      if (reduced_.unknowns[id].is_vector) vectors.insert(vectors.begin(), Linear::of({id, none}));
    }
    for (std::size_t k = squared_.size(); k < vectors.size(); ++k) {
      squared_.emplace(reduced_.facts.size(), vectors[k]);
      reduced_.facts.push_back({reduced_.simplified(vectors[k] * vectors[k])});
    }
    Support allowed = all_;
    for (const auto& entry : squared_) allowed.insert(entry.first);
    const Multipliers there = at(point, allowed, Precision::doubles, false);
    return there.certificate ? by_identity(*there.certificate, points) : std::nullopt;
  }

  // The vectors as numbers, for a run from 1 on the flattest or the steepest parabola of a smooth class. A
  // tight linear rate is attained there.
  std::map<std::size_t, Fraction> on_a_parabola(std::size_t end) const {
    std::map<std::size_t, Fraction> curvatures;  // by member
    for (const Fact& fact : facts_.facts) {
      if (fact.origin.rule == "smooth")
        curvatures[run_->samples[fact.origin.first].member] = fact.origin.constants.at(end);
    }
    std::vector<std::map<std::size_t, Fraction>> equations;
    for (const Sample& sample : run_->samples) {
      auto& equation = equations.emplace_back();
      for (const auto& [key, c] :
           units_.without_unit(sample.slope - sample.point * curvatures[sample.member]).terms)
        equation[key.first] = c;
    }
    std::map<std::size_t, Fraction> start;
    for (std::size_t id = 0; id < facts_.unknowns.size(); ++id)
      start[id] = facts_.unknowns[id].name.empty() ? 0 : 1;
    return Echelon<std::size_t, Fraction>(equations, work_,
                                          [&](std::size_t id) { return !start[id].is_zero(); })
        .solved(start);
  }

  std::optional<Certificate> checked(const Certificate& reduced) const {
    Certificate certificate = units_.with_unit(reduced);
    return whole_.prove(stated_, certificate) ? std::optional(std::move(certificate)) : std::nullopt;
  }

  // Solves for the weights of the facts that a certificate at one point uses, so that the function values
  // cancel, and if it has no squares, so that all else does too. What is left must vanish in the worst case,
  // if that is given. A weight that this leaves free keeps its value.
  std::optional<Certificate> by_identity(const Certificate& at_a_point,
                                         const std::vector<SamplePoint>& points,
                                         const std::map<std::size_t, Fraction>& worst = {}) {
    Fraction factor;
    for (const Summand& summand : at_a_point.left) factor = factor + summand.weight;
    std::map<std::size_t, Fraction> weights{{none, -1}};
    bool has_square = false;
    bool has_number = false;
    for (const Summand& summand : at_a_point.right) {
      if (!summand.facts.empty()) weights[summand.facts[0]] = summand.weight / factor;
      (summand.vector.is_zero() ? has_number : has_square) |= summand.facts.empty();
    }
    std::map<Key, std::map<std::size_t, Fraction>> rows;
    for (const auto& entry : weights) {
      for (const auto& [key, coefficient] :
           (entry.first == none ? goal_ : reduced_.facts[entry.first]).form.terms) {
        if (key == key_of_one ? !has_number : key.second == none || !has_square)
          rows[key][entry.first] = coefficient;
        if (worst.empty() || key.second == none || !has_square) continue;
        for (const auto& [a, b] : {key, Key(key.second, key.first)})
          rows[{none, a}][entry.first] = rows[{none, a}][entry.first] + coefficient * worst.at(b);
      }
    }
    std::vector<std::map<std::size_t, Fraction>> equations;
    for (auto& row : rows) {
      std::erase_if(row.second, [](const auto& entry) { return entry.second.is_zero(); });
      equations.push_back(std::move(row.second));
    }
    std::optional<Certificate> found;
    work_.attempt(points.size() > 1 ? work_.left() / 8 : work_.left(), [&] {
      const auto tidy = [&](const Fraction& x) { return reduced_.simplified(x); };
      // The largest weights take up the change.
      const auto rank = [&](std::size_t k) { return std::pair(k == none, -abs(weights.at(k).scale())); };
      Certificate certificate;
      Linear rest = goal_.form;
      for (const auto& [k, weight] :
           Echelon<std::size_t, Fraction>(equations, work_, rank, true, tidy).solved(weights)) {
        if (k == none || tidy(weight).is_zero()) continue;
        certificate.right.push_back(squared_.contains(k)
                                        ? Summand{.weight = tidy(weight), .vector = squared_.at(k)}
                                        : Summand{tidy(weight), {k}});
        rest = rest - reduced_.facts[k].form * tidy(weight);
      }
      const std::optional<std::vector<Summand>> squares =
          completed_squares(reduced_.simplified(rest), reduced_, work_);
      if (!squares) return false;
      certificate.right.insert(certificate.right.end(), squares->begin(), squares->end());
      for (const Summand& summand : certificate.right) {
        const auto is_negative = [&](const SamplePoint& point) {
          return point.is_exact && point.of(summand.weight).scale().sign() < 0;
        };
        if ((summand.facts.empty() || reduced_.facts[summand.facts[0]].is != Is::zero) &&
            std::ranges::any_of(points, is_negative))
          return false;
      }
      certificate = units_.with_unit(certificate);
      if (std::ranges::all_of(certificate.right, [&](Summand& summand) { return settle_signs(summand); }) &&
          whole_.prove(stated_, certificate))
        found = std::move(certificate);
      return true;
    });
    return found;
  }

  bool settle_signs(Summand& summand) {
    for (const auto& term : summand.vector.terms) seek_signs_of_factors(whole_, term.second.below(), work_);
    seek_signs_of_factors(whole_, summand.weight.below(), work_);
    if (!summand.facts.empty() && whole_.facts[summand.facts[0]].is == Is::zero) return true;
    seek_sign(whole_, summand.weight, Is::nonnegative, work_);
    const std::optional<Summand> known = whole_.as_known(summand.weight, Is::nonnegative);
    if (!known) return false;
    summand.weight = known->weight;
    summand.facts.insert(summand.facts.end(), known->facts.begin(), known->facts.end());
    return true;
  }

  // Higher precision is dear, so it waits until doubles have been tried on one more problem.
  std::optional<Certificate> by_degrees(const std::vector<Support>& supports) {
    std::vector<std::tuple<Degree, const Support*, Precision>> queue;
    for (const Degree degree : degrees) {
      for (const Support& support : supports) queue.emplace_back(degree, &support, Precision::doubles);
    }
    for (std::size_t k = 0; k < queue.size(); ++k) {
      const auto [degree, support, precision] = queue[k];
      const Multipliers tried = seek_multipliers(reduced_, goal_, *support, hints_, degree, precision, work_);
      if (std::optional<Certificate> found = tried.certificate ? checked(*tried.certificate) : std::nullopt)
        return found;
      if (tried.outcome == Outcome::stuck && precision == Precision::doubles)
        queue.emplace(queue.begin() + static_cast<long>(std::min(k + 2, queue.size())), degree, support,
                      Precision::doubled);
    }
    return std::nullopt;
  }

  Facts& whole_;
  const Fact& stated_;
  const Lifted* run_;
  Work& work_;
  const Facts facts_;  // as they were at first; the units refer to them
  Units units_;
  Facts reduced_;
  Fact goal_;
  Support all_;
  std::vector<Linear> hints_;
  std::map<std::size_t, Linear> squared_;  // the vectors whose squares were added to the reduced facts
};

bool seek_lemma(Facts& facts, const Fraction& x, Is is, Work& work) {
  return work.attempt(work_on_a_sign, [&] {
    const std::optional<Certificate> found = seek_certificate(facts, {x, is}, nullptr, work);
    return found && facts.add_lemma(x, is, *found);
  });
}

}  // namespace

std::optional<Certificate> seek_certificate(Facts& facts, const Fact& goal, const Lifted* run, Work& work) {
  if (goal.form.is_zero() && goal.is == Is::nonnegative) return Certificate();
  // A fact that is evidently false makes a positive sum that is zero, from which all follows.
  for (std::size_t k = 0; run != nullptr && k < facts.facts.size(); ++k) {
    const Fact& fact = facts.facts[k];
    if (!fact.form.is_plain()) continue;
    const int sign = facts.evident_sign(fact.form.plain());
    std::vector<Summand> nothing;
    if (fact.form.is_zero() && fact.is == Is::positive) nothing = {{1, {k}}};
    if (sign < 0 || (sign > 0 && fact.is == Is::zero)) nothing = {{}, {-1 / fact.form.plain(), {k}}};
    if (!nothing.empty()) return Certificate{nothing, nothing};
  }
  if (goal.form.is_plain()) {
    if (const std::optional<Summand> known = facts.as_known(goal.form.plain(), goal.is))
      return Certificate{.right = {*known}};
  }
  return Search(facts, goal, run, work).run();
}

void seek_signs_of_factors(Facts& facts, const Fraction& x, Work& work) {
  for (const auto& [factor, power] : facts.factors_of(x)) {
    if (facts.is_number(factor) || facts.evident_sign(factor) != 0) continue;
    const int sign = facts.know(-factor, Is::nonnegative) ? -1 : 1;
    if (!seek_lemma(facts, factor * sign, Is::positive, work))
      seek_lemma(facts, factor * -sign, Is::positive, work);
  }
}

void seek_sign(Facts& facts, const Fraction& x, Is is, Work& work) {
  if (facts.is_number(x)) return;
  seek_signs_of_factors(facts, x, work);
  Fraction rest = x.scale().sign();
  for (const auto& [factor, power] : facts.factors_of(x)) {
    const int sign = facts.evident_sign(factor);
    rest = rest * pow(sign != 0 ? sign : factor, power);
  }
  if (!facts.know(x, is) && !rest.is_rational()) seek_lemma(facts, rest, is, work);
}

void seek_factors(Facts& facts, std::size_t fact, Work& work) {
  const Fact stated = facts.facts[fact];
  if (!stated.form.is_plain() || stated.is == Is::zero) return;
  const Fraction::Factors factors = facts.factors_of(stated.form.plain());
  if (stated.is == Is::positive ||
      std::ranges::count_if(factors, [](const auto& factor) { return factor.second > 0; }) > 1)
    seek_signs_of_factors(facts, stated.form.plain(), work);
}

}  // namespace bnv::classes
