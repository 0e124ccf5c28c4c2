(** Bounds on the logistic loss of one number, for the best constants of Lemma 4.6. *)

From BNVerify Require Export Logistic.
From Coquelicot Require Import Hierarchy Derive AutoDerive.
From Interval Require Import Tactic.

Lemma loss_antitone y y' : y <= y' -> logistic_loss y' <= logistic_loss y.
Proof. intros Hy; unfold logistic_loss; monotone. Qed.

(** The derivative of the left side is at most 1. *)
Lemma exp_below_fraction v : 0 <= v -> (2 - v) * exp v <= 2 + v.
Proof.
  intros Hv.
  destruct (mean_value (fun v => (2 - v) * exp v) (fun c => exp c * (1 - c)) 0 v) as (c & _ & Heq).
  { intros; auto_derive; trivial; ring. }
  rewrite exp_0 in Heq.
  generalize (exp_times_one_minus c); nra.
Qed.

Lemma loss_ge_midpoint y : 1 / (exp y + 1 / 2) <= logistic_loss y.
Proof.
  pose proof (exp_pos y).
  set (v := 1 / (exp y + 1 / 2)).
  apply le_ln, Rmult_le_reg_l with (2 - v).
  - replace (2 - v) with (2 * exp y * v) by (unfold v; algebra).
    sign.
  - eapply Rle_trans; [apply exp_below_fraction; sign|].
    rewrite exp_Ropp.
    unfold v; algebra.
Qed.

Lemma exp_of_half : 16487 / 10000 <= exp (1 / 2).
Proof. interval with (i_prec 40). Qed.

Lemma exp_of_three_halves : exp (3 / 2) <= 44817 / 10000.
Proof. interval with (i_prec 40). Qed.

Lemma exp_of_wobble : exp (64 / 1000) <= 10661 / 10000.
Proof. interval with (i_prec 40). Qed.

(** The maximum is near [g = 2.7]. From 4 on, [exp g] dominates. *)
Lemma late_loss_times_clock g : 1 <= g ->
  logistic_loss (g - 53 / 10000) * (exp g + g - 1149 / 1000) <= 1075 / 1000.
Proof.
  intros Hg.
  destruct (Rle_or_lt g 4) as [Hmiddle | Hlate].
  { unfold logistic_loss.
    interval with (i_prec 40, i_bisect g, i_taylor g, i_degree 4). }
  assert (Hexp : 54 * (g - 3) <= exp g).
  { replace g with (4 + (g - 4)) at 2 by ring.
    rewrite exp_plus.
    apply Rmult_le_compat; try lra; [interval with (i_prec 40) | generalize (one_plus_le_exp (g - 4)); lra]. }
  via (exp (- (g - 53 / 10000)) * (exp g * (106 / 100))).
  - apply Rmult_le_compat; try lra; [|apply loss_between].
    eapply Rle_trans, loss_between; sign.
  - rewrite <- Rmult_assoc, <- exp_plus.
    replace (_ + g) with (53 / 10000) by ring.
    interval with (i_prec 40).
Qed.
