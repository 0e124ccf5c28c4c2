(** Both bounds on the loss in Theorems 2.2 and 3.2 are false as printed, whatever the constants.
    A claim cannot quantify over constants, so the two statements at the end are written by hand. *)

From BNVerify Require Import Starts Continuity BatchNormCertificate Drift.

Section AnyData.

Context {m : setting} {V : valid}.

(** * The loss cannot be large soon *)

Lemma loss_le_G x {Hx : regular x} : loss x <= 2 + G x ^ 2.
Proof.
  via (2 + G x ^ 2 * Mean n (fun i => a x i * a x i)).
  - unfold loss.
    pointwise (Mean n); intros i _.
    eapply Rle_trans; [apply loss_le_square|].
    rewrite (output_eq x); lra.
  - generalize (mean_a_squared x), (pow2_ge_0 (G x)); nra.
Qed.

(** * Some start keeps the loss at [ln 2] or more *)

(** Jensen's inequality: the mean output is 0. *)
Lemma loss_at_mean_zero x {Hx : regular x} : mu x = 0 -> ln 2 <= loss x.
Proof.
  intros Hmu.
  via (ln 2 - G x / 2 * mu x); [rewrite Hmu; lra|].
  unfold mu, loss.
  pointwise (Mean n); intros i _.
  eapply Rle_trans, loss_above_tangent.
  rewrite (output_eq x); lra.
Qed.

(** [K] is the theorem's bound on [eta * t0]. By the time [K + 2 |C|] the printed bound is below [ln 2]. *)
Lemma upper_bound_fails_at_mean_zero K C t :
  K + 2 * Rabs C <= eta * INR t -> mu (orbit t) = 0 ->
  forall t0, eta * INR t0 <= K ->
  exists t, (t0 <= t)%nat /\ C / (eta * (INR t - INR t0 + 1)) < loss (orbit t).
Proof.
  intros Hlate Hloss%(loss_at_mean_zero (orbit t)) t0 Ht0.
  pose proof eta_pos as Heta.
  exists t.
  split; [apply INR_le; split_Rabs; nra|].
  eapply Rle_lt_trans, Rlt_le_trans, Hloss; [|apply ln_lt_2].
  apply div_le_iff; split_Rabs; lra.
Qed.

Context {W : has_w_star}.

Definition on_the_line (c : R) (x : state) := residual x = 0 /\ level x = c.

Lemma line_is_fixed c x {Hx : regular x} : on_the_line c x -> on_the_line c (next x).
Proof.
  intros [Hresidual Hlevel].
  assert (Hone : forall i, (i < n)%nat -> slope x i <= 1) by (intros; left; apply B_lt_1).
  assert (Hgrowth : growth x = 0).
  { generalize (growth_near x 1 1 Hone (slopes_vary_by_largest x 1 Hone)), (growth_nonneg x).
    rewrite Hresidual; lra. }
  assert (Hgain : gain x = 0).
  { generalize (dot_cauchy_schwarz (w_step x) w_star).
    rewrite <- (growth_eq x), Hgrowth.
    unfold gain, align.
    rewrite (dot_linear _ _ _ _ _ _ (next_w x)); nra. }
  split.
  - generalize (residual_drop_eq x).
    unfold residual_drop.
    rewrite Hgain, Hgrowth, Hresidual; nra.
  - rewrite <- Hlevel.
    unfold level, gain in *; f_equal; lra.
Qed.

Lemma mu_on_the_line c x {Hx : regular x} : on_the_line c x -> s x * mu x = c.
Proof.
  intros [Hresidual <-].
  rewrite <- (E_U x).
  pointwise E; intros j Hj.
  generalize (margin_near_level x j Hj).
  rewrite Hresidual; lra.
Qed.

(** The half circle of starts from the direction of w*, through [w0], to the opposite direction. *)
Hypothesis Hacross : dot w0 w_star = 0.

Definition on_the_circle (angle : R) : vector :=
  fun k => cos angle * (w0_norm / w_star_norm) * w_star k + sin angle * w0 k.

Lemma circle_norm angle : norm (on_the_circle angle) = w0_norm.
Proof.
  apply (f_equal sqrt).
  rewrite (dot_square_linear (on_the_circle angle) _ _ _ _ (fun k => eq_refl)).
  rewrite (dot_comm w_star w0), Hacross, <- !norm_squared.
  fold w0_norm w_star_norm.
  transitivity (((sin angle)² + (cos angle)²) * w0_norm ^ 2); [unfold Rsqr; algebra|].
  rewrite sin2_cos2; ring.
Qed.

Lemma circle_in_span angle : in_span (on_the_circle angle).
Proof. apply (span_linear (on_the_circle angle) _ _ _ _ (fun k => eq_refl)); [apply W | apply V]. Qed.

Let X t angle := orbit_from (on_the_circle angle) t.

Instance circle_regular t angle : regular (X t angle).
Proof.
  induction t as [|t IH].
  - split; [apply circle_in_span|].
    rewrite <- (circle_norm angle); apply Rle_refl.
  - exact (next_regular (X t angle)).
Qed.

Lemma circle_continuous t : is_continuous (X t).
Proof.
  induction t as [|t IH].
  - pose proof continuity_sin.
    pose proof continuity_cos.
    split; [intros k; change (continuity (fun angle => on_the_circle angle k))|].
    + unfold on_the_circle; continuous.
    + now apply continuity_const.
  - apply (next_continuous (X t) IH (circle_regular t)).
Qed.

Lemma ends_of_the_circle t angle :
  sin angle = 0 -> s (X t angle) * mu (X t angle) = cos angle * (w0_norm / w_star_norm).
Proof.
  intros Hsin.
  apply (mu_on_the_line _ (X t angle)).
  induction t as [|t IH]; [|apply (line_is_fixed _ (X t angle) IH)].
  assert (Hlevel : level (X 0 angle) = cos angle * (w0_norm / w_star_norm)).
  { unfold level, align; cbn [X orbit_from orbit w w0 started_at].
    rewrite (dot_linear (on_the_circle angle) _ _ _ _ _ (fun k => eq_refl)), Hacross, <- norm_squared.
    fold w_star_norm; algebra. }
  split; [|assumption].
  apply Rsqr_0_uniq; rewrite Rsqr_pow2, residual_squared, Hlevel.
  unfold dot, offset; cbn [X orbit_from orbit w w0 started_at].
  pointwise (Sum d); intros k _.
  unfold on_the_circle; rewrite Hsin; ring.
Qed.

(** At step [t], the mean margin is positive from one end of the circle and negative from the other. *)
Lemma slow_start_exists t : exists angle, mu (X t angle) = 0.
Proof.
  destruct (IVT_cor (fun angle => mu (X t angle)) 0 PI) as (angle & _ & Hzero).
  - apply (mu_continuous (X t) (circle_continuous t) (circle_regular t)).
  - generalize PI_RGT_0; lra.
  - generalize (ends_of_the_circle t 0 sin_0), (ends_of_the_circle t PI sin_PI).
    rewrite cos_0, cos_PI.
    assert (0 < w0_norm / w_star_norm) by sign.
    assert (0 < s (X t 0) /\ 0 < s (X t PI)) as [? ?] by sign.
    intros.
    assert (0 < mu (X t 0)) by nra.
    assert (mu (X t PI) < 0) by nra.
    nra.
  - now exists angle.
Qed.

End AnyData.

(** The inputs [e1], [e2], [- e1] and [- e2] with the labels 1, 1, -1 and -1, which are centred. *)
Definition four_points (start : vector) (step_size : R) : setting := {|
  n := 4;
  P := 1;
  d := 2;
  z := cube [[[1; 0]]; [[0; 1]]; [[1; 0]]; [[0; 1]]];
  w0 := start;
  gamma0 := 1;
  eta := step_size;
  w_star := row [1; 1]
|}.

Lemma slow_start_on_four_points start_norm step_size time : 0 < start_norm -> 0 < step_size ->
  exists (start : vector) (t : nat),
  let m := four_points start step_size in
  valid /\ has_w_star /\ w0_norm = start_norm /\ time <= eta * INR t /\ mu (orbit t) = 0.
Proof.
  intros Hr Hstep.
  assert (exists c, 0 < c /\ 2 * c ^ 2 = start_norm ^ 2) as (c & Hc & Hsquare).
  { exists (sqrt (start_norm ^ 2 / 2)).
    split; [sign | rewrite pow2_sqrt by sign; field]. }
  pose (m := four_points (row [c; - c]) step_size).
  assert (V : @valid m).
  { apply (valid_certificate (grid [[4 * c]; [-4 * c]])).
    evaluate; repeat split; lia || nra. }
  assert (W : @has_w_star m) by (apply (w_star_certificate (grid [[4]; [4]])); exactly).
  assert (Hnorm : @w0_norm m = start_norm) by (apply sqrt_lem_1; evaluate; nra).
  assert (Hacross : @dot m w0 w_star = 0) by (evaluate; ring).
  destruct (whole_number_near (Rabs time / step_size)) as (t & Hlate%Rlt_le & _); [sign|].
  apply div_le_iff in Hlate; [|assumption].
  destruct (slow_start_exists Hacross t) as [angle Hzero].
  pose proof (circle_norm Hacross angle) as Hstart.
  rewrite Hnorm in Hstart.
  exists (on_the_circle angle), t.
  refine (conj _ (conj W (conj Hstart (conj _ Hzero)))).
  - repeat (split; [apply V || apply (circle_in_span (m := m))|]).
    change (0 < @dot m (on_the_circle angle) (on_the_circle angle)).
    rewrite <- norm_squared, Hstart; sign.
  - cbn [eta four_points].
    generalize (Rle_abs time); lra.
Qed.

(** On these data, for every norm of the start, step size, bound on [eta * t0] and constant,
    some start violates the upper bound, whichever [t0] is taken. Theorem 3.2 includes [P = 1].
    Shell.v says where that start lies. *)
Theorem upper_bound_fails :
  forall start_norm step_size K C : R, 0 < start_norm -> 0 < step_size ->
  exists start : vector,
  let m := four_points start step_size in
  valid /\ has_w_star /\ w0_norm = start_norm /\
  forall t0 : nat, eta * INR t0 <= K ->
  exists t : nat, (t0 <= t)%nat /\ C / (eta * (INR t - INR t0 + 1)) < loss (orbit t).
Proof.
  intros start_norm step_size K C Hr Hstep.
  destruct (slow_start_on_four_points _ _ (K + 2 * Rabs C) Hr Hstep) as (start & t & V & W & Hnorm & Hlate & Hzero).
  exists start.
  repeat (split; [assumption|]).
  now apply (upper_bound_fails_at_mean_zero K C t).
Qed.

(** For every constant, bound on [eta * t0] and number of patches,
    a small step size violates the lower bound at [t0], on all data and from every start. *)
Theorem lower_bound_fails :
  forall (C K : R) (patches : nat), 0 < C ->
  exists small : R, 0 < small /\
  forall (m : setting) (t0 : nat),
  valid -> P = patches -> gamma0 = 1 -> eta <= small -> eta * INR t0 <= K ->
  loss (orbit t0) < C / (eta * INR P).
Proof.
  intros C K patches HC.
  set (largest := 2 + (INR patches + INR patches ^ 2 * K) ^ 2).
  assert (Hlargest : 0 < largest) by sign.
  exists (C / (largest * (1 + INR patches))).
  split; [sign | intros m t0 V <- Hgamma Hsmall Ht0].
  apply Rle_lt_trans with largest.
  - eapply Rle_trans; [apply (loss_le_G (orbit t0))|].
    apply Rplus_le_compat_l, pow_maj_Rabs.
    generalize (G_moves_slowly t0), P_ge_1, (pow2_ge_0 (INR P)).
    rewrite Hgamma; split_Rabs; nra.
  - apply Rnot_le_lt.
    rewrite div_le_iff by sign.
    apply le_div_iff in Hsmall; [|sign].
    generalize eta_pos; nra.
Qed.
