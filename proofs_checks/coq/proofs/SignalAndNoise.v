(** The steps of Theorems 3.3 and 3.4 that hold for every training sample. What is random in those
    theorems, the length of a vector or the presence of a kind of sample, is a hypothesis here. *)

From BNVerify Require Import Span.

Section Examples.

Context {m : setting}.

Lemma norm_nonneg a : 0 <= norm a.
Proof. apply sqrt_pos. Qed.

Lemma dot_ext a b y : (forall k, (k < d)%nat -> a k = b k) -> dot y a = dot y b.
Proof.
  intros H.
  apply Sum_ext; intros k Hk.
  now rewrite H.
Qed.

Lemma null_coordinate a k : dot a a = 0 -> (k < d)%nat -> a k = 0.
Proof.
  intros Ha Hk.
  enough (a k * a k <= dot a a) by nra.
  rewrite <- (Sum_picks d k (fun i => a i * a i) Hk).
  apply Sum_le; intros i _.
  unfold indicator.
  destruct (i =? k); nra.
Qed.

(** * Example 3.1: every patch is the signal plus noise that is orthogonal to it *)

(** Both w* and u/|u|^2 give every patch the margin 1. Their difference lies in the span of the data
    and is orthogonal to the data, so it is zero. *)
Theorem uniform_margin_is_the_signal (signal : vector) :
  has_w_star -> in_span signal -> 0 < dot signal signal ->
  (forall j, is_patch j -> dot (fun k => z_at j k - signal k) signal = 0) ->
  forall k, (k < d)%nat -> w_star k = signal k / dot signal signal.
Proof.
  intros [Hspan Hmargins] Hsignal Hlength Hnoise k Hk.
  set (c := - / dot signal signal).
  set (difference := fun k => 1 * w_star k + c * signal k).
  enough (Hzero : difference k = 0) by (unfold difference, c in Hzero; lra).
  apply null_coordinate; [|assumption].
  apply span_orthogonal; [now apply (span_linear difference 1 w_star c signal)|].
  intros j Hj.
  assert (Hone : dot w_star (z_at j) = 1).
  { destruct Hj as [Hi Hp].
    rewrite All_iff in Hmargins.
    apply (proj1 (All_iff _ _) (Hmargins _ Hi) _ Hp). }
  assert (Hpatch : dot signal (z_at j) = dot signal signal).
  { specialize (Hnoise j Hj).
    rewrite (dot_linear _ 1 (z_at j) (-1) signal), dot_comm in Hnoise by (intros; ring).
    lra. }
  rewrite (dot_linear difference 1 w_star c signal), Hone, Hpatch by reflexivity.
  unfold c.
  algebra.
Qed.

Section MaximumMargin.

Variable signal : vector.
Hypothesis unit_signal : dot signal signal = 1.

(** Column [i] of the paper's Gamma, and the product of Gamma with [c]. *)
Definition noise (i : nat) : vector := fun k => z_sample i k - INR P * signal k.
Definition mixed_noise (c : nat -> R) : vector := fun k => Sum n (fun i => c i * noise i k).

Hypothesis orthogonal_noise : forall i, (i < n)%nat -> dot (noise i) signal = 0.

(** The form that the conditions of Karush, Kuhn and Tucker give the solution of (3.1). *)
Variables (w_max : vector) (weight : nat -> R).
Hypothesis weights_nonneg : forall i, (i < n)%nat -> 0 <= weight i.
Hypothesis kkt_form : forall k, w_max k = Sum n (fun i => weight i * z_sample i k).

Definition off_signal : vector := fun k => w_max k - dot w_max signal * signal k.

Lemma total_weight_nonneg : 0 <= Sum n weight.
Proof.
  pointwise (Sum n); intros i Hi.
  generalize (weights_nonneg i Hi); lra.
Qed.

Lemma mixed_noise_orthogonal c : dot (mixed_noise c) signal = 0.
Proof.
  transitivity (Sum n (fun i => Sum d (fun k => c i * (noise i k * signal k)))).
  - rewrite (L_Sum_swap (Sum n)).
    apply Sum_ext; intros k _.
    unfold mixed_noise.
    pointwise (Sum n).
    intros; ring.
  - pointwise (Sum n); intros i Hi.
    rewrite Sum_scal.
    fold (dot (noise i) signal).
    rewrite orthogonal_noise by assumption; ring.
Qed.

Lemma signal_plus_noise k : w_max k = INR P * Sum n weight * signal k + 1 * mixed_noise weight k.
Proof.
  rewrite kkt_form.
  unfold mixed_noise, noise.
  pointwise (Sum n).
  intros; ring.
Qed.

Lemma signal_part : dot w_max signal = INR P * Sum n weight.
Proof.
  rewrite (dot_linear _ _ _ _ _ _ signal_plus_noise), unit_signal, mixed_noise_orthogonal.
  ring.
Qed.

Lemma noise_part : norm off_signal = norm (mixed_noise weight).
Proof.
  unfold norm, off_signal.
  f_equal.
  apply Sum_ext; intros k _.
  rewrite signal_part, signal_plus_noise.
  ring.
Qed.

Lemma mixed_noise_scaled a c :
  norm (mixed_noise (fun i => a * c i)) ^ 2 = a ^ 2 * norm (mixed_noise c) ^ 2.
Proof.
  rewrite !norm_squared.
  rewrite (dot_square_linear _ a (mixed_noise c) 0 (mixed_noise c)); [ring|].
  intros k.
  unfold mixed_noise.
  pointwise (Sum n).
  intros; ring.
Qed.

(** The signal in w_max is P times the total weight. Its noise, divided by that total, is a point of
    the affine hull of the columns of Gamma, and so at least as long as the distance to that hull. *)
Theorem coin_ratio_by_hull distance :
  (forall c, Sum n c = 1 -> distance <= norm (mixed_noise c)) ->
  dot w_max signal * distance <= INR P * norm off_signal.
Proof.
  intros Hhull.
  rewrite signal_part, noise_part, Rmult_assoc.
  apply Rmult_le_compat_l; [sign|].
  destruct total_weight_nonneg as [Htotal | <-]; [|generalize (norm_nonneg (mixed_noise weight)); lra].
  via (Sum n weight * norm (mixed_noise (fun i => / Sum n weight * weight i))).
  - apply Rmult_le_compat_l; [lra|].
    apply Hhull.
    rewrite Sum_scal.
    algebra.
  - apply le_of_squares; [apply norm_nonneg|].
    rewrite Rpow_mult_distr, mixed_noise_scaled.
    algebra.
Qed.

(** By Cauchy and Schwarz, the total weight is at most sqrt n times the length of the weights. Gamma
    stretches that length by at least its least singular value. *)
Theorem coin_ratio singular :
  (forall c, singular ^ 2 * Sum n (fun i => c i * c i) <= norm (mixed_noise c) ^ 2) ->
  dot w_max signal * singular <= INR P * sqrt (INR n) * norm off_signal.
Proof.
  intros Hsingular.
  rewrite signal_part, noise_part, !Rmult_assoc.
  apply Rmult_le_compat_l; [sign|].
  apply le_of_squares; [unfold norm; sign|].
  rewrite !Rpow_mult_distr, pow2_sqrt by sign.
  pose proof (L_cauchy_schwarz (Sum n) (fun _ => 1) weight) as Htotal.
  cbv beta in Htotal.
  rewrite Sum_scal, Sum_const in Htotal.
  via (INR n * Sum n (fun i => weight i * weight i) * singular ^ 2).
  - apply Rmult_le_compat_r; [sign | lra].
  - rewrite Rmult_assoc, (Rmult_comm _ (singular ^ 2)).
    apply Rmult_le_compat_l; [sign | apply Hsingular].
Qed.

End MaximumMargin.

(** * Example 3.2: one patch of each sample is the strong signal or the weak one *)

Definition occurs (signal : vector) :=
  exists j, is_patch j /\ forall k, (k < d)%nat -> signal k = z_at j k.

Lemma margin_of_a_patch signal : has_w_star -> occurs signal -> dot w_star signal = 1.
Proof.
  intros [_ Hmargins] (j & [Hi Hp] & Hsignal).
  rewrite (dot_ext _ _ _ Hsignal).
  rewrite All_iff in Hmargins.
  apply (proj1 (All_iff _ _) (Hmargins _ Hi) _ Hp).
Qed.

(** Each signal is itself a patch, and w* gives every patch the margin 1. *)
Theorem both_signals_have_margin_one strong weak :
  has_w_star -> occurs strong -> occurs weak -> dot w_star strong = 1 /\ dot w_star weak = 1.
Proof. auto using margin_of_a_patch. Qed.

(** The feature noise of a weak test point has either sign. For one of them it does not help, and
    then the signals add at most |v| |w|, whatever w is. *)
Theorem weak_signal_is_short (classifier strong weak : vector) alpha :
  Rmin (dot classifier weak + alpha * dot classifier strong)
       (dot classifier weak - alpha * dot classifier strong) <= norm classifier * norm weak.
Proof.
  pose proof (dot_le_norms classifier weak).
  unfold Rmin.
  destruct Rle_dec; lra.
Qed.

(** The second bullet. The mean of the constraints of the strong samples makes <w, u> at least
    1 - |w| |mean noise|, while <w, v> is at most alpha^2 |w|. So if w is short, the feature noise
    outweighs the weak signal. *)
Theorem feature_noise_outweighs (classifier strong weak mean_noise : vector) alpha :
  0 < alpha -> norm weak = alpha ^ 2 ->
  1 <= dot classifier strong + dot classifier mean_noise ->
  norm classifier * (alpha + norm mean_noise) < 1 ->
  dot classifier weak < alpha * dot classifier strong.
Proof.
  intros Halpha Hweak Hconstraint Hshort.
  pose proof (dot_le_norms classifier mean_noise) as Hnoise.
  pose proof (dot_le_norms classifier weak) as Hsignal.
  rewrite Hweak in Hsignal.
  apply Rle_lt_trans with (alpha * (norm classifier * alpha)); [lra|].
  apply Rmult_lt_compat_l; lra.
Qed.

End Examples.
