(** Lemmas 4.2 and D.3: a step raises the inner product with w*. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims Pairs.

Section OneState.

Context {m : setting} {V : valid} {W : has_w_star}.
Variable x : state.
Context {Hx : regular x}.
Hypothesis Hgamma : 0 <= gamma x.

Lemma G_nonneg : 0 <= G x.
Proof. unfold G; sign. Qed.

Lemma gain_ge_D : eta * G x / (2 * s x) * B (G x) * D x <= gain x.
Proof.
  eapply Rle_trans, (gain_sharp x G_nonneg).
  rewrite (D_eq_sigma_residual x).
  algebra.
Qed.

Lemma between_samples_ge k low :
  0 <= k -> (forall y, k * (1 + exp y) <= 1 + exp y + y * exp y) ->
  (forall i, (i < n)%nat -> low <= slope x i) ->
  k * low * Sum n (fun i => Sum n (fun j => (u x j - u x i) ^ 2)) <= between_samples x.
Proof.
  intros Hk Hleast Hlow.
  assert (Hslope : forall i, slope x i = B (gamma x / s x * u x i)).
  { intros i.
    apply (f_equal B).
    unfold output; algebra. }
  unfold between_samples.
  pointwise (Sum n); intros i Hi.
  pointwise (Sum n); intros j Hj.
  rewrite !Hslope.
  apply pair_term_bound; rewrite <- ?Hslope; auto.
  sign.
Qed.

Lemma gain_ge_least_slope :
  INR P = 1 -> eta * gamma x / (2 * s x) * (72 / 100 * Min n (slope x)) * D x <= gain x.
Proof.
  intros HP.
  pose proof (between_samples_ge (72 / 100) (Min n (slope x)) ltac:(lra) slope_of_inverse_slope (Min_le n _)) as Hpairs.
  rewrite (sample_pairs_eq x HP) in Hpairs.
  rewrite (gain_by_pairs_of_samples x HP).
  eapply Rle_trans, Rmult_le_compat_l, Hpairs; [algebra | sign].
Qed.

End OneState.

(** The integrand of the gain lies above a quadratic, whose mean is known. See Minorant.v. *)
Theorem lemma_D_3_sharp : lemma_D_3_sharp.claim.
Proof.
  intros m t V W _ Hgamma%Rge_le.
  to_the_check.
  eapply Rle_trans, (gain_sharp (orbit t)), G_nonneg, Hgamma.
  unfold B, G; algebra.
Qed.

(** That, with [B y >= exp (- y) / 2]. A factor 8 is to spare. *)
Theorem lemma_D_3_repaired : lemma_D_3_repaired.claim.
Proof.
  intros m t V W _ Hgamma%Rge_le.
  to_the_check.
  set (x := orbit t) in *.
  pose proof (G_nonneg x Hgamma) as HG.
  eapply Rle_trans, (gain_sharp x HG).
  replace (- INR P * gamma x) with (- G x) by (unfold G; ring).
  via (eta * G x * (exp (- G x) / 16) * sigma_residual x ^ 2 / s x ^ 3); [unfold G; algebra|].
  assert (exp (- G x) / 16 <= B (G x)) by (generalize (B_ge_exp _ HG), (exp_pos (- G x)); lra).
  monotone.
Qed.

Theorem lemma_4_2_sharp : lemma_4_2_sharp.claim.
Proof.
  intros m t V W _ [HP Hgamma%Rge_le].
  to_the_check.
  eapply Rle_trans, (gain_ge_D (orbit t) Hgamma).
  unfold B, G.
  rewrite HP, Rmult_1_l.
  algebra.
Qed.

(** The first bound follows from the sharp form.
    For the second, each term of the sum in Lemma 4.1 is bounded by the mean value theorem. *)
Theorem lemma_4_2_repaired : lemma_4_2_repaired.claim.
Proof.
  intros m t V W _ [HP Hgamma%Rge_le].
  to_the_check.
  set (x := orbit t) in *.
  apply Rmax_case; [|now apply (gain_ge_least_slope x)].
  eapply Rle_trans, (gain_ge_D x Hgamma).
  unfold G.
  rewrite HP, Rmult_1_l.
  assert (0 <= D x) by (rewrite (D_eq_sigma_residual x); sign).
  assert (exp (- gamma x) / 8 <= B (gamma x))
    by (generalize (B_ge_exp _ Hgamma), (exp_pos (- gamma x)); lra).
  monotone.
Qed.
