(** For the linear model, [D] falls like [exp (- c (ln t) ^ 3)], from above and from below.

    TrueRate.v bounds the residual through the cube of gamma. Here gamma is replaced by the logarithm of the time,
    and the residual by [D]. *)

From BNVerify Require Import Statements.
From BNVerify Require Import LinearConstants AnyStart TrueRate Linear.

#[local] Hint Extern 0 (0 < eps) => apply eps_positive : signs.

Lemma ln_nonneg y : 1 <= y -> 0 <= ln y.
Proof.
  intros Hy.
  rewrite <- ln_1.
  apply ln_le; lra.
Qed.

(** [3 G ^ 2 + 2 G ^ 3] rises by no more than this, if [G] starts from [g] and rises by [x]. *)
Lemma cubic_rise_le g x :
  0 <= g <= 3 / 2 -> 0 <= x -> 3 * ((g + x) ^ 2 - g ^ 2) + 2 * ((g + x) ^ 3 - g ^ 3) <= 2 * (2 + x) ^ 3 - 16.
Proof.
  intros Hg Hx.
  assert (0 <= (3 / 2 - g) * x ^ 2) by sign.
  assert (0 <= (3 / 2 - g) * (5 / 2 + g) * x) by sign.
  lra.
Qed.

Section Rate.

Context {m : setting} {V : valid} {W : has_w_star}.

Let kappa := lambda_max / lambda_min.

Lemma D_ge_residual x {Hx : regular x} : w_norm x <= 2 * w0_norm -> residual x ^ 2 / (2 * kappa * w0_norm ^ 2) <= D x.
Proof.
  intros Hnorm.
  pose proof (sigma_residual_ge x).
  assert (s x ^ 2 <= lambda_max * (2 * w0_norm) ^ 2) by (eapply Rle_trans; [now apply s_between | monotone]).
  rewrite D_eq_sigma_residual by assumption.
  via (2 * (lambda_min * residual x ^ 2) / (lambda_max * (2 * w0_norm) ^ 2)); [unfold kappa; algebra | monotone].
Qed.

(** For a short start, this factor covers what is lost in going from [D] to the residual and back. *)
Lemma conversion_is_cheap : w0_norm <= largest_start -> exp (- (16 * kappa / w0_norm ^ 2)) <= / (4 * kappa ^ 2).
Proof.
  intros Hshort.
  assert (Hkappa : 0 < kappa) by sign.
  assert (w0_norm ^ 2 <= 1).
  { assert (lambda_min / lambda_max <= 1) by (apply div_le_iff; [sign | generalize lambda_min_le_max; lra]).
    via (largest_start ^ 2); [monotone | generalize largest_start_small; lra]. }
  rewrite exp_Ropp.
  apply Rinv_le_contravar; [sign|].
  via (exp (2 * kappa + 2 * kappa)).
  - rewrite exp_plus.
    generalize (one_plus_le_exp (2 * kappa)); nra.
  - apply exp_le, le_div_iff; [sign | nra].
Qed.

Variables t0 t : nat.
Hypothesis Hgiven : after_warm_start t0 t.

Let HP : INR P = 1 := proj1 (proj1 Hgiven).
Let Htau : 0 <= tau t0 t := tau_ge_0 t0 t Hgiven.
Let rate := lambda_min * w_star_norm ^ 2 / w0_norm ^ 2.

Lemma residual_le_cube :
  residual (orbit t) ^ 2 <= (eps * w0_norm) ^ 2 * exp (- (rate / 7 * ln (1 + tau t0 t / 12) ^ 3)).
Proof.
  assert (Hsettles : settles eps rate (orbit t0)).
  { apply warm_settles; [apply Hgiven|].
    split; [apply beta_below_rate | apply Rle_refl]. }
  pose proof (start_residual _ _ _ Hsettles).
  eapply Rle_trans; [apply (residual_at_most _ _ _ Hsettles t (INR_eq P 1 HP)), Hgiven|].
  apply Rmult_le_compat; [sign | sign | monotone |].
  apply exp_le, Ropp_le_contravar.
  rewrite !(G_linear _ HP).
  pose proof (gamma_rise_ge_log t0 t Hgiven).
  assert (0 <= ln (1 + tau t0 t / 12)) by (apply ln_nonneg; lra).
  assert (1 / 2 <= gamma (orbit t0)) by apply Hgiven.
  set (g0 := gamma (orbit t0)) in *.
  set (g := gamma (orbit t)) in *.
  via (rate / 7 * (g - g0) ^ 3); [monotone|].
  assert (0 <= rate * (g - g0) * ((g + g0) / 2 + 3 / 7 * g * g0)) by sign.
  lra.
Qed.

Lemma gamma_rise_le_log : gamma (orbit t) - gamma (orbit t0) <= ln (1 + tau t0 t).
Proof.
  destruct (rise_between _ _ _ _ (second_phase t0 t Hgiven)) as [_ Hrise].
  rewrite !(G_linear _ HP) in Hrise.
  eapply Rle_trans; [apply Hrise|].
  apply ln_le; [sign|].
  assert (1 / 2 <= gamma (orbit t0)) by apply Hgiven.
  assert (exp (- gamma (orbit t0)) <= 2 / 3).
  { generalize (exp_times_one_minus (- gamma (orbit t0))), (exp_pos (- gamma (orbit t0))); nra. }
  nra.
Qed.

Lemma residual_ge_cube :
  residual (orbit t0) ^ 2 * exp (- (kappa / w0_norm ^ 2 * (2 * (2 + ln (1 + tau t0 t)) ^ 3 - 16))) <=
  residual (orbit t) ^ 2.
Proof.
  eapply Rle_trans, (residual_at_least _ _ _ (linear_settles t0 t Hgiven)), Hgiven.
  rewrite !(G_linear _ HP), HP, pow1, Rmult_1_l.
  apply Rmult_le_compat_l, exp_le, Ropp_le_contravar, Rmult_le_compat_l; [sign | sign |].
  pose proof gamma_rise_le_log.
  assert (1 / 2 <= gamma (orbit t0) <= 3 / 2) by apply Hgiven.
  set (rise := gamma (orbit t) - gamma (orbit t0)) in *.
  assert (0 <= rise) by (eapply Rle_trans, (gamma_rise_ge_log t0 t Hgiven); apply ln_nonneg; lra).
  replace (gamma (orbit t)) with (gamma (orbit t0) + rise) by (unfold rise; ring).
  eapply Rle_trans; [apply cubic_rise_le; lra|].
  apply Rplus_le_compat_r; monotone.
Qed.

End Rate.

(** [D] is at most twice the condition number times the squared relative residual, which is at most [1 / 48 ^ 2] at [t0]. *)
Theorem thm_2_2_rate_upper : thm_2_2_rate_upper.claim.
Proof.
  intros m t0 t V W _ Hgiven%phases_chain.
  after_t0 t0 t Hgiven.
  pose proof (residual_le_cube t0 t Hgiven) as Hresidual.
  pose proof eps_le.
  autounfold with claims; fold (tau t0 t).
  set (decay := exp (- (_ / 7 * _))) in Hresidual.
  replace (exp _) with decay by (unfold decay; f_equal; algebra).
  eapply Rle_trans; [apply D_le_residual; exact _|].
  via (2 * (lambda_max * ((eps * w0_norm) ^ 2 * decay)) / (lambda_min * w0_norm ^ 2)); [monotone|].
  via (2 * (lambda_max * ((1 / 48 * w0_norm) ^ 2 * decay)) / (lambda_min * w0_norm ^ 2)); [monotone | algebra].
Qed.

(** [D] bounds the residual from below at [t0], and the residual bounds [D] from below at [t]. *)
Theorem thm_2_2_rate_lower : thm_2_2_rate_lower.claim.
Proof.
  intros m t0 t V W _ Hcaps.
  pose proof (phases_chain t0 t Hcaps) as Hgiven.
  after_t0 t0 t Hgiven.
  assert (Hshort : w0_norm <= largest_start) by apply Hcaps.
  pose proof (conversion_is_cheap Hshort) as Hcheap.
  pose proof (residual_ge_cube t0 t Hgiven) as Hresidual.
  pose proof (D_le_residual (orbit t0)) as Hstart.
  assert (0 <= D (orbit t0)) by (rewrite D_eq_sigma_residual by exact _; sign).
  autounfold with claims; fold (tau t0 t).
  set (kappa := lambda_max / lambda_min) in *.
  set (decay := exp (- (kappa / _ * _))) in Hresidual.
  replace (exp _) with (exp (- (16 * kappa / w0_norm ^ 2)) * decay)
    by (unfold decay; rewrite <- exp_plus; f_equal; algebra).
  apply Rle_ge.
  via (2 * (lambda_max * residual (orbit t0) ^ 2) / (lambda_min * w0_norm ^ 2) * (/ (4 * kappa ^ 2) * decay));
    [monotone|].
  via (residual (orbit t0) ^ 2 * decay / (2 * kappa * w0_norm ^ 2)); [unfold kappa; algebra|].
  via (residual (orbit t) ^ 2 / (2 * kappa * w0_norm ^ 2)); [monotone|].
  apply D_ge_residual; [exact _|].
  eapply Rle_trans; [apply (norm_stays _ _ _ (linear_settles t0 t Hgiven) _ _ (second_phase t0 t Hgiven))|].
  pose proof eps_le.
  apply Rmult_le_compat_r; sign.
Qed.
