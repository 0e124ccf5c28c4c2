// A family is the space that a hunt searches: all small scenarios of one model.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "data/random.hpp"
#include "model/vocabulary.hpp"
#include "search/rough.hpp"

namespace bnv {

// One member of a family. `knobs` are scales, held as logarithms where they span many orders; `entries`
// are of order 1.
struct Candidate {
  Extents shape;
  Floats knobs;
  Floats entries;
};

// A candidate in exact numbers, ready to be simplified and written as a scenario.
struct Draft {
  Extents shape;
  RationalVector numbers;
  Step steps = 1;
};

// Holds one parameter at a value, for a sweep. The other scales then move only to meet hypotheses.
struct Pin {
  std::string what;
  Float value = 1;
};

// The constants that a hypothesis such as eta == 0.1 sets. Drawn values would never meet it.
using Presets = std::map<Quantity, Rational>;

Float uniform(Random& random, Float low, Float high);

class Family {
 public:
  virtual ~Family() = default;

  virtual Candidate draw(Random& random) const = 0;

  // `to_meet_hypotheses` lets it turn knobs that a pin otherwise holds.
  virtual void turn_knob(Candidate& candidate, Random& random, Float size, bool to_meet_hypotheses) const;

  // Whether its states follow from one another, so that a longer run shows more.
  virtual bool has_dynamics() const { return false; }

  // False if the candidate is degenerate.
  virtual bool simulate(const Candidate& candidate, Step states, RoughRun& run) const = 0;

  virtual Draft draft(const Candidate& candidate) const = 0;
  virtual std::vector<Draft> smaller(const Draft& /*draft*/) const {
    return {};
  }  // with one sample, patch or dimension less
  virtual std::string scenario_text(const Draft& draft) const = 0;
};

// The family for the model that the form is about; null if the search does not cover that model.
std::unique_ptr<Family> family_for(const Program& program, const Form& form, const std::optional<Pin>& pin);
std::unique_ptr<Family> descent_family(bool normalised, Presets presets, const std::optional<Pin>& pin);

// A number as TOML reads it back exactly, and a list of them.
std::string toml_number(const Rational& value);
std::string toml_list(std::span<const Rational> values);

}  // namespace bnv
