(** The first phase, for any number of patches: [w] reaches a cone around w* within the time [tau / eta].

    Outside the cone each step raises [align] by a fixed amount, and [align] is bounded.
    The time is so short that neither gamma nor the norm of [w] can move far. *)

From BNVerify Require Export Growth.
From Coquelicot Require Rcomplements.

Lemma Rpower_three_halves y : 0 < y -> Rpower y (3 / 2) = sqrt y ^ 3.
Proof.
  intros Hy.
  rewrite <- Rpower_sqrt, <- Rpower_pow, Rpower_mult by sign.
  f_equal; simpl; lra.
Qed.

Lemma slope_near_start p g :
  1 <= p -> p - 1 / 2 <= g <= p + 1 / 2 -> p / (6 * exp p) <= g * B g.
Proof.
  intros Hp Hg.
  assert (Hexp : 1 + exp g <= 3 * exp p).
  { assert (exp g <= exp (1 / 2) * exp p) by (rewrite <- exp_plus; monotone).
    pose proof (exp_times_one_minus (1 / 2)).
    pose proof (one_plus_le_exp p).
    nra. }
  via (p / 2 * (1 / (3 * exp p))); [algebra|].
  unfold B.
  apply Rmult_le_compat; [sign | sign | lra | monotone].
Qed.

Section Arrival.

Context {m : setting} {V : valid} {W : has_w_star}.

Definition in_cone (eps : R) (x : state) := residual x <= eps * w0_norm /\ align x > 0.

Definition near_start (eps : R) (x : state) :=
  INR P - 1 / 2 <= G x <= INR P + 1 / 2 /\ w_norm x <= (1 + eps / 2) * w0_norm.

Definition least_duration (eps : R) :=
  10 * w_star_norm * Rpower lambda_max (3 / 2) * w0_norm ^ 2 * exp (INR P)
  / (lambda_min * INR P * eps ^ 2).

(** Near the start, the squared norm grows by at most [eta] times this. *)
Definition growth_rate :=
  eta * (INR P + 1 / 2) ^ 2 * (lambda_max / lambda_min) / w0_norm ^ 2.

Record arrives (eps tau : R) : Prop := {
  narrow_cone : 0 < eps <= 1 / 30;
  gamma_starts_at_1 : gamma0 = 1;
  starts_on_the_side : 0 <= align (orbit 0);
  long_enough : least_duration eps <= tau;
  short_for_gamma : (tau + eta) * INR P ^ 2 <= 1 / 2;
  short_for_norm : (tau + eta) * growth_rate <= eps * w0_norm ^ 2
}.

Variables eps tau : R.
Hypothesis A : arrives eps tau.

Let Heps : 0 < eps <= 1 / 30 := narrow_cone eps tau A.
Let largest_align := (1 + eps / 2) * w0_norm * w_star_norm.

Lemma tau_pos : 0 < tau.
Proof.
  eapply Rlt_le_trans, A.
  unfold least_duration; sign.
Qed.

Lemma growth_near_start x {Hx : regular x} :
  near_start eps x -> growth x <= eta * growth_rate.
Proof.
  intros [HG _].
  pose proof P_ge_1.
  pose proof (regular_norm (x := x)).
  eapply Rle_trans; [now apply growth_le_condition|].
  via ((eta * (INR P + 1 / 2)) ^ 2 * lambda_max / (lambda_min * w0_norm ^ 2)).
  - monotone.
  - unfold growth_rate; algebra.
Qed.

Lemma residual_outside x {Hx : regular x} :
  0 <= align x -> ~ in_cone eps x -> eps * w0_norm <= residual x.
Proof.
  unfold in_cone.
  intros [Hpos | Hzero] Hout; [lra|].
  via (w_norm x).
  - via (1 * w0_norm); [monotone|].
    rewrite Rmult_1_l; apply Hx.
  - apply le_of_squares; [sign|].
    rewrite pythagoras.
    unfold level.
    rewrite <- Hzero; lra.
Qed.

Lemma gain_outside x {Hx : regular x} :
  near_start eps x -> eps * w0_norm <= residual x -> eta * (largest_align / tau) <= gain x.
Proof.
  intros [HG Hnorm] Hfar.
  pose proof P_ge_1 as HP.
  pose proof (slope_near_start _ _ HP HG) as Hslope.
  pose proof (long_enough _ _ A) as Htau.
  assert (Hduration : 0 < least_duration eps) by (unfold least_duration; sign).
  assert (Hwide : (1 + eps / 2) * w0_norm <= 11 / 10 * w0_norm) by (apply Rmult_le_compat_r; sign).
  assert (Hs : s x <= sqrt lambda_max * (11 / 10 * w0_norm)).
  { apply le_of_squares; [sign|].
    rewrite Rpow_mult_distr, pow2_sqrt by sign.
    eapply Rle_trans; [now apply s_between|].
    monotone. }
  via (eta * (11 / 10 * w0_norm * w_star_norm / least_duration eps)).
  { unfold largest_align; monotone. }
  via (eta * (INR P / (6 * exp (INR P))) * (lambda_min * (eps * w0_norm) ^ 2)
       / (sqrt lambda_max * (11 / 10 * w0_norm)) ^ 3).
  - set (rate := eta * INR P * lambda_min * eps ^ 2 / (exp (INR P) * sqrt lambda_max ^ 3 * w0_norm)).
    via (11 / 100 * rate).
    + unfold least_duration, rate.
      rewrite Rpower_three_halves by sign.
      algebra.
    + via (1000 / 7986 * rate); [apply Rmult_le_compat_r; sign | unfold rate; algebra].
  - eapply Rle_trans, gain_ge_residual; [| assumption | lra].
    rewrite (Rmult_assoc eta (G x)).
    monotone.
Qed.

Definition on_the_way (x : state) (time : R) :=
  time <= tau + eta /\
  - (time * INR P ^ 2) <= G x - INR P <= time * INR P ^ 2 /\
  w_norm x ^ 2 <= w0_norm ^ 2 + time * growth_rate /\
  time * (largest_align / tau) <= align x.

Lemma on_the_way_near_start x time : on_the_way x time -> near_start eps x.
Proof.
  intros (Htime & HG & Hnorm & _).
  split.
  - assert (time * INR P ^ 2 <= (tau + eta) * INR P ^ 2) by monotone.
    pose proof (short_for_gamma _ _ A); lra.
  - apply le_of_squares; [sign|].
    assert (time * growth_rate <= (tau + eta) * growth_rate) by (unfold growth_rate; monotone).
    pose proof (short_for_norm _ _ A).
    pose proof (pow2_ge_0 (eps * w0_norm)); lra.
Qed.

Lemma on_the_way_next x {Hx : regular x} time :
  0 <= time -> on_the_way x time -> ~ in_cone eps x -> on_the_way (next x) (time + eta).
Proof.
  intros Htime Hway Hout.
  pose proof tau_pos as Htau.
  pose proof (on_the_way_near_start x time Hway) as Hnear.
  destruct Hway as (_ & HG & Hnorm & Halign).
  assert (Hside : 0 <= align x) by (eapply Rle_trans, Halign; sign).
  split; [|split; [|split]].
  - apply Rplus_le_compat_r, Rmult_le_reg_r with (largest_align / tau); [sign|].
    via (align x); [assumption|].
    via (w_norm x * w_star_norm); [apply dot_le_norms|].
    via largest_align; [|algebra].
    apply Rmult_le_compat_r, Hnear; sign.
  - rewrite G_next by assumption.
    pose proof (nu_bounds x) as Hnu.
    assert (Hstep : 0 < eta * INR P ^ 2) by sign.
    clear - HG Hnu Hstep; nra.
  - pose proof (growth_near_start x Hnear) as H.
    unfold growth in H; lra.
  - pose proof (gain_outside x Hnear (residual_outside x Hside Hout)) as H.
    unfold gain in H; lra.
Qed.

Theorem arrival t :
  never_before (fun k => in_cone eps (orbit k)) t ->
  near_start eps (orbit t) /\ INR t <= tau / eta + 1.
Proof.
  intros Hnever.
  enough (Hway : on_the_way (orbit t) (eta * INR t)).
  { split; [now apply on_the_way_near_start in Hway|].
    apply Rmult_le_reg_l with eta; [sign|].
    via (tau + eta); [apply Hway | algebra]. }
  induction t as [|t IH].
  - pose proof tau_pos.
    pose proof eta_pos.
    pose proof (starts_on_the_side _ _ A).
    unfold on_the_way, G.
    change (w_norm (orbit 0)) with w0_norm.
    change (gamma (orbit 0)) with gamma0.
    rewrite (gamma_starts_at_1 _ _ A).
    cbn [INR]; lra.
  - destruct Hnever as [Hbefore Hout].
    rewrite S_INR, Rmult_plus_distr_l, Rmult_1_r.
    apply on_the_way_next; [exact _ | sign | auto | assumption].
Qed.

(** So the statements about the second phase are about something. *)
Corollary arrival_time_exists : exists t0, first_time (fun k => in_cone eps (orbit k)) t0.
Proof.
  destruct (Rcomplements.nfloor_ex (tau / eta + 2)) as [t Ht]; [pose proof tau_pos; sign|].
  assert (Hlate : ~ never_before (fun k => in_cone eps (orbit k)) t) by (intros [_ H]%arrival; lra).
  clear Ht.
  induction t as [|t IH]; [now contradict Hlate|].
  destruct (Classical_Prop.classic (never_before (fun k => in_cone eps (orbit k)) t)) as [H | H]; [|auto].
  exists t.
  split; [|assumption].
  apply Classical_Prop.NNPP; intros Hout.
  now apply Hlate.
Qed.

End Arrival.

Lemma three_halves_ge {m : setting} {V : valid} {W : has_w_star} :
  lambda_max <= Rpower lambda_max (3 / 2) * w_star_norm.
Proof.
  assert (Hlong : 1 <= sqrt lambda_max * w_star_norm).
  { apply le_of_squares; [sign|].
    rewrite Rpow_mult_distr, pow2_sqrt by sign.
    generalize w_star_long; lra. }
  rewrite Rpower_three_halves by sign.
  via (sqrt lambda_max ^ 2 * 1); [rewrite pow2_sqrt by sign; lra|].
  via (sqrt lambda_max ^ 2 * (sqrt lambda_max * w_star_norm)); [monotone | lra].
Qed.
