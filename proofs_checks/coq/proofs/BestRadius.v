(** Two orthogonal directions share the norm of a patch.
    So the largest norm of a patch bounds the sum of the extreme eigenvalues, unless [w] cannot move. *)

From BNVerify Require Export Growth.

Section Radius.

Context {m : setting} {V : valid}.

(** Bessel's inequality, as Cauchy-Schwarz for the projection of the patch on the plane. *)
Lemma two_margins_le v y j : is_patch j -> dot v y = 0 ->
  dot v (z_at j) ^ 2 * dot y y + dot y (z_at j) ^ 2 * dot v v <= radius ^ 2 * (dot v v * dot y y).
Proof.
  intros Hj Horthogonal.
  set (projection := fun k => dot v (z_at j) * dot y y * v k + dot y (z_at j) * dot v v * y k).
  pose proof (margin_le_radius projection j Hj) as Hmargin.
  rewrite (dot_square_linear projection _ v _ y (fun k => eq_refl)), Horthogonal in Hmargin.
  rewrite (dot_linear projection _ v _ y _ (fun k => eq_refl)) in Hmargin.
  pose proof (dot_nonneg v).
  pose proof (dot_nonneg y).
  set (both := _ + _ * dot v v).
  set (bound := radius ^ 2 * (dot v v * dot y y)).
  assert (Hbound : 0 <= bound) by sign.
  assert (Hsquare : both ^ 2 <= bound * both) by (unfold both, bound; lra).
  clearbody both bound; clear - Hbound Hsquare; nra.
Qed.

Lemma beside_the_least v y : in_span y -> 0 < dot y y -> dot v y = 0 ->
  sigma_dot v v <= (radius ^ 2 - lambda_min) * dot v v.
Proof.
  intros Hy%lambda_min_le Hlength Horthogonal.
  assert (sigma_dot v v * dot y y + sigma_dot y y * dot v v <= radius ^ 2 * (dot v v * dot y y)).
  { rewrite !sigma_dot_E.
    pointwise E; intros j Hj.
    pose proof (two_margins_le v y j Hj Horthogonal); lra. }
  apply (Rmult_le_compat_r (dot v v)) in Hy; [|apply dot_nonneg].
  apply Rmult_le_reg_r with (dot y y); lra.
Qed.

Variable x : state.
Context {Hx : regular x}.

Lemma w_squared_pos : 0 < dot (w x) (w x).
Proof. rewrite <- norm_squared; fold (w_norm x); sign. Qed.

(** The plane of [w] and its step has a vector orthogonal to any given one. *)
Lemma orthogonal_exists v : 0 < growth x -> exists y, in_span y /\ 0 < dot y y /\ dot v y = 0.
Proof.
  rewrite (growth_eq x).
  intros Hmoves.
  pose proof w_squared_pos.
  destruct (Req_dec (dot v (w x)) 0) as [Horthogonal | Hoblique%Rsqr_pos_lt].
  { exists (w x).
    repeat split; trivial.
    apply Hx. }
  set (y := fun k => dot v (w x) * w_step x k + - dot v (w_step x) * w x k).
  exists y; repeat split.
  - apply (span_linear y _ _ _ _ (fun k => eq_refl)); [now apply w_step_in_span | apply Hx].
  - rewrite (dot_square_linear y _ _ _ _ (fun k => eq_refl)), (w_step_orthogonal x).
    rewrite Rsqr_pow2 in Hoblique.
    rewrite Rmult_0_r, Rplus_0_r; sign.
  - rewrite dot_comm, (dot_linear y _ _ _ _ _ (fun k => eq_refl)), !(dot_comm v); ring.
Qed.

Theorem condition_below_crude : 0 < growth x -> lambda_max / lambda_min <= crude_condition - 1.
Proof.
  intros Hmoves.
  via ((radius ^ 2 - lambda_min) / lambda_min); [|unfold crude_condition; algebra].
  apply Rmult_le_compat_r; [sign|].
  apply (lambda_max_between _ (w x)); [apply Hx | apply w_squared_pos |].
  intros v _.
  destruct (orthogonal_exists v Hmoves) as (y & Hy & Hlength & Horthogonal).
  now apply (beside_the_least v y).
Qed.

End Radius.
