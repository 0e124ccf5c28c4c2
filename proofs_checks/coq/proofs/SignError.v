(** The two things that fail for every choice of constants because the paper assumes the sign of [align].
    A root cause names one theorem, so this joins them. Their statements are in the files that it requires. *)
From BNVerify Require OppositeRay Shell.

Notation statement_of proof := ltac:(let statement := type of proof in exact statement) (only parsing).

Theorem lemma_and_upper_bound_fail :
  statement_of OppositeRay.lemma_4_6_fails /\ statement_of Shell.upper_bound_fails_in_the_shell.
Proof.
  split.
  - exact OppositeRay.lemma_4_6_fails.
  - exact Shell.upper_bound_fails_in_the_shell.
Qed.
