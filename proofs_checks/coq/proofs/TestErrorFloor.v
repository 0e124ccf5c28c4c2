(** The arithmetic of Theorems 3.3 and 3.4: the constant of (D.14), and the floor on the test error
    that refutes the first bullet of Theorem 3.4. No probability is defined here. That the test error
    is at least (rho/2) Phi(-|v|/sigma) is shown on paper, from [SignalAndNoise.weak_signal_is_short]. *)

From Coquelicot Require Import Hierarchy Derive AutoDerive RInt.
From Interval Require Import Tactic.
From BNVerify Require Import Statements.
From BNVerify Require Import Claims.

(** * The constant of (D.14) *)

(** From n = 3 on, 2n - 1 is at least 5n/3. Then every term is a multiple of the root of n. *)
Theorem eq_D_14 : eq_D_14.claim.
Proof.
  intros x _ Hx.
  to_the_check.
  assert (Hroot : sqrt (5 / 3 * x) <= sqrt (2 * x - 1)) by (apply sqrt_le_1_alt; lra).
  assert (Hconstants : 0 <= sqrt (5 / 3) - 1 - sqrt 2 / 5) by interval with (i_prec 60).
  assert (0 <= (sqrt (5 / 3) - 1 - sqrt 2 / 5) * sqrt x) by sign.
  rewrite sqrt_mult in * by lra.
  lra.
Qed.

Theorem fact_D_14_small : fact_D_14_small.claim.
Proof.
  intros _ _.
  to_the_check.
  apply Rminus_lt.
  interval with (i_prec 60).
Qed.

(** * The normal tail *)

Definition density (x : R) := exp (- x ^ 2 / 2) / sqrt (2 * PI).

Lemma density_positive x : 0 < density x.
Proof.
  pose proof PI_RGT_0.
  unfold density.
  sign.
Qed.

Lemma density_falls x y : 0 <= x <= y -> density y <= density x.
Proof.
  intros Hxy.
  pose proof PI_RGT_0.
  apply Rmult_le_compat_r; [sign|].
  apply exp_le.
  nra.
Qed.

Lemma density_integrable a b : ex_RInt density a b.
Proof.
  apply (ex_RInt_continuous density); intros x _.
  apply (ex_derive_continuous density).
  unfold density.
  now auto_derive.
Qed.

(** Phi(-x) is the integral of the density from x to infinity, so it is above this integral over a
    unit interval. There the density is least at the right end. *)
Theorem tail_above_density x : 0 <= x -> density (x + 1) <= RInt density x (x + 1).
Proof.
  intros Hx.
  via (RInt (fun _ => density (x + 1)) x (x + 1)).
  - rewrite RInt_const.
    change (density (x + 1) <= (x + 1 - x) * density (x + 1)).
    lra.
  - apply RInt_le; [lra | apply ex_RInt_const | apply density_integrable |].
    intros y Hy.
    apply density_falls; lra.
Qed.

(** * The floor *)

Lemma least_error_as_density x :
  0 < x ->
  thm_3_4_1_every_n.least_error x = Rpower x (- 3 / 4) / 2 * density (1 + sqrt (1 + ln x)).
Proof.
  intros Hx.
  pose proof PI_RGT_0.
  unfold thm_3_4_1_every_n.least_error, density, real_power.
  destruct (Rlt_dec 0 x); [|lra].
  algebra.
Qed.

Lemma ln_from_three x : 3 <= x -> 1 <= ln x.
Proof.
  intros Hx.
  apply le_ln.
  generalize exp_le_3; lra.
Qed.

(** Write both sides as exponentials of L = ln n, which is at least 1. The left exponent is at least
    -3L/4 - (2 + L) - 2, and the right one is -10 L. *)
Lemma floor_above_the_bound x :
  3 <= x -> / x ^ 10 < Rpower x (- 3 / 4) / 2 * density (1 + sqrt (1 + ln x)).
Proof.
  intros Hx.
  pose proof PI_RGT_0.
  pose proof (ln_from_three x Hx) as HL.
  assert (Hsquare : (1 + sqrt (1 + ln x)) ^ 2 / 2 <= 2 + ln x).
  { pose proof (pow2_sqrt (1 + ln x)).
    pose proof (pow2_ge_0 (1 - sqrt (1 + ln x))).
    lra. }
  assert (Hconstant : exp (- 2) <= / (2 * sqrt (2 * PI))).
  { apply Rminus_le.
    interval with (i_prec 60). }
  rewrite <- Rpower_pow, <- Rpower_Ropp by lra.
  unfold density, Rpower.
  set (y := 1 + sqrt (1 + ln x)) in *.
  apply Rlt_le_trans with (exp (- 3 / 4 * ln x) * exp (- y ^ 2 / 2) * exp (- 2)).
  - rewrite <- !exp_plus.
    apply exp_increasing.
    simpl INR; lra.
  - via (exp (- 3 / 4 * ln x) * exp (- y ^ 2 / 2) * / (2 * sqrt (2 * PI))); [monotone | algebra].
Qed.

Theorem thm_3_4_1_every_n : thm_3_4_1_every_n.claim.
Proof.
  intros x _ Hx%Rge_le.
  pose proof PI_RGT_0.
  pose proof (ln_from_three x Hx).
  split.
  - unfold_claim.
    repeat split; try sign.
    left; lra.
  - unfold thm_3_4_1_every_n.check.
    rewrite least_error_as_density by lra.
    generalize (floor_above_the_bound x Hx); lra.
Qed.

(** The same with the integral itself. Here [ratio] is |v|/sigma = sqrt(d)/n, and d is n^2 ln n or
    the next whole number. *)
Theorem tail_above_the_bound x dimension :
  3 <= x -> 0 <= dimension <= x ^ 2 * ln x + 1 ->
  let ratio := sqrt (dimension / x ^ 2) in
  / x ^ 10 < Rpower x (- 3 / 4) / 2 * RInt density ratio (ratio + 1).
Proof.
  intros Hx Hd ratio.
  assert (Hratio : 0 <= ratio <= sqrt (1 + ln x)).
  { split; [apply sqrt_pos|].
    apply sqrt_le_1_alt, div_le_iff; [sign | nra]. }
  eapply Rlt_le_trans; [now apply floor_above_the_bound|].
  apply Rmult_le_compat_l; [sign|].
  via (density (ratio + 1)).
  - apply density_falls; lra.
  - now apply tail_above_density.
Qed.
