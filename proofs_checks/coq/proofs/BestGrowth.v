(** The best constants of Lemmas 4.4 and D.4.
    Each bound is a power of the condition number times a bound on [misfit]. With [c] for
    [crude_condition], the condition number is at most [c - 1], and what remains is to maximise over [c]. *)

From BNVerify Require Import Statements.
From BNVerify Require Import Claims BestRadius.

(** * The slopes on an interval of margins *)

(** On [-1, 1], this line is so near [B (g b)] that the squared error leaves room for [3/4 b^2]. *)
Lemma slope_near_line_nonneg g b : 0 <= g -> -1 <= b <= 1 ->
  (B (g * b) - (B g - 1 / 2) * b) ^ 2 <= 1 - 3 / 4 * b ^ 2.
Proof.
  intros Hg Hb.
  pose proof (B_le_half g Hg).
  pose proof (B_pos g).
  pose proof (B_pos (g * b)).
  destruct (Rle_or_lt 0 b) as [Hright | Hleft].
  - pose proof (below_chord g Hg b (conj Hright (proj2 Hb))).
    via ((1 / 2) ^ 2); [apply pow_incr|]; nra.
  - assert (Hhigh : B (g * b) <= B (- g)) by (apply B_antitone; nra).
    assert (Hlow : B 0 <= B (g * b)) by (apply B_antitone; nra).
    rewrite B_opp in Hhigh.
    rewrite B_0 in Hlow.
    via ((1 + b / 2) ^ 2); [apply pow_incr; split|]; nra.
Qed.

Lemma slope_near_line g :
  exists k, forall b, -1 <= b <= 1 -> (B (g * b) - k * b) ^ 2 <= 1 - 3 / 4 * b ^ 2.
Proof.
  destruct (Rle_or_lt 0 g) as [Hg | Hg].
  - exists (B g - 1 / 2).
    intros b.
    now apply slope_near_line_nonneg.
  - exists (1 / 2 - B (- g)).
    intros b Hb.
    replace (g * b) with (- g * - b) by ring.
    generalize (slope_near_line_nonneg (- g) (- b)); lra.
Qed.

(** * The three maxima over [c] *)

Lemma first_power_le c k : k <= c - 1 -> k <= c ^ 2 / 4.
Proof. pose proof (pow2_ge_0 (c - 2)); lra. Qed.

Lemma second_power_le c k : 0 <= k <= c - 1 -> k ^ 2 <= 4 / 27 * c ^ 3.
Proof.
  intros Hk.
  via ((c - 1) ^ 2); [now apply pow_incr|].
  assert (0 <= (c - 3) ^ 2 * (4 * c - 3)) by (apply Rmult_le_pos; sign).
  lra.
Qed.

(** The maximum is 0.16846, near [c = 2.65]. *)
Lemma with_misfit_le c k : 0 <= k <= c - 1 -> k * (1 - 3 / (4 * c)) <= 169 / 1000 * c ^ 2.
Proof.
  intros Hk.
  via (k * (c - 3 / 4) / c); [algebra|].
  apply div_le_iff; [lra|].
  via ((c - 1) * (c - 3 / 4)); [apply Rmult_le_compat_r; lra|].
  assert (0 <= (c - 2635 / 1000) ^ 2 * (169 * c - 10937 / 100)) by (apply Rmult_le_pos; sign).
  lra.
Qed.

Section OneState.

Context {m : setting} {V : valid}.
Variable x : state.
Context {Hx : regular x}.

(** * Two bounds on the misfit *)

Lemma misfit_least k : misfit x <= E (fun j => (slope x (fst j) - k * (U x j / s x)) ^ 2).
Proof.
  via (E (fun j => slope x (fst j) * slope x (fst j))
       - 2 * (k / s x) * E (fun j => slope x (fst j) * U x j)
       + (k / s x) ^ 2 * E (fun j => U x j * U x j)).
  - rewrite (E_by_sample (fun i => slope x i * slope x i)), E_times_U, E_U_squared by assumption.
    fold (nu x).
    via (misfit x + (nu x - k) ^ 2); [generalize (pow2_ge_0 (nu x - k)); lra | unfold misfit; algebra].
  - pointwise E; intros j _.
    algebra.
Qed.

Lemma output_of_one_patch j : INR P = 1 -> is_patch j -> output x (fst j) = gamma x * U x j / s x.
Proof.
  intros HP%(INR_eq P 1) [_ Hp].
  unfold output, u, U, z_at.
  replace (snd j) with 0%nat by lia.
  rewrite HP; cbn [Sum].
  unfold u_patch; algebra.
Qed.

(** With one patch, the slopes cannot all be near 1 and orthogonal to the margins. *)
Lemma misfit_of_one_patch : INR P = 1 -> misfit x <= 1 - 3 / (4 * crude_condition).
Proof.
  intros HP.
  set (top := radius * w_norm x).
  assert (Htop : 0 < top) by sign.
  destruct (slope_near_line (gamma x * top / s x)) as [k Hk].
  eapply Rle_trans; [apply (misfit_least (k * s x / top))|].
  via (1 - 3 / (4 * top ^ 2) * E (fun j => U x j * U x j)).
  - pointwise E; intros j Hj.
    assert (Hmargin : - top <= U x j <= top).
    { apply abs_le_of_squares; [lra|].
      unfold top, w_norm.
      rewrite Rpow_mult_distr, norm_squared.
      now apply margin_le_radius. }
    replace (slope x (fst j)) with (B (gamma x * top / s x * (U x j / top))).
    + replace (k * s x / top * _) with (k * (U x j / top)) by algebra.
      eapply Rle_trans; [apply Hk | algebra].
      split; [apply le_div_iff | apply div_le_iff]; lra.
    + apply (f_equal B).
      rewrite output_of_one_patch by assumption; algebra.
  - rewrite E_U_squared.
    apply Rplus_le_compat_l, Ropp_le_contravar.
    destruct (s_between x) as [Hs _].
    via (3 / (4 * top ^ 2) * (lambda_min * w_norm x ^ 2)); [unfold top, crude_condition; algebra | monotone].
Qed.

Let M := Max n (slope x).
Let mean_slope := Mean n (slope x).
Let spread := 1 - mu x ^ 2.

Lemma mean_slope_between : 0 <= mean_slope <= M.
Proof.
  unfold mean_slope.
  split; pointwise (Mean n); intros i Hi; [generalize (slope_bounds x i); lra | now apply Max_ge].
Qed.

Lemma spread_nonneg : 0 <= spread.
Proof. generalize (mu_squared_le x); unfold spread; lra. Qed.

Lemma variance_of_slopes :
  Mean n (fun i => slope x i * slope x i) - mean_slope ^ 2 <= (M * G x) ^ 2 * spread.
Proof. apply (slope_variance_le x), slopes_vary_by_largest, Max_ge. Qed.

Lemma covariance_eq f g :
  Mean n (fun i => f i * g i) - Mean n f * Mean n g =
  Mean n (fun i => (f i - Mean n f) * (g i - Mean n g)).
Proof.
  remember (Mean n f) as mean_f eqn:Hf.
  remember (Mean n g) as mean_g eqn:Hg.
  transitivity (Mean n (fun i => f i * g i) - mean_f * Mean n g - mean_g * Mean n f + mean_f * mean_g).
  - rewrite <- Hf, <- Hg; ring.
  - pointwise (Mean n); intros i _; ring.
Qed.

Lemma covariance_small : (nu x - mean_slope * mu x) ^ 2 <= (M * G x * spread) ^ 2.
Proof.
  unfold nu, mean_slope, mu at 1.
  rewrite covariance_eq.
  eapply Rle_trans; [apply (L_cauchy_schwarz (Mean n))|].
  via ((M * G x) ^ 2 * spread * spread); [|lra].
  apply Rmult_le_compat; try apply (L_square_nonneg (Mean n)); rewrite <- covariance_eq.
  - generalize variance_of_slopes; unfold mean_slope; lra.
  - generalize (mean_a_squared x); unfold spread, mu; lra.
Qed.

(** The triangle inequality, for the mean slope and the deviations from it. *)
Lemma misfit_near_the_line : misfit x <= (M * (1 + Rabs (G x))) ^ 2 * spread.
Proof.
  pose proof mean_slope_between as Hmean.
  pose proof spread_nonneg as Hspread.
  assert (HM : 0 <= M) by lra.
  assert (Hcross : - (mean_slope * mu x * (nu x - mean_slope * mu x)) <= M * (M * Rabs (G x) * spread)).
  { apply le_of_squares; [sign|].
    pose proof covariance_small.
    pose proof (mu_squared_le x).
    destruct Hmean.
    via (mean_slope ^ 2 * mu x ^ 2 * (nu x - mean_slope * mu x) ^ 2); [lra|].
    via (M ^ 2 * 1 * (M * G x * spread) ^ 2); [monotone|].
    rewrite !Rpow_mult_distr, pow2_abs; lra. }
  assert (mean_slope ^ 2 * spread <= M ^ 2 * spread) by (destruct Hmean; monotone).
  pose proof variance_of_slopes as Hvariance.
  rewrite Rpow_mult_distr, <- (pow2_abs (G x)) in Hvariance.
  pose proof (pow2_ge_0 (nu x - mean_slope * mu x)).
  unfold misfit, spread in *; lra.
Qed.

(** * The growth *)

(** A bound that is not negative may assume that [w] moves. *)
Lemma growth_if_moving bound : 0 <= bound ->
  (0 <= lambda_max / lambda_min <= crude_condition - 1 -> growth x <= bound) -> growth x <= bound.
Proof.
  intros Hbound Hmoving.
  destruct (Rle_or_lt (growth x) 0) as [Hstill | Hmoves]; [lra|].
  apply Hmoving.
  split; [sign | now apply (condition_below_crude x)].
Qed.

Context {W : has_w_star}.

Lemma growth_near_sharp :
  growth x <=
  (eta * G x * (1 + Rabs (G x)) * M * (lambda_max / lambda_min) * residual x / w_norm x ^ 2) ^ 2.
Proof.
  assert (Hspread : spread <= lambda_max * residual x ^ 2 / (lambda_min * w_norm x ^ 2)).
  { via (sigma_residual x ^ 2 / s x ^ 2); [rewrite (sigma_residual_eq x); unfold spread; algebra|].
    pose proof (sigma_residual_le x).
    destruct (s_between x).
    monotone. }
  eapply Rle_trans.
  - apply (growth_le x).
    eapply Rle_trans; [apply misfit_near_the_line|].
    apply Rmult_le_compat_l, Hspread; sign.
  - algebra.
Qed.

End OneState.

Lemma powers_of_gamma p g : 1 <= p -> (p * g * (1 + Rabs (p * g))) ^ 2 <= 4 * p ^ 4 * Rmax (g ^ 2) (g ^ 4).
Proof.
  intros Hp.
  pose proof (Rmax_l (g ^ 2) (g ^ 4)).
  pose proof (Rmax_r (g ^ 2) (g ^ 4)).
  assert (p ^ 2 <= p ^ 4) by (apply Rle_pow; [assumption | lia]).
  assert (p ^ 2 * g ^ 2 <= p ^ 4 * Rmax (g ^ 2) (g ^ 4)) by monotone.
  assert (p ^ 4 * g ^ 4 <= p ^ 4 * Rmax (g ^ 2) (g ^ 4)) by monotone.
  assert (0 <= (p * g * (1 - Rabs (p * g))) ^ 2) by sign.
  split_Rabs; lra.
Qed.

(** The misfit is at most 1, and [c - 1 <= c ^ 2 / 4]. *)
Theorem lemma_D_4b_best : lemma_D_4b_best.claim.
Proof.
  intros m t V _ _.
  to_the_check.
  set (x := orbit t).
  apply (growth_if_moving x); [sign | intros [_ Hcondition%first_power_le]].
  eapply Rle_trans; [apply (growth_le_condition x)|].
  via ((eta * G x / w_norm x) ^ 2 * (lambda_max / lambda_min)); [algebra|].
  eapply Rle_trans; [apply Rmult_le_compat_l, Hcondition; sign|].
  unfold G, crude_condition; algebra.
Qed.

(** With one patch, the misfit is at most [1 - 3 / (4 c)]. *)
Theorem lemma_4_4b_best : lemma_4_4b_best.claim.
Proof.
  intros m t V _ HP.
  to_the_check.
  set (x := orbit t).
  apply (growth_if_moving x); [sign | intros Hcondition%with_misfit_le].
  eapply Rle_trans; [apply (growth_le x), (misfit_of_one_patch x HP)|].
  set (bound := 1 - _) in *.
  via ((eta * G x / w_norm x) ^ 2 * (lambda_max / lambda_min * bound)); [algebra|].
  eapply Rle_trans; [apply Rmult_le_compat_l, Hcondition; sign|].
  unfold G, crude_condition.
  rewrite HP; algebra.
Qed.

(** The misfit is a multiple of [D], which is at most twice the condition number times the squared relative residual. *)
Theorem lemma_D_4c_sharp : lemma_D_4c_sharp.claim.
Proof.
  intros m t V W _ _.
  to_the_check.
  rewrite (Rmult_assoc eta).
  apply (growth_near_sharp (orbit t)).
Qed.

(** That, with [(c - 1) ^ 2 <= 4 / 27 c ^ 3]. The powers of gamma cost a factor 4. *)
Theorem lemma_D_4c_best : lemma_D_4c_best.claim.
Proof.
  intros m t V W _ _.
  to_the_check.
  set (x := orbit t).
  change (fun i => slope x i) with (slope x).
  apply (growth_if_moving x); [sign | intros Hcondition%second_power_le].
  eapply Rle_trans; [apply (growth_near_sharp x)|].
  pose proof (powers_of_gamma (INR P) (gamma x) P_ge_1) as Hpowers.
  fold (G x) in Hpowers.
  set (M := Max n (slope x)).
  pose proof (Rmax_l (M ^ 2) (exp (- 2 * INR P * gamma x))).
  assert (w0_norm <= w_norm x) by apply regular_norm.
  assert (0 < crude_condition) by (generalize condition_between; lra).
  via ((eta * residual x) ^ 2 * (G x * (1 + Rabs (G x))) ^ 2 * M ^ 2 * (lambda_max / lambda_min) ^ 2
       / w_norm x ^ 4); [algebra|].
  via ((eta * residual x) ^ 2 * (4 * INR P ^ 4 * Rmax (gamma x ^ 2) (gamma x ^ 4))
       * Rmax (M ^ 2) (exp (- 2 * INR P * gamma x)) * (4 / 27 * crude_condition ^ 3) / w0_norm ^ 4);
    [monotone | unfold crude_condition; algebra].
Qed.

(** The same for one patch. *)
Theorem lemma_4_4c_best : lemma_4_4c_best.claim.
Proof.
  intros m t V W _ [HP Hnear].
  destruct (lemma_D_4c_best m t V W I Hnear) as [_ Hbound].
  to_the_check.
  now rewrite (f_equal (fun p => p ^ 4) HP), pow1, Rmult_1_r in Hbound.
Qed.
