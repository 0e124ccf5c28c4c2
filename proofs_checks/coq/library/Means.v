(** Sums and means are positive linear functionals, so one theory serves them all.
    Its main tool is [pointwise], which proves a comparison of means term by term. *)

From BNVerify Require Export Sums.

Class positive_linear {I} (domain : I -> Prop) (L : (I -> R) -> R) := {
  L_le : forall f g, (forall i, domain i -> f i <= g i) -> L f <= L g;
  L_plus : forall f g, L (fun i => f i + g i) = L f + L g;
  L_scal : forall c f, L (fun i => c * f i) = c * L f
}.

Class mean {I} (domain : I -> Prop) (L : (I -> R) -> R) := {
  mean_linear : positive_linear domain L;
  L_const : forall c, L (fun _ => c) = c
}.

(* No notation for a field that is an instance is common to Coq 8.16 and its successors. *)
#[global] Existing Instance mean_linear.

#[export] Instance Sum_linear n : positive_linear (fun i => (i < n)%nat) (Sum n).
Proof.
  split.
  - apply Sum_le.
  - apply Sum_plus.
  - apply Sum_scal.
Qed.

#[export] Instance Mean_linear n : positive_linear (fun i => (i < n)%nat) (Mean n).
Proof.
  unfold Mean.
  split.
  - intros f g H.
    destruct n; [apply Rle_refl|].
    assert (0 < INR (S n)) by (apply lt_0_INR; lia).
    monotone.
    now apply Sum_le.
  - intros f g.
    rewrite Sum_plus; lra.
  - intros c f.
    rewrite Sum_scal; lra.
Qed.

Lemma Mean_mean n : (0 < n)%nat -> mean (fun i => (i < n)%nat) (Mean n).
Proof.
  intros Hn%lt_0_INR.
  split; [apply Mean_linear|].
  intros c.
  unfold Mean.
  rewrite Sum_const.
  algebra.
Qed.

(** Each rule of this section moves one operation inside [L]. *)
Section Gathering.

Context {I : Type} (L : (I -> R) -> R) {domain} {HL : positive_linear domain L}.

Lemma L_ext f g : (forall i, domain i -> f i = g i) -> L f = L g.
Proof.
  intros H.
  apply Rle_antisym; apply HL; intros i Hi; rewrite H; auto with real.
Qed.

Lemma gather_plus a b f g :
  a = L f -> b = L g -> a + b = L (fun i => f i + g i).
Proof. intros -> ->. symmetry; apply HL. Qed.

Lemma gather_times c a f : a = L f -> c * a = L (fun i => c * f i).
Proof. intros ->. symmetry; apply HL. Qed.

Lemma gather_times_r c a f : a = L f -> a * c = L (fun i => c * f i).
Proof. rewrite Rmult_comm. apply gather_times. Qed.

Lemma gather_opp a f : a = L f -> - a = L (fun i => -1 * f i).
Proof. intros <-%(gather_times (-1)). ring. Qed.

Lemma gather_zero : 0 = L (fun _ => 0 * 0).
Proof. rewrite <- (gather_times 0 _ (fun _ => 0) eq_refl). ring. Qed.

Lemma gathered_le a b f g :
  a = L f -> b = L g -> (forall i, domain i -> f i <= g i) -> a <= b.
Proof. intros -> ->. apply HL. Qed.

Lemma gathered_eq a b f g :
  a = L f -> b = L g -> (forall i, domain i -> f i = g i) -> a = b.
Proof. intros -> ->. apply L_ext. Qed.

End Gathering.

Lemma gather_const {I} (L : (I -> R) -> R) {domain} {HL : mean domain L} c :
  c = L (fun _ => c).
Proof. symmetry; apply HL. Qed.

(** In a product of two means, the left one is the coefficient. *)
Ltac gather L :=
  lazymatch goal with
  | |- L _ = _ => reflexivity
  | |- 0 = _ => apply (gather_zero L)
  | |- ?e = _ =>
      lazymatch e with
      | context [L _] => first [gather_operation L e | apply (gather_const L)]
      | _ => apply (gather_const L)
      end
  end
with gather_operation L e :=
  lazymatch e with
  | _ + _ => eapply (gather_plus L); gather L
  | _ - _ => eapply (gather_plus L); gather L
  | - _ => eapply (gather_opp L); gather L
  | _ / _ => eapply (gather_times_r L); gather L
  | _ * ?b =>
      lazymatch b with
      | context [L _] => eapply (gather_times L); gather L
      | _ => eapply (gather_times_r L); gather L
      end
  end.

(** [pointwise L] turns [2 * L f + c <= L g] into [forall i, _ -> 2 * f i + c <= g i]. *)
Ltac pointwise L :=
  lazymatch goal with
  | |- _ <= _ => eapply (gathered_le L); [gather L | gather L | cbv beta]
  | |- _ = _ => eapply (gathered_eq L); [gather L | gather L | cbv beta]
  end.

Section Moments.

Context {I : Type} (L : (I -> R) -> R) {domain} {HL : positive_linear domain L}.

Lemma L_square_nonneg f : 0 <= L (fun i => f i * f i).
Proof.
  pointwise L.
  intros i _; nra.
Qed.

(** The mean of [(a f - b g)^2] is nonnegative for all [a] and [b]. *)
Lemma L_cauchy_schwarz f g :
  L (fun i => f i * g i) ^ 2 <= L (fun i => f i * f i) * L (fun i => g i * g i).
Proof.
  assert (H : forall a b,
    2 * a * b * L (fun i => f i * g i) <=
    a ^ 2 * L (fun i => f i * f i) + b ^ 2 * L (fun i => g i * g i)).
  { intros a b.
    pointwise L.
    intros i _.
    pose proof (pow2_ge_0 (a * f i - b * g i)); lra. }
  pose proof (L_square_nonneg f) as Hf.
  pose proof (L_square_nonneg g) as Hg.
  set (ff := L (fun i => f i * f i)) in *.
  set (gg := L (fun i => g i * g i)) in *.
  set (fg := L (fun i => f i * g i)) in *.
  destruct Hf as [Hf | Hf].
  - specialize (H fg ff); nra.
  - specialize (H (gg + 1) fg).
    rewrite <- Hf in *; nra.
Qed.

Lemma L_Sum_swap k f :
  L (fun i => Sum k (f i)) = Sum k (fun j => L (fun i => f i j)).
Proof.
  induction k as [|k IH]; simpl.
  - pointwise L.
    intros; ring.
  - rewrite <- IH.
    apply HL.
Qed.

(** A sum over pairs, in terms of single sums. *)
Lemma L_pairs a b :
  L (fun i => L (fun j => (a j - a i) * (b i * a j - b j * a i))) =
  2 * (L b * L (fun i => a i * a i) - L a * L (fun i => b i * a i)).
Proof.
  transitivity (L (fun i =>
    b i * L (fun j => a j * a j) - a i * L (fun j => b j * a j)
    - b i * a i * L a + a i * a i * L b)).
  - apply (L_ext L); intros i _.
    pointwise L.
    intros; ring.
  - transitivity (
      L (fun j => a j * a j) * L b - L (fun j => b j * a j) * L a
      - L a * L (fun i => b i * a i) + L b * L (fun i => a i * a i)); [|ring].
    pointwise L.
    intros; ring.
Qed.

Lemma L_pairs_squared a :
  L (fun i => L (fun j => (a j - a i) ^ 2)) =
  2 * (L (fun _ => 1) * L (fun i => a i * a i) - L a ^ 2).
Proof.
  replace (L a ^ 2) with (L a * L (fun i => 1 * a i)) by (rewrite L_scal; ring).
  rewrite <- (L_pairs a (fun _ => 1)).
  do 2 (apply (L_ext L); intros).
  ring.
Qed.

End Moments.

Lemma mean_square_le {I} (L : (I -> R) -> R) {domain} {HL : mean domain L} f :
  L f ^ 2 <= L (fun i => f i * f i).
Proof.
  pose proof (L_cauchy_schwarz L (fun _ => 1) f) as H.
  cbv beta in H.
  rewrite L_scal, L_const in H.
  lra.
Qed.
