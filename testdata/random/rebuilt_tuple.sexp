; calls: [{run343_,[4294967295,-2]}].
(inductive %bool () (%true) (%false))
(inductive %prod ('a 'b) (%pair 'a 'b))
(inductive %positive () (%xI %positive) (%xO %positive) (%xH))
(inductive %Z () (%Z0) (%Zpos %positive) (%Zneg %positive))
(inductive t308_ () (C309_ (%prod %Z %Z)) (C310_ %Z %Z %Z))
(declare run343_ (-> %Z (-> %Z (%prod %Z %Z))))
(define run343_ (lambdas (x331_ x332_) `(%pair ,1 ,(match (match `(%pair ,`(%true) ,18446744073709551616) ((%pair x337_ x338_) `(C310_ ,x338_ ,x332_ ,x338_))) ((C309_ x339_) -3) ((C310_ x340_ x341_ x342_) x342_)))))
