// A whole claim file, from its text to compiled claims.
#include "check/rewrite/rewriting.hpp"
#include "input/parse/resolver.hpp"
#include "kernel/language/claim.hpp"
#include "models/paper_engine/quantities.hpp"
#include "require.hpp"
#include "support/io/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    bnv::Vocabulary vocabulary;
    vocabulary.add(bnv::samples_and_patches, bnv::quantity::of_batch_norm);
    bnv::Program program(vocabulary);
    const bnv::ConfigNode document = bnv::parse_document(bnv::decode_text({bytes, size}, "f"), "f");
    for (const bnv::Claim& claim :
         bnv::compile_claims(document, {}, bnv::Compiler(program, {bnv::reduced, bnv::recentre})))
      require(!claim.id.empty() && !claim.forms.front().checks.empty());
  } catch (const bnv::InputError& error) {
    require_one_line(error.what());
  }
  return 0;
}
