// The numbers, vectors and inequalities of a proof about classes of functions, as plain text or as LaTeX.
#pragma once

#include "prove/classes/lifting.hpp"
#include "report/typeset/latex.hpp"
#include "report/typeset/pieces.hpp"

namespace bnv {

class ClassNotation {
 public:
  // `notation` is null for plain text.
  ClassNotation(const classes::Method& method, const classes::Lifted& run, const Notation* notation);

  Piece number(const classes::Fraction& x) const;
  Piece sum(const classes::Linear& form) const;
  Piece squared_norm(const Piece& vector) const;
  Piece times(const classes::Fraction& weight, const Piece& factor) const;
  std::string word(const std::string& text, const std::string& latex) const {
    return notation_ != nullptr ? latex : text;
  }

  // Samples that are at one point give it one number.
  std::string point(std::size_t sample) const;
  std::string slope(std::size_t sample) const { return subscripted(slope_letter_, std::to_string(sample)); }
  std::string value(std::size_t sample) const;
  std::string evaluated(const classes::Evaluation& evaluation) const;  // a state at its step
  std::string unknown(std::size_t id) const;

  // The name of a fact, which is its quantity that is not negative; and what that stands for.
  std::string name_of(std::size_t fact) const;
  std::string meaning_of(std::size_t fact) const;

 private:
  Piece symbol(std::size_t position) const;
  Piece polynomial(const classes::Fraction& p) const;
  Piece product(const std::vector<Piece>& factors) const;
  Piece power(const Piece& base, const std::string& exponent) const;
  std::string dot(const std::string& a, const std::string& b) const;
  std::string name(const std::string& typed) const { return word(typed, letters(typed)); }
  std::string subscripted(const std::string& letter, const std::string& index) const;

  const classes::Method& method_;
  const classes::Lifted& run_;
  const Notation* notation_;
  std::string point_letter_;
  std::string slope_letter_;
};

}  // namespace bnv
