; calls: [{run213_,[256,1,0]}].
(inductive %bool () (%true) (%false))
(inductive %prod ('a 'b) (%pair 'a 'b))
(inductive %positive () (%xI %positive) (%xO %positive) (%xH))
(inductive %Z () (%Z0) (%Zpos %positive) (%Zneg %positive))
(inductive t155_ () (C156_) (C157_) (C158_))
(declare run213_ (-> %Z (-> %Z (-> %Z (%prod %Z %Z)))))
(define run213_ (lambdas (x183_ x184_ x185_) `(%pair ,1 ,(let ((x186_ 1)) (match `(%false) ((%true) ((let ((x187_ 1)) ((lambdas (x189_) (lambdas (x190_) x186_)) (lambdas (x191_ x192_ x193_) `(%true)))) (lambdas (x194_) `(C158_)))) ((%false) 1))))))
