// Folders for Coq. Each stands alone: `coq_makefile -f _CoqProject -o Makefile && make` checks it.
#pragma once

#include "suite/evidence.hpp"
#include "support/output/output_files.hpp"

namespace bnv {

// The claim's statement and, with a counterexample, the proof that it is false. Throws BeyondCoq.
std::vector<OutputFile> claim_folder(const Suite& suite, const Claim& claim,
                                     const std::optional<Counterexample>& found,
                                     const std::string& own_proof);

// Every statement, proof and early refutation of the suite, and the checked.toml that they earn if Coq
// accepts them.
// A statement that needs Classes.v, with the theorem `proved` of it.
std::vector<OutputFile> class_folder(const Suite& suite, const Claim& claim, const std::string& statement,
                                     const std::string& theorem);

std::vector<OutputFile> suite_folder(const Suite& suite, int jobs);

// By the claim's own witness or, for plain numbers, by the prover.
std::optional<Counterexample> own_counterexample(const Suite& suite, const Claim& claim);

}  // namespace bnv
