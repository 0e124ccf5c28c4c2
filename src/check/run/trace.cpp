#include "check/run/trace.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "kernel/arith/decimal.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_size = std::size_t{1} << 18U;
constexpr long traced_digits = 20;
constexpr std::string_view header =
    "scenario,claim,t,outcome,beyond,part,lhs_lo,lhs_hi,rhs_lo,rhs_hi,slack_lo,slack_hi,ratio_lo,ratio_hi,"
    "least_part,least_lo,least_hi,share_part,share_lo,share_hi\n";

void require(bool succeeded, const fs::path& path) {
  if (!succeeded)
    throw InputError({path.string()}, "cannot write the trace: " + std::generic_category().message(errno));
}

bool put(std::string_view text, std::FILE* file) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

std::string end_cells(const Real& value) {
  const DecimalEnclosure ends = outward(value, traced_digits);
  return ends.lower + "," + ends.upper;
}

std::string end_cells(const Interval& value) {
  return outward(value.lower(), traced_digits).lower + "," + outward(value.upper(), traced_digits).upper;
}

// Of an Observation or a SampledStep.
template <class Seen>
std::string side_cells(std::size_t part, const Seen& seen) {
  return fmt::format("{},{},{},{},{}", part, end_cells(seen.lhs), end_cells(seen.rhs), end_cells(seen.slack),
                     seen.ratio ? end_cells(*seen.ratio) : ",");
}

// Over all the parts of a step that applies: the least slack and the largest share, each after its part.
std::string room_cells(const Room& room, const std::vector<PartReading>& parts) {
  const Observation* least = nullptr;
  std::optional<Observation> fullest;
  for (const PartReading& part : parts) {
    if (part.worst.outcome == Outcome::undecided) continue;
    if (least == nullptr || has_less_slack(part.least(), *least)) least = &part.least();
    Observation seen = room.fullest_of(part);
    if (seen.share && (!fullest || is_fuller(seen, *fullest))) fullest = std::move(seen);
  }
  return (least != nullptr ? fmt::format("{},{}", least->part, end_cells(signed_slack(*least))) : ",,") +
         (fullest ? fmt::format(",{},{}", fullest->part, end_cells(*fullest->share)) : ",,,");
}

}  // namespace

Trace::Trace(const std::vector<const Claim*>& claims, const fs::path& directory)
    : claims_(claims.begin(), claims.end()), directory_(directory), spool_(nullptr, std::fclose) {
  std::string name = (directory / ".trace.XXXXXX").string();
  const int descriptor = mkstemp(name.data());
  require(descriptor >= 0, directory);
  unlink(name.c_str());
  spool_.reset(fdopen(descriptor, "w+b"));
  require(spool_ != nullptr, directory);
}

void Trace::append(std::size_t scenario, const std::string& rows) {
  const std::scoped_lock lock(mutex_);
  blocks_[scenario].push_back({std::ftell(spool_.get()), rows.size()});
  require(put(rows, spool_.get()), directory_);
}

OutputFile Trace::file() const {
  std::vector<Block> in_order;
  for (const auto& scenario : blocks_)
    std::ranges::copy_if(scenario.second, std::back_inserter(in_order),
                         [](const Block& block) { return block.size > 0; });
  return {"trace.csv", std::string(header), [this, in_order, next = std::size_t{0}]() mutable {
            if (next == in_order.size()) return std::string();
            const Block& block = in_order[next++];
            std::string rows(block.size, '\0');
            require(pread(fileno(spool_.get()), rows.data(), rows.size(), block.offset) == std::ssize(rows),
                    directory_);
            return rows;
          }};
}

TraceRows::TraceRows(Trace& trace, std::size_t scenario, const std::string& name)
    : trace_(trace), scenario_(scenario), name_cell_(csv_text(name)) {}

void TraceRows::add_row(const ClaimTally& check, const std::string& cells) {
  rows_ += fmt::format("{},{},{}\n", name_cell_, csv_text(check.claim->id), cells);
  if (rows_.size() < block_size) return;
  trace_.append(scenario_, rows_);
  rows_.clear();
}

void TraceRows::add(Step t, const ClaimTally& check, const Assessment& assessment) {
  if (!follows(check.claim)) return;
  if (!assessment.conclusion) return add_row(check, fmt::format("{},skipped,,,,,,,,,,,,,,,,", t));
  const std::string_view outcome =
      name_of(assessment.is_decided() ? assessment.conclusion->outcome : Outcome::undecided);
  add_row(check,
          fmt::format("{},{},{},{},{}", t, assessment.applies() ? outcome : "skipped",
                      assessment.applies() ? "" : outcome,
                      side_cells(assessment.conclusion->shown.value().part, *assessment.conclusion->shown),
                      room_cells(check.room, assessment.applies() && assessment.is_decided()
                                                 ? assessment.conclusion->parts
                                                 : std::vector<PartReading>())));
}

void TraceRows::finish(const std::vector<ClaimTally>& checks, Step stepped) {
  for (const ClaimTally& check : checks) {
    if (!follows(check.claim) || !check.all_t) continue;
    for (const Observation& sample : check.all_t->samples) {
      if (sample.t < stepped) continue;
      add_row(check, fmt::format("{},{},,{},{}", fraction_text(sample.step()),
                                 sample.outcome == Outcome::violated ? "violated" : "held",
                                 side_cells(sample.part, *sample.sampled),
                                 room_cells(check.room, check.all_t->parts_at(sample))));
    }
  }
  trace_.append(scenario_, rows_);
}

}  // namespace bnv
