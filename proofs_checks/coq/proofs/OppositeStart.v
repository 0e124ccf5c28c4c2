(** A start very close to [- w_star], for any number of patches.

    There every margin is negative, so gamma falls at a fixed rate, while the residual grows at most geometrically.
    If gamma turns negative first, the mirror image of the state is in the cone around w*, and Settling.v applies to it. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims Settling Drift Mirror.

Section Opposite.

Context {m : setting} {V : valid} {W : has_w_star}.

Let kappa := lambda_max / lambda_min.
Let beta := thm_2_2_opposite_1.beta.
Let eps := thm_2_2_opposite_1.epsilon_o.
Let h := eta * INR P ^ 2.

Lemma opposite_constants_positive : 0 < beta /\ 0 < eps.
Proof. unfold beta, eps; autounfold with claims; sign. Qed.

Let Hbeta : 0 < beta := proj1 opposite_constants_positive.
Let Heps : 0 < eps := proj2 opposite_constants_positive.

Lemma opposite_width : eps * (radius * w_star_norm) = Rmin 1 (sqrt beta) / 30.
Proof.
  change eps with (Rmin 1 (sqrt beta) / (30 * radius * w_star_norm)).
  algebra.
Qed.

Lemma opposite_width_le : eps * (radius * w_star_norm) <= 1 / 30.
Proof. generalize opposite_width, (Rmin_l 1 (sqrt beta)); lra. Qed.

Lemma opposite_eps_le : eps <= 1 / 30.
Proof. generalize opposite_width_le, radius_times_w_star_norm, Heps; clearbody eps; nra. Qed.

(** * One state near [- w_star] *)

Section OneState.

Variable x : state.
Context {Hx : regular x}.
Hypothesis Hside : align x < 0.
Hypothesis Hnear : residual x <= eps * w0_norm.
Hypothesis HG : - (1 / 2) <= G x <= INR P.

(** The margins do not depend on gamma, so Cone.v describes them whatever its sign. *)
Lemma margins_near_minus_1 i : (i < n)%nat -> - (15 / 14) <= a x i <= - (14 / 15).
Proof.
  intros Hi.
  set (y := {| w := w (mirror x); gamma := 1 / INR P |}).
  assert (Hy : regular y) by (split; apply (mirror_regular x)).
  assert (HGy : G y = 1) by (unfold G; cbn [gamma y]; algebra).
  assert (Htilt : tilt y <= 1 / 30).
  { eapply Rle_trans, opposite_width_le.
    unfold tilt; change (residual y) with (residual (mirror x)).
    rewrite mirror_residual.
    via (radius * w_star_norm * (eps * w0_norm) / w0_norm); [monotone | algebra]. }
  assert (Hsettled : settled y).
  { split; rewrite ?HGy; try lra.
    change (0 < align (mirror x)).
    rewrite mirror_align; lra. }
  assert (a y i <= 15 / 14).
  { apply Rmult_le_reg_l with (s y); [sign|].
    generalize (a_near_level y i Hi), (s_near_level y Hsettled), (error_le_level y Hsettled); lra. }
  generalize (a_near_1 y Hsettled i Hi), (mirror_a x i : a y i = - a x i); lra.
Qed.

Lemma gamma_falls : nu x <= - (2 / 7).
Proof.
  unfold nu.
  pointwise (Mean n); intros i Hi%margins_near_minus_1.
  assert (Hslope : 13 / 41 <= slope x i).
  { rewrite slope_eq by assumption.
    via (B (15 / 28)); [|apply B_antitone; nra].
    apply le_div_iff; [sign|].
    generalize (exp_times_one_minus (15 / 28)); lra. }
  nra.
Qed.

Lemma step_within_residual : growth x <= (2 * kappa * h / w0_norm ^ 2 * residual x) ^ 2.
Proof.
  assert (Hone : forall i, (i < n)%nat -> slope x i <= 1) by (intros; left; apply B_lt_1).
  eapply Rle_trans; [apply (growth_near x 1 1 Hone (slopes_vary_by_largest x 1 Hone))|].
  pose proof P_ge_1.
  assert (G x ^ 2 <= INR P ^ 2) by nra.
  assert (1 + G x ^ 2 <= 2 * INR P ^ 2) by nra.
  set (c := 2 * (eta * kappa * residual x / w0_norm ^ 2) ^ 2).
  via (c * (G x ^ 2 * (1 + G x ^ 2))); [unfold c, kappa; algebra|].
  via (c * (INR P ^ 2 * (2 * INR P ^ 2))); [|unfold c, h; algebra].
  apply Rmult_le_compat_l, Rmult_le_compat; sign.
Qed.

(** A step this short cannot cross to the side of w*. *)
Lemma stays_opposite : growth x <= (eps * w0_norm) ^ 2 -> align (next x) < 0.
Proof.
  intros Hshort.
  assert (Hsmall : eps * w0_norm <= 1 / 30 * w0_norm) by (pose proof opposite_eps_le; monotone).
  assert (Hfar : 1 / 2 * w0_norm <= - align x / w_star_norm).
  { assert (0 <= - align x) by lra.
    apply le_of_squares; [sign|].
    replace (_ / w_star_norm) with (- (level x * w_star_norm)) by (unfold level; algebra).
    pose proof (regular_norm (x := x)).
    assert (w0_norm ^ 2 <= w_norm x ^ 2) by monotone.
    assert (residual x ^ 2 <= (1 / 30 * w0_norm) ^ 2) by monotone.
    generalize (pythagoras x), (pow2_ge_0 w0_norm); lra. }
  destruct (gain_within_length x (eps * w0_norm)) as [_ Hgain]; [sign | assumption |].
  apply Rmult_lt_reg_r with (/ w_star_norm); [sign|].
  generalize w0_norm_pos; unfold gain in Hgain; lra.
Qed.

End OneState.

(** * Until gamma is negative *)

Hypothesis Hgiven : thm_2_2_opposite_1.given 0.

Lemma opposite_step_short : 0 < h <= 1 / 8.
Proof.
  destruct Hgiven as (_ & _ & _ & _ & Hcap & _).
  apply le_div_iff in Hcap; [|sign].
  split; [sign | unfold h; lra].
Qed.

(** Time is [eta P^2] times the steps. The bound on the residual reaches the rim of the cone at the [deadline]. *)
Let deadline := 7 / 2 * INR P + 2.
Let envelope time := eps * w0_norm * exp (2 * kappa * (time - deadline) / w0_norm ^ 2).

Lemma envelope_inside time : time <= deadline -> 0 < envelope time <= eps * w0_norm.
Proof.
  intros Htime.
  unfold envelope.
  split; [sign|].
  via (eps * w0_norm * exp 0); [|rewrite exp_0; lra].
  apply Rmult_le_compat_l, exp_le; [sign|].
  assert (0 <= 2 * kappa * (deadline - time) / w0_norm ^ 2) by sign; lra.
Qed.

Lemma envelope_grows time :
  envelope time + 2 * kappa * h / w0_norm ^ 2 * envelope time <= envelope (time + h).
Proof.
  via (envelope time * (1 + 2 * kappa * h / w0_norm ^ 2)); [lra|].
  via (envelope time * exp (2 * kappa * h / w0_norm ^ 2)).
  - apply Rmult_le_compat_l, one_plus_le_exp.
    unfold envelope; sign.
  - unfold envelope.
    rewrite Rmult_assoc, <- exp_plus.
    apply Rmult_le_compat_l, exp_le; sign.
Qed.

Record turning (x : state) (time : R) : Prop := {
  turning_time : 0 <= time <= deadline;
  turning_G : - (5 / 8) <= G x <= INR P - 2 / 7 * time;
  turning_side : align x < 0;
  turning_residual : residual x <= envelope time;
  turning_norm : w_norm x ^ 2 <= w0_norm ^ 2 + envelope time ^ 2
}.

Lemma turning_in_cone x time : turning x time ->
  residual x <= eps * w0_norm /\ w_norm x <= (1 + eps / 2) * w0_norm.
Proof.
  intros [[_ Htime%envelope_inside] _ _ Hresidual Hnorm].
  split; [lra|].
  pose proof opposite_eps_le.
  assert (envelope time ^ 2 <= (eps * w0_norm) ^ 2) by monotone.
  assert (0 <= eps * (1 - eps) * w0_norm ^ 2) by sign.
  apply le_of_squares; [sign|].
  generalize (pow2_ge_0 (eps * w0_norm)); lra.
Qed.

Lemma turning_next x {Hx : regular x} time :
  turning x time -> - (1 / 2) < G x -> turning (next x) (time + h).
Proof.
  intros Hturning Hnot_yet.
  destruct (turning_in_cone x time Hturning) as [Hnear _].
  destruct Hturning as [Htime HG Hside Hresidual Hnorm].
  pose proof opposite_step_short as Hh.
  assert (Hin_time : time + h <= deadline) by (unfold deadline; lra).
  destruct (envelope_inside time (proj2 Htime)) as [Hpositive _].
  destruct (envelope_inside _ Hin_time) as [_ Hinside].
  pose proof (envelope_grows time) as Hgrows.
  set (length := 2 * kappa * h / w0_norm ^ 2 * envelope time) in *.
  assert (Hlength : 0 <= length) by sign.
  assert (Hgrowth : growth x <= length ^ 2).
  { eapply Rle_trans; [apply step_within_residual; trivial; lra | unfold length; monotone]. }
  clearbody length.
  split.
  - lra.
  - assert (Hnu : nu x <= - (2 / 7)) by (apply gamma_falls; trivial; lra).
    rewrite G_next by assumption; fold h.
    generalize (nu_bounds x); clear - Hnu Hh HG Hnot_yet; clearbody h; nra.
  - apply stays_opposite; trivial.
    via (length ^ 2); [assumption | monotone].
  - generalize (residual_next_le x length Hlength Hgrowth); lra.
  - assert ((envelope time + length) ^ 2 <= envelope (time + h) ^ 2) by monotone.
    assert (0 <= envelope time * length) by sign.
    unfold growth in Hgrowth; lra.
Qed.

Lemma start_within_envelope : residual (orbit 0) <= envelope 0.
Proof.
  destruct Hgiven as (_ & _ & _ & Hangle & _).
  assert (Hside : - align (orbit 0) <= w0_norm * w_star_norm).
  { generalize (dot_le_norms w0 w_star : - (w0_norm * w_star_norm) <= align (orbit 0) <= _); lra. }
  via (thm_2_2_opposite_1.theta * - align (orbit 0) / w_star_norm); [lra|].
  unfold thm_2_2_opposite_1.theta, envelope; fold eps.
  replace (- _ * _ / w0_norm ^ 2) with (2 * kappa * (0 - deadline) / w0_norm ^ 2)
    by (unfold thm_2_2_opposite_1.kappa, kappa, deadline; lra).
  set (shrink := exp _).
  via (eps * shrink * (w0_norm * w_star_norm) / w_star_norm); [monotone | algebra].
Qed.

Let flips := thm_2_2_opposite_2.t0_o_condition.

Lemma turning_until_flip t : never_before flips t -> turning (orbit t) (h * INR t).
Proof.
  induction t as [|t IH].
  - intros _.
    destruct Hgiven as (Hhigh & Hlow & Hside & _).
    pose proof P_ge_1.
    cbn [INR]; rewrite Rmult_0_r.
    split; trivial.
    + unfold deadline; lra.
    + unfold G; cbn [gamma orbit]; nra.
    + apply start_within_envelope.
    + change (w_norm (orbit 0)) with w0_norm.
      generalize (pow2_ge_0 (envelope 0)); lra.
  - intros [Hbefore Hnot_yet%Rnot_le_lt].
    rewrite S_INR, Rmult_plus_distr_l, Rmult_1_r.
    apply (turning_next (orbit t)); [auto | unfold G; lra].
Qed.

(** * From then on *)

Lemma mirror_settles t0 : first_time flips t0 -> settles eps beta (mirror (orbit t0)).
Proof.
  intros [Hflipped Hturning%turning_until_flip].
  destruct (turning_in_cone _ _ Hturning) as [Hnear Hnorm].
  destruct Hturning as [_ [HG _] Hside _ _].
  change (G (orbit t0) <= - 1 / 2) in Hflipped.
  pose proof opposite_width_le.
  split; rewrite ?mirror_G, ?mirror_align, ?mirror_residual, ?mirror_w_norm; trivial; try lra.
  - apply Rle_refl.
  - via (1 / 30 * (5 / 8)); [apply Rmult_le_compat; sign | lra].
  - rewrite opposite_width.
    via (800 * (sqrt beta / 30) ^ 2); [monotone; apply Rmin_r|].
    generalize (pow2_sqrt beta), Hbeta; lra.
  - apply opposite_step_short.
  - apply Hgiven.
Qed.

Lemma mirror_settling t0 t : first_time flips t0 -> (t0 <= t)%nat ->
  settling beta (mirror (orbit t0)) (mirror (orbit t)) (h * (INR t - INR t0)).
Proof.
  intros Hsettles%mirror_settles.
  induction 1 as [|t _ IH].
  - split; try lra; [apply Hsettles|].
    replace (- (beta / 2 * _)) with 0 by ring.
    rewrite exp_0; lra.
  - rewrite S_INR; cbn [orbit].
    rewrite mirror_next.
    replace (h * _) with (h * (INR t - INR t0) + h) by ring.
    apply (settling_next eps beta _ Hsettles (mirror (orbit t)) _ IH).
Qed.

Lemma before_or_after_flip t :
  never_before flips t \/ exists t0, first_time flips t0 /\ (t0 <= t)%nat.
Proof.
  induction t as [|t [Hbefore | (t0 & Hfirst & Hlate)]].
  - now left.
  - destruct (Rle_dec (INR P * gamma (orbit t)) (- 1 / 2)); [right; exists t | left]; repeat split; auto.
  - right; exists t0; auto.
Qed.

Lemma opposite_for_ever t :
  align (orbit t) < 0 /\ residual (orbit t) <= eps * w0_norm /\ w_norm (orbit t) <= (1 + eps) * w0_norm.
Proof.
  destruct (before_or_after_flip t) as [Hturning%turning_until_flip | (t0 & Hfirst & Hlate)].
  - assert (0 < eps * w0_norm) by sign.
    generalize (turning_in_cone _ _ Hturning), (turning_side _ _ Hturning); lra.
  - pose proof (mirror_settles t0 Hfirst) as Hsettles.
    pose proof (mirror_settling t0 t Hfirst Hlate) as Hsettling.
    generalize (on_the_side _ _ _ _ Hsettling), (norm_stays _ _ _ Hsettles _ _ Hsettling),
      (residual_le_clock _ _ _ Hsettles _ _ Hsettling 0), (G_rises _ _ _ _ Hsettling).
    replace (- (beta / 4 * _)) with 0 by ring.
    rewrite exp_0, mirror_align, mirror_residual, mirror_w_norm; lra.
Qed.

(** A claim about [t0] is silent if that time never comes. It comes. *)
Theorem flip_time_exists : exists t0, first_time thm_2_2_opposite_2.t0_o_condition t0.
Proof.
  pose proof opposite_step_short as [Hh _].
  destruct (whole_number_near (deadline / h)) as (t & Hlate & _); [sign|].
  destruct (before_or_after_flip t) as [[[_ Htime] _ _ _ _]%turning_until_flip | (t0 & Hfirst & _)].
  - rewrite Rmult_comm in Htime.
    apply <- le_div_iff in Htime; lra.
  - now exists t0.
Qed.

End Opposite.

(** Up to the flip the residual is below its envelope, and after it the residual falls. *)
Theorem thm_2_2_opposite_1 : thm_2_2_opposite_1.claim.
Proof.
  intros m t V W _ Hgiven.
  split; [autounfold with claims; in_domain|].
  generalize (opposite_for_ever Hgiven t).
  unfold thm_2_2_opposite_1.check; lra.
Qed.

(** Names the hypotheses that all six claims share, and leaves the others in the goal. *)
Ltac from_the_opposite_start Hgiven :=
  intros (? & ? & ? & ? & ? & ? & Hrest);
  assert (Hgiven : thm_2_2_opposite_1.given 0) by (repeat split; assumption);
  revert Hrest.

(** [G] falls from [P] or less to [- 1 / 2] at the rate 2/7 or more. *)
Theorem thm_2_2_opposite_2 : thm_2_2_opposite_2.claim.
Proof.
  intros m t V W _.
  from_the_opposite_start Hgiven.
  intros Hturning%(turning_until_flip Hgiven).
  split; [exact I | apply (turning_time _ _ Hturning)].
Qed.

(** The other four are the bounds of Settling.v, read in the mirror. *)
Ltac after_the_flip Hsettles Hsettling :=
  let Hgiven := fresh "Hgiven" in
  intros m t0 t V W _;
  from_the_opposite_start Hgiven;
  intros [Hfirst Hlate];
  pose proof (mirror_settles Hgiven t0 Hfirst) as Hsettles;
  pose proof (mirror_settling Hgiven t0 t Hfirst Hlate) as Hsettling;
  pose proof (tau_nonneg _ _ _ _ Hsettling);
  split; [autounfold with claims; in_domain|].

Lemma G_in_the_mirror {m : setting} t0 : G (mirror (orbit t0)) = - INR P * gamma (orbit t0).
Proof. unfold G; cbn [gamma mirror]; ring. Qed.

Theorem thm_2_2_opposite_3 : thm_2_2_opposite_3.claim.
Proof.
  after_the_flip Hsettles Hsettling.
  generalize (rise_between _ _ _ _ Hsettling).
  rewrite !G_in_the_mirror.
  autounfold with claims; lra.
Qed.

Theorem thm_2_2_opposite_4 : thm_2_2_opposite_4.claim.
Proof.
  after_the_flip Hsettles Hsettling.
  pose proof (sample_loss_between _ _ _ Hsettles _ _ Hsettling) as Hloss.
  rewrite G_in_the_mirror in Hloss.
  split; [apply Min_ge | apply Max_le]; try apply n_nonzero.
  all: intros i Hi; rewrite <- mirror_sample_loss; now apply Hloss.
Qed.

Theorem thm_2_2_opposite_5 : thm_2_2_opposite_5.claim.
Proof.
  after_the_flip Hsettles Hsettling.
  destruct (rise_between _ _ _ _ Hsettling) as [Hrise _].
  unfold thm_2_2_opposite_5.check.
  rewrite <- mirror_D.
  eapply Rle_trans.
  - apply (D_le_clock _ _ _ Hsettles _ _ Hsettling); split; [|apply Hrise].
    apply le_ln; rewrite exp_0.
    assert (0 <= eta * INR P ^ 2 * (INR t - INR t0) * exp (- G (mirror (orbit t0)))) by sign; lra.
  - apply Rmult_le_compat; [sign | sign | |].
    + destruct opposite_constants_positive as [_ Heps].
      via (2 * (1 / 30) ^ 2 * (lambda_max / lambda_min)); [pose proof opposite_eps_le; monotone|].
      unfold thm_2_2_opposite_5.kappa; lra.
    + apply exp_le.
      rewrite G_in_the_mirror.
      autounfold with claims; lra.
Qed.

Theorem thm_2_2_opposite_6 : thm_2_2_opposite_6.claim.
Proof.
  after_the_flip Hsettles Hsettling.
  pose proof (is_settled _ _ _ Hsettles _ _ Hsettling) as Hsettled.
  pose proof (settled_G _ Hsettled) as HG.
  autounfold with claims.
  rewrite <- G_in_the_mirror.
  apply -> le_div_iff; [|lra].
  apply Max_le; [apply n_nonzero | intros i Hi].
  apply Max_le; [apply P_nonzero | intros p Hp].
  apply <- le_div_iff; [|lra].
  eapply Rle_trans, (margin_near_uniform _ Hsettled i p Hi Hp).
  rewrite mirror_u_patch, mirror_w_norm, <- Rabs_Ropp.
  apply Req_le; do 2 f_equal; lra.
Qed.
