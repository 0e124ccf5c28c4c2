#include "coq/certificate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

constexpr long side_digits = 18;
constexpr Bits side_bits = 80;
constexpr Bits bits_lost_in_a_step = 6;

std::vector<std::string> arguments_at(const CoqForm& form, const CoqPoint& point) {
  std::vector<std::string> arguments;
  for (const std::string& name : form.parameters)
    arguments.push_back(name == "t" ? std::to_string(point.t) : point.values.at(name));
  return arguments;
}

// As arguments of `exists`, where no scope is known.
std::vector<std::string> witnesses_at(const CoqForm& form, const CoqPoint& point) {
  std::vector<std::string> witnesses = arguments_at(form, point);
  for (std::string& witness : witnesses) witness += form.dialect != nullptr ? "%nat" : "";
  if (form.dialect != nullptr) witnesses.insert(witnesses.begin(), "example");
  return witnesses;
}

// "exists ..., premises /\ the parts", or the same without quantifiers if there is nothing to choose.
std::string existence(const CoqForm& form, const std::string& prefix, const std::vector<std::string>& parts) {
  std::vector<std::string> conjuncts = form.premises;
  for (const std::string& part : parts)
    conjuncts.push_back(
        coq_application(part.starts_with('~') ? "~ " + prefix + part.substr(2) : prefix + part,
                        form.parameters)
            .text);
  const std::string binders =
      (form.dialect != nullptr ? " (m : setting)" : "") +
      (form.parameters.empty()
           ? ""
           : fmt::format(" ({} : {})", joined(form.parameters, " "), form.dialect != nullptr ? "nat" : "R"));
  return (binders.empty() ? "" : "\n  exists" + binders + ",") + "\n" + coq_conjunction(conjuncts);
}

std::string choose_point(const CoqForm& form, const CoqPoint& point) {
  const std::vector<std::string> witnesses = witnesses_at(form, point);
  std::string text = witnesses.empty() ? "" : "  exists " + joined(witnesses, ", ") + ".\n";
  for (const std::string& premise : form.premises) text += "  apply (conj example_" + premise + ").\n";
  return text;
}

// The precision is a guess, so a far higher one is tried next.
std::string certify_steps(const CoqExample& example, const CoqExampleRequest& request) {
  const Bits bits =
      side_bits + 32 + request.accuracy + example.lost_bits + bits_lost_in_a_step * request.last;
  std::string text;
  for (const std::string& fact : example.facts) text += "  pose proof " + fact + ".\n";
  return text + fmt::format("  certify {}%positive || certify {}%positive.\n", bits, 4 * bits);
}

void add_needs(const CoqForm& form, const CoqPoint& point, CoqExampleRequest& request) {
  request.quantities.insert(form.form->quantities.begin(), form.form->quantities.end());

  request.tied.insert(point.tied.begin(), point.tied.end());
  for (const std::string& premise : form.premises) {
    if (std::ranges::count(request.premises, premise) == 0) request.premises.push_back(premise);
  }
  request.last = std::max(request.last, point.t);
  request.accuracy = std::max(request.accuracy, point.accuracy);
}

std::string library_of(const CoqDialect* dialect) {
  return "From BNVerify Require Import " +
         (dialect != nullptr ? dialect->module + "Certificate" : "Enclosure") + ".\n";
}

// That a side is what the report says, to `side_digits` digits; of the other side, if it is zero.
std::string agreement(const std::string& term, const Real& side, const Real& other) {
  const Real& size = certainly(less(Real(), abs(side))) ? side : other;
  const Ball room = abs(size.ball()).upper() * integer_power(Ball(10, 128), -side_digits);
  const DecimalEnclosure ends = outward(side.ball().widened(room), side_digits + 2);
  return fmt::format("{} <= {} <= {}", coq_number(Rational::parse(ends.lower)).text, term,
                     coq_number(Rational::parse(ends.upper)).text);
}

std::vector<std::string> agreements(CoqForm& form, const CoqPoint& point) {
  if (!point.sides) return {};
  CoqScope scope{.time = std::to_string(point.t), .values = point.values};
  const std::vector<std::string>& indices = point.failing->binder.indices;
  for (std::size_t k = 0; k < indices.size(); ++k)
    scope.values[form.printer.index(indices[k])] = std::to_string(point.indices[k]);
  const auto& [left, right] = *point.sides;
  return {agreement(form.printer.term(point.failing->lhs, scope).text, left, right),
          agreement(form.printer.term(point.failing->rhs, scope).text, right, left)};
}

}  // namespace

std::string lateness(const Observation& seen) {
  if (!seen.sampled && seen.t <= latest_coq_step) return {};
  return fmt::format("its violation comes after step {}, and Coq follows a run step by step",
                     latest_coq_step);
}

std::string coq_refutation(const Vocabulary& vocabulary, CoqStatement& statement, const std::string& module,
                           const Form& form, const Model& model, const Observation& violation) {
  if (const std::string reason = lateness(violation); !reason.empty()) throw BeyondCoq(reason);
  CoqForm& printed = statement.forms.at(form.instance);
  std::optional<CoqPoint> point;
  for (Bits bits = std::max<Bits>(512, 2 * violation.precision); !point && bits <= 16'384; bits *= 4)
    point = coq_point(vocabulary, printed, model, violation.t, &violation, bits);
  if (!point)
    throw BeyondCoq(
        "Coq evaluates the formula as written, and in that form even 16,384 bits cannot separate its sides");
  CoqExampleRequest request;
  add_needs(printed, *point, request);
  for (const CoqForm& each : statement.forms) request.forms.push_back(each.form);
  const CoqExample example =
      printed.dialect != nullptr ? printed.dialect->example(model, request) : CoqExample();

  const std::string own = module + (printed.module.empty() ? "" : "." + printed.module);
  const std::vector<std::string> arguments = arguments_at(printed, *point);
  std::vector<std::string> facts;
  for (const char* part : {"given_defined", "given", "check_defined", "~ check"})
    facts.push_back(coq_application(part, arguments).text);
  std::ranges::copy(agreements(printed, *point), std::back_inserter(facts));
  return fmt::format(
      "{}From BNVerify Require {}.\n\n{}Import {}.\n\n"
      "(** Unless the sides tie, the last two conjuncts enclose them. *)\n"
      "Lemma at_the_witness :\n{}.\nProof.\n{}Qed.\n\n"
      "Theorem counterexample :{}.\nProof.\n{}  generalize at_the_witness; tauto.\nQed.\n\n"
      "Theorem refuted : ~ {}.claim.\nProof.\n  intros claimed.\n  assert (instance : {}.claim) by apply "
      "claimed.\n"
      "  generalize (instance{}), at_the_witness; tauto.\nQed.\n",
      library_of(printed.dialect), module.substr(0, module.find('.')), example.text, own,
      coq_conjunction(facts), certify_steps(example, request),
      existence(printed, "", {"given_defined", "given", "check_defined", "~ check"}),
      choose_point(printed, *point), module, own, [&] {
        std::string text;
        for (const std::string& witness : witnesses_at(printed, *point)) text += " " + witness;
        for (const std::string& premise : printed.premises) text += " example_" + premise;
        return text;
      }());
}

std::string coq_satisfiability(const Model& model, const std::vector<SatisfiedForm>& forms) {
  CoqExampleRequest request;
  for (const SatisfiedForm& entry : forms) add_needs(*entry.form, entry.point, request);
  const SatisfiedForm& first = forms.front();
  const CoqExample example = first.form->dialect->example(model, request);
  std::string text = fmt::format("{}From BNVerify Require {}.\n\n{}Ltac at_the_example :=\n",
                                 library_of(first.form->dialect),
                                 first.module.substr(0, first.module.find('.')), example.text);
  std::string steps = certify_steps(example, request);
  std::replace(steps.begin(), steps.end() - 2, '.', ';');
  text += steps;
  for (const SatisfiedForm& entry : forms) {
    const std::string prefix =
        entry.module + "." + (entry.form->module.empty() ? "" : entry.form->module + ".");
    text += fmt::format("\nTheorem {} :{}.\nProof.\n{}  at_the_example.\nQed.\n", entry.lemma,
                        existence(*entry.form, prefix, {"given_defined", "given"}),
                        choose_point(*entry.form, entry.point));
  }
  return text;
}

}  // namespace bnv
