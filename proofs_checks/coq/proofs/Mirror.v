(** The model is the same at [(- w, - gamma)] as at [(w, gamma)], and so is a step. *)

From Coq Require Import FunctionalExtensionality.
From BNVerify Require Export Step.

Section Mirror.

Context {m : setting}.

Definition mirror (x : state) := {| w := fun k => - w x k; gamma := - gamma x |}.

Variable x : state.

Lemma mirror_dot y : dot (w (mirror x)) y = - dot (w x) y.
Proof.
  unfold dot.
  pointwise (Sum d); intros k _.
  cbn [w mirror]; ring.
Qed.

Lemma mirror_u_patch i p : u_patch (mirror x) i p = - u_patch x i p.
Proof. apply mirror_dot. Qed.

Lemma mirror_align : align (mirror x) = - align x.
Proof. apply mirror_dot. Qed.

Lemma mirror_u i : u (mirror x) i = - u x i.
Proof.
  unfold u.
  pointwise (Sum P); intros p _.
  rewrite mirror_u_patch; ring.
Qed.

Lemma mirror_variance : sigma_dot (w (mirror x)) (w (mirror x)) = sigma_dot (w x) (w x).
Proof.
  rewrite !sigma_dot_E.
  apply (L_ext E); intros j _.
  rewrite mirror_dot; ring.
Qed.

Lemma mirror_s : s (mirror x) = s x.
Proof. apply (f_equal sqrt), mirror_variance. Qed.

Lemma mirror_w_norm : w_norm (mirror x) = w_norm x.
Proof.
  apply (f_equal sqrt), Sum_ext; intros k _.
  cbn [w mirror]; ring.
Qed.

Lemma mirror_residual : residual (mirror x) = residual x.
Proof.
  apply (f_equal sqrt), Sum_ext; intros k _.
  unfold offset, Rdiv.
  rewrite mirror_align; cbn [w mirror]; ring.
Qed.

Lemma mirror_G : G (mirror x) = - G x.
Proof. unfold G; cbn [gamma mirror]; ring. Qed.

Lemma mirror_a i : a (mirror x) i = - a x i.
Proof.
  unfold a.
  rewrite mirror_u, mirror_s; lra.
Qed.

Lemma mirror_output i : output (mirror x) i = output x i.
Proof.
  unfold output.
  rewrite mirror_u, mirror_s; cbn [gamma mirror]; lra.
Qed.

Lemma mirror_slope i : slope (mirror x) i = slope x i.
Proof. unfold slope; now rewrite mirror_output. Qed.

Lemma mirror_sample_loss i : sample_loss (mirror x) i = sample_loss x i.
Proof. unfold sample_loss; now rewrite mirror_output. Qed.

Lemma mirror_D : D (mirror x) = D x.
Proof.
  unfold D.
  rewrite mirror_variance; f_equal.
  do 2 (apply (L_ext (Mean n)); intros ? _; apply (L_ext (Mean P)); intros ? _).
  rewrite !mirror_u_patch; ring.
Qed.

Lemma mirror_sigma_times_w k : sigma_times_w (mirror x) k = - sigma_times_w x k.
Proof.
  unfold sigma_times_w.
  rewrite !combination_E.
  pointwise E; intros j _.
  rewrite mirror_u_patch; ring.
Qed.

Lemma mirror_w_step k : w_step (mirror x) k = - w_step x k.
Proof.
  unfold w_step.
  pointwise (Mean n); intros i _.
  rewrite mirror_slope, mirror_sigma_times_w, mirror_u, mirror_s.
  cbn [gamma mirror]; lra.
Qed.

Lemma mirror_gamma_step : gamma_step (mirror x) = - gamma_step x.
Proof.
  unfold gamma_step.
  pointwise (Mean n); intros i _.
  rewrite mirror_slope, mirror_u, mirror_s; ring.
Qed.

Theorem mirror_next : mirror (next x) = next (mirror x).
Proof.
  unfold mirror at 1, next at 3.
  f_equal.
  - apply functional_extensionality; intros k.
    rewrite mirror_w_step; cbn [w mirror next]; ring.
  - rewrite mirror_gamma_step; cbn [gamma mirror next]; ring.
Qed.

#[export] Instance mirror_regular {Hx : regular x} : regular (mirror x).
Proof.
  split.
  - apply (span_linear _ (-1) (w x) 0 (w x)); [intros; cbn [w mirror]; ring | apply Hx ..].
  - rewrite mirror_w_norm; apply Hx.
Qed.

End Mirror.
