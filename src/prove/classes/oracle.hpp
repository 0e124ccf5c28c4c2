// The points at which a method asks about its functions, and the inequalities that their classes then give.
#pragma once

#include <functional>

#include "prove/classes/facts.hpp"
#include "prove/classes/method.hpp"

namespace bnv::classes {

// The slope is a gradient or a subgradient at the point, a value of an operator, or a normal of a set.
struct Sample {
  std::size_t member = 0;
  std::string
      source;  // the word that asked for it: "grad", "prox", "lmo", "argmin", "zero_of" or "fixed_point"
  Linear point;
  Linear slope;
  Linear value;   // of a function
  Fraction size;  // of the step of prox
};

class Oracle {
 public:
  // Gives the constant of a property, once it has shown that the constant is not negative.
  using ConstantOf = std::function<Fraction(const Formula&)>;
  using RequireSign = std::function<void(const Fraction&, Is, const std::string& hypothesis)>;

  // It adds to the last three.
  Oracle(const Method& method, Facts& facts, std::vector<Sample>& samples, std::vector<Linear>& hints)
      : method_(method), facts_(facts), samples_(samples), hints_(hints) {}

  Linear fresh(std::string name, bool is_vector, long last_draw = -1);
  long last_draw_in(const Linear& x) const;

  // Each gives the position of a sample, which it makes if there is none.
  std::size_t value_at(std::size_t member, const Linear& point);
  std::size_t slope_at(std::size_t member, const Linear& point);
  std::size_t prox(std::size_t member, const Fraction& size, const Linear& input);
  std::size_t linear_minimiser(std::size_t set, const Linear& direction);
  std::size_t solution(const std::string& source, const std::vector<std::size_t>& members);  // the first's

  void state_classes(const ConstantOf& constant_of, const RequireSign& require);

 private:
  using Constants = std::map<std::string, Fraction>;  // by property

  template <class Test>
  std::size_t find(std::size_t member, Test test) const;
  bool is_same(const Linear& a, const Linear& b) const {
    return a == b || facts_.simplified(a - b).is_zero();
  }
  std::size_t add(Sample sample);
  void state(const Linear& form, const char* rule, std::size_t first, std::size_t second, const Fraction& low,
             const Fraction& high = {});
  void state_pair(const Member& member, const Constants& constants, std::size_t i, std::size_t j);
  void state_minimum(const std::vector<std::size_t>& members, std::size_t first,
                     const std::vector<Constants>& constants);
  void state_choices(std::size_t member);

  const Method& method_;
  Facts& facts_;
  std::vector<Sample>& samples_;
  std::vector<Linear>& hints_;
  std::map<std::pair<std::string, std::vector<std::size_t>>, std::size_t> solutions_;
};

}  // namespace bnv::classes
