#include "claims/claim_file.hpp"

#include <algorithm>
#include <cctype>

#include "claims/compiler.hpp"
#include "io/text.hpp"

namespace bnv {
namespace {

constexpr long claim_format = 1;

std::string one_of(const Field& entry, std::string_view key, const std::vector<std::string>& choices) {
  std::string value = entry.text_or(key, choices.front());
  if (std::ranges::count(choices, value) == 0) {
    entry.get(key).fail(in_quotes(key) + " is " + in_quotes(value) + ", not one of " + joined(choices, ", "));
  }
  return value;
}

Verdict read_expectation(const Field& entry) {
  const std::string expect = one_of(entry, "expect", {"holds", "proved", "refuted"});
  if (expect == "holds") return Verdict::holds;
  return expect == "proved" ? Verdict::proved : Verdict::refuted;
}

std::string read_id(const Field& field) {
  const auto allowed = [](unsigned char c) { return c > ' ' && c != 0x7F; };
  if (field.text().empty() || !std::ranges::all_of(field.text(), allowed)) {
    field.fail("an id must not be empty, nor hold spaces or control characters");
  }
  return field.text();
}

// `given` is the claim itself, or one of its instances.
Form compile_form(const Field& entry, const Field& given, Scope scope, Program& program) {
  if (const Field* definitions = entry.find("define")) scope.add_definitions(*definitions);
  if (const Field* definitions = given.find("define")) scope.add_definitions(*definitions);
  Compiler compiler(program, scope);
  compiler.check_scope();

  Form form;
  std::vector<Statement> statements = scope.statements(entry.get("check"));
  if (statements.empty()) entry.get("check").fail("\"check\" is empty, so the claim could never fail");
  for (const Statement& statement : statements) form.checks.push_back(compiler.check(statement));
  const Field* listed = given.find("given");
  const std::vector<Statement> hypotheses =
      listed != nullptr ? scope.statements(*listed) : std::vector<Statement>();
  form.hypotheses = compiler.hypotheses(hypotheses, form.checks);

  form.quantities = program.quantities(form.checks);
  form.quantities.merge(program.quantities(form.hypotheses));
  statements.insert(statements.end(), hypotheses.begin(), hypotheses.end());
  form.glossary = scope.restricted_to(statements);
  return form;
}

Claim compile_claim(const Field& entry, const Scope& scope, Program& program) {
  entry.allow_only({"id", "title", "kind", "where", "note", "repairs", "change", "witness", "uses", "define",
                    "given", "check", "expect", "instance"});
  Claim claim{.id = read_id(entry.get("id")),
              .title = on_one_line(entry.text_or("title", "")),
              .kind = one_of(entry, "kind", {"printed", "repair", "sharp"}),
              .where = entry.text_or("where", ""),
              .note = on_one_line(entry.text_or("note", "")),
              .repairs = entry.text_or("repairs", ""),
              .change = entry.text_or("change", ""),
              .witness = entry.text_or("witness", ""),
              .expect = read_expectation(entry),
              .forms = {compile_form(entry, entry, scope, program)},
              .place = entry.get("id").place()};
  constexpr std::string_view suffix = "-repaired";
  if (claim.repairs.empty() && claim.id.ends_with(suffix)) {
    claim.repairs = claim.id.substr(0, claim.id.size() - suffix.size());
  }
  if (const Field* uses = entry.find("uses")) {
    for (const Field& used : uses->one_or_list()) claim.uses.push_back(used.text());
  }
  if (const Field* instances = entry.find("instance")) {
    for (const Field& instance : instances->one_or_list()) {
      instance.allow_only({"define", "given"});
      claim.forms.push_back(compile_form(entry, instance, scope, program));
    }
  }
  return claim;
}

}  // namespace

std::vector<Claim> compile_claims(const Field& document, Program& program) {
  check_format(document, claim_format);
  document.allow_only({"format", "define", "hypotheses", "times", "claim"});
  Scope scope;
  if (const Field* table = document.find("define")) scope.add_definitions(*table);
  if (const Field* table = document.find("hypotheses")) scope.add_hypotheses(*table);
  if (const Field* table = document.find("times")) scope.add_times(*table);

  std::vector<Claim> claims;
  for (const Field& entry : document.get("claim").one_or_list()) {
    Claim claim = compile_claim(entry, scope, program);
    if (std::ranges::count(claims, claim.id, &Claim::id) > 0) {
      throw InputError(claim.place, "the id " + in_quotes(claim.id) + " is used twice in this file");
    }
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace bnv
