(** The bounds on D in Theorems 2.2 and 3.2 are false as printed, for all absolute constants and all polynomials.
    A claim cannot quantify over these, so the two statements at the end are written by hand. *)

From BNVerify Require Import Settling TrueRate RoundData.

Section Printed.

Context {m : setting}.

(** The printed bound of Theorem 3.2. For [P = 1] it is that of Theorem 2.2. *)
Definition bound_on_D (C3 C4 : R) (t0 t : nat) :=
  C3 * lambda_max / lambda_min *
  exp (- (C4 * lambda_min / (Rpower lambda_max (3 / 2) * w0_norm ^ 2)) *
       ln (8 / 9 * eta * INR P * (INR t - INR t0) + 1) ^ 2).

(** Every polynomial in these four quantities is at most a power of their sum with 2.
    That covers the norm of a whole input too, which is at most [P] times [radius]. *)
Definition size := 2 + 1 / lambda_min + lambda_max + radius + INR P.

(** No [t0] up to [T / eta] makes the bound hold for all later steps. *)
Definition bound_on_D_fails (C3 C4 T : R) :=
  forall t0 : nat, eta * INR t0 <= T ->
  exists t : nat, (t0 <= t)%nat /\ bound_on_D C3 C4 t0 t < D (orbit t).

End Printed.

Lemma exp_outgrows c k : exists y, (0 < y)%nat /\ c * INR y ^ k <= exp (INR y).
Proof.
  assert (Hk : 0 < INR (S k)) by apply lt_0_INR, Nat.lt_0_succ.
  assert (Hscale : 0 <= Rabs c * INR (S k) ^ S k) by sign.
  destruct (whole_number_near _ Hscale) as (y & Hy & _).
  exists y.
  split; [apply INR_lt; cbn [INR]; lra|].
  via (INR y / INR (S k) ^ S k * INR y ^ k).
  { apply Rmult_le_compat_r; [sign|].
    via (Rabs c); [apply Rle_abs | apply le_div_iff; sign]. }
  via (exp (INR y / INR (S k)) ^ S k).
  - via ((INR y / INR (S k)) ^ S k).
    + unfold Rdiv.
      rewrite Rpow_mult_distr, pow_inv.
      cbn [pow]; lra.
    + generalize (one_plus_le_exp (INR y / INR (S k))); intros; monotone.
  - rewrite <- Rpower_pow by sign.
    unfold Rpower.
    rewrite ln_exp.
    apply exp_le; algebra.
Qed.

(** * Two estimates, on any data whose Sigma is a multiple of the identity *)

Section Estimates.

Context {m : setting} {V : valid} {W : has_w_star}.

Variable K : R.
Hypothesis HK : 0 < K.
Hypothesis Hmin : lambda_min = K ^ 2.
Hypothesis Hmax : lambda_max = K ^ 2.

(** Once the time 3 has passed, the printed logarithm is at least 1. *)
Lemma bound_on_D_le C3 C4 t0 t : 0 <= C3 -> 0 <= C4 -> 3 <= eta * (INR t - INR t0) ->
  bound_on_D C3 C4 t0 t <= C3 * exp (- (C4 / K / w0_norm ^ 2)).
Proof.
  intros HC3 HC4 Hlate.
  assert (Hclock : 1 <= ln (8 / 9 * eta * INR P * (INR t - INR t0) + 1)).
  { apply le_ln.
    generalize exp_le_3, P_ge_1; nra. }
  assert (Hpower : Rpower (K ^ 2) (3 / 2) = K ^ 3).
  { rewrite <- !Rpower_pow, Rpower_mult by assumption.
    f_equal; cbn; lra. }
  unfold bound_on_D.
  rewrite Hmin, Hmax, Hpower.
  replace (C3 * K ^ 2 / K ^ 2) with C3 by algebra.
  replace (C4 * K ^ 2 / _) with (C4 / K / w0_norm ^ 2) by algebra.
  apply Rmult_le_compat_l, exp_le; [assumption|].
  rewrite <- Ropp_mult_distr_l.
  apply Ropp_le_contravar.
  via (C4 / K / w0_norm ^ 2 * 1 ^ 2); [lra | monotone].
Qed.

Lemma cubic_rise_le g p rise : 1 <= p -> 0 <= g - p <= rise ->
  3 * (g ^ 2 - p ^ 2) + 2 * (g ^ 3 - p ^ 3) <= 12 * (p * (1 + rise)) ^ 2 * rise.
Proof.
  intros Hp Hrise.
  assert (g <= p * (1 + rise)) by nra.
  via ((3 * (g + p) + 2 * (g ^ 2 + g * p + p ^ 2)) * (g - p)); [lra|].
  via (12 * g ^ 2 * (g - p)); [apply Rmult_le_compat_r; nra | monotone].
Qed.

(** In the second phase, the residual falls no faster than the cube of [G] rises. *)
Lemma D_ge eps beta rise t :
  gamma0 = 1 -> settles eps beta (orbit 0) ->
  ln (1 + 9 / 8 * (eta * INR P ^ 2 * INR t) * exp (- INR P)) <= rise ->
  (residual (orbit 0) / w0_norm) ^ 2 * exp (- (12 * (1 + rise) ^ 2 * rise / w0_norm ^ 2)) <= D (orbit t).
Proof.
  intros Hgamma Hsettles Hrise.
  assert (HG0 : G (orbit 0) = INR P) by (unfold G; cbn; rewrite Hgamma; lra).
  pose proof (settling_for_ever _ _ _ _ Hsettles (Nat.le_0_l t)) as Hsettling.
  pose proof (G_rises _ _ _ _ Hsettling) as Hlow.
  destruct (rise_between _ _ _ _ Hsettling) as [_ Hhigh].
  rewrite HG0 in Hlow, Hhigh.
  change (INR 0) with 0 in Hhigh; rewrite Rminus_0_r in Hhigh.
  via (residual (orbit t) ^ 2 / w0_norm ^ 2).
  - apply le_div_iff; [sign|].
    eapply Rle_trans, (residual_at_least _ _ _ Hsettles t (Nat.le_0_l t)).
    via (residual (orbit 0) ^ 2 * exp (- (12 * (1 + rise) ^ 2 * rise / w0_norm ^ 2))); [algebra|].
    apply Rmult_le_compat_l, exp_le, Ropp_le_contravar; [sign|].
    rewrite HG0, Hmin, Hmax.
    eapply Rle_trans; [apply Rmult_le_compat_l, (cubic_rise_le _ _ rise P_ge_1); sign | algebra].
  - pose proof (eps_small _ _ _ Hsettles).
    assert (Hnorm : w_norm (orbit t) <= 31 / 30 * w0_norm).
    { eapply Rle_trans; [apply (norm_stays _ _ _ Hsettles _ _ Hsettling) | apply Rmult_le_compat_r; sign]. }
    assert (s (orbit t) ^ 2 <= K ^ 2 * (31 / 30 * w0_norm) ^ 2).
    { eapply Rle_trans; [apply (s_between (orbit t)) | rewrite Hmax; monotone]. }
    pose proof (sigma_residual_ge (orbit t)) as Hsigma.
    rewrite Hmin in Hsigma.
    rewrite (D_eq_sigma_residual (orbit t)).
    via (2 * (K ^ 2 * residual (orbit t) ^ 2) / (K ^ 2 * (31 / 30 * w0_norm) ^ 2)); [|monotone].
    assert (0 <= residual (orbit t) ^ 2 / w0_norm ^ 2) by sign.
    via (1800 / 961 * (residual (orbit t) ^ 2 / w0_norm ^ 2)); [lra | algebra].
Qed.

End Estimates.

(** * A start close to w*, on [round_data] *)

Section SlowRun.

Variables (K : R) (patches : nat).
Hypothesis HK : 0 < K.
Hypothesis Hpatches : (0 < patches)%nat.

Let Hone : 1 <= INR patches := le_INR 1 patches Hpatches.

(** The sine of the angle between the start and w*. *)
Let sine := 1 / (60 * INR patches).

Lemma sine_small : 0 < sine <= 1 / 60.
Proof. split; [sign | apply div_le_div; lra]. Qed.

Definition tilted (start step_size : R) :=
  round_data K patches (sqrt (1 - sine ^ 2) * start) (sine * start) step_size.

Lemma tilted_constants start step_size : 0 < start -> 0 < step_size ->
  has_constants (tilted start step_size) (K ^ 2) (sqrt (2 * K ^ 2)) (1 / K) start
    (sqrt (1 - sine ^ 2) * start / K) (sine * start).
Proof.
  intros Hstart Hstep.
  pose proof sine_small.
  apply round_constants; try sign.
  rewrite Rpow_mult_distr, pow2_sqrt by nra; ring.
Qed.

Lemma tilted_settles start step_size :
  0 < start <= 1 / INR patches -> 0 < step_size <= start ^ 2 / 16 ->
  let m := tilted start step_size in settles sine 1 (orbit 0).
Proof.
  intros [Hstart Hsmall] [Hstep Hshort] m.
  pose proof (tilted_constants _ _ Hstart Hstep : has_constants m _ _ _ _ _ _) as Hconstants.
  pose proof sine_small as Hsine.
  assert (Hsquare : (INR patches * start) ^ 2 <= 1 ^ 2).
  { apply le_div_iff in Hsmall; [|lra]. monotone. }
  assert (Hwidth : 0 <= sine * (sqrt (2 * K ^ 2) * (1 / K)) <= 1 / (40 * INR patches)).
  { assert (sqrt (2 * K ^ 2) <= 3 / 2 * K) by (apply le_of_squares; rewrite ?pow2_sqrt; nra).
    split; [sign|].
    via (sine * (3 / 2 * K * (1 / K))); [monotone | unfold sine; algebra]. }
  assert (1 / (40 * INR patches) <= 1 / 40) by (apply div_le_div; lra).
  split; change (G (orbit 0)) with (INR patches * 1); change (w_norm (orbit 0)) with w0_norm;
    put_in Hconstants; change P with patches; change eta with step_size; try lra.
  - apply le_div_iff; [sign|].
    via 1; [lra | algebra].
  - via (1 / (40 * INR patches) * (INR patches * 1)); [monotone|].
    via (1 / 40); [algebra | lra].
  - via (800 * (1 / 40) ^ 2); [monotone | lra].
  - via (start ^ 2 / 16 * INR patches ^ 2); [monotone | lra].
  - via (start ^ 2 / 16); [assumption | algebra].
  - assert (0 < 1 - sine ^ 2) by nra.
    sign.
  - nra.
Qed.

(** [T] bounds [eta t0], and [rise] bounds how far [G] rises by the time [T + 4].
    The printed exponent is at least twice what that rise allows. *)
Variables T rise C4 : R.
Hypothesis HT : 0 <= T.
Hypothesis HC4 : 0 < C4.
Hypothesis Hrise : ln (1 + 9 / 8 * (INR patches ^ 2 * (T + 4)) * exp (- INR patches)) <= rise.
Hypothesis Htoo_fast : 24 * (1 + rise) ^ 2 * rise <= C4 / K.

(** Both exponents are inversely proportional to the squared start, so a short start outweighs [C3]. *)
Lemma tilted_is_slow C3 start step_size :
  0 < C3 -> 0 < start <= 1 / INR patches -> 0 < step_size <= start ^ 2 / 16 ->
  start <= sine ^ 2 * C4 / (2 * K * C3) ->
  let m := tilted start step_size in bound_on_D_fails C3 C4 T.
Proof.
  intros HC3 Hstart Hstep Houtweighs m t0 Ht0.
  pose proof (tilted_constants _ _ (proj1 Hstart) (proj1 Hstep)) as Hconstants.
  fold m in Hconstants.
  destruct Hconstants as [V W Hmin Hmax _ _ Hw0 _ Hresidual].
  change step_size with eta in Hstep at 1 2.
  assert (Hshort : start ^ 2 <= start <= 1).
  { assert (1 / INR patches <= 1 / 1) by (apply div_le_div; lra). nra. }
  destruct (whole_number_near ((T + 3) / eta)) as [t Ht]; [sign|].
  assert (Htime : T + 3 <= eta * INR t <= T + 4).
  { assert (eta * ((T + 3) / eta) = T + 3) by algebra. clear Hrise Htoo_fast; nra. }
  exists t.
  split; [apply INR_le, Rmult_le_reg_l with eta; lra|].
  eapply Rle_lt_trans; [apply (bound_on_D_le K); lra|].
  eapply Rlt_le_trans, (D_ge K HK Hmin Hmax sine 1 rise t eq_refl (tilted_settles _ _ Hstart Hstep)).
  - rewrite Hresidual, Hw0.
    set (half := C4 / K / 2 / start ^ 2).
    assert (Hhalf : C3 <= sine ^ 2 * half).
    { via (sine ^ 2 * (C4 / K / 2 / (sine ^ 2 * C4 / (2 * K * C3)))); [algebra | unfold half; monotone]. }
    apply Rlt_le_trans with (sine ^ 2 * exp half * exp (- (C4 / K / start ^ 2))).
    + apply Rmult_lt_compat_r; [sign|].
      eapply Rle_lt_trans; [apply Hhalf|].
      apply Rmult_lt_compat_l; [sign | generalize (one_plus_le_exp half); lra].
    + replace (sine * start / start) with sine by algebra.
      rewrite Rmult_assoc, <- exp_plus.
      apply Rmult_le_compat_l, exp_le; [sign|].
      enough (12 * (1 + rise) ^ 2 * rise / start ^ 2 <= half) by (unfold half in *; lra).
      apply Rmult_le_compat_r; sign.
  - eapply Rle_trans, Hrise.
    change P with patches.
    replace (eta * _ * _) with (INR patches ^ 2 * (eta * INR t)) by ring.
    monotone.
Qed.

Lemma slow_run_exists C3 M eta_bar : 0 < C3 -> 0 < M -> (forall start, 0 < start -> 0 < eta_bar start) ->
  exists along across step_size,
  let m := round_data K patches along across step_size in
  valid /\ has_w_star /\ 0 < align (orbit 0) /\ w0_norm <= M /\ eta <= eta_bar w0_norm /\
  bound_on_D_fails C3 C4 T.
Proof.
  intros HC3 HM Heta_bar.
  set (start := Rmin M (Rmin (1 / INR patches) (sine ^ 2 * C4 / (2 * K * C3)))).
  assert (Hstart : 0 < start) by sign.
  specialize (Heta_bar start Hstart).
  set (step_size := Rmin (eta_bar start) (start ^ 2 / 16)).
  assert (Hstep : 0 < step_size) by sign.
  pose proof (tilted_constants _ _ Hstart Hstep) as Hconstants.
  exists (sqrt (1 - sine ^ 2) * start), (sine * start), step_size.
  fold (tilted start step_size); cbv zeta.
  put_in Hconstants.
  do 2 (split; [apply Hconstants|]).
  repeat split; [| apply Rmin_l | apply Rmin_l | apply tilted_is_slow; repeat split; trivial].
  - assert (0 < 1 - sine ^ 2) by (generalize sine_small; nra).
    sign.
  - eapply Rle_trans; [apply Rmin_r | apply Rmin_l].
  - apply Rmin_r.
  - eapply Rle_trans; apply Rmin_r.
Qed.

End SlowRun.

Lemma round_size K patches along across step_size :
  let m := round_data K patches along across step_size in
  valid -> 0 < K <= 1 -> 0 < size <= 6 / K ^ 2 + INR patches.
Proof.
  intros m V [HK Hsmall].
  destruct (round_spectrum (m := m) (K ^ 2)) as [Hmin Hmax]; [apply round_sigma, (P_nonzero (m := m))|].
  split; [unfold size; sign|].
  assert (Hradius : radius <= 2).
  { unfold m; rewrite round_radius by apply (P_nonzero (m := m)).
    apply le_of_squares; rewrite ?pow2_sqrt; nra. }
  assert (Hsquare : K ^ 2 <= 1) by nra.
  assert (1 <= 1 / K ^ 2) by (apply le_div_iff; sign).
  unfold size.
  rewrite Hmin, Hmax.
  change P with patches; lra.
Qed.

Lemma fails_for_smaller {m : setting} {V : valid} C3 C4 T C4' T' :
  0 <= C3 -> C4 <= C4' -> T' <= T -> bound_on_D_fails C3 C4 T -> bound_on_D_fails C3 C4' T'.
Proof.
  intros HC3 HC4 HT Hfails t0 Ht0.
  destruct (Hfails t0) as (t & Hlate & Habove); [lra|].
  exists t.
  split; [assumption|].
  eapply Rle_lt_trans, Habove.
  unfold bound_on_D.
  rewrite <- !Ropp_mult_distr_l.
  apply Rmult_le_compat_l, exp_le, Ropp_le_contravar; [sign|].
  repeat (apply Rmult_le_compat_r; [sign|]); assumption.
Qed.

(** * The two theorems

    [size ^ N] is the polynomial that bounds [eta t0]. The data are chosen from [N] and [C4] alone.
    So [C3], the cap [M] on the start and the cap [eta_bar] on the step size may depend on the data in any way. *)

(** On data of the scale [K], the printed exponent grows like [1 / K].
    In polynomial time gamma reaches only a multiple of [ln (1 / K)], and the true exponent is its cube. *)
Theorem rate_of_theorem_2_2_fails :
  forall (N : nat) (C4 : R), 0 < C4 ->
  exists K : R, 0 < K /\
  forall (C3 M : R) (eta_bar : R -> R), 0 < C3 -> 0 < M -> (forall start, 0 < start -> 0 < eta_bar start) ->
  exists along across step_size : R,
  let m := round_data K 1 along across step_size in
  valid /\ has_w_star /\ 0 < align (orbit 0) /\ w0_norm <= M /\ eta <= eta_bar w0_norm /\
  bound_on_D_fails C3 C4 (size ^ N).
Proof.
  intros N C4 HC4.
  set (power := (5 * N + 3)%nat).
  destruct (exp_outgrows (96 * INR power ^ 3 / C4) 3) as (y & Hy%(le_INR 1) & Houtgrows).
  change (INR 1) with 1 in Hy.
  set (q := exp (INR y)) in *.
  assert (Hq : 2 <= q) by (generalize (one_plus_le_exp (INR y)); unfold q; lra).
  assert (Hcube : 2 ^ 3 <= q ^ 3) by monotone.
  assert (HT : 1 <= (q ^ 5) ^ N) by (do 2 apply pow_R1_Rle; lra).
  exists (1 / q).
  split; [sign | intros C3 M eta_bar HC3 HM Heta_bar].
  destruct (slow_run_exists (1 / q) 1) with (T := (q ^ 5) ^ N) (rise := INR power * INR y) (C4 := C4)
    (C3 := C3) (M := M) (eta_bar := eta_bar)
    as (along & across & step_size & V & W & Hside & Hstart & Hstep & Hfails); try (lia || sign).
  - assert (0 < exp (- INR 1) <= 1) by (split; [sign | rewrite <- exp_0; apply exp_le; cbn; lra]).
    replace (INR power * INR y) with (ln (q ^ power)) by (rewrite ln_pow by lra; unfold q; now rewrite ln_exp).
    apply ln_le; [sign|].
    unfold power.
    rewrite pow_add, pow_mult.
    change (INR 1) with 1 in *; nra.
  - assert (1 <= INR power) by (apply (le_INR 1); unfold power; lia).
    assert (1 <= INR power * INR y) by nra.
    via (24 * (INR power * INR y + INR power * INR y) ^ 2 * (INR power * INR y)); [monotone|].
    via (C4 * (96 * INR power ^ 3 / C4 * INR y ^ 3)); [algebra|].
    via (C4 * q); [monotone | algebra].
  - exists along, across, step_size.
    repeat (split; [assumption|]).
    revert Hfails; apply fails_for_smaller; [lra | lra |].
    destruct (round_size _ _ _ _ _ V) as [Hpositive Hsize]; [split; [sign | apply div_le_iff; lra]|].
    apply pow_incr; split; [lra|].
    eapply Rle_trans; [apply Hsize|].
    assert (1 <= q ^ 2) by nra.
    via (6 * q ^ 2 + 1); [cbn [INR]; algebra|].
    via (q ^ 3 * q ^ 2); [|lra].
    via (2 ^ 3 * q ^ 2); [lra | monotone].
Qed.

(** Theorem 3.2 includes [P = 1], so it fails too. It also fails on data of the scale 1, and with [C4] divided by a polynomial.
    With many patches the outputs start near [P], so in polynomial time [G] rises by only a polynomial times [exp (- P)]. *)
Theorem rate_of_theorem_3_2_fails :
  forall (N : nat) (C4 : R), 0 < C4 ->
  exists patches : nat,
  forall (C3 M : R) (eta_bar : R -> R), 0 < C3 -> 0 < M -> (forall start, 0 < start -> 0 < eta_bar start) ->
  exists along across step_size : R,
  let m := round_data 1 patches along across step_size in
  valid /\ has_w_star /\ 0 < align (orbit 0) /\ w0_norm <= M /\ eta <= eta_bar w0_norm /\
  bound_on_D_fails C3 (C4 / size ^ N) (size ^ N).
Proof.
  intros N C4 HC4.
  set (c := Rmin 1 (C4 / 96)).
  assert (Hc : 0 < c) by sign.
  destruct (exp_outgrows (6 * 7 ^ N * 7 ^ N / c) (2 + N + N)) as (patches & Hpatches & Houtgrows).
  assert (Hone : 1 <= INR patches) by now apply (le_INR 1).
  set (T := (7 * INR patches) ^ N).
  assert (HT : 1 <= T) by (apply pow_R1_Rle; lra).
  exists patches.
  intros C3 M eta_bar HC3 HM Heta_bar.
  destruct (slow_run_exists 1 patches) with (T := T) (rise := c / T) (C4 := C4 / T)
    (C3 := C3) (M := M) (eta_bar := eta_bar)
    as (along & across & step_size & V & W & Hside & Hstart & Hstep & Hfails); try sign.
  - eapply Rle_trans; [apply ln_le_minus_one; sign|].
    via (INR patches ^ 2 * (9 / 8 * (T + 4)) / exp (INR patches)); [rewrite exp_Ropp; algebra|].
    via (INR patches ^ 2 * (6 * T) / (6 * 7 ^ N * 7 ^ N / c * INR patches ^ (2 + N + N))).
    + apply div_le_div; try sign.
      apply Rmult_le_compat_l; sign.
    + unfold T.
      rewrite !pow_add, Rpow_mult_distr; algebra.
  - assert (c <= 1 /\ c <= C4 / 96) as [? ?] by (split; [apply Rmin_l | apply Rmin_r]).
    assert (c / T <= 1) by (apply div_le_iff; lra).
    via (24 * (1 + 1) ^ 2 * (C4 / 96 / T)); [monotone | algebra].
  - exists along, across, step_size.
    repeat (split; [assumption|]).
    destruct (round_size _ _ _ _ _ V) as [Hpositive Hsize]; [lra|].
    revert Hfails; apply fails_for_smaller; [lra | apply div_le_div; try sign |]; apply pow_incr; lra.
Qed.
