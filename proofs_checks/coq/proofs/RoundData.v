(** Data in the plane whose Sigma is a multiple of the identity, at any scale and with any number of patches. *)

From BNVerify Require Export Drift BatchNormCertificate.

(** The inputs [(K, K)] and [(K, - K)] and their opposites, with the labels 1, 1, -1 and -1, which are centred.
    All patches of an input are the same. The start is [(along, across)], and w* lies on the first axis. *)
Definition round_data (K : R) (patches : nat) (along across step_size : R) : setting := {|
  n := 4;
  P := patches;
  d := 2;
  z := fun i _ => grid [[K; K]; [K; - K]; [K; K]; [K; - K]] i;
  w0 := row [along; across];
  gamma0 := 1;
  eta := step_size;
  w_star := row [1 / K; 0]
|}.

(** All that a cap can ask about a setting with such a Sigma. *)
Record has_constants (m : setting) (lambda largest star start side distance : R) : Prop := {
  is_valid : valid;
  is_solvable : has_w_star;
  lambda_min_is : lambda_min = lambda;
  lambda_max_is : lambda_max = lambda;
  radius_is : radius = largest;
  w_star_norm_is : w_star_norm = star;
  w0_norm_is : w0_norm = start;
  align_is : align (orbit 0) = side;
  residual_is : residual (orbit 0) = distance
}.

Arguments is_valid {_ _ _ _ _ _ _}.
Arguments is_solvable {_ _ _ _ _ _ _}.
Arguments lambda_min_is {_ _ _ _ _ _ _}.
Arguments lambda_max_is {_ _ _ _ _ _ _}.
Arguments radius_is {_ _ _ _ _ _ _}.
Arguments w_star_norm_is {_ _ _ _ _ _ _}.
Arguments w0_norm_is {_ _ _ _ _ _ _}.
Arguments align_is {_ _ _ _ _ _ _}.
Arguments residual_is {_ _ _ _ _ _ _}.

(** Writes their values into the goal. *)
Ltac put_in constants :=
  rewrite ?(lambda_min_is constants), ?(lambda_max_is constants), ?(radius_is constants),
    ?(w_star_norm_is constants), ?(w0_norm_is constants), ?(align_is constants), ?(residual_is constants).

Lemma round_spectrum {m : setting} {V : valid} lambda :
  (forall y, sigma_dot y y = lambda * dot y y) -> lambda_min = lambda /\ lambda_max = lambda.
Proof.
  intros Hround.
  assert (Hw0 : 0 < dot w0 w0) by apply V.
  assert (Hquotient : sigma_dot w0 w0 / dot w0 w0 = lambda) by (rewrite Hround; algebra).
  split; apply exact_enclosure.
  - rewrite <- Hquotient at 2.
    apply lambda_min_between; [apply V | assumption | intros; rewrite Hround; lra].
  - rewrite <- Hquotient at 1.
    apply lambda_max_between; [apply V | assumption | intros; rewrite Hround; lra].
Qed.

Section RoundData.

Variables (K : R) (patches : nat) (along across start step_size : R).
Hypothesis HK : 0 < K.
Hypothesis Hpatches : (0 < patches)%nat.
Hypothesis Hacross : 0 <= across.
Hypothesis Hstart : 0 < start.
Hypothesis Hnorm : along ^ 2 + across ^ 2 = start ^ 2.
Hypothesis Hstep : 0 < step_size.

Let m := round_data K patches along across step_size.
Existing Instance m.

Lemma round_mean f : (forall i p, f i p = f i 0%nat) -> patch_mean f = Mean 4 (fun i => f i 0%nat).
Proof.
  intros Hsame.
  pose proof (Mean_mean patches Hpatches).
  apply (L_ext (Mean 4)); intros i _.
  rewrite <- (L_const (L := Mean patches) (f i 0%nat)).
  now apply (L_ext (Mean patches)).
Qed.

Lemma round_sigma y : sigma_dot y y = K ^ 2 * dot y y.
Proof.
  unfold sigma_dot.
  rewrite round_mean by reflexivity.
  evaluate; field.
Qed.

Lemma round_span y : in_span y.
Proof.
  exists (fun i p => dot y (z i p) / K ^ 2).
  repeat split; unfold combination; rewrite round_mean by reflexivity; evaluate; algebra.
Qed.

Lemma round_radius : radius = sqrt (2 * K ^ 2).
Proof.
  assert (Hlength : forall i p, (i < 4)%nat -> norm (z i p) = sqrt (2 * K ^ 2)).
  { intros [|[|[|[|i]]]] p Hi; [.. | lia]; evaluate; f_equal; ring. }
  apply Rle_antisym.
  - apply Max_le; [cbn; lia | intros i Hi].
    apply Max_le; [assumption | intros p _].
    now apply Req_le, Hlength.
  - rewrite <- (Hlength 0 0)%nat by lia.
    apply (patch_norm_le (0, 0)%nat).
    split; cbn; lia.
Qed.

Lemma round_constants : has_constants m (K ^ 2) (sqrt (2 * K ^ 2)) (1 / K) start (along / K) across.
Proof.
  assert (V : valid).
  { repeat split; [cbn; lia | assumption | assumption | apply round_span | evaluate; nra]. }
  destruct (round_spectrum _ round_sigma) as [Hmin Hmax].
  assert (0 < 1 / K) by sign.
  split; trivial.
  - split; [apply round_span|].
    apply All_iff; intros [|[|[|[|i]]]] Hi; [.. | cbn in Hi; lia];
      apply All_iff; intros p _; evaluate; algebra.
  - apply round_radius.
  - apply sqrt_lem_1; evaluate; nra.
  - apply sqrt_lem_1; evaluate; nra.
  - evaluate; algebra.
  - apply sqrt_lem_1; [apply dot_nonneg | assumption | evaluate; algebra].
Qed.

End RoundData.
