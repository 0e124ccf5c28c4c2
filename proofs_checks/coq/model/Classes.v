(** What the classes of a model file's [functions] mean, on any real inner product space. *)

From Coq Require Export Reals.
Open Scope R_scope.

(** The laws of a vector space follow from these, as vectors with the same dot products are equal. *)
Class space := {
  V : Type;
  origin : V;
  plus : V -> V -> V;
  scale : R -> V -> V;
  dot : V -> V -> R;
  dot_sym : forall a b, dot a b = dot b a;
  dot_origin : forall a, dot origin a = 0;
  dot_plus : forall a b c, dot (plus a b) c = dot a c + dot b c;
  dot_scale : forall k a b, dot (scale k a) b = k * dot a b;
  dot_square : forall a, 0 <= dot a a;
  dot_separates : forall a b, (forall c, dot a c = dot b c) -> a = b
}.

Infix "+'" := plus (at level 50, left associativity).
Infix "*'" := scale (at level 40, left associativity).
Notation "a -' b" := (plus a (scale (-1) b)) (at level 50, left associativity).

Section Classes.
Context {E : space}.

Definition norm (a : V) := sqrt (dot a a).

(** f lies above, or below, the parabola of that curvature which has the slope g at x. *)
Definition lies_above (curvature : R) (f : V -> R) (x g : V) :=
  forall y, curvature / 2 * dot (y -' x) (y -' x) <= f y - f x - dot g (y -' x).
Definition lies_below (curvature : R) (f : V -> R) (x g : V) :=
  forall y, f y - f x - dot g (y -' x) <= curvature / 2 * dot (y -' x) (y -' x).

(** [grad] picks a gradient or a subgradient at each point. The two parabolas of [smooth] are what an L-Lipschitz
    gradient gives by the fundamental theorem of calculus. *)
Definition convex f (grad : V -> V) := forall x, lies_above 0 f x (grad x).
Definition strongly_convex mu f (grad : V -> V) := forall x, lies_above mu f x (grad x).
Definition smooth L f (grad : V -> V) := forall x, lies_above (- L) f x (grad x) /\ lies_below L f x (grad x).
Definition lipschitz M (f : V -> R) := forall x y, f y - f x <= M * norm (y -' x).

Definition minimises (f : V -> R) (x : V) := forall y, f x <= f y.

Definition pl mu f (grad : V -> V) :=
  forall best x, minimises f best -> 2 * mu * (f x - f best) <= dot (grad x) (grad x).

Definition is_prox (f : V -> R) (prox : R -> V -> V) :=
  forall eta x, 0 < eta -> minimises (fun y => f y + dot (y -' x) (y -' x) / (2 * eta)) (prox eta x).

(** [mean X] is the mean of the number [X z] over the draws z of a vector. *)
Record is_noise (mean : (V -> R) -> R) (variance : R) := {
  mean_constant : forall c, mean (fun _ => c) = c;
  mean_linear : forall a b X Y, mean (fun z => a * X z + b * Y z) = a * mean X + b * mean Y;
  mean_monotone : forall X Y, (forall z, X z <= Y z) -> mean X <= mean Y;
  mean_unbiased : forall v, mean (fun z => dot z v) = 0;
  mean_square : mean (fun z => dot z z) <= variance
}.

End Classes.
