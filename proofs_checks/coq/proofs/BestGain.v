(** The best constants of Lemmas 4.2 and D.3. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims Pairs Gain.
From Coquelicot Require ElemFct.

(** The minimum of [1 + y exp y / (1 + exp y)] is 0.72153, near -1.2785. Take the tangent of [exp] there. *)
Lemma least_slope_of_inverse y : 7215 / 10000 * (1 + exp y) <= 1 + exp y + y * exp y.
Proof.
  assert (Hconstant : 10000 / 2785 <= exp (12785 / 10000)).
  { eapply Rle_trans, (ElemFct.exp_ge_taylor _ 7); [|lra].
    cbn [sum_f_R0].
    rewrite !fact_simpl, !mult_INR.
    cbn [fact INR]; lra. }
  pose proof (exp_times_one_minus (y + 12785 / 10000)) as Htangent.
  rewrite exp_plus in Htangent.
  pose proof (exp_pos y).
  destruct (Rle_lt_dec 0 (exp y * (y + 2785 / 10000))); nra.
Qed.

Section OneState.

Context {m : setting} {V : valid} {W : has_w_star}.
Variable x : state.
Context {Hx : regular x}.
Hypothesis Hgamma : 0 <= gamma x.

Lemma gain_ge_exponential :
  eta * G x * (exp (- G x) / 2) * sigma_residual x ^ 2 / s x ^ 3 <= gain x.
Proof.
  assert (HG : 0 <= G x) by (unfold G; sign).
  eapply Rle_trans, (gain_sharp x HG).
  pose proof (B_ge_exp _ HG).
  monotone.
Qed.

End OneState.

(** The sharp form has [B G], which is at least [exp (- G) / 2], with equality at 0. *)
Theorem lemma_D_3_best : lemma_D_3_best.claim.
Proof.
  intros m t V W _ Hgamma%Rge_le.
  to_the_check.
  eapply Rle_trans, (gain_ge_exponential (orbit t) Hgamma).
  rewrite <- Ropp_mult_distr_l.
  unfold G; algebra.
Qed.

(** The same for one patch. *)
Theorem lemma_4_2_best : lemma_4_2_best.claim.
Proof.
  intros m t V W _ [HP Hgamma%Rge_le].
  to_the_check.
  eapply Rle_trans, (gain_ge_exponential (orbit t) Hgamma).
  rewrite (D_eq_sigma_residual (orbit t)).
  unfold G.
  rewrite HP, Rmult_1_l.
  algebra.
Qed.

(** Lemma 4.1 writes the gain as a sum over pairs, and each term is bounded on its own. *)
Theorem lemma_4_2_slope_best : lemma_4_2_slope_best.claim.
Proof.
  intros m t V W _ [HP Hgamma%Rge_le].
  to_the_check.
  set (x := orbit t) in *.
  change (fun i => slope x i) with (slope x).
  pose proof (between_samples_ge x Hgamma (7215 / 10000) (Min n (slope x)) ltac:(lra) least_slope_of_inverse (Min_le n _))
    as Hpairs.
  rewrite (sample_pairs_eq x HP) in Hpairs.
  rewrite (gain_by_pairs_of_samples x HP).
  eapply Rle_trans, Rmult_le_compat_l, Hpairs; [algebra | sign].
Qed.
