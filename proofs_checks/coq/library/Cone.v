(** Close to w*, every output is within 1/9 of [G]. *)

From BNVerify Require Export Growth.

Section Cone.

Context {m : setting} {V : valid} {W : has_w_star}.

(** This bounds the relative error of each margin. *)
Definition tilt (x : state) := radius * w_star_norm * residual x / w0_norm.

Record settled (x : state) : Prop := {
  settled_side : 0 < align x;
  settled_G : 1 / 2 <= G x;
  settled_tilt : tilt x <= 1 / 30;
  settled_output : tilt x * G x <= 1 / 20
}.

Variable x : state.
Context {Hx : regular x}.
Hypothesis Hsettled : settled x.

Let error := radius * residual x.

Lemma error_nonneg : 0 <= error.
Proof. sign. Qed.

Lemma level_pos : 0 < level x.
Proof. pose proof (settled_side _ Hsettled); unfold level; sign. Qed.

Lemma error_le_norm :
  30 * (error * w_star_norm) <= w_norm x /\ 20 * (error * G x * w_star_norm) <= w_norm x.
Proof.
  pose proof (regular_norm (x := x)).
  destruct Hsettled as [_ _ Htilt Houtput].
  replace (error * G x * w_star_norm) with (tilt x * G x * w0_norm) by (unfold tilt, error; algebra).
  replace (error * w_star_norm) with (tilt x * w0_norm) by (unfold tilt, error; algebra).
  pose proof w0_norm_pos; nra.
Qed.

(** The norm exceeds that of the projection only to second order. *)
Lemma norm_near_level :
  level x * w_star_norm <= w_norm x <= (level x + error / 30) * w_star_norm.
Proof.
  pose proof (pythagoras x) as Hpythagoras.
  pose proof level_pos as Hlevel.
  destruct error_le_norm as [Hsmall _].
  assert (Hresidual : 0 <= residual x <= error * w_star_norm).
  { pose proof radius_times_w_star_norm.
    assert (0 <= residual x) by sign.
    unfold error; nra. }
  assert (Hprojection : 0 < level x * w_star_norm) by sign.
  assert (Hbelow : level x * w_star_norm <= w_norm x).
  { apply le_of_squares; [sign|].
    pose proof (pow2_ge_0 (residual x)); lra. }
  split; [assumption|].
  apply Rmult_le_reg_r with (w_norm x); [sign|].
  assert (residual x * residual x <= error * w_star_norm * (w_norm x / 30)) by (apply Rmult_le_compat; lra).
  assert (0 <= level x * w_star_norm * (w_norm x - level x * w_star_norm)) by sign.
  lra.
Qed.

Lemma error_le_level : 29 * error <= level x /\ 199 / 10 * (error * G x) <= level x.
Proof.
  destruct error_le_norm as [H1 H2], norm_near_level as [_ Hnorm].
  pose proof error_nonneg.
  assert (30 * error <= level x + error / 30) by (apply Rmult_le_reg_r with w_star_norm; sign).
  assert (20 * (error * G x) <= level x + error / 30) by (apply Rmult_le_reg_r with w_star_norm; sign).
  lra.
Qed.

Lemma s_near_level : level x - error <= s x <= level x + error.
Proof.
  destruct error_le_level as [Hsmall _].
  pose proof error_nonneg as Herror.
  split; apply le_of_squares; try sign; rewrite <- E_U_squared;
    pointwise E; intros j Hj%(margin_near_level x); fold error in Hj; nra.
Qed.

Lemma a_near_level i : (i < n)%nat -> level x - error <= s x * a x i <= level x + error.
Proof.
  intros Hi.
  rewrite a_eq by assumption.
  split; pointwise (Mean P); intros p Hp;
    pose proof (margin_near_level x (i, p) (conj Hi Hp)); unfold error; lra.
Qed.

Lemma a_near_1 i : (i < n)%nat -> 14 / 15 <= a x i.
Proof.
  intros Hi%a_near_level.
  pose proof s_near_level.
  pose proof error_le_level.
  apply Rmult_le_reg_l with (s x); sign.
Qed.

Theorem output_near_G i : (i < n)%nat -> G x - 1 / 9 <= output x i <= G x + 1 / 9.
Proof.
  intros Hi%a_near_level.
  pose proof s_near_level as Hs.
  pose proof error_le_level.
  pose proof level_pos.
  pose proof (settled_G _ Hsettled).
  assert (0 <= G x * (s x * a x i - s x + 2 * error)) by (apply Rmult_le_pos; lra).
  assert (0 <= G x * (s x - s x * a x i + 2 * error)) by (apply Rmult_le_pos; lra).
  rewrite output_eq by assumption.
  split; apply Rmult_le_reg_l with (s x); sign.
Qed.

Theorem margin_near_uniform i p : (i < n)%nat -> (p < P)%nat ->
  Rabs (u_patch x i p / w_norm x - 1 / w_star_norm) * G x <= 1 / (16 * w_star_norm).
Proof.
  intros Hi Hp.
  pose proof (margin_near_level x (i, p) (conj Hi Hp)) as Hmargin.
  change (- error <= u_patch x i p - level x <= error) in Hmargin.
  pose proof error_nonneg.
  pose proof (settled_G _ Hsettled).
  destruct norm_near_level as [Hlow Hhigh], error_le_norm as [_ Hsmall].
  apply <- le_div_iff in Hlow; [|sign].
  apply <- div_le_iff in Hhigh; [|sign].
  replace (_ - 1 / w_star_norm) with ((u_patch x i p - w_norm x / w_star_norm) / w_norm x) by algebra.
  via (5 / 4 * error / w_norm x * G x).
  - apply Rmult_le_compat_r, Rabs_le; [lra|].
    replace (- (5 / 4 * error / w_norm x)) with (- (5 / 4 * error) / w_norm x) by algebra.
    split; apply Rmult_le_compat_r; sign.
  - via (20 * (error * G x * w_star_norm) / (16 * w_star_norm * w_norm x)); [algebra|].
    via (w_norm x / (16 * w_star_norm * w_norm x)); [monotone | algebra].
Qed.

Lemma slope_near_B i : (i < n)%nat -> B (G x + 1 / 9) <= slope x i <= B (G x - 1 / 9).
Proof. intros Hi%output_near_G. now split; apply B_antitone. Qed.

Lemma nu_near_B : 14 / 15 * B (G x + 1 / 9) <= nu x <= B (G x - 1 / 9).
Proof.
  unfold nu.
  split.
  - pointwise (Mean n); intros i Hi.
    pose proof (a_near_1 i Hi).
    destruct (slope_near_B i Hi).
    rewrite Rmult_comm.
    apply Rmult_le_compat; sign.
  - via (B (G x - 1 / 9) * Mean n (a x)).
    + pointwise (Mean n); intros i Hi.
      pose proof (a_near_1 i Hi).
      destruct (slope_near_B i Hi).
      monotone.
    + destruct (abs_le_of_squares (mu x) 1) as [_ Hmu]; [lra | pose proof (mu_squared_le x); lra |].
      pose proof (B_pos (G x - 1 / 9)).
      fold (mu x); nra.
Qed.

(** The residual falls, and the norm grows, at multiples of this rate. *)
Definition pull :=
  eta * G x * B (G x) * lambda_min * w_star_norm ^ 2 * residual x ^ 2 / w0_norm ^ 2.

Lemma pull_nonneg : 0 <= pull.
Proof. pose proof (settled_G _ Hsettled); unfold pull; sign. Qed.

Theorem gain_ge_pull : w_norm x <= 31 / 30 * w0_norm -> 8 / 5 * pull <= 2 * level x * gain x.
Proof.
  intros Hnorm.
  pose proof (settled_G _ Hsettled).
  pose proof level_pos.
  pose proof pull_nonneg.
  assert (Hs : s x <= 30 / 29 * level x) by (pose proof s_near_level; pose proof error_le_level; lra).
  assert (Hlevel : level x * w_star_norm <= 31 / 30 * w0_norm) by (pose proof norm_near_level; lra).
  via (2 * (29 / 30) ^ 3 * pull * w0_norm ^ 2 / (31 / 30 * w0_norm) ^ 2).
  { via (2 * (29 / 30) ^ 3 * (30 / 31) ^ 2 * pull); [lra | algebra]. }
  via (2 * (29 / 30) ^ 3 * pull * w0_norm ^ 2 / (level x * w_star_norm) ^ 2); [monotone|].
  via (2 * level x * (eta * G x * B (G x) * (lambda_min * residual x ^ 2) / (30 / 29 * level x) ^ 3)).
  { unfold pull; algebra. }
  apply Rmult_le_compat_l; [sign|].
  eapply Rle_trans, gain_ge_residual; [monotone | assumption | lra].
Qed.

Theorem growth_le_pull :
  eta <= lambda_min * w_star_norm ^ 2 * w0_norm ^ 2 / (16 * (lambda_max / lambda_min) ^ 2) ->
  growth x <= 8 / 25 * pull.
Proof.
  intros Hcap.
  pose proof (settled_G _ Hsettled).
  pose proof pull_nonneg.
  assert (HM : forall i, (i < n)%nat -> slope x i <= 9 / 8 * B (G x)).
  { intros i Hi%output_near_G.
    apply B_shift; lra. }
  eapply Rle_trans; [apply (growth_near x _ _ HM (slopes_vary_by_largest x _ HM))|].
  set (cap := lambda_min * w_star_norm ^ 2 * w0_norm ^ 2 / (16 * (lambda_max / lambda_min) ^ 2)) in *.
  assert (Hcubic : G x * (1 + G x ^ 2) * B (G x) <= 2) by (apply B_times_cubic; lra).
  via (81 / 512 * pull * (G x * (1 + G x ^ 2) * B (G x)) * eta / cap); [unfold pull, cap; algebra|].
  via (81 / 512 * pull * 2 * cap / cap); [monotone|].
  via (81 / 256 * pull); [algebra | lra].
Qed.

End Cone.
