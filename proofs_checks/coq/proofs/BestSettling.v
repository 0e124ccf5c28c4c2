(** The best constants of Lemma 4.6.
    Settling.v keeps [w] in the cone. There [nu] is within 0.2% of [B gamma], so gamma follows the
    differential equation that it has on the line through w*, and each loss follows gamma. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims Settling BestCone BestLoss.

Section SecondPhase.

Context {m : setting} {V : valid} {W : has_w_star}.

Let eps := lemma_4_6_2_best.epsilon_b.
Let beta := lambda_min / (lambda_max * w0_norm ^ 2).
Let width := eps * (radius * w_star_norm).

(** * The caps meet the conditions of Settling.v *)

Lemma cone_opens : 0 < eps.
Proof. unfold eps, lemma_4_6_2_best.epsilon_b; sign. Qed.

Let Heps : 0 < eps := cone_opens.

Lemma width_small : width <= 1 / 48 /\ (640 * width) ^ 2 <= beta.
Proof.
  set (second := sqrt (lambda_min / lambda_max) / (40 * w0_norm)).
  assert (Hwidth : width = Rmin (1 / 3) second / 16).
  { unfold width, eps, lemma_4_6_2_best.epsilon_b.
    fold second; algebra. }
  split; [generalize (Rmin_l (1 / 3) second); lra|].
  via ((40 * second) ^ 2).
  - apply pow_incr; split; [sign | generalize (Rmin_r (1 / 3) second); lra].
  - via (sqrt (lambda_min / lambda_max) ^ 2 / w0_norm ^ 2); [unfold second; algebra|].
    rewrite pow2_sqrt by sign.
    unfold beta; algebra.
Qed.

Lemma beta_slow_enough : beta <= lambda_min * w_star_norm ^ 2 / w0_norm ^ 2.
Proof.
  via (beta * (lambda_max * w_star_norm ^ 2)); [|unfold beta; algebra].
  assert (0 < beta) by sign.
  generalize w_star_long; nra.
Qed.

Lemma cap_short_enough :
  exp (- 3 / 2) * lambda_min ^ 4 * w0_norm ^ 2 / (4096 * radius ^ 6 * lambda_max) <=
  lambda_min * w_star_norm ^ 2 * w0_norm ^ 2 / (16 * (lambda_max / lambda_min) ^ 2).
Proof.
  pose proof condition_between.
  assert (0 < crude_condition) by lra.
  via (exp (- 3 / 2) * beta * w0_norm ^ 4 / (4096 * crude_condition ^ 3));
    [unfold beta, crude_condition; algebra|].
  via (exp 0 * (lambda_min * w_star_norm ^ 2 / w0_norm ^ 2) * w0_norm ^ 4
       / (16 * (lambda_max / lambda_min) ^ 2)); [|rewrite exp_0; algebra].
  assert ((lambda_max / lambda_min) ^ 2 <= crude_condition ^ 3).
  { via (crude_condition ^ 2); [monotone | apply Rle_pow; [lra | lia]]. }
  assert (0 < beta) by sign.
  pose proof beta_slow_enough.
  monotone.
Qed.

Variables t0 t : nat.
Hypothesis Hgiven : lemma_4_6_2_best.given t0 t.

Let HP : INR P = 1 := proj1 Hgiven.
Let G0 := G (orbit t0).
Let tau k := eta * (INR k - INR t0).

Lemma G_is_gamma x : G x = gamma x.
Proof. unfold G; rewrite HP; ring. Qed.

Lemma G0_between : 1 / 2 <= G0 <= 3 / 2.
Proof. unfold G0; rewrite G_is_gamma; split; apply Hgiven. Qed.

Lemma phase_settles : settles eps beta (orbit t0).
Proof.
  pose proof G0_between.
  pose proof (pow2_ge_0 width).
  destruct width_small as [Hwidth Hbeta].
  pose proof Hgiven as (_ & [[Hresidual Hside] _] & _ & _ & _ & Hnorm & Hshort & Hcap).
  split; trivial; fold width G0; rewrite ?HP, ?pow1, ?Rmult_1_l; try lra.
  - sign.
  - apply beta_slow_enough.
  - via (1 / 48 * (3 / 2)); [monotone | lra].
  - eapply Rle_trans, cap_short_enough; assumption.
Qed.

(** * One time [k] from [t0] on *)

Section OneTime.

Variable k : nat.
Hypothesis Hk : (t0 <= k)%nat.

Let x := orbit k.

Lemma phase_settling : settling beta (orbit t0) x (tau k).
Proof.
  replace (tau k) with (eta * INR P ^ 2 * (INR k - INR t0)) by (unfold tau; rewrite HP; ring).
  apply (settling_for_ever eps _ _ _ phase_settles Hk).
Qed.

Lemma phase_settled : settled x.
Proof. apply (is_settled _ _ _ phase_settles _ _ phase_settling). Qed.

Lemma G_above_start : G0 <= G x.
Proof. apply (G_rises _ _ _ _ phase_settling). Qed.

Lemma tilt_shrinks : tilt x ^ 2 * (1 + 204800 * width ^ 2 * (G x ^ 2 - G0 ^ 2)) <= width ^ 2.
Proof.
  eapply Rle_trans, (tilt_decays _ _ _ phase_settles _ _ phase_settling).
  fold G0.
  apply Rmult_le_compat_l, Rplus_le_compat_l, Rmult_le_compat_r; [sign | | generalize width_small; lra].
  generalize G_above_start G0_between; nra.
Qed.

Lemma tilt_narrow : tilt x <= 1 / 48 /\ tilt x * G x <= 1 / 32.
Proof.
  pose proof tilt_shrinks as Htilt.
  destruct G0_between as [Hlow Hhigh], width_small as [Hwidth _].
  assert (Hrise : 0 <= G x ^ 2 - G0 ^ 2) by (generalize G_above_start; clear - Hlow; nra).
  assert (0 <= tilt x ^ 2 * width ^ 2 * (G x ^ 2 - G0 ^ 2)) by sign.
  split.
  - via width; [apply le_of_squares; sign | assumption].
  - apply le_of_squares; [lra|].
    apply Rmult_le_reg_l with (width ^ 2); [sign|].
    assert ((width * G0) ^ 2 <= (1 / 48 * (3 / 2)) ^ 2) by monotone.
    assert (0 <= tilt x ^ 2 * ((1 / 32) ^ 2 - (width * G0) ^ 2)) by sign.
    lra.
Qed.

Lemma tilt_late : 2 * G0 <= G x -> tilt x * G x <= 1 / 390.
Proof.
  intros Hlate.
  pose proof tilt_shrinks as Htilt.
  destruct G0_between as [Hlow _].
  assert (Hrise : 0 <= G x ^ 2 - 4 * G0 ^ 2) by (clear - Hlow Hlate; nra).
  apply le_of_squares; [lra|].
  apply Rmult_le_reg_l with (width ^ 2); [sign|].
  assert (0 <= tilt x ^ 2 * width ^ 2 * (G x ^ 2 - 4 * G0 ^ 2)) by sign.
  generalize (pow2_ge_0 (tilt x)) (pow2_ge_0 width); lra.
Qed.

Lemma nu_between : 9993 / 10000 <= (1 + exp (G x)) * nu x <= 1002 / 1000.
Proof.
  destruct tilt_narrow as [Htilt Houtput].
  replace (_ * nu x) with (nu x / B (G x)) by (unfold B; algebra).
  split.
  - apply le_div_iff, (nu_ge_B x phase_settled Htilt Houtput); sign.
  - apply div_le_iff, (nu_le_B x phase_settled Htilt Houtput); sign.
Qed.

(** On the line through w*, [exp gamma + gamma] grows as time does. *)
Lemma clocks_step :
  exp (G x) + 62 / 100 * eta <= exp (G (next x)) <= exp (G x) + 1002 / 1000 * eta /\
  exp (G x) + G x + 9993 / 10000 * eta <= exp (G (next x)) + G (next x).
Proof.
  rewrite (G_next x), HP, pow1, Rmult_1_r, exp_plus.
  pose proof nu_between as Hnu.
  assert (Heta : 0 < eta <= 1 / 8) by (split; [sign | apply Hgiven]).
  assert (Hexp : 16487 / 10000 <= exp (G x)).
  { eapply Rle_trans; [apply exp_of_half | apply exp_le, phase_settled]. }
  assert (Hshare : 0 <= nu x /\ 62 / 100 <= exp (G x) * nu x) by (clear - Hnu Hexp; split; nra).
  pose proof (one_plus_le_exp (eta * nu x)) as Hbelow.
  pose proof (exp_times_one_minus (eta * nu x)) as Habove.
  apply (Rmult_le_compat_l (exp (G x))) in Hbelow, Habove; try lra.
  assert (0 <= eta * (exp (G x) * nu x - 62 / 100)) by sign.
  assert (0 <= eta * ((1 + exp (G x)) * nu x - 9993 / 10000)) by sign.
  assert (0 <= eta * (1002 / 1000 - (1 + exp (G x)) * nu x)) by sign.
  assert (0 <= eta * nu x * (1 - 1002 / 1000 * eta)) by sign.
  repeat split; try lra.
  apply Rmult_le_reg_r with (1 - eta * nu x); lra.
Qed.

End OneTime.

Lemma clocks k : (t0 <= k)%nat ->
  62 / 100 * tau k <= exp (G (orbit k)) - exp G0 <= 1002 / 1000 * tau k /\
  exp G0 + G0 + 9993 / 10000 * tau k <= exp (G (orbit k)) + G (orbit k).
Proof.
  unfold tau.
  induction 1 as [|k Hk IH]; [unfold G0; lra|].
  rewrite S_INR.
  generalize (clocks_step k Hk); cbn [orbit]; lra.
Qed.

(** * The time [t] *)

Let x := orbit t.
Let Ht : (t0 <= t)%nat := proj1 (proj2 (proj2 Hgiven)).

Lemma tau_not_negative : 0 <= tau t.
Proof. apply (phase_settling t Ht). Qed.

Lemma norm_best : w_norm x - w0_norm <= 503 / 1000 * eps * w0_norm.
Proof.
  pose proof (norm_is_paid_for _ _ _ _ (phase_settling t Ht)) as Hpaid.
  pose proof (start_norm _ _ _ phase_settles).
  pose proof (start_residual _ _ _ phase_settles).
  assert (eps <= 1 / 48) by (generalize width_small radius_times_w_star_norm; unfold width; nra).
  assert (w_norm (orbit t0) ^ 2 <= ((1 + eps / 2) * w0_norm) ^ 2) by monotone.
  assert (residual (orbit t0) ^ 2 <= (eps * w0_norm) ^ 2) by monotone.
  assert (0 <= eps * w0_norm ^ 2 * (1 / 48 - eps)) by sign.
  assert (0 <= eps * w0_norm ^ 2) by sign.
  enough (w_norm x <= (1 + 503 / 1000 * eps) * w0_norm) by lra.
  apply le_of_squares; [sign|].
  generalize (pow2_ge_0 (residual x)) (pow2_ge_0 (eps * w0_norm)); fold x in Hpaid; lra.
Qed.

Lemma sample_margin_best i : (i < n)%nat ->
  Rabs (u x i / w_norm x - 1 / w_star_norm) * gamma x <= 1 / (32 * w_star_norm).
Proof.
  intros Hi.
  destruct (tilt_narrow t Ht) as [Htilt Houtput].
  replace (u x i) with (U x (i, 0%nat)).
  - rewrite <- G_is_gamma.
    apply (margin_best x (phase_settled t Ht) Htilt Houtput).
    exact (conj Hi P_nonzero).
  - unfold u.
    rewrite (INR_eq P 1 HP).
    symmetry; apply Rplus_0_l.
Qed.

Lemma outputs_near i : (i < n)%nat ->
  G x - 2046 / 1000 * (tilt x * G x) <= output x i <= G x + 64 / 1000.
Proof.
  intros Hi.
  destruct (tilt_narrow t Ht) as [Htilt Houtput].
  generalize (output_within_tilt x (phase_settled t Ht) Htilt i Hi); fold x in Houtput; lra.
Qed.

Lemma loss_ge_best i : (i < n)%nat -> 189 / 1000 / (tau t + 1) <= sample_loss x i.
Proof.
  intros [_ Houtput%exp_le]%outputs_near.
  rewrite exp_plus in Houtput.
  pose proof tau_not_negative.
  destruct (clocks t Ht) as [[_ Hclock] _]; fold x in Hclock.
  assert (exp G0 <= 44817 / 10000) by (eapply Rle_trans, exp_of_three_halves; apply exp_le, G0_between).
  assert (exp (G x) * exp (64 / 1000) <= exp (G x) * (10661 / 10000)) by (monotone; apply exp_of_wobble).
  eapply Rle_trans, (loss_ge_midpoint (output x i)).
  via (1 / (1000 / 189 * (tau t + 1))); [algebra | apply div_le_div; sign].
Qed.

(** Until gamma has doubled, little time has passed. After that, the cone has narrowed. *)
Lemma loss_le_best i : (i < n)%nat -> sample_loss x i <= 1076 / 1000 / (tau t + 1).
Proof.
  intros [Houtput _]%outputs_near.
  change (sample_loss x i) with (logistic_loss (output x i)).
  pose proof tau_not_negative.
  destruct G0_between as [Hlow _], (clocks t Ht) as [_ Hclock]; fold x in Hclock.
  assert (0 <= logistic_loss (output x i)) by (eapply Rle_trans, loss_between; sign).
  apply le_div_iff; [lra|].
  destruct (Rle_or_lt (2 * G0) (G x)) as [Hlate | Hearly].
  - pose proof (tilt_late t Ht Hlate) as Htilt; fold x in Htilt.
    assert (16487 / 10000 <= exp G0) by (eapply Rle_trans; [apply exp_of_half | now apply exp_le]).
    via (logistic_loss (G x - 53 / 10000) * ((exp (G x) + G x - 1149 / 1000) * (10000 / 9993))).
    + apply Rmult_le_compat; try lra.
      apply loss_antitone; lra.
    + generalize (late_loss_times_clock (G x)); lra.
  - destruct (tilt_narrow t Ht) as [_ Htilt]; fold x in Htilt.
    via (exp (64 / 1000 - G x) * (exp (G x) * (10000 / 9993))).
    + apply Rmult_le_compat; try lra; [|generalize (one_plus_le_exp G0); lra].
      eapply Rle_trans; [apply loss_between | apply exp_le; lra].
    + rewrite <- Rmult_assoc, <- exp_plus.
      replace (_ + G x) with (64 / 1000) by ring.
      generalize exp_of_wobble; lra.
Qed.

Lemma gamma_clock :
  62 / 100 * tau t <= exp (gamma x) - exp (gamma (orbit t0)) <= 1002 / 1000 * tau t.
Proof. rewrite <- !G_is_gamma; apply (clocks t Ht). Qed.

End SecondPhase.

(** The squared norm grows by at most a quarter of the squared residual at [t0]. *)
Theorem lemma_4_6_2_best : lemma_4_6_2_best.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  split; [autounfold with claims; in_domain | apply (norm_best t0 t Hgiven)].
Qed.

(** A step adds at least [eta nu exp gamma] to [exp gamma]. That is least at gamma = 1/2, where it is 0.622 [eta]. *)
Theorem lemma_4_6_3_lower_best : lemma_4_6_3_lower_best.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  pose proof (tau_not_negative t0 t Hgiven).
  destruct (gamma_clock t0 t Hgiven) as [Hclock _].
  split; autounfold with claims; [in_domain|].
  apply Rle_ge, ln_le_iff; [sign|].
  unfold Rminus at 2.
  rewrite exp_plus, exp_Ropp.
  via ((exp (gamma (orbit t0)) + 62 / 100 * (eta * (INR t - INR t0))) / exp (gamma (orbit t0))); [algebra|].
  apply Rmult_le_compat_r; sign.
Qed.

(** As gamma grows, the same increment tends to [eta]. *)
Theorem lemma_4_6_3_upper_best : lemma_4_6_3_upper_best.claim.
Proof.
  intros m t0 t V W _ Hlater.
  split; [exact I | apply (gamma_clock t0 t)].
  unfold lemma_4_6_3_upper_best.given in Hlater.
  unfold lemma_4_6_2_best.given; tauto.
Qed.

(** Each margin is within [tilt] of the uniform one, and [tilt * gamma] starts at [1/48 * 3/2] or less. *)
Theorem lemma_4_6_5_best : lemma_4_6_5_best.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  split; [autounfold with claims; in_domain|].
  pose proof (settled_G _ (phase_settled t0 t Hgiven t ltac:(apply Hgiven))) as HG.
  rewrite (G_is_gamma t0 t Hgiven) in HG.
  unfold lemma_4_6_5_best.check.
  apply -> le_div_iff; [|lra].
  apply Max_le; [apply n_nonzero | intros i Hi].
  apply <- le_div_iff; [|lra].
  apply (sample_margin_best t0 t Hgiven i Hi).
Qed.

(** The worst time is [t0], with gamma = 3/2 and an output 0.064 above it. *)
Theorem lemma_4_6_6a_best : lemma_4_6_6a_best.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  pose proof (tau_not_negative t0 t Hgiven).
  split; [autounfold with claims; lra|].
  apply Min_ge; [apply n_nonzero | apply (loss_ge_best t0 t Hgiven)].
Qed.

(** The time is at most the rise of [exp gamma + gamma], which leaves a function of gamma alone to maximise. *)
Theorem lemma_4_6_6b_best : lemma_4_6_6b_best.claim.
Proof.
  intros m t0 t V W _ Hgiven.
  pose proof (tau_not_negative t0 t Hgiven).
  split; [autounfold with claims; lra|].
  apply Max_le; [apply n_nonzero | apply (loss_le_best t0 t Hgiven)].
Qed.
