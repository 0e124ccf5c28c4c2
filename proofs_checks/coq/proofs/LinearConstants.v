(** The constants of the corrected Lemmas 4.5 and 4.6 meet the conditions of the two phases. *)

From BNVerify Require Import Statements.
From BNVerify Require Export Claims Arrival Settling.

Section Constants.

Context {m : setting} {V : valid} {W : has_w_star}.

Definition eps := lemma_4_5_1_repaired.epsilon_r.
Definition beta := lambda_min / (lambda_max * w0_norm ^ 2).
Definition largest_start := lemma_4_5_1_repaired.M.
Let Lambda := Rpower lambda_max (3 / 2).

Lemma G_linear x : INR P = 1 -> G x = gamma x.
Proof. unfold G; intros ->; ring. Qed.

(** [eta] times the length of the first phase. *)
Definition duration := 400 * Lambda * w0_norm ^ 2 * w_star_norm / (eps ^ 2 * lambda_min).

Lemma eps_positive : 0 < eps.
Proof. unfold eps, lemma_4_5_1_repaired.epsilon_r; sign. Qed.

Lemma cone_width :
  eps * (radius * w_star_norm) <= 1 / 48 /\
  eps * (radius * w_star_norm) <= sqrt (lambda_min / lambda_max) / (640 * w0_norm).
Proof.
  unfold eps, lemma_4_5_1_repaired.epsilon_r.
  set (second := sqrt _ / (40 * w0_norm)).
  replace (_ * (radius * w_star_norm)) with (Rmin (1 / 3) second / 16) by algebra.
  split.
  - generalize (Rmin_l (1 / 3) second); lra.
  - via (second / 16); [generalize (Rmin_r (1 / 3) second); lra | unfold second; algebra].
Qed.

Lemma eps_le : eps <= 1 / 48.
Proof. generalize cone_width, eps_positive, radius_times_w_star_norm; nra. Qed.

Let Heps : 0 < eps := eps_positive.

(** * The cap on the norm of [w0] *)

(** [eps] for a short start. *)
Definition widest := 1 / (48 * radius * w_star_norm).

Lemma largest_start_pos : 0 < largest_start.
Proof. unfold largest_start, lemma_4_5_1_repaired.M; sign. Qed.

Let HM : 0 < largest_start := largest_start_pos.

Lemma widest_between : eps <= widest <= 1 / 48.
Proof.
  destruct cone_width as [Hwidth _].
  pose proof radius_times_w_star_norm.
  unfold widest.
  split; [apply le_div_iff | apply div_le_iff]; sign.
Qed.

Lemma largest_start_squared : largest_start ^ 2 = widest ^ 2 * lambda_min / (1600 * Lambda * w_star_norm).
Proof.
  unfold largest_start, lemma_4_5_1_repaired.M, Rdiv at 1.
  rewrite Rpow_mult_distr, pow2_sqrt by sign.
  unfold widest, Lambda; algebra.
Qed.

Lemma largest_start_small : largest_start ^ 2 <= lambda_min / lambda_max / 1600.
Proof.
  pose proof widest_between.
  assert (lambda_max <= Lambda * w_star_norm) by apply three_halves_ge.
  rewrite largest_start_squared.
  via (1 ^ 2 * lambda_min / (1600 * lambda_max)); [|algebra].
  apply div_le_div; [sign | sign | monotone | lra].
Qed.

Lemma eps_of_short_start : w0_norm <= largest_start -> eps = widest.
Proof.
  intros Hshort.
  unfold eps, lemma_4_5_1_repaired.epsilon_r.
  rewrite Rmin_left; [unfold widest; algebra|].
  apply le_div_iff, le_of_squares; [sign | sign |].
  rewrite pow2_sqrt by sign.
  assert (w0_norm ^ 2 <= largest_start ^ 2) by monotone.
  generalize largest_start_small, (pow2_ge_0 w0_norm); lra.
Qed.

(** * The first phase *)

Section FirstPhase.

Hypothesis HP : INR P = 1.
Hypothesis Hw0 : w0_norm <= largest_start.
Hypothesis Heta : eta <= eps * largest_start ^ 2 * w0_norm ^ 2 / (2 * (lambda_max / lambda_min)).

Lemma duration_eq : duration = w0_norm ^ 2 / (4 * largest_start ^ 2).
Proof.
  rewrite largest_start_squared, <- (eps_of_short_start Hw0).
  unfold duration; algebra.
Qed.

Lemma duration_le : duration <= 1 / 4.
Proof.
  rewrite duration_eq.
  via (largest_start ^ 2 / (4 * largest_start ^ 2)); [monotone | algebra].
Qed.

Lemma least_duration_le : least_duration eps <= 3 / 40 * duration.
Proof.
  pose proof exp_le_3.
  unfold least_duration; rewrite HP; fold Lambda.
  via (10 * w_star_norm * Lambda * w0_norm ^ 2 * 3 / (lambda_min * 1 * eps ^ 2));
    [monotone | unfold duration; algebra].
Qed.

Lemma eta_le_norm_squared : eta <= w0_norm ^ 2.
Proof.
  pose proof eps_le.
  destruct condition_between as [Hkappa _].
  assert (lambda_min / lambda_max <= 1) by (apply div_le_iff; [sign | generalize lambda_min_le_max; lra]).
  pose proof largest_start_small.
  eapply Rle_trans; [apply Heta|].
  via (1 * 1 * w0_norm ^ 2 / 1); [|lra].
  apply div_le_div; [sign | sign | monotone | lra].
Qed.

Lemma step_is_short : eta <= eps ^ 2 * least_duration eps / 3.
Proof.
  assert (1 <= exp 1) by (generalize (one_plus_le_exp 1); lra).
  assert (lambda_min <= Lambda * w_star_norm) by (eapply Rle_trans, three_halves_ge; apply lambda_min_le_max).
  eapply Rle_trans; [apply eta_le_norm_squared|].
  via (1 * 1 * lambda_min * w0_norm ^ 2 / lambda_min); [algebra|].
  via (10 / 3 * exp 1 * (Lambda * w_star_norm) * w0_norm ^ 2 / lambda_min); [monotone|].
  unfold least_duration; rewrite HP; fold Lambda; algebra.
Qed.

Lemma eta_le_least_duration : eta <= least_duration eps / 3.
Proof.
  pose proof eps_le.
  assert (0 < least_duration eps) by (unfold least_duration; sign).
  eapply Rle_trans; [apply step_is_short|].
  via (1 ^ 2 * least_duration eps / 3); [monotone | lra].
Qed.

Lemma caps_limit_the_norm : (duration + eta) * growth_rate <= eps * w0_norm ^ 2.
Proof.
  assert (Hlast : eta <= duration / 2) by (generalize eta_le_least_duration, least_duration_le, eta_pos; lra).
  via (3 / 2 * duration * growth_rate); [apply Rmult_le_compat_r; [unfold growth_rate; sign | lra]|].
  set (cost := 27 / 32 * (lambda_max / lambda_min) / largest_start ^ 2).
  via (cost * eta); [rewrite duration_eq; unfold growth_rate, cost; rewrite HP; algebra|].
  eapply Rle_trans; [apply Rmult_le_compat_l, Heta; sign|].
  via (27 / 64 * (eps * w0_norm ^ 2)); [unfold cost; algebra|].
  assert (0 <= eps * w0_norm ^ 2) by sign.
  lra.
Qed.

(** So Theorem 2.2 need not state the first cap of Lemma 4.6. *)
Lemma eta_le_eighth : eta <= 1 / 8.
Proof. generalize eta_le_least_duration, least_duration_le, duration_le; lra. Qed.

End FirstPhase.

(** The caps of the repaired steps of the paper's proof are smaller. *)
Lemma caps_of_the_steps :
  w0_norm ^ 2 <= eps ^ 2 * lambda_min / (1600 * Lambda * w_star_norm) ->
  eta <= eps ^ 4 * w0_norm ^ 2 * lambda_min ^ 3 / (28800 * Lambda * w_star_norm * radius ^ 4) ->
  w0_norm <= largest_start /\ eta <= eps * largest_start ^ 2 * w0_norm ^ 2 / (2 * (lambda_max / lambda_min)).
Proof.
  intros Hw0 Heta.
  pose proof widest_between.
  assert (Hshort : w0_norm <= largest_start).
  { apply le_of_squares; [sign|].
    rewrite largest_start_squared.
    eapply Rle_trans; [apply Hw0 | monotone]. }
  split; [assumption|].
  set (cap := eps * _ * _ / _).
  assert (lambda_min <= radius ^ 2) by (generalize lambda_min_le_max, lambda_max_le_radius; lra).
  pose proof lambda_max_le_radius.
  via (cap * (eps * lambda_min * lambda_max / (9 * radius ^ 4))).
  - eapply Rle_trans; [apply Heta|].
    unfold cap; rewrite largest_start_squared, <- (eps_of_short_start Hshort); algebra.
  - via (cap * (9 * radius ^ 2 * radius ^ 2 / (9 * radius ^ 4))); [monotone | algebra].
Qed.

(** * The second phase *)

Lemma beta_positive : 0 < beta.
Proof. unfold beta; sign. Qed.

Lemma beta_below_rate : beta <= lambda_min * w_star_norm ^ 2 / w0_norm ^ 2.
Proof.
  via (beta * (lambda_max * w_star_norm ^ 2)); [|unfold beta; algebra].
  generalize beta_positive, w_star_long; nra.
Qed.

Lemma cone_below_beta : 800 * (eps * (radius * w_star_norm)) ^ 2 <= beta.
Proof.
  destruct cone_width as [_ Hwidth].
  via (800 * (sqrt (lambda_min / lambda_max) / (640 * w0_norm)) ^ 2); [monotone|].
  via (sqrt (lambda_min / lambda_max) ^ 2 / w0_norm ^ 2 / 512); [algebra|].
  rewrite pow2_sqrt by sign.
  via (beta / 512); [unfold beta; algebra | generalize beta_positive; lra].
Qed.

(** The hypotheses of the corrected Lemma 4.6, on the state [x0] at any time. *)
Definition warm (x0 : state) :=
  INR P = 1 /\
  residual x0 <= eps * w0_norm /\
  align x0 > 0 /\
  1 / 2 <= gamma x0 <= 3 / 2 /\
  w_norm x0 <= (1 + eps / 2) * w0_norm /\
  eta <= 1 / 8 /\
  eta <= lambda_min * w_star_norm ^ 2 * w0_norm ^ 2 / (16 * (lambda_max / lambda_min) ^ 2).

(** The lemma states the rate [beta], but any rate up to the true one will do. *)
Lemma warm_settles x0 rate :
  warm x0 -> beta <= rate <= lambda_min * w_star_norm ^ 2 / w0_norm ^ 2 -> settles eps rate x0.
Proof.
  intros (HP & Hresidual & Hside & Hgamma & Hnorm & Hshort & Hlast) Hrate.
  destruct cone_width as [Hwidth _].
  pose proof beta_positive.
  pose proof cone_below_beta.
  split; trivial; unfold G; rewrite ?HP, ?pow1, ?Rmult_1_l; try lra.
  clear - Hwidth Hgamma; nra.
Qed.

End Constants.

(** Bernoulli's inequality. *)
Lemma ln_of_multiple k y : 0 <= y -> ln (1 + INR k * y) <= INR k * ln (1 + y).
Proof.
  intros Hy.
  rewrite <- ln_pow by sign.
  apply ln_le; [sign|].
  induction k as [|k IH]; [cbn; lra|].
  rewrite S_INR; cbn [pow].
  assert (0 <= INR k * y * y) by sign.
  nra.
Qed.

Lemma exp_of_start g : 1 / 2 <= g <= 3 / 2 -> 1 <= exp g <= 6.
Proof.
  intros Hg.
  split; [generalize (one_plus_le_exp g); lra|].
  via (exp (1 + 1 / 2)); [apply exp_le; lra|].
  rewrite exp_plus.
  generalize exp_le_3, (exp_pos 1), (exp_times_one_minus (1 / 2)); nra.
Qed.
