<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="bnverify" tests="279" failures="0" errors="0" skipped="0" time="0">
  <testsuite name="Lemma 4.1" tests="3" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma 4_1" name="lemma-4.1" time="0"><system-out>holds, proved in Coq: The gradient&#39;s component along w*, as a sum over pairs
check gain == eta*gamma/(2*n^2*s^3) * sum(i, j: slope[i]*slope[j]*(u[j]-u[i])*(u[j]/slope[j]-u[i]/slope[i]))
given P == 1
checked at 10509 steps
worst in all-t, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_1 (holds, equal to 25 digits)" name="eq-C.1" time="0"><system-out>holds, equal to 25 digits: The gradient against w*, as a double sum
It has sides that are equal to 25 digits, which does not show that they are equal.
check gain == eta*gamma/(n^2*s^3) * sum(i, j: slope[i]*(u[j]^2 - u[j]*u[i]))
given P == 1
checked at 8274 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_1 (holds, equal to 25 digits)" name="eq-C.2" time="0"><system-out>holds, equal to 25 digits: The same with the indices exchanged
It has sides that are equal to 25 digits, which does not show that they are equal.
check gain == eta*gamma/(n^2*s^3) * sum(i, j: slope[j]*(u[i]^2 - u[j]*u[i]))
given P == 1
checked at 8274 steps
worst in best-growth-linear, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma 4.2" tests="31" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="lemma-4.2" time="0"><system-out>There it reads 4.3192e-27 &#62;= 1.815e-23.
refuted, as expected, checked in Coq: Each step moves w toward w*
check gain &#62;= eta*gamma/(2*s^2) * max(exp(-gamma)/8, min(i: slope[i])) * D
given P == 1
checked at 10369 steps
worst ratio 3.12e11 in scale-small, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="lemma-4.2-repaired" time="0"><system-out>holds, proved in Coq: Each step moves w toward w*
check gain &#62;= eta*gamma/(2*s) * max(exp(-gamma)/8, 0.72*min(i: slope[i])) * D
given P == 1
given gamma &#62;= 0
checked at 10226 steps
worst ratio 0.997858 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="lemma-4.2-sharp" time="0"><system-out>holds, proved in Coq: Each step moves w toward w*, with the best constant
check gain &#62;= eta*gamma*D/(2*s*(1+exp(gamma)))
given P == 1
given gamma &#62;= 0
checked at 10086 steps
worst ratio 0.99995 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (holds, equal to 25 digits)" name="eq-C.3" time="0"><system-out>holds, equal to 25 digits: The gain as a sum over pairs
It has sides that are equal to 25 digits, which does not show that they are equal.
check gain == factor/2 * sum(i, j: slope[i]*slope[j]*(u[j]-u[i])*(u[j]/slope[j]-u[i]/slope[i]))
given P == 1
checked at 8274 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="fact-chord" time="0"><system-out>There it reads -0.00065669 &#62;= 0.00012341.
refuted, as expected, checked in Coq: The chord slope of a exp(a)
check ((b+h)*exp(b+h) - b*exp(b))/h &#62;= exp(b+h)
given h &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="fact-chord-repaired" time="0"><system-out>proved, also in Coq: The chord slope of a exp(a)
check ((b+h)*exp(b+h) - b*exp(b))/h &#62;= exp(b+h)
given b &#62;= 0
given h &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="fact-0.72" time="0"><system-out>proved, also in Coq: The slope of z (1 + exp(z)) is at least 0.72 (1 + exp(z))
check 1 + z*exp(z)/(1 + exp(z)) &#62;= 0.72
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-C.4" time="0"><system-out>There it reads 1.41e752 &#62;= 1.4241e752.
refuted, as expected, checked in Coq: Each pair&#39;s weight is at least the larger inverse derivative
check all(i &#60; j: (u[j]-u[i])*(u[j]/slope[j]-u[i]/slope[i]) &#62;= max(1/slope[i], 1/slope[j])*(u[j]-u[i])^2)
given P == 1
given gamma &#62;= 0
given t == 0
checked at 17 steps
worst ratio 1.48 in eq-C.4, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-C.4-repaired" time="0"><system-out>holds: Each pair&#39;s weight is at least the larger inverse derivative
check all(i &#60; j: (u[j]-u[i])*(u[j]/slope[j]-u[i]/slope[i]) &#62;= 0.72*min(1/slope[i], 1/slope[j])*(u[j]-u[i])^2)
given P == 1
given gamma &#62;= 0
given t == 0
checked at 17 steps
worst ratio 0.997858 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-C.5" time="0"><system-out>There it reads 0.0011659 &#62;= 0.0011776.
refuted, as expected, checked in Coq: The gain against the larger derivative of each pair
check gain &#62;= factor/2 * sum(i, j: max(slope[i], slope[j])*(u[j]-u[i])^2)
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 1.48 in eq-C.5, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-C.5-repaired" time="0"><system-out>holds: The gain against the larger derivative of each pair
check gain &#62;= factor/2 * sum(i, j: max(slope[i], slope[j])*(u[j]-u[i])^2)
given P == 1
given gamma &#62;= 0
given min(i: u[i]) &#62;= 0
checked at 7918 steps
worst ratio 0.999968 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-C.6" time="0"><system-out>There it reads 0.00073185 &#62;= 0.00089432.
refuted, as expected, checked in Coq: The gain against the mean derivative
check gain &#62;= factor/8 * mean(i: slope[i]) * spread
given P == 1
given gamma &#62;= 0
checked at 7993 steps
worst ratio 1.22 in eq-C.6, step 8
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-C.6-repaired" time="0"><system-out>holds: The gain against the mean derivative
check gain &#62;= factor/2 * mean(i: slope[i]) * spread
given P == 1
given gamma &#62;= 0
given sum(i: u[i]) &#62;= 0
checked at 7953 steps
worst ratio 0.999953 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="fact-logistic-decreasing" time="0"><system-out>proved, also in Coq: 1/(1 + exp(z)) is decreasing
check 1/(1 + exp(z + h)) &#60;= 1/(1 + exp(z))
given h &#62;= 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="fact-logistic-convex" time="0"><system-out>proved, also in Coq: 1/(1 + exp(z)) is convex for z &#62;= 0
check 2*exp(2*z)/(1 + exp(z))^3 &#62;= exp(z)/(1 + exp(z))^2
given z &#62;= 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="fact-logistic-lower" time="0"><system-out>proved, also in Coq: 1/(1 + exp(z)) is at least exp(-z)/2
check 1/(1 + exp(z)) &#62;= exp(-z)/2
given z &#62;= 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-C.7" time="0"><system-out>There formula 1 reads 0.48913 &#62;= 0.51087.
refuted, as expected, checked in Coq: The mean derivative, from below
check mean(i: slope[i]) &#62;= 1/(1 + exp(gamma))
check 1/(1 + exp(gamma)) &#62;= exp(-gamma)/2
given P == 1
checked at 8288 steps
worst ratio 26.2 in near-minus-w-star, step 299
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (holds, at times equal to 25 digits)" name="eq-C.7-repaired" time="0"><system-out>holds, at times equal to 25 digits: The mean derivative, from below
It has sides that are equal to 25 digits at some steps, which does not show that they are equal.
check mean(i: slope[i]) &#62;= 1/(1 + exp(gamma))
check 1/(1 + exp(gamma)) &#62;= exp(-gamma)/2
given P == 1
given gamma &#62;= 0
checked at 8004 steps
worst ratio 1 in best-late-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-C.8-first" time="0"><system-out>holds: The gain against exp(-gamma)
check gain &#62;= factor/16 * exp(-gamma) * spread
given P == 1
given gamma &#62;= 0
checked at 7991 steps
worst ratio 0.25 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-C.8" time="0"><system-out>There it reads 5.0512e-26 &#62;= 1.247e-19.
refuted, as expected, checked in Coq: The same in terms of D
check gain &#62;= eta*gamma/(16*s^3) * exp(-gamma) * D
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 7.67e22 in scale-small, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-C.8-repaired" time="0"><system-out>holds: The same in terms of D
check gain &#62;= eta*gamma/(16*s) * exp(-gamma) * D
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 0.25 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-C.9" time="0"><system-out>There it reads 1.8027e-12 &#62;= 2.4984e-12.
refuted, as expected, checked in Coq: The gain against the least derivative
check gain &#62;= factor/2 * min(i: slope[i]) * spread
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 1.39 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-C.9-repaired" time="0"><system-out>holds: The gain against the least derivative
check gain &#62;= 0.72*factor/2 * min(i: slope[i]) * spread
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 0.997858 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-C.10" time="0"><system-out>There it reads 1.8027e-12 &#62;= 2.4982e-12.
refuted, as expected, checked in Coq: The same in terms of D
check gain &#62;= eta*gamma/(2*s^3) * min(i: slope[i]) * D
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 2.88e23 in scale-small, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-C.10-repaired" time="0"><system-out>holds: The same in terms of D
check gain &#62;= 0.72*eta*gamma/(2*s) * min(i: slope[i]) * D
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 0.997858 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-4.2" time="0"><system-out>There it reads 5.0512e-26 &#62;= 2.4943e-23.
refuted, as expected, checked in Coq: The first half of the lemma
check gain &#62;= eta*gamma/(2*s^2) * exp(-gamma)/8 * D
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 8.32e10 in scale-small, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-4.2-repaired" time="0"><system-out>holds: The first half of the lemma
check gain &#62;= eta*gamma/(2*s) * exp(-gamma)/8 * D
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 0.25 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2 (refuted, as expected, checked in Coq)" name="eq-4.3" time="0"><system-out>There it reads 1.8027e-12 &#62;= 2.4983e-12.
refuted, as expected, checked in Coq: The second half of the lemma
check gain &#62;= eta*gamma/(2*s^2) * min(i: slope[i]) * D
given P == 1
given gamma &#62;= 0
checked at 7992 steps
worst ratio 3.12e11 in scale-small, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="eq-4.3-repaired" time="0"><system-out>holds: The second half of the lemma
check gain &#62;= eta*gamma/(2*s) * min(i: slope[i]) * D
given P == 1
given gamma &#62;= 0
given sum(i: u[i]) &#62;= 0
checked at 7954 steps
worst ratio 0.999937 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="lemma-4.2-best" time="0"><system-out>holds, proved in Coq: Each step moves w toward w*, with 1/2 for 1/8
check gain &#62;= eta*gamma/(2*s) * exp(-gamma)/2 * D
given P == 1
given gamma &#62;= 0
checked at 10086 steps
worst ratio 0.9999 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_2" name="lemma-4.2-slope-best" time="0"><system-out>holds, proved in Coq: Each step moves w toward w*, with 0.7215 for 0.72
check gain &#62;= eta*gamma/(2*s) * 0.7215*min(i: slope[i]) * D
given P == 1
given gamma &#62;= 0
checked at 10086 steps
worst ratio 0.999937 in best-least-slope, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma 4.3" tests="4" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma 4_3" name="lemma-4.3a" time="0"><system-out>holds, proved in Coq: Three forms of the spread of the margins
check s^2*D == 2*sigma_residual^2
check s^2*D == sum(i, j: (u[j]-u[i])^2)/n^2
check 2*sigma_residual^2 == sum(i, j: (u[j]-u[i])^2)/n^2
given P == 1
checked at 10509 steps
worst in all-t, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_3" name="lemma-4.3b" time="0"><system-out>holds, proved in Coq: The Sigma-distance to span(w*), from below
check lambda_min*residual^2 &#60;= sigma_residual^2
given P == 1
checked at 10509 steps
worst ratio 1 in best-arrival, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_3" name="lemma-4.3c" time="0"><system-out>holds, proved in Coq: The Sigma-distance to span(w*), from above
check sigma_residual^2 &#60;= lambda_max*residual^2
given P == 1
checked at 10509 steps
worst ratio 1 in best-arrival, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_3 (holds, at times equal to 25 digits)" name="step-4.3-projection" time="0"><system-out>holds, at times equal to 25 digits: Each projection is the nearest point in its own norm
It has sides that are equal to 25 digits at some steps, which does not show that they are equal.
check sigma_residual^2 &#60;= mean(i: (u[i] - align/w_star_norm^2)^2)
check residual &#60;= norm(w - mean(i: u[i])*w_star)
given P == 1
given residual &#62; 0
checked at 2324 steps
worst ratio 1 in best-growth-near, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma 4.4" tests="27" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma 4_4" name="lemma-4.4a" time="0"><system-out>holds, proved in Coq: The norm of w never falls
check growth &#62;= 0
given P == 1
checked at 10509 steps
worst ratio 0 in all-t, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (refuted, as expected, checked in Coq)" name="lemma-4.4b" time="0"><system-out>There it reads 0.004927 &#60;= 1.0786e-12.
refuted, as expected, checked in Coq: The norm of w grows slowly
check growth &#60;= 4*eta^2*gamma^2*R^3/(lambda_min^2*w_norm^2)
given P == 1
checked at 10369 steps
worst ratio 7.81e27 in vast-x, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="lemma-4.4b-repaired" time="0"><system-out>holds, proved in Coq: The norm of w grows slowly
check growth &#60;= 4*eta^2*gamma^2*R^4/(lambda_min^2*w_norm^2)
given P == 1
checked at 10509 steps
worst ratio 0.037 in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="lemma-4.4c" time="0"><system-out>holds, proved in Coq: Near span(w*) the norm grows more slowly still
check growth &#60;= eta^2*G*H*residual^2
given P == 1
given sqrt(residual^2 + (align/w_star_norm - align)^2) &#60;= w0_norm/2
checked at 7675 steps
worst ratio 0.00371 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="lemma-4.4c-repaired" time="0"><system-out>holds, proved in Coq: Near span(w*) the norm grows more slowly still
check growth &#60;= eta^2*G*H*residual^2
given P == 1
given residual &#60;= w0_norm/2
checked at 9401 steps
worst ratio 0.00371 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (holds, equal to 25 digits)" name="eq-C.12" time="0"><system-out>holds, equal to 25 digits: The step is orthogonal to w
It has sides that are equal to 25 digits, which does not show that they are equal.
check growth == dot(w_step, w_step)
given P == 1
checked at 8274 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (refuted, as expected, checked in Coq)" name="step-4.4-sigma-w" time="0"><system-out>There it reads 5.0625 &#60;= 2.9229.
refuted, as expected, checked in Coq: The bound on Sigma w in the chain after (C.12)
check R^2*dot(sigma_w, sigma_w) &#60;= R^3*mean(i: abs(u[i]))^2
given P == 1
checked at 8275 steps
worst ratio 1.61e12 in scale-large, step 7
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="step-4.4-sigma-w-repaired" time="0"><system-out>holds: The bound on Sigma w in the chain after (C.12)
check R^2*dot(sigma_w, sigma_w) &#60;= R^4*mean(i: abs(u[i]))^2
given P == 1
checked at 8275 steps
worst ratio 1 in best-late-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-C.13" time="0"><system-out>holds: The projection of w lies in the ball around w
check residual &#60;= w_norm/2
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
checked at 1982 steps
worst ratio 0.976 in ill-conditioned, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (refuted, as expected, checked in Coq)" name="step-4.4-sign" time="0"><system-out>There it reads -2.0001 &#62; 0.
refuted, as expected, checked in Coq: The hypothesis makes &#60;w, w*&#62; positive
check align &#62; 0
given P == 1
given sqrt(residual^2 + (align/w_star_norm - align)^2) &#60;= w0_norm/2
checked at 7590 steps
worst ratio - in negative-margins, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="step-4.4-sign-repaired" time="0"><system-out>holds: The hypothesis makes &#60;w, w*&#62; positive
check next(align) &#62; 0
given P == 1
given gamma &#62;= 0
given align &#62; 0
checked at 7953 steps
worst ratio 0 in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (refuted, as expected, checked in Coq)" name="eq-C.14" time="0"><system-out>There it reads 1.0338 &#60;= 1.03.
refuted, as expected, checked in Coq: The gradient splits into two terms
check norm(w_step)/eta &#60;= I1 + I2
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
given align &#62; 0
checked at 1945 steps
worst ratio 1.00366 in eq-C.14, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-C.14-repaired" time="0"><system-out>holds: The gradient splits into two terms
check norm(w_step)/eta &#60;= I1 + I2_r
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
given align &#62; 0
checked at 1945 steps
worst ratio just below 1 in identity, step 24
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (holds, equal to 25 digits)" name="eq-C.15" time="0"><system-out>holds, equal to 25 digits: The first term as a double sum
It has sides that are equal to 25 digits, which does not show that they are equal.
check norm(sum(i: turned[i])) == norm(sum(i, j: (u[i]^2 - u[j]*u[i])*z[j]))/(n*s^2)
check dot(sum(i: turned[i]), w_star) == dot(sum(i, j: (u[i]^2 - u[j]*u[i])*z[j]), w_star)/(n*s^2)
given P == 1
given residual &#62; 0
checked at 2324 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-C.16" time="0"><system-out>holds: The coefficients of that sum
check all(i, j: abs(u[i]*(u[i] - u[j])) &#60;= 4*w_norm*R^2*residual)
given P == 1
checked at 8274 steps
worst ratio 0.354 in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="fact-logistic-upper" time="0"><system-out>proved, also in Coq: The loss derivative is at most exp(-z)
check 1/(1 + exp(z)) &#60;= exp(-z)
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-C.17" time="0"><system-out>holds: The first term, from above
check I1 &#60;= 4*gamma*exp(-gamma)*R^3*residual/(lambda_min^(3/2)*w0_norm^2)
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
checked at 1982 steps
worst ratio 0.0749 in identity, step 299
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="fact-second-derivative" time="0"><system-out>proved, also in Coq: The second derivative of the loss lies between 0 and the size of the first
check 0 &#60;= exp(z)/(1 + exp(z))^2
check exp(z)/(1 + exp(z))^2 &#60;= 1/(1 + exp(z))
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (refuted, as expected, checked in Coq)" name="eq-C.18" time="0"><system-out>There it reads 0.56423 &#60;= 4.9974e-5.
refuted, as expected, checked in Coq: The derivatives differ as little as the outputs
check all(i: abs(slope[i] - slope_star) &#60;= largest*shift[i])
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
checked at 1983 steps
worst ratio 11300 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-C.18-repaired" time="0"><system-out>holds: The derivatives differ as little as the outputs
check all(i: abs(slope[i] - slope_star) &#60;= largest*shift[i])
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
given align &#62; 0
checked at 1944 steps
worst ratio 0.948 in identity, step 299
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-C.19" time="0"><system-out>holds: The outputs at w and at its projection
check all(i: shift[i] &#60;= 4*gamma*R^2*residual/(lambda_min*w_norm))
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
checked at 1982 steps
worst ratio 0.152 in identity, step 6
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (refuted, as expected, checked in Coq)" name="eq-C.20" time="0"><system-out>There it reads 0.72103 &#60;= 0.00051092.
refuted, as expected, checked in Coq: The second term, from above
check I2 &#60;= 4*gamma^2*R^3*largest*residual/(lambda_min^(3/2)*w0_norm^2)
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
checked at 1983 steps
worst ratio 1410 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-C.20-repaired" time="0"><system-out>holds: The second term, from above
check I2_r &#60;= 4*gamma^2*R^3*largest*residual/(lambda_min^(3/2)*w0_norm^2)
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given residual &#60;= w0_norm/2
given align &#62; 0
checked at 1944 steps
worst ratio 0.073 in identity, step 299
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4 (refuted, as expected, checked in Coq)" name="eq-4.4" time="0"><system-out>There it reads -0.70711 &#62; 0.
refuted, as expected, checked in Coq: The residual contracts, whatever the direction of w
check residual_drop &#62; 0
given P == 1
given gamma &#62;= 0
given residual &#62; 0
given eta &#60;= 1e-6*w0_norm^2*(lambda_min/lambda_max)^3
checked at 202 steps
worst ratio - in eq-4.4, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="eq-4.4-repaired" time="0"><system-out>holds: The residual contracts by some factor
check residual_drop &#62; 0
given P == 1
given gamma &#62; 0
given residual &#62; 0
given align &#62; 0
given residual &#60;= w_norm/(4*R*w_star_norm)
given eta &#60;= 1e-6*w0_norm^2*(lambda_min/lambda_max)^3
checked at 200 steps
worst ratio 0 in in-regime-arrival, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="lemma-4.4b-best" time="0"><system-out>holds, proved in Coq: The norm of w grows slowly, with 0.169 for 4
check growth &#60;= 0.169*eta^2*gamma^2*R^4/(lambda_min^2*w_norm^2)
given P == 1
checked at 10369 steps
worst ratio 0.876 in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_4" name="lemma-4.4c-best" time="0"><system-out>holds, proved in Coq: Near span(w*) the norm grows more slowly still, with 16/27 for 64
check growth &#60;= 16/27*eta^2*R^6/(lambda_min^3*w0_norm^4)*H_b*residual^2
given P == 1
given residual &#60;= w0_norm/2
checked at 9261 steps
worst ratio 0.4 in best-growth-near, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma 4.5" tests="23" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma 4_5" name="lemma-4.5.1" time="0"><system-out>holds: Up to t0, gamma stays near 1
check 1/2 &#60;= gamma
check gamma &#60;= 3/2
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given t &#60;= t0
checked at 151 steps
worst ratio 0.667 in best-arrival, step about 2.531e13
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (refuted, as expected, checked in Coq)" name="lemma-4.5.2" time="0"><system-out>There formula 2 reads 6.066e-13 &#60;= 7.3657e-14.
refuted, as expected, checked in Coq: Up to t0, the norm of w stays near its start
check w_norm - w0_norm &#62;= 0
check w_norm - w0_norm &#60;= epsilon/2*w0_norm
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given t &#60;= t0
checked at 137 steps
worst ratio 4.8e8 in vast-x, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (refuted, as expected, checked in Coq)" name="lemma-4.5.3" time="0"><system-out>There it reads 2 &#60;= 1.1843.
refuted, as expected, checked in Coq: w reaches the cone around w* by the time T0
check t &#60;= T0
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given t &#60;= t0
checked at 137 steps
worst ratio 1.69 in vast-x, step 2
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="lemma-4.5.1-repaired" time="0"><system-out>holds, proved in Coq: Up to t0, gamma stays near 1
check 1/2 &#60;= gamma
check gamma &#60;= 3/2
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given t &#60;= t0_r
checked at 196 steps
worst ratio 0.667 in best-arrival, step about 2.531e13
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="lemma-4.5.2-repaired" time="0"><system-out>holds, proved in Coq: Up to t0, the norm of w stays near its start
check w_norm - w0_norm &#62;= 0
check w_norm - w0_norm &#60;= epsilon_r/2*w0_norm
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given t &#60;= t0_r
checked at 196 steps
worst ratio 1.38e-11 in best-arrival, step about 2.531e13
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="lemma-4.5.3-repaired" time="0"><system-out>holds, proved in Coq: w reaches the cone around w* by the time T0
check t &#60;= T0_r
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given t &#60;= t0_r
checked at 196 steps
worst ratio 3.39e-5 in far-side, step about 1.250e24
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="fact-derivative-below-1" time="0"><system-out>proved, also in Coq: The loss derivative is less than 1 in size
check 1/(1 + exp(z)) &#60; 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="step-4.5-gamma" time="0"><system-out>holds: Gamma moves by at most eta
check abs(gamma_step) &#60;= eta
given P == 1
checked at 8274 steps
worst ratio 0.782 in negative-margins, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (refuted, as expected, checked in Coq)" name="step-4.5-epsilon-squared" time="0"><system-out>There it reads 0.14749 &#60;= 0.0021727.
refuted, as expected, checked in Coq: The definition of epsilon, put into the bound on gamma
check 400*lambda_max^(3/2)*w0_norm^2*w_star_norm/(epsilon^2*lambda_min) &#60;= 19200*R*w_star_norm^2*lambda_max^(3/2)*w0_norm^2/lambda_min
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
checked at 201 steps
worst ratio 75.6 in in-regime-warm, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (refuted, as expected, not replayed, checked in Coq)" name="eq-C.21" time="0"><system-out>There formula 2 reads 2.2 to 2.6 &#60;= 1.5.
refuted, as expected, not replayed, checked in Coq: By T0, gamma has moved by at most 1/2
It is refuted at a step that is too late or too costly for the kernel to replay.
check 1/2 &#60;= gamma
check gamma &#60;= 3/2
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given t &#60;= T0
checked at 240 steps
worst ratio 1.5 to 1.8 in eq-C.21, step 1e15
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="eq-C.21-repaired" time="0"><system-out>holds: By T0, gamma has moved by at most 1/2
check eta*T0_r &#60;= 1/2
given P == 1
given gamma0 == 1
given at(0, align) &#62;= 0
given w0_norm^2 &#60;= epsilon_r^2*lambda_min/(1600*lambda_max^(3/2)*w_star_norm)
given eta &#60;= 1/4
given eta &#60;= epsilon_r*w0_norm^2*lambda_min/(9*R^2)
given eta &#60;= epsilon_r^4*w0_norm^2*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^4)
checked at 200 steps
worst ratio 0.295 in in-regime-arrival, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (refuted, as expected, checked in Coq)" name="step-4.5-growth" time="0"><system-out>There it reads 2.6542e-5 &#60;= 4.8828e-10.
refuted, as expected, checked in Coq: Up to T0, the squared norm gains at most a share epsilon^2/4
check 9*eta^2*R^3*T0/(lambda_min^2*w0_norm^2) &#60;= epsilon^2/4*w0_norm^2
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
checked at 201 steps
worst ratio 54400 in at-the-cap, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="step-4.5-growth-repaired" time="0"><system-out>holds: Up to T0, the squared norm gains at most a share epsilon^2/4
check 9*eta^2*R^4*T0_r/(lambda_min^2*w0_norm^2) &#60;= epsilon_r^2/4*w0_norm^2
given P == 1
given gamma0 == 1
given at(0, align) &#62;= 0
given w0_norm^2 &#60;= epsilon_r^2*lambda_min/(1600*lambda_max^(3/2)*w_star_norm)
given eta &#60;= 1/4
given eta &#60;= epsilon_r*w0_norm^2*lambda_min/(9*R^2)
given eta &#60;= epsilon_r^4*w0_norm^2*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^4)
checked at 200 steps
worst ratio 1.53e-6 in in-regime-arrival, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (refuted, as expected, checked in Coq)" name="eq-C.22" time="0"><system-out>There it reads 6.066e-13 &#60;= 7.3657e-14.
refuted, as expected, checked in Coq: Up to T0, the norm of w stays near its start
check next(w_norm) - w0_norm &#60;= epsilon/2*w0_norm
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given t + 1 &#60;= T0
checked at 202 steps
worst ratio 10.7 in eq-C.22, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="eq-C.22-repaired" time="0"><system-out>holds: Up to T0, the norm of w stays near its start
check next(w_norm) - w0_norm &#60;= epsilon_r/2*w0_norm
given P == 1
given gamma0 == 1
given at(0, align) &#62;= 0
given w0_norm^2 &#60;= epsilon_r^2*lambda_min/(1600*lambda_max^(3/2)*w_star_norm)
given eta &#60;= 1/4
given eta &#60;= epsilon_r*w0_norm^2*lambda_min/(9*R^2)
given eta &#60;= epsilon_r^4*w0_norm^2*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^4)
given t + 1 &#60;= T0_r
checked at 200 steps
worst ratio 4.99e-37 in in-regime-arrival, step 99
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="eq-C.23" time="0"><system-out>holds: The gain against the Sigma-residual
check gain &#62;= eta*gamma*exp(-gamma)*sigma_residual^2/(16*s^3)
given P == 1
given gamma &#62;= 0
checked at 7991 steps
worst ratio 0.125 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="fact-exp-3-2" time="0"><system-out>proved, also in Coq: exp(-3/2) is at least 1/5
check exp(-3/2) &#62;= 1/5
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (refuted, as expected, checked in Coq)" name="step-4.5-frozen-s" time="0"><system-out>There it reads 7.3475e-45 &#60;= 0.
refuted, as expected, checked in Coq: The Sigma-norm of w may be replaced by its start
check next(s) - at(0, s) &#60;= 0
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
checked at 201 steps
worst ratio - in step-4.5-frozen-s, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5 (holds, at times equal to 25 digits)" name="step-4.5-frozen-s-repaired" time="0"><system-out>holds, at times equal to 25 digits: The Sigma-norm of w may be replaced by its start
It has sides that are equal to 25 digits at some steps, which does not show that they are equal.
check s^2 &#60;= lambda_max*w_norm^2
given P == 1
checked at 8275 steps
worst ratio 1 in best-late-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="step-4.5-epsilon" time="0"><system-out>holds: Epsilon is at most 1/48
check epsilon &#60;= 1/48
given P == 1
checked at 8274 steps
worst ratio 0.707 in in-regime-arrival, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="lemma-4.5.1-best" time="0"><system-out>holds, proved in Coq: Up to t0, gamma stays near 1, with 1e-5 for 1/2
check abs(gamma - 1) &#60;= 1e-5
given P == 1
given gamma0 == 1
given at(0, align) &#62;= 0
given w0_norm^2 &#60;= epsilon_b^2*lambda_min/(1600*lambda_max^(3/2)*w_star_norm)
given eta &#60;= epsilon_b^4*w0_norm^2*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^4)
given t &#60;= t0_b
checked at 130 steps
worst ratio 0.0287 in best-arrival, step about 2.531e13
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="lemma-4.5.2-best" time="0"><system-out>holds, proved in Coq: Up to t0, the norm of w stays near its start, with 6e-9 for 1/2
check w_norm - w0_norm &#60;= 6e-9*epsilon_b*w0_norm
given P == 1
given gamma0 == 1
given at(0, align) &#62;= 0
given w0_norm^2 &#60;= epsilon_b^2*lambda_min/(1600*lambda_max^(3/2)*w_star_norm)
given eta &#60;= epsilon_b^4*w0_norm^2*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^4)
given t &#60;= t0_b
checked at 130 steps
worst ratio 0.00115 in best-arrival, step about 2.531e13
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_5" name="lemma-4.5.3-best" time="0"><system-out>holds, proved in Coq: w reaches the cone around w*, with 1/64 for the 400 in T0
check t - 1 &#60;= lambda_max^(3/2)*w0_norm^2*w_star_norm/(64*eta*epsilon_b^2*lambda_min)
given P == 1
given gamma0 == 1
given at(0, align) &#62;= 0
given w0_norm^2 &#60;= epsilon_b^2*lambda_min/(1600*lambda_max^(3/2)*w_star_norm)
given eta &#60;= epsilon_b^4*w0_norm^2*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^4)
given t &#60;= t0_b
checked at 130 steps
worst ratio 0.143 in best-arrival, step about 2.531e13
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma 4.6" tests="80" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.1" time="0"><system-out>There it reads -1.0689e-54 &#62;= 0.
refuted, as expected, checked in Coq: From t0 on, the residual never grows
check residual_drop &#62;= 0
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1178 steps
worst ratio - in opposite, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.2" time="0"><system-out>holds: From t0 on, the norm of w stays near its start
check w_norm - w0_norm &#62;= 0
check w_norm - w0_norm &#60;= epsilon*w0_norm
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1353 steps
worst ratio 0 to 6e-17 in far-side, step 1e25
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.3" time="0"><system-out>There formula 1 reads -7.3106e-31 &#62;= 4.5985e-32.
refuted, as expected, checked in Coq: Gamma grows like log t
check gamma - at(t0, gamma) &#62;= log1p(tau/8*exp(-at(t0, gamma)))
check gamma &#60;= log(8*tau + 2*exp(at(t0, gamma)))
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1226 steps
worst ratio - in opposite, step 2
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.4" time="0"><system-out>There it reads 8 &#60;= 4.2085.
refuted, as expected, checked in Coq: The residual decays like exp(-log^2 t)
check residual^2 &#60;= epsilon*w0_norm*exp(-decay/1024)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1227 steps
worst ratio 1.9 in small-x, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.5" time="0"><system-out>There it reads 1.4142 &#60;= 0.17678.
refuted, as expected, checked in Coq: The margins stay uniform even after multiplying by gamma
check max(i: abs(u[i]/w_norm - 1/w_star_norm))*gamma &#60;= 1/(4*w_star_norm)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1225 steps
worst ratio 8.04 in opposite, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="lemma-4.6.6a" time="0"><system-out>There it reads 0.024999996585413 &#60;= 0.024999996585404.
refuted, as expected, not replayed, checked in Coq: Each sample&#39;s loss falls no faster than 1/t
It is refuted at a step that is too late or too costly for the kernel to replay.
check 1/(40*(tau + 1)) &#60;= min(i: loss[i])
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1333 steps
worst ratio 1.56 in escape-4, step about 1.462e33
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="lemma-4.6.6b" time="0"><system-out>There it reads 11.9999983813924 &#60;= 11.9999983813898.
refuted, as expected, not replayed, checked in Coq: Each sample&#39;s loss falls at least like 1/t
It is refuted at a step that is too late or too costly for the kernel to replay.
check max(i: loss[i]) &#60;= 12/(tau + 1)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1327 steps
worst ratio 1.09 in escape-13, step about 1.426e37
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="lemma-4.6.6c" time="0"><system-out>There it reads 0.002608 &#60;= 0.00043403.
refuted, as expected, not replayed, checked in Coq: The discrepancy decays like exp(-log^2 t)
It is refuted at a step that is too late or too costly for the kernel to replay.
check D &#60;= lambda_max/(2304*lambda_min)*exp(-decay/512)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1337 steps
worst ratio above 1e1000 in tiny-x, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.1-stated" time="0"><system-out>There it reads -1.0689e-54 &#62;= 0.
refuted, as expected, checked in Coq: From t0 on, the residual never grows, under the statement&#39;s cap on eta alone
check residual_drop &#62;= 0
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1178 steps
worst ratio - in opposite, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.2-stated" time="0"><system-out>holds: From t0 on, the norm of w stays near its start, under the statement&#39;s cap on eta alone
check w_norm - w0_norm &#62;= 0
check w_norm - w0_norm &#60;= epsilon*w0_norm
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1353 steps
worst ratio 0 to 6e-17 in far-side, step 1e25
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.3-stated" time="0"><system-out>There formula 1 reads -7.3106e-31 &#62;= 4.5985e-32.
refuted, as expected, checked in Coq: Gamma grows like log t, under the statement&#39;s cap on eta alone
check gamma - at(t0, gamma) &#62;= log1p(tau/8*exp(-at(t0, gamma)))
check gamma &#60;= log(8*tau + 2*exp(at(t0, gamma)))
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1226 steps
worst ratio - in opposite, step 2
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.4-stated" time="0"><system-out>There it reads 8 &#60;= 4.2085.
refuted, as expected, checked in Coq: The residual decays like exp(-log^2 t), under the statement&#39;s cap on eta alone
check residual^2 &#60;= epsilon*w0_norm*exp(-decay/1024)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1227 steps
worst ratio 1.9 in small-x, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="lemma-4.6.5-stated" time="0"><system-out>There it reads 1.4142 &#60;= 0.17678.
refuted, as expected, checked in Coq: The margins stay uniform even after multiplying by gamma, under the statement&#39;s cap on eta alone
check max(i: abs(u[i]/w_norm - 1/w_star_norm))*gamma &#60;= 1/(4*w_star_norm)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1225 steps
worst ratio 8.04 in opposite, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="lemma-4.6.6a-stated" time="0"><system-out>There it reads 0.024999996585413 &#60;= 0.024999996585404.
refuted, as expected, not replayed, checked in Coq: Each sample&#39;s loss falls no faster than 1/t, under the statement&#39;s cap on eta alone
It is refuted at a step that is too late or too costly for the kernel to replay.
check 1/(40*(tau + 1)) &#60;= min(i: loss[i])
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1333 steps
worst ratio 1.56 in escape-4, step about 1.462e33
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="lemma-4.6.6b-stated" time="0"><system-out>There it reads 11.9999983813924 &#60;= 11.9999983813898.
refuted, as expected, not replayed, checked in Coq: Each sample&#39;s loss falls at least like 1/t, under the statement&#39;s cap on eta alone
It is refuted at a step that is too late or too costly for the kernel to replay.
check max(i: loss[i]) &#60;= 12/(tau + 1)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1327 steps
worst ratio 1.09 in escape-13, step about 1.426e37
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="lemma-4.6.6c-stated" time="0"><system-out>There it reads 0.002608 &#60;= 0.00043403.
refuted, as expected, not replayed, checked in Coq: The discrepancy decays like exp(-log^2 t), under the statement&#39;s cap on eta alone
It is refuted at a step that is too late or too costly for the kernel to replay.
check D &#60;= lambda_max/(2304*lambda_min)*exp(-decay/512)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
checked at 1337 steps
worst ratio above 1e1000 in tiny-x, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.1-repaired" time="0"><system-out>holds, proved in Coq: From t0 on, the residual never grows
check residual_drop &#62;= 0
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6398 steps
worst ratio 0 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.2-repaired" time="0"><system-out>holds, proved in Coq: From t0 on, the norm of w stays near its start
check w_norm - w0_norm &#62;= 0
check w_norm - w0_norm &#60;= epsilon_r*w0_norm
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6410 steps
worst ratio 6.9e-12 in best-arrival, step 1e15
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.3-repaired" time="0"><system-out>holds, proved in Coq: Gamma grows like log t
check gamma - at(t0_r, gamma) &#62;= log1p(tau_r/8*exp(-at(t0_r, gamma)))
check gamma &#60;= log(8*tau_r + 2*exp(at(t0_r, gamma)))
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6407 steps
worst ratio 0.99 in best-arrival, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.4-repaired" time="0"><system-out>holds, proved in Coq: The residual decays like exp(-log^2 t)
check residual &#60;= epsilon_r*w0_norm*exp(-decay_r/1024)
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6410 steps
worst ratio 1 in all-t, step about 3.162e22
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.5-repaired" time="0"><system-out>holds, proved in Coq: The margins stay uniform even after multiplying by gamma
check max(i: abs(u[i]/w_norm - 1/w_star_norm))*gamma &#60;= 1/(4*w_star_norm)
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6410 steps
worst ratio 0.125 in best-rim, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.6a-repaired" time="0"><system-out>holds, proved in Coq: Each sample&#39;s loss falls no faster than 1/t
check 1/(40*(tau_r + 1)) &#60;= min(i: loss[i])
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6478 steps
worst ratio 0.131 in best-rim, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.6b-repaired" time="0"><system-out>holds, proved in Coq: Each sample&#39;s loss falls at least like 1/t
check max(i: loss[i]) &#60;= 12/(tau_r + 1)
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6474 steps
worst ratio 0.057 to 0.13 in escape-13, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.6c-repaired" time="0"><system-out>holds, proved in Coq: The discrepancy decays like exp(-log^2 t)
check D &#60;= lambda_max/(1152*lambda_min)*exp(-decay_r/512)
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 6521 steps
worst ratio 0.5 in far-side, step about 1.270e24
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.24" time="0"><system-out>holds: From t0 on, w stays in the cone
check residual &#60;= epsilon*w0_norm
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 963 steps
worst ratio just below 1 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.25" time="0"><system-out>There it reads 2 &#60;= 0.00092902.
refuted, as expected, checked in Coq: The angle to w* is small
check 1 - cosine &#60;= epsilon
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
checked at 6119 steps
worst ratio 2150 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.25-repaired" time="0"><system-out>holds: The angle to w* is small
check 1 - cosine &#60;= epsilon_r
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
checked at 6116 steps
worst ratio 0.00737 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.26" time="0"><system-out>holds: The margins are nearly equal
check c &#60;= 2*R*epsilon
check 2*R*epsilon &#60;= alpha/4
First form (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
with epsilon = min(1/3, sqrt(lambda_min)/(40*w0_norm*lambda_max^(3/4))) / (16*R*w_star_norm)
Instance 1 (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
with epsilon = epsilon_r
with epsilon_r = min(1/3, sqrt(lambda_min/lambda_max)/(40*w0_norm)) / (16*R*w_star_norm)
checked at 12232 steps
worst ratio 0.356 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.27" time="0"><system-out>holds: The outputs, from above
check max(i: u[i])/s &#60;= (alpha + c)/(alpha - c)
check (alpha + c)/(alpha - c) - 1 &#60;= 3*c/alpha
check gamma*3*c/alpha &#60;= 3/4
First form (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with alpha = 1/w_star_norm
with c = max(i: abs(u[i]/w_norm - alpha))
with epsilon = min(1/3, sqrt(lambda_min)/(40*w0_norm*lambda_max^(3/4))) / (16*R*w_star_norm)
Instance 1 (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with alpha = 1/w_star_norm
with c = max(i: abs(u[i]/w_norm - alpha))
with epsilon = epsilon_r
with epsilon_r = min(1/3, sqrt(lambda_min/lambda_max)/(40*w0_norm)) / (16*R*w_star_norm)
checked at 12232 steps
worst ratio 1 in best-late-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.28" time="0"><system-out>There formula 2 reads 0.00028277 &#60;= 0.0001414.
refuted, as expected, checked in Coq: The outputs, from below
check min(i: u[i])/s &#62;= (alpha - c)/(alpha + c)
check 1 - (alpha - c)/(alpha + c) &#60;= c/alpha
check gamma*c/alpha &#60;= 1/4
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
checked at 6118 steps
worst ratio 2 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.28-repaired" time="0"><system-out>holds: The outputs, from below
check min(i: u[i])/s &#62;= (alpha - c)/(alpha + c)
check 1 - (alpha - c)/(alpha + c) &#60;= 2*c/alpha
check gamma*2*c/alpha &#60;= 1/2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
checked at 6118 steps
worst ratio 1 in best-late-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.29" time="0"><system-out>holds: The loss derivatives are near exp(-gamma)
check exp(-gamma - 3/4)/2 &#60;= min(i: slope[i])
check max(i: slope[i]) &#60;= exp(-gamma + 3/4)
First form (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with epsilon = min(1/3, sqrt(lambda_min)/(40*w0_norm*lambda_max^(3/4))) / (16*R*w_star_norm)
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
Instance 1 (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with epsilon = epsilon_r
with epsilon_r = min(1/3, sqrt(lambda_min/lambda_max)/(40*w0_norm)) / (16*R*w_star_norm)
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
checked at 12232 steps
worst ratio 0.472 in best-late-gamma, step 4999
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="step-4.6-sigma-norm" time="0"><system-out>holds: The Sigma-norm of w is near its Euclidean norm over that of w*
check s &#60;= 5/4*w_norm/w_star_norm
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
checked at 6116 steps
worst ratio 0.801 in in-regime-warm, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.30" time="0"><system-out>There it reads 9.1264e-25 &#62;= 3.1872e-24.
refuted, as expected, checked in Coq: The first-order decrease of the squared residual
check 2*align*gain/w_star_norm^2 &#62;= rate/16*residual^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 5967 steps
worst ratio 3.49 in eq-C.30, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.30-repaired" time="0"><system-out>holds: The first-order decrease of the squared residual
check 2*align*gain/w_star_norm^2 &#62;= rate_r/16*residual^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon_r^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max*w0_norm^2)
checked at 5965 steps
worst ratio 0.0247 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-cubic" time="0"><system-out>proved, also in Coq: max(z, z^3) exp(-z) is below 2
check max(z, z^3)*exp(-z) &#60; 2
given z &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.31" time="0"><system-out>There it reads 1e12 &#60;= 0.
refuted, as expected, checked in Coq: The growth of the norm is of second order
check w_norm^2 + growth &#60;= rate/32*residual^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 5967 steps
worst ratio 2.47e28 in in-regime-warm, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.31-repaired" time="0"><system-out>holds: The growth of the norm is of second order
check growth &#60;= rate_r/32*residual^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon_r^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max*w0_norm^2)
checked at 5967 steps
worst ratio 3.67e-15 in eq-C.31, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.32" time="0"><system-out>holds: The new projection is the nearest point
check next(residual) &#60;= norm(next(w) - align/w_star_norm^2*w_star)
given P == 1
given residual &#62; 0
checked at 2324 steps
worst ratio just below 1 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.33" time="0"><system-out>There it reads 9.1264e-25 &#62;= 1.5936e-24.
refuted, as expected, checked in Coq: The squared residual contracts
check residual_drop &#62;= rate/32*residual^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 5967 steps
worst ratio 1.75 in eq-C.33, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.33-repaired" time="0"><system-out>holds: The squared residual contracts
check residual_drop &#62;= rate_r/32*residual^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon_r^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max*w0_norm^2)
checked at 5965 steps
worst ratio 0.0123 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-quartic" time="0"><system-out>proved, also in Coq: max(z^2, z^4) exp(-z/2) is below 80
check max(z^2, z^4)*exp(-z/2) &#60; 80
check 80*exp(3/2) &#60;= 400
given z &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="eq-C.34" time="0"><system-out>There it reads 1.4214e-17 &#60;= 3.6263e-26.
refuted, as expected, not replayed, checked in Coq: The squared norm, bounded by a sum from its start
It is refuted at a step that is too late or too costly for the kernel to replay.
check w_norm - w0_norm &#60;= w0_norm*expm1(log1p(800*eta^2*G*exp(-3/2*gamma))/2)
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
given t &#60;= t0
checked at 4 steps
worst ratio 3.92e8 in eq-C.34, step about 2.134e15
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.34-repaired" time="0"><system-out>holds: Each term of the sum that bounds the norm
check growth &#60;= 800*eta^2*G*w0_norm^2*exp(-3/2*gamma)
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
checked at 6116 steps
worst ratio 5.15e-10 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-room-for-t0" time="0"><system-out>proved, also in Coq: Conclusion 2 has room for the norm at t0
check (1 + x/2)^2 + x^2 &#60;= (1 + x)^2
given x &#62; 0
given x &#60;= 1/48
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="fact-sum-integral" time="0"><system-out>There it reads 3 &#60;= 1.
refuted, as expected, checked in Coq: A term of the sum is at most the integral over the step that follows it
check ((p+h)^2 - p^2)/p^3 &#60;= 2*(1/p - 1/(p+h))
given h &#62; 0
given p &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-sum-integral-repaired" time="0"><system-out>proved, also in Coq: A term of the sum is at most the integral over the step that follows it
check ((p+h)^2 - p^2)/(p+h)^3 &#60;= 2*(1/p - 1/(p+h))
given h &#62; 0
given p &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.35" time="0"><system-out>holds: Gamma&#39;s step, from above
check gamma_step &#60;= 4*eta*exp(-gamma)
First form (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with epsilon = min(1/3, sqrt(lambda_min)/(40*w0_norm*lambda_max^(3/4))) / (16*R*w_star_norm)
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
Instance 1 (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with epsilon = epsilon_r
with epsilon_r = min(1/3, sqrt(lambda_min/lambda_max)/(40*w0_norm)) / (16*R*w_star_norm)
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
checked at 12232 steps
worst ratio 0.25 in best-late-gamma, step 4999
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.36" time="0"><system-out>holds: Gamma&#39;s step, from below
check gamma_step &#62;= eta/8*exp(-gamma)
First form (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with epsilon = min(1/3, sqrt(lambda_min)/(40*w0_norm*lambda_max^(3/4))) / (16*R*w_star_norm)
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
Instance 1 (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
with epsilon = epsilon_r
with epsilon_r = min(1/3, sqrt(lambda_min/lambda_max)/(40*w0_norm)) / (16*R*w_star_norm)
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
checked at 12232 steps
worst ratio 0.201 in best-low-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.36-sharp" time="0"><system-out>holds: Gamma&#39;s step, from below, with the constant that the chain gives
check gamma_step &#62;= 0.1417*eta*exp(-gamma)
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
checked at 6116 steps
worst ratio 0.228 in best-low-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-log-2" time="0"><system-out>proved, also in Coq: 1/8 is at most log(2)/4
check 1/8 &#60;= log(2)/4
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-exp-tangent" time="0"><system-out>proved, also in Coq: 1 - x is at most exp(-x)
check 1 - x &#60;= exp(-x)
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.37" time="0"><system-out>There it reads 8 &#60;= 4.2085.
refuted, as expected, checked in Coq: The first factor of the product that bounds the residual
check next(residual)^2 &#60;= exp(-rate/64)*epsilon*w0_norm
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 5967 steps
worst ratio 1.9 in eq-C.37, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.37-repaired" time="0"><system-out>holds: The first factor of the product that bounds the residual
check next(residual) &#60;= exp(-rate_r/64)*epsilon_r*w0_norm
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
given c*gamma &#60;= alpha/4
given eta &#60;= 1/8
given eta &#60;= epsilon_r^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max*w0_norm^2)
checked at 5965 steps
worst ratio just below 1 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-hump" time="0"><system-out>proved, also in Coq: z exp(-z) is smaller at 2 than at 1/2
check 2*exp(-2) &#60; exp(-1/2)/2
check log(9) &#62; 2
check 2*exp(3/2) &#60;= 9
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-log-ratio" time="0"><system-out>proved, also in Coq: log(z)/z is decreasing past e
check (y + h)*exp(-y - h) &#60;= y*exp(-y)
given h &#62;= 0
given y &#62;= 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-squares" time="0"><system-out>proved, also in Coq: a^2 - b^2 is at least (a - b)^2
check (b + h)^2 - b^2 &#62;= h^2
given b &#62; 0
given h &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, not replayed, checked in Coq)" name="eq-C.38" time="0"><system-out>There it reads 1.3e-5 to 1.4e-5 &#60;= 1.0011e-7.
refuted, as expected, not replayed, checked in Coq: The residual decays like exp(-log^2 t)
It is refuted at a step that is too late or too costly for the kernel to replay.
check residual &#60;= epsilon*w0_norm*exp(-lambda_min*log1p(8/9*eta*(t - t0))^2/(1024*lambda_max^(3/2)*w0_norm^2))
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 1073 steps
worst ratio above 1e1000 in tiny-x, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.38-repaired" time="0"><system-out>holds: The residual decays like exp(-log^2 t)
check residual &#60;= epsilon_r*w0_norm*exp(-lambda_min*log1p(8/9*eta*(t - t0_r))^2/(1024*lambda_max*w0_norm^2))
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= epsilon_r^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max*w0_norm^2)
checked at 6076 steps
worst ratio just below 1 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="step-4.6-spread" time="0"><system-out>There it reads 1.7365e-11 &#60;= 8.6824e-12.
refuted, as expected, checked in Coq: The spread of the margins at the start of the induction
check s^2*D &#60;= lambda_max*epsilon^2*w0_norm^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
checked at 6118 steps
worst ratio 2 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="step-4.6-spread-repaired" time="0"><system-out>holds: The spread of the margins at the start of the induction
check s^2*D &#60;= 2*lambda_max*epsilon_r^2*w0_norm^2
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
checked at 6118 steps
worst ratio just below 1 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.40" time="0"><system-out>There it reads 2 &#60;= 4.9998e-5.
refuted, as expected, checked in Coq: The angle to w* is as small as the residual
check 1 - cosine &#60;= residual/w0_norm
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
checked at 6119 steps
worst ratio 40000 in best-least-slope, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.40-repaired" time="0"><system-out>holds: The angle to w* is as small as the residual
check 1 - cosine &#60;= residual/w0_norm
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon_r*w0_norm
given w_norm &#60;= (1 + epsilon_r)*w0_norm
given align &#62; 0
checked at 6116 steps
worst ratio 0.00737 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.41" time="0"><system-out>holds: The margins are as equal as the residual is small
check c &#60;= 2*R*residual/w0_norm
First form (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
with epsilon = min(1/3, sqrt(lambda_min)/(40*w0_norm*lambda_max^(3/4))) / (16*R*w_star_norm)
Instance 1 (holds):
given P == 1
given gamma &#62;= 1/2
given residual &#60;= epsilon*w0_norm
given w_norm &#60;= (1 + epsilon)*w0_norm
given align &#62; 0
with c = max(i: abs(u[i]/w_norm - alpha))
with alpha = 1/w_star_norm
with epsilon = epsilon_r
with epsilon_r = min(1/3, sqrt(lambda_min/lambda_max)/(40*w0_norm)) / (16*R*w_star_norm)
checked at 12232 steps
worst ratio 0.408 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.42" time="0"><system-out>proved, also in Coq: Gamma&#39;s upper bound, rewritten
check 8*x + 2*exp(g) &#60;= 9*(8/9*x + 1)
given g &#62;= 0.5
given g &#60;= 1.5
given x &#62;= 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-gaussian-peak" time="0"><system-out>proved, also in Coq: z exp(-A z^2) is at most exp(-1/2)/sqrt(2A)
check v*exp(-v) &#60;= exp(-1)
given v &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-constants" time="0"><system-out>proved, also in Coq: The constants of the bound after (C.42)
check 2*log(9) &#60;= 6
check 32*sqrt(2)*exp(1/2) &#60;= 80
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="fact-log-above" time="0"><system-out>There it reads 2.3979 &#62;= 10.
refuted, as expected, checked in Coq: log(1 + z) is at least z
check log(1 + z) &#62;= z
given z &#62; -1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-log-above-repaired" time="0"><system-out>proved, also in Coq: log(1 + z) is at most z
check log(1 + z) &#60;= z
given z &#62; -1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-log-below" time="0"><system-out>proved, also in Coq: log(1 + z) is at least z/2 on [0, 1]
check log(1 + z) &#62;= z/2
given z &#62;= 0
given z &#60;= 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="fact-twelve" time="0"><system-out>proved, also in Coq: The constant 12 survives the repair of (C.28)
check exp(1/2)/0.1417 &#60;= 12
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (holds, at times equal to 25 digits)" name="eq-C.43" time="0"><system-out>holds, at times equal to 25 digits: The spread of the margins against the residual
It has sides that are equal to 25 digits at some steps, which does not show that they are equal.
check sum(i, j: (u[j]-u[i])^2)/n^2 &#60;= 2*lambda_max*residual^2
given P == 1
checked at 8274 steps
worst ratio 1 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6 (refuted, as expected, checked in Coq)" name="eq-C.44" time="0"><system-out>There it reads 8 &#60;= 4.2085.
refuted, as expected, checked in Coq: Conclusion 4, as the proof of conclusion 6 quotes it
check residual^2 &#60;= epsilon*w0_norm*exp(-lambda_min*log1p(8/9*eta*(t - t0))^2/(1024*lambda_max^(3/2)*w0_norm^2))
given P == 1
given t &#62;= t0
given 1/2 &#60;= at(t0, gamma)
given at(t0, gamma) &#60;= 3/2
given at(t0, w_norm) &#60;= (1 + epsilon/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
checked at 964 steps
worst ratio 1.9 in eq-C.44, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="eq-C.44-repaired" time="0"><system-out>holds: Conclusion 4, as the proof of conclusion 6 quotes it
check residual^2 &#60;= (epsilon_r*w0_norm*exp(-lambda_min*log1p(8/9*eta*(t - t0_r))^2/(1024*lambda_max*w0_norm^2)))^2
given P == 1
given t &#62;= t0_r
given 1/2 &#60;= at(t0_r, gamma)
given at(t0_r, gamma) &#60;= 3/2
given at(t0_r, w_norm) &#60;= (1 + epsilon_r/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= epsilon_r^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max*w0_norm^2)
checked at 5965 steps
worst ratio just below 1 in in-regime-arrival, step 35
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.2-best" time="0"><system-out>holds, proved in Coq: From t0 on, the norm of w stays near its start, with 0.503 for 1
check w_norm - w0_norm &#60;= 0.503*epsilon_b*w0_norm
given P == 1
given t &#62;= t0_b
given 1/2 &#60;= at(t0_b, gamma)
given at(t0_b, gamma) &#60;= 3/2
given at(t0_b, w_norm) &#60;= (1 + epsilon_b/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= exp(-3/2)*lambda_min^4*w0_norm^2/(4096*R^6*lambda_max)
checked at 6269 steps
worst ratio 1.37e-11 in best-arrival, step 1e15
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.3-lower-best" time="0"><system-out>holds, proved in Coq: Gamma grows at least like log t, with 0.62 for 1/8
check gamma - at(t0_b, gamma) &#62;= log1p(0.62*tau_b*exp(-at(t0_b, gamma)))
given P == 1
given t &#62;= t0_b
given 1/2 &#60;= at(t0_b, gamma)
given at(t0_b, gamma) &#60;= 3/2
given at(t0_b, w_norm) &#60;= (1 + epsilon_b/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= exp(-3/2)*lambda_min^4*w0_norm^2/(4096*R^6*lambda_max)
checked at 6266 steps
worst ratio 0.998261 in best-arrival, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.3-upper-best" time="0"><system-out>holds, proved in Coq: Gamma grows at most like log t, with 1.002 for 8 and 1 for 2
check exp(gamma) - exp(at(t0_b, gamma)) &#60;= 1.002*tau_b
given P == 1
given t &#62;= t0_b
given 1/2 &#60;= at(t0_b, gamma)
given at(t0_b, gamma) &#60;= 3/2
given at(t0_b, w_norm) &#60;= (1 + epsilon_b/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= exp(-3/2)*lambda_min^4*w0_norm^2/(4096*R^6*lambda_max)
given t &#62; t0_b
checked at 6259 steps
worst ratio 0.990592 in best-late-gamma, step 4999
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.5-best" time="0"><system-out>holds, proved in Coq: The margins stay uniform even after multiplying by gamma, with 1/32 for 1/4
check max(i: abs(u[i]/w_norm - 1/w_star_norm))*gamma &#60;= 1/(32*w_star_norm)
given P == 1
given t &#62;= t0_b
given 1/2 &#60;= at(t0_b, gamma)
given at(t0_b, gamma) &#60;= 3/2
given at(t0_b, w_norm) &#60;= (1 + epsilon_b/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= exp(-3/2)*lambda_min^4*w0_norm^2/(4096*R^6*lambda_max)
checked at 6269 steps
worst ratio 0.998425 in best-rim, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.6a-best" time="0"><system-out>holds, proved in Coq: Each sample&#39;s loss falls no faster than 1/t, with 0.189 for 1/40
check 0.189/(tau_b + 1) &#60;= min(i: loss[i])
given P == 1
given t &#62;= t0_b
given 1/2 &#60;= at(t0_b, gamma)
given at(t0_b, gamma) &#60;= 3/2
given at(t0_b, w_norm) &#60;= (1 + epsilon_b/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= exp(-3/2)*lambda_min^4*w0_norm^2/(4096*R^6*lambda_max)
checked at 6269 steps
worst ratio 0.993668 in best-rim, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma 4_6" name="lemma-4.6.6b-best" time="0"><system-out>holds, proved in Coq: Each sample&#39;s loss falls at least like 1/t, with 1.076 for 12
check max(i: loss[i]) &#60;= 1.076/(tau_b + 1)
given P == 1
given t &#62;= t0_b
given 1/2 &#60;= at(t0_b, gamma)
given at(t0_b, gamma) &#60;= 3/2
given at(t0_b, w_norm) &#60;= (1 + epsilon_b/2)*w0_norm
given eta &#60;= 1/8
given eta &#60;= exp(-3/2)*lambda_min^4*w0_norm^2/(4096*R^6*lambda_max)
checked at 6049 steps
worst ratio 0.992174 in best-low-gamma, step 754
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma C.1" tests="5" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma C_1" name="lemma-C.1" time="0"><system-out>holds, proved in Coq: A weighted sum of squared differences, against the mean weight
check sum(i, j: max(b[i], b[j])*(a[j]-a[i])^2) &#62;= mean(i: b[i])/4 * sum(i, j: (a[j]-a[i])^2)
First form (holds):
given all(i &#60; j: a[i] &#60;= a[j])
given all(i &#60; j: b[i] &#62;= b[j])
given all(i: b[i] &#62;= 0)
Instance 1 (holds):
given gamma &#62;= 0
with b[i] = slope[i]
with a[i] = u[i]
checked at 11607 steps
worst ratio 0.25 in far-side, step 0 (instance 1)
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_1" name="lemma-C.1-sharp" time="0"><system-out>holds, proved in Coq: The same with the best constant, 1
check sum(i, j: max(b[i], b[j])*(a[j]-a[i])^2) &#62;= mean(i: b[i]) * sum(i, j: (a[j]-a[i])^2)
First form (holds):
given all(i &#60; j: a[i] &#60;= a[j])
given all(i &#60; j: b[i] &#62;= b[j])
given all(i: b[i] &#62;= 0)
Instance 1 (holds):
given gamma &#62;= 0
with b[i] = slope[i]
with a[i] = u[i]
checked at 11437 steps
worst ratio just below 1 in far-side, step 0 (instance 1)
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_1" name="eq-E.1" time="0"><system-out>holds: The sum over ordered pairs
check sum(i, j: max(b[i], b[j])*(a[j]-a[i])^2) == 2*sum(i &#60; j: b[i]*(a[j]-a[i])^2)
given all(i &#60; j: a[i] &#60; a[j])
given all(i &#60; j: b[i] &#62; b[j])
given all(i: b[i] &#62; 0)
checked at 401 steps
worst in best-flat-weights, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_1" name="eq-E.2" time="0"><system-out>holds: An earlier term is further from those after it
check all(i &#60; j: later[i] &#62;= later[j])
given all(i &#60; j: a[i] &#60; a[j])
given all(i &#60; j: b[i] &#62; b[j])
given all(i: b[i] &#62; 0)
checked at 401 steps
worst ratio just below 1 in sequences-12, step 17
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_1" name="eq-E.3" time="0"><system-out>holds: The small weights hold at most half of the total
check sum(i: min(b[i], mean(k: b[k])/2)) &#60;= sum(i: b[i])/2
given all(i &#60; j: a[i] &#60; a[j])
given all(i &#60; j: b[i] &#62; b[j])
given all(i: b[i] &#62; 0)
checked at 401 steps
worst ratio 1 in best-flat-weights, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma C.2" tests="6" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma C_2" name="lemma-C.2a" time="0"><system-out>holds, proved in Coq: The recurrence a&#39; = a + c exp(-a), from below
check log(c*t + exp(a0)) &#60;= a
given c &#62; 0
checked at 4503 steps
worst ratio 1 in recurrence(c=0.001,a0=4), step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_2" name="lemma-C.2b" time="0"><system-out>holds, proved in Coq: The recurrence a&#39; = a + c exp(-a), from above
check a &#60;= c*exp(-a0) + log(c*t + exp(a0))
given c &#62; 0
checked at 4503 steps
worst ratio just below 1 in recurrence(c=0.001,a0=4), step 499
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_2 (refuted, as expected, checked in Coq)" name="fact-comparison" time="0"><system-out>There it reads 22016 &#60;= 8094.1.
refuted, as expected, checked in Coq: The map a + c exp(-a) is increasing
check a + c*exp(-a) &#60;= a + h + c*exp(-a - h)
given c &#62; 0
given h &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_2" name="fact-comparison-repaired" time="0"><system-out>proved, also in Coq: exp(a) gains at least c a step
check exp(y) &#62;= 1 + y
given y &#62; 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_2" name="lemma-C.2a-best" time="0"><system-out>holds, proved in Coq: The recurrence from below, as a rise since the start
check log1p(t*c*exp(-a0)) &#60;= a - a0
given c &#62; 0
given t &#62;= 1
checked at 4493 steps
worst ratio just below 1 in recurrence(c=0.001,a0=4), step 499
</system-out></testcase>
    <testcase classname="bnverify.Lemma C_2" name="lemma-C.2b-best" time="0"><system-out>holds, proved in Coq: The recurrence from above, by its first step
check a - a0 &#60;= log1p(t*expm1(c*exp(-a0)))
given c &#62; 0
given t &#62;= 2
checked at 4483 steps
worst ratio just below 1 in recurrence(c=0.001,a0=4), step 2
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma D.1" tests="6" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma D_1" name="lemma-D.1" time="0"><system-out>holds, proved in Coq: The gradient&#39;s component along w*, with patches
check gain == eta*gamma/(2*n^2*P*s^3) * (between + within)
checked at 11765 steps
worst in all-t-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_1 (holds, equal to 25 digits)" name="eq-D.2" time="0"><system-out>holds, equal to 25 digits: The gradient against w*, in two parts
It has sides that are equal to 25 digits, which does not show that they are equal.
check gain == eta*gamma/(n^2*P*s^3) * (I1 + I2)
checked at 8575 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_1 (holds, equal to 25 digits)" name="eq-D.3" time="0"><system-out>holds, equal to 25 digits: The first part, by sample
It has sides that are equal to 25 digits, which does not show that they are equal.
check I1 == sum(i, j: slope[i]*(u[j]^2 - u[j]*u[i]))
given t == 0
checked at 20 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_1 (holds, equal to 25 digits)" name="eq-D.4" time="0"><system-out>holds, equal to 25 digits: The same with the indices exchanged
It has sides that are equal to 25 digits, which does not show that they are equal.
check I1 == sum(i, j: slope[j]*(u[i]^2 - u[j]*u[i]))
given t == 0
checked at 20 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_1 (holds, equal to 25 digits)" name="eq-D.5" time="0"><system-out>holds, equal to 25 digits: The first part, symmetrised
It has sides that are equal to 25 digits, which does not show that they are equal.
check I1 == sum(i, j: slope[i]*slope[j]*(u[j]-u[i])*(u[j]/slope[j]-u[i]/slope[i]))/2
given t == 0
checked at 20 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_1 (holds, equal to 25 digits)" name="eq-D.6" time="0"><system-out>holds, equal to 25 digits: The second part
It has sides that are equal to 25 digits, which does not show that they are equal.
check I2 == sum(i: slope[i]) * sum(j, p, q: (u[j, p]-u[j, q])^2)/2
given t == 0
checked at 20 steps
worst in best-growth-patches, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma D.2" tests="3" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma D_2 (refuted, as expected, checked in Coq)" name="lemma-D.2" time="0"><system-out>There it reads 1.8e-9 == 3.25e-10.
refuted, as expected, checked in Coq: The spread of the patch margins
check P^2*sum(i, j: (u[j]-u[i])^2)/(n^2*P^2) == sigma_residual^2
checked at 11595 steps
worst in patches-4, step 1
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_2 (refuted, as expected, checked in Coq)" name="lemma-D.2-patchwise" time="0"><system-out>There it reads 6.5e-10 == 3.25e-10.
refuted, as expected, checked in Coq: The spread of the patch margins, read with patch indices
check sum(i, p, j, q: (u[j, q]-u[i, p])^2)/(n^2*P^2) == sigma_residual^2
checked at 11595 steps
worst in all-t-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_2" name="lemma-D.2-repaired" time="0"><system-out>holds, proved in Coq: The spread of the patch margins
check sum(i, p, j, q: (u[j, q]-u[i, p])^2)/(n^2*P^2) == 2*sigma_residual^2
checked at 11765 steps
worst in all-t-patches, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma D.3" tests="15" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma D_3 (refuted, as expected, checked in Coq)" name="lemma-D.3" time="0"><system-out>There it reads 4.9542e-5 &#62;= 4.9683e-5.
refuted, as expected, checked in Coq: Each step moves w toward w*, with patches
check gain &#62;= eta*P*gamma*exp(-gamma)/(16*s^3) * sigma_residual^2
checked at 11595 steps
worst ratio 3.85 in patches-4, step 299
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="lemma-D.3-repaired" time="0"><system-out>holds, proved in Coq: Each step moves w toward w*, with patches
check gain &#62;= eta*P*gamma*exp(-P*gamma)/(16*s^3) * sigma_residual^2
given gamma &#62;= 0
checked at 11206 steps
worst ratio 0.125 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="lemma-D.3-sharp" time="0"><system-out>holds, proved in Coq: Each step moves w toward w*, with patches and the best constant
check gain &#62;= eta*P*gamma/(s^3*(1+exp(P*gamma))) * sigma_residual^2
given gamma &#62;= 0
checked at 11036 steps
worst ratio 0.99995 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3 (holds, equal to 25 digits)" name="eq-D.7" time="0"><system-out>holds, equal to 25 digits: The gain as two sums
It has sides that are equal to 25 digits, which does not show that they are equal.
check gain == eta*gamma/(2*n^2*P*s^3) * (between + sum(i: slope[i])*within)
checked at 8575 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3 (refuted, as expected, checked in Coq)" name="eq-D.8" time="0"><system-out>There it reads 0.0062173 &#62;= 0.09197.
refuted, as expected, checked in Coq: The sum between samples, from below
check between &#62;= exp(-gamma)/8 * spread
given gamma &#62;= 0
checked at 8017 steps
worst ratio 14.8 in eq-D.8, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="eq-D.8-repaired" time="0"><system-out>holds: The sum between samples, from below
check between &#62;= exp(-P*gamma)/8 * spread
given gamma &#62;= 0
checked at 8017 steps
worst ratio 0.25 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3 (refuted, as expected, checked in Coq)" name="eq-D.9" time="0"><system-out>There formula 1 reads 0.1192 &#62;= 0.26894.
refuted, as expected, checked in Coq: The mean derivative, from below
check mean(i: slope[i]) &#62;= 1/(1 + exp(gamma))
check 1/(1 + exp(gamma)) &#62;= exp(-gamma)/2
given gamma &#62;= 0
checked at 8017 steps
worst ratio 2.26 in eq-D.9, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3 (holds, at times equal to 25 digits)" name="eq-D.9-repaired" time="0"><system-out>holds, at times equal to 25 digits: The mean derivative, from below
It has sides that are equal to 25 digits at some steps, which does not show that they are equal.
check mean(i: slope[i]) &#62;= 1/(1 + exp(P*gamma))
check 1/(1 + exp(P*gamma)) &#62;= exp(-P*gamma)/2
given gamma &#62;= 0
checked at 8017 steps
worst ratio 1 in best-late-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3 (refuted, as expected, checked in Coq)" name="step-D.3-bracket" time="0"><system-out>There it reads 0.027778 &#62;= 0.041667.
refuted, as expected, checked in Coq: The coefficient of the sum within samples
check within/(4*n^2) &#62;= within/(16*n)
checked at 8576 steps
worst ratio 1.5 in step-D.3-bracket, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="step-D.3-bracket-repaired" time="0"><system-out>holds: The coefficient of the sum within samples
check within/(4*n) &#62;= within/(16*n)
checked at 8576 steps
worst ratio 0.25 in best-growth-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3 (refuted, as expected, checked in Coq)" name="eq-D.10" time="0"><system-out>There it reads 2.4413e-6 &#62;= 0.00021045.
refuted, as expected, checked in Coq: The gain against both sums
check gain &#62;= eta*gamma*exp(-gamma)/(16*P*s^3) * (spread/n^2 + within/n)
given gamma &#62;= 0
checked at 8017 steps
worst ratio 86.2 in eq-D.10, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="eq-D.10-repaired" time="0"><system-out>holds: The gain against both sums
check gain &#62;= eta*gamma*exp(-P*gamma)/(16*P*s^3) * (spread/n^2 + within/n)
given gamma &#62;= 0
checked at 8017 steps
worst ratio 0.25 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="eq-D.11" time="0"><system-out>holds: The sum between samples, centred
check spread/n^2 == 2/n*sum(i: sum(p: v[i, p])^2)
given t == 0
checked at 20 steps
worst in best-growth-linear, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="eq-D.12" time="0"><system-out>holds: The sum within samples, centred
check within/n == 2*P/n*sum(i, p: v[i, p]^2) - 2/n*sum(i: sum(p: v[i, p])^2)
given t == 0
checked at 20 steps
worst in best-growth-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_3" name="lemma-D.3-best" time="0"><system-out>holds, proved in Coq: Each step moves w toward w*, with patches and 1/2 for 1/16
check gain &#62;= eta*P*gamma*exp(-P*gamma)/(2*s^3) * sigma_residual^2
given gamma &#62;= 0
checked at 11036 steps
worst ratio 0.9999 in best-small-gamma, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Lemma D.4" tests="14" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4a" time="0"><system-out>holds, proved in Coq: The norm of w never falls, with patches
check growth &#62;= 0
checked at 11765 steps
worst ratio 0 in all-t-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4 (refuted, as expected, checked in Coq)" name="lemma-D.4b" time="0"><system-out>There it reads 0.004927 &#60;= 1.0786e-12.
refuted, as expected, checked in Coq: The norm of w grows slowly, with patches
check growth &#60;= 4*eta^2*P^2*gamma^2*R^3/(lambda_min^2*w_norm^2)
checked at 11595 steps
worst ratio 7.81e27 in vast-x, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4 (refuted, as expected, checked in Coq)" name="lemma-D.4b-whole-sample" time="0"><system-out>There it reads 0.004927 &#60;= 1.0786e-12.
refuted, as expected, checked in Coq: The same, reading |x_i| as the norm of the whole sample
check growth &#60;= 4*eta^2*P^2*gamma^2*R_sample^3/(lambda_min^2*w_norm^2)
checked at 11595 steps
worst ratio 7.81e27 in vast-x, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4b-repaired" time="0"><system-out>holds, proved in Coq: The norm of w grows slowly, with patches
check growth &#60;= 4*eta^2*P^2*gamma^2*R^4/(lambda_min^2*w_norm^2)
checked at 11765 steps
worst ratio 0.0625 in best-growth-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4b-sharp" time="0"><system-out>holds, proved in Coq: The norm of w grows slowly, by the condition number alone
check growth &#60;= eta^2*P^2*gamma^2*lambda_max/(lambda_min*w_norm^2)
checked at 11595 steps
worst ratio just below 1 in best-growth-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4c" time="0"><system-out>holds, proved in Coq: Near span(w*) the norm grows more slowly still, with patches
check growth &#60;= eta^2*G*H*residual^2
given sqrt(residual^2 + (align/w_star_norm - align)^2) &#60;= w0_norm/2
checked at 8239 steps
worst ratio 0.00371 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4c-repaired" time="0"><system-out>holds, proved in Coq: Near span(w*) the norm grows more slowly still, with patches
check growth &#60;= eta^2*G_r*H_r*residual^2
given residual &#60;= w0_norm/2
checked at 9976 steps
worst ratio 0.00371 in best-growth-near, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4 (refuted, as expected, checked in Coq)" name="step-D.4-sigma-w" time="0"><system-out>There it reads 5.0625 &#60;= 2.9229.
refuted, as expected, checked in Coq: The bound on Sigma w, as in the proof of Lemma 4.4
check R^2*dot(sigma_w, sigma_w) &#60;= R^3*mean(i, p: abs(u[i, p]))^2
checked at 8576 steps
worst ratio 1.61e12 in scale-large, step 7
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="step-D.4-sigma-w-repaired" time="0"><system-out>holds: The bound on Sigma w, as in the proof of Lemma 4.4
check R^2*dot(sigma_w, sigma_w) &#60;= R^4*mean(i, p: abs(u[i, p]))^2
checked at 8576 steps
worst ratio 1 in best-late-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4 (refuted, as expected, checked in Coq)" name="step-D.4-lipschitz" time="0"><system-out>There it reads 4.0884 &#60;= 4.0249.
refuted, as expected, checked in Coq: The Lipschitz constant of a sample&#39;s output
check all(i: gamma/s*norm(z[i] - sigma_w*u[i]/s^2) &#60;= 4*gamma*R^2/(lambda_min*w_norm))
given gamma &#62;= 0
checked at 8017 steps
worst ratio 1.02 in step-D.4-lipschitz, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="step-D.4-lipschitz-repaired" time="0"><system-out>holds: The Lipschitz constant of a sample&#39;s output
check all(i: gamma/s*norm(z[i] - sigma_w*u[i]/s^2) &#60;= 4*P*gamma*R^2/(lambda_min*w_norm))
given gamma &#62;= 0
checked at 8017 steps
worst ratio 0.177 in identity, step 3
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4b-best" time="0"><system-out>holds, proved in Coq: The norm of w grows slowly, with patches and 1/4 for 4
check growth &#60;= eta^2*P^2*gamma^2*R^4/(4*lambda_min^2*w_norm^2)
checked at 11595 steps
worst ratio just below 1 in best-growth-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4c-sharp" time="0"><system-out>holds, proved in Coq: The norm grows with the square of the residual, by the condition number alone
check growth &#60;= (eta*P*gamma*(1 + abs(P*gamma))*max(i: slope[i])*kappa*residual/w_norm^2)^2
checked at 11595 steps
worst ratio 0.999863 in best-small-gamma, step 0
</system-out></testcase>
    <testcase classname="bnverify.Lemma D_4" name="lemma-D.4c-best" time="0"><system-out>holds, proved in Coq: Near span(w*) the norm grows more slowly still, with patches and 16/27 for 64
check growth &#60;= 16/27*eta^2*P^4*R^6/(lambda_min^3*w0_norm^4)*H_b*residual^2
given residual &#60;= w0_norm/2
checked at 9806 steps
worst ratio 0.4 in best-growth-near, step 0
</system-out></testcase>
  </testsuite>
  <testsuite name="Theorem 2.2" tests="15" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Theorem 2_2 (refuted, as expected, checked in Coq)" name="thm-2.2.1" time="0"><system-out>There it reads 2.5e28 &#60;= 0.31331.
refuted, as expected, checked in Coq: The loss falls no faster than 1/t
check 1/(40*eta*(t - t0 + 1)) &#60;= loss
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
given t &#62;= t0
checked at 425 steps
worst ratio 7.98e64 in digits-warm, step 1
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2 (false by argument; holds here)" name="thm-2.2.2" time="0"><system-out>false by argument; holds here: The loss falls at least like 1/t
It is false by an argument in errata.md, for which there is no certified witness.
check loss &#60;= 12/(eta*(t - t0 + 1))
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
given t &#62;= t0
checked at 425 steps
worst ratio 0.06 to 0.12 in far-side, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2 (refuted, as expected, not replayed, checked in Coq)" name="thm-2.2.3" time="0"><system-out>There it reads 0.002608 &#60;= 0.00043403.
refuted, as expected, not replayed, checked in Coq: The discrepancy decays like exp(-log^2 t)
It is refuted at a step that is too late or too costly for the kernel to replay.
check D &#60;= lambda_max/(2304*lambda_min)*exp(-lambda_min/(512*lambda_max^(3/2)*w0_norm^2)*log1p(8/9*tau)^2)
given P == 1
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
given t &#62;= t0
checked at 535 steps
worst ratio above 1e1000 in tiny-x, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-arrival" time="0"><system-out>holds, proved in Coq: t0 comes by the time T0
check t &#60;= T0_r
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#60;= t0_r
checked at 182 steps
worst ratio 3.39e-5 in far-side, step about 1.250e24
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2.1-repaired" time="0"><system-out>holds, proved in Coq: The loss falls no faster than 1/t
check 1/(40*(tau_r + 1)) &#60;= loss
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_r
checked at 466 steps
worst ratio 0.067 to 0.093 in all-t, step 1e24
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2.2-repaired" time="0"><system-out>holds, proved in Coq: The loss falls at least like 1/t
check loss &#60;= 12/(tau_r + 1)
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_r
checked at 466 steps
worst ratio 0.06 to 0.12 in far-side, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2.3-repaired" time="0"><system-out>holds, proved in Coq: The discrepancy decays like exp(-log^2 t)
check D &#60;= kappa/1152*exp(-log1p(8/9*tau_r)^2/(512*kappa*w0_norm^2))
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_r
checked at 466 steps
worst ratio 0.5 in far-side, step about 1.270e24
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-rate-upper" time="0"><system-out>holds, proved in Coq: The discrepancy decays at least like exp(-log^3 t)
check D &#60;= kappa/1152*exp(-beta/7*log1p(tau_r/12)^3)
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_r
checked at 466 steps
worst ratio 0.5 in far-side, step about 1.270e24
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-rate-lower" time="0"><system-out>holds, proved in Coq: The discrepancy decays no faster than exp(-log^3 t)
check D &#62;= at(t0_r, D)*exp(-2*kappa/w0_norm^2*(2 + log1p(tau_r))^3)
given P == 1
given gamma0 == 1
given at(0, residual) + delta_r*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M
given eta &#60;= epsilon_r*M^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_r
checked at 466 steps
worst ratio 2.11e-51395797 in best-arrival, step about 2.531e13
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-opposite.1" time="0"><system-out>holds, proved in Coq: From a start very close to -w*, w stays near -w* for ever
check align &#60; 0
check residual &#60;= epsilon_o*w0_norm
check w_norm - w0_norm &#60;= epsilon_o*w0_norm
given gamma0 &#60;= 1
given P*gamma0 &#62;= -1/2
given at(0, align) &#60; 0
given at(0, residual) + theta*at(0, align)/w_star_norm &#60;= 0
given eta &#60;= 1/(8*P^2)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
checked at 300 steps
worst ratio 0.0114 in opposite-start, step 24
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-opposite.2" time="0"><system-out>holds, proved in Coq: From a start very close to -w*, gamma turns negative in time
check eta*P^2*t &#60;= 7/2*P + 2
given gamma0 &#60;= 1
given P*gamma0 &#62;= -1/2
given at(0, align) &#60; 0
given at(0, residual) + theta*at(0, align)/w_star_norm &#60;= 0
given eta &#60;= 1/(8*P^2)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#60;= t0_o
checked at 35 steps
worst ratio 0.453 in opposite-start, step 34
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-opposite.3" time="0"><system-out>holds, proved in Coq: From a start very close to -w*, P gamma falls like -log t
check fall &#62;= log1p(tau_o*exp(-G0)/2)
check fall &#60;= log1p(9/8*tau_o*exp(-G0))
given gamma0 &#60;= 1
given P*gamma0 &#62;= -1/2
given at(0, align) &#60; 0
given at(0, residual) + theta*at(0, align)/w_star_norm &#60;= 0
given eta &#60;= 1/(8*P^2)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_o
checked at 266 steps
worst ratio 0.936 in opposite-start, step 299
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-opposite.4" time="0"><system-out>holds, proved in Coq: From a start very close to -w*, each sample&#39;s loss falls like 1/(eta P^2 t)
check 1/(2*(exp(G0) + tau_o)) &#60;= min(i: loss[i])
check max(i: loss[i]) &#60;= 9/(4*(exp(G0) + tau_o))
given gamma0 &#60;= 1
given P*gamma0 &#62;= -1/2
given at(0, align) &#60; 0
given at(0, residual) + theta*at(0, align)/w_star_norm &#60;= 0
given eta &#60;= 1/(8*P^2)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_o
checked at 266 steps
worst ratio 0.634 in opposite-start, step 34
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-opposite.5" time="0"><system-out>holds, proved in Coq: From a start very close to -w*, the discrepancy decays like exp(-log^2 t / P^2)
check D &#60;= kappa/450*exp(-beta/2*log1p(tau_o*exp(-G0)/2)^2)
given gamma0 &#60;= 1
given P*gamma0 &#62;= -1/2
given at(0, align) &#60; 0
given at(0, residual) + theta*at(0, align)/w_star_norm &#60;= 0
given eta &#60;= 1/(8*P^2)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_o
checked at 266 steps
worst ratio 6.84e-7 in opposite-start, step 34
</system-out></testcase>
    <testcase classname="bnverify.Theorem 2_2" name="thm-2.2-opposite.6" time="0"><system-out>holds, proved in Coq: From a start very close to -w*, the margins are uniform with their sign flipped
check max(i, p: abs(u[i, p]/w_norm + 1/w_star_norm))*(-P*gamma) &#60;= 1/(16*w_star_norm)
given gamma0 &#60;= 1
given P*gamma0 &#62;= -1/2
given at(0, align) &#60; 0
given at(0, residual) + theta*at(0, align)/w_star_norm &#60;= 0
given eta &#60;= 1/(8*P^2)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_o
checked at 266 steps
worst ratio 0.00205 in opposite-start, step 299
</system-out></testcase>
  </testsuite>
  <testsuite name="Theorem 3.2" tests="13" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Theorem 3_2 (refuted, as expected, checked in Coq)" name="thm-3.2.1" time="0"><system-out>There it reads 2.5e28 &#60;= 0.31331.
refuted, as expected, checked in Coq: The loss falls no faster than 1/t
check 1/(40*eta*P*(t - t0 + 1)) &#60;= loss
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
given t &#62;= t0
checked at 426 steps
worst ratio 7.98e64 in digits-warm, step 1
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2 (false by argument; holds here)" name="thm-3.2.2" time="0"><system-out>false by argument; holds here: The loss falls at least like 1/t
It is false by an argument in errata.md, for which there is no certified witness.
check loss &#60;= 12/(eta*P*(t - t0 + 1))
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
given t &#62;= t0
checked at 426 steps
worst ratio 0.06 to 0.12 in far-side, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2 (refuted, as expected, not replayed, checked in Coq)" name="thm-3.2.3" time="0"><system-out>There it reads 0.002608 &#60;= 0.00043403.
refuted, as expected, not replayed, checked in Coq: The patch-wise discrepancy decays like exp(-log^2 t)
It is refuted at a step that is too late or too costly for the kernel to replay.
check D &#60;= lambda_max/(2304*lambda_min)*exp(-lambda_min/(512*lambda_max^(3/2)*w0_norm^2)*log1p(8/9*P*tau)^2)
given gamma0 == 1
given w0_norm &#60;= min(1, 1/(sqrt(R)*w_star_norm)) * sqrt(lambda_min)/(280*lambda_max^(3/4))
given eta &#60;= 1/4
given eta &#60;= epsilon*w0_norm^2*lambda_min/(9*R^(3/2))
given eta &#60;= epsilon^4*lambda_min^3/(28800*lambda_max^(3/2)*w_star_norm*R^3)
given eta &#60;= min(epsilon^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)
given eta &#60;= 1/8
given eta &#60;= epsilon^2/(16000*G)
given eta &#60;= exp(-3/2)*lambda_min/(64*G*lambda_max^(3/2)*w0_norm^2)
given t &#62;= t0
checked at 536 steps
worst ratio above 1e1000 in tiny-x, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2.1-repaired" time="0"><system-out>holds, proved in Coq: Each sample&#39;s loss falls no faster than 1/(eta P^2 t)
check 1/(2*(exp(G0) + tau_p)) &#60;= min(i: loss[i])
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_p
checked at 589 steps
worst ratio 0.595 in in-regime-arrival, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2.2-repaired" time="0"><system-out>holds, proved in Coq: Each sample&#39;s loss falls at least like 1/(eta P^2 t)
check max(i: loss[i]) &#60;= 9/(4*(exp(G0) + tau_p))
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_p
checked at 589 steps
worst ratio 0.32 to 0.61 in far-side, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2.3-repaired" time="0"><system-out>holds, proved in Coq: The patch-wise discrepancy decays like exp(-log^2 t / P^2)
check D &#60;= kappa/400*exp(-beta/2*log1p(tau_p*exp(-G0)/2)^2)
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_p
checked at 589 steps
worst ratio 0.444 in far-side, step about 1.250e24
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2-arrival.1" time="0"><system-out>holds, proved in Coq: Up to t0, P gamma stays near P
check P - 1/2 &#60;= P*gamma
check P*gamma &#60;= P + 1/2
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given t &#60;= t0_p
checked at 191 steps
worst ratio 0.8 in far-side-patches, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2-arrival.2" time="0"><system-out>holds, proved in Coq: Up to t0, the norm of w stays near its start
check w_norm - w0_norm &#62;= 0
check w_norm - w0_norm &#60;= epsilon_p/2*w0_norm
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given t &#60;= t0_p
checked at 191 steps
worst ratio 8.63e-12 in best-arrival, step about 2.283e13
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2-arrival.3" time="0"><system-out>holds, proved in Coq: w reaches the cone around w* by the time T0
check t &#60;= T0_p
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given t &#60;= t0_p
checked at 191 steps
worst ratio 4.69e-5 in far-side, step about 1.147e24
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2-settling.1" time="0"><system-out>holds, proved in Coq: From t0 on, the residual never grows and the norm of w stays near its start
check residual_drop &#62;= 0
check w_norm - w0_norm &#62;= 0
check w_norm - w0_norm &#60;= epsilon_p*w0_norm
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_p
checked at 571 steps
worst ratio 4.31e-12 in best-arrival, step 1e15
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2-settling.2" time="0"><system-out>holds, proved in Coq: P gamma grows like log t
check rise &#62;= log1p(tau_p*exp(-G0)/2)
check rise &#60;= log1p(1.15*tau_p*exp(-G0))
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_p
checked at 585 steps
worst ratio 0.998398 in best-arrival, step 1e100
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2-settling.3" time="0"><system-out>holds, proved in Coq: The residual decays like exp(-gamma^2)
check residual &#60;= at(t0_p, residual)*exp(-beta/4*rise*(rise + 2*G0))
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_p
checked at 585 steps
worst ratio 1 in digits-warm, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_2" name="thm-3.2-settling.4" time="0"><system-out>holds, proved in Coq: The margins stay uniform even after multiplying by P gamma
check max(i, p: abs(u[i, p]/w_norm - 1/w_star_norm))*P*gamma &#60;= 1/(16*w_star_norm)
given gamma0 == 1
given at(0, residual) + delta_p*at(0, align)/w_star_norm &#62;= 0
given w0_norm &#60;= M_p
given eta &#60;= epsilon_p*M_p^2*w0_norm^2/(2*kappa)
given eta &#60;= lambda_min*w_star_norm^2*w0_norm^2/(16*kappa^2)
given t &#62;= t0_p
checked at 589 steps
worst ratio 0 to 0.5 in all-t, step about 2.993e22
</system-out></testcase>
  </testsuite>
  <testsuite name="Theorem 3.3" tests="16" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Theorem 3_3" name="thm-3.3-unique" time="0"><system-out>holds: The uniform-margin classifier is u, up to a positive factor
check noise_rank == d - 1
check uniform_perp == 0
check uniform_u &#62; 0
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
checked at 21 steps
worst in example-3.1-seeds, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="thm-3.3.1" time="0"><system-out>holds: The uniform-margin classifier makes no test error
check uniform_error == 0
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given noise_rank == d - 1
checked at 21 steps
worst in example-3.1-seeds, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="thm-3.3.2" time="0"><system-out>holds: The maximum-margin classifier has a constant test error
check max_error &#62;= 3/100000
check max_error &#60; 1/2
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given singular_min &#62;= sigma*root_Pd/10
given singular_max &#60;= 2*sigma*root_Pd
checked at 21 steps
worst ratio 0.999954 in example-3.1-seeds, step 18
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="thm-3.3.2-ratio" time="0"><system-out>holds: The signal in the maximum-margin classifier is small against its noise
check max_u*singular_min &#60;= P*sqrt(n)*max_perp
check max_u^2*hull_distance^2 &#60;= P^2*max_perp^2
checked at 21 steps
worst ratio 1 in example-3.1-seeds, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="thm-3.3.2-coin" time="0"><system-out>holds: The maximum-margin classifier is hardly better than a coin, in the event of the paper&#39;s proof
check 1/2 - max_error &#60;= 1/(140*d)
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given singular_min &#62;= sigma*root_Pd/10
checked at 21 steps
worst ratio 0.289 in example-3.1-two-samples, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="thm-3.3.2-sharp" time="0"><system-out>holds: The maximum-margin classifier is hardly better than a coin, in an event of known probability
check 1/2 - max_error &#60;= 1/(500*d)
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given hull_distance &#62;= sigma*sqrt(P)/2
checked at 20 steps
worst ratio 0.644 in example-3.1-seeds, step 14
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="thm-3.3.2-chance" time="0"><system-out>holds: The test error of the maximum margin is below 1/2 - 1/(500 d) with probability at most exp(-0.318 n)
check coin_miss &#60;= exp(-0.318*sample_size)
checked at 1000 steps
worst ratio 0.526 in example-3.1-sizes, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-3.1" time="0"><system-out>holds: No iterate without batch normalization has a larger margin than w_max
check min(i: sum(p: plain_u[i, p])) &#60;= plain_norm/max_norm
checked at 300 steps
worst ratio 0.913 in plain, step 299
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-D.13" time="0"><system-out>holds: The uniform-margin classifier treats all noise patches alike
check uniform_noise_min == uniform_noise_max
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given noise_rank &#62;= 0
checked at 21 steps
worst in example-3.1-seeds, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-D.14" time="0"><system-out>proved, also in Coq: The second inequality for the least singular value of the noise
check sqrt(2*n - 1) - sqrt(n) - sqrt(2*n)/10 &#62;= sqrt(2*n)/10
given n &#62;= 3
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="fact-D.14-small" time="0"><system-out>proved, also in Coq: The second inequality of (D.14) does not extend to n = 2
check sqrt(3) - sqrt(2) - 1/5 &#60; 1/5
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-D.14-repaired" time="0"><system-out>holds: The least singular value of the noise
check lower_edge &#62;= sigma*root_Pd/10
check singular_min &#62;= sigma*root_Pd/10
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given n &#62;= 3
given singular_min &#62;= lower_edge
checked at 20 steps
worst ratio 0.565 in example-3.1-seeds, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-D.15" time="0"><system-out>holds: The largest singular value of the noise
check upper_edge &#60;= 2*sigma*root_Pd
check singular_max &#60;= 2*sigma*root_Pd
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given singular_max &#60;= upper_edge
checked at 21 steps
worst ratio 0.896 in example-3.1-seeds, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-D.16" time="0"><system-out>holds: The maximum-margin classifier has little of the signal
check max_norm &#60;= n/singular_min
check max_u &#60;= 1/(2*P)
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given singular_min &#62;= sigma*root_Pd/10
given singular_max &#60;= 2*sigma*root_Pd
checked at 21 steps
worst ratio 0.54 in example-3.1-two-samples, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-D.17" time="0"><system-out>holds: So it fits each sample by its noise
check max_noise &#62;= 1/2
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given singular_min &#62;= sigma*root_Pd/10
given singular_max &#60;= 2*sigma*root_Pd
checked at 21 steps
worst ratio 0.501 in example-3.1-two-samples, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_3" name="eq-D.18" time="0"><system-out>holds: So its part orthogonal to the signal is long
check max_perp &#62;= 1/(8*sigma*sqrt(P))
given d == 2*n
given P &#62;= 4
given sigma &#62;= 20*root_Pd
given singular_min &#62;= sigma*root_Pd/10
given singular_max &#60;= 2*sigma*root_Pd
checked at 21 steps
worst ratio 0.167 in example-3.1-seeds, step 18
</system-out></testcase>
  </testsuite>
  <testsuite name="Theorem 3.4" tests="18" failures="0" errors="0" skipped="0" time="0">
    <testcase classname="bnverify.Theorem 3_4 (refuted, as expected, checked in Coq)" name="thm-3.4.1" time="0"><system-out>There it reads 7.84e-7 &#60;= 1e-30.
refuted, as expected, checked in Coq: The uniform-margin classifier has test error at most n^-10
check least_error &#60;= n^(-10)
given n &#62;= 3
checked at 1 step
worst ratio 7.84e23 in example-3.2-floor, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-every-n" time="0"><system-out>proved, also in Coq: The floor on the test error is above n^-10 for every n
check least_error &#62; n^(-10)
given n &#62;= 3
checked at 1 step
worst ratio 1.28e-24 in example-3.2-floor, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-floor" time="0"><system-out>holds: Neither classifier beats the floor that refutes the first bullet
check uniform_error &#62;= error_floor
check max_error &#62;= error_floor
given projected == 0
checked at 22 steps
worst ratio 0.357 in example-3.2-printed, step 18
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-repaired" time="0"><system-out>holds: The first bullet, with weak noise orthogonal to u and v
check uniform_error &#60;= n^(-10)
given alpha_root == 2
given projected == 1
given n &#62;= 54
given weak &#62;= 1
given weak &#60; n
given uniform_perp^2 &#60;= 2*n
checked at 3 steps
worst ratio 1.07e-21 in example-3.2-projected, step 1
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-quarter-repaired" time="0"><system-out>holds: The first bullet, with alpha = n^(-1/4) as in its proof
check uniform_error &#60;= n^(-10)
given alpha_root == 4
given projected == 0
given n &#62;= 123
given weak &#62;= 1
given weak &#60; n
given uniform_perp^2 &#60;= 2*n
checked at 2 steps
worst ratio 2.23e-14 in example-3.2-quarter, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-both-repaired" time="0"><system-out>holds: The first bullet, with both changes
check uniform_error &#60;= n^(-10)
given alpha_root == 4
given projected == 1
given n &#62;= 89
given weak &#62;= 1
given weak &#60; n
given uniform_perp^2 &#60;= 2*n
checked at 2 steps
worst ratio 2.15e-23 in example-3.2-both, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-chance" time="0"><system-out>holds: With weak noise orthogonal to u and v, the first bullet fails with probability at most exp(-n^(1/4))
check first_miss &#60;= rate
given alpha_root == 2
given projected == 1
given sample_size &#62;= 54
checked at 947 steps
worst ratio 0.984 in example-3.2-sizes-projected, step 946
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-quarter-chance" time="0"><system-out>holds: With alpha = n^(-1/4), the first bullet fails with probability at most exp(-n^(1/4))
check first_miss &#60;= rate
given alpha_root == 4
given projected == 0
given sample_size &#62;= 123
checked at 1878 steps
worst ratio 0.989 in example-3.2-sizes-quarter, step 1877
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.1-both-chance" time="0"><system-out>holds: With both changes, the first bullet fails with probability at most exp(-n^(1/4))
check first_miss &#60;= rate
given alpha_root == 4
given projected == 1
given sample_size &#62;= 89
checked at 1912 steps
worst ratio 0.989 in example-3.2-sizes-both, step 1911
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.2" time="0"><system-out>holds: The maximum-margin classifier errs on a quarter of the weak samples
check max_error &#62;= 1/(4*n^(3/4))
given max_v &#60; alpha*max_u
checked at 27 steps
worst ratio 0.505 in example-3.2-printed, step 16
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.2-chance" time="0"><system-out>holds: The second bullet fails with probability at most exp(-n^(1/4)), as printed or with projected noise
check second_miss &#60;= rate
given alpha_root == 2
given sample_size &#62;= 54
checked at 1894 steps
worst ratio 0.928 in example-3.2-sizes-printed, step 5
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="thm-3.4.2-quarter-chance" time="0"><system-out>holds: With alpha = n^(-1/4), the second bullet fails with probability at most exp(-n^(1/4))
check second_miss &#60;= rate
given alpha_root == 4
given sample_size &#62;= 1556
checked at 890 steps
worst ratio 0.633 in example-3.2-sizes-quarter, step 1589
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="eq-D.19" time="0"><system-out>holds: The uniform-margin classifier gives both signals the same margin
check abs(uniform_u) == abs(uniform_v)
given weak &#62;= 1
given weak &#60; n
checked at 24 steps
worst in example-3.2-both, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="eq-D.20" time="0"><system-out>holds: It gives every noise patch that margin too
check uniform_noise_min == uniform_v
check uniform_noise_max == uniform_v
given weak &#62;= 1
given weak &#60; n
checked at 24 steps
worst in example-3.2-both, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="eq-D.21" time="0"><system-out>holds: The least margin of the maximum-margin classifier is 1
check max_margin == 1
given weak &#62;= 0
checked at 27 steps
worst in example-3.2-both, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4 (refuted, as expected)" name="eq-D.22" time="0"><system-out>There it reads 0.8862 &#62;= 1.
refuted, as expected: The candidate that bounds the norm of w_max is feasible
check candidate_margin &#62;= 1
given alpha_root == 2
given projected == 0
given weak &#62;= 1
given weak &#60; n
checked at 20 steps
worst ratio 1.13 in example-3.2-printed, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="eq-D.22-repaired" time="0"><system-out>holds: The repaired candidate is feasible, and bounds the norm of w_max
check mended_margin == 1
check max_norm &#60;= mended_norm
checked at 30 steps
worst in example-3.2-both, step 0
</system-out></testcase>
    <testcase classname="bnverify.Theorem 3_4" name="eq-D.22-order" time="0"><system-out>holds: The squared norm of w_max is at most of the order of the number of weak samples
check max_norm^2 &#60;= 1 + 8*weak
given noise_u &#60;= 1
given noise_singular^2 &#62;= 1/2
checked at 30 steps
worst ratio 0.943 in example-3.2-printed, step 6
</system-out></testcase>
  </testsuite>
</testsuites>
