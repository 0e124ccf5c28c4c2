(** Lemma 4.6 is false as printed, whatever its constants: its hypotheses allow a start on the ray through [- w_star].
    A claim cannot quantify over constants, so the statement at the end is written by hand. *)

From BNVerify Require Import Statements.
From BNVerify Require Import RoundData EveryConstant.

Section Printed.

Context {m : setting}.

(** The paper's epsilon and G. *)
Let epsilon := lemma_4_6_5.epsilon.
Let G := lemma_4_6_5.G.

Definition warm_start (t0 : nat) :=
  (1 <= t0)%nat /\
  1 / 2 <= gamma (orbit t0) <= 3 / 2 /\
  w0_norm <= w_norm (orbit t0) <= (1 + epsilon / 2) * w0_norm /\
  residual (orbit t0) <= epsilon * w0_norm.

Definition stated_cap := Rmin (epsilon ^ 2) (lambda_min * Rpower lambda_max (3 / 2) / w0_norm ^ 2) / G.

(** The lower bound of conclusion 3, and conclusion 5. The constants c2 to c4 occur in neither. *)
Definition conclusion_3 (t0 t : nat) :=
  ln (eta / 8 * (INR t - INR t0) + exp (gamma (orbit t0))) <= gamma (orbit t).

Definition conclusion_5 (t : nat) :=
  Max n (fun i => Rabs (u (orbit t) i / w_norm (orbit t) - 1 / w_star_norm)) * gamma (orbit t) <=
  1 / (4 * w_star_norm).

End Printed.

(** * On any data *)

Section OnTheRay.

Context {m : setting} {V : valid} {W : has_w_star}.
Hypothesis HP : P = 1%nat.
Hypothesis Hresidual : residual (orbit 0) = 0.
Hypothesis Hside : level (orbit 0) < 0.

Lemma stays_on_the_ray t : on_the_line (level (orbit 0)) (orbit t).
Proof.
  induction t as [|t IH]; [now split|].
  apply (line_is_fixed _ (orbit t) IH).
Qed.

Lemma margins_on_the_ray t i : (i < n)%nat -> u (orbit t) i = level (orbit 0).
Proof.
  intros Hi.
  destruct (stays_on_the_ray t) as [Hzero <-].
  generalize (margin_near_level (orbit t) (i, 0%nat) (conj Hi P_nonzero)).
  change (U (orbit t) (i, 0%nat)) with (u_patch (orbit t) i 0).
  unfold u.
  rewrite Hzero, HP; cbn [Sum]; lra.
Qed.

Lemma warm_on_the_ray : gamma0 = 1 -> eta <= 1 / 2 -> warm_start 1.
Proof.
  intros Hgamma Heta.
  assert (0 < lemma_4_6_5.epsilon * w0_norm) by (autounfold with claims; sign).
  destruct (stays_on_the_ray 1) as [Hzero Hlevel].
  assert (Hnorm : w_norm (orbit 1) <= w0_norm).
  { apply le_of_squares; [sign|].
    change w0_norm with (w_norm (orbit 0)).
    rewrite !pythagoras, Hzero, Hlevel, Hresidual; lra. }
  pose proof (gamma_moves_slowly (f_equal INR HP) Hgamma 1) as Hmoves.
  pose proof (regular_norm (x := orbit 1)).
  cbn [INR] in Hmoves.
  repeat split; lia || lra.
Qed.

(** Every margin is negative, so gamma falls where the lemma says that it rises. *)
Lemma conclusion_3_fails t0 : ~ conclusion_3 t0 (S t0).
Proof.
  assert (Hslope : 0 < Mean n (slope (orbit t0))).
  { apply Rlt_le_trans with (B (gamma (orbit t0) * level (orbit 0) / s (orbit t0))); [sign|].
    pointwise (Mean n); intros i Hi.
    unfold slope, output, B.
    rewrite margins_on_the_ray by assumption; lra. }
  assert (Hfalls : gamma_step (orbit t0) < 0).
  { replace (gamma_step _) with (- (eta / s (orbit t0) * - level (orbit 0) * Mean n (slope (orbit t0)))).
    - apply Ropp_lt_gt_0_contravar, Rlt_gt; sign.
    - unfold gamma_step.
      pointwise (Mean n); intros i Hi.
      rewrite margins_on_the_ray by assumption; ring. }
  apply Rlt_not_le, Rlt_le_trans with (gamma (orbit t0)); [cbn [orbit gamma next]; lra|].
  apply le_ln.
  rewrite S_INR.
  generalize eta_pos; lra.
Qed.

Lemma conclusion_5_fails t : 1 / 2 <= gamma (orbit t) -> ~ conclusion_5 t.
Proof.
  intros Hgamma.
  assert (0 < 1 / (4 * w_star_norm)) by sign.
  apply Rlt_not_le, Rlt_le_trans with (2 * (1 / (4 * w_star_norm))); [lra|].
  via (1 / w_star_norm * (1 / 2)); [algebra|].
  apply Rmult_le_compat; try sign.
  eapply Rle_trans, (Max_ge _ _ 0%nat n_nonzero); cbv beta.
  rewrite (margins_on_the_ray t 0 n_nonzero), <- Rabs_Ropp.
  eapply Rle_trans, Rle_abs.
  assert (0 < - level (orbit 0) / w_norm (orbit t)) by sign; lra.
Qed.

End OnTheRay.

(** From a start on that ray, [w] never moves, so the hypotheses hold at [t0 = 1] for every small step size.
    Whichever [t0] meets them, conclusion 5 fails there and conclusion 3 a step later.
    The data and the start are fixed before [c1], which may therefore depend on them. *)
Theorem lemma_4_6_fails :
  forall start_norm c1 : R, 0 < start_norm -> 0 < c1 ->
  exists small : R, 0 < small /\
  forall step_size : R, 0 < step_size <= small ->
  let m := round_data 1 1 (- start_norm) 0 step_size in
  valid /\ has_w_star /\ eta <= c1 * stated_cap /\ warm_start 1 /\
  forall t0 : nat, warm_start t0 -> ~ conclusion_3 t0 (S t0) /\ ~ conclusion_5 t0.
Proof.
  intros start_norm c1 Hstart Hc1.
  assert (Hconstants : forall step_size, 0 < step_size ->
    has_constants (round_data 1 1 (- start_norm) 0 step_size)
      (1 ^ 2) (sqrt (2 * 1 ^ 2)) (1 / 1) start_norm (- start_norm / 1) 0).
  { intros; apply round_constants; lia || lra. }
  exists (Rmin (1 / 2) (c1 * @stated_cap (round_data 1 1 (- start_norm) 0 1))).
  split.
  { destruct (Hconstants 1 Rlt_0_1) as [V W _ _ _ _ _ _ _].
    unfold stated_cap; autounfold with claims; sign. }
  intros step_size [Hstep Hsmall] m.
  destruct (Hconstants _ Hstep : has_constants m _ _ _ _ _ _) as [V W _ _ _ Hstar _ Halign Hresidual].
  assert (Hside : level (orbit 0) < 0) by (unfold level; rewrite Halign, Hstar; lra).
  do 2 (split; [assumption|]).
  split; [exact (Rle_trans _ _ _ Hsmall (Rmin_r _ _))|].
  split; [apply warm_on_the_ray; trivial; exact (Rle_trans _ _ _ Hsmall (Rmin_l _ _))|].
  intros t0 (_ & [Hgamma _] & _).
  split; [now apply conclusion_3_fails | now apply conclusion_5_fails].
Qed.
