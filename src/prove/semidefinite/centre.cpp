// The problem  min tau  over  Z >= 0, <A_i, Z - tau I> = 0, tr Z = n  has interior points on both sides, so a
// primal-dual method solves it: here the direction of Helmberg, Kojima and Monteiro, with a predictor and a
// corrector. If tau < 0, then X = Z - tau I is inside the cone. If tau > 0, there is only X = 0. If tau = 0,
// every X lies on a face, which is the kernel of the dual slack S.
#include "prove/semidefinite/centre.hpp"

#include <Eigen/Cholesky>
#include <boost/multiprecision/eigen.hpp>
#include <boost/multiprecision/mpfr.hpp>
#include <numeric>

namespace bnv::classes {
namespace {

template <unsigned Digits>
using Long = boost::multiprecision::number<
    boost::multiprecision::mpfr_float_backend<Digits, boost::multiprecision::allocate_stack>,
    boost::multiprecision::et_off>;

template <class T>
T inexact(const Rational& x) {
  if constexpr (std::is_same_v<T, double>) {
    return fmpq_get_d(x.raw());
  } else {
    T result;
    fmpq_get_mpfr(result.backend().data(), x.raw(), MPFR_RNDN);
    return result;
  }
}

template <class T>
Rational exact(const T& x) {
  ScopedFloat value;
  if constexpr (std::is_same_v<T, double>) {
    arf_set_d(value, x);
  } else {
    arf_set_mpfr(value, x.backend().data());
  }
  Rational result;
  if (arf_is_finite(value) != 0) arf_get_fmpq(result.raw(), value);
  return result;
}

// The simplest fraction near x, if it is too short to be an accident.
std::optional<Rational> recognised(const Rational& x, const Rational& tolerance) {
  Rational guess;
  if (abs(x) <= tolerance) return guess;
  fmpq_simplest_between(guess.raw(), (x - tolerance).raw(), (x + tolerance).raw());
  return pow(Rational::from_integer(guess.denominator()), 2) * tolerance < 1 ? std::optional(guess)
                                                                             : std::nullopt;
}

template <class T>
class InteriorPoint {
 public:
  // `cost` is that of a product and a sum, in thousandths of a unit of work.
  InteriorPoint(const std::vector<Equation>& equations, const std::vector<std::size_t>& sizes, long cost,
                Work& work)
      : blocks_(sizes.size() + 1), b_(Vector::Zero(std::ssize(equations) + 1)), cost_(cost), work_(work) {
    const Index last = std::ssize(equations);
    for (Index r = 0; r < last; ++r) add_row(r, equations[static_cast<std::size_t>(r)]);
    for (std::size_t k = 0; k < sizes.size(); ++k) {
      const auto n = static_cast<Index>(sizes[k]);
      blocks_[k].x = Matrix::Identity(n, n);
      blocks_[k].s = blocks_[k].x * T(2);
      blocks_[k].source = k;
      for (Index i = 0; i < n; ++i) blocks_[k].entries_of(last).push_back({i, i, T(1)});
      order_ += static_cast<int>(n);
    }
    Block& shift = blocks_.back();  // 1 + tau
    for (Index r = 0; r < last; ++r) shift.entries_of(r).push_back({0, 0, b_[r]});
    shift.x = Matrix::Constant(1, 1, T(2));
    shift.s = Matrix::Constant(1, 1, T(1));
    b_[last] = T(order_++);
    std::erase_if(blocks_, [](const Block& block) { return block.x.rows() == 0; });
  }

  // Another problem on the same equations: the block `unit` is 1, and the block `sought` times the sign is
  // least. This start is not feasible, so each step also takes away a part of the dual residual.
  std::optional<Rational> least(std::size_t unit, std::size_t sought, int sign) {
    const Index last = b_.size() - 1;
    blocks_.pop_back();
    b_ = Vector::Unit(b_.size(), last);
    for (Block& block : blocks_) {
      if (block.source != unit) block.rows.pop_back();
      block.x *= T(10);
      block.residual = -block.s;
      if (block.source == sought) block.residual(0, 0) += T(sign);
    }
    T mu = gap(0, 0);
    for (int k = 0; k < 100 && mu > 1e-15 && step(mu, true); ++k) mu = gap(0, 0);
    const auto found = std::ranges::find(blocks_, sought, &Block::source);
    return found != blocks_.end() && mu < 1e-7 ? std::optional(exact(found->x(0, 0))) : std::nullopt;
  }

  Centre solve(double smallest_gap) {
    using std::abs;
    constexpr int most_iterations = 200;
    const auto tau = [&] { return blocks_.back().x(0, 0) - 1; };
    T mu = gap(0, 0);
    for (int k = 0;
         k < most_iterations && mu > smallest_gap && mu * order_ * 3 > abs(tau()) && step(mu, tau() > 0); ++k)
      mu = gap(0, 0);
    Centre found;
    found.is_empty = tau() > 2 * mu * order_ && tau() > std::pow(smallest_gap, 0.46);
    if (found.is_empty || !(mu > 0)) return found;
    const T shift = tau();
    blocks_.pop_back();
    T top = 0;
    for (const Block& block : blocks_) top = std::max<T>(top, block.s.diagonal().maxCoeff());
    for (const Block& block : blocks_) {
      if (std::optional<Face> face = exposed_face(block.s / top, static_cast<double>(mu / top)))
        found.faces[block.source] = std::move(*face);
      for (Index j = 0; shift < -mu && j < block.x.rows(); ++j) {
        for (Index i = 0; i <= j; ++i)
          found.point[{block.source, static_cast<std::size_t>(i), static_cast<std::size_t>(j)}] =
              exact<T>(block.x(i, j) - (i == j ? shift : T(0)));
      }
    }
    return found;
  }

 private:
  using Index = Eigen::Index;
  using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
  using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;

  struct Entry {
    Index i;
    Index j;
    T value;
  };
  using Entries = std::vector<Entry>;  // of both triangles

  struct Block {
    std::vector<std::pair<Index, Entries>> rows;  // in rising order
    Matrix x, s, inverse, aim, dx, ds;
    std::size_t source = 0;
    Matrix residual;  // of the dual problem; empty if there is none

    Entries& entries_of(Index row) {
      if (rows.empty() || rows.back().first != row) rows.emplace_back(row, Entries());
      return rows.back().second;
    }
  };

  void add_row(Index r, const Equation& equation) {
    Rational largest;
    for (const auto& entry : equation) largest = std::max(largest, abs(entry.second));
    for (const auto& [cell, coefficient] : equation) {
      const auto i = static_cast<Index>(cell.i);
      const auto j = static_cast<Index>(cell.j);
      const T value = inexact<T>(coefficient / largest) / (i == j ? 1 : 2);
      Entries& entries = blocks_[cell.block].entries_of(r);
      entries.push_back({i, j, value});
      if (i != j) entries.push_back({j, i, value});
      if (i == j) b_[r] -= value;
    }
  }

  static T paired(const Entries& entries, const Matrix& m) {
    T sum = 0;
    for (const Entry& e : entries) sum += e.value * m(e.i, e.j);
    return sum;
  }

  // The mean product of X and S, after steps of these lengths.
  T gap(double primal, double dual) const {
    T sum = 0;
    for (const Block& k : blocks_)
      sum += primal == 0 ? k.x.cwiseProduct(k.s).sum()
                         : (k.x + k.dx * T(primal)).cwiseProduct(k.s + k.ds * T(dual)).sum();
    return sum / order_;
  }

  double longest_step(Matrix Block::*at, Matrix Block::*direction) const {
    double length = 1;
    for (const Block& k : blocks_) {
      const auto leaves = [&] {
        if ((k.*at).rows() == 1) return !((k.*at)(0, 0) + (k.*direction)(0, 0) * length > 0);
        return Eigen::LLT<Matrix>(k.*at + k.*direction * T(length)).info() != Eigen::Success;
      };
      while (length > 1e-8 && leaves()) length *= 0.9;
    }
    return length;
  }

  // The lower triangle of <A_q, X A_r inverse(S)>.
  Matrix schur_complement() {
    Matrix schur = Matrix::Zero(b_.size(), b_.size());
    long products = b_.size() * b_.size() * b_.size() / 6;
    for (Block& k : blocks_) {
      const Index n = k.x.rows();
      k.inverse = Eigen::LLT<Matrix>(k.s).solve(Matrix::Identity(n, n));
      Matrix left(n, n);
      Matrix product(n, n);
      for (auto row = k.rows.begin(); row != k.rows.end(); ++row) {
        left.setZero();
        product.setZero();
        for (const Entry& e : row->second) left.col(e.j) += k.x.col(e.i) * e.value;
        for (Index j = 0; j < n; ++j) {
          if (left(0, j) == 0 && left.col(j).isZero(0)) continue;
          for (Index l = 0; l < n; ++l) product.col(l) += left.col(j) * k.inverse(j, l);
          products += n * n;
        }
        for (auto other = row; other != k.rows.end(); ++other) {
          schur(other->first, row->first) += paired(other->second, product);
          products += std::ssize(other->second);
        }
      }
      products += 12 * n * n * n + 2000 / cost_;
    }
    work_.spend(products * cost_ / 1000);
    return schur;
  }

  bool step(const T& mu, bool may_damp) {
    // Near a face this matrix is singular to the working precision. A slightly larger diagonal damps only the
    // directions in which rounding errors rule. It costs feasibility, so it is not for a point that is
    // already inside.
    const Matrix schur = schur_complement();
    Eigen::LLT<Matrix> factor(schur);
    for (int tries = 0; factor.info() != Eigen::Success; ++tries) {
      if (tries == 4 || !may_damp) return false;
      Matrix damped = schur;
      damped.diagonal() *= 1 + std::numeric_limits<T>::epsilon() * (20 << (5 * tries));
      factor.compute(damped);
    }
    double primal = 0;
    double dual = 0;
    for (const bool corrects : {false, true}) {
      const T ratio = gap(primal, dual) / mu;
      const T target = mu * std::max<T>(ratio * ratio, T(0.02));
      Matrix right = b_;
      for (Block& k : blocks_) {
        k.aim = Matrix::Zero(k.x.rows(), k.x.rows());
        if (!corrects && k.residual.size() == 0) continue;
        if (corrects) k.aim = k.inverse * target - Matrix(k.dx.lazyProduct(k.ds)).lazyProduct(k.inverse);
        Matrix known = k.aim;
        if (k.residual.size() > 0) known -= Matrix(k.x.lazyProduct(k.residual)).lazyProduct(k.inverse);
        for (const auto& [r, entries] : k.rows) right(r, 0) -= paired(entries, known);
      }
      const Matrix dy = factor.solve(right);
      for (Block& k : blocks_) {
        k.ds = k.residual.size() > 0 ? k.residual : Matrix(Matrix::Zero(k.x.rows(), k.x.rows()));
        for (const auto& [r, entries] : k.rows) {
          for (const Entry& e : entries) k.ds(e.i, e.j) -= e.value * dy(r, 0);
        }
        const Matrix raw = k.aim - k.x - Matrix(k.x.lazyProduct(k.ds)).lazyProduct(k.inverse);
        k.dx = (raw + raw.transpose()) / T(2);
      }
      primal = longest_step(&Block::x, &Block::dx);
      dual = longest_step(&Block::s, &Block::ds);
    }
    if (std::min(primal, dual) < 1e-3) return false;
    for (Block& k : blocks_) {
      k.x += k.dx * T(primal * 0.9);
      k.s += k.ds * T(dual * 0.9);
      k.residual *= T(1 - dual * 0.9);
    }
    return true;
  }

  // The kernel of the large part of S, from its echelon form. Empty if that is all, or is not recognised.
  // Near a face, the errors of S are about the square root of the gap, so the thresholds lie above that.
  static std::optional<Face> exposed_face(Matrix s, double gap) {
    std::vector<Index> left(static_cast<std::size_t>(s.rows()));
    std::iota(left.begin(), left.end(), 0);
    Face face(left.size());
    while (!left.empty()) {
      const Index p = *std::ranges::max_element(left, {}, [&](Index i) { return s(i, i); });
      if (!(s(p, p) > std::pow(gap, 0.22))) break;
      const Matrix row = s.row(p) / T(s(p, p));
      s -= Matrix(Matrix(s.col(p)).lazyProduct(row));
      s.row(p) = row;
      std::erase(left, p);
    }
    if (left.size() == face.size()) return std::nullopt;
    for (std::size_t column = 0; column < left.size(); ++column) {
      for (Index i = 0; i < s.rows(); ++i) {
        const std::optional<Rational> entry =
            std::ranges::count(left, i) > 0
                ? Rational(i == left[column] ? 1 : 0)
                : recognised(exact<T>(-s(i, left[column])), exact(std::pow(gap, 0.36)));
        if (!entry) return std::nullopt;
        if (!entry->is_zero()) face[static_cast<std::size_t>(i)][column] = *entry;
      }
    }
    return face;
  }

  std::vector<Block> blocks_;
  Vector b_;
  int order_ = 0;
  long cost_;
  Work& work_;
};

}  // namespace

std::optional<Rational> best_ratio(const std::vector<Equation>& equations,
                                   const std::vector<std::size_t>& sizes, Ratio ratio, Work& work) {
  return InteriorPoint<double>(equations, sizes, 1, work)
      .least(ratio.below, ratio.above, ratio.is_least ? 1 : -1);
}

Centre centre_of(const std::vector<Equation>& equations, const std::vector<std::size_t>& sizes,
                 Precision precision, Work& work) {
  if (precision == Precision::doubles) return InteriorPoint<double>(equations, sizes, 1, work).solve(1e-13);
  if (precision == Precision::doubled)
    return InteriorPoint<Long<37>>(equations, sizes, 50, work).solve(1e-27);
  return InteriorPoint<Long<76>>(equations, sizes, 90, work).solve(1e-56);
}

}  // namespace bnv::classes
