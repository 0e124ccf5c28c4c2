// An exact certificate for an extreme eigenvalue of Sigma: a sum of squares for one bound, and a vector for
// the other.
#include <fmt/format.h>

#include <algorithm>

#include "coq/syntax.hpp"
#include "kernel/arith/decimal.hpp"
#include "models/paper/coq/dialect.hpp"

namespace bnv {
namespace {

using Rows = std::vector<RationalVector>;

struct WeightedSquare {
  Rational weight;
  RationalVector form;
};

// sign * (Sigma + squares - shift I).
Rows shifted_moment(const Geometry& geometry, const std::vector<WeightedSquare>& squares,
                    const Rational& shift, long sign) {
  const Matrix moment =
      (geometry.z().transposed() * geometry.z()).scaled(Rational(1, static_cast<long>(geometry.z().rows())));
  Rows rows;
  for (std::size_t i = 0; i < moment.rows(); ++i) {
    RationalVector& row = rows.emplace_back(moment.row(i));
    row[i] = row[i] - shift;
    for (std::size_t j = 0; j < row.size(); ++j) {
      for (const WeightedSquare& square : squares)
        row[j] = row[j] + square.weight * square.form[i] * square.form[j];
      row[j] = row[j] * sign;
    }
  }
  return rows;
}

// Completes the squares, one for each coordinate. It stops after a negative pivot, or a zero one if
// `stops_at_zero`.
std::vector<WeightedSquare> completed_squares(Rows rows, bool stops_at_zero) {
  std::vector<WeightedSquare> squares;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const Rational pivot = rows[k][k];
    WeightedSquare& square = squares.emplace_back(WeightedSquare{pivot, RationalVector(rows.size())});
    if (pivot.sign() < 0 || (pivot.is_zero() && stops_at_zero)) break;
    if (pivot.is_zero()) continue;
    for (std::size_t j = k; j < rows.size(); ++j) square.form[j] = rows[k][j] / pivot;
    for (std::size_t i = k; i < rows.size(); ++i) {
      for (std::size_t j = k; j < rows.size(); ++j)
        rows[i][j] = rows[i][j] - pivot * square.form[i] * square.form[j];
    }
  }
  return squares;
}

// A vector at which the quadratic form is not positive: it has the last pivot's coordinate, and zeroes the
// squares before.
RationalVector nonpositive_direction(const Rows& rows) {
  const std::vector<WeightedSquare> squares = completed_squares(rows, true);
  RationalVector direction(rows.size());
  direction[squares.size() - 1] = 1;
  for (std::size_t k = squares.size() - 1; k-- > 0;) direction[k] = -dot(squares[k].form, direction);
  return direction;
}

// Together they add `weight` times the projector off the span, which lifts the zero eigenvalues out of the
// way.
std::vector<WeightedSquare> normal_squares(const Geometry& geometry, const Rational& weight) {
  std::vector<WeightedSquare> normals;
  for (std::size_t k = 0; k < geometry.z().columns(); ++k) {
    RationalVector unit(geometry.z().columns());
    unit[k] = 1;
    const RationalVector projection = geometry.expand(geometry.coordinates_of(unit));
    std::ranges::transform(unit, projection, unit.begin(), std::minus());
    if (!dot(unit, unit).is_zero()) normals.push_back({weight, unit});
  }
  return normals;
}

std::string squares_text(const std::vector<WeightedSquare>& squares) {
  std::vector<std::string> items;
  for (const WeightedSquare& square : squares) {
    if (!square.weight.is_zero())
      items.push_back(fmt::format("({}, row {})", coq_number(square.weight).text, coq_list(square.form)));
  }
  return coq_lines("    " + coq_list(items), "     ");
}

}  // namespace

std::string eigenvalue_lemma(const Geometry& geometry, bool least, Bits accuracy) {
  const long digits = 28 + accuracy / 3;
  const Real value = least ? geometry.lambda_min(4 * digits) : geometry.lambda_max(4 * digits);
  const DecimalEnclosure ends = outward(value, digits);
  const Rational* exact = value.rational();
  const Rational low = exact != nullptr ? *exact : Rational::parse(ends.lower);
  const Rational high = exact != nullptr ? *exact : Rational::parse(ends.upper);
  const std::vector<WeightedSquare> normals =
      least ? normal_squares(geometry, approximate_value(value.ball() * 4, 1))
            : std::vector<WeightedSquare>();
  const long sign = least ? 1 : -1;
  const RationalVector inside =
      nonpositive_direction(shifted_moment(geometry, normals, least ? high : low, sign));
  const std::string name = least ? "lambda_min" : "lambda_max";
  const std::string statement =
      exact != nullptr ? name + " = " + coq_number(low).text
                       : fmt::format("{} <= {} <= {}", coq_number(low).text, name, coq_number(high).text);
  return fmt::format(
      "{}Proof.\n{}  apply ({}_certificate\n{}{}{}  ); intros; exactly.\nQed.\n\n",
      coq_lines(fmt::format("Lemma {}_known : {}.", name, statement)),
      exact != nullptr ? "  apply exact_enclosure.\n" : "", name,
      coq_lines("    (" + combination_text(geometry, inside) + ")", "     "),
      least ? squares_text(normals) : "",
      squares_text(completed_squares(shifted_moment(geometry, normals, least ? low : high, sign), false)));
}

}  // namespace bnv
