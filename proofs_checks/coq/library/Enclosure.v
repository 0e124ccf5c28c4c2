(** Checks a statement at one point by interval arithmetic.

    A quantity such as [s (orbit 3)] is an atom. Each atom is enclosed once, from the atoms in its own
    definition, so the work grows only linearly with the step. A model says how its atoms unfold. *)

From Coq Require Export List.
From Interval Require Import Tactic.
From BNVerify Require Export Tactics.
Export ListNotations.

(** Tables of numbers as functions of their indices. *)
Definition row (l : list R) : vector := fun k => nth k l 0.
Definition grid (l : list (list R)) (i : nat) := row (nth i l []).
Definition cube (l : list (list (list R))) (i : nat) := grid (nth i l []).

Strategy 1000 [sqrt exp ln Rdiv Rminus pow Rpower Rmax Rmin Rabs Rle Rge Rgt IZR].

Ltac with_sums_written_out e :=
  eval cbv beta iota zeta delta
    [Sum Mean Max Min All ascending distinct skip never_before first_time row grid cube nth
     INR pred Nat.ltb Nat.leb tanh sinh cosh] in e.

Ltac with_term old new e :=
  lazymatch eval pattern old in e with ?f _ => eval cbv beta in (f new) end.

(** Replaces a field of the one setting at hand by its value. Inside an atom the setting stays folded. *)
Ltac with_field projection e :=
  lazymatch e with
  | context [projection ?m] =>
      let record := eval red in m in
      let value := eval cbv beta iota delta [projection] in (projection record) in
      with_term constr:(projection m) value e
  | _ => e
  end.

Ltac for_each_atom act e :=
  let both a b := for_each_atom act a; for_each_atom act b in
  lazymatch e with
  | ?a /\ ?b => both a b
  | ?a < ?b => both a b
  | ?a <= ?b => both a b
  | ?a > ?b => both a b
  | ?a >= ?b => both a b
  | @eq R ?a ?b => both a b
  | ?a + ?b => both a b
  | ?a - ?b => both a b
  | ?a * ?b => both a b
  | ?a / ?b => both a b
  | Rpower ?a ?b => both a b
  | real_power_defined ?a ?b => both a b
  | ~ ?a => for_each_atom act a
  | - ?a => for_each_atom act a
  | / ?a => for_each_atom act a
  | ?a ^ _ => for_each_atom act a
  | sqrt ?a => for_each_atom act a
  | exp ?a => for_each_atom act a
  | ln ?a => for_each_atom act a
  | sin ?a => for_each_atom act a
  | cos ?a => for_each_atom act a
  | atan ?a => for_each_atom act a
  | Rabs ?a => for_each_atom act a
  | IZR _ => idtac
  | PI => idtac
  | True => idtac
  | (_ <= _)%nat => idtac
  | (_ < _)%nat => idtac
  | @eq nat _ _ => idtac
  | _ => act e
  end.

(** [interval] reads every hypothesis, so a long run would take quadratic time without this. *)
Ltac keep_enclosures_of e :=
  for_each_atom ltac:(fun atom =>
    try lazymatch goal with H : _ <= atom <= _ |- _ => revert H end) e;
  clear;
  intros.

(** [interval] wants one side to be constant. *)
Ltac by_intervals bits :=
  lazymatch goal with |- ?goal => keep_enclosures_of goal end;
  lazymatch goal with
  | |- _ < _ => apply Rminus_lt
  | |- _ > _ => apply Rminus_gt
  | |- _ <= _ => apply Rminus_le
  | |- _ >= _ => apply Rminus_ge
  | |- _ <> _ => apply Rminus_not_eq
  end;
  interval with (i_prec bits).

Lemma Rmax_by_abs a b : Rmax a b = (a + b + Rabs (a - b)) / 2.
Proof. unfold Rmax, Rabs; destruct Rle_dec, Rcase_abs; lra. Qed.

Lemma Rmin_by_abs a b : Rmin a b = (a + b - Rabs (a - b)) / 2.
Proof. unfold Rmin, Rabs; destruct Rle_dec, Rcase_abs; lra. Qed.

Lemma real_power_of_positive b e : 0 < b -> real_power b e = Rpower b e.
Proof. unfold real_power; destruct Rlt_dec; tauto. Qed.

Lemma real_power_of_zero b e : b = 0 -> 0 < e -> real_power b e = 0.
Proof. unfold real_power; repeat destruct Rlt_dec; try destruct Req_EM_T; lra. Qed.

Lemma same_enclosure e body low high :
  e = body -> low <= body <= high -> low <= e <= high.
Proof. now intros ->. Qed.

Ltac enclose_through equation bits :=
  lazymatch type of equation with
  | ?e = ?body =>
      let H := fresh "enclosure" in
      (* The unknown ends get an empty context, or [clear] would keep everything. *)
      let low := open_constr:(ltac:(clear; shelve) : R) in
      let high := open_constr:(ltac:(clear; shelve) : R) in
      let bounds := eval cbv beta in (low <= e <= high) in
      assert (H : bounds) by (
        apply (same_enclosure e body _ _ equation);
        keep_enclosures_of body;
        interval_intro body with (i_prec bits) as H;
        exact H)
  end.

(** The form with [Rabs] would cancel if the two sides differed greatly, so it comes last. *)
Ltac enclose_extremum e a b by_abs choose_left choose_right bits :=
  let equation := fresh "equation" in
  first [ assert (equation : e = a) by (apply choose_left; by_intervals bits)
        | assert (equation : e = b) by (apply choose_right; by_intervals bits)
        | pose proof (by_abs a b) as equation ];
  enclose_through equation bits;
  clear equation.

Ltac enclose_power a b bits :=
  let equation := fresh "equation" in
  first [ assert (equation : real_power a b = Rpower a b)
            by (apply real_power_of_positive; by_intervals bits)
        | assert (equation : real_power a b = 0)
            by (apply real_power_of_zero; [clear; lra | by_intervals bits]) ];
  enclose_through equation bits;
  clear equation.

Ltac enclose body_of bits e :=
  let enclose_parts := for_each_atom ltac:(enclose body_of bits) in
  lazymatch goal with
  | _ : _ <= e <= _ |- _ => idtac
  | _ =>
      lazymatch e with
      | Rmax ?a ?b =>
          enclose_parts (a + b);
          enclose_extremum e a b Rmax_by_abs Rmax_left Rmax_right bits
      | Rmin ?a ?b =>
          enclose_parts (a + b);
          enclose_extremum e a b Rmin_by_abs Rmin_left Rmin_right bits
      | real_power ?a ?b =>
          enclose_parts (a + b);
          enclose_power a b bits
      | _ =>
          let body := body_of e in
          enclose_parts body;
          enclose_through constr:(@eq_refl R body : e = body) bits
      end
  end.

(** For a tie between rational numbers. *)
Ltac by_rationals :=
  clear;
  unfold Rmax, Rmin, Rabs;
  repeat match goal with
  | |- context [Rle_dec ?a ?b] => destruct (Rle_dec a b)
  | |- context [Rcase_abs ?a] => destruct (Rcase_abs a)
  end;
  lra.

Lemma not_left (A B : Prop) : ~ A -> ~ (A /\ B).
Proof. tauto. Qed.

Lemma not_right (A B : Prop) : ~ B -> ~ (A /\ B).
Proof. tauto. Qed.

Ltac decide_by compare :=
  lazymatch goal with
  | |- True => exact I
  | |- ~ True => fail
  | |- _ /\ _ => split; decide_by compare
  | |- ~ (_ /\ _) => first [apply not_right; decide_by compare | apply not_left; decide_by compare]
  | |- (_ <= _)%nat => repeat constructor
  | |- (_ < _)%nat => repeat constructor
  | |- @eq nat _ _ => reflexivity
  | |- real_power_defined _ _ =>
      first [left; solve [compare] | right; left; split; [clear; lra | compare]]
  | |- ~ (_ <= _) => apply Rlt_not_le; compare
  | |- ~ (_ >= _) => apply Rlt_not_ge; compare
  | |- ~ (_ < _) => apply Rle_not_lt; compare
  | |- ~ (_ > _) => apply Rle_not_gt; compare
  | |- _ => compare
  end.

(** A search through a negated conjunction tries intervals on every part before it looks for a tie. *)
Ltac decide_at bits :=
  lazymatch goal with
  | |- _ /\ _ => split; decide_at bits
  | |- _ =>
      first [ solve [decide_by ltac:(idtac; by_intervals bits)]
            | solve [decide_by ltac:(idtac; by_rationals)] ]
  end.

(** Values that are known exactly stand in the context as equations. *)
Ltac certify_with expand body_of bits :=
  autounfold with claims;
  lazymatch goal with |- ?goal => let expanded := expand goal in change_no_check expanded end;
  repeat match goal with H : @eq R _ _ |- _ => rewrite ?H; clear H end;
  lazymatch goal with |- ?goal => for_each_atom ltac:(enclose body_of bits) goal end;
  decide_at bits.

(** For a claim about plain numbers, which has no atoms. *)
Ltac certify bits :=
  certify_with ltac:(fun e => with_sums_written_out e) ltac:(fun e => fail) bits.
