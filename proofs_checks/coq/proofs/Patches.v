(** The corrected Theorem 3.2. Its constants meet the conditions of PolynomialCaps.v and Settling.v. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims Arrival Settling AnyStart PolynomialCaps.

Section Phases.

Context {m : setting} {V : valid} {W : has_w_star}.

Definition beta := thm_3_2_3_repaired.beta.
Definition eps := thm_3_2_arrival_1.epsilon_p.
Let M := thm_3_2_arrival_1.M_p.
Let kappa := lambda_max / lambda_min.

Lemma constants_positive : 0 < beta /\ 0 < eps.
Proof. unfold beta, eps; autounfold with claims; sign. Qed.

Let Hbeta : 0 < beta := proj1 constants_positive.
Let Heps : 0 < eps := proj2 constants_positive.

Let HM : 0 < M.
Proof. unfold M; autounfold with claims; sign. Qed.

Lemma cone_width : eps * (radius * w_star_norm) * (INR P + 1 / 2) = 1 / 20.
Proof.
  pose proof P_ge_1.
  unfold eps; autounfold with claims; algebra.
Qed.

Lemma cone_width_le : 0 < eps * (radius * w_star_norm) <= 1 / 30.
Proof.
  assert (0 < eps * (radius * w_star_norm)) by sign.
  generalize cone_width, P_ge_1; nra.
Qed.

Lemma eps_le : eps <= 1 / 30.
Proof. generalize cone_width_le, radius_times_w_star_norm; nra. Qed.

Lemma M_squared :
  M ^ 2 = eps ^ 2 * lambda_min / (400 * (INR P + 3 / 2) ^ 2 * INR P * (Rpower lambda_max (3 / 2) * w_star_norm)).
Proof.
  pose proof P_ge_1.
  unfold M, thm_3_2_arrival_1.M_p, Rdiv at 1; fold eps.
  rewrite !Rpow_mult_distr, pow2_sqrt by sign.
  algebra.
Qed.

Lemma M_small : INR P ^ 2 * M ^ 2 <= eps ^ 2 / (400 * kappa).
Proof.
  pose proof P_ge_1.
  pose proof three_halves_ge.
  assert (INR P <= (INR P + 3 / 2) ^ 2) by (generalize (pow2_ge_0 (INR P)); lra).
  rewrite M_squared.
  via (INR P ^ 2 * (eps ^ 2 * lambda_min / (400 * INR P * INR P * lambda_max))); [monotone | unfold kappa; algebra].
Qed.

Lemma M_below_eps : INR P ^ 2 * M ^ 2 <= eps ^ 2 / 400.
Proof.
  destruct condition_between as [Hkappa _].
  eapply Rle_trans; [apply M_small|].
  apply div_le_div; unfold kappa; sign.
Qed.

Lemma fare_eq : fare eps = 441 / 4000 * (w0_norm ^ 2 / M ^ 2).
Proof.
  pose proof P_ge_1.
  rewrite M_squared, Rpower_three_halves by sign.
  unfold fare, price, K.
  rewrite <- (pow2_sqrt lambda_max) at 1 by sign.
  algebra.
Qed.

Section Caps.

Hypothesis Hw0 : w0_norm <= M.
Hypothesis Heta : eta <= eps * M ^ 2 * w0_norm ^ 2 / (2 * kappa).

Lemma fare_is_small : 9 * fare eps <= 1.
Proof.
  assert (w0_norm ^ 2 / M ^ 2 <= 1) by (apply div_le_iff; [sign | rewrite Rmult_1_l; monotone]).
  rewrite fare_eq; lra.
Qed.

Lemma step_below_fare : eta * INR P ^ 2 <= eps ^ 2 * fare eps / 15.
Proof.
  pose proof eps_le.
  pose proof M_below_eps.
  destruct condition_between as [Hkappa _].
  assert (M ^ 2 <= 1).
  { assert (1 ^ 2 * M ^ 2 <= INR P ^ 2 * M ^ 2) by (pose proof P_ge_1; monotone).
    assert (eps ^ 2 <= 1 ^ 2) by monotone.
    lra. }
  via (eps * M ^ 2 * w0_norm ^ 2 / (2 * kappa) * INR P ^ 2); [monotone|].
  via (eps * M ^ 2 * (INR P ^ 2 * M ^ 2) * (w0_norm ^ 2 / M ^ 2) / (2 * kappa)); [algebra|].
  via (1 * 1 * (eps ^ 2 / 400) * (w0_norm ^ 2 / M ^ 2) / (2 * 1)); [unfold kappa; monotone|].
  assert (0 <= eps ^ 2 * (w0_norm ^ 2 / M ^ 2)) by sign.
  rewrite fare_eq; lra.
Qed.

Lemma step_short_for_settling : eta * INR P ^ 2 <= 1 / 8.
Proof.
  pose proof eps_le.
  pose proof fare_is_small.
  assert (0 < fare eps) by (rewrite fare_eq; sign).
  eapply Rle_trans; [apply step_below_fare|].
  via (1 ^ 2 * fare eps / 15); [monotone | lra].
Qed.

Lemma strain_is_small : 9 / 2 * fare eps * strain <= eps * w0_norm ^ 2.
Proof.
  set (cost := 9 / 2 * (441 / 4000) * (9 / 4) * kappa / M ^ 2).
  via (cost * eta); [rewrite fare_eq; unfold strain, cost, kappa; algebra|].
  eapply Rle_trans; [apply Rmult_le_compat_l, Heta; sign|].
  via (9 / 4 * (441 / 4000) * (9 / 4) * (eps * w0_norm ^ 2)); [unfold cost; algebra|].
  assert (0 <= eps * w0_norm ^ 2) by sign.
  lra.
Qed.

Lemma cone_below_beta : 800 * (eps * (radius * w_star_norm)) ^ 2 <= beta.
Proof.
  pose proof cone_width_le.
  pose proof eps_le.
  via (800 * (1 / 30) ^ 2); [monotone|].
  apply le_div_iff; [sign|].
  via (1 * (INR P ^ 2 * M ^ 2)); [monotone|].
  rewrite Rmult_1_l.
  eapply Rle_trans; [apply M_small|].
  assert (eps ^ 2 <= lambda_max * w_star_norm ^ 2) by (via (1 ^ 2); [monotone | generalize w_star_long; lra]).
  via (lambda_max * w_star_norm ^ 2 / (1 * kappa)); [monotone | unfold kappa; algebra].
Qed.

End Caps.

Lemma T0_is_enough : 9 / 4 * fare eps / INR P ^ 2 + 2 * least_duration eps <= eta * thm_3_2_arrival_3.T0_p.
Proof.
  pose proof P_ge_1.
  set (unit := w0_norm ^ 2 / (INR P ^ 2 * M ^ 2)).
  set (slow := exp (INR P) / (INR P + 3 / 2) ^ 2).
  via (9 / 4 * 441 / 4000 * unit + 20 / 400 * (slow * unit)).
  { rewrite fare_eq; unfold least_duration, unit, slow.
    rewrite M_squared; algebra. }
  via (unit / 4 + slow * unit / 20).
  { assert (0 <= unit) by sign.
    lra. }
  unfold thm_3_2_arrival_3.T0_p, unit, slow.
  change thm_3_2_arrival_3.M_p with M.
  algebra.
Qed.

Lemma first_phase t :
  thm_3_2_arrival_1.given t -> near_start eps (orbit t) /\ INR t <= thm_3_2_arrival_3.T0_p.
Proof.
  intros (Hgamma & Hstart & Hw0 & Heta & Hnever).
  destruct (polynomial_arrival eps (conj Heps eps_le) (proj2 cone_width_le) (step_below_fare Heta) Hgamma Hstart
              (fare_is_small Hw0) (strain_is_small Heta) t Hnever) as [Hnear Htime].
  split; [assumption|].
  apply Rmult_le_reg_l with eta; [sign|].
  eapply Rle_trans; [apply Htime | apply T0_is_enough].
Qed.

Variables t0 t : nat.
Hypothesis Hgiven : thm_3_2_1_repaired.given t0 t.

Lemma patches_settle : settles eps beta (orbit t0).
Proof.
  destruct Hgiven as (? & ? & Hw0 & Heta & ? & [[Hresidual Hside] ?] & _).
  destruct (first_phase t0) as [[HG Hnorm] _]; [repeat split; assumption|].
  pose proof cone_width_le.
  split; trivial; try lra.
  - apply Rle_refl.
  - rewrite <- cone_width.
    apply Rmult_le_compat_l; lra.
  - apply (cone_below_beta Hw0).
  - apply (step_short_for_settling Hw0 Heta).
  - generalize P_ge_1; lra.
Qed.

Lemma second_phase : settling beta (orbit t0) (orbit t) (eta * INR P ^ 2 * (INR t - INR t0)).
Proof. apply (settling_for_ever eps _ _ _ patches_settle), Hgiven. Qed.

End Phases.

(** * The first phase *)

Theorem thm_3_2_arrival_1 : thm_3_2_arrival_1.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [exact I | apply (first_phase t Hgiven)].
Qed.

Theorem thm_3_2_arrival_2 : thm_3_2_arrival_2.claim.
Proof.
  intros m t V W _ Hgiven.
  destruct (first_phase t Hgiven) as [[_ Hnorm] _].
  pose proof (regular_norm (x := orbit t)).
  unfold eps in Hnorm.
  to_the_check; lra.
Qed.

Theorem thm_3_2_arrival_3 : thm_3_2_arrival_3.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [autounfold with claims; in_domain | apply (first_phase t Hgiven)].
Qed.

(** * The second phase *)

Ltac second_phase t0 t Hgiven :=
  pose proof (patches_settle t0 t Hgiven) as Hsettles;
  pose proof (second_phase t0 t Hgiven) as Hsettling;
  pose proof (tau_nonneg _ _ _ _ Hsettling) as Htau;
  split; [autounfold with claims; in_domain|].

Theorem thm_3_2_settling_1 : thm_3_2_settling_1.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  second_phase t0 t Hgiven.
  split; [apply (residual_falls _ _ _ Hsettles _ _ Hsettling)|].
  generalize (norm_stays _ _ _ Hsettles _ _ Hsettling), (regular_norm (x := orbit t)).
  unfold eps; autounfold with claims; lra.
Qed.

(** The invariant gives 9/8 in the place of 1.15. *)
Theorem thm_3_2_settling_2 : thm_3_2_settling_2.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  second_phase t0 t Hgiven.
  destruct (rise_between _ _ _ _ Hsettling) as [Hlow Hhigh].
  autounfold with claims; unfold G in *.
  rewrite Rmult_minus_distr_l.
  split; [lra|].
  eapply Rle_trans; [apply Hhigh|].
  apply ln_le; [sign|].
  generalize (exp_pos (- (INR P * gamma (orbit t0)))); nra.
Qed.

Theorem thm_3_2_settling_3 : thm_3_2_settling_3.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  second_phase t0 t Hgiven.
  eapply Rle_trans; [apply (residual_le _ _ _ _ Hsettling)|].
  apply Req_le; do 2 f_equal.
  unfold beta, G; autounfold with claims; algebra.
Qed.

Theorem thm_3_2_settling_4 : thm_3_2_settling_4.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  second_phase t0 t Hgiven.
  pose proof (is_settled _ _ _ Hsettles _ _ Hsettling) as Hsettled.
  pose proof (settled_G _ Hsettled) as HG.
  autounfold with claims.
  rewrite Rmult_assoc; fold (G (orbit t)).
  apply -> le_div_iff; [|lra].
  apply Max_le; [apply n_nonzero | intros i Hi].
  apply Max_le; [apply P_nonzero | intros p Hp].
  apply <- le_div_iff; [|lra].
  now apply (margin_near_uniform _ Hsettled).
Qed.

(** Each output is within 1/9 of [G], and [exp G] grows linearly. *)
Theorem thm_3_2_1_repaired : thm_3_2_1_repaired.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  second_phase t0 t Hgiven.
  apply Min_ge; [apply n_nonzero | apply (sample_loss_between _ _ _ Hsettles _ _ Hsettling)].
Qed.

Theorem thm_3_2_2_repaired : thm_3_2_2_repaired.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  second_phase t0 t Hgiven.
  apply Max_le; [apply n_nonzero | apply (sample_loss_between _ _ _ Hsettles _ _ Hsettling)].
Qed.

(** The decay of the residual, with the least rise of [G] put in, and [2 / 30 ^ 2 <= 1 / 400]. *)
Theorem thm_3_2_3_repaired : thm_3_2_3_repaired.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  second_phase t0 t Hgiven.
  destruct (rise_between _ _ _ _ Hsettling) as [Hrise _].
  eapply Rle_trans.
  - apply (D_le_clock _ _ _ Hsettles _ _ Hsettling); split; [|apply Hrise].
    rewrite <- ln_1 at 1.
    apply ln_le; [lra|].
    generalize (exp_pos (- G (orbit t0))); nra.
  - apply Rmult_le_compat; [sign | sign | |].
    + assert (0 < lambda_max / lambda_min) by sign.
      assert (eps ^ 2 <= 1 / 900) by (generalize constants_positive, eps_le; nra).
      unfold thm_3_2_3_repaired.kappa; nra.
    + apply exp_le.
      unfold beta, G; autounfold with claims; lra.
Qed.

(** A claim about [t0] is silent if that time never comes. Under the caps of the first phase, it comes. *)
Theorem patches_t0_exists :
  forall m : setting, valid -> has_w_star -> thm_3_2_arrival_1.given 0 ->
  exists t0, first_time thm_3_2_1_repaired.t0_p_condition t0.
Proof.
  intros m V W (? & ? & ? & ? & _).
  apply (first_time_by _ thm_3_2_arrival_3.T0_p); [autounfold with claims; sign|].
  intros t Hnever.
  apply first_phase; repeat split; assumption.
Qed.
