(** The outputs and slopes in a narrow cone around w*, to second order in its angle. *)

From BNVerify Require Export Cone BestRadius.

(** The tangent of [exp] bounds [1 / B] from below, and a quadratic bounds the reciprocal. *)
Lemma B_second_order g e : - (1 / 9) <= e ->
  B (g + e) <= B g * (1 - (1 - B g) * e + 9 / 8 * e ^ 2).
Proof.
  intros He.
  pose proof (B_pos g).
  pose proof (B_lt_1 g).
  set (y := (1 - B g) * e).
  assert (Hy : - (1 / 9) <= y) by (unfold y; nra).
  assert (Hsquare : y ^ 2 <= e ^ 2).
  { assert (0 <= B g * (2 - B g) * e ^ 2) by sign.
    unfold y; lra. }
  via (B g * (1 / (B g + (1 - B g) * exp e))).
  { unfold B.
    rewrite exp_plus.
    replace (1 - _) with (exp g / (1 + exp g)) by algebra.
    algebra. }
  apply Rmult_le_compat_l; [lra|].
  via (1 / (1 + y)).
  - apply div_le_div; try lra.
    generalize (one_plus_le_exp e); unfold y; nra.
  - via (1 - y + 9 / 8 * y ^ 2); [|lra].
    apply div_le_iff; [lra|].
    assert (0 <= y ^ 2 * (y + 1 / 9)) by sign.
    lra.
Qed.

Section Cone.

Context {m : setting} {V : valid} {W : has_w_star}.
Variable x : state.
Context {Hx : regular x}.
Hypothesis Hsettled : settled x.
Hypothesis Htilt : tilt x <= 1 / 48.
Hypothesis Houtput : tilt x * G x <= 1 / 32.

Let HG : 1 / 2 <= G x := settled_G x Hsettled.
Let error := radius * residual x.

Lemma error_le_tilt : error * w_star_norm <= tilt x * w_norm x.
Proof.
  via (tilt x * w0_norm); [unfold tilt, error; algebra|].
  apply Rmult_le_compat_l, Hx.
  unfold tilt; sign.
Qed.

Lemma error_within_norm : 48 * (error * w_star_norm) <= w_norm x.
Proof. generalize error_le_tilt (w_norm_pos x); nra. Qed.

(** A patch spends part of its norm along w*, which pays for the norm of [w] above its projection. *)
Theorem margin_within_error j : is_patch j ->
  Rabs (U x j * w_star_norm - w_norm x) <= error * w_star_norm.
Proof.
  intros Hj.
  assert (Horthogonal : dot (offset x (level x)) w_star = 0).
  { rewrite (dot_linear _ _ _ _ _ _ (offset_linear x _)), <- norm_squared.
    fold (align x) w_star_norm.
    unfold level; algebra. }
  pose proof (two_margins_le _ _ j Hj Horthogonal) as Hbessel.
  rewrite offset_margin, w_star_margin, <- residual_squared, <- norm_squared in Hbessel by assumption.
  fold w_star_norm in Hbessel.
  pose proof (pythagoras x) as Hpythagoras.
  destruct (norm_near_level x Hsettled) as [Hexcess _].
  pose proof error_within_norm as Hnarrow.
  pose proof (level_pos x Hsettled).
  set (top := error * w_star_norm) in *.
  set (off := Rabs ((U x j - level x) * w_star_norm)).
  assert (Hoff : off ^ 2 + residual x ^ 2 <= top ^ 2) by (unfold off, top, error; rewrite pow2_abs; lra).
  assert (Hbelow : off <= top).
  { apply le_of_squares; [unfold top, error; sign | generalize (pow2_ge_0 (residual x)); lra]. }
  assert (Hroom : w_norm x - level x * w_star_norm <= top - off).
  { apply Rmult_le_reg_r with (w_norm x); [sign|].
    assert (0 <= top) by (unfold top, error; sign).
    assert (0 <= level x * w_star_norm * (w_norm x - level x * w_star_norm)) by sign.
    assert (0 <= (top - off) * (w_norm x - top - off)) by sign.
    lra. }
  clear - Hroom Hexcess.
  unfold off in Hroom; split_Rabs; lra.
Qed.

Corollary margin_best j : is_patch j ->
  Rabs (U x j / w_norm x - 1 / w_star_norm) * G x <= 1 / (32 * w_star_norm).
Proof.
  intros Hmargin%margin_within_error.
  pose proof error_le_tilt.
  replace (_ - 1 / w_star_norm) with ((U x j * w_star_norm - w_norm x) * / (w_norm x * w_star_norm))
    by algebra.
  rewrite Rabs_mult, (Rabs_pos_eq (/ _)) by sign.
  via (tilt x * w_norm x * / (w_norm x * w_star_norm) * G x); [do 2 (apply Rmult_le_compat_r; [sign|]); lra|].
  via (tilt x * G x / w_star_norm); [algebra|].
  via (1 / 32 / w_star_norm); [monotone | algebra].
Qed.

(** [wobble] bounds the error of each margin, relative to their root mean square. *)
Definition wobble := error / s x.

Lemma wobble_between : 0 <= wobble <= 1023 / 1000 * tilt x.
Proof.
  split; [unfold wobble, error; sign|].
  destruct (norm_near_level x Hsettled) as [_ Hnorm], (s_near_level x Hsettled) as [Hs _].
  fold error in Hnorm, Hs.
  apply (Rmult_le_compat_r w_star_norm) in Hs; [|sign].
  pose proof error_within_norm.
  apply div_le_iff; [sign|].
  apply Rmult_le_reg_r with w_star_norm; [sign|].
  eapply Rle_trans; [apply error_le_tilt|].
  via (tilt x * (1023 / 1000 * s x * w_star_norm)); [|lra].
  apply Rmult_le_compat_l; [unfold tilt; sign|].
  generalize (w_norm_pos x); lra.
Qed.

Lemma wobble_small : wobble <= 1 / 46 /\ wobble * G x <= 1 / 31.
Proof. generalize wobble_between; split; nra. Qed.

Lemma a_within_wobble i : (i < n)%nat -> - (2 * wobble) <= a x i - 1 <= 2 * wobble.
Proof.
  intros Hi%(a_near_level x).
  pose proof (s_near_level x Hsettled).
  assert (s x * wobble = radius * residual x) by (unfold wobble, error; algebra).
  split; apply Rmult_le_reg_l with (s x); sign.
Qed.

Theorem output_within_tilt i : (i < n)%nat ->
  G x - 2046 / 1000 * (tilt x * G x) <= output x i <= G x + 2046 / 1000 * (tilt x * G x).
Proof.
  intros Hi%a_within_wobble.
  pose proof wobble_between.
  rewrite (output_eq x).
  split; nra.
Qed.

(** The mean of the normalised margins misses 1 only to second order. *)
Lemma mu_second_order : 0 <= 1 - mu x <= 15 / 29 * wobble ^ 2.
Proof.
  assert (Hlow : 14 / 15 <= mu x).
  { unfold mu.
    pointwise (Mean n).
    apply (a_near_1 x Hsettled). }
  assert (Hspread : 1 - mu x ^ 2 <= wobble ^ 2).
  { via (sigma_residual x ^ 2 / s x ^ 2); [rewrite (sigma_residual_eq x); algebra|].
    via (radius ^ 2 * residual x ^ 2 / s x ^ 2); [|unfold wobble, error; algebra].
    apply Rmult_le_compat_r; [sign|].
    eapply Rle_trans; [apply (sigma_residual_le x)|].
    apply Rmult_le_compat_r, lambda_max_le_radius; sign. }
  assert (Hhigh : mu x <= 1) by (apply le_of_squares; generalize (mu_squared_le x); lra).
  clear - Hlow Hhigh Hspread; split; nra.
Qed.

Lemma defects : 1 - mu x <= 1 / 4000 /\ G x * (1 - mu x) <= 1 / 2700 /\ G x ^ 2 * (1 - mu x) <= 1 / 1850.
Proof.
  destruct mu_second_order as [_ Hmu], wobble_between as [Hwobble _], wobble_small as [H46 H31].
  repeat split.
  - via (15 / 29 * (1 / 46) ^ 2); [eapply Rle_trans; [apply Hmu | monotone] | lra].
  - eapply Rle_trans; [apply Rmult_le_compat_l, Hmu; lra|].
    via (15 / 29 * (wobble * (wobble * G x))); [lra|].
    via (15 / 29 * (1 / 46 * (1 / 31))); [monotone | lra].
  - eapply Rle_trans; [apply Rmult_le_compat_l, Hmu; sign|].
    via (15 / 29 * (wobble * G x) ^ 2); [lra|].
    via (15 / 29 * (1 / 31) ^ 2); [monotone | lra].
Qed.

(** [B] lies above its tangent at [G]. *)
Theorem nu_ge_B : 9993 / 10000 * B (G x) <= nu x.
Proof.
  pose proof (B_pos (G x)).
  pose proof (B_lt_1 (G x)).
  set (k := G x * (B (G x) * (1 - B (G x)))).
  via ((B (G x) + k) * Mean n (a x) - k * Mean n (fun i => a x i * a x i)).
  - pose proof (mean_a_squared x) as Hsquares.
    apply (Rmult_le_compat_l k) in Hsquares; [|sign].
    fold (mu x).
    destruct defects as (Hfirst & Hsecond & _), mu_second_order as [Hmu _].
    assert (0 <= B (G x) * (7 / 10000 - (1 - mu x) - G x * (1 - mu x))) by sign.
    assert (0 <= B (G x) ^ 2 * G x * (1 - mu x)) by sign.
    unfold k in *; lra.
  - unfold nu.
    pointwise (Mean n); intros i Hi%(a_near_1 x Hsettled).
    rewrite (slope_eq x).
    via ((B (G x) - k * (a x i - 1)) * a x i); [lra|].
    apply Rmult_le_compat_r; [lra|].
    apply above_tangent; lra.
Qed.

(** By Chebyshev's sum inequality [nu] is below the mean slope, in which the first order nearly cancels. *)
Theorem nu_le_B : nu x <= 1002 / 1000 * B (G x).
Proof.
  pose proof (B_pos (G x)).
  destruct defects as (_ & Hsecond & Hthird), mu_second_order as [Hmu _].
  via (Mean n (fun i => B (G x * a x i))).
  { assert (Hmean : 0 <= Mean n (fun i => B (G x * a x i))).
    { pointwise (Mean n); intros i _.
      generalize (B_pos (G x * a x i)); lra. }
    via (mu x * Mean n (fun i => B (G x * a x i))); [|clear - Hmu Hmean; nra].
    assert (Hnonneg : 0 <= G x) by lra.
    eapply Rle_trans, (covariance_nonpos (G x) Hnonneg (Mean n) (a x)).
    unfold nu.
    pointwise (Mean n); intros i _.
    rewrite (slope_eq x); lra. }
  via (B (G x) * (1 - (1 - B (G x)) * G x * (Mean n (a x) - 1)
       + 9 / 8 * G x ^ 2 * (Mean n (fun i => a x i * a x i) - 2 * Mean n (a x) + 1))).
  - pointwise (Mean n); intros i Hi%(output_near_G x Hsettled).
    rewrite (output_eq x) in Hi.
    replace (G x * a x i) with (G x + G x * (a x i - 1)) by ring.
    eapply Rle_trans; [apply B_second_order|]; lra.
  - rewrite Rmult_comm.
    apply Rmult_le_compat_r; [lra|].
    fold (mu x).
    pose proof (mean_a_squared x) as Hsquares.
    apply (Rmult_le_compat_l (G x ^ 2)) in Hsquares; [|sign].
    assert (0 <= B (G x) * G x * (1 - mu x)) by sign.
    lra.
Qed.

End Cone.
