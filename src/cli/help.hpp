#pragma once

#include <array>
#include <utility>

namespace bnv {

// What `bnverify COMMAND --help` prints below the flags.
constexpr auto command_examples = std::to_array<std::pair<const char*, const char*>>({
    {"verify", R"(Examples:
  bnverify verify                                            the bundled suite
  bnverify verify --data digits.csv --classes 3,8 --per-class 16
  bnverify verify --data x.npy --labels y.npy --steps all    every t, on an array
  bnverify verify run.toml --claims mine.toml --only 'my-*'  your claims on your scenario
  bnverify verify --baseline pinned/report.json --out build/report

Ctrl-C writes a report marked incomplete, which never replaces a complete one.)"},
    {"list", R"(Examples:
  bnverify list --only 'lemma-4.*'
  bnverify list --claims mine.toml          also checks that the file is well formed)"},
    {"explain", R"(Examples:
  bnverify explain lemma-4.2
  bnverify explain 'lemma-4.4*' --format latex)"},
    {"hunt", R"(Examples:
  bnverify hunt lemma-4.4b                  writes bnverify-out/witness.toml
  bnverify hunt my-4.4 --claims mine.toml --trials 100000)"},
    {"sweep", R"(Examples:
  bnverify sweep lemma-4.4b --vary x        the slope is the power of R that the bound lacks)"},
    {"eval", R"x(Examples:
  bnverify eval '27/exp(3)'
  bnverify eval 'log1p(1e-40)' --precision 400)x"},
    {"diff", R"(Examples:
  bnverify diff pinned/report.json bnverify-out/report.json)"},
    {"render", R"(Examples:
  bnverify render reports/report.json --out site)"},
    {"compare", R"(Examples:
  bnverify compare --data my.csv --per-class 20 --steps 2000
  bnverify compare run.toml --plain-eta 0.01)"},
    {"examples", R"(Examples:
  bnverify examples 3.1 --n 16 --patches 4
  bnverify examples 3.2 --n 16,32 --seeds 20)"},
    {"uniformity", R"(Examples:
  bnverify uniformity with-bn.csv without-bn.csv
  bnverify uniformity activations.npy --labels y.npy --classes 3,8)"},
});

}  // namespace bnv
