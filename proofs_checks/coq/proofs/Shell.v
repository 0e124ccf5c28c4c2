(** Where the start lies on which the printed upper bound on the loss fails.

    It is a start whose mean margin is 0 at a late step. A mean margin that has been positive stays so, and one that is
    not very close to -1 soon becomes positive. So the start is close to [- w_star], but not as close as in OppositeStart.v. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Arrival RoundData EveryConstant OppositeStart.

Lemma half_exp_le y : 0 <= y <= 1 -> exp (y / 2) <= 1 + y.
Proof. generalize (exp_times_one_minus (y / 2)), (exp_pos (y / 2)); nra. Qed.

(** * The linear model, where Sigma is a multiple of the identity *)

Section Round.

Context {m : setting} {V : valid} {W : has_w_star}.

Variable lambda : R.
Hypothesis Hsigma : forall a b, sigma_dot a b = lambda * dot a b.
Hypothesis HP : INR P = 1.
Hypothesis Hgamma : gamma0 = 1.
Hypothesis Hstart : w0_norm <= 1.
Hypothesis Hstep : eta <= w0_norm ^ 4 / 16.

Lemma eigenvalues : lambda_min = lambda /\ lambda_max = lambda.
Proof. now apply round_spectrum. Qed.

Let Hlambda : 0 < lambda := eq_ind _ _ lambda_min_pos _ (proj1 eigenvalues).

Lemma step_le_square : eta <= w0_norm ^ 2 / 16 <= 1 / 16.
Proof.
  assert (w0_norm ^ 2 <= 1 ^ 2) by monotone.
  generalize (pow2_ge_0 w0_norm); nra.
Qed.

Section OneState.

Variable x : state.
Context {Hx : regular x}.

Lemma s_round : s x ^ 2 = lambda * w_norm x ^ 2.
Proof. unfold w_norm; now rewrite s_squared, norm_squared. Qed.

Lemma mu_round : mu x = lambda * align x / s x.
Proof.
  unfold align.
  rewrite <- Hsigma, sigma_dot_E.
  replace (E _) with (E (U x)); [rewrite E_U by assumption; algebra|].
  apply (L_ext E); intros j ->%w_star_margin.
  unfold U; ring.
Qed.

Lemma same_sign : 0 < mu x <-> 0 < align x.
Proof.
  rewrite mu_round.
  assert (0 < lambda / s x) by sign.
  replace (_ * _ / _) with (lambda / s x * align x) by lra.
  split; nra.
Qed.

(** The slopes are within [G |a|] of 1/2. *)
Lemma nu_ge_minus_G : 0 <= mu x -> 0 <= G x -> - G x <= nu x.
Proof.
  intros Hmu HG.
  via (1 / 2 * mu x - G x * Mean n (fun i => a x i * a x i)); [generalize (mean_a_squared x); nra|].
  unfold mu, nu.
  pointwise (Mean n); intros i _.
  rewrite slope_eq by assumption.
  destruct (B_mean_value 0 (G x * a x i)) as (c & _ & Hchord).
  rewrite B_0 in Hchord.
  replace (B (G x * a x i)) with (1 / 2 - B c * (1 - B c) * (G x * a x i)) by lra.
  assert (0 <= (3 / 4 + (B c - 1 / 2) ^ 2) * G x * a x i ^ 2) by sign; lra.
Qed.

End OneState.

Lemma stays_positive x {Hx : regular x} : 0 < mu x /\ 0 < G x -> 0 < mu (next x) /\ 0 < G (next x).
Proof.
  intros [Hmu HG].
  split.
  - assert (Hgain : 0 <= gain x) by (eapply Rle_trans, gain_sharp; sign).
    apply (same_sign (next x)).
    apply (same_sign x) in Hmu.
    unfold gain in Hgain; lra.
  - rewrite G_next, HP by assumption.
    assert (- G x <= nu x) by (apply nu_ge_minus_G; trivial; lra).
    assert (0 < eta <= 1 / 16) by (generalize eta_pos, step_le_square; lra).
    clear Hstep; nra.
Qed.

(** While the mean margin is not positive, the growth of the norm only raises it. *)
Lemma mu_rises x {Hx : regular x} : 0 <= G x -> mu (next x) <= 0 ->
  mu x + eta * (G x * B (G x)) * (1 - mu x ^ 2) / w_norm x ^ 2 <= mu (next x).
Proof.
  intros HG Hstill.
  assert (Hfar : 0 <= - align (next x)) by (generalize (same_sign (next x)); lra).
  assert (Hs : s x <= s (next x)).
  { apply le_of_squares; [sign|].
    rewrite (s_round x), (s_round (next x)).
    apply Rmult_le_compat_l; [sign|].
    generalize (growth_nonneg x); unfold growth; lra. }
  via (mu x + lambda * gain x / s x).
  - replace (w_norm x ^ 2) with (s x ^ 2 / lambda) by (rewrite s_round; algebra).
    apply Rplus_le_compat_l.
    via (lambda * (eta * G x * B (G x) * sigma_residual x ^ 2 / s x ^ 3) / s x).
    + rewrite sigma_residual_eq by assumption; algebra.
    + pose proof (gain_sharp x HG); monotone.
  - rewrite (mu_round x), (mu_round (next x)).
    assert (lambda * - align (next x) / s (next x) <= lambda * - align (next x) / s x) by monotone.
    unfold gain; lra.
Qed.

Lemma early_state t : eta * INR t <= 1 / 2 ->
  1 - 1 / 2 <= G (orbit t) <= 1 + 1 / 2 /\ w_norm (orbit t) ^ 2 <= 2 * w0_norm ^ 2.
Proof.
  intros Hearly.
  split.
  - generalize (G_moves_slowly t).
    rewrite HP, Hgamma; lra.
  - destruct eigenvalues as [Hmin Hmax].
    enough (INR t * stride ^ 2 <= w0_norm ^ 2) by (generalize (early_norm HP Hgamma ltac:(congruence) t); lra).
    via (4 * (eta * INR t) * eta / w0_norm ^ 2); [unfold stride; algebra|].
    via (4 * (1 / 2) * (w0_norm ^ 4 / 16) / w0_norm ^ 2); [monotone|].
    via (w0_norm ^ 2 / 8); [algebra | generalize (pow2_ge_0 w0_norm); lra].
Qed.

Lemma positive_for_ever early t :
  eta * INR early <= 1 / 2 -> (early <= t)%nat -> 0 < mu (orbit early) -> 0 < mu (orbit t).
Proof.
  intros [HG _]%early_state Hlater Hmu.
  enough (0 < mu (orbit t) /\ 0 < G (orbit t)) by lra.
  induction Hlater as [|t _ IH]; [lra | apply (stays_positive (orbit t) IH)].
Qed.

(** So [1 + mu] grows geometrically until [mu] is positive. *)
Lemma escape_rate t : eta * INR t <= 1 / 2 -> mu (orbit t) <= 0 ->
  (1 + mu (orbit 0)) * exp (eta * INR t / (72 * w0_norm ^ 2)) <= 1 + mu (orbit t).
Proof.
  pose proof eta_pos.
  induction t as [|t IH].
  { cbn [INR]; unfold Rdiv; rewrite Rmult_0_r, Rmult_0_l, exp_0; lra. }
  rewrite S_INR; intros Hearly Hstill.
  assert (Hnow : eta * INR t <= 1 / 2) by lra.
  assert (Hmu : mu (orbit t) <= 0) by (generalize (positive_for_ever t (S t) Hnow (le_S _ _ (le_n t))); lra).
  assert (Hrange : 0 <= 1 + mu (orbit t) <= 1 - mu (orbit t) ^ 2).
  { generalize (mu_squared_le (orbit t)); clear - Hmu; nra. }
  destruct (early_state t Hnow) as [HG Hnorm].
  assert (Hslope : 1 / 18 <= G (orbit t) * B (G (orbit t))).
  { eapply Rle_trans, (slope_near_start 1); [apply div_le_div; generalize exp_le_3, (exp_pos 1) | |]; lra. }
  set (q := eta / (36 * w0_norm ^ 2)).
  assert (Hq : 0 <= q <= 1) by (split; [sign | apply div_le_iff; [sign | generalize step_le_square; lra]]).
  replace (eta * (INR t + 1) / _) with (eta * INR t / (72 * w0_norm ^ 2) + q / 2) by (unfold q; algebra).
  rewrite exp_plus, <- Rmult_assoc.
  via ((1 + mu (orbit t)) * (1 + q)).
  { eapply Rle_trans; [apply Rmult_le_compat_r, IH; sign | apply Rmult_le_compat_l, half_exp_le; sign]. }
  via (1 + (mu (orbit t) + eta * (1 / 18) * (1 + mu (orbit t)) / (2 * w0_norm ^ 2))); [unfold q; algebra|].
  apply Rplus_le_compat_l.
  eapply Rle_trans, (mu_rises (orbit t)); [| lra | assumption].
  destruct Hrange; monotone.
Qed.

Variable late : nat.
Hypothesis Hlate : 1 / 2 <= eta * INR late.
Hypothesis Hzero : mu (orbit late) = 0.

Lemma slow_start_is_opposite : 1 + mu (orbit 0) <= exp (- (1 / (288 * w0_norm ^ 2))).
Proof.
  pose proof eta_pos as Heta.
  destruct (whole_number_near (1 / 4 / eta)) as [t Ht]; [sign|].
  assert (Htime : 1 / 4 <= eta * INR t <= 1 / 2).
  { assert (Hquarter : eta * (1 / 4 / eta) = 1 / 4) by algebra.
    generalize step_le_square; clear - Heta Ht Hquarter; nra. }
  assert (Hearlier : (t <= late)%nat) by (apply INR_le, Rmult_le_reg_l with eta; lra).
  assert (Hstill : mu (orbit t) <= 0) by (generalize (positive_for_ever t late (proj2 Htime) Hearlier); lra).
  via (exp (- (eta * INR t / (72 * w0_norm ^ 2)))).
  - rewrite exp_Ropp, <- (Rmult_1_l (/ _)).
    apply le_div_iff; [sign|].
    generalize (escape_rate t (proj2 Htime) Hstill); lra.
  - apply exp_le, Ropp_le_contravar.
    via (1 / 4 / (72 * w0_norm ^ 2)); [algebra | monotone].
Qed.

Lemma slow_start_points_away : align (orbit 0) < 0.
Proof.
  assert (Hsmall : exp (- (1 / (288 * w0_norm ^ 2))) < 1).
  { rewrite <- exp_0 at 2.
    apply exp_increasing, Ropp_lt_gt_0_contravar, Rlt_gt; sign. }
  apply Rnot_le_lt; intros Hside.
  assert (0 <= mu (orbit 0)) by (rewrite (mu_round (orbit 0)); sign).
  generalize slow_start_is_opposite; lra.
Qed.

Lemma slow_start_inside : residual (orbit 0) ^ 2 <= 2 * exp (- (1 / (288 * w0_norm ^ 2))) * w0_norm ^ 2.
Proof.
  via ((1 - mu (orbit 0) ^ 2) * w0_norm ^ 2).
  - apply Rmult_le_reg_l with lambda; [assumption|].
    generalize (sigma_residual_ge (orbit 0)).
    rewrite (sigma_residual_eq (orbit 0)), s_round, (proj1 eigenvalues).
    change (w_norm (orbit 0)) with w0_norm; lra.
  - apply Rmult_le_compat_r; [sign|].
    generalize slow_start_is_opposite, (pow2_ge_0 (1 + mu (orbit 0))); lra.
Qed.

(** Any closer, and the mean margin would be negative for ever. *)
Lemma slow_start_outside :
  thm_2_2_opposite_1.theta * - align (orbit 0) / w_star_norm < residual (orbit 0).
Proof.
  apply Rnot_le_lt; intros Hclose.
  pose proof eigenvalues as [Hmin Hmax].
  pose proof step_le_square as [Hcap Hsmall].
  assert (Hgiven : thm_2_2_opposite_1.given 0).
  { repeat split; [lra | rewrite HP; lra | apply slow_start_points_away | lra | rewrite HP; lra |].
    unfold thm_2_2_opposite_1.kappa.
    via (1 * w0_norm ^ 2 / 16); [lra|].
    via (lambda_max * w_star_norm ^ 2 * w0_norm ^ 2 / 16); [pose proof w_star_long; monotone|].
    rewrite Hmin, Hmax; algebra. }
  destruct (opposite_for_ever Hgiven late) as [Hside _].
  assert (0 < lambda * - align (orbit late) / s (orbit late)) by sign.
  generalize (mu_round (orbit late)); lra.
Qed.

End Round.

(** This is [EveryConstant.upper_bound_fails] for a small start and a small step size, with the place of the start.
    It points away from w*. Its angle to [- w_star] is exponentially small in [1 / w0_norm ^ 2],
    but above the [theta] within which both signs flip. *)
Theorem upper_bound_fails_in_the_shell :
  forall start_norm step_size K C : R, 0 < start_norm <= 1 -> 0 < step_size <= start_norm ^ 4 / 16 ->
  exists start : vector,
  let m := four_points start step_size in
  valid /\ has_w_star /\ w0_norm = start_norm /\
  align (orbit 0) < 0 /\
  residual (orbit 0) ^ 2 <= 2 * exp (- (1 / (288 * w0_norm ^ 2))) * w0_norm ^ 2 /\
  thm_2_2_opposite_1.theta * - align (orbit 0) / w_star_norm < residual (orbit 0) /\
  forall t0 : nat, eta * INR t0 <= K ->
  exists t : nat, (t0 <= t)%nat /\ C / (eta * (INR t - INR t0 + 1)) < loss (orbit t).
Proof.
  intros start_norm step_size K C [Hr Hshort] [Hstep Hsmall].
  destruct (slow_start_on_four_points _ _ (Rmax (1 / 2) (K + 2 * Rabs C)) Hr Hstep)
    as (start & t & V & W & Hnorm & Hlate & Hzero).
  exists start; intros m; fold m in V, W, Hnorm, Hlate, Hzero.
  do 3 (split; [assumption|]).
  assert (Hsigma : forall a b, sigma_dot a b = 1 / 2 * dot a b) by (intros; evaluate; field).
  pose proof (Rle_trans _ _ _ (Rmax_l _ _) Hlate).
  pose proof (Rle_trans _ _ _ (Rmax_r _ _) Hlate).
  rewrite <- Hnorm in Hshort, Hsmall.
  repeat split.
  - now apply (slow_start_points_away (1 / 2)) with t.
  - now apply (slow_start_inside (1 / 2)) with t.
  - now apply (slow_start_outside (1 / 2)) with t.
  - now apply (upper_bound_fails_at_mean_zero K C t).
Qed.
