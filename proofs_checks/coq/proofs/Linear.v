(** The corrected Lemmas 4.5 and 4.6 and Theorem 2.2.
    AnyStart.v and Settling.v prove the two phases for any number of patches. Here [P = 1]. *)

From BNVerify Require Import Statements.
From BNVerify Require Import LinearConstants AnyStart.

#[local] Hint Extern 0 (0 < eps) => apply eps_positive : signs.

Section SecondPhase.

Context {m : setting} {V : valid} {W : has_w_star}.

Variables t0 t : nat.

Definition tau := eta * (INR t - INR t0).

Definition after_warm_start := warm (orbit t0) /\ (t0 <= t)%nat.

Hypothesis Hgiven : after_warm_start.

Let HP : INR P = 1 := proj1 (proj1 Hgiven).

Lemma linear_settles : settles eps beta (orbit t0).
Proof.
  apply warm_settles; [apply Hgiven|].
  split; [apply Rle_refl | apply beta_below_rate].
Qed.

Let Hsettles := linear_settles.

Lemma second_phase : settling beta (orbit t0) (orbit t) tau.
Proof.
  replace tau with (eta * INR P ^ 2 * (INR t - INR t0)) by (unfold tau; rewrite HP; ring).
  apply (settling_for_ever eps); [apply Hsettles | apply Hgiven].
Qed.

Lemma tau_ge_0 : 0 <= tau.
Proof. apply second_phase. Qed.

Lemma exp_at_t0 : 1 <= exp (gamma (orbit t0)) <= 6.
Proof. apply exp_of_start, Hgiven. Qed.

Lemma gamma_rise_ge :
  ln (1 + tau * exp (- gamma (orbit t0)) / 2) <= gamma (orbit t) - gamma (orbit t0).
Proof.
  rewrite <- !(G_linear _ HP).
  eapply rise_between; eauto using second_phase.
Qed.

(** This holds as [exp gamma <= 6] at [t0]. *)
Lemma gamma_rise_ge_log : ln (1 + tau / 12) <= gamma (orbit t) - gamma (orbit t0).
Proof.
  pose proof tau_ge_0.
  eapply Rle_trans, gamma_rise_ge.
  apply ln_le; [lra|].
  assert (/ 6 <= exp (- gamma (orbit t0))).
  { rewrite exp_Ropp.
    apply Rinv_le_contravar; [sign | apply exp_at_t0]. }
  nra.
Qed.

Let clock := ln (1 + 8 / 9 * tau) / 16.

Lemma clock_below_rise : 0 <= clock <= G (orbit t) - G (orbit t0).
Proof.
  pose proof tau_ge_0.
  unfold clock; split.
  - enough (ln 1 <= ln (1 + 8 / 9 * tau)) by (rewrite ln_1 in *; lra).
    apply ln_le; lra.
  - rewrite !(G_linear _ HP).
    eapply Rle_trans, gamma_rise_ge_log.
    via (ln (1 + tau / 18)).
    + generalize (ln_of_multiple 16 (tau / 18)).
      replace (INR 16) with 16 by (cbn; ring).
      replace (16 * (tau / 18)) with (8 / 9 * tau) by field.
      lra.
    + apply ln_le; lra.
Qed.

Lemma residual_decays_at_t :
  residual (orbit t) <= eps * w0_norm * exp (- lemma_4_6_4_repaired.decay_r t0 t / 1024).
Proof.
  replace (- _ / 1024) with (- (beta / 4 * clock ^ 2)).
  - eapply residual_le_clock; eauto using second_phase, clock_below_rise, orbit_regular.
  - autounfold with claims; unfold beta, clock, tau; algebra.
Qed.

(** [D] is at most twice the condition number times the squared relative residual, and [2 / 48 ^ 2 = 1 / 1152]. *)
Lemma D_decays_at_t rate :
  rate = - (beta / 512 * ln (1 + 8 / 9 * tau) ^ 2) ->
  D (orbit t) <= lambda_max / (1152 * lambda_min) * exp rate.
Proof.
  intros ->.
  replace (beta / 512 * _) with (beta / 2 * clock ^ 2) by (unfold clock; field).
  eapply Rle_trans; [eapply D_le_clock; eauto using second_phase, clock_below_rise, orbit_regular|].
  apply Rmult_le_compat_r; [sign|].
  pose proof eps_le.
  via (2 * (1 / 48) ^ 2 * (lambda_max / lambda_min)); [monotone | algebra].
Qed.

Lemma each_loss_between i : (i < n)%nat ->
  1 / (40 * (tau + 1)) <= sample_loss (orbit t) i <= 12 / (tau + 1).
Proof.
  intros Hi.
  pose proof tau_ge_0.
  pose proof exp_at_t0.
  destruct (sample_loss_between _ _ _ Hsettles _ _ second_phase i Hi) as [Hlow Hhigh].
  rewrite (G_linear _ HP) in *.
  split.
  - eapply Rle_trans, Hlow.
    apply div_le_div; lra.
  - eapply Rle_trans; [apply Hhigh|].
    apply div_le_div; lra.
Qed.

Lemma norm_stays_near : lemma_4_6_2_repaired.check t0 t.
Proof.
  generalize (norm_stays _ _ _ Hsettles _ _ second_phase), (regular_norm (x := orbit t)).
  unfold eps; autounfold with claims; lra.
Qed.

(** [exp gamma] grows at a rate between 1/2 and 9/8, where the lemma allows 1/8 and 8. *)
Lemma gamma_grows : lemma_4_6_3_repaired.check t0 t.
Proof.
  pose proof tau_ge_0.
  autounfold with claims; fold tau.
  split.
  - eapply Rle_ge, Rle_trans, gamma_rise_ge.
    apply ln_le; [sign|].
    generalize (exp_pos (- gamma (orbit t0))); nra.
  - apply le_ln.
    destruct (exp_G_between _ _ _ _ second_phase) as [_ Hexp].
    rewrite !(G_linear _ HP) in Hexp.
    generalize (exp_pos (gamma (orbit t0))); lra.
Qed.

(** The invariant gives 1/16 in the place of 1/4. *)
Lemma margins_stay_uniform : lemma_4_6_5_repaired.check t0 t.
Proof.
  pose proof (is_settled _ _ _ Hsettles _ _ second_phase) as Hsettled.
  pose proof (settled_G _ Hsettled) as HG.
  autounfold with claims.
  rewrite <- (G_linear _ HP).
  apply -> le_div_iff; [|lra].
  apply Max_le; [apply n_nonzero | intros i Hi].
  apply <- le_div_iff; [|lra].
  replace (u (orbit t) i) with (u_patch (orbit t) i 0)
    by (unfold u; rewrite (INR_eq P 1 HP); cbn [Sum]; ring).
  eapply Rle_trans; [apply (margin_near_uniform _ Hsettled i 0 Hi P_nonzero)|].
  monotone.
Qed.

End SecondPhase.

(** * Lemma 4.5 *)

Lemma first_phase {m : setting} {V : valid} {W : has_w_star} t :
  lemma_4_5_1_repaired.given t ->
  1 / 2 <= gamma (orbit t) <= 3 / 2 /\ w_norm (orbit t) <= (1 + eps / 2) * w0_norm /\
  INR t <= lemma_4_5_3_repaired.T0_r.
Proof.
  intros (? & ? & ? & ? & ? & Hnever).
  apply linear_arrival, Hnever.
  repeat split; assumption.
Qed.

Theorem lemma_4_5_1_repaired : lemma_4_5_1_repaired.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [exact I | apply (first_phase t Hgiven)].
Qed.

Theorem lemma_4_5_2_repaired : lemma_4_5_2_repaired.claim.
Proof.
  intros m t V W _ Hgiven.
  destruct (first_phase t Hgiven) as (_ & Hnorm & _).
  pose proof (regular_norm (x := orbit t)).
  unfold eps in Hnorm.
  to_the_check; lra.
Qed.

Theorem lemma_4_5_3_repaired : lemma_4_5_3_repaired.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [autounfold with claims; in_domain | apply (first_phase t Hgiven)].
Qed.

(** * Lemma 4.6 *)

(** As in the paper, [t0] is any time at which the hypotheses hold. They are [warm], of LinearConstants.v, and the
    conclusions are the checks of the eight claims. A claim can name only a first time, so each is a case of this. *)
Theorem lemma_4_6_from_any_t0 {m : setting} {V : valid} {W : has_w_star} t0 t :
  warm (orbit t0) -> (t0 <= t)%nat ->
  lemma_4_6_1_repaired.check t0 t /\
  lemma_4_6_2_repaired.check t0 t /\
  lemma_4_6_3_repaired.check t0 t /\
  lemma_4_6_4_repaired.check t0 t /\
  lemma_4_6_5_repaired.check t0 t /\
  lemma_4_6_6a_repaired.check t0 t /\
  lemma_4_6_6b_repaired.check t0 t /\
  lemma_4_6_6c_repaired.check t0 t.
Proof.
  intros Hwarm Hlater.
  pose proof (conj Hwarm Hlater) as Hgiven.
  repeat match goal with |- _ /\ _ => split end.
  - apply (residual_falls _ _ _ (linear_settles t0 t Hgiven) _ _ (second_phase t0 t Hgiven)).
  - apply (norm_stays_near t0 t Hgiven).
  - apply (gamma_grows t0 t Hgiven).
  - apply (residual_decays_at_t t0 t Hgiven).
  - apply (margins_stay_uniform t0 t Hgiven).
  - apply Min_ge; [apply n_nonzero | apply (each_loss_between t0 t Hgiven)].
  - apply Max_le; [apply n_nonzero | apply (each_loss_between t0 t Hgiven)].
  - apply (D_decays_at_t t0 t Hgiven).
    autounfold with claims; unfold beta, tau; algebra.
Qed.

Lemma first_time_is_warm {m : setting} t0 t : lemma_4_6_1_repaired.given t0 t -> after_warm_start t0 t.
Proof.
  intros (? & [[? ?] _] & ? & ? & ? & ? & ? & ?).
  repeat split; assumption.
Qed.

(** Proves that the check is in its domain, and leaves the check. *)
Ltac after_t0 t0 t Hgiven :=
  pose proof (tau_ge_0 t0 t Hgiven) as Htau;
  unfold tau in Htau;
  split; [autounfold with claims; in_domain|].

Ltac at_the_first_t0 :=
  intros m t0 t V W _ Hgiven%first_time_is_warm;
  after_t0 t0 t Hgiven;
  destruct (lemma_4_6_from_any_t0 t0 t (proj1 Hgiven) (proj2 Hgiven)) as (? & ? & ? & ? & ? & ? & ? & ?);
  match goal with H : ?check |- ?check => exact H end.

Theorem lemma_4_6_1_repaired : lemma_4_6_1_repaired.claim.
Proof. at_the_first_t0. Qed.

Theorem lemma_4_6_2_repaired : lemma_4_6_2_repaired.claim.
Proof. at_the_first_t0. Qed.

Theorem lemma_4_6_3_repaired : lemma_4_6_3_repaired.claim.
Proof. at_the_first_t0. Qed.

Theorem lemma_4_6_4_repaired : lemma_4_6_4_repaired.claim.
Proof. at_the_first_t0. Qed.

Theorem lemma_4_6_5_repaired : lemma_4_6_5_repaired.claim.
Proof. at_the_first_t0. Qed.

Theorem lemma_4_6_6a_repaired : lemma_4_6_6a_repaired.claim.
Proof. at_the_first_t0. Qed.

Theorem lemma_4_6_6b_repaired : lemma_4_6_6b_repaired.claim.
Proof. at_the_first_t0. Qed.

Theorem lemma_4_6_6c_repaired : lemma_4_6_6c_repaired.claim.
Proof. at_the_first_t0. Qed.

(** * Theorem 2.2 *)

Section Chain.

Context {m : setting} {V : valid} {W : has_w_star}.

(** The theorem's epsilon has no minimum, but under its cap on [w0] it is that of the lemmas. *)
Lemma same_epsilon : w0_norm <= largest_start -> thm_2_2_arrival.epsilon_r = eps.
Proof. intros H; now rewrite (eps_of_short_start H). Qed.

Lemma theorem_arrives t : thm_2_2_arrival.given t -> lemma_4_5_1_repaired.given t.
Proof.
  unfold thm_2_2_arrival.given, thm_2_2_arrival.t0_r_condition, thm_2_2_arrival.delta_r.
  intros (? & ? & ? & Hw0 & ? & _ & ?).
  rewrite (same_epsilon Hw0) in *.
  repeat split; assumption.
Qed.

(** The conclusions of Lemma 4.5 at [t0] are the hypotheses of Lemma 4.6. *)
Lemma phases_chain t0 t : thm_2_2_1_repaired.given t0 t -> after_warm_start t0 t.
Proof.
  intros (HP & ? & ? & Hw0 & Heta & ? & [[Hresidual ?] ?] & ?).
  destruct (first_phase t0) as ([? ?] & ? & _); [apply theorem_arrives; repeat split; assumption|].
  change thm_2_2_1_repaired.epsilon_r with thm_2_2_arrival.epsilon_r in Heta, Hresidual.
  rewrite (same_epsilon Hw0) in Heta, Hresidual.
  pose proof (eta_le_eighth HP Hw0 Heta).
  repeat split; assumption.
Qed.

End Chain.

Theorem thm_2_2_arrival : thm_2_2_arrival.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [autounfold with claims; in_domain|].
  eapply Rle_trans; [apply (first_phase t (theorem_arrives t Hgiven))|].
  pose proof largest_start_pos.
  via (1 + duration / eta).
  - unfold duration, lemma_4_5_3_repaired.T0_r.
    change lemma_4_5_3_repaired.epsilon_r with eps.
    algebra.
  - rewrite duration_eq by apply Hgiven.
    unfold thm_2_2_arrival.T0_r.
    change thm_2_2_arrival.M with largest_start.
    algebra.
Qed.

Theorem thm_2_2_1_repaired : thm_2_2_1_repaired.claim.
Proof.
  intros m t0 t V W _ Hgiven%phases_chain.
  after_t0 t0 t Hgiven.
  unfold thm_2_2_1_repaired.check, loss.
  pointwise (Mean n).
  apply (each_loss_between t0 t Hgiven).
Qed.

Theorem thm_2_2_2_repaired : thm_2_2_2_repaired.claim.
Proof.
  intros m t0 t V W _ Hgiven%phases_chain.
  after_t0 t0 t Hgiven.
  unfold thm_2_2_2_repaired.check, loss.
  pointwise (Mean n).
  apply (each_loss_between t0 t Hgiven).
Qed.

Theorem thm_2_2_3_repaired : thm_2_2_3_repaired.claim.
Proof.
  intros m t0 t V W _ Hgiven%phases_chain.
  after_t0 t0 t Hgiven.
  autounfold with claims.
  replace (lambda_max / lambda_min / 1152) with (lambda_max / (1152 * lambda_min)) by algebra.
  apply (D_decays_at_t t0 t Hgiven).
  unfold beta, tau; algebra.
Qed.

(** A claim about [t0] is silent if that time never comes. Under the caps of Lemma 4.5, it comes. *)
Theorem linear_t0_exists :
  forall m : setting, valid -> has_w_star -> lemma_4_5_1_repaired.given 0 ->
  exists t0, first_time lemma_4_5_1_repaired.t0_r_condition t0 /\ first_time thm_2_2_1_repaired.t0_r_condition t0.
Proof.
  intros m V W (? & ? & ? & Hw0 & ? & _).
  destruct (first_time_by lemma_4_5_1_repaired.t0_r_condition lemma_4_5_3_repaired.T0_r) as [t0 Ht0].
  - autounfold with claims; sign.
  - intros t Hnever.
    apply first_phase; repeat split; assumption.
  - exists t0; split; [assumption|].
    unfold thm_2_2_1_repaired.t0_r_condition.
    change thm_2_2_1_repaired.epsilon_r with thm_2_2_arrival.epsilon_r.
    now rewrite (same_epsilon Hw0).
Qed.
