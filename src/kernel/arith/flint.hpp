// Arb is a library of its own up to 2.23 and a part of FLINT from 3.0 on.
#pragma once

#include <gmp.h>
#include <mpfr.h>
// FLINT declares its MPFR conversions only if mpfr.h comes first.
#include <flint/fmpq.h>
#include <flint/fmpz.h>

#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#include <flint/arb_hypgeom.h>
#include <flint/arb_poly.h>
#else
#include <arb.h>
#include <arb_hypgeom.h>
#include <arb_poly.h>
#endif

namespace bnv {

// Owns a FLINT or Arb temporary and passes as the pointer that their functions take.
template <class Struct, void (*Init)(Struct*), void (*Clear)(Struct*)>
class Scoped {
 public:
  Scoped() { Init(&value_); }
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { Clear(&value_); }

  operator Struct*() { return &value_; }
  operator const Struct*() const { return &value_; }
  Struct* get() { return &value_; }

 private:
  Struct value_;
};

namespace detail {
// The C functions are static inline, which a template argument in a header must not be.
inline void init(fmpz* x) { fmpz_init(x); }
inline void clear(fmpz* x) { fmpz_clear(x); }
inline void init(arf_struct* x) { arf_init(x); }
inline void clear(arf_struct* x) { arf_clear(x); }
inline void init(mag_struct* x) { mag_init(x); }
inline void clear(mag_struct* x) { mag_clear(x); }
}  // namespace detail

using ScopedInteger = Scoped<fmpz, detail::init, detail::clear>;
using ScopedFloat = Scoped<arf_struct, detail::init, detail::clear>;
using ScopedMagnitude = Scoped<mag_struct, detail::init, detail::clear>;

}  // namespace bnv
