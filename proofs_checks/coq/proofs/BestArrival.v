(** Small constants for Lemma 4.5, from a start on the side of w*.
    The gap between the norm of [w] and that of its projection falls geometrically, so the cone is
    reached after a time of the order [ln (1 / eps)], where the lemma allows [1 / eps ^ 2]. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims Arrival.
From Coquelicot Require ElemFct.

Lemma pull_near_1 g : 999 / 1000 <= g <= 1001 / 1000 -> 26 / 100 <= g * B g.
Proof.
  intros Hg.
  assert (Hexp : exp g <= 28 / 10).
  { replace g with (INR 32 * (g / 32)) by (cbn; field).
    rewrite <- (ln_exp (g / 32)), <- ln_pow, exp_ln by sign.
    via ((10324 / 10000) ^ 32); [|lra].
    apply pow_incr; split; [sign|].
    generalize (exp_times_one_minus (g / 32)) (exp_pos (g / 32)); nra. }
  via (g / (1 + exp g)); [apply le_div_iff; sign | unfold B; algebra].
Qed.

(** [exp 9] is above [2.01 * 48 ^ 2], and the tangent there serves for every smaller [eps]. *)
Lemma logarithm_of_cone eps c : 0 < eps <= 1 / 48 ->
  eps ^ 2 <= 201 / 100 * exp (- (c / 4)) -> c * eps ^ 2 <= 1 / 64.
Proof.
  intros [Hpos Hsmall] Hgap.
  assert (Hnine : 4632 <= exp 9).
  { replace 9 with (3 + 3 + 3) by ring.
    rewrite !exp_plus.
    assert (17 <= exp 3) by (eapply Rle_trans, (ElemFct.exp_ge_taylor _ 5); simpl; lra).
    via (17 * 17 * 17); [lra | monotone]. }
  assert (Hsquare : eps ^ 2 <= (1 / 48) ^ 2) by monotone.
  destruct (Rle_or_lt c 32) as [Hshort | Hlong].
  { via (32 * eps ^ 2); [monotone | lra]. }
  assert (Htangent : 4632 * (c / 4 - 8) <= exp (c / 4)).
  { replace (c / 4) with (9 + (c / 4 - 9)) at 2 by ring.
    rewrite exp_plus.
    apply Rmult_le_compat; try lra.
    generalize (one_plus_le_exp (c / 4 - 9)); lra. }
  rewrite exp_Ropp in Hgap.
  apply -> le_div_iff in Hgap; [|sign].
  apply (Rmult_le_compat_l (eps ^ 2)) in Htangent; [lra | sign].
Qed.

Section FirstPhase.

Context {m : setting} {V : valid} {W : has_w_star}.

Let eps := lemma_4_5_1_best.epsilon_b.
Let Lambda := Rpower lambda_max (3 / 2).

(** The time in which [w] turns by an angle of the order 1, and the step size in that unit. *)
Let period := Lambda * w0_norm ^ 2 * w_star_norm / lambda_min.
Let h := eta / period.

Lemma eps_between : 0 < eps <= 1 / 48.
Proof.
  unfold eps, lemma_4_5_1_best.epsilon_b.
  split; [sign|].
  via (1 / 3 / 16); [|lra].
  apply div_le_div; try lra; [apply Rmin_l | generalize radius_times_w_star_norm; lra].
Qed.

Let Heps : 0 < eps := proj1 eps_between.

Lemma eps_squared_small : eps ^ 2 <= 1 / 2304.
Proof. generalize eps_between; nra. Qed.

Variable now : nat.
Hypothesis Hgiven : lemma_4_5_1_best.given now.

Let HP : INR P = 1 := proj1 Hgiven.

(** * What the caps say *)

Lemma period_short : period <= eps ^ 2 / 1600.
Proof.
  pose proof Hgiven as (_ & _ & _ & Hstart & _).
  via (Lambda * (eps ^ 2 * lambda_min / (1600 * Lambda * w_star_norm)) * w_star_norm / lambda_min);
    [unfold period; monotone | algebra].
Qed.

Lemma step_short : eta * period * (lambda_max / lambda_min) / w0_norm ^ 4 <= eps ^ 4 / 28800.
Proof.
  pose proof Hgiven as (_ & _ & _ & _ & Hcap & _).
  fold Lambda in Hcap; change lemma_4_5_1_best.epsilon_b with eps in Hcap.
  eapply Rle_trans.
  { do 3 (apply Rmult_le_compat_r; [sign|]).
    apply Hcap. }
  pose proof lambda_min_le_max.
  pose proof lambda_max_le_radius.
  via (eps ^ 4 / 28800 * (lambda_min * lambda_max / radius ^ 4)); [unfold period; algebra|].
  via (eps ^ 4 / 28800 * (radius ^ 2 * radius ^ 2 / radius ^ 4)); [monotone | algebra].
Qed.

Lemma h_small : h <= 1 / 1000.
Proof.
  assert (HLambda : Lambda ^ 2 = lambda_max ^ 3).
  { unfold Lambda.
    rewrite Rpower_three_halves by sign.
    rewrite <- (pow2_sqrt lambda_max) at 2 by sign; ring. }
  pose proof condition_between as [Hcondition _].
  pose proof w_star_long.
  via (h * (1 ^ 3 * (lambda_max / lambda_min / (lambda_max / lambda_min)) * 1)); [algebra|].
  via (h * ((lambda_max / lambda_min) ^ 3 * (lambda_max / lambda_min / (lambda_max / lambda_min))
            * (lambda_max * w_star_norm ^ 2))); [monotone|].
  via (h * (Lambda ^ 2 * lambda_max * w_star_norm ^ 2 / lambda_min ^ 3)); [rewrite HLambda; algebra|].
  via (eta * period * (lambda_max / lambda_min) / w0_norm ^ 4); [unfold h, period; algebra|].
  eapply Rle_trans; [apply step_short|].
  via ((1 / 48) ^ 4 / 28800); [monotone; apply eps_between | lra].
Qed.

(** * The invariant, at the time [c * period] *)

Definition gap (x : state) := w_norm x - align x / w_star_norm.

Record under_way (x : state) (c : R) : Prop := {
  way_time : (c - h) * eps ^ 2 <= 1 / 64;
  way_gamma : - (c * period) <= gamma x - 1 <= c * period;
  way_norm : w_norm x <= w0_norm * (1 + c * eps ^ 4 / 56000);
  way_side : 0 <= align x;
  way_gap : gap x <= w0_norm * exp (- (c / 4))
}.

Section OneState.

Variables (x : state) (c : R).
Context {Hx : regular x}.
Hypothesis Hway : under_way x c.

Lemma time_short : c * eps ^ 2 <= 1 / 63.
Proof.
  pose proof h_small.
  pose proof eps_squared_small.
  assert (h * eps ^ 2 <= 1 / 1000 * (1 / 2304)) by monotone.
  generalize (way_time _ _ Hway); lra.
Qed.

Lemma gamma_near_1 : - (1 / 100000) <= gamma x - 1 <= 1 / 100000.
Proof.
  assert (Hperiod : 0 < period) by sign.
  pose proof (way_gamma _ _ Hway) as Hgamma.
  assert (Hc : 0 <= c) by nra.
  generalize time_short (Rmult_le_compat_l _ _ _ Hc period_short); lra.
Qed.

Lemma norm_near_start : w_norm x - w0_norm <= 6 / 1000000000 * eps * w0_norm.
Proof.
  pose proof time_short.
  pose proof eps_between as [_ Hsmall].
  assert (0 <= (1 / 63 - c * eps ^ 2) * eps ^ 2 * w0_norm) by sign.
  assert (0 <= (1 / 48 - eps) * eps * w0_norm) by sign.
  assert (0 <= eps * w0_norm) by sign.
  generalize (way_norm _ _ Hway); lra.
Qed.

Lemma norm_nearly_fixed : w_norm x <= 1001 / 1000 * w0_norm.
Proof. generalize norm_near_start eps_between w0_norm_pos; nra. Qed.

Lemma gap_between : 0 <= gap x /\ gap x * w_norm x <= residual x ^ 2 <= 2 * gap x * w_norm x.
Proof.
  pose proof (pythagoras x) as Hpythagoras.
  pose proof (way_side _ _ Hway).
  replace (level x * w_star_norm) with (align x / w_star_norm) in Hpythagoras by (unfold level; algebra).
  assert (Hgap : 0 <= gap x).
  { enough (align x / w_star_norm <= w_norm x) by (unfold gap; lra).
    apply le_of_squares; [sign | generalize (pow2_ge_0 (residual x)); lra]. }
  assert (0 <= gap x * (align x / w_star_norm)) by sign.
  pose proof (pow2_ge_0 (gap x)).
  unfold gap in *; lra.
Qed.

Lemma gap_outside : ~ in_cone eps x -> eps ^ 2 * w0_norm <= 201 / 100 * gap x.
Proof.
  intros Houtside.
  destruct gap_between as (Hgap & _ & Hresidual).
  pose proof (regular_norm (x := x)).
  assert (Hfar : eps * w0_norm <= residual x).
  { apply Rnot_lt_le; intros Hnear%Rlt_le.
    apply Houtside; split; [assumption|].
    destruct (way_side _ _ Hway) as [Hside | Hzero]; [assumption | exfalso].
    assert (Hwhole : w_norm x <= residual x).
    { apply le_of_squares; [sign|].
      rewrite (pythagoras x).
      unfold level; rewrite <- Hzero; algebra. }
    generalize eps_between w0_norm_pos; nra. }
  assert ((eps * w0_norm) ^ 2 <= residual x ^ 2) by monotone.
  apply Rmult_le_reg_r with w0_norm; [sign|].
  assert (0 <= gap x * w0_norm) by sign.
  generalize (Rmult_le_compat_l _ _ _ Hgap norm_nearly_fixed); lra.
Qed.

Lemma G_near_1 : 999 / 1000 <= G x <= 1001 / 1000.
Proof. unfold G; rewrite HP; generalize gamma_near_1; lra. Qed.

Lemma norm_step : w_norm (next x) - w_norm x <= w0_norm * h * eps ^ 4 / 56000.
Proof.
  pose proof (regular_norm (x := x)) as Hnorm.
  destruct G_near_1 as [Hlow Hhigh].
  assert (Hgrowth : growth x <= 2 * w0_norm * (w0_norm * h * eps ^ 4 / 56000)).
  { eapply Rle_trans; [apply (growth_le_condition x)|].
    via ((eta * (1001 / 1000)) ^ 2 * lambda_max / (lambda_min * w0_norm ^ 2)); [monotone|].
    via ((1001 / 1000) ^ 2 * w0_norm ^ 2 * h * (eta * period * (lambda_max / lambda_min) / w0_norm ^ 4));
      [unfold h; algebra|].
    eapply Rle_trans; [apply Rmult_le_compat_l, step_short; sign|].
    assert (0 <= w0_norm ^ 2 * h * eps ^ 4) by sign.
    lra. }
  set (bound := _ / 56000) in *.
  enough (w_norm (next x) <= w_norm x + bound) by lra.
  apply le_of_squares; [sign|].
  assert (0 <= (w_norm x - w0_norm) * bound) by sign.
  generalize (pow2_ge_0 bound); unfold growth in Hgrowth; lra.
Qed.

Lemma gain_closes_gap : 255 / 1000 * h * gap x <= gain x / w_star_norm.
Proof.
  destruct gap_between as (Hgap & Hresidual & _).
  pose proof (pull_near_1 _ G_near_1).
  pose proof norm_nearly_fixed.
  assert (Hs : s x ^ 3 <= Lambda * w_norm x ^ 3).
  { unfold Lambda.
    rewrite Rpower_three_halves, <- Rpow_mult_distr by sign.
    apply pow_incr; split; [sign | apply le_of_squares; [sign|]].
    rewrite Rpow_mult_distr, pow2_sqrt by sign.
    apply (s_between x). }
  via (26 / 100 * h * gap x * w0_norm ^ 2 / (1001 / 1000 * w0_norm) ^ 2).
  { via (26 / 100 * (1000 / 1001) ^ 2 * h * gap x); [monotone | algebra]. }
  via (26 / 100 * h * gap x * w0_norm ^ 2 / w_norm x ^ 2); [monotone|].
  apply le_div_iff; [sign|].
  via (eta * (26 / 100) * (lambda_min * (gap x * w_norm x)) / (Lambda * w_norm x ^ 3));
    [unfold h, period; algebra|].
  eapply Rle_trans, (gain_ge_residual x); [|generalize G_near_1; lra].
  rewrite (Rmult_assoc eta (G x)).
  monotone.
Qed.

Lemma under_way_next : ~ in_cone eps x -> under_way (next x) (c + h).
Proof.
  intros Hfar%gap_outside.
  pose proof norm_step as Hnorm.
  pose proof gain_closes_gap as Hgain.
  destruct gap_between as [Hgap _].
  assert (Hh : 0 < h) by sign.
  split.
  - replace (c + h - h) with c by ring.
    apply logarithm_of_cone; [apply eps_between|].
    apply Rmult_le_reg_r with w0_norm; [sign | generalize (way_gap _ _ Hway); lra].
  - cbn [gamma next].
    rewrite (gamma_step_eq x), HP.
    replace ((c + h) * period) with (c * period + eta) by (unfold h; algebra).
    generalize (way_gamma _ _ Hway) (nu_bounds x) eta_pos; nra.
  - generalize (way_norm _ _ Hway); lra.
  - apply -> le_div_iff in Hgain; [|sign].
    assert (0 <= h * gap x * w_star_norm) by sign.
    generalize (way_side _ _ Hway); unfold gain in Hgain; lra.
  - replace (- ((c + h) / 4)) with (- (c / 4) + - (h / 4)) by lra.
    rewrite exp_plus, <- Rmult_assoc.
    via (gap x * (1 + - (h / 4))).
    + pose proof eps_squared_small.
      assert (0 <= h * (201 / 100 * gap x - eps ^ 2 * w0_norm)) by sign.
      assert (0 <= h * w0_norm * eps ^ 2 * (1 - eps ^ 2)) by sign.
      assert (0 <= h * gap x) by sign.
      unfold gap, gain in *; lra.
    + apply Rmult_le_compat; [lra | generalize h_small; lra | apply Hway | apply one_plus_le_exp].
Qed.

End OneState.

Lemma under_way_start : under_way (orbit 0) 0.
Proof.
  pose proof Hgiven as (_ & Hgamma & Hside%Rge_le & _).
  split; unfold gap; change (w_norm (orbit 0)) with w0_norm; try lra.
  - assert (0 <= h * eps ^ 2) by sign.
    lra.
  - cbn [orbit gamma]; lra.
  - replace (- (0 / 4)) with 0 by lra.
    rewrite exp_0.
    assert (0 <= align (orbit 0) / w_star_norm) by sign.
    lra.
Qed.

Lemma under_way_before k :
  never_before (fun k => in_cone eps (orbit k)) k -> under_way (orbit k) (h * INR k).
Proof.
  induction k as [|k IH].
  - rewrite Rmult_0_r.
    intros _; apply under_way_start.
  - intros [Hbefore%IH Houtside].
    rewrite S_INR, Rmult_plus_distr_l, Rmult_1_r.
    apply (under_way_next (orbit k) _ Hbefore Houtside).
Qed.

Lemma under_way_now : under_way (orbit now) (h * INR now).
Proof. apply under_way_before, Hgiven. Qed.

Lemma steps_few : INR now - 1 <= Lambda * w0_norm ^ 2 * w_star_norm / (64 * eta * eps ^ 2 * lambda_min).
Proof.
  via (1 / 64 / (h * eps ^ 2)); [|unfold h, period; algebra].
  apply le_div_iff; [sign|].
  generalize (way_time _ _ under_way_now); lra.
Qed.

End FirstPhase.

(** Gamma moves by at most the time that has passed. *)
Theorem lemma_4_5_1_best : lemma_4_5_1_best.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [exact I|].
  apply Rabs_le.
  generalize (gamma_near_1 t Hgiven _ _ (under_way_now t Hgiven)); lra.
Qed.

(** The cap on [eta] makes the growth of the norm a tiny multiple of the time. *)
Theorem lemma_4_5_2_best : lemma_4_5_2_best.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [autounfold with claims; in_domain|].
  eapply Rle_trans; [apply (norm_near_start t Hgiven _ _ (under_way_now t Hgiven))|].
  autounfold with claims; lra.
Qed.

(** Outside the cone the gap is at least [eps ^ 2 / 2] of the norm, and it falls by a factor [e] in four periods. *)
Theorem lemma_4_5_3_best : lemma_4_5_3_best.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [autounfold with claims; in_domain | apply (steps_few t Hgiven)].
Qed.
