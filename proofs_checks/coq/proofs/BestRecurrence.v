(** The best forms of Lemma C.2. A step adds between [c] and its first increment to [exp a]. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims.

Import Recurrence.

(** [exp] is convex, so the slope of its chord from 0 rises. Both ends lie above the tangent at [x]. *)
Lemma chord_of_exp x y : 0 <= x <= y -> (exp x - 1) * y <= (exp y - 1) * x.
Proof.
  intros Hxy.
  assert (Hright : exp x * (1 + (y - x)) <= exp y).
  { replace (exp y) with (exp x * exp (y - x)) by (rewrite <- exp_plus; f_equal; ring).
    apply Rmult_le_compat_l, one_plus_le_exp; sign. }
  pose proof (exp_times_one_minus x) as Hleft.
  apply (Rmult_le_compat_l x) in Hright; [|lra].
  apply (Rmult_le_compat_l (y - x)) in Hleft; lra.
Qed.

Section Recurrence.

Context {m : setting}.
Hypothesis Hc : 0 < c.

Let rise (t : nat) := a (orbit t) - a0.
Let first := c * exp (- a0).

Lemma rise_start : rise 0 = 0.
Proof. unfold rise; cbn; ring. Qed.

Lemma rise_next t : rise (S t) = rise t + first / exp (rise t).
Proof.
  unfold rise, first, Rminus; cbn [orbit a].
  rewrite exp_plus, !exp_Ropp.
  algebra.
Qed.

Lemma exp_rise_ge t : 1 + INR t * first <= exp (rise t).
Proof.
  induction t as [|t IH].
  - rewrite rise_start, exp_0; cbn; lra.
  - rewrite rise_next, exp_plus, S_INR.
    via (exp (rise t) * (1 + first / exp (rise t))).
    + via (exp (rise t) + first); [lra | algebra].
    + apply Rmult_le_compat_l, one_plus_le_exp; sign.
Qed.

Lemma exp_rise_le t : exp (rise t) <= 1 + INR t * (exp first - 1).
Proof.
  induction t as [|t IH].
  - rewrite rise_start, exp_0; cbn; lra.
  - rewrite rise_next, exp_plus, S_INR.
    set (step := first / exp (rise t)).
    assert (Hfirst : first = exp (rise t) * step) by (unfold step; algebra).
    assert (Hstep : 0 < step) by sign.
    assert (0 <= INR t * first) by sign.
    pose proof (exp_rise_ge t).
    assert (Hchord : (exp step - 1) * first <= (exp first - 1) * step) by (apply chord_of_exp; nra).
    enough ((exp step - 1) * exp (rise t) <= exp first - 1) by lra.
    apply Rmult_le_reg_r with step; [assumption|].
    now rewrite Rmult_assoc, <- Hfirst.
Qed.

End Recurrence.

(** By the tangent of [exp], each step adds at least [c] to [exp a]. *)
Theorem lemma_C_2a_best : lemma_C_2a_best.claim.
Proof.
  intros m t _ [Hc%Rgt_lt _].
  to_the_check.
  apply ln_le_iff; [sign|].
  rewrite Rmult_assoc.
  apply exp_rise_ge.
Qed.

(** A step of the length [x] adds [c (exp x - 1) / x] to [exp a], and no step is longer than the first. *)
Theorem lemma_C_2b_best : lemma_C_2b_best.claim.
Proof.
  intros m t _ [Hc%Rgt_lt _].
  split.
  - eapply Rlt_le_trans, (exp_rise_le Hc t).
    apply exp_pos.
  - apply le_ln, (exp_rise_le Hc t).
Qed.
