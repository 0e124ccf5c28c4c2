// What the exporter needs to know of a kind of model. Its meaning in Coq is in the suite's coq/model folder.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "check/dynamics/model.hpp"
#include "kernel/language/claim.hpp"
#include "support/output/output_files.hpp"

namespace bnv {

// The message is a clause that says why: "it names rank, which the model in Coq lacks".
class BeyondCoq : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct CoqPremise {
  std::string name;                 // of a proposition of the model
  std::set<QuantityId> needed_for;  // if empty, every statement assumes it
};

struct CoqExampleRequest {
  std::set<QuantityId> quantities;    // those that the statements name
  std::set<QuantityId> tied;          // those that they need exactly
  std::vector<const Form*> forms;     // all those of the statement
  std::vector<std::string> premises;  // each gets a lemma "example_NAME"
  Step last = 0;
  Bits accuracy = 0;  // what the closest comparison needs of the quantities
};

// A scenario in Coq.
struct CoqExample {
  std::string text;                // the instance `example`, and lemmas about it
  std::vector<std::string> facts;  // the lemmas that give or enclose a quantity
  Bits lost_bits = 0;              // about what the model's plain formulas lose by cancellation
};

struct CoqDialect {
  // Of the model. It has a class `setting`; and the library's NAMECertificate has the tactic `certify`.
  std::string module;
  bool has_orbit = true;  // otherwise no claim on it may name a time
  // A term takes the state if the quantity varies and there is an orbit, and then the indices.
  std::map<QuantityId, std::string> terms;
  std::map<Range, std::string> sizes;
  std::vector<CoqPremise> premises;
  std::set<QuantityId> positive;        // under the premises, so that a plainer power serves
  std::set<QuantityId> exact_at_start;  // at step 0, a tie in these can be checked
  bool exact_throughout = false;        // or `example` itself refuses the ties that cannot

  // For a model file: its module and the certificate's, at this model's parameters or, if null, at its
  // defaults.
  std::function<std::vector<OutputFile>(const Model*, const Claim&)> generated;
  std::function<CoqExample(const Model&, const CoqExampleRequest&)> example;
};

}  // namespace bnv
