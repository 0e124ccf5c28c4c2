(** The pull toward w* pays for the mean slope, at a price that is polynomial in [G].

    The outputs are [g * f i]. With [b] the mean slope, [v] the mean of the slopes times [f], and [u] the mean of [f],
    the pull is [b - u * v]. *)

From Coquelicot Require Import Hierarchy Derive AutoDerive.
From BNVerify Require Export Minorant.

Definition psi t := (2 - t) * (1 + exp t).

Lemma psi_falls a b : (b - a) * (psi b - psi a) <= 0.
Proof.
  destruct (mean_value psi (fun t => exp t * (1 - t) - 1) a b) as (c & _ & ->).
  { intros t; unfold psi; auto_derive; [trivial | ring]. }
  generalize (exp_times_one_minus c), (pow2_ge_0 (b - a)); nra.
Qed.

Section Charge.

Variable g : R.
Hypothesis Hg : 0 < g.
Context {I : Type} (L : (I -> R) -> R) {domain} {HL : mean domain L}.
Variable f : I -> R.
Hypothesis Hsquares : L (fun i => f i * f i) <= 1.

Let b := L (fun i => B (g * f i)).
Let v := L (fun i => B (g * f i) * f i).
Let u := L f.

Lemma moments_bounded : 0 <= b <= 1 /\ v ^ 2 <= b /\ u ^ 2 <= 1.
Proof.
  assert (Hb : 0 <= b) by (unfold b; pointwise L; intros; rewrite Rmult_0_l; sign).
  repeat split; trivial.
  - unfold b; pointwise L; intros i _; left; apply B_lt_1.
  - eapply Rle_trans; [apply (L_cauchy_schwarz L)|].
    rewrite <- (Rmult_1_r b).
    apply Rmult_le_compat; trivial; try apply (L_square_nonneg L).
    unfold b; pointwise L; intros i _.
    generalize (B_pos (g * f i)), (B_lt_1 (g * f i)); nra.
  - eapply Rle_trans; [apply (mean_square_le L) | assumption].
Qed.

(** Cantelli's inequality: a share [1 / (1 + g ^ 2)] of the outputs is below 2. *)
Lemma mean_slope_large : g * u <= 1 -> 1 / (10 * (1 + g) ^ 2) <= b.
Proof.
  intros Hlow.
  set (q := 1 + g ^ 2).
  assert (Hq : 0 < q) by sign.
  set (h := g ^ 2 - g * u).
  via (1 / (10 * q)); [apply div_le_div; unfold q; sign|].
  via (/ (10 * q ^ 2) * (q ^ 2 - h ^ 2 - 2 * g * h * L f - g ^ 2 * L (fun i => f i * f i))).
  - via (/ (10 * q ^ 2) * q); [algebra|].
    apply Rmult_le_compat_l; [sign|].
    fold u; unfold h, q.
    assert (0 <= g ^ 2 * (1 - L (fun i => f i * f i))) by sign.
    generalize (pow2_ge_0 (g * u)); lra.
  - unfold b; pointwise L; intros i _.
    via ((q ^ 2 - (g * f i + h) ^ 2) / (10 * q ^ 2)); [algebra|].
    apply div_le_iff; [sign|].
    destruct (Rle_or_lt (g * f i) 2) as [Hin | Hout].
    + assert (1 / 10 <= B (g * f i)).
      { apply div_le_div; try sign.
        assert (exp (g * f i) <= exp (1 + 1)) by (apply exp_le; lra).
        rewrite exp_plus in *; generalize exp_le_3, (exp_pos 1); nra. }
      generalize (pow2_ge_0 q), (pow2_ge_0 (g * f i + h)); nra.
    + assert (q ^ 2 <= (g * f i + h) ^ 2) by (apply pow_incr; unfold h, q in *; lra).
      assert (0 <= B (g * f i) * (10 * q ^ 2)) by sign.
      lra.
Qed.

(** For a negative mean, [B] crosses a falling line where [1 - u f] changes its sign. *)
Lemma pull_from_behind : u < 0 -> - u * (1 - u ^ 2) / (2 + g) <= b - u * v.
Proof.
  intros Hu.
  destruct moments_bounded as (_ & _ & Hu1).
  assert (Hw : 0 < - u) by lra.
  set (y := g / - u).
  assert (Hy : 0 < y) by sign.
  assert (Hpsi : 0 < psi (- y)) by (unfold psi; sign).
  via (/ psi (- y) * (2 - (g + 2 * u) * L f + g * u * L (fun i => f i * f i))).
  - fold u.
    via (/ psi (- y) * (2 * (1 - u ^ 2))).
    + via (2 * (1 - u ^ 2) / ((2 / - u + y) * (1 + 1))); [unfold y; apply Req_le; field; lra|].
      rewrite (Rmult_comm (/ _)).
      apply div_le_div; try lra.
      assert (exp (- y) <= 1) by (rewrite <- exp_0; apply exp_le; lra).
      assert (2 <= 2 / - u) by (apply le_div_iff; nra).
      apply Rmult_le_compat; sign.
    + apply Rmult_le_compat_l; [sign|].
      assert (0 <= g * - u * (1 - L (fun i => f i * f i))) by sign.
      lra.
  - unfold b, v; generalize (eq_refl u); unfold u at 1; intros _.
    clearbody u; pointwise L; intros i _.
    pose proof (psi_falls (- y) (g * f i)) as H.
    assert (Hproduct : 0 <= - ((g * f i - - y) * (psi (g * f i) - psi (- y))) * B (g * f i) / (y * psi (- y))) by sign.
    eapply Rle_trans; [apply Rplus_le_compat_l with (r := / psi (- y) * ((2 - g * f i) * (1 - u * f i))) in Hproduct|].
    2: apply Rle_refl.
    eapply Rle_trans; [|eapply Rle_trans; [apply Hproduct|]]; [lra|].
    set (p := psi (- y)) in *; clearbody p.
    unfold psi, B, y; apply Req_le; field.
    generalize (exp_pos (g * f i)); lra.
Qed.

(** For [0 <= u] this is Chebyshev's sum inequality. For [u < 0], either [u * v] is at most half of [b], or [u] is so
    far from 0 that [pull_from_behind] is enough. *)
Lemma pull_is_polynomial : g * u <= 1 -> 1 - u ^ 2 <= 20 * (1 + g) ^ 2 * (b - u * v).
Proof.
  intros Hlow.
  destruct moments_bounded as (Hb & Hv & Hu).
  pose proof (mean_slope_large Hlow) as Hlarge.
  apply -> div_le_iff in Hlarge; [|sign].
  assert (HC : 0 < (1 + g) ^ 2) by sign.
  destruct (Rle_or_lt 0 u) as [Hpos | Hneg].
  - assert (Hcov : v <= u * b) by apply (covariance_nonpos g (Rlt_le _ _ Hg) L).
    assert (0 <= (1 + g) ^ 2 * (u * (u * b - v))) by sign.
    assert (0 <= (1 - u ^ 2) * (b * (10 * (1 + g) ^ 2) - 1)) by sign.
    lra.
  - destruct (Rle_or_lt (2 * (u * v)) b) as [Hsmall | Hbig].
    + assert (0 <= (1 + g) ^ 2 * (b - 2 * (u * v))) by sign.
      generalize (pow2_ge_0 u); lra.
    + assert (Hbpos : 0 < b) by nra.
      assert (Hfar : b <= 4 * u ^ 2).
      { apply Rmult_le_reg_l with b; trivial.
        assert (b ^ 2 <= (2 * (u * v)) ^ 2) by monotone.
        assert (u ^ 2 * v ^ 2 <= u ^ 2 * b) by monotone.
        lra. }
      assert (Hsize : 1 <= 7 * (1 + g) * - u).
      { apply le_of_squares; [sign|].
        assert (b * (1 + g) ^ 2 <= 4 * u ^ 2 * (1 + g) ^ 2) by monotone.
        lra. }
      pose proof (pull_from_behind Hneg) as H.
      assert (0 <= b - u * v) by (eapply Rle_trans, H; sign).
      apply -> div_le_iff in H; [|sign].
      via (7 * (1 + g) * (- u * (1 - u ^ 2))); [nra|].
      via (7 * (1 + g) * ((b - u * v) * (20 / 7 * (1 + g)))); [|algebra].
      apply Rmult_le_compat_l; [sign|].
      eapply Rle_trans; [apply H | monotone].
Qed.

(** If the mean output is above 1, the slopes may be exponentially small. But then Chebyshev's sum inequality bounds
    the pull by the mean slope itself. *)
Theorem charge :
  b * (1 - u ^ 2) <= 20 * (1 + g) ^ 2 * (b - u * v) /\
  Rabs v * (1 - u ^ 2) <= 20 * (1 + g) ^ 2 * (b - u * v).
Proof.
  destruct moments_bounded as (Hb & Hv & Hu).
  destruct (Rle_or_lt (g * u) 1) as [Hlow | Hhigh].
  - pose proof (pull_is_polynomial Hlow).
    assert (Rabs v <= 1) by (apply Rabs_le, abs_le_of_squares; lra).
    split; nra.
  - assert (Hpos : 0 < u <= 1) by (split; nra).
    assert (Hcov : v <= u * b) by apply (covariance_nonpos g (Rlt_le _ _ Hg) L).
    assert (HQ : b * (1 - u ^ 2) <= b - u * v) by nra.
    assert (HQ0 : 0 <= b - u * v) by (eapply Rle_trans, HQ; sign).
    assert (0 <= g * (b - u * v)) by sign.
    assert (0 <= g ^ 2 * (b - u * v)) by sign.
    split; [lra|].
    unfold Rabs; destruct Rcase_abs.
    + assert (0 <= - v * (g * u - 1)) by sign.
      assert (0 <= - v * u ^ 2) by sign.
      assert (0 <= g * b) by sign.
      lra.
    + assert (v * (1 - u ^ 2) <= b * (1 - u ^ 2)) by (apply Rmult_le_compat_r; nra).
      lra.
Qed.

End Charge.
