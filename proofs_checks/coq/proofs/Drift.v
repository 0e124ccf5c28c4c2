(** How far an orbit can move in one step, and in a short time. *)

From Coquelicot Require Rcomplements.
From BNVerify Require Export Growth.

Lemma whole_number_near y : 0 <= y -> exists k, y < INR k <= y + 1.
Proof.
  intros Hy.
  destruct (Rcomplements.nfloor_ex y Hy) as [k Hk].
  exists (S k).
  rewrite S_INR; lra.
Qed.

Lemma whole_number k : (0 <= k)%Z -> exists t, INR t = IZR k.
Proof.
  intros Hk.
  exists (Z.to_nat k).
  now rewrite INR_IZR_INZ, Znat.Z2Nat.id.
Qed.

Section Drift.

Context {m : setting} {V : valid}.

Lemma G_moves_slowly t :
  - (INR P ^ 2 * (eta * INR t)) <= G (orbit t) - INR P * gamma0 <= INR P ^ 2 * (eta * INR t).
Proof.
  induction t as [|t IH].
  - unfold G; cbn; lra.
  - rewrite S_INR; cbn [orbit].
    rewrite (G_next (orbit t)).
    assert (0 < eta * INR P ^ 2) by sign.
    generalize (nu_bounds (orbit t)); nra.
Qed.

Context {W : has_w_star}.

Section OneStep.

Variable x : state.
Context {Hx : regular x}.

Lemma gain_is_dot : gain x = dot (w_step x) w_star.
Proof.
  unfold gain, align.
  rewrite (dot_linear _ _ _ _ _ _ (next_w x)); ring.
Qed.

Lemma gain_within_step : (gain x / w_star_norm) ^ 2 <= growth x.
Proof.
  rewrite growth_eq, gain_is_dot by assumption.
  via (dot (w_step x) w_star ^ 2 / w_star_norm ^ 2); [algebra|].
  apply div_le_iff; [sign|].
  unfold w_star_norm.
  rewrite norm_squared.
  apply dot_cauchy_schwarz.
Qed.

(** A step is orthogonal to [w], so it meets w* only through the residual. *)
Lemma gain_through_residual : (level x * gain x) ^ 2 <= growth x * residual x ^ 2.
Proof.
  rewrite growth_eq, residual_squared by assumption.
  eapply Rle_trans, dot_cauchy_schwarz.
  rewrite (dot_comm (w_step x)), (dot_linear _ _ _ _ _ _ (offset_linear x (level x))).
  rewrite (dot_comm (w x)), (dot_comm w_star), w_step_orthogonal, gain_is_dot by assumption; lra.
Qed.

Lemma residual_next_ge : residual x ^ 2 - 2 * level x * gain x <= residual (next x) ^ 2.
Proof.
  generalize (residual_drop_eq x), gain_within_step.
  unfold residual_drop; lra.
Qed.

(** The growth is the squared length of the step. *)
Variable length : R.
Hypothesis Hlength : 0 <= length.
Hypothesis Hgrowth : growth x <= length ^ 2.

Lemma gain_within_length : - length <= gain x / w_star_norm <= length.
Proof.
  apply abs_le_of_squares; [assumption|].
  generalize gain_within_step; lra.
Qed.

Lemma cross_term_within_length :
  - (length * residual x) <= level x * gain x <= length * residual x.
Proof.
  apply abs_le_of_squares; [sign|].
  eapply Rle_trans; [apply gain_through_residual|].
  rewrite Rpow_mult_distr; monotone.
Qed.

Lemma residual_next_le : residual (next x) <= residual x + length.
Proof.
  apply le_of_squares; [sign|].
  generalize (residual_drop_eq x), cross_term_within_length, (pow2_ge_0 (gain x / w_star_norm)).
  unfold residual_drop; lra.
Qed.

End OneStep.

(** * The linear model on data whose Sigma is a multiple of the identity, up to the time 1/2 *)

Hypothesis HP : INR P = 1.
Hypothesis Hgamma : gamma0 = 1.

Lemma gamma_moves_slowly t : - (eta * INR t) <= gamma (orbit t) - 1 <= eta * INR t.
Proof.
  generalize (G_moves_slowly t).
  unfold G.
  rewrite HP, Hgamma; lra.
Qed.

Hypothesis Hround : lambda_max = lambda_min.

Definition stride := 2 * eta / w0_norm.

Lemma stride_nonneg : 0 <= stride.
Proof. unfold stride; sign. Qed.

Lemma early_growth t : eta * INR t <= 1 / 2 -> growth (orbit t) <= stride ^ 2.
Proof.
  intros Hearly.
  pose proof (gamma_moves_slowly t).
  pose proof (regular_norm (x := orbit t)).
  eapply Rle_trans; [apply (growth_le_condition (orbit t))|].
  via (gamma (orbit t) ^ 2 * eta ^ 2 / w_norm (orbit t) ^ 2); [unfold G; rewrite HP, Hround; algebra|].
  via (2 ^ 2 * eta ^ 2 / w0_norm ^ 2); [monotone | unfold stride; algebra].
Qed.

Lemma early_norm t : eta * INR t <= 1 / 2 -> w_norm (orbit t) ^ 2 <= w0_norm ^ 2 + INR t * stride ^ 2.
Proof.
  pose proof eta_pos.
  induction t as [|t IH].
  - change (w_norm (orbit 0)) with w0_norm; cbn [INR]; lra.
  - rewrite S_INR; cbn [orbit].
    generalize (early_growth t).
    unfold growth; lra.
Qed.

Lemma early_residual_le t : eta * INR t <= 1 / 2 -> residual (orbit t) <= residual (orbit 0) + INR t * stride.
Proof.
  pose proof eta_pos.
  induction t as [|t IH]; [cbn [INR]; lra|].
  rewrite S_INR; change (orbit (S t)) with (next (orbit t)).
  generalize (early_growth t), (residual_next_le (orbit t) stride stride_nonneg); lra.
Qed.

(** [high] is any bound on the residual up to step [t]. *)
Lemma early_residual_ge high t :
  eta * INR t <= 1 / 2 -> residual (orbit 0) + INR t * stride <= high ->
  residual (orbit 0) ^ 2 - 2 * INR t * stride * high <= residual (orbit t) ^ 2.
Proof.
  pose proof eta_pos.
  pose proof stride_nonneg as Hstride.
  induction t as [|t IH]; [cbn [INR]; lra|].
  rewrite S_INR; change (orbit (S t)) with (next (orbit t)).
  intros Hearly Hhigh.
  assert (Hnow : eta * INR t <= 1 / 2) by lra.
  pose proof (early_residual_le t Hnow).
  assert (stride * residual (orbit t) <= stride * high) by monotone.
  pose proof (cross_term_within_length (orbit t) stride Hstride (early_growth t Hnow)).
  generalize (residual_next_ge (orbit t)); lra.
Qed.

End Drift.
