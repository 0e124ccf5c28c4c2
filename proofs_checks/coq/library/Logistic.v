(** The logistic loss, and the size [B] of its derivative. *)

From BNVerify Require Export Tactics.
From Coquelicot Require Import Hierarchy Derive AutoDerive.
From Coquelicot Require ElemFct.

Definition B (y : R) := 1 / (1 + exp y).
Definition logistic_loss (y : R) := ln (1 + exp (- y)).

Lemma B_pos y : 0 < B y.
Proof. unfold B; sign. Qed.

#[export] Hint Extern 0 (0 < B _) => apply B_pos : signs.

Lemma B_times_exp y : B y * exp y = 1 - B y.
Proof. unfold B; algebra. Qed.

Lemma B_opp y : B (- y) = 1 - B y.
Proof.
  unfold B.
  rewrite exp_Ropp.
  algebra.
Qed.

Lemma B_lt_1 y : B y < 1.
Proof.
  pose proof (B_pos (- y)) as H.
  rewrite B_opp in H; lra.
Qed.

Lemma B_0 : B 0 = 1 / 2.
Proof.
  unfold B.
  rewrite exp_0; lra.
Qed.

Lemma B_antitone a b : a <= b -> B b <= B a.
Proof. unfold B; intros; monotone. Qed.

Lemma B_le_half y : 0 <= y -> B y <= 1 / 2.
Proof. rewrite <- B_0; apply B_antitone. Qed.

Lemma B_le_exp y : B y <= exp (- y).
Proof.
  rewrite exp_Ropp.
  pose proof (exp_pos y).
  via (1 / exp y); [unfold B; monotone | lra].
Qed.

Lemma B_ge_exp y : 0 <= y -> exp (- y) / 2 <= B y.
Proof.
  intros Hy.
  pose proof (one_plus_le_exp y).
  rewrite exp_Ropp.
  via (1 / (2 * exp y)); [algebra | unfold B; monotone].
Qed.

Lemma mean_value (f f' : R -> R) a b :
  (forall x, is_derive f x (f' x)) ->
  exists c, (a <= c <= b \/ b <= c <= a) /\ f b - f a = f' c * (b - a).
Proof.
  intros H.
  assert (Hd : forall x, derivable_pt_lim f x (f' x)) by (intros; now apply is_derive_Reals).
  destruct (Rtotal_order a b) as [Hab | [-> | Hab]].
  - destruct (MVT_cor2 f f' _ _ Hab) as (c & ? & ?); auto.
    exists c; lra.
  - exists b; lra.
  - destruct (MVT_cor2 f f' _ _ Hab) as (c & ? & ?); auto.
    exists c; lra.
Qed.

Lemma B_mean_value a b : exists c,
  (a <= c <= b \/ b <= c <= a) /\ B b - B a = - (B c * (1 - B c)) * (b - a).
Proof.
  apply (mean_value B (fun c => - (B c * (1 - B c)))).
  intros x.
  unfold B.
  auto_derive; [sign | algebra].
Qed.

(** [B] is convex on the right half-line. *)
Lemma B_above_tangent a y :
  0 <= a -> 0 <= y -> B a - B a * (1 - B a) * (y - a) <= B y.
Proof.
  intros Ha%B_le_half Hy.
  destruct (B_mean_value a y) as (c & [Hc | Hc] & Heq).
  - assert (B c <= B a) by now apply B_antitone.
    assert (B c * (1 - B c) <= B a * (1 - B a)) by nra.
    nra.
  - assert (B a <= B c) by now apply B_antitone.
    assert (B c <= 1 / 2) by (apply B_le_half; lra).
    assert (B a * (1 - B a) <= B c * (1 - B c)) by nra.
    nra.
Qed.

Lemma B_lipschitz M a b :
  B a <= M -> B b <= M -> (B b - B a) ^ 2 <= M ^ 2 * (b - a) ^ 2.
Proof.
  intros Ha Hb.
  destruct (B_mean_value a b) as (c & Hc & ->).
  assert (B c <= M) by (destruct Hc as [[Hc%B_antitone _] | [Hc%B_antitone _]]; lra).
  pose proof (B_pos c).
  pose proof (B_lt_1 c).
  via ((B c * (1 - B c)) ^ 2 * (b - a) ^ 2); [lra|].
  monotone; nra.
Qed.

Lemma exp_shift a b : a <= b + 1 / 9 -> exp a <= 9 / 8 * exp b.
Proof.
  intros H.
  via (exp (1 / 9 + b)); [monotone|].
  rewrite exp_plus.
  monotone.
  pose proof (exp_times_one_minus (1 / 9)); lra.
Qed.

Lemma B_shift a b : a <= b + 1 / 9 -> B b <= 9 / 8 * B a.
Proof.
  intros H%exp_shift.
  unfold B.
  via (9 / 8 / (9 / 8 + 9 / 8 * exp b)); [algebra|].
  via (9 / 8 / (1 + exp a)); [monotone | lra].
Qed.

Lemma exp_ge_quartic y :
  0 <= y -> 1 + y + y ^ 2 / 2 + y ^ 3 / 6 + y ^ 4 / 24 <= exp y.
Proof.
  intros Hy.
  eapply Rle_trans, (ElemFct.exp_ge_taylor y 4 Hy).
  simpl; lra.
Qed.

Lemma B_times_cubic y : 0 <= y -> y * (1 + y ^ 2) * B y <= 2.
Proof.
  intros Hy%exp_ge_quartic.
  via (2 * (1 + exp y) * B y); [|unfold B; algebra].
  apply Rmult_le_compat_r; [sign|].
  pose proof (pow2_ge_0 (y ^ 2 - 4 * y - 3)).
  pose proof (pow2_ge_0 (y - 3)).
  lra.
Qed.

Lemma loss_between y : B y <= logistic_loss y <= exp (- y).
Proof.
  unfold logistic_loss.
  assert (Hpos : 0 < 1 + exp (- y)) by sign.
  split.
  - pose proof (ln_le_minus_one (B (- y)) (B_pos _)) as H.
    rewrite B_opp in H at 2.
    unfold B at 1, Rdiv in H.
    rewrite Rmult_1_l, ln_Rinv in H; lra.
  - pose proof (ln_le_minus_one _ Hpos); lra.
Qed.

Lemma loss_above_tangent y : ln 2 - y / 2 <= logistic_loss y.
Proof.
  apply le_ln.
  replace (ln 2 - y / 2) with (ln 2 + - y / 2) by lra.
  replace (- y) with (- y / 2 + - y / 2) at 2 by lra.
  rewrite !exp_plus, exp_ln by lra.
  pose proof (pow2_ge_0 (exp (- y / 2) - 1)); lra.
Qed.

Lemma loss_le_square y : logistic_loss y <= 2 + y * y.
Proof.
  apply ln_le_iff; [sign|].
  replace (2 + y * y) with (1 + (1 + y * y)) by ring.
  rewrite exp_plus.
  pose proof (one_plus_le_exp 1).
  pose proof (one_plus_le_exp (1 + y * y)).
  assert (exp (- y) <= exp (1 + y * y)) by (apply exp_le; nra).
  nra.
Qed.

(** The origin of the 0.72: the minimum of [1 + y exp y / (1 + exp y)] is 0.7215, near -1.28.
    The tangent of [exp] at 1.28 is close enough. *)
Lemma slope_of_inverse_slope y : 72 / 100 * (1 + exp y) <= 1 + exp y + y * exp y.
Proof.
  assert (Hconstant : 25 / 7 <= exp (32 / 25)).
  { eapply Rle_trans, (ElemFct.exp_ge_taylor _ 5); simpl; lra. }
  assert (H : exp (y + 32 / 25) * (1 - (y + 32 / 25)) <= 1) by apply exp_times_one_minus.
  rewrite exp_plus in H.
  pose proof (exp_pos y).
  destruct (Rle_lt_dec 0 (exp y * (y + 7 / 25))); nra.
Qed.

(** One term of the sum over pairs in Lemma 4.1, by the mean value theorem for [x / B (g x)]. *)
Lemma pair_term_bound k g low x y :
  0 <= k -> (forall y, k * (1 + exp y) <= 1 + exp y + y * exp y) ->
  0 <= g -> low <= B (g * x) -> low <= B (g * y) ->
  k * low * (y - x) ^ 2 <=
  B (g * x) * B (g * y) * (y - x) * (y / B (g * y) - x / B (g * x)).
Proof.
  intros Hk Hleast Hg Hx Hy.
  destruct (mean_value (fun x => x * (1 + exp (g * x)))
              (fun c => 1 + exp (g * c) + g * c * exp (g * c)) x y) as (c & Hc & Heq).
  { intros; auto_derive; trivial; ring. }
  replace (y / _ - _) with ((1 + exp (g * c) + g * c * exp (g * c)) * (y - x))
    by (rewrite <- Heq; unfold B; algebra).
  assert (Hlow : low <= B (g * x) * B (g * y) * (1 + exp (g * c))).
  { destruct Hc as [[Hc _] | [Hc _]].
    - via (B (g * x) * B (g * y) * (1 + exp (g * x))); [|monotone].
      via (B (g * y)); [assumption | unfold B; algebra].
    - via (B (g * x) * B (g * y) * (1 + exp (g * y))); [|monotone].
      via (B (g * x)); [assumption | unfold B; algebra]. }
  pose proof (Hleast (g * c)) as Hslope.
  apply (Rmult_le_compat_l (B (g * x) * B (g * y))) in Hslope; [|sign].
  via (B (g * x) * B (g * y) * (1 + exp (g * c) + g * c * exp (g * c)) * (y - x) ^ 2); [|lra].
  apply (Rmult_le_compat_l k) in Hlow; [|assumption].
  apply Rmult_le_compat_r; [sign | lra].
Qed.
