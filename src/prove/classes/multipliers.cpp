#include "prove/classes/multipliers.hpp"

#include "prove/semidefinite/echelon.hpp"

namespace bnv::classes {
namespace {

using Place = std::pair<Key, Exponents>;  // of one rational coefficient in a form without denominators

std::map<Place, Rational> coefficients_of(const Linear& form) {
  std::map<Place, Rational> coefficients;
  for (const auto& [key, polynomial] : form.terms) {
    for (auto& [exponents, coefficient] : polynomial.terms()) coefficients[{key, exponents}] = coefficient;
  }
  return coefficients;
}

// Some facts, times a positive weight that leaves their product without denominators.
struct Product {
  Summand summand;
  Linear form = Fraction(1);
  bool is_positive = true;
};

Fraction common_denominator(const Linear& form, const Facts& facts) {
  Fraction common = 1;
  for (const auto& term : form.terms) common = common * (term.second * common).below();
  return facts.evident_sign(common) < 0 ? -common : common;
}

// A symbol that is only in constant terms, such as a variance, has no place in the weights.
Symbols beside_unknowns(const Linear& form) { return (form - form.plain()).symbols(); }

class Ansatz {
 public:
  Ansatz(const Facts& facts, const Fact& goal, const std::set<std::size_t>& allowed, Degree degree,
         Work& work)
      : facts_(facts),
        work_(work),
        goal_(cleared(goal)),
        degree_(degree),
        used_(goal_.form.is_plain() ? goal_.form.symbols() : beside_unknowns(goal_.form)) {
    for (const std::size_t k : allowed) {
      Product fact = cleared(facts.facts[k], k);
      used_ |= beside_unknowns(fact.form);
      (facts.facts[k].is == Is::zero ? equations_ : inequalities_).push_back(std::move(fact));
    }
    add_ranges();
    cone_.wanted.resize(goal.is == Is::positive ? 2 : 1);
  }

  // Of the weight of the last fact.
  std::optional<Rational> best_weight(bool is_least) {
    build({});
    return best_ratio(cone_, {blocks_.size() - 1, 0, is_least}, work_);
  }

  Multipliers solve(const std::vector<Linear>& hints, Precision highest) {
    const std::vector<Summand> free = build(hints);
    const ConePoint point = point_in(cone_, highest, work_);
    if (!point.is_found()) return {point.outcome};
    Certificate certificate{{}, {}};
    for (const auto& [k, squares] : point.blocks) {
      for (const Square& square : squares)
        (blocks_[k].is_left ? certificate.left : certificate.right).push_back(summand_of(blocks_[k], square));
    }
    for (const auto& [k, value] : point.free) {
      if (!value.is_zero()) certificate.right.push_back({free[k].weight * value, free[k].facts});
    }
    return {point.outcome, std::move(certificate)};
  }

 private:
  struct Block {
    Summand summand;
    bool is_left = false;
    std::vector<Linear> squared;
  };

  // Gives what each free cell multiplies.
  std::vector<Summand> build(const std::vector<Linear>& hints) {
    const std::vector<Linear> scalars = monomials(degree_.squared);
    const std::vector<Linear> vectors =
        degree_.has_squares ? vectors_to_square(scalars, hints) : std::vector<Linear>();
    for (const Product& weight : weights_) {
      for (const bool is_left : {true, false}) {
        add_block(weight, is_left, {Fraction(1)});
        if (scalars.size() > 1) add_block(weight, is_left, scalars);
      }
      add_block(weight, false, vectors);
      for (const Product& fact : inequalities_) add_block(times(weight, fact), false, scalars);
    }
    std::vector<Summand> free;
    for (const Product& equation : equations_) {
      for (const Linear& multiplier : monomials(static_cast<short>(2 * degree_.squared + highest_degree()))) {
        add_column({Cell::free_block, free.size()}, equation.form * multiplier);
        free.push_back({equation.summand.weight * multiplier.plain(), equation.summand.facts});
      }
    }
    for (auto& row : rows_) cone_.equations.push_back(std::move(row.second));
    return free;
  }

  Product cleared(const Fact& fact, std::size_t position = none) const {
    const Fraction weight = common_denominator(fact.form, facts_);
    return {{weight, position == none ? std::vector<std::size_t>() : std::vector{position}},
            facts_.simplified(fact.form * weight),
            fact.is == Is::positive};
  }

  static Product times(Product a, const Product& b) {
    a.summand.weight = a.summand.weight * b.summand.weight;
    a.summand.facts.insert(a.summand.facts.end(), b.summand.facts.begin(), b.summand.facts.end());
    return {a.summand, a.form * b.form, a.is_positive && b.is_positive};
  }

  // Without the factors whose signs are known on their own, which would only raise the degree.
  Product range_of(std::size_t k) const {
    Product range = cleared(facts_.facts[k], k);
    const Fraction::Factors factors = facts_.factors_of(range.form.plain());
    for (const auto& [factor, power] : factors) {
      const int sign = factors.size() > 1 || power > 1 ? facts_.evident_sign(factor) : 0;
      if (sign != 0) range = times(range, {{pow(factor * sign, -power)}, pow(factor * sign, -power)});
    }
    return range;
  }

  // The inequalities that bear on the symbols in use, directly or through others; and then their products.
  void add_ranges() {
    std::vector<Product> ranges;
    std::vector<Product> others;
    for (std::size_t pass = 0; pass < facts_.symbols.size(); ++pass) {
      for (std::size_t k = 0; k < facts_.symbols.size(); ++k) {
        if (used_[k] && facts_.symbols[k].square) used_ |= facts_.symbols[k].square->symbols();
      }
      for (const Fact& fact : facts_.facts) {
        if (fact.form.is_plain() && (fact.form.symbols() & used_).any()) used_ |= fact.form.symbols();
      }
    }
    for (std::size_t k = 0; k < facts_.facts.size(); ++k) {
      const Fact& fact = facts_.facts[k];
      if (!fact.form.is_plain() || fact.form.symbols().none()) continue;
      if (fact.is == Is::zero && (fact.form.symbols() & used_).any()) equations_.push_back(cleared(fact, k));
      Product range = range_of(k);
      const auto repeats = [&](const Product& other) {
        const Fraction ratio = range.form.plain() / other.form.plain();
        return ratio.is_rational() && ratio.scale().sign() > 0 && (other.is_positive || !range.is_positive);
      };
      if (fact.is != Is::zero && !is_implied(range, fact) && std::ranges::none_of(ranges, repeats))
        ((fact.form.symbols() & used_).any() ? ranges : others).push_back(std::move(range));
    }
    Symbols in_constants = goal_.form.symbols();
    for (const Product& fact : inequalities_) in_constants |= fact.form.symbols();
    std::erase_if(others, [&](const Product& range) { return (range.form.symbols() & in_constants).none(); });
    for (std::size_t i = 0; i < others.size(); ++i) {
      inequalities_.push_back(others[i]);
      for (std::size_t j = 0; j <= i; ++j) inequalities_.push_back(times(others[i], others[j]));
    }
    weights_ = {Product()};
    std::vector<std::size_t> last_factor{0};
    for (std::size_t k = 0; k < weights_.size(); ++k) {
      for (std::size_t next = last_factor[k];
           next < ranges.size() && weights_[k].summand.facts.size() < degree_.factors; ++next) {
        work_.spend(50);
        weights_.push_back(times(weights_[k], ranges[next]));
        last_factor.push_back(next);
      }
    }
  }

  // A number is; and so is a lemma whose proof only adds up inequalities, such as L + mu > 0.
  static bool is_implied(const Product& range, const Fact& fact) {
    if (range.form.symbols().none()) return !range.form.is_zero() && range.form.plain().scale().sign() > 0;
    const auto is_simple = [](const Summand& s) {
      return s.facts.size() <= 1 && s.weight.is_rational() && s.scalar == 1;
    };
    return fact.origin.proof && fact.origin.proof->left.size() == 1 &&
           fact.origin.proof->left[0].facts.empty() && fact.origin.proof->right.size() > 1 &&
           std::ranges::all_of(fact.origin.proof->right, is_simple);
  }

  short highest_degree() const {
    int highest = 0;
    for (const Product& weight : weights_) {
      for (const auto& term : weight.form.plain().terms())
        highest = std::max(highest, std::accumulate(term.first.begin(), term.first.end(), 0));
    }
    return static_cast<short>(highest);
  }

  std::vector<Linear> monomials(short degree) const {
    std::vector<std::pair<Fraction, short>> found{{1, 0}};
    for (std::size_t k = 0; k < facts_.symbols.size(); ++k) {
      for (std::size_t each = 0; used_[k] && each < found.size(); ++each) {
        work_.spend(5);
        if (found[each].second < degree)
          found.emplace_back(found[each].first * Fraction::symbol(k), found[each].second + 1);
      }
    }
    std::vector<Linear> result;
    for (const auto& each : found) result.emplace_back(each.first);
    return result;
  }

  std::vector<Linear> vectors_to_square(const std::vector<Linear>& scalars,
                                        const std::vector<Linear>& hints) const {
    std::vector<Linear> forms{goal_.form};
    for (const std::vector<Product>* group : {&inequalities_, &equations_}) {
      for (const Product& fact : *group) forms.push_back(fact.form);
    }
    std::vector<Linear> vectors;
    for (auto& direction : directions_in(forms, facts_, work_))
      vectors.push_back(std::move(direction.second));
    for (const Linear& hint : hints) {
      if (!vectors.empty() && degree_.squared == 0 && degree_.factors > 0)
        vectors.push_back(hint * common_denominator(hint, facts_));
    }
    std::vector<std::map<Place, Rational>> all;
    for (const Linear& scalar : scalars) {
      for (const Linear& vector : vectors) all.push_back(coefficients_of(facts_.simplified(scalar * vector)));
    }
    std::vector<Linear> independent;
    for (const auto& each : Echelon<Place, Rational>(
                                all, work_, [](const Place&) { return 0; }, false)
                                .rows)
      independent.push_back(scalars[each.source / vectors.size()] * vectors[each.source % vectors.size()]);
    return independent;
  }

  void add_column(Cell cell, const Linear& form) {
    work_.spend(2 * form.size());
    for (auto& [place, coefficient] : coefficients_of(facts_.simplified(form)))
      rows_[place][cell] = coefficient;
  }

  void add_block(const Product& product, bool is_left, const std::vector<Linear>& squared) {
    const std::size_t k = blocks_.size();
    const std::size_t group = is_left ? 0 : 1;
    if (product.is_positive && squared.size() == 1 && squared[0].is_plain() && group < cone_.wanted.size())
      cone_.wanted[group].push_back(k);
    blocks_.push_back({product.summand, is_left, squared});
    cone_.sizes.push_back(squared.size());
    const Linear form = is_left ? Linear() - product.form * goal_.form : product.form;
    for (std::size_t i = 0; i < squared.size(); ++i) {
      const Linear weighted = form * squared[i];
      for (std::size_t j = i; j < squared.size(); ++j)
        add_column({k, i, j}, weighted * (squared[j] * Fraction(i == j ? 1 : 2)));
    }
  }

  Summand summand_of(const Block& block, const Square& square) const {
    Linear root;
    for (std::size_t i = 0; i < block.squared.size(); ++i)
      root = root + block.squared[i] * Fraction(square.vector[i]);
    Summand summand = block.summand;
    summand.weight = summand.weight * square.weight * (block.is_left ? goal_.summand.weight : 1);
    if (root.is_plain()) summand.scalar = root.plain();
    if (!root.is_plain()) summand.vector = root;
    return summand;
  }

  const Facts& facts_;
  Work& work_;
  Product goal_;
  Degree degree_;
  Symbols used_;
  std::vector<Product> inequalities_;
  std::vector<Product> equations_;
  std::vector<Product> weights_;
  std::vector<Block> blocks_;
  std::map<Place, Equation> rows_;
  Cone cone_;
};

}  // namespace

std::vector<std::pair<std::size_t, Linear>> directions_in(const std::vector<Linear>& forms,
                                                          const Facts& facts, Work& work) {
  using Row = std::map<std::size_t, Rational>;
  std::set<Row> rows;
  for (const Linear& form : forms) {
    std::map<std::pair<Exponents, std::size_t>, Row> matrix;
    for (const auto& [place, coefficient] : coefficients_of(form)) {
      const auto [a, b] = place.first;
      if (b != none)
        matrix[{place.second, a}][b] = matrix[{place.second, b}][a] = coefficient * (a == b ? 2 : 1);
    }
    for (auto& entry : matrix) rows.insert(std::move(entry.second));
  }
  const auto rank = [&](std::size_t id) { return std::pair(facts.unknowns[id].is_solution, id); };
  std::vector<std::pair<std::size_t, Linear>> directions;
  for (const auto& each : Echelon<std::size_t, Rational>({rows.begin(), rows.end()}, work, rank).rows) {
    Linear direction;
    for (const auto& [id, coefficient] : each.row) direction.add({id, none}, coefficient);
    for (auto& [pivot, earlier] : directions) earlier = earlier - direction * earlier[{each.pivot, none}];
    directions.emplace_back(each.pivot, std::move(direction));
  }
  return directions;
}

std::optional<Rational> estimate_best_factor(Facts facts, const Linear& goal, const Linear& term,
                                             bool is_least, Work& work) {
  std::set<std::size_t> allowed;
  facts.facts.push_back({Linear() - term});
  for (std::size_t k = 0; k < facts.facts.size(); ++k) {
    facts.facts[k].form =
        facts.facts[k].form.changed([&](const Fraction& x) { return facts.approximately(x); });
    if (!facts.facts[k].form.is_plain() || k + 1 == facts.facts.size()) allowed.insert(k);
  }
  const Fact numbers{goal.changed([&](const Fraction& x) { return facts.approximately(x); })};
  facts.symbols.clear();
  return Ansatz(facts, numbers, allowed, {}, work).best_weight(is_least);
}

Multipliers seek_multipliers(const Facts& facts, const Fact& goal, const std::set<std::size_t>& allowed,
                             const std::vector<Linear>& hints, Degree degree, Precision highest, Work& work) {
  return Ansatz(facts, goal, allowed, degree, work).solve(hints, highest);
}

}  // namespace bnv::classes
