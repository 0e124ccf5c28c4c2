// The decoding of text, and the layer over toml++ that reads numbers again as they were typed.
#include "require.hpp"
#include "support/io/document.hpp"
#include "support/io/files.hpp"

namespace {

void read_numbers(const bnv::ConfigNode& field) {
  using Kind = bnv::ConfigNode::Kind;
  if (field.kind() == Kind::number || field.kind() == Kind::text) {
    try {
      require(fmpq_is_canonical(field.number().raw()) != 0);
    } catch (const bnv::InputError& error) {
      require_one_line(error.what());
    }
  } else if (field.kind() == Kind::list || field.kind() == Kind::table) {
    for (const bnv::ConfigNode& child : field.kind() == Kind::list ? field.list() : field.entries())
      read_numbers(child);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    read_numbers(bnv::parse_document(bnv::decode_text({bytes, size}, "f"), "f"));
  } catch (const bnv::InputError& error) {
    require_one_line(error.what());
  }
  return 0;
}
