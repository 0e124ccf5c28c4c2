(** The lemmas and tactics of an exported proof about classes of functions. *)

From Coq Require Export Lra Lia Psatz List.
From BNVerify Require Export Classes.
Export ListNotations.

(** * The statements are about something: R^d is such a space, for every d. *)

Definition point_space : space.
Proof.
  refine {| V := unit; origin := tt; plus _ _ := tt; scale _ _ := tt; dot _ _ := 0 |}; intros; try lra.
  now destruct a, b.
Defined.

Definition one_more_dimension (E : space) : space.
Proof.
  refine {| V := R * V; origin := (0, origin); plus a b := (fst a + fst b, snd a +' snd b);
            scale k a := (k * fst a, k *' snd a); dot a b := fst a * fst b + dot (snd a) (snd b) |}; intros; simpl.
  - rewrite dot_sym. ring.
  - rewrite dot_origin. ring.
  - rewrite dot_plus. ring.
  - rewrite dot_scale. ring.
  - pose proof (dot_square (snd a)). nra.
  - destruct a as [x a], b as [y b]. f_equal.
    + specialize (H (1, origin)). simpl in H. rewrite !(dot_sym _ origin), !dot_origin in H. lra.
    + apply dot_separates. intro c. specialize (H (0, c)). simpl in H. lra.
Defined.

Definition euclidean (d : nat) : space := Nat.iter d one_more_dimension point_space.

(** * Multiplying out dot products

    A vector is read as a term in the numbered vectors of a basis. Each dot product of two of those is then written
    with the earlier one first, so that [field] can compare the two sides. *)

Section Terms.
Context {E : space} (basis : list V).

Inductive term := Atom (k : nat) | Origin | Plus (a b : term) | Scale (c : R) (a : term).

Fixpoint vector_of a :=
  match a with
  | Atom k => nth k basis origin
  | Origin => origin
  | Plus a b => vector_of a +' vector_of b
  | Scale c a => c *' vector_of a
  end.

Fixpoint linear a (at_atom : nat -> R) :=
  match a with
  | Atom k => at_atom k
  | Origin => 0
  | Plus a b => linear a at_atom + linear b at_atom
  | Scale c a => c * linear a at_atom
  end.

Definition gram i j :=
  if Nat.leb i j then dot (nth i basis origin) (nth j basis origin) else dot (nth j basis origin) (nth i basis origin).

Lemma dot_linear a v at_atom :
  (forall k, dot (nth k basis origin) v = at_atom k) -> dot (vector_of a) v = linear a at_atom.
Proof. intro H. induction a; simpl; rewrite ?dot_origin, ?dot_plus, ?dot_scale; congruence. Qed.

Lemma dot_bilinear a b : dot (vector_of a) (vector_of b) = linear a (fun i => linear b (gram i)).
Proof.
  apply dot_linear. intro i. rewrite dot_sym. apply dot_linear. intro j.
  unfold gram. destruct (Nat.leb i j); [apply dot_sym | reflexivity].
Qed.

Lemma norm_squared a : norm a ^ 2 = dot a a.
Proof. apply pow2_sqrt, dot_square. Qed.
End Terms.

Ltac position_of v basis :=
  lazymatch basis with
  | v :: _ => constr:(O)
  | _ :: ?rest => let k := position_of v rest in constr:(S k)
  end.

Ltac term_of basis v :=
  lazymatch v with
  | origin => constr:(Origin)
  | ?a +' ?b => let a := term_of basis a in let b := term_of basis b in constr:(Plus a b)
  | ?c *' ?a => let a := term_of basis a in constr:(Scale c a)
  | _ => let k := position_of v basis in constr:(Atom k)
  end.

(** Each dot product is set aside before it is multiplied out, so that it is not met again. *)
Ltac multiply_out basis :=
  lazymatch goal with
  | |- context [dot ?a ?b] =>
    let ta := term_of basis a in
    let tb := term_of basis b in
    let H := fresh "product" in
    let x := fresh "number" in
    generalize (dot_bilinear basis ta tb : dot a b = _); generalize (dot a b); intros x H;
    multiply_out basis; rewrite H; clear H x
  | _ => idtac
  end.

Ltac not_zero := repeat split; first [lra | nra].

Ltac same_number := rewrite ?S_INR; change (INR 0) with 0; field; not_zero.

Ltac same_in basis :=
  rewrite ?norm_squared; multiply_out basis; cbv [linear gram nth Nat.leb]; same_number.

Ltac same_vector :=
  apply dot_separates; intro; repeat rewrite ?dot_plus, ?dot_scale, ?dot_origin; same_number.

Ltac positive :=
  lazymatch goal with
  | |- 0 < _ * _ => apply Rmult_lt_0_compat; positive
  | |- 0 < / _ => apply Rinv_0_lt_compat; positive
  | |- 0 < _ ^ _ => apply pow_lt; positive
  | _ => first [lra | nra]
  end.

(** * Steps of a certificate *)

Lemma named {A} (x : A) : exists y, x = y.
Proof. now exists x. Qed.

Lemma rewritten {P : R -> Prop} {x} (y : R) : P x -> x = y -> P y.
Proof. now intros H <-. Qed.

Lemma slack_le {a b} : a <= b -> 0 <= b - a.
Proof. lra. Qed.
Lemma slack_lt {a b} : a < b -> 0 < b - a.
Proof. lra. Qed.
Lemma slack_eq {a b} : a = b -> 0 = b - a.
Proof. lra. Qed.
Lemma slack_ge {a b} : a >= b -> 0 <= a - b.
Proof. lra. Qed.
Lemma slack_gt {a b} : a > b -> 0 < a - b.
Proof. lra. Qed.
Lemma from_slack a b : 0 <= b - a -> a <= b.
Proof. lra. Qed.

Lemma times_zero {x} (weight : R) : 0 = x -> 0 <= weight * x.
Proof. intros <-. lra. Qed.

Lemma conclude {factor sum} goal : 0 < factor -> 0 <= sum -> factor * goal = sum -> 0 <= goal.
Proof. nra. Qed.

Lemma conclude_strictly {factor sum} goal : 0 < factor -> 0 < sum -> factor * goal = sum -> 0 < goal.
Proof. nra. Qed.

Lemma induction_from (P : nat -> Prop) first :
  P first -> (forall t, (first <= t)%nat -> P t -> P (S t)) -> forall t, (first <= t)%nat -> P t.
Proof. intros start step t H. induction H; auto. Qed.

(** * The inequalities of the classes *)

(** If a were positive, a small enough s would contradict it. *)
Lemma in_the_limit a b : (forall s, 0 < s <= 1 -> a <= s * b) -> a <= 0.
Proof.
  intro H. destruct (Rle_lt_dec a 0) as [|positive_a]; [assumption|].
  assert (a <= b) by (specialize (H 1); lra).
  assert (half : a / (2 * b) * b = a / 2) by (field; lra).
  specialize (H (a / (2 * b))). nra.
Qed.

Section Inequalities.
Context {E : space}.

Definition slope_of {low f x g} (_ : lies_above low f x g) := g.

Lemma with_slope {low f x g} h : lies_above low f x g -> g = h -> lies_above low f x h.
Proof. now intros H <-. Qed.

Lemma above_tangent {low f y h} x : lies_above low f y h ->
  0 <= f x - f y - dot h (x -' y) - low / 2 * dot (x -' y) (x -' y).
Proof. intro H. specialize (H x). lra. Qed.

(** The parabola below f at y and the one above it at x are compared where they come closest. *)
Lemma interpolation {low high f x g y h} : lies_below high f x g -> lies_above low f y h -> 0 < high - low ->
  0 <= f x - f y - dot h (x -' y) - low / 2 * dot (x -' y) (x -' y)
       - dot (g -' h -' low *' (x -' y)) (g -' h -' low *' (x -' y)) / (2 * (high - low)).
Proof.
  intros upper lower apart. set (z := x -' / (high - low) *' (g -' h -' low *' (x -' y))).
  specialize (upper z). specialize (lower z).
  apply (rewritten (x := high / 2 * dot (z -' x) (z -' x) - (f z - f x - dot g (z -' x))
                         + (f z - f y - dot h (z -' y) - low / 2 * dot (z -' y) (z -' y)))); [lra|].
  generalize (f z). intro. unfold z. same_in [x; y; g; h].
Qed.

(** One step of gradient descent does not get below the minimum. *)
Lemma above_minimum {L f x g best} : lies_below L f x g -> minimises f best -> 0 < L ->
  0 <= f x - f best - dot g g / (2 * L).
Proof.
  intros upper least positive_L. set (z := x -' / L *' g). specialize (upper z). specialize (least z).
  apply (rewritten (x := L / 2 * dot (z -' x) (z -' x) + f x + dot g (z -' x) - f best)); [lra|].
  unfold z. same_in [x; g].
Qed.

Lemma steep_enough {mu f grad best x g} : pl mu f grad -> minimises f best -> grad x = g ->
  0 <= dot g g / 2 - mu * (f x - f best).
Proof. intros H least <-. specialize (H best x least). lra. Qed.

(** A short step along g raises f by nearly its length times |g|. *)
Lemma bounded_slope {low M f x g} : lipschitz M f -> lies_above low f x g -> 0 <= M -> 0 <= M ^ 2 - dot g g.
Proof.
  intros bounded lower size. pose proof (norm_squared g) as square. pose proof (sqrt_pos (dot g g)) as length.
  fold (norm g) in length. enough (dot g g - M * norm g <= 0) by (destruct (Rle_lt_dec (norm g) M); nra).
  apply (in_the_limit _ (- low / 2 * dot g g)). intros s [positive_s _].
  specialize (lower (x +' s *' g)). specialize (bounded x (x +' s *' g)).
  replace (x +' s *' g -' x) with (s *' g) in * by same_vector. unfold norm at 1 in bounded.
  replace (dot (s *' g) (s *' g)) with ((s * norm g) ^ 2) in * by (rewrite Rpow_mult_distr; same_in [g]).
  replace (dot g (s *' g)) with (s * dot g g) in lower by same_in [g].
  rewrite sqrt_pow2 in bounded by nra. rewrite Rpow_mult_distr, square in lower.
  apply (Rmult_le_reg_l s); [assumption | lra].
Qed.

(** If x minimises f + q, and q has the gradient g there, then -g is a subgradient of f. Compare x with a point z
    a short way toward y: f z is below the chord, and q z is below its parabola. *)
Lemma slope_at_minimum {low high f grad q x g} :
  (forall z, lies_above low f z (grad z)) -> lies_below high q x g -> minimises (fun y => f y + q y) x ->
  lies_above low f x ((-1) *' g).
Proof.
  intros lower upper least y. set (d := dot (y -' x) (y -' x)).
  enough (low / 2 * d - (f y - f x + dot g (y -' x)) <= 0) by (rewrite dot_scale; lra).
  apply (in_the_limit _ ((high + low) / 2 * d)). intros s [positive_s small]. set (z := x +' s *' (y -' x)).
  pose proof (Rmult_le_pos s _ (Rlt_le _ _ positive_s) (above_tangent y (lower z))) as toward_y.
  pose proof (Rmult_le_pos (1 - s) _ ltac:(lra) (above_tangent x (lower z))) as toward_x.
  specialize (upper z). specialize (least z). cbv beta in least.
  assert (rise : 0 <= high / 2 * dot (z -' x) (z -' x) + dot g (z -' x) + f z - f x) by lra.
  apply Rminus_le, Ropp_le_cancel. rewrite Ropp_0.
  apply (conclude _ positive_s (Rplus_le_le_0_compat _ _ rise (Rplus_le_le_0_compat _ _ toward_y toward_x))).
  generalize (f z) (grad z). intros value h. unfold z, d. same_in [x; y; g; h].
Qed.

(** Between two parabolas there is only one slope: a short step along their difference shows it. *)
Lemma one_slope {low high f x g h} : lies_below high f x h -> lies_above low f x g -> h = g.
Proof.
  intros upper lower. set (d := g -' h).
  assert (short : dot d d <= 0).
  { apply (in_the_limit _ ((high - low) / 2 * dot d d)). intros s [positive_s _].
    specialize (upper (x +' s *' d)). specialize (lower (x +' s *' d)).
    replace (x +' s *' d -' x) with (s *' d) in * by same_vector.
    assert (rise : 0 <= (high - low) / 2 * dot (s *' d) (s *' d) + dot h (s *' d) - dot g (s *' d)) by lra.
    apply Rminus_le, Ropp_le_cancel. rewrite Ropp_0. apply (conclude _ positive_s rise). unfold d. same_in [g; h]. }
  assert (orthogonal : forall c, dot d c <= 0).
  { intro c. apply (in_the_limit _ (dot c c / 2)). intros s [positive_s _].
    assert (square : 0 <= dot (d -' s *' c) (d -' s *' c) - dot d d) by (pose proof (dot_square (d -' s *' c)); lra).
    apply Rminus_le, Ropp_le_cancel. rewrite Ropp_0. apply (conclude (factor := 2 * s) _ ltac:(lra) square).
    generalize d. intro e. same_in [e; c]. }
  apply dot_separates. intro c. pose proof (orthogonal c) as along. pose proof (orthogonal ((-1) *' c)) as against.
  rewrite dot_sym, dot_scale, dot_sym in against. unfold d in *. rewrite dot_plus, dot_scale in *. lra.
Qed.

Lemma zero_lies_below x : lies_below 0 (fun _ => 0) x origin.
Proof. intro y. rewrite dot_origin. lra. Qed.

Lemma sum_lies_below {a b f q x g h} :
  lies_below a f x g -> lies_below b q x h -> lies_below (a + b) (fun y => f y + q y) x (g +' h).
Proof. intros first second y. specialize (first y). specialize (second y). rewrite (dot_plus g h). lra. Qed.

(** The squared distance to x is the smooth part of what prox minimises. *)
Lemma slope_at_prox {low f grad prox} eta x :
  (forall z, lies_above low f z (grad z)) -> is_prox f prox -> 0 < eta ->
  exists g, prox eta x = x -' eta *' g /\ lies_above low f (x -' eta *' g) g.
Proof.
  intros lower least positive_eta. specialize (least eta x positive_eta). revert least. generalize (prox eta x).
  intros p least. exists ((-1) *' (/ eta *' (p -' x))).
  replace (x -' eta *' ((-1) *' (/ eta *' (p -' x)))) with p by same_vector. split; [reflexivity|].
  refine (slope_at_minimum (high := / eta) lower _ least). intro y. right. same_in [x; y; p].
Qed.

End Inequalities.

(** * Means over the noise *)

Section Means.
Context {E : space} {mean : (V -> R) -> R} {variance : R} (noise : is_noise mean variance).

Lemma mean_of {X Y} a b Z : (forall z, a * X z + b * Y z = Z z) -> a * mean X + b * mean Y = mean Z.
Proof.
  intro same. rewrite <- (mean_linear _ _ noise).
  apply Rle_antisym; apply (mean_monotone _ _ noise); intro z; rewrite same; lra.
Qed.

(** Each operation that is linear in the means x and y gives the mean of that operation. *)
Lemma mean_of_operation (operation : R -> R -> R) X Y {x y} :
  (forall u v, operation 1 0 * u + operation 0 1 * v = operation u v) -> x = mean X -> y = mean Y ->
  operation x y = mean (fun z => operation (X z) (Y z)).
Proof. intros is_linear -> ->. rewrite <- is_linear. now apply mean_of. Qed.

Lemma mean_of_nothing : 0 <= mean (fun _ => 0).
Proof. rewrite (mean_constant _ _ noise). lra. Qed.

Lemma with_variance {X weight} bound : 0 <= mean X -> 0 <= weight -> variance = bound ->
  0 <= mean (fun z => X z + weight * (bound - dot z z)).
Proof.
  intros known size <-. pose proof (mean_square _ _ noise).
  rewrite <- (mean_of (X := X) (Y := fun z => variance - dot z z) 1 weight) by (intro; ring).
  rewrite <- (mean_of (X := fun _ => variance) (Y := fun z => dot z z) 1 (-1) (fun z => variance - dot z z)) by (intro; ring).
  rewrite (mean_constant _ _ noise). nra.
Qed.

Lemma with_no_bias {X} weight v : 0 <= mean X -> 0 <= mean (fun z => X z + weight * dot z v).
Proof.
  intro known. rewrite <- (mean_of (X := X) (Y := fun z => dot z v) 1 weight) by (intro; ring).
  rewrite (mean_unbiased _ _ noise). lra.
Qed.

Lemma conclude_on_average {factor X goal} G :
  0 < factor -> 0 <= mean X -> goal = mean G -> (forall z, 0 <= factor * G z - X z) -> 0 <= goal.
Proof.
  intros positive_factor known -> each. pose proof (mean_monotone _ _ noise (fun _ => 0) _ each) as total.
  rewrite (mean_constant _ _ noise), <- (mean_of (X := G) (Y := X) factor (-1)) in total by (intro; ring). nra.
Qed.
End Means.

(** Shows that a formula in means is the mean of that formula. *)
Ltac average noise :=
  let by_operation operation X Y :=
    refine (mean_of_operation noise operation X Y _ _ _); [intros; unfold Rdiv; ring | average noise ..] in
  first
    [ reflexivity
    | symmetry; exact (mean_constant _ _ noise _)
    | lazymatch goal with
      | |- _ = _ (fun z => @?X z + @?Y z) => by_operation Rplus X Y
      | |- _ = _ (fun z => @?X z - @?Y z) => by_operation Rminus X Y
      | |- _ = _ (fun z => - @?X z) => by_operation (fun u _ : R => - u) X X
      | |- _ = _ (fun z => ?c * @?X z) => by_operation (fun u _ : R => c * u) X X
      | |- _ = _ (fun z => @?X z * ?c) => by_operation (fun u _ : R => u * c) X X
      | |- _ = _ (fun z => @?X z / ?c) => by_operation (fun u _ : R => u / c) X X
      end ].
