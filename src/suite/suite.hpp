// The bundled claims, scenarios and witnesses. They are read at run time, so editing one needs no build.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "check/run/run.hpp"
#include "coq/sources.hpp"
#include "suite/catalogue.hpp"
#include "suite/paper.hpp"

namespace bnv {

// $BNVERIFY_SUITE if set, else the proofs_checks folder installed, checked out or linked beside the program.
// Empty if there is none.
std::filesystem::path suite_directory();
std::filesystem::path installed_suite_directory();  // whatever that variable says

struct FormalStatus {
  std::string mark;      // "proved" or "refuted", if Coq has checked this very statement
  std::string obstacle;  // why the claim has no statement in Coq, if it has none
};

// What a model file has in the place of the bundled claims.
struct OwnClaims {
  const Paper& paper;
  const std::optional<ConfigNode>& document;
  ModelNames& names;
};

class Suite {
 public:
  Suite(const ModelRegistry& models, const OwnClaims& own,
        const std::vector<std::filesystem::path>& extra_claims, Sums sums, ConstantValues constants);

  // The bundled claims, then those of each extra file or directory.
  explicit Suite(const ModelRegistry& models, const std::vector<std::filesystem::path>& extra_claims = {},
                 Sums sums = Sums::separated, std::filesystem::path directory = suite_directory(),
                 ConstantValues constants = {});

  const ModelRegistry& models() const { return models_; }
  const Paper& paper() const { return paper_; }
  const Catalogue& catalogue() const { return catalogue_; }
  FeaturedTime t0() const;  // the report's field of that name: the paper's time, or one whose name starts so

  std::vector<Scenario> scenarios(int jobs = 1) const;  // witnesses included

  const std::filesystem::path& model_file() const { return models_.kinds().front()->file; }  // may be empty
  const classes::Method* method() const { return models_.kinds().front()->method; }          // may be null
  const std::filesystem::path& directory() const { return directory_; }
  bool is_bundled(const Claim& claim) const;  // its file is in the suite's directory
  // All but the paper's claims are the user's, and so are all those of a suite about another paper.
  bool is_users(const Claim& claim) const { return !paper_.is_shipped || !is_bundled(claim); }
  bool is_false_by_argument(const Claim& claim) const;  // see Cause::argued

  const CoqSources& coq() const { return coq_; }
  std::string witness_text(
      const Claim& claim) const;  // with the files that it names; empty without a witness
  FormalStatus formal_status(const Claim& claim) const;

  // A user's ties get the most, since the paper has many identities and the suite many scenarios.
  TieEffort tie_effort(const Claim& claim, const FormalStatus& formal) const {
    if (formal.mark == "proved") return TieEffort::least;
    return is_users(claim) ? TieEffort::most : TieEffort::deep;
  }
  // The cause's argument, and all that its theorem is made of; empty if there is no such theorem.
  std::string source_of_theorem(const Cause& cause) const;

  // The file of the claim's witness: beside the claim's own file, or else in the bundled witnesses.
  std::optional<std::filesystem::path> witness_file(const Claim& claim) const;

 private:
  void load(const std::vector<std::filesystem::path>& extra_claims);

  const ModelRegistry& models_;
  std::filesystem::path directory_;
  Paper paper_;
  Catalogue catalogue_;
  CoqSources coq_;
  std::optional<TimeId> t0_;
};

}  // namespace bnv
