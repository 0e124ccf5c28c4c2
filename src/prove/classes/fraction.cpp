#include "prove/classes/fraction.hpp"

#include <flint/fmpq_mpoly.h>
#include <flint/fmpq_mpoly_factor.h>

#include "prove/work.hpp"

namespace bnv::classes {
namespace {

constexpr long most_products = 400'000;  // of terms, in one multiplication
constexpr long most_degree = 2000;
constexpr long most_bits = 400'000;

const fmpq_mpoly_ctx_struct* ring() {
  static const fmpq_mpoly_ctx_struct context = [] {
    fmpq_mpoly_ctx_struct made;
    fmpq_mpoly_ctx_init(&made, most_symbols, ORD_LEX);
    return made;
  }();
  return &context;
}

// In FLINT's order the first variable leads.
slong variable_of(std::size_t position) { return static_cast<slong>(most_symbols - 1 - position); }

void init_polynomial(fmpq_mpoly_struct* p) { fmpq_mpoly_init(p, ring()); }
void clear_polynomial(fmpq_mpoly_struct* p) { fmpq_mpoly_clear(p, ring()); }
void init_factors(fmpq_mpoly_factor_struct* f) { fmpq_mpoly_factor_init(f, ring()); }
void clear_factors(fmpq_mpoly_factor_struct* f) { fmpq_mpoly_factor_clear(f, ring()); }

void require_success(int status) {
  if (status == 0) throw Intractable("a polynomial is too large");
}

}  // namespace

class FlintPolynomial {
 public:
  FlintPolynomial() { init_polynomial(&value); }
  FlintPolynomial(const FlintPolynomial&) = delete;
  FlintPolynomial& operator=(const FlintPolynomial&) = delete;
  ~FlintPolynomial() { clear_polynomial(&value); }

  long length() const { return fmpq_mpoly_length(&value, ring()); }

  fmpq_mpoly_struct value{};
};

namespace {

using Shared = std::shared_ptr<const FlintPolynomial>;

// `write` gets the place of the result.
template <class Write>
Shared made(Write write) {
  auto result = std::make_shared<FlintPolynomial>();
  write(&result->value);
  return result;
}

const fmpq_mpoly_struct* raw(const Shared& p) {
  static const Shared one = made([](auto* out) { fmpq_mpoly_one(out, ring()); });
  return &(p ? p : one)->value;
}

bool is_same(const Shared& a, const Shared& b) {
  return a == b || fmpq_mpoly_equal(raw(a), raw(b), ring()) != 0;
}

Shared multiplied(const Shared& a, const Shared& b) {
  if (!a || !b) return a ? a : b;
  if (a->length() * b->length() > most_products ||
      fmpq_mpoly_total_degree_si(raw(a), ring()) + fmpq_mpoly_total_degree_si(raw(b), ring()) > most_degree)
    throw Intractable("a polynomial is too large");
  return made([&](auto* out) { fmpq_mpoly_mul(out, raw(a), raw(b), ring()); });
}

// Divides both by their greatest common divisor, which is monic.
void cancel(Shared& a, Shared& b) {
  if (!a || !b) return;
  const Shared common =
      made([&](auto* out) { require_success(fmpq_mpoly_gcd(out, raw(a), raw(b), ring())); });
  if (is_same(common, nullptr)) return;
  for (Shared* p : {&a, &b}) {
    *p = is_same(*p, common) ? nullptr : made([&](auto* out) {
      require_success(fmpq_mpoly_divides(out, raw(*p), raw(common), ring()));
    });
  }
}

// Factoring is dear. A polynomial a x + b is irreducible if a and b, which are free of x, have no common
// divisor.
bool is_plainly_irreducible(const Shared& p) {
  std::array<slong, most_symbols> highest{};
  fmpq_mpoly_degrees_si(highest.data(), raw(p), ring());
  const auto* linear = std::ranges::find(highest, 1);
  if (linear == highest.end()) return false;
  const Shared slope =
      made([&](auto* out) { fmpq_mpoly_derivative(out, raw(p), linear - highest.data(), ring()); });
  return is_same(made([&](auto* out) { require_success(fmpq_mpoly_gcd(out, raw(p), raw(slope), ring())); }),
                 nullptr);
}

}  // namespace

Fraction Fraction::reduced(const Rational& scale, const FlintPolynomial& above, const Monic& below) {
  if (above.length() == 0) return {};
  Rational leading;
  fmpq_mpoly_get_term_coeff_fmpq(leading.raw(), &above.value, 0, ring());
  Fraction result(scale * leading, nullptr, below);
  if (fmpq_mpoly_is_fmpq(&above.value, ring()) == 0)
    result.above_ = made([&](auto* out) { fmpq_mpoly_make_monic(out, &above.value, ring()); });
  cancel(result.above_, result.below_);
  return result;
}

Fraction Fraction::symbol(std::size_t position) {
  if (position >= most_symbols) throw Intractable("it has more than 16 symbolic parameters and roots");
  return {1, made([&](auto* out) { fmpq_mpoly_gen(out, variable_of(position), ring()); }), nullptr};
}

Symbols Fraction::symbols() const {
  Symbols used;
  for (const Monic* p : {&above_, &below_}) {
    std::array<slong, most_symbols> highest{};
    if (*p) fmpq_mpoly_degrees_si(highest.data(), raw(*p), ring());
    for (std::size_t k = 0; k < most_symbols; ++k) used[k] = used[k] || highest.at(most_symbols - 1 - k) > 0;
  }
  return used;
}

long Fraction::size() const {
  long size = 1 + scale_.bits() / 256;
  for (const Monic* p : {&above_, &below_}) {
    if (*p) size += 1 + (*p)->length() * (1 + std::abs(fmpz_mpoly_max_bits(raw(*p)->zpoly)) / 256);
  }
  return size;
}

Fraction::Factors Fraction::factors(Symbols unsplit) const {
  Factors result;
  for (auto [rest, sign] : {std::pair(above_, 1L), std::pair(below_, -1L)}) {
    if (!rest) continue;
    Shared powers = made([&, p = rest](auto* out) { fmpq_mpoly_term_content(out, raw(p), ring()); });
    const Exponents exponents = Fraction(1, powers, nullptr).terms().front().first;
    for (std::size_t k = 0; k < most_symbols; ++k) {
      if (exponents.at(k) > 0) result.emplace_back(symbol(k), sign * exponents.at(k));
    }
    cancel(rest, powers);
    if (!rest) continue;
    if (Fraction whole(1, rest, nullptr);
        (whole.symbols() & ~unsplit).none() || is_plainly_irreducible(rest)) {
      result.emplace_back(std::move(whole), sign);
      continue;
    }
    Scoped<fmpq_mpoly_factor_struct, init_factors, clear_factors> found;
    require_success(fmpq_mpoly_factor(found, raw(rest), ring()));
    for (slong k = 0; k < found.get()->num; ++k) {
      const Shared factor =
          made([&](auto* out) { fmpq_mpoly_make_monic(out, found.get()->poly + k, ring()); });
      result.emplace_back(Fraction(1, factor, nullptr), sign * fmpz_get_si(found.get()->exp + k));
    }
  }
  return result;
}

Fraction::Terms Fraction::terms() const {
  if (below_) throw Intractable("a quotient stands where a polynomial is needed");
  if (!above_) return is_zero() ? Terms() : Terms{{Exponents{}, scale_}};
  Terms result;
  for (slong k = 0; k < above_->length(); ++k) {
    auto& [exponents, coefficient] = result.emplace_back();
    std::array<slong, most_symbols> powers{};
    fmpq_mpoly_get_term_exp_si(powers.data(), raw(above_), k, ring());
    std::transform(powers.rbegin(), powers.rend(), exponents.begin(),
                   [](slong e) { return static_cast<short>(e); });
    fmpq_mpoly_get_term_coeff_fmpq(coefficient.raw(), raw(above_), k, ring());
    coefficient = coefficient * scale_;
  }
  return result;
}

Fraction Fraction::remainder(const Fraction& polynomial) const {
  if (!above_) return *this;
  FlintPolynomial quotient;
  FlintPolynomial rest;
  fmpq_mpoly_divrem(&quotient.value, &rest.value, raw(above_), raw(polynomial.above_), ring());
  return quotient.length() == 0 ? *this : reduced(scale_, rest, below_);
}

Fraction Fraction::at(std::size_t position, const Rational& value) const {
  if (!symbols()[position]) return *this;
  const auto part = [&](const Monic& p) {
    FlintPolynomial there;
    require_success(
        fmpq_mpoly_evaluate_one_fmpq(&there.value, raw(p), variable_of(position), value.raw(), ring()));
    return reduced(1, there, nullptr);
  };
  return part(above_) / part(below_) * scale_;
}

Fraction operator+(const Fraction& a, const Fraction& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  if (is_same(a.above_, b.above_) && is_same(a.below_, b.below_)) {
    Rational scale = a.scale_ + b.scale_;
    return scale.is_zero() ? Fraction() : Fraction(std::move(scale), a.above_, a.below_);
  }
  Shared only_a = a.below_;
  Shared only_b = b.below_;
  cancel(only_a, only_b);
  FlintPolynomial sum;
  fmpq_mpoly_scalar_mul_fmpq(&sum.value, raw(multiplied(b.above_, only_a)), (b.scale_ / a.scale_).raw(),
                             ring());
  fmpq_mpoly_add(&sum.value, &sum.value, raw(multiplied(a.above_, only_b)), ring());
  return Fraction::reduced(a.scale_, sum, multiplied(a.below_, only_b));
}

Fraction operator*(const Fraction& a, const Fraction& b) {
  if (a.is_zero() || b.is_zero()) return {};
  if (a.scale_.bits() + b.scale_.bits() > most_bits) throw Intractable("a number is too long");
  std::array parts{a.above_, b.below_, b.above_, a.below_};
  cancel(parts[0], parts[1]);
  cancel(parts[2], parts[3]);
  return {a.scale_ * b.scale_, multiplied(parts[0], parts[2]), multiplied(parts[1], parts[3])};
}

Fraction operator/(const Fraction& a, const Fraction& b) {
  if (b.is_zero()) throw Intractable("it divides by zero");
  return a * Fraction(1 / b.scale_, b.below_, b.above_);
}

bool operator==(const Fraction& a, const Fraction& b) {
  return a.scale_ == b.scale_ && is_same(a.above_, b.above_) && is_same(a.below_, b.below_);
}

Fraction pow(const Fraction& base, long exponent) {
  if (exponent < 0) return 1 / pow(base, -exponent);
  if (exponent < 2) return exponent == 0 ? 1 : base;
  const Fraction half = pow(base, exponent / 2);
  return half * half * pow(base, exponent % 2);
}

Fraction monomial(const Exponents& exponents) {
  Fraction product = 1;
  for (std::size_t k = 0; k < most_symbols; ++k) {
    if (exponents.at(k) != 0) product = product * pow(Fraction::symbol(k), exponents.at(k));
  }
  return product;
}

}  // namespace bnv::classes
